//! Threads for one solve.
//!
//! They are started for a pass and end with it, so none is left behind for a process that forks. The thread that
//! asked works too, and a pass over few cells has no other.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::interrupt;
use super::soft::{self, Grow};

/// Starting a thread costs as much as the quickest pass over this many cells. Tests share small grids out too.
pub(crate) const CELLS_PER_THREAD: usize = if cfg!(test) { 16 } else { 1 << 17 };
/// The address space that a thread takes: its stack, and the 64 MB that glibc sets aside for its allocations.
pub const SPACE_PER_THREAD: usize = 72 << 20;
/// How often the thread that asked looks for an interruption while it waits for the others.
const WATCH: Duration = Duration::from_millis(20);

// The most threads for a pass that this thread begins. `None` is one for each core.
thread_local!(static MOST: Cell<Option<NonZeroUsize>> = const { Cell::new(Some(NonZeroUsize::MIN)) });

/// Runs `work`, whose passes may have at most so many threads. Outside it they have one.
pub(crate) fn with_threads<T>(threads: Option<NonZeroUsize>, work: impl FnOnce() -> T) -> T {
    struct Restore(Option<NonZeroUsize>);
    impl Drop for Restore {
        fn drop(&mut self) {
            MOST.set(self.0);
        }
    }
    let _restore = Restore(MOST.replace(threads));
    work()
}

/// The threads that are allowed, and that have a core each, up to `wanted`.
pub(crate) fn up_to(wanted: usize) -> usize {
    let allowed = MOST.get().map_or(wanted, |most| most.get().min(wanted));
    // Asking for the cores takes longer than a small solve.
    if allowed <= 1 || cfg!(test) {
        return allowed.max(1);
    }
    allowed.min(std::thread::available_parallelism().map_or(1, NonZeroUsize::get))
}

/// Whether a pass over so many cells would have more than one thread, if it could.
pub(crate) fn is_worth_sharing(cells: usize) -> bool {
    cells / CELLS_PER_THREAD > 1
}

/// The threads that a pass over so many cells is worth.
pub(crate) fn for_cells(cells: usize) -> usize {
    up_to(cells / CELLS_PER_THREAD)
}

/// Does `work` on each of `parts`, and returns the results in order. No part may wait for another to begin.
pub(crate) fn map<P, R: Send>(
    threads: usize,
    parts: impl Iterator<Item = P> + Send,
    work: impl Fn(P) -> R + Sync,
) -> Vec<R> {
    let others = affordable(threads.min(parts.size_hint().1.unwrap_or(threads)).saturating_sub(1));
    if others == 0 {
        return soft::collect(parts.map(work));
    }
    let parts = Mutex::new(parts.enumerate());
    let take_parts = || {
        let next = || lock(&parts).next();
        soft::collect(std::iter::from_fn(next).map(|(number, part)| (number, work(part))))
    };
    let mut done = std::thread::scope(|scope| {
        let (at_work, all_ended) = mpsc::channel::<()>();
        let spawn = |_| {
            let (at_work, watch) = (at_work.clone(), interrupt::Watch::current());
            #[cfg(test)]
            let level = crate::runtime::vector::level();
            let worker = move || {
                let _at_work = at_work;
                #[cfg(test)]
                crate::runtime::vector::forced::LEVEL.set(Some(level));
                watch.keep(|| soft::catch(take_parts))
            };
            // If the system has no thread to give, the others do its share.
            std::thread::Builder::new().spawn_scoped(scope, worker).ok()
        };
        let workers = Vec::from_iter((0..others).filter_map(spawn));
        drop(at_work);
        let mut done = with_threads(Some(NonZeroUsize::MIN), take_parts);
        while all_ended.recv_timeout(WATCH) == Err(RecvTimeoutError::Timeout) {
            interrupt::poll();
        }
        for worker in workers {
            done.soft_extend(soft::resume(worker.join().unwrap_or_else(|cause| resume_unwind(cause))));
        }
        done
    });
    done.sort_unstable_by_key(|&(number, _)| number);
    soft::collect(done.into_iter().map(|(_, result)| result))
}

/// How many of so many further threads there is room for. One that starts without room aborts the process.
fn affordable(mut threads: usize) -> usize {
    while threads > 0 && soft::set_aside(threads.saturating_mul(SPACE_PER_THREAD)).is_none() {
        threads /= 2;
    }
    threads
}

/// An interruption may poison a lock. What it guards is then dropped unused, or was not being changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[test]
fn memory_that_runs_out_on_any_thread_of_a_pass_does_so_for_the_one_that_asked() {
    let bytes = isize::MAX as usize / 2;
    for failing in 0..8 {
        let pass = || map(4, 0..8, |part| soft::expect(if part == failing { bytes } else { 0 }));
        assert_eq!(soft::catch(pass), Err(soft::Shortage { bytes }));
    }
}
