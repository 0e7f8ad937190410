//! Reads grid files, tide tables and files of journeys for [`gridford`], and writes its fields.
//!
//! A format is recognised by its content. A file that can be read in two ways is refused, until an option settles it.
//!
//! ```
//! use gridford_io::{ReadOptions, read_bytes};
//!
//! let raster = read_bytes(b"3,5\nNA,4\n".to_vec(), "heights.csv", &ReadOptions::default())?;
//! assert_eq!(raster.grid.get((0, 1)), Some(5.0));
//! assert_eq!(raster.grid.get((1, 0)), None);
//! # Ok::<(), gridford_io::Error>(())
//! ```

/// Runs the README's example.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod crs;
mod encoding;
mod error;
mod files;
mod format;
mod formats;
#[doc(hidden)]
pub mod internal;
mod legend;
mod limits;
mod options;
mod prelude;
mod raster;
mod tables;
mod units;
#[doc(hidden)]
mod vector;
#[doc(hidden)]
mod words;

pub use crs::{CellSize, Crs, Projection};
pub use encoding::Encoding;
pub use error::Error;
pub use files::field_file::FieldFile;
pub use files::read::{read, read_bytes, read_stream};
pub use format::Format;
pub use formats::geotiff::Compression;
pub use legend::Legend;
pub use options::{DecimalMark, Labels, ReadOptions};
pub use raster::{Georeference, Measured, Raster};
pub use tables::pairs::{Pair, Pairs, read_pairs};
pub use tables::tides::{Clock, DateOrder, TideOptions, Tides, read_tides};
pub use units::HeightUnit;
