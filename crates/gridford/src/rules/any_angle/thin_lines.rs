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
/// Those that share a side with each end, and with each cell beside the step.
const NEXT_TO_THE_ENDS: [u16; 2] = [bits_of(&[(-1, 0), (0, -1)]), bits_of(&[(1, 2), (2, 1)])];
const NEXT_TO_THE_SIDES: [u16; 2] = [bits_of(&[(-1, 1), (0, 2)]), bits_of(&[(1, -1), (2, 0)])];
/// Those that touch each at all.
const BY_THE_ENDS: [u16; 2] = [
    NEXT_TO_THE_ENDS[0] | bits_of(&[(-1, -1), (-1, 1), (1, -1)]),
    NEXT_TO_THE_ENDS[1] | bits_of(&[(2, 2), (0, 2), (2, 0)]),
];
const BY_THE_SIDES: [u16; 2] = [
    NEXT_TO_THE_SIDES[0] | bits_of(&[(-1, 2), (-1, 0), (1, 2)]),
    NEXT_TO_THE_SIDES[1] | bits_of(&[(2, -1), (0, -1), (2, 1)]),
];

/// A bit for each of these cells, at its place in the ring.
const fn bits_of(cells: &[Offset]) -> u16 {
    let [(row, col), rest @ ..] = cells else { return 0 };
    let mut place = 0;
    while RING[place].0 != *row || RING[place].1 != *col {
        place += 1;
    }
    1 << place | bits_of(rest)
}

/// The cells of the ring that pass a test. Rough ground makes a branch on any one of them hard to guess.
#[inline(always)]
fn those(ring: &[f64; 12], passes: impl Fn(f64) -> bool) -> u16 {
    (0..ring.len()).fold(0, |bits, place| bits | u16::from(passes(ring[place])) << place)
}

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
    let is_cheap = |friction: f64| friction <= cheap;
    let is_dear = |friction: f64| (friction > cheap) & (friction >= dear) & (friction < f64::INFINITY);
    let mut ring = [0.0; 12];
    for (friction, cell) in ring.iter_mut().zip(RING) {
        *friction = at(cell);
    }
    let (cheap, dear, open) = (those(&ring, is_cheap), those(&ring, is_dear), those(&ring, f64::is_finite));
    let fills_either = |cells: u16, [one, other]: [u16; 2]| (cells & one == one) | (cells & other == other);
    // A barrier may carry a line on, and so may the edge of the grid.
    let goes_on = !fills_either(those(&ring, |friction| friction <= middle), BY_THE_SIDES);
    let is_thin = 4 * dear.count_ones() <= open.count_ones();
    let has_no_road = fills_either(open & !cheap, BY_THE_ENDS);
    let is_clear = (cheap.count_ones() > dear.count_ones()) | (is_thin & has_no_road);
    if !goes_on | is_clear | (cheap.count_ones() < dear.count_ones()) {
        return goes_on & is_clear;
    }
    // A river leaves a lake, and one side stands alone. Or a road leaves a plain, and one end does.
    if fills_either(cheap, NEXT_TO_THE_SIDES) {
        return true;
    }
    // At the tip of a hairpin, it takes a wider look.
    let vote = |cell| i32::from(is_cheap(at(cell))) - i32::from(is_dear(at(cell)));
    let votes = |along| vote((-2, along)) + vote((along, 3)) + vote((3, 1 - along)) + vote((1 - along, -2));
    !fills_either(dear, NEXT_TO_THE_ENDS) && (-2..3).map(votes).sum::<i32>() > 0
}
