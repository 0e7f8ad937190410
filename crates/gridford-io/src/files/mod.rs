//! Bytes from files and into them.

pub(crate) mod gzip;
pub(crate) mod load;
pub(crate) mod target;
