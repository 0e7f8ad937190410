//! Refuses a job that memory cannot hold, and finds the threads that it can afford.

use std::num::NonZeroUsize;

use gridford::internal::SPACE_PER_THREAD;

use crate::limits::free_memory::{free_address_space, free_memory};
use crate::limits::{HEADROOM, Usage, is_granted_unasked};
use crate::prelude::*;

/// A thread needs so many times its own address space to be spare, so that most is left for what is not counted.
const SPACE_TO_SPARE: u64 = 4;

/// Refuses a grid that is in memory already, if a search with so many bytes for each cell would not fit beside it.
pub fn admit_search(raster: &Raster, bytes_per_cell: u64) -> Result<(), Error> {
    let options = ReadOptions { work_bytes_per_cell: bytes_per_cell, ..ReadOptions::default() };
    let need = Usage { cells: raster.grid.rows() * raster.grid.cols(), ..Usage::default() };
    options.admit(need).map_err(|fault| fault.in_file(&raster.name))
}

/// Refuses a query of so many `bytes`. Returns how many of `threads` may work on so many `queries` like it.
pub fn admit_job(
    raster: &Raster,
    bytes: u64,
    queries: usize,
    threads: Option<NonZeroUsize>,
) -> Result<Option<NonZeroUsize>, Error> {
    let at_once = threads.map_or(queries, |threads| queries.min(threads.get()));
    if is_granted_unasked(bytes.saturating_mul(at_once as u64)) {
        return Ok(threads);
    }
    let cells = raster.grid.rows() * raster.grid.cols();
    let need = || format!("all that is asked of its {cells} cells needs {}", in_bytes(bytes));
    ReadOptions::default().require(bytes, 0, need).map_err(|fault| fault.in_file(&raster.name))?;
    let affordable = affordable_threads(bytes, if queries > 1 { bytes } else { 0 });
    Ok(threads.into_iter().chain(affordable).min())
}

/// The `first` thread takes so many bytes, and each `further` one so many. `None` is any number.
fn affordable_threads(first: u64, further: u64) -> Option<NonZeroUsize> {
    let others = |free: Option<u64>, each: u64| free?.saturating_sub(first + HEADROOM).checked_div(each);
    let bounds = [
        others(free_memory().map(|free| free.bytes), further),
        others(free_address_space(), further + SPACE_TO_SPARE * SPACE_PER_THREAD as u64),
    ];
    let others = bounds.into_iter().flatten().min()?;
    Some(NonZeroUsize::MIN.saturating_add(usize::try_from(others).unwrap_or(usize::MAX)))
}
