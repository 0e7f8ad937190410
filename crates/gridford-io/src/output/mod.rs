//! Writes answers to files.

mod field_file;
mod grid;
mod picture;
#[doc(hidden)]
pub mod report;
mod route;
mod target;

pub use field_file::FieldFile;
