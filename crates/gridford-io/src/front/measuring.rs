//! The units of a grid's cells and heights, for a rule that needs them.

use super::{Failure, Notice};
use crate::{HeightUnit, Raster};

pub(super) fn measure(raster: &mut Raster, tell: &mut dyn FnMut(Notice)) -> Result<(), Failure> {
    raster.measure()?.messages.iter().map(super::with_flags).map(Notice::Note).for_each(tell);
    Ok(())
}

pub(super) fn unit_of_heights(raster: &Raster, told: Option<HeightUnit>) -> Result<HeightUnit, Failure> {
    told.map_or_else(|| raster.unit_of_heights(), Ok).map_err(|doubt| {
        Failure::new(format!("{}: {doubt}; give the unit of its heights with --height-unit", raster.name))
    })
}
