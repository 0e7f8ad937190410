//! The memory that each rule's search takes.

use super::{Failure, Settings};
use crate::limits::Need;
use crate::{Raster, ReadOptions};

/// The bytes for each cell, beside the grid itself.
const BYTES_PER_CELL: [(&str, u64); 5] =
    [("jump", 9), ("teleport", 16), ("tide", 14), ("flood", 12), ("cost", 14)];

/// Under a tide table, a cell has a record of its latest stay, and may have an arrival that waits.
const BYTES_UNDER_A_TABLE: u64 = 40;

/// Makes reading refuse a grid on which a search under the rule of this name would not fit in memory.
pub fn budget_for(rule: &str, options: &mut ReadOptions) {
    options.work_bytes_per_cell =
        BYTES_PER_CELL.iter().find(|entry| entry.0 == rule).map_or(0, |entry| entry.1);
}

/// As [`budget_for`], for a grid that is in memory already.
pub(super) fn admit(raster: &Raster, settings: &Settings) -> Result<(), Failure> {
    let mut options = ReadOptions::default();
    budget_for(settings.rule(), &mut options);
    if matches!(settings, Settings::Tide(tide) if tide.has_table()) {
        options.work_bytes_per_cell = BYTES_UNDER_A_TABLE;
    }
    let need = Need { cells: raster.grid.rows() * raster.grid.cols(), ..Need::default() };
    Ok(options.admit(need).map_err(|fault| fault.in_file(&raster.name))?)
}
