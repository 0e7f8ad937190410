//! Threads for decoding and encoding. They serve one call, so none is left behind for a process that forks.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use gridford::internal::soft::{self, Shortage};

use super::free_memory::free_address_space;

/// The C library sets 64 MB aside for each thread's allocations, which must stay a small share of any limit.
const ADDRESS_SPACE_PER_THREAD: u64 = 1 << 30;

/// Does `work` on `at_once` parts at a time, on at most `threads`, and hands each result to `take`, in order, until
/// that fails.
///
/// One part starts no thread, so a small file should be one part.
pub(crate) fn for_each_in_order<P: Send, R: Send, E>(
    threads: Option<NonZeroUsize>,
    mut parts: impl Iterator<Item = P>,
    at_once: usize,
    work: impl Fn(P) -> R + Sync,
    mut take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let opening = Vec::from_iter(parts.by_ref().take(2));
    let most = threads.map_or(at_once, |threads| at_once.min(threads.get()));
    let count = if opening.len() > 1 && most > 1 { most.min(affordable()) } else { 1 };
    let (parts, work) = (opening.into_iter().chain(parts), &work);
    if count <= 1 {
        return parts.map(work).try_for_each(take);
    }
    thread::scope(|scope| {
        // A worker ends when either of its channels is closed.
        let spawn = |_| {
            let ((inbox, given), (done, results)) = (channel(), channel());
            let worker = move || given.iter().all(|part| done.send(soft::catch(|| work(part))).is_ok());
            thread::Builder::new().spawn_scoped(scope, worker).ok().map(|_| (inbox, results))
        };
        let workers = Vec::from_iter((0..count).map_while(spawn));
        if workers.is_empty() {
            return parts.map(work).try_for_each(take);
        }
        let mut awaited = VecDeque::new();
        for (part, (inbox, results)) in parts.zip(workers.iter().cycle()) {
            _ = inbox.send(part);
            awaited.push_back(results);
            if awaited.len() == at_once {
                awaited.pop_front().map(next_of).map_or(Ok(()), &mut take)?;
            }
        }
        awaited.into_iter().map(next_of).try_for_each(take)
    })
}

/// A worker's panic or want of memory goes on in this thread.
fn next_of<R>(results: &Receiver<Result<R, Shortage>>) -> R {
    soft::resume(results.recv().unwrap_or_else(|panicked| resume_unwind(Box::new(panicked))))
}

/// The threads that have a core and address space.
fn affordable() -> usize {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    free_address_space().map_or(cores, |free| cores.min((free / ADDRESS_SPACE_PER_THREAD) as usize))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_until_one_is_refused() {
        let mut taken = Vec::new();
        let take = |square| (square < 2500).then(|| taken.push(square)).ok_or(square);
        assert_eq!(for_each_in_order(None, 0.., 3, |part| part * part, take), Err(2500));
        assert_eq!(taken, Vec::from_iter((0..50).map(|part| part * part)));
    }

    #[test]
    fn a_workers_want_of_memory_reaches_the_caller() {
        let bytes = isize::MAX as usize / 2;
        let work = |part| soft::expect(if part == 5 { bytes } else { 0 });
        let caught = soft::catch(|| for_each_in_order(None, 0..8, 4, work, Ok::<(), ()>));
        assert_eq!(caught, Err(Shortage { bytes }));
    }
}
