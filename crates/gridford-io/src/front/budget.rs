//! The memory that a job takes, and the threads that it can afford.
//!
//! What is counted is what any grid of its size takes. Long routes, wide fronts, many starts and the reasons for
//! "no route" depend on the cells, and are checked as they are allocated.

use std::num::NonZeroUsize;

use gridford::internal::{Asked, SPACE_PER_THREAD, asked_by};
use gridford::{Leads, Query};

use super::{Failure, Scene, Settings};
use crate::free_memory::{free_address_space, free_memory};
use crate::limits::{HEADROOM, Need, is_granted_unasked, lack_of_memory};
use crate::words::in_bytes;
use crate::{Raster, ReadOptions};

/// A rule's bytes for each cell, beside the grid itself.
#[derive(Clone, Copy, Default)]
struct Bytes {
    /// A search at its height, with its field.
    search: u64,
    field: u64,
    /// What the search for a route keeps for the next.
    kept: u64,
    /// The checker's own.
    proof: u64,
}

const JUMP: Bytes = Bytes { search: 9, field: 4, kept: 0, proof: 5 };
const TELEPORT: Bytes = Bytes { search: 16, field: 4, kept: 0, proof: 1 };
const FLOOD: Bytes = Bytes { search: 12, field: 4, kept: 0, proof: 1 };
const COST_OR_TIDE: Bytes = Bytes { search: 14, field: 8, kept: 8, proof: 1 };
/// A cell has a record of its latest stay, and may have an arrival that waits. A proof lists every stay.
const UNDER_A_TABLE: Bytes = Bytes { search: 40, field: 8, kept: 0, proof: 64 };

/// Products are proven from a list of all cells by product, while the solver's graph of them is kept.
const PROOF_OF_PRODUCTS: u64 = 8 + 12;
/// The numbers of the nearest starts, and the checker's own.
const NEAREST: u64 = 4;
const PROOF_OF_NEAREST: u64 = 8;
const LAST_SAFE: u64 = 8;

/// The relief, the canvas and the encoder, whatever the size of the grid.
const PICTURE_BYTES: u64 = 16 << 20;

/// A thread needs so many times its own address space to be spare, so that most is left for what is not counted.
const SPACE_TO_SPARE: u64 = 4;

impl Bytes {
    fn of_rule(name: &str) -> Self {
        match name {
            "jump" => JUMP,
            "teleport" => TELEPORT,
            "flood" => FLOOD,
            "cost" | "tide" => COST_OR_TIDE,
            _ => Self::default(),
        }
    }

    fn of(settings: &Settings) -> Self {
        match settings {
            Settings::Tide(tide) if tide.has_table() => UNDER_A_TABLE,
            Settings::Teleport(Leads::Factor) => {
                Self { proof: TELEPORT.proof + PROOF_OF_PRODUCTS, ..TELEPORT }
            }
            _ => Self::of_rule(settings.rule()),
        }
    }

    /// The most that a query holds at one time. The field is solved first, and then each thing is made of it.
    fn at_the_peak(self, asked: Asked) -> u64 {
        let when = |is_asked: bool, bytes: u64| if is_asked { bytes } else { 0 };
        let held = when(asked.journey && asked.field, self.kept) + when(asked.last_safe, LAST_SAFE);
        let nearest = when(asked.nearest, NEAREST);
        let beside_the_field = [
            when(asked.proof, self.proof),
            nearest + when(asked.nearest && asked.proof, PROOF_OF_NEAREST),
            // The field from the goals, and the detours.
            nearest + when(asked.corridor, 2 * self.field),
            nearest + when(asked.depth, self.field),
        ];
        held + beside_the_field.into_iter().map(|bytes| self.field + bytes).fold(self.search, u64::max)
    }
}

/// Makes reading refuse a grid on which a search under the rule of this name would not fit in memory.
pub fn budget_for(rule: &str, options: &mut ReadOptions) {
    options.work_bytes_per_cell = Bytes::of_rule(rule).search;
}

/// As [`budget_for`], for a grid that is in memory already.
pub(super) fn admit(raster: &Raster, settings: &Settings) -> Result<(), Failure> {
    let options = ReadOptions { work_bytes_per_cell: Bytes::of(settings).search, ..ReadOptions::default() };
    let need = Need { cells: raster.grid.rows() * raster.grid.cols(), ..Need::default() };
    Ok(options.admit(need).map_err(|fault| fault.in_file(&raster.name))?)
}

impl Scene<'_> {
    /// Refuses a query that memory cannot hold. Returns how many of `threads` may work on so many `queries` like it.
    pub fn admit(
        &self,
        query: &Query,
        queries: usize,
        threads: Option<NonZeroUsize>,
    ) -> Result<Option<NonZeroUsize>, Failure> {
        let (asked, cells) = (asked_by(query), self.raster.grid.rows() * self.raster.grid.cols());
        let picture = if asked.ends { PICTURE_BYTES } else { 0 };
        let bytes = cells as u64 * Bytes::of(&self.settings).at_the_peak(asked) + picture;
        let at_once = threads.map_or(queries, |threads| queries.min(threads.get()));
        if is_granted_unasked(bytes.saturating_mul(at_once as u64)) {
            return Ok(threads);
        }
        if let Some(free) = ReadOptions::default().short_of(bytes, 0) {
            let need = format!("all that is asked of its {cells} cells needs {}", in_bytes(bytes));
            return Err(lack_of_memory(&need, free).in_file(&self.raster.name).into());
        }
        let affordable = affordable_threads(bytes, if queries > 1 { bytes } else { 0 });
        Ok(threads.into_iter().chain(affordable).min())
    }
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
