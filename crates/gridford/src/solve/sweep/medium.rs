//! What a step does to a value, written once for single numbers and for vectors.

use fearless_simd::{Simd, f64x8};

use super::padded_tile::{SIDE, WIDE, WideTile};
use crate::cell::{Cell, Offset};
use crate::grid::Grid;
use crate::real::{Interleaved, Real};
use crate::rules::any_angle::RayArrival;

/// With steps priced outside this range, a sum of them could overflow, or round out of proportion.
pub(in crate::solve) const SAFE_PRICES: std::ops::Range<f64> = 1e-280..1e280;

/// The steps that are priced together. With fewer, the processor waits for each term of a slope's formula.
pub(in crate::solve) type StepRow<S> = Interleaved<Interleaved<f64x8<S>>>;
pub(in crate::solve) const ROW_VECTORS: usize = 4;

impl<S: Simd> StepRow<S> {
    #[inline(always)]
    pub(in crate::solve) fn of([a, b, c, d]: [f64x8<S>; ROW_VECTORS]) -> Self {
        Self(Interleaved(a, b), Interleaved(c, d))
    }

    #[inline(always)]
    pub(in crate::solve) fn vectors(self) -> [f64x8<S>; ROW_VECTORS] {
        [self.0.0, self.0.1, self.1.0, self.1.1]
    }
}

/// For each cell of a tile and its halo, a bit for each move that cannot be made from it, by the move's number.
#[derive(Clone, Default, PartialEq)]
pub(in crate::solve) struct ClosedSteps(pub [[u16; WIDE]; WIDE]);

impl ClosedSteps {
    /// The closed moves at an `offset` from one of the tile's cells.
    #[inline(always)]
    pub fn at(&self, cell: Cell, (down, right): Offset) -> &u16 {
        let within = |at: usize, by: isize| (WideTile::HALO + at % SIDE).wrapping_add_signed(by);
        &self.0[within(cell.row, down)][within(cell.col, right)]
    }
}

/// A bit for each corner of a tile's cells, set where a dear line is pinched to a point, so that crossing takes a toll.
pub(in crate::solve) type Pinches = [u32; SIDE + 1];

/// The cells that [`BatchSteps`] takes at a time. A word has a bit for each of their neighbours.
pub(in crate::solve) const BATCH: usize = 8;

/// What the steps from some cells give. Each cell has eight places, in the order of its moves.
pub(in crate::solve) struct Offers {
    pub values: [[f64; 8]; BATCH],
    /// A bit for each place whose value beats what is known.
    pub better: u64,
}

#[derive(Clone, Copy)]
pub(in crate::solve) struct LabelBounds {
    /// A cell whose label is higher than this still waits for its turn.
    pub horizon: f64,
    /// No label is as high as this.
    pub ceiling: f64,
}

/// Takes all the steps from several cells at once, with vector code.
pub(in crate::solve) trait BatchSteps {
    /// Meanwhile it asks memory for what the `next` cells will need.
    fn offer(
        &mut self,
        cells: &[Cell],
        next: &[Cell],
        labels: &[f64],
        bounds: LabelBounds,
        offers: &mut Offers,
    );

    /// A cost that few steps are below. It is more than 0, and changes only the speed.
    fn cheap_step(&self) -> f64;
}

/// What a search moves through.
///
/// Each cell has a *term*: one number that says all that a step needs to know of it. Greater is worse, and +∞
/// is a barrier. Each step has a *span*, which says all that it needs to know of its length. A step that cannot
/// be made arrives at +∞.
pub(in crate::solve) trait Medium: Sync {
    /// Whether a span depends on the heights of a step's two ends, which the grid holds, and not on its length alone.
    const HAS_SLOPES: bool = false;
    const HAS_KNIGHTS: bool = true;
    /// Whether its tiles are swept at any angle. Its terms are then frictions.
    const SWEEPS_RAYS: bool = false;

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

    /// The whole spans of the steps between cells of these heights: from one to the other, and back.
    #[inline(always)]
    fn spans<R: Real>(&self, length: R, _one: R, _other: R) -> [R; 2] {
        [length * length.alike(self.span(1.0)); 2]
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

    /// A medium with rays must have them, for the bucket queue.
    fn batch_steps(&self) -> Option<Box<dyn BatchSteps + '_>> {
        None
    }

    /// The pinched corners of the tile that holds `cell`.
    #[inline(always)]
    fn pinches(&self, _cell: Cell) -> Option<&Pinches> {
        None
    }

    /// For tracing a route at any angle: the toll on a step.
    #[inline(always)]
    fn toll(&self, _from: Cell, _offset: Offset) -> f64 {
        0.0
    }

    /// For tracing a route at any angle: the best ray into a cell.
    #[inline(always)]
    fn best_ray(&self, _cell: usize, _labels: &[f64]) -> Option<RayArrival> {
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
