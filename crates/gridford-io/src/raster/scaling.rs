//! What turns a file's stored numbers into the values that they stand for.

use super::Raster;
use crate::error::ParseError;
use crate::limits::{Need, reserve};
use crate::options::ReadOptions;
use crate::raster::grid_of;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scaling {
    pub scale: f64,
    pub offset: f64,
}

impl Default for Scaling {
    fn default() -> Self {
        Self::NONE
    }
}

impl Scaling {
    pub const NONE: Self = Self { scale: 1.0, offset: 0.0 };

    /// As in GDAL, a source that gives either of the two gives both.
    pub fn given(scale: Option<f64>, offset: Option<f64>) -> Option<Self> {
        scale.or(offset).map(|_| Self { scale: scale.unwrap_or(1.0), offset: offset.unwrap_or(0.0) })
    }

    pub fn checked(self) -> Result<Self, ParseError> {
        let Self { scale, offset } = self;
        if scale.is_normal() && offset.is_finite() {
            return Ok(self);
        }
        Err(ParseError::new(format!("its scale of {scale} and offset of {offset} would erase its values")))
    }

    pub fn apply(self, stored: f64) -> f64 {
        stored * self.scale + self.offset
    }

    /// Numbers that have a scale are whole, and the value may have been rounded.
    pub fn undo(self, value: f64) -> f64 {
        if self == Self::NONE { value } else { ((value - self.offset) / self.scale).round() }
    }
}

impl Raster<'_> {
    /// For a format whose reader knows of no scale.
    pub(crate) fn scale(&mut self, scaling: Scaling, options: &ReadOptions) -> Result<(), ParseError> {
        let shape = (self.grid.rows(), self.grid.cols());
        options.admit(Need { cells: shape.0 * shape.1, cell_bytes: size_of::<f64>(), ..Need::default() })?;
        let mut values = Vec::new();
        reserve(&mut values, shape.0 * shape.1)?;
        values.extend(self.values().map(|stored| scaling.apply(stored)));
        self.grid = grid_of(shape, values, &[])?;
        self.meaning.scaling = scaling;
        Ok(())
    }
}
