//! Teleports of a given number of cells. Time is O(cells).

use super::finished::FinishedSearch;
use crate::grid::Grid;
use crate::runtime::interrupt;
use crate::runtime::soft::{self, Grow};
use crate::solve::UNREACHED;
use crate::solve::cell_set::CellSet;

/// One search after another. Each clears only what the last one reached.
pub(crate) struct StepSearch {
    is_reached: Vec<bool>,
    /// In the order reached. It is also the search's queue.
    stops: Vec<ReachedCell>,
    goal: Option<ReachedCell>,
}

#[derive(Clone, Copy)]
struct ReachedCell {
    cell: u32,
    /// The stop before, unless the count is 0.
    after: u32,
    count: i32,
}

impl StepSearch {
    pub(super) fn new(grid: &Grid) -> Self {
        Self { is_reached: soft::zeros(grid.shape().cells()), stops: Vec::new(), goal: None }
    }

    pub(super) fn run(&mut self, grid: &Grid, starts: &[usize], max: i32, goals: &[usize]) {
        let (shape, goals) = (grid.shape(), CellSet::new(grid.shape(), goals));
        self.stops.drain(..).for_each(|stop| self.is_reached[stop.cell as usize] = false);
        self.goal = None;
        starts.iter().filter(|_| max >= 0).for_each(|&start| self.reach(grid, start, 0, 0));
        for next in 0.. {
            interrupt::poll_at(next);
            let Some(&stop) = self.stops.get(next) else { return };
            let cell = stop.cell as usize;
            if goals.contains(cell) {
                self.goal = Some(stop);
                return;
            }
            // A negative number becomes 0, which leads to the cell itself and so nowhere new.
            let k = if stop.count < max { grid.value(cell) as usize } else { 0 };
            let (row, col) = (cell / shape.cols, cell % shape.cols);
            let ends = [
                (k <= row).then(|| cell - k * shape.cols),
                (k <= col).then(|| cell - k),
                (k < shape.cols - col).then(|| cell + k),
                (k < shape.rows - row).then(|| cell + k * shape.cols),
            ];
            ends.into_iter().flatten().for_each(|end| self.reach(grid, end, next, stop.count + 1));
        }
    }

    #[inline(always)]
    fn reach(&mut self, grid: &Grid, cell: usize, after: usize, count: i32) {
        if !self.is_reached[cell] && !grid.value(cell).is_nan() {
            self.is_reached[cell] = true;
            self.stops.soft_push(ReachedCell { cell: cell as u32, after: after as u32, count });
        }
    }
}

impl FinishedSearch for StepSearch {
    fn counts(&self) -> Vec<i32> {
        let mut counts = soft::filled(self.is_reached.len(), UNREACHED);
        self.stops.iter().for_each(|stop| counts[stop.cell as usize] = stop.count);
        counts
    }

    fn at_goal(&self) -> Option<i32> {
        self.goal.map(|stop| stop.count)
    }

    fn back_from_goal(&self) -> Option<Vec<usize>> {
        let before = |stop: &ReachedCell| (stop.count > 0).then(|| self.stops[stop.after as usize]);
        Some(soft::collect(std::iter::successors(Some(self.goal?), before).map(|stop| stop.cell as usize)))
    }
}
