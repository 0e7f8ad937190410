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

mod aligned;
mod asc;
mod cells;
mod contest;
mod error;
mod format;
mod free_memory;
mod friction;
#[doc(hidden)]
mod front;
mod geotiff;
mod gzip;
mod hgt;
mod holes;
#[doc(hidden)]
pub mod internal;
mod legend;
mod lengths;
mod limits;
mod load;
mod movingai;
mod npy;
mod options;
mod output;
mod pairs;
mod pixels;
mod points;
mod raster;
mod read;
mod recognise;
mod ros;
mod samples;
mod side_files;
mod text;
mod threads;
mod tides;
mod units;
mod wording;

pub use error::Error;
pub use format::Format;
pub use legend::Legend;
pub use lengths::{CellSize, Crs, Measured, Projection};
pub use options::{DecimalMark, Labels, ReadOptions};
pub use output::FieldFile;
pub use pairs::{Pair, Pairs, read_pairs};
pub use raster::{Georeference, Raster};
pub use read::{read, read_bytes, read_stream};
pub use tides::{Clock, DateOrder, TideOptions, Tides, read_tides};
pub use units::HeightUnit;
