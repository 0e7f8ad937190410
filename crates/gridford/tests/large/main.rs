//! Grids that are large enough for the solvers' tuning as it is shipped.

mod threads;
mod tuning;
