//! Walks of the fewest steps, by breadth-first search.

use std::collections::VecDeque;

use super::sparse::WrittenCells;
use crate::cell::{Cell, Shape};
use crate::grid::Moves;
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::{self, Grow};

/// The move by which a search entered each cell.
pub(super) struct BfsTree {
    shape: Shape,
    moves: Moves,
    /// One more than the move's number. Zero is "not entered", so that an untouched region is never paged in.
    marks: Vec<u8>,
    written: WrittenCells,
    meter: Meter,
}

impl BfsTree {
    const ORIGIN: u8 = u8::MAX;

    pub fn new(shape: Shape, moves: Moves) -> Self {
        let (marks, written) = (soft::zeros(shape.cells()), WrittenCells::new(shape.cells()));
        Self { shape, moves, marks, written, meter: Meter::default() }
    }

    /// Makes it as new, for a grid of the same size.
    pub fn reset(&mut self, shape: Shape, moves: Moves) {
        (self.shape, self.moves) = (shape, moves);
        if !self.written.clear(|cell| self.marks[cell] = 0) {
            self.marks.fill(0);
        }
    }

    pub fn begin_at(&mut self, cell: usize) {
        self.marks[cell] = Self::ORIGIN;
        self.written.note(cell);
    }

    #[inline(always)]
    pub fn is_new(&self, cell: usize) -> bool {
        self.marks[cell] == 0
    }

    /// Records that `cell` was entered by the move with this number in [`Moves::offsets`].
    #[inline(always)]
    pub fn enter(&mut self, cell: usize, by_move: usize) {
        self.marks[cell] = by_move as u8 + 1;
        self.written.note(cell);
    }

    /// The cells from `cell` back to where its search began.
    pub fn back_from(&self, cell: usize) -> Vec<usize> {
        let before = |&cell: &usize| {
            let (down, right) = *self.moves.offsets().get(usize::from(self.marks[cell]) - 1)?;
            self.shape.around(cell, &[(-down, -right)]).next()
        };
        soft::collect(std::iter::successors(Some(cell), before))
    }

    /// A walk of the fewest steps from any of `origins` to a cell that `is_end`, listed from that end.
    ///
    /// It stands only on cells that are `open`, and not on those that an earlier walk has searched.
    pub fn shortest_walk(
        &mut self,
        origins: &[usize],
        open: impl Fn(usize) -> bool,
        is_end: impl Fn(Cell) -> bool,
    ) -> Option<Vec<usize>> {
        let shape = self.shape;
        let mut queue = VecDeque::new();
        for &origin in origins.iter().filter(|&&origin| open(origin)) {
            self.begin_at(origin);
            queue.soft_push(shape.cell(origin));
        }
        while let Some(here) = queue.pop_front() {
            self.meter.count(1);
            if is_end(here) {
                return Some(self.back_from(shape.index(here)));
            }
            for (by_move, &offset) in self.moves.offsets().iter().enumerate() {
                let Some(next) = shape.shifted(here, offset) else { continue };
                let index = shape.index(next);
                if self.is_new(index) && open(index) {
                    self.enter(index, by_move);
                    queue.soft_push(next);
                }
            }
        }
        None
    }
}
