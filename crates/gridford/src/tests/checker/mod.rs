//! Shows the checker small answers, right and wrong, and sees that it names each flaw.

mod chunks;
mod directions;
mod fields;
mod jumps;
mod legs;
mod lines;
mod matrices;
mod nearest;
mod passages;
mod routes;

use crate::rules::Task;
use crate::{Cell, Grid};

const NONE: f64 = f64::NAN;

fn row(values: &[i32]) -> Grid<'_> {
    Grid::new(1, values.len(), values).unwrap()
}

fn from_left() -> Task {
    Task { starts: vec![0], max: f64::MAX }
}

fn col(col: usize) -> Cell {
    Cell { row: 0, col }
}
