//! The steps from one cell at a time.

use super::medium::Medium;
use crate::cell::{Cell, Offset, Shape};
use crate::grid::{Corners, Lengths, MoveLengths, Moves, NEIGHBOURS};
use crate::real::Real;

/// A medium, and how one moves through it.
pub(in crate::solve) struct Course<'c, M> {
    pub(super) medium: M,
    pub(super) shape: Shape,
    pub(super) lengths: &'c Lengths,
    pub(super) moves: Moves,
    pub(super) corners: Corners,
}

/// The terms around a cell, which is in the middle. Off the grid they are +∞.
struct Around<'a, M, const SIDE: usize> {
    course: &'a Course<'a, M>,
    index: usize,
    lengths: &'a MoveLengths,
    terms: [[f64; SIDE]; SIDE],
}

/// A step to a neighbour. What it gives is worked out only if asked for.
pub(super) struct Step<'a, M> {
    pub to: Cell,
    pub index: usize,
    /// The move's number.
    pub by: usize,
    medium: &'a M,
    from: usize,
    length: f64,
    terms: [f64; 2],
    kind: Kind,
}

enum Kind {
    Plain,
    Corner(f64),
    /// With the sum of the terms of the two cells that it crosses.
    Knight(f64),
}

impl<M: Medium> Step<'_, M> {
    #[inline(always)]
    pub fn arrival(&self, value: f64) -> f64 {
        self.between(self.terms, [self.from, self.index], value)
    }

    /// What the same step gives if it is taken the other way.
    #[inline(always)]
    pub fn arrival_back(&self, value: f64) -> f64 {
        self.between([self.terms[1], self.terms[0]], [self.index, self.from], value)
    }

    #[inline(always)]
    fn between(&self, [from, to]: [f64; 2], cells: [usize; 2], value: f64) -> f64 {
        let span = self.medium.span_between(cells[0], cells[1], self.length);
        match self.kind {
            Kind::Plain => M::step(value, from, to, span),
            Kind::Corner(corner) => M::past_corner(M::step(value, from, to, span), corner),
            // Only frictions have knights, and there twice the terms over half the span make their mean.
            Kind::Knight(crossed) => M::step(value, from + to, crossed, 0.5 * span),
        }
    }
}

impl<'c, M: Medium> Course<'c, M> {
    pub fn new(medium: M, lengths: &'c Lengths, moves: Moves, corners: Corners) -> Self {
        Self { shape: medium.grid().shape(), medium, lengths, moves, corners }
    }

    /// Of the terms of the two cells beside a diagonal step, the one that counts, unless corners are free.
    #[inline(always)]
    pub(super) fn corner<R: Real>(&self, one: R, other: R) -> R {
        if self.corners == Corners::Both { one.greater(other) } else { one.lesser(other) }
    }

    /// Visits the step to each neighbour that is no barrier.
    #[inline(always)]
    pub(super) fn each_step(&self, from: Cell, visit: impl FnMut(Step<M>)) {
        self.each::<false>(from, visit);
    }

    /// The same, but to barriers too. A boat may have started aground on one.
    #[inline(always)]
    pub(super) fn each_neighbour(&self, from: Cell, visit: impl FnMut(Step<M>)) {
        self.each::<true>(from, visit);
    }

    #[inline(always)]
    fn each<const BARRIERS: bool>(&self, from: Cell, mut visit: impl FnMut(Step<M>)) {
        // Spelling the moves out makes each offset a constant.
        macro_rules! visit {
            ($around:expr, $($by:literal)*) => {$(
                if let Some(step) = $around.step::<BARRIERS>(from, $by) {
                    visit(step);
                }
            )*};
        }
        if self.moves == Moves::Sixteen {
            let around = self.around::<5>(from);
            (0..NEIGHBOURS.len()).filter_map(|by| around.step::<BARRIERS>(from, by)).for_each(visit);
        } else {
            let around = self.around::<3>(from);
            visit!(around, 0 1 2 3);
            if self.moves == Moves::Eight {
                visit!(around, 4 5 6 7);
            }
        }
    }

    #[inline(always)]
    fn around<const SIDE: usize>(&self, cell: Cell) -> Around<'_, M, SIDE> {
        let (shape, reach) = (self.shape, SIDE / 2);
        let index = shape.index(cell);
        let is_inside = |at: usize, count: usize| at >= reach && at + reach < count;
        let terms = if is_inside(cell.row, shape.rows) && is_inside(cell.col, shape.cols) {
            let mut terms = [[0.0; SIDE]; SIDE];
            self.medium.read_terms(index - reach * (shape.cols + 1), &mut terms);
            terms
        } else {
            self.terms_at_a_side(cell)
        };
        Around { course: self, index, lengths: self.lengths.of_row(cell.row), terms }
    }

    #[inline(never)]
    fn terms_at_a_side<const SIDE: usize>(&self, cell: Cell) -> [[f64; SIDE]; SIDE] {
        let term = |row: usize, col: usize| {
            let [down, right] = [row, col].map(|at| at as isize - SIDE as isize / 2);
            let there = self.shape.shifted(cell, (down, right));
            there.map_or(f64::INFINITY, |there| self.medium.term_at(self.shape.index(there)))
        };
        std::array::from_fn(|row| std::array::from_fn(|col| term(row, col)))
    }
}

impl<M: Medium, const SIDE: usize> Around<'_, M, SIDE> {
    #[inline(always)]
    fn term(&self, (down, right): Offset) -> f64 {
        self.terms[(SIDE / 2).wrapping_add_signed(down)][(SIDE / 2).wrapping_add_signed(right)]
    }

    #[inline(always)]
    fn step<const BARRIERS: bool>(&self, from: Cell, by: usize) -> Option<Step<'_, M>> {
        let (course, (down, right)) = (self.course, NEIGHBOURS[by]);
        let terms = [self.term((0, 0)), self.term((down, right))];
        if terms[1] == f64::INFINITY && !BARRIERS {
            return None;
        }
        let to = course.shape.shifted(from, (down, right))?;
        let kind = match (down.abs(), right.abs()) {
            (1, 1) if course.corners != Corners::Any => {
                Kind::Corner(course.corner(self.term((down, 0)), self.term((0, right))))
            }
            (1, 2) => Kind::Knight(self.term((0, right / 2)) + self.term((down, right / 2))),
            (2, 1) => Kind::Knight(self.term((down / 2, 0)) + self.term((down / 2, right))),
            _ => Kind::Plain,
        };
        let index = course.shape.index(to);
        Some(Step {
            to,
            index,
            by,
            medium: &course.medium,
            from: self.index,
            length: self.lengths[by],
            terms,
            kind,
        })
    }
}
