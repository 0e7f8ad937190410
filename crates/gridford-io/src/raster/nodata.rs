//! From a file's stored numbers to a grid's values: NoData, masks, and a scale.

use gridford::Values;

use super::{Scaling, cells_of};
use crate::limits::Usage;
use crate::prelude::*;

/// `hidden` has a flag for each cell, and `reason` says in a note what they are, as in "transparent".
pub(crate) fn hide(raster: &mut Raster, hidden: &[bool], reason: &str, options: &ReadOptions) -> Result<()> {
    let count = hidden.iter().filter(|&&is_hidden| is_hidden).count();
    if count == 0 {
        return Ok(());
    }
    let shape = (raster.grid.rows(), raster.grid.cols());
    let (values, nodata) = raster.take_grid().into_values();
    // Integers may have no value to spare for a mark, so they become floats that hold them exactly.
    let values: Values = match values {
        Values::U8(values) => with_holes(&values, hidden, f32::NAN, options)?.into(),
        Values::I16(values) => with_holes(&values, hidden, f32::NAN, options)?.into(),
        Values::U16(values) => with_holes(&values, hidden, f32::NAN, options)?.into(),
        Values::F32(values) => with_holes(&values, hidden, f32::NAN, options)?.into(),
        Values::I32(values) => with_holes(&values, hidden, f64::NAN, options)?.into(),
        Values::F64(values) => with_holes(&values, hidden, f64::NAN, options)?.into(),
        _ => bail!("its type of number takes no mask"),
    };
    raster.grid = grid_of(shape, values, &nodata)?;
    let cells = counted(count, &format!("{reason} cell"));
    let advice = options.on_nodata(message!("{} reads the values beneath", option("nodata").word("none")));
    raster.messages.push(message!("read {cells} as NoData; {}", advice));
    Ok(())
}

fn with_holes<T: Copy, F: Copy + From<T>>(
    values: &[T],
    hidden: &[bool],
    hole: F,
    options: &ReadOptions,
) -> Result<Vec<F>> {
    let (cells, held) = (values.len(), size_of_val(values) + hidden.len());
    options.admit(Usage { cells, cell_bytes: size_of::<F>(), held, scratch: 0 })?;
    let float = |(&value, &is_hidden): (&T, &bool)| if is_hidden { hole } else { value.into() };
    Ok(soft::collect(values.iter().zip(hidden).map(float)))
}

/// The cells of a mask that hold 0.
pub(crate) fn zeros_of(mask: Grid) -> Vec<bool> {
    soft::collect(cells_of(&mask).map(|cell| mask.get(cell) == Some(0.0)))
}

/// The largest or lowest `f32`, if `nodata` is that number printed with as few as six digits.
pub(crate) fn f32_limit_near(nodata: f64) -> Option<f64> {
    let limit = f64::from(f32::MAX).copysign(nodata);
    ((nodata / limit - 1.0).abs() < 2e-6).then_some(limit)
}

/// What a NoData value has become in cells that were `f32` before they were `f64`, if that is another number.
pub(crate) fn widened_from_f32(nodata: f64) -> Option<f64> {
    let widened = f32_limit_near(nodata).unwrap_or((nodata as f32).into());
    (widened.is_normal() && widened != nodata).then_some(widened)
}

pub fn grid_of<'g>(shape: (usize, usize), values: impl Into<Values<'g>>, nodata: &[f64]) -> Result<Grid<'g>> {
    Ok(nodata.iter().copied().fold(Grid::new(shape.0, shape.1, values)?, Grid::with_nodata))
}

impl Raster<'_> {
    /// For a format whose reader knows of no scale.
    pub(crate) fn scale(&mut self, scaling: Scaling, options: &ReadOptions) -> Result<()> {
        let (shape, cell_bytes) = ((self.grid.rows(), self.grid.cols()), size_of::<f64>());
        options.admit(Usage { cells: shape.0 * shape.1, cell_bytes, ..Usage::default() })?;
        let mut values = soft::with_capacity(shape.0 * shape.1);
        values.extend(self.values().map(|stored| scaling.apply(stored)));
        self.grid = grid_of(shape, values, &[])?;
        self.band.scaling = scaling;
        Ok(())
    }
}
