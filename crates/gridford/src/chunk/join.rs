//! Joins the outlines of a flood's chunks, and hands levels back down to them.

use crate::solve::{Outline, OutlineGrid};

/// The outlines that make up a rectangle.
pub struct Join(OutlineGrid);

impl Join {
    /// They come row after row, with `across` in each. `None` if they do not fill their rows, or one is cut short.
    pub fn new(outlines: &[&[f64]], across: usize, diagonals: bool, from_edge: bool) -> Option<Self> {
        let outlines: Vec<_> =
            outlines.iter().map(|numbers| Outline::unpacked(numbers)).collect::<Option<_>>()?;
        let is_whole = !outlines.is_empty() && outlines.len().is_multiple_of(across);
        is_whole.then_some(Self(OutlineGrid { outlines, across, diagonals, from_edge }))
    }

    /// That of the rectangle.
    pub fn outline(self) -> Vec<f64> {
        self.0.joined().packed()
    }

    /// The levels on the rim of each part, given those on the rectangle's own.
    pub fn levels(self, on_rim: &[f64]) -> Vec<Vec<f64>> {
        self.0.levels(on_rim)
    }

    /// The same for the whole grid, and whether NoData across a seam has made any cell a start.
    pub fn levels_of_all(self, wraps: bool) -> (Vec<Vec<f64>>, bool) {
        self.0.levels_of_all(wraps)
    }
}
