//! Further grids that a rule reads, cell for cell with its own.

use super::Grid;
use crate::cell::{Cell, Shape};
use crate::error::Error;

/// What a layer is to its rule. Each rule declares its own.
#[derive(Debug)]
pub(crate) struct LayerSpec {
    /// The method that gives it.
    pub option: &'static str,
    /// What messages call it.
    pub name: &'static str,
    /// What its NoData reads as.
    pub nodata: f64,
    /// If it has a least value: that, and the same in words.
    pub least: Option<(f64, &'static str)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layer<'g> {
    pub spec: &'static LayerSpec,
    pub grid: &'g Grid<'g>,
}

impl Layer<'_> {
    /// Refuses a layer that is not of this `shape`, or that holds too low a value.
    pub fn validate(self, shape: Shape) -> Result<(), Error> {
        shape.must_match(self.grid.shape(), self.spec.name)?;
        let Some((least, need)) = self.spec.least else { return Ok(()) };
        self.grid.refuse_values(Some(self.spec.option), |value| value < least, need)
    }

    pub fn get(self, cell: Cell) -> f64 {
        self.grid.get(cell).unwrap_or(self.spec.nodata)
    }

    /// Given a rectangle that [`Grid::read_rows`] has read from the rule's own grid, replaces each number but NaN by
    /// the layer's.
    #[inline(never)]
    pub fn read_over<const N: usize>(self, first: usize, width: usize, rows: &mut [[f64; N]]) {
        let (mut own, nodata) = ([[0.0; N]; N], self.spec.nodata);
        self.grid.read_rows(first, width, &mut own[..rows.len()]);
        for (value, &own) in rows.as_flattened_mut().iter_mut().zip(own.as_flattened()) {
            let own = if own.is_nan() { nodata } else { own };
            *value = if value.is_nan() { f64::NAN } else { own };
        }
    }
}
