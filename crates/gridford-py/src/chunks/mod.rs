//! What `gridford._chunks` builds its graphs of.

pub mod join;
pub mod kernels;
pub mod survey;
pub mod whole_grid;
