//! The limits on what is read, and the refusal of what memory cannot hold.

pub(crate) mod free_memory;
pub(crate) mod threads;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::prelude::*;
use free_memory::{free_memory, was_plenty_for};

/// A row of a million numbers, each with all its digits, has a quarter of this.
pub(crate) const LONGEST_LINE: usize = 100_000_000;

/// The most that is taken from a pipe or from gzip, which do not tell their size beforehand.
pub(crate) const LARGEST_STREAM: u64 = 4_000_000_000;

/// The head of a file holds every signature, and enough of a binary file to show that it is not text.
pub(crate) const HEAD_BYTES: usize = 1024;

/// Asking the system takes as long as a small solve, so less than this is granted unasked.
const ALWAYS_GRANTED: u64 = 16 << 20;

/// Kept for the buffers and stacks that no budget counts.
pub(crate) const HEADROOM: u64 = 16 << 20;

const WAYS_OUT: &str = "crop the grid, or solve it in chunks from Python (see docs/dask.md)";

/// The memory that a grid takes, from its first byte read to the end of its job.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub cells: usize,
    /// For each cell, as the grid keeps it.
    pub cell_bytes: usize,
    /// What the reader holds already, and frees when it is done.
    pub held: usize,
    /// What the reader has yet to take beside the grid, and frees when it is done.
    pub scratch: u64,
}

impl ReadOptions {
    /// Refuses a grid that memory cannot hold while it is read, or while the job for which it is read runs.
    pub(crate) fn admit(&self, need: Usage) -> Result<()> {
        let (cells, held) = (need.cells as u64, need.held as u64);
        let [grid, work] =
            [need.cell_bytes as u64, self.work_bytes_per_cell].map(|it| it.saturating_mul(cells));
        let bytes = held.saturating_add(need.scratch).max(work).saturating_add(grid);
        self.require(bytes, held, || match (cells, self.work_bytes_per_cell) {
            (0, _) => format!("reading it needs {}", in_bytes(bytes)),
            (_, 0) => format!("reading its {cells} cells needs {}", in_bytes(bytes)),
            _ => format!("a search of its {cells} cells needs {}", in_bytes(bytes)),
        })?;
        // A small need was granted unasked, and the libraries that decode a file abort where memory runs out.
        let to_read = need.scratch.saturating_add(grid);
        Ok(soft::catch(|| soft::expect(usize::try_from(to_read).unwrap_or(usize::MAX)))?)
    }

    /// Refuses `bytes` that are not free, of which the process has `held` already. `need` ends in their size.
    pub(crate) fn require(&self, bytes: u64, held: u64, need: impl FnOnce() -> String) -> Result<()> {
        let given = self.memory_limit.map(|limit| (limit, "under the limit that was set"));
        let found = (!is_granted_unasked(bytes)).then(free_memory).flatten();
        let found = found.map(|free| (free.bytes.saturating_sub(HEADROOM).saturating_add(held), free.bound));
        let least = given.into_iter().chain(found).min();
        let Some((free, bound)) = least.filter(|&(free, _)| free < bytes) else { return Ok(()) };
        let cause = format!("{} of memory, but only {} is free {bound}", need(), in_bytes(free));
        Err(ParseError::out_of_memory(cause).with_advice(WAYS_OUT))
    }
}

/// Makes room for `count` more values, or says how much memory is lacking.
pub(crate) fn reserve<T>(values: &mut Vec<T>, count: usize) -> Result<()> {
    Ok(soft::catch(|| soft::reserve_exact(values, count))?)
}

pub(crate) fn is_granted_unasked(bytes: u64) -> bool {
    bytes <= ALWAYS_GRANTED || was_plenty_for(bytes)
}

/// Whether the system has so many more bytes to give, as far as is known. Small needs are asked about as they add up.
pub fn is_free(bytes: usize) -> bool {
    static UNASKED: AtomicU64 = AtomicU64::new(0);
    let unasked = UNASKED.fetch_add(bytes as u64, Relaxed).saturating_add(bytes as u64);
    if unasked <= ALWAYS_GRANTED {
        return true;
    }
    UNASKED.store(0, Relaxed);
    was_plenty_for(unasked) || free_memory().is_none_or(|free| bytes as u64 <= free.bytes)
}

/// The words for an allocation that failed.
pub fn ran_out(bytes: usize) -> String {
    let bound = free_memory().map(|free| format!(" {}", free.bound)).unwrap_or_default();
    format!("memory ran out{bound}, at an allocation of {}; {WAYS_OUT}", in_bytes(bytes as u64))
}
