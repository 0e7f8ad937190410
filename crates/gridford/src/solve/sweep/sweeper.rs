//! The tiles' turns in a search: on one thread while the front is narrow, and on all while it is wide.

use super::band::RowBand;
use super::labels::{CellLabels, Rect};
use super::medium::Medium;
use super::threads::{self, WIDE_FRONT};
use super::tile_queue::TileQueue;
use super::tiles::{Batch, Tiles, Worker};
use super::work_budget::WorkBudget;
use crate::runtime::parallel;

/// The tiles that one thread settles between two looks at the front.
const BATCH: usize = if cfg!(test) { 1 } else { 32 };
/// A steered search that visits this many times the tiles of a grid's two sides has found no clear way.
const SIDES_OF_A_CLEAR_WAY: usize = if cfg!(test) { 1 } else { 4 };

pub(super) struct Sweeper<'s, M> {
    pub tiles: Tiles<'s, M>,
    pub queue: TileQueue,
    worker: Worker,
    /// The visits that one thread makes before others are called in, and how many of those are left.
    patience: usize,
    visits_alone: usize,
}

impl<'s, M: Medium> Sweeper<'s, M> {
    pub fn new(tiles: Tiles<'s, M>, labels: &mut CellLabels) -> Self {
        let layout = tiles.layout;
        let may_share =
            threads::has_room(layout.rows) && parallel::is_worth_sharing(tiles.stencil.shape.cells());
        let visits_alone = match (may_share, tiles.heuristic.is_steered()) {
            (false, _) => usize::MAX,
            (true, true) => SIDES_OF_A_CLEAR_WAY * (layout.rows + layout.cols),
            (true, false) => 0,
        };
        Self {
            tiles,
            queue: labels.spare_queue.take().unwrap_or_else(|| TileQueue::new(0..layout.cells())),
            worker: Worker::new(0),
            patience: BATCH,
            visits_alone,
        }
    }

    /// Leaves its queue for the next search.
    pub fn finish(mut self, labels: &mut CellLabels) {
        self.queue.clear();
        labels.spare_queue = Some(self.queue);
    }

    /// Settles tiles until the search is over. If it gives up first, it tells how many cells it has reached.
    pub fn run(&mut self, labels: &mut CellLabels) -> Result<(), usize> {
        let shape = self.tiles.stencil.shape;
        self.worker.budget = WorkBudget::new(self.queue.count());
        let mut reached_together = 0;
        while !self.tiles.is_done(&self.queue) {
            if self.worker.budget.is_spent()
                && !self.worker.budget.renew(&mut labels.free_visits, self.queue.count())
            {
                return Err(self.worker.budget.reached + reached_together);
            }
            if self.visits_alone == 0 && self.queue.count() >= WIDE_FRONT {
                reached_together += self.share_out(labels);
            }
            let mut band = RowBand {
                rows: 0..shape.rows,
                cols: shape.cols,
                cells: &mut labels.cells,
                borders: [None; 2],
            };
            let batch = Batch { visits: BATCH, horizon: f64::INFINITY, elsewhere: 0 };
            self.tiles.settle(&mut self.worker, &mut band, &mut self.queue, batch);
            labels.written.grow(&std::mem::replace(&mut self.worker.written, Rect::NONE));
            self.visits_alone = self.visits_alone.saturating_sub(BATCH);
        }
        Ok(())
    }

    /// Runs on all threads for a while, and returns how many cells they reached.
    ///
    /// From here on, the order of the work depends on the threads. So that the route does not, the search becomes
    /// thorough, even if there is only one.
    fn share_out(&mut self, labels: &mut CellLabels) -> usize {
        self.tiles.heuristic.become_thorough();
        let (shape, layout) = (self.tiles.stencil.shape, self.tiles.layout);
        let threads = parallel::for_cells(shape.cells());
        if threads == 1 {
            self.visits_alone = usize::MAX;
            return 0;
        }
        let budgets = threads::settle(&self.tiles, labels, &mut self.queue, threads);
        let visits: usize = budgets.iter().map(|budget| budget.visits).sum();
        // Threads are tried less often each time that they do not pay. If they spent a budget, one thread first makes as
        // many visits alone. In a maze it spends its own budget too, and the heap takes over.
        self.patience = match budgets.iter().any(WorkBudget::is_spent) {
            true => visits.max(4 * self.patience),
            false if visits > layout.cells() / 16 => BATCH,
            false => 4 * self.patience,
        };
        self.visits_alone = self.patience;
        budgets.iter().map(|budget| budget.reached).sum()
    }
}
