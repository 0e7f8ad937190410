//! A module for each format, which reads and writes it, and what those share.

pub(crate) mod asc;
pub(crate) mod cells;
pub(crate) mod contest;
#[doc(hidden)]
pub(crate) mod field_view;
pub(crate) mod folder;
pub(crate) mod geojson;
pub(crate) mod geopackage;
pub(crate) mod geotiff;
pub(crate) mod gpx;
mod guard;
pub(crate) mod gzip;
pub(crate) mod hgt;
pub(crate) mod kml;
pub(crate) mod levels;
pub(crate) mod load;
pub(crate) mod movingai;
pub(crate) mod netcdf;
pub(crate) mod npy;
pub(crate) mod pixels;
pub(crate) mod raw;
pub(crate) mod ros;
pub(crate) mod samples;
pub(crate) mod shapefile;
pub(crate) mod text;
pub(crate) mod transform;
pub(crate) mod wkb;
pub(crate) mod xml;
pub(crate) mod zip;
