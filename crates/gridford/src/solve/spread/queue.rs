//! Dijkstra's method with a binary heap, steered by A* where there is a goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Search;
use super::course::Step;
use super::medium::Medium;
use super::values::Area;
use crate::cell::Cell;
use crate::grid::{Moves, NEIGHBOURS};
use crate::interrupt;
use crate::real::Real;

/// What is left to pay counts for a little less, so that rounding never makes a cell be taken too soon.
const CAUTION: f64 = 1.0 - 1e-6;

/// With more cells waiting than this, their order has no pattern.
const CROWD: usize = if cfg!(test) { 4 } else { 32 };

/// Cells whose steps may lower a value. An entry is the bits of its key, then its row, then its column.
#[derive(Default)]
pub(super) struct Queue(BinaryHeap<Reverse<u128>>);

#[inline(always)]
fn cell_of(entry: u128) -> Cell {
    Cell { row: (entry >> u32::BITS) as u32 as usize, col: entry as u32 as usize }
}

impl<M> Search<'_, M> {
    #[inline(always)]
    fn key(&self, cell: Cell, value: f64) -> f64 {
        if self.aim.is_steered() { value + CAUTION * self.aim.left_to_pay(cell) } else { value }
    }
}

impl Queue {
    /// Gives a cell a better value.
    #[inline(always)]
    pub fn lower<M>(&mut self, search: &mut Search<M>, cell: Cell, index: usize, value: f64) {
        search.values.cells[index] = value;
        if !search.aim.goals.is_empty() {
            search.values.written.grow(&Area::of(cell));
            search.aim.see(index, value);
        }
        // Keys are not negative, so they are ordered as their bits are.
        let key = search.key(cell, value).to_bits();
        self.0
            .push(Reverse(u128::from(key) << u64::BITS | (cell.row as u128) << u32::BITS | cell.col as u128));
    }

    /// Takes all the steps from a cell, if it is reached.
    #[inline(never)]
    pub fn step_from<M: Medium>(&mut self, search: &mut Search<M>, cell: Cell) {
        let value = search.values.cells[search.course.shape.index(cell)];
        if !value.is_nan() {
            search.course.each_neighbour(cell, &mut |step| self.take(search, &step, value));
        }
    }

    #[inline(always)]
    fn take<M: Medium>(&mut self, search: &mut Search<M>, step: &Step<M>, value: f64) {
        let to_beat = search.values.cells[step.index].lesser(search.ceiling);
        if value < to_beat {
            let arrival = step.arrival(value);
            if arrival < to_beat {
                self.lower(search, step.to, step.index, arrival);
            }
        }
    }

    /// In a crowd, no processor can predict which of 16 steps improve, so they are all worked out with no branch.
    #[inline(never)]
    fn take_all_at_once<M: Medium>(&mut self, search: &mut Search<M>, cell: Cell, value: f64) {
        let (mut arrivals, mut better) = ([0.0; NEIGHBOURS.len()], 0_u32);
        search.course.each_step(
            cell,
            #[inline(always)]
            |step| {
                arrivals[step.by] = step.arrival(value);
                better |=
                    u32::from(arrivals[step.by] < search.values.cells[step.index].lesser(search.ceiling))
                        << step.by;
            },
        );
        while better != 0 {
            let (by, shape) = (better.trailing_zeros() as usize, search.course.shape);
            better &= better - 1;
            let to = shape.shifted(cell, NEIGHBOURS[by]).expect("the step was made");
            let (index, arrival) = (shape.index(to), arrivals[by]);
            // On a narrow grid that wraps, two steps may end in one cell.
            if arrival < search.values.cells[index].lesser(search.ceiling) {
                self.lower(search, to, index, arrival);
            }
        }
    }

    /// Takes at most `turn` cells, and tells whether the search is over.
    pub fn run<M: Medium>(&mut self, search: &mut Search<M>, turn: usize) -> bool {
        for taken in 0..turn {
            if taken % interrupt::CELLS == interrupt::CELLS - 1 {
                std::hint::cold_path();
                interrupt::solved(interrupt::CELLS);
            }
            let Some(Reverse(entry)) = self.0.pop() else { return true };
            let (key, cell) = (f64::from_bits((entry >> u64::BITS) as u64), cell_of(entry));
            if search.aim.is_met(key) {
                return true;
            }
            let value = search.values.cells[search.course.shape.index(cell)];
            if key != search.key(cell, value) {
                continue;
            }
            if M::HAS_KNIGHTS
                && !M::HAS_SLOPES
                && search.course.moves == Moves::Sixteen
                && self.0.len() > CROWD
            {
                self.take_all_at_once(search, cell, value);
            } else {
                search.course.each_step(
                    cell,
                    #[inline(always)]
                    |step| self.take(search, &step, value),
                );
            }
        }
        false
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Cell> {
        self.0.drain().map(|Reverse(entry)| cell_of(entry))
    }
}
