//! Threads for decoding and encoding.

use std::num::NonZeroUsize;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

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
    let most = threads.map_or(usize::MAX, NonZeroUsize::get).min(parts.len());
    let threads = if most > 1 { most.min(cores()) } else { 1 };
    match (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok()).flatten() {
        Some(pool) => pool.install(|| parts.into_par_iter().map(work).collect()),
        None => parts.into_iter().map(work).collect(),
    }
}
