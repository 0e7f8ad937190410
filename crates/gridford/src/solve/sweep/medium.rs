//! What a step does to a value, written once for single numbers and for vectors.

use super::padded_tile::WHOLE;
use crate::cell::Cell;
use crate::grid::Grid;
use crate::real::Real;

/// For each cell of a tile and its halo, a bit for each move that cannot be made from it, by the move's number.
pub(in crate::solve) type ClosedSteps = [[u16; WHOLE]; WHOLE];

/// What a search moves through.
///
/// Each cell has a *term*: one number that says all that a step needs to know of it. Greater is worse, and +∞
/// is a barrier. Each step has a *span*, which says all that it needs to know of its length. A step that cannot
/// be made arrives at +∞.
pub(in crate::solve) trait Medium: Sync {
    /// Whether a span depends on the heights of a step's two ends, which the grid holds, and not on its length alone.
    const HAS_SLOPES: bool = false;
    const HAS_KNIGHTS: bool = true;

    fn grid(&self) -> &Grid<'_>;

    /// The term of a cell that holds `value`, which is NaN for NoData.
    fn term<R: Real>(&self, value: R) -> R;

    /// Reads what the terms of a rectangle are made from, as [`Grid::read_rows`] does.
    #[inline(always)]
    fn read_values<const N: usize>(&self, first: usize, width: usize, rows: &mut [[f64; N]]) {
        self.grid().read_rows(first, width, rows);
    }

    #[inline(always)]
    fn value_at(&self, cell: usize) -> f64 {
        let mut value = [[0.0]];
        self.read_values(cell, 1, &mut value);
        value[0][0]
    }

    fn can_start(term: f64) -> bool {
        term < f64::INFINITY
    }

    /// With slopes, it is only the first half of the work, which [`Medium::sloped`] finishes.
    fn span(&self, length: f64) -> f64;

    #[inline(always)]
    fn sloped<R: Real>(&self, span: R, _from: R, _to: R) -> R {
        span
    }

    /// The height of a cell for which [`Medium::read_values`] gives `value`.
    #[inline(always)]
    fn height(&self, _cell: usize, value: f64) -> f64 {
        value
    }

    /// The steps that are too steep, around the tile that holds `cell`.
    #[inline(always)]
    fn closed_steps(&self, _cell: Cell) -> Option<&ClosedSteps> {
        None
    }

    /// The value after a step between cells with the terms `from` and `to`.
    fn step<R: Real>(value: R, from: R, to: R, span: R) -> R;

    /// What becomes of a diagonal step's `arrival`, given the term that counts of the two beside it.
    fn past_corner<R: Real>(arrival: R, corner: R) -> R;

    /// Whether [`Medium::past_corner`] can change anything where no term exceeds `worst`.
    fn heeds_corners(_worst: f64) -> bool {
        true
    }
}
