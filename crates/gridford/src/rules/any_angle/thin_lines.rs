//! Dear lines that are one cell thick.
//!
//! Where such a line runs diagonally, its cells touch only at their corners, and a diagonal step would pass between
//! them for nothing. Yet those four cells look the same where a cheap line, such as a road, runs the other way. The
//! twelve cells around them tell which it is: most are cheap beside a river, and dear beside a road.

use crate::cell::{Cell, Offset};
use crate::grid::{EAST, Moves, SOUTH};
use crate::real::Real;
use crate::rules::Cost;

/// Of the four cells at a corner, `(0, 0)` and `(1, 1)` fall to the right, and the other two rise. These share a side with
/// each of the two that fall, and with each of the two that rise.
const NEXT_TO: [[u16; 2]; 2] = [
    [bits_of(&[(-1, 0), (0, -1)]), bits_of(&[(1, 2), (2, 1)])],
    [bits_of(&[(-1, 1), (0, 2)]), bits_of(&[(1, -1), (2, 0)])],
];
/// Those that touch each at all.
const TOUCHING: [[u16; 2]; 2] = [
    [
        NEXT_TO[0][0] | bits_of(&[(-1, -1), (-1, 1), (1, -1)]),
        NEXT_TO[0][1] | bits_of(&[(2, 2), (0, 2), (2, 0)]),
    ],
    [
        NEXT_TO[1][0] | bits_of(&[(-1, 2), (-1, 0), (1, 2)]),
        NEXT_TO[1][1] | bits_of(&[(2, -1), (0, -1), (2, 1)]),
    ],
];
/// The twelve cells around the four.
const RING: u16 = !bits_of(&[(0, 0), (0, 1), (1, 0), (1, 1)]);

/// A bit for each of these cells, in the square from `(-1, -1)` to `(2, 2)`, row by row.
const fn bits_of(cells: &[Offset]) -> u16 {
    let [(row, col), rest @ ..] = cells else { return 0 };
    1 << (4 * (*row + 1) + *col + 1) | bits_of(rest)
}

/// A scale of ratios from the ends of a diagonal step to the dearer cells at its sides.
///
/// The lowest quarter is cheap and the highest dear. What lies between has no say, as a wood has none on a river that runs
/// through it.
#[derive(Clone, Copy)]
pub(crate) struct FrictionScale<R> {
    pub cheap: R,
    pub middle: R,
    pub dear: R,
}

impl<R: Real> FrictionScale<R> {
    #[inline(always)]
    pub fn new(ends: R, sides: R) -> Self {
        let middle = ends.sqrt() * sides.sqrt();
        let (cheap, dear) = (ends.sqrt() * middle.sqrt(), sides.sqrt() * middle.sqrt());
        Self { cheap: cheap.greater(ends), middle, dear: dear.lesser(sides) }
    }
}

/// The square of sixteen cells around a corner, as in [`bits_of`], by how each compares with a [`FrictionScale`].
pub(crate) struct CornerCells {
    pub up_to_cheap: u16,
    pub up_to_middle: u16,
    pub from_dear: u16,
    pub finite: u16,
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
        let scale = (sides > ends).then(|| FrictionScale::new(ends, sides))?;
        let square: [f64; 16] = std::array::from_fn(|at| around((at as isize / 4 - 1, at as isize % 4 - 1)));
        let those =
            |passes: &dyn Fn(f64) -> bool| (0..16).map(|at| u16::from(passes(square[at])) << at).sum();
        let cells = CornerCells {
            up_to_cheap: those(&|friction| friction <= scale.cheap),
            up_to_middle: those(&|friction| friction <= scale.middle),
            from_dear: those(&|friction| friction >= scale.dear),
            finite: those(&f64::is_finite),
        };
        is_a_dear_line(cells, true, scale, around).then_some(sides - ends)
    }

    fn friction_even_if_avoided(&self, cell: Cell) -> f64 {
        let own = || self.grid.value_even_if_avoided(self.grid.shape().index(cell));
        self.slowdown.map_or_else(own, |slowdown| slowdown.get(cell))
    }
}

/// At a corner whose cheap step `is_falling` to the right, or else rises. `at` is not finite for a barrier.
#[inline(always)]
pub(crate) fn is_a_dear_line(
    cells: CornerCells,
    is_falling: bool,
    scale: FrictionScale<f64>,
    at: impl Fn(Offset) -> f64,
) -> bool {
    let (ends, sides) = (usize::from(!is_falling), usize::from(is_falling));
    let (open, cheap) = (cells.finite & RING, cells.up_to_cheap & RING);
    let dear = cells.from_dear & open & !cheap;
    // Rough ground makes a branch on any one of these hard to guess.
    let fills_either = |cells: u16, [one, other]: [u16; 2]| (cells & one == one) | (cells & other == other);
    // A barrier may carry a line on, and so may the edge of the grid.
    let goes_on = !fills_either(cells.up_to_middle, TOUCHING[sides]);
    let is_thin = 4 * dear.count_ones() <= open.count_ones();
    let has_no_road = fills_either(open & !cheap, TOUCHING[ends]);
    let is_clear = (cheap.count_ones() > dear.count_ones()) | (is_thin & has_no_road);
    if !goes_on | is_clear | (cheap.count_ones() < dear.count_ones()) {
        return goes_on & is_clear;
    }
    // A river leaves a lake, and one side stands alone. Or a road leaves a plain, and one end does.
    if fills_either(cheap, NEXT_TO[sides]) {
        return true;
    }
    // At the tip of a hairpin, it takes a wider look.
    let vote = |cell| {
        let (friction, is_cheap) = (at(cell), at(cell) <= scale.cheap);
        i32::from(is_cheap) - i32::from(!is_cheap & (friction >= scale.dear) & (friction < f64::INFINITY))
    };
    let votes = |along| vote((-2, along)) + vote((along, 3)) + vote((3, along + 1)) + vote((along + 1, -2));
    !fills_either(dear, NEXT_TO[ends]) && (-2..3).map(votes).sum::<i32>() > 0
}
