//! What turns a file's stored numbers into the values that they stand for.

use crate::error::{ParseError, Result};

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

    pub fn checked(self) -> Result<Self> {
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
