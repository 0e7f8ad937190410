//! The size of cells and the unit of heights, for the commands that need them.

use gridford_io::{HeightUnit, Measured, Raster};

use crate::failure::Failure;
use crate::terminal;

/// Gives the grid its spacing, and passes on any doubts.
pub fn cells(raster: &mut Raster) -> Result<Measured, Failure> {
    let measured = raster.measure()?;
    measured.notes.iter().for_each(|note| terminal::note(note));
    measured.warnings.iter().for_each(|warning| terminal::warning(warning));
    Ok(measured)
}

/// The metres in one unit of the grid's heights.
pub fn heights(raster: &Raster, measured: &Measured, flag: Option<HeightUnit>) -> f64 {
    let unit = flag.or(raster.height_unit);
    if unit.is_none() && measured.in_feet {
        terminal::warning(&format!(
            "{}: its coordinates are in feet, but its heights are taken as metres; --height-unit says which they are",
            raster.name
        ));
    }
    unit.map_or(1.0, HeightUnit::metres)
}

pub fn hint_at_wrap(raster: &Raster, wraps: bool) {
    if !wraps && raster.spans_the_globe() {
        terminal::note(&format!("{}: it spans 360°; --wrap joins its left and right sides", raster.name));
    }
}
