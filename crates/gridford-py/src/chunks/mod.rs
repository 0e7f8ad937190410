//! What `gridford._chunks` builds its graphs of.

pub mod held_field;
pub mod join;
pub mod kernels;
pub mod survey;
pub mod whole_grid;
