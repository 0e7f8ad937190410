//! The grid of the rule `tide`, as heights.

use gridford::{Error, Grid};

use super::marks::{warn_of_marked_depths, warn_of_pits};
use super::measuring::{measure, measure_heights};
use super::{Failure, Notice, TideSettings};
use crate::{HeightUnit, Measured, Raster};

/// Turns depths into heights, measures the cells, and returns the unit of height.
pub(super) fn ready_bed(
    raster: &mut Raster,
    tide: &TideSettings,
    tell: &mut dyn FnMut(Notice),
) -> Result<HeightUnit, Failure> {
    if tide.positive_down {
        warn_of_marked_depths(raster, tell);
        raster.grid = negated(&raster.grid).map_err(|error| Failure::of_engine(error, &raster.name))?;
    } else if !tide.closes {
        warn_of_pits(raster, tell);
        if raster.holds_depths() {
            let doubt =
                "its vertical system is one of depths; if its values count downwards, give --positive-down";
            tell(Notice::Warning(format!("{}: {doubt}", raster.name)));
        }
    }
    let measured = match tide.speed {
        Some(_) => measure(raster, tell)?,
        // Lengths do not matter here, but coordinates in feet cast doubt on the heights.
        None if tide.has_units() => raster.measure().unwrap_or_default(),
        None => Measured::default(),
    };
    if let Some(speed) = tide.speed.filter(|speed| speed.unit.is_some() && raster.grid.cell_size().is_none())
    {
        return Err(Failure::no_cell_size(&format!("a speed of {speed}"), &raster.name));
    }
    Ok(if tide.has_units() {
        measure_heights(raster, &measured, tide.height_unit, tell)
    } else {
        HeightUnit::Metre
    })
}

/// The copy is of `f32` where that holds every value.
fn negated(grid: &Grid) -> Result<Grid<'static>, Error> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let heights = || {
        let depths =
            (0..rows).flat_map(|row| (0..cols).map(move |col| grid.get((row, col)).unwrap_or(f64::NAN)));
        // An infinity is an error, which must quote the value that the file holds.
        depths.map(|depth| if depth.is_finite() { 0.0 - depth } else { depth })
    };
    match heights().all(|height| height.is_nan() || f64::from(height as f32) == height) {
        true => Grid::new(rows, cols, Vec::from_iter(heights().map(|height| height as f32))),
        false => Grid::new(rows, cols, Vec::from_iter(heights())),
    }
}
