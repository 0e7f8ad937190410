//! The crate's tests. They are one program, so that they link once.

mod asc;
mod contest;
mod corpus;
mod drawing;
mod errors;
mod field_file;
mod header;
mod npy;
mod numbers;
mod properties;
mod support;
mod tiff;
