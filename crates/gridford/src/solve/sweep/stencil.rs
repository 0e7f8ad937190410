//! The steps from one cell at a time.

use super::medium::Medium;
use crate::cell::{Cell, Offset, Shape};
use crate::grid::{Corners, Lengths, MoveLengths, Moves, NEIGHBOURS};
use crate::real::Real;

/// A medium, and how one moves through it.
pub(in crate::solve) struct Stencil<'c, M> {
    pub(super) medium: M,
    pub(super) shape: Shape,
    pub(super) lengths: &'c Lengths,
    pub(super) moves: Moves,
    pub(super) corners: Corners,
}

/// What the medium reads around a cell, which is in the middle. Off the grid it is NaN.
struct Around<'a, M, const SIDE: usize> {
    stencil: &'a Stencil<'a, M>,
    cell: Cell,
    index: usize,
    is_inside: bool,
    /// `None` if lengths vary along the row.
    lengths: Option<&'a MoveLengths>,
    /// A bit for each move that is too steep.
    closed: u16,
    values: [[f64; SIDE]; SIDE],
}

/// A step to a neighbour. What it gives is worked out only if asked for.
pub(in crate::solve) struct StencilStep<'a, M> {
    pub to: Cell,
    pub index: usize,
    /// The move's number.
    pub by: usize,
    stencil: &'a Stencil<'a, M>,
    from: usize,
    length: f64,
    ends: [f64; 2],
    kind: StepKind,
}

enum StepKind {
    Plain,
    /// With the values of the two cells beside it.
    Corner([f64; 2]),
    /// With those of the two cells that it crosses.
    Knight([f64; 2]),
}

impl<M: Medium> StencilStep<'_, M> {
    #[inline(always)]
    pub fn arrival(&self, value: f64) -> f64 {
        self.between(self.ends, [self.from, self.index], value)
    }

    /// What the same step gives if it is taken the other way.
    #[inline(always)]
    pub fn arrival_back(&self, value: f64) -> f64 {
        self.between([self.ends[1], self.ends[0]], [self.index, self.from], value)
    }

    /// Its whole span times the term of its last cell, or of its first.
    #[inline(always)]
    pub fn price_by_one_end(&self, is_the_first: bool) -> f64 {
        let medium = &self.stencil.medium;
        let heights = [medium.height(self.from, self.ends[0]), medium.height(self.index, self.ends[1])];
        let half = medium.sloped(medium.span(self.length), heights[0], heights[1]);
        medium.term(self.ends[usize::from(!is_the_first)]) * (half + half)
    }

    #[inline(always)]
    fn between(&self, [from, to]: [f64; 2], cells: [usize; 2], value: f64) -> f64 {
        let medium = &self.stencil.medium;
        let heights = [medium.height(cells[0], from), medium.height(cells[1], to)];
        let span = medium.sloped(medium.span(self.length), heights[0], heights[1]);
        let (from, to) = (medium.term(from), medium.term(to));
        match self.kind {
            StepKind::Plain => M::step(value, from, to, span),
            StepKind::Corner([one, other]) => M::past_corner(
                M::step(value, from, to, span),
                self.stencil.corner(medium.term(one), medium.term(other)),
            ),
            // Only frictions have knights, and there twice the terms over half the span make their mean.
            StepKind::Knight([one, other]) => {
                M::step(value, from + to, medium.term(one) + medium.term(other), 0.5 * span)
            }
        }
    }
}

impl<'c, M: Medium> Stencil<'c, M> {
    pub fn new(medium: M, lengths: &'c Lengths, moves: Moves, corners: Corners) -> Self {
        Self { shape: medium.grid().shape(), medium, lengths, moves, corners }
    }

    /// Of the terms of the two cells beside a diagonal step, the one that counts, unless corners are free.
    #[inline(always)]
    pub(super) fn corner<R: Real>(&self, one: R, other: R) -> R {
        if self.corners == Corners::Both { one.greater(other) } else { one.lesser(other) }
    }

    /// How many cells a step can pass along an axis.
    #[inline(always)]
    pub(super) fn reach(&self) -> usize {
        1 + usize::from(M::HAS_KNIGHTS && self.moves == Moves::Sixteen)
    }

    /// Whether its steps take so long to price that a tile keeps the prices between its sweeps.
    #[inline(always)]
    pub(super) fn keeps_prices(&self) -> bool {
        M::HAS_SLOPES || self.reach() == 2
    }

