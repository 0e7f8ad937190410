//! From a file's coordinates to lengths on the ground.
//!
//! EPSG codes, PROJ strings, WKT and geokeys all come down to a [`System`], which keeps only what lengths
//! depend on. Every transcendental function is `libm`'s, so that lengths are the same on all machines.

mod cell_size;
mod crs;
mod measure;
mod mercator;
mod prj;
mod proj;
mod system;
mod wkt;

pub use cell_size::CellSize;
pub use crs::Crs;
pub use measure::Measured;
pub(crate) use mercator::{Ellipsoid, Mercator};
pub(crate) use prj::read_beside;
pub(crate) use system::System;
pub(crate) use wkt::read_wkt;

/// What the file and the user have said that bears on lengths, beside the transform.
#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    /// On a grid with no transform, only `--crs` sets it.
    pub system: Option<System>,
    /// Why there is no system, if the file has one that could not be understood.
    pub doubt: Option<String>,
    /// Whether an array has coordinates that make no transform.
    pub is_uneven: bool,
    pub cell_size: Option<CellSize>,
}
