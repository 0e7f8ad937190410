//! Threads for decoding and encoding.

use std::num::NonZeroUsize;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::free_memory::free_address_space;

/// The C library sets 64 MB aside for each thread's allocations, which must stay a small share of any limit.
const ADDRESS_SPACE_PER_THREAD: u64 = 1 << 30;

/// Does `work` on each of `parts`, on at most `threads` threads, and returns the results in order.
///
/// One part starts no thread, so a small file should be one part. The pool is this call's own: it leaves no thread
/// behind, which a process that forks could not use.
pub(crate) fn map_parts<P: Send, R: Send>(
    threads: Option<NonZeroUsize>,
    parts: Vec<P>,
    work: impl Fn(P) -> R + Send + Sync,
) -> Vec<R> {
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let affordable =
        || free_address_space().map_or(usize::MAX, |free| (free / ADDRESS_SPACE_PER_THREAD) as usize);
    let most = threads.map_or(usize::MAX, NonZeroUsize::get).min(parts.len());
    let threads = if most > 1 { most.min(cores()).min(affordable()) } else { 1 };
    match (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok()).flatten() {
        Some(pool) => pool.install(|| parts.into_par_iter().map(work).collect()),
        None => parts.into_iter().map(work).collect(),
    }
}

/// Does `work` on `at_once` parts at a time, and hands each result to `take`, in order, until that fails.
pub(crate) fn for_each_in_order<P: Send, R: Send, E>(
    threads: Option<NonZeroUsize>,
    mut parts: impl Iterator<Item = P>,
    at_once: usize,
    work: impl Fn(P) -> R + Send + Sync,
    mut take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    // One thread gains nothing from holding several results.
    let at_once = if threads == Some(NonZeroUsize::MIN) { 1 } else { at_once };
    loop {
        let batch = Vec::from_iter(parts.by_ref().take(at_once));
        if batch.is_empty() {
            return Ok(());
        }
        map_parts(threads, batch, &work).into_iter().try_for_each(&mut take)?;
    }
}
