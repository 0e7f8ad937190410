//! What `cost` adds to its eight moves, for travel at any angle.
//!
//! In a field, a cell may also be reached along a [ray](rays), from a point between two of its neighbours. A route is a
//! [line](line), whose corners need not be the centres of cells. Both pay a [toll](thin_lines) where they slip through
//! a dear line that runs diagonally.

mod claim;
mod line;
mod rays;
mod segment;
mod thin_lines;

pub(crate) use claim::Claim;
pub(crate) use rays::{MOST_RAYS, Ray, RayArrival, above, turns};
pub(crate) use segment::{HALF, Segment, UNIT, Vertex, cell_holding, centre_of};
pub(crate) use thin_lines::{CornerCells, FrictionScale, is_a_dear_line};
