//! A module for each format of grids, and what their readers share.

pub(crate) mod asc;
pub(crate) mod cells;
pub(crate) mod contest;
pub(crate) mod geotiff;
pub(crate) mod hgt;
pub(crate) mod holes;
pub(crate) mod movingai;
pub(crate) mod npy;
pub(crate) mod pixels;
pub(crate) mod recognise;
pub(crate) mod ros;
pub(crate) mod samples;
pub(crate) mod sheet;
pub(crate) mod side_files;
pub(crate) mod text;
