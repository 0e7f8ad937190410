//! How deep the water stands on the cells that a flood reaches.

use crate::answer::FieldValues;
use crate::rules::{Cost, Flood, Jump, Passage, Teleport, Tide};
use crate::runtime::soft;

pub(crate) trait Depths {
    /// For a rule whose field, cut off at `level`, is the ground under water.
    fn depths(&self, _field: &FieldValues, _level: f64) -> Option<FieldValues> {
        None
    }
}

impl Depths for Cost<'_> {}
impl Depths for Jump<'_> {}
impl Depths for Passage<'_> {}
impl Depths for Teleport<'_> {}
impl Depths for Tide<'_> {}

impl Depths for Flood<'_> {
    fn depths(&self, field: &FieldValues, level: f64) -> Option<FieldValues> {
        let depth = |cell| field.get(cell).map_or(f64::NAN, |_| level - self.grid.value(cell));
        let depths = (0..self.grid.shape().cells()).map(depth);
        Some(match field {
            FieldValues::F32(_) => FieldValues::F32(soft::collect(depths.map(|depth| depth as f32))),
            _ => FieldValues::F64(soft::collect(depths)),
        })
    }
}
