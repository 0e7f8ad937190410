//! What is written.

mod field_file;
mod lonlat;
