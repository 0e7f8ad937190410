//! Threads for decoding and encoding.

use std::num::NonZeroUsize;

use gridford::internal::soft;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::free_memory::free_address_space;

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
    work: impl Fn(P) -> R + Send + Sync,
    mut take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let opening = Vec::from_iter(parts.by_ref().take(2));
    let most = threads.map_or(at_once, |threads| at_once.min(threads.get()));
    let pool = if opening.len() > 1 { pool_of_at_most(most) } else { None };
    let mut parts = opening.into_iter().chain(parts);
    // One thread gains nothing from holding several results.
    let Some(pool) = pool else { return parts.map(work).try_for_each(take) };
    loop {
        let batch = Vec::from_iter(parts.by_ref().take(at_once));
        if batch.is_empty() {
            return Ok(());
        }
        let results: Vec<_> =
            pool.install(|| batch.into_par_iter().map(|part| soft::catch(|| work(part))).collect());
        results.into_iter().map(soft::resume).try_for_each(&mut take)?;
    }
}

/// `None` for one thread. A pool serves one call, and leaves no thread behind, which a process that forks could not use.
fn pool_of_at_most(threads: usize) -> Option<ThreadPool> {
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let affordable =
        || free_address_space().map_or(usize::MAX, |free| (free / ADDRESS_SPACE_PER_THREAD) as usize);
    let threads = if threads > 1 { threads.min(cores()).min(affordable()) } else { 1 };
    (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())?
}
