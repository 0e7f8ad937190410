//! From a file's coordinates to lengths on the ground, and to longitude and latitude.
//!
//! EPSG codes, PROJ strings, WKT and geokeys all come down to a [`System`], which keeps only what lengths
//! depend on. Every transcendental function is `libm`'s, so that lengths are the same on all machines.
//!
//! Places need more. Each [`Spelling`] comes down to a PROJ string, which a [`Projection`] follows.

mod cell_size;
mod crs;
mod datum;
mod measure;
mod mercator;
mod method;
mod prj;
mod proj;
mod projection;
mod spelling;
mod system;
mod wkt;
mod wkt_to_proj;

pub use cell_size::CellSize;
pub use crs::Crs;
pub(crate) use datum::{datum_of_code, datum_of_name, datum_of_numbers};
pub use measure::Measured;
pub(crate) use mercator::{Ellipsoid, Mercator};
pub(crate) use method::{Method, Parameters};
pub(crate) use prj::read_beside;
pub use projection::Projection;
pub(crate) use spelling::{GeoKeys, Spelling};
pub(crate) use system::System;
pub(crate) use wkt::read_wkt;

/// What the file and the user have said that bears on lengths, beside the transform.
#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    /// On a grid with no transform, only `--crs` sets it.
    pub system: Option<System>,
    /// The system in full.
    pub spelling: Option<Spelling>,
    /// Why there is no system, if the file has one that could not be understood.
    pub doubt: Option<String>,
    /// Whether an array has coordinates that make no transform.
    pub is_uneven: bool,
    pub cell_size: Option<CellSize>,
}
