//! Dear lines that are one cell thick.
//!
//! Where such a line runs diagonally, its cells touch only at their corners, and a diagonal step would pass between
//! them for nothing. Yet those four cells look the same where a cheap line, such as a road, runs the other way. The
//! twelve cells around them tell which it is: most are cheap beside a river, and dear beside a road.

use crate::cell::{Cell, Offset};
use crate::grid::{EAST, Moves, SOUTH};
use crate::rules::Cost;

/// The twelve cells around a step from `(0, 0)` to `(1, 1)`.
#[rustfmt::skip]
const RING: [Offset; 12] = [
    (-1, -1), (-1, 0), (-1, 1), (-1, 2), (0, -1), (0, 2), (1, -1), (1, 2), (2, -1), (2, 0), (2, 1), (2, 2),
];
/// Those that touch each end, and each cell beside the step. The first two share a side with it.
const BY_THE_ENDS: [[Offset; 5]; 2] =
    [[(-1, 0), (0, -1), (-1, -1), (-1, 1), (1, -1)], [(1, 2), (2, 1), (2, 2), (0, 2), (2, 0)]];
const BY_THE_SIDES: [[Offset; 5]; 2] =
    [[(-1, 1), (0, 2), (-1, 2), (-1, 0), (1, 2)], [(1, -1), (2, 0), (2, -1), (0, -1), (2, 1)]];

impl Cost<'_> {
    /// What a step pays beside its price, if it slips through a dear line: the line's excess, for one cell's width.
    pub(crate) fn toll(&self, from: Cell, (down, right): Offset) -> f64 {
        if self.moves != Moves::Any || down == 0 || right == 0 {
            return 0.0;
        }
        let toll = || {
            let excess = self.excess_of_a_line(from, (down, right))?;
            Some(excess * self.span_of_a_toll(self.grid.shape().shifted(from, (down.min(0), right.min(0)))?))
        };
        toll().unwrap_or(0.0)
    }

    /// For the point at which this cell touches the one below and right of it.
    pub(crate) fn span_of_a_toll(&self, cell: Cell) -> f64 {
        let lengths = self.grid.lengths();
        self.span(0.5 * (lengths.of_move(cell, EAST) + lengths.of_move(cell, SOUTH)), 0.0)
    }

    /// How much dearer than both ends of a diagonal step the cells beside it are, if they are part of a line.
    fn excess_of_a_line(&self, from: Cell, (down, right): Offset) -> Option<f64> {
        let cell_at = |(rows, cols): Offset| self.grid.shape().shifted(from, (rows * down, cols * right));
        let friction = |offset| self.friction(cell_at(offset)?);
        let ends = friction((0, 0))?.max(friction((1, 1))?);
        // Whether one may pass between two barriers is for `corners` to say.
        let sides = [(0, 1), (1, 0)].into_iter().filter_map(friction).reduce(f64::min)?;
        let around = |offset| cell_at(offset).map_or(f64::NAN, |cell| self.friction_even_if_avoided(cell));
        (sides > ends && is_a_dear_line(ends, sides, around)).then_some(sides - ends)
    }

    fn friction_even_if_avoided(&self, cell: Cell) -> f64 {
        let own = || self.grid.value_even_if_avoided(self.grid.shape().index(cell));
        self.slowdown.map_or_else(own, |slowdown| slowdown.get(cell))
    }
}

/// For a step from `(0, 0)` to `(1, 1)`, whose `ends` are cheaper than its `sides`. `at` is not finite for a barrier.
///
/// On a scale of ratios from the ends to the sides, the lowest quarter is cheap and the highest dear. What lies between
/// has no say, as a wood has none on a river that runs through it.
#[inline(always)]
pub(crate) fn is_a_dear_line(ends: f64, sides: f64, at: impl Fn(Offset) -> f64) -> bool {
    let middle = ends.sqrt() * sides.sqrt();
    let [cheap, dear] = [ends, sides].map(|friction| friction.sqrt() * middle.sqrt());
    let (cheap, dear) = (cheap.max(ends), dear.min(sides));
    let is_cheap = |cell: &Offset| at(*cell) <= cheap;
    let is_dear = |cell: &Offset| !is_cheap(cell) && (dear..f64::INFINITY).contains(&at(*cell));
    let count = |cells: &[Offset], is: &dyn Fn(&Offset) -> bool| cells.iter().filter(|cell| is(cell)).count();
    // A barrier may carry a line on, and so may the edge of the grid.
    let goes_on = |side: &[Offset; 5]| side.iter().any(|&cell| at(cell).is_nan() || at(cell) > middle);
    if !BY_THE_SIDES.iter().all(goes_on) {
        return false;
    }
    let (cheap_cells, dear_cells) = (count(&RING, &is_cheap), count(&RING, &is_dear));
    let is_thin = 4 * dear_cells <= count(&RING, &|&cell| at(cell).is_finite());
    let has_no_road =
        || BY_THE_ENDS.iter().any(|end| end.iter().all(|cell| at(*cell).is_finite() && !is_cheap(cell)));
    if cheap_cells > dear_cells || (is_thin && has_no_road()) {
        return true;
    }
    if cheap_cells < dear_cells {
        return false;
    }
    // A river leaves a lake, and one side stands alone. Or a road leaves a plain, and one end does.
    if BY_THE_SIDES.iter().any(|side| side[..2].iter().all(is_cheap)) {
        return true;
    }
    // At the tip of a hairpin, it takes a wider look.
    let wider = (-2..3).flat_map(|along| [(-2, along), (along, 3), (3, 1 - along), (1 - along, -2)]);
    !BY_THE_ENDS.iter().any(|end| end[..2].iter().all(is_dear))
        && wider.map(|cell| i32::from(is_cheap(&cell)) - i32::from(is_dear(&cell))).sum::<i32>() > 0
}
