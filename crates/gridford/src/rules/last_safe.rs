//! The last safe moment: the rule `tide` on foot, followed backwards from its goals.

use super::{Arrival, Definition, Tide};
use crate::cell::{Cell, Shape};
use crate::grid::Corners;

/// A cell's value is the latest time at which a walker can be there and still reach a goal. Later is better.
pub(crate) struct LastSafe<'r>(pub &'r Tide<'r>);

impl Tide<'_> {
    /// When to begin a step that must be over at `end`, unless time 0 is too late by more than rounding.
    pub(crate) fn latest_beginning(end: f64, duration: f64) -> Option<f64> {
        const ROUNDING: f64 = 1e-6;

        (end - duration >= 0.0 || duration - end < ROUNDING * duration).then(|| (end - duration).max(0.0))
    }
}

impl LastSafe<'_> {
    /// It is negative for a cell that is never open.
    fn closes(&self, cell: Cell) -> f64 {
        self.0.closing_time(cell, 0.0).unwrap_or(-1.0)
    }
}

impl Definition for LastSafe<'_> {
    fn shape(&self) -> Shape {
        self.0.grid.shape()
    }

    fn is_better(&self, value: f64, than: f64) -> bool {
        value > than
    }

    fn start(&self, goal: usize) -> Option<Arrival> {
        self.0.closing_time(self.shape().cell(goal), 0.0).map(|closes| (goal, closes + 0.0))
    }

    fn steps(&self, (cell, last): Arrival, mut visit: impl FnMut(Arrival)) {
        let (shape, b) = (self.shape(), self.shape().cell(cell));
        for (by, &(down, right)) in self.0.moves.offsets().iter().enumerate() {
            let Some(a) = shape.shifted(b, (-down, -right)) else { continue };
            // For a side step these are its own two cells, which must be open anyway.
            let sides = [Cell { row: a.row, col: b.col }, Cell { row: b.row, col: a.col }]
                .map(|side| self.closes(side));
            let corner = match self.0.corners {
                Corners::Both => sides[0].min(sides[1]),
                Corners::One => sides[0].max(sides[1]),
                Corners::Any => f64::INFINITY,
            };
            let end = last.min(self.closes(a)).min(corner);
            if let Some(leave) = Tide::latest_beginning(end, self.0.duration(a, by)) {
                visit((shape.index(a), leave));
            }
        }
    }
}