    /// Visits the step to each neighbour, unless it is too steep, ends on NoData or crosses it.
    #[inline(always)]
    pub(in crate::solve) fn each_step(&self, from: Cell, mut visit: impl FnMut(StencilStep<M>)) {
        // Spelling the moves out makes each offset a constant.
        macro_rules! visit {
            ($around:ident: $($by:literal)*) => {
                $(if let Some(step) = $around.step($by) {
                    visit(step);
                })*
            };
        }
        let near = self.around::<3>(from);
        visit!(near: 0 1 2 3);
        if self.moves != Moves::Four {
            visit!(near: 4 5 6 7);
        }
        // A knight crosses a diagonal neighbour, and a narrow corridor has none.
        let has_room = || NEIGHBOURS[4..8].iter().any(|&offset| !near.value(offset).is_nan());
        if M::HAS_KNIGHTS && self.moves == Moves::Sixteen && has_room() {
            let far = self.around::<5>(from);
            visit!(far: 8 9 10 11 12 13 14 15);
        }
    }

    /// As [`Stencil::each_step`] in far less code, for a caller that takes few steps.
    #[inline(never)]
    pub(super) fn each_neighbour(&self, from: Cell, visit: &mut dyn FnMut(StencilStep<M>)) {
        let moves = 0..self.moves.offsets().len();
        if self.moves == Moves::Sixteen {
            let around = self.around::<5>(from);
            moves.filter_map(|by| around.step(by)).for_each(visit);
        } else {
            let around = self.around::<3>(from);
            moves.filter_map(|by| around.step(by)).for_each(visit);
        }
    }

    #[inline(always)]
    fn around<const SIDE: usize>(&self, cell: Cell) -> Around<'_, M, SIDE> {
        let (shape, reach) = (self.shape, SIDE / 2);
        let index = shape.index(cell);
        let is_inside = |at: usize, count: usize| at >= reach && at + reach < count;
        let is_inside = is_inside(cell.row, shape.rows) && is_inside(cell.col, shape.cols);
        let lengths = (!self.lengths.vary_by_col()).then(|| self.lengths.of_row(cell.row));
        let closed = self.medium.closed_steps(cell).map_or(0, |steps| *steps.at(cell, (0, 0)));
        let mut around =
            Around { stencil: self, cell, index, is_inside, lengths, closed, values: [[0.0; SIDE]; SIDE] };
        if is_inside {
            self.medium.read_values(index - reach * (shape.cols + 1), SIDE, &mut around.values);
        } else {
            around.values = self.values_at_a_side(cell);
        }
        around
    }

    #[inline(never)]
    fn values_at_a_side<const SIDE: usize>(&self, cell: Cell) -> [[f64; SIDE]; SIDE] {
        let mut values = [[f64::NAN; SIDE]; SIDE];
        let reach = SIDE as isize / 2;
        for (down, values) in (-reach..).zip(&mut values) {
            for (right, value) in (-reach..).zip(values) {
                if let Some(there) = self.shape.shifted(cell, (down, right)) {
                    *value = self.medium.value_at(self.shape.index(there));
                }
            }
        }
        values
    }
}

impl<M: Medium, const SIDE: usize> Around<'_, M, SIDE> {
    #[inline(always)]
    fn value(&self, (down, right): Offset) -> f64 {
        self.values[(SIDE / 2).wrapping_add_signed(down)][(SIDE / 2).wrapping_add_signed(right)]
    }

    #[inline(always)]
    fn step(&self, by: usize) -> Option<StencilStep<'_, M>> {
        let (stencil, (down, right)) = (self.stencil, NEIGHBOURS[by]);
        let ends = [self.value((0, 0)), self.value((down, right))];
        if ends[1].is_nan() || (M::HAS_SLOPES && self.closed >> by & 1 == 1) {
            return None;
        }
        let Cell { row, col } = self.cell;
        let to = match self.is_inside {
            true => Cell { row: row.wrapping_add_signed(down), col: col.wrapping_add_signed(right) },
            false => stencil.shape.shifted(self.cell, (down, right))?,
        };
        let kind = match (down.abs(), right.abs()) {
            (1, 1) if stencil.corners != Corners::Any => {
                StepKind::Corner([self.value((down, 0)), self.value((0, right))])
            }
            (1, 2) => StepKind::Knight([self.value((0, right / 2)), self.value((down, right / 2))]),
            (2, 1) => StepKind::Knight([self.value((down / 2, 0)), self.value((down / 2, right))]),
            _ => StepKind::Plain,
        };
        if matches!(kind, StepKind::Knight([one, other]) if one.is_nan() || other.is_nan()) {
            return None;
        }
        let index = stencil.shape.index(to);
        let length = match self.lengths {
            Some(lengths) => lengths[by],
            None => stencil.lengths.of_move(self.cell, by),
        };
        Some(StencilStep { to, index, by, stencil, from: self.index, length, ends, kind })
    }
}
