//! Stops a long solve from outside, and tells how far it has come.
//!
//! Each long loop polls now and then. A stop unwinds to [`Watch::over`], with no panic message, so that no solver
//! needs an early way out. Nothing that outlives a query is left half made by that.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use super::soft::{self, Shortage};

/// A loop that takes a cell at a time asks once in so many, which is about every 10 ms at worst.
pub(crate) const CELLS: usize = 1 << 15;

/// Who follows a solve from outside.
#[derive(Clone, Default)]
pub(crate) struct Watch {
    /// Tells whether to stop.
    pub stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    /// Is told of each batch of cells that is solved.
    pub solved: Option<Arc<dyn Fn(usize) + Send + Sync>>,
}

thread_local!(static WATCH: RefCell<Watch> = const { RefCell::new(Watch { stop: None, solved: None }) });

/// What a solve that is stopped unwinds with.
pub(crate) struct Interruption;

impl Watch {
    /// The watch over this thread.
    pub fn current() -> Self {
        WATCH.with_borrow(Clone::clone)
    }

    /// Runs `work`, unless it is stopped or memory runs out.
    pub fn over<T, E>(self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E>
    where
        E: From<Interruption> + From<Shortage>,
    {
        let outer = WATCH.replace(self);
        let result = catch_unwind(AssertUnwindSafe(|| {
            poll();
            soft::catch(work)?
        }));
        WATCH.set(outer);
        result.unwrap_or_else(|cause| {
            if cause.is::<Interruption>() { Err(Interruption.into()) } else { resume_unwind(cause) }
        })
    }

    /// Runs the whole `work` of a new thread. A stop unwinds out of it.
    pub fn keep<T>(self, work: impl FnOnce() -> T) -> T {
        WATCH.set(self);
        work()
    }
}

#[inline(never)]
pub(crate) fn poll() {
    if WATCH.with_borrow(|watch| watch.stop.clone()).is_some_and(|stop| stop()) {
        resume_unwind(Box::new(Interruption));
    }
}

/// Polls, and tells of so many more cells that are solved.
#[inline(never)]
pub(crate) fn solved(cells: usize) {
    if let Some(solved) = WATCH.with_borrow(|watch| watch.solved.clone()) {
        solved(cells);
    }
    poll();
}

/// Polls at every so many values of a loop's `counter`.
#[inline(always)]
pub(crate) fn poll_at(counter: usize) {
    if counter % CELLS == CELLS - 1 {
        std::hint::cold_path();
        poll();
    }
}

/// The same for a counter that passes over `count` values at once.
#[inline(always)]
pub(crate) fn poll_over(first: usize, count: usize) {
    if first % CELLS + count >= CELLS {
        poll();
    }
}

/// For a loop that has no counter of its own.
#[derive(Default)]
pub(crate) struct Meter(usize);

impl Meter {
    /// Counts work on so many cells.
    #[inline(always)]
    pub fn count(&mut self, cells: usize) {
        self.0 += cells;
        if self.0 >= CELLS {
            std::hint::cold_path();
            self.0 = 0;
            poll();
        }
    }
}

/// Like a [`Meter`], for the loop that gives cells their values.
#[derive(Default)]
pub(crate) struct ProgressMeter {
    work: usize,
    solved: usize,
}

impl ProgressMeter {
    /// Counts work on so many cells, of which some are `solved`.
    #[inline(always)]
    pub fn count(&mut self, cells: usize, solved: usize) {
        self.work += cells;
        self.solved += solved;
        if self.work >= CELLS {
            std::hint::cold_path();
            self.tell();
        }
    }

    /// Tells of the cells that are counted so far. A thread that leaves a solve early must, or they are lost.
    pub fn tell(&mut self) {
        solved(std::mem::take(self).solved);
    }
}
