//! Refuses to take every value but 0 for ground, where the grid hardly means that.

use gridford::internal::{extremes, first_negative};

use super::{Failure, has_system, plain};
use crate::Raster;

pub(super) fn check_usual_ground(raster: &Raster) -> Result<(), Failure> {
    if let Some((cell, value)) = first_negative(&raster.grid) {
        // A chunk's cells are not numbered as the user's are.
        let holder = if raster.whole.is_some() { "a cell".into() } else { format!("cell {cell}") };
        return Err(Failure::new(format!(
            "{}: {holder} holds {}, which may be ground or a gap; say which values are ground, as in --ground '>0', \
             --ground '>=0' or --ground '!=0'",
            raster.name,
            plain(value)
        )));
    }
    // A chunk may well have no gap.
    let range = (raster.whole.is_none() && has_system(raster)).then(|| extremes(&raster.grid)).flatten();
    range.map_or(Ok(()), |range| check_classes(raster, range))
}

/// A map with several values and no 0 holds classes, of which few are ground. One value beside NoData is a mask.
pub fn check_classes(raster: &Raster, (least, greatest): (f64, f64)) -> Result<(), Failure> {
    if least <= 0.0 || least >= greatest {
        return Ok(());
    }
    Err(Failure::new(format!(
        "{0}: its values run from {1} to {2}, so no cell is a gap of 0; say which are ground, as in --ground {2} or \
         --ground '>0'",
        raster.name,
        plain(least),
        plain(greatest)
    )))
}
