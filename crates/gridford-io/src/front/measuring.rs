//! The units of a grid's cells and heights, for a rule that needs them.

use super::{Failure, Notice};
use crate::{HeightUnit, Measured, Raster};

pub(super) fn measure(raster: &mut Raster, tell: &mut dyn FnMut(Notice)) -> Result<Measured, Failure> {
    let mut measured = raster.measure()?;
    measured
        .notes
        .drain(..)
        .map(Notice::Note)
        .chain(measured.warnings.drain(..).map(Notice::Warning))
        .for_each(tell);
    Ok(measured)
}

/// Returns the unit of height.
pub(super) fn measure_heights(
    raster: &Raster,
    measured: &Measured,
    told: Option<HeightUnit>,
    tell: &mut dyn FnMut(Notice),
) -> HeightUnit {
    let unit = told.or(raster.height_unit);
    if unit.is_none() && measured.in_feet {
        let doubt = "its coordinates are in feet, but its heights are taken as metres";
        tell(Notice::Warning(format!("{}: {doubt}; --height-unit says which they are", raster.name)));
    }
    unit.unwrap_or(HeightUnit::Metre)
}
