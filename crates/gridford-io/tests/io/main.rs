//! The crate's tests. They are one program, so that they link once.

mod aligned;
mod asc;
mod contest;
mod corpus;
mod drawing;
mod errors;
mod friction;
mod geokeys;
mod header;
mod lengths;
mod movingai;
mod npy;
mod numbers;
mod output;
mod pairs;
mod prj;
mod properties;
mod support;
mod tiff;
mod units;
