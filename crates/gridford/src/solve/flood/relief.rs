//! The heights as the solver sees them, where lower is always better.

use crate::answer::Route;
use crate::cell::Shape;
use crate::grid::Float;
use crate::rules::Flood;

#[derive(Clone, Copy)]
pub(super) struct Relief<'r>(pub &'r Flood<'r>);

impl Relief<'_> {
    pub fn shape(self) -> Shape {
        self.0.grid.shape()
    }

    /// Turns a height into the solver's terms, and back. Either way -0 becomes 0.
    #[inline(always)]
    pub fn oriented<F: Float>(self, height: F) -> F {
        if self.0.ridge { F::ZERO - height } else { F::ZERO + height }
    }

    #[inline(always)]
    pub fn height(self, cell: usize) -> f64 {
        self.oriented(self.0.grid.value(cell))
    }

    #[inline(always)]
    pub fn read_row<F: Float>(self, row: usize, heights: &mut [F]) {
        self.0.grid.read(row * heights.len(), heights);
        heights.iter_mut().for_each(|height| *height = self.oriented(*height));
    }

    /// The route through these cells, from the last to the first, with the worst height so far at each.
    pub fn route_back_from(self, cells: Vec<usize>) -> Route {
        let mut highest = f64::NEG_INFINITY;
        let stops = cells.into_iter().rev().map(|cell| {
            highest = highest.max(self.height(cell));
            (cell, self.oriented(highest))
        });
        Route::through(self.shape(), stops)
    }
}
