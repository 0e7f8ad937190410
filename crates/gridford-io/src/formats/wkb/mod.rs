//! Well-known binary geometry, as GeoPackages and Shapely hold it.

mod read;
mod write;

pub(crate) use read::read;
pub(crate) use write::append;
