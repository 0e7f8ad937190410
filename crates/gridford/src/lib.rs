//! The provably best way across a grid.
#![allow(dead_code, unused_imports)]

mod answer;
mod error;
mod grid;

pub use answer::FieldValues;
pub use error::Error;
pub use grid::{Cell, Corners, Grid, Moves, Summary, Values};
