//! Stops a long solve from outside.
//!
//! Each long loop polls now and then. A stop unwinds to [`watched`], with no panic message, so that no solver
//! needs an early way out. Nothing that outlives a query is left half made by that.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use crate::error::Error;

/// Tells whether to stop.
pub(crate) type Watcher = Arc<dyn Fn() -> bool + Send + Sync>;

/// A loop that takes a cell at a time asks once in so many, which is about every 10 ms at worst.
pub(crate) const CELLS: usize = 1 << 15;

thread_local!(static WATCHER: RefCell<Option<Watcher>> = const { RefCell::new(None) });

struct Stop;

/// Runs `work`, unless `watcher` stops it.
pub(crate) fn watched<T>(
    watcher: Option<&Watcher>,
    work: impl FnOnce() -> Result<T, Error>,
) -> Result<T, Error> {
    let outer = WATCHER.replace(watcher.cloned());
    let result = catch_unwind(AssertUnwindSafe(|| {
        poll();
        work()
    }));
    WATCHER.set(outer);
    result.unwrap_or_else(
        |cause| if cause.is::<Stop>() { Err(Error::Interrupted) } else { resume_unwind(cause) },
    )
}

#[inline(never)]
pub(crate) fn poll() {
    if WATCHER.with_borrow(Clone::clone).is_some_and(|watcher| watcher()) {
        resume_unwind(Box::new(Stop));
    }
}

/// Polls at every so many values of a loop's `counter`.
#[inline(always)]
pub(crate) fn poll_at(counter: usize) {
    if counter % CELLS == CELLS - 1 {
        std::hint::cold_path();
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
