//! Dijkstra's method with a binary heap, steered by A* where there is a goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::labels::Rect;
use super::medium::Medium;
use super::search::SweepSearch;
use super::stencil::StencilStep;
use crate::cell::Cell;
use crate::grid::Moves;
use crate::real::Real;
use crate::runtime::interrupt::ProgressMeter;
use crate::runtime::soft::Grow;
use crate::runtime::vector;

/// The heuristic counts for a little less, so that rounding never makes a cell be taken too soon.
pub(in crate::solve) const UNDERESTIMATE: f64 = 1.0 - 1e-6;

/// With this many entries, a heap is slower than a small one with a list beside it.
const CROWD: usize = if cfg!(test) { 12 } else { 1000 };

/// Cells whose steps may lower a value. An entry is the bits of its key, then its row, then its column.
pub(super) struct CellQueue {
    heap: BinaryHeap<Reverse<u128>>,
    /// Cells whose keys were beyond the horizon when they were first reached. Most improve several times before
    /// their turn, which here costs nothing.
    far: Vec<u128>,
    horizon: f64,
    progress: ProgressMeter,
}

impl Default for CellQueue {
    fn default() -> Self {
        Self {
            heap: BinaryHeap::new(),
            far: Vec::new(),
            horizon: f64::INFINITY,
            progress: ProgressMeter::default(),
        }
    }
}

/// Keys are not negative, so they are ordered as their bits are.
#[inline(always)]
fn entry(key: f64, cell: Cell) -> u128 {
    u128::from(key.to_bits()) << u64::BITS | (cell.row as u128) << u32::BITS | cell.col as u128
}

#[inline(always)]
fn key_of(entry: u128) -> f64 {
    f64::from_bits((entry >> u64::BITS) as u64)
}

#[inline(always)]
fn cell_of(entry: u128) -> Cell {
    Cell { row: (entry >> u32::BITS) as u32 as usize, col: entry as u32 as usize }
}

impl<M> SweepSearch<'_, M> {
    #[inline(always)]
    fn key(&self, cell: Cell, value: f64) -> f64 {
        if self.heuristic.is_steered() {
            value + UNDERESTIMATE * self.heuristic.lower_bound(cell)
        } else {
            value
        }
    }
}

impl<M: Medium> SweepSearch<'_, M> {
    /// The cells of a front lie far apart, so the next one's rows are asked for while this one is worked on.
    #[inline(always)]
    fn fetch_around(&self, cell: Cell) {
        let (shape, reach) = (self.stencil.shape, 1 + usize::from(self.stencil.moves == Moves::Sixteen));
        for row in cell.row.saturating_sub(reach)..shape.rows.min(cell.row + reach + 1) {
            let index = shape.index(Cell { row, ..cell });
            vector::prefetch(&self.labels.cells[index..=index]);
            self.stencil.medium.grid().prefetch(index..index + 1);
        }
    }
}

impl CellQueue {
    /// Gives a cell a better value.
    #[inline(always)]
    pub fn lower<M>(&mut self, search: &mut SweepSearch<M>, cell: Cell, index: usize, value: f64) {
        let before = std::mem::replace(&mut search.labels.cells[index], value);
        if !search.heuristic.goals.is_empty() {
            search.labels.written.grow(&Rect::of(cell));
            search.heuristic.note_value(index, value);
        }
        let key = search.key(cell, value);
        if key <= self.horizon {
            self.heap.soft_push(Reverse(entry(key, cell)));
        } else if before.is_nan() {
            self.far.soft_push(entry(key, cell));
        }
    }

    /// Takes all the steps from a cell, if it is reached.
    #[inline(never)]
    pub fn step_from<M: Medium>(&mut self, search: &mut SweepSearch<M>, cell: Cell) {
        let value = search.labels.cells[search.stencil.shape.index(cell)];
        if !value.is_nan() {
            search.stencil.each_neighbour(cell, &mut |step| self.take(search, &step, value));
        }
    }

    #[inline(always)]
    fn take<M: Medium>(&mut self, search: &mut SweepSearch<M>, step: &StencilStep<M>, value: f64) {
        let to_beat = search.labels.cells[step.index].lesser(search.ceiling);
        if value < to_beat {
            let arrival = step.arrival(value);
            if arrival < to_beat {
                self.lower(search, step.to, step.index, arrival);
            }
        }
    }

    /// Moves the best quarter of the far cells into the heap, and the horizon past them.
    #[inline(never)]
    fn bring_near<M>(&mut self, search: &SweepSearch<M>) {
        self.far.retain_mut(|far| {
            let cell = cell_of(*far);
            let key = search.key(cell, search.labels.cells[search.stencil.shape.index(cell)]);
            *far = entry(key, cell);
            key > self.horizon
        });
        if let Some(last) = self.far.len().checked_sub(1) {
            self.horizon = key_of(*self.far.select_nth_unstable(last / 4).1);
            self.heap.soft_extend(
                self.far.iter().filter(|&&far| key_of(far) <= self.horizon).map(|&far| Reverse(far)),
            );
        }
    }

    /// Takes every cell that matters. It must have all the search to itself.
    pub fn run_to_the_end<M: Medium>(&mut self, search: &mut SweepSearch<M>) {
        while self.heap.len() < CROWD {
            if self.run(search, CROWD) {
                return;
            }
        }
        let is_current = |&entry: &u128| {
            let cell = cell_of(entry);
            key_of(entry) == search.key(cell, search.labels.cells[search.stencil.shape.index(cell)])
        };
        self.far.soft_extend(self.heap.drain().map(|Reverse(entry)| entry).filter(is_current));
        self.horizon = f64::NEG_INFINITY;
        while !self.far.is_empty() && !search.heuristic.can_prune(self.horizon) {
            self.bring_near(search);
            self.run(search, usize::MAX);
        }
    }

    /// Takes at most `turn` cells, and tells whether the heap has none left that matters.
    pub fn run<M: Medium>(&mut self, search: &mut SweepSearch<M>, turn: usize) -> bool {
        for _ in 0..turn {
            let Some(Reverse(entry)) = self.heap.pop() else { return true };
            let (key, cell) = (key_of(entry), cell_of(entry));
            if let Some(&Reverse(next)) = self.heap.peek() {
                search.fetch_around(cell_of(next));
            }
            if search.heuristic.can_prune(key) {
                return true;
            }
            let value = search.labels.cells[search.stencil.shape.index(cell)];
            if key == search.key(cell, value) {
                self.progress.count(1, 1);
                search.stencil.each_step(
                    cell,
                    #[inline(always)]
                    |step| self.take(search, &step, value),
                );
            }
        }
        false
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Cell> {
        self.heap.drain().map(|Reverse(entry)| cell_of(entry))
    }
}
