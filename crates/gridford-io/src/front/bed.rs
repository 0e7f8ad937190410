//! The units of the grid of the rule `tide`.

use super::measuring::{measure, unit_of_heights};
use super::{Failure, Notice, TideSettings};
use crate::{HeightUnit, Raster};

/// Measures the cells, and returns the unit of height.
pub(super) fn ready_bed(
    raster: &mut Raster,
    tide: &TideSettings,
    tell: &mut dyn FnMut(Notice),
) -> Result<HeightUnit, Failure> {
    if let Some(speed) = tide.speed {
        measure(raster, tell)?;
        if speed.unit.is_some() && raster.grid.cell_size().is_none() {
            return Err(Failure::no_cell_size(&format!("a speed of {speed}"), &raster.name));
        }
    }
    if tide.has_units() { unit_of_heights(raster, tide.height_unit) } else { Ok(HeightUnit::Metre) }
}
