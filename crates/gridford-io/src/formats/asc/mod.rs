//! ESRI ASCII grids: lines of keys and values, and then the cells, wrapped anyhow.

mod read;
mod write;

pub(crate) use read::{admit_by_header, has_header, read};
pub(crate) use write::{NO_INFINITY, can_hold, write};
