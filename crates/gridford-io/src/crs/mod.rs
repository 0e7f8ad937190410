//! From a file's coordinates to lengths on the ground, and to longitude and latitude.
//!
//! EPSG codes, PROJ strings, WKT and geokeys all come down to a [`System`], which keeps only what lengths
//! depend on. Every transcendental function is `libm`'s, so that lengths are the same on all machines.
//!
//! Places need more. Each [`CrsSource`] comes down to a PROJ string, which a [`Projection`] follows.

mod cell_size;
mod datum;
mod definition;
mod geokeys;
mod mercator;
mod method;
mod prj;
mod proj;
mod proj_to_wkt;
mod projection;
mod source;
mod system;
mod vertical;
mod wkt;
mod wkt_to_proj;

pub use cell_size::CellSize;
pub use definition::Crs;
pub(crate) use definition::is_compound;
pub(crate) use geokeys::Keys;
pub(crate) use mercator::Mercator;
pub(crate) use prj::parse_prj;
pub(crate) use proj_to_wkt::proj_as_wkt;
pub use projection::Projection;
pub(crate) use projection::{METRES_PER_DEGREE, Why};
pub(crate) use source::{CrsSource, GeoKeys};
pub(crate) use system::System;
pub use vertical::same_datum;
pub(crate) use vertical::{Vertical, datum_opening};
pub(crate) use wkt::vertical_in;

use crate::words::Message;

/// What the file and the user have said that bears on lengths, beside the transform.
#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    /// On a grid with no transform, only the user sets it.
    pub system: Option<System>,
    /// The system in full.
    pub spelling: Option<CrsSource>,
    /// Why there is no system, if the file has one that could not be understood. Without a transform, it is why
    /// there is none of that, and how to get one.
    pub doubt: Option<String>,
    /// Whether an array has coordinates that make no transform.
    pub is_uneven: bool,
    /// The metres in the unit that an array's axes name, which counts before that of any system.
    pub axis_metres: Option<f64>,
    pub cell_size: Option<CellSize>,
}

/// What [`Raster::measure`](crate::Raster::measure) found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Measured {
    /// Where an option overrode the file. Each names the file.
    pub notes: Vec<String>,
    #[doc(hidden)]
    pub messages: Vec<Message>,
    /// It is empty, since lengths that may be wrong are an error.
    pub warnings: Vec<String>,
    /// Whether the horizontal unit is a foot, which suggests that heights are feet too.
    pub in_feet: bool,
    /// Whether lengths are taken on the ellipsoid, and so differ from row to row.
    pub on_globe: bool,
}
