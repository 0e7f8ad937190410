//! Writes answers to files.

mod field_file;

pub use field_file::FieldFile;
