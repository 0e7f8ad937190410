//! Whether sweeping tiles still beats a heap.
//!
//! Each cell that a visit reaches earns what a heap would have spent on it, and the visit pays for its own sweeps. The
//! unit is one sweep of a tile.

/// Copying a tile in and out.
const VISIT: f64 = 6.0;
/// What a heap would spend on a cell: this much if it is nearly empty, and more for each doubling of the front.
const CELL: f64 = 0.2;
const CELL_PER_DOUBLING: f64 = 0.1;
/// The most credit that can be saved up, and more for each tile that waits. Tests run out of it sooner.
const SAVINGS: f64 = if cfg!(test) { 30.0 } else { 2000.0 };
const SAVINGS_PER_TILE: f64 = if cfg!(test) { 0.0 } else { 30.0 };

#[derive(Clone)]
pub(super) struct WorkBudget {
    credit: f64,
    /// The cells that were reached for the first time.
    pub reached: usize,
    pub visits: usize,
}

fn savings(waiting: usize) -> f64 {
    SAVINGS + SAVINGS_PER_TILE * waiting as f64
}

impl WorkBudget {
    pub fn new(waiting: usize) -> Self {
        Self { credit: savings(waiting), reached: 0, visits: 0 }
    }

    pub fn is_spent(&self) -> bool {
        self.credit <= 0.0
    }

    /// Starts afresh, if the visits so far are among those that are `free`.
    pub fn renew(&mut self, free: &mut Option<usize>, waiting: usize) -> bool {
        let Some(free) = free else { return false };
        *free = free.saturating_sub(self.visits);
        if *free > 0 {
            *self = Self::new(waiting);
        }
        *free > 0
    }

    /// Records a visit that reached `fresh` cells, while so many tiles are `waiting`.
    #[inline(always)]
    pub fn record_visit(&mut self, fresh: usize, sweeps: usize, waiting: usize) {
        let worth = CELL + CELL_PER_DOUBLING * f64::from((waiting + 1).ilog2());
        self.credit = (self.credit + worth * fresh as f64 - VISIT - sweeps as f64).min(savings(waiting));
        self.reached += fresh;
        self.visits += 1;
    }
}
