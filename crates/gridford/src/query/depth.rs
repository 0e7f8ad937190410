//! How deep the water stands on the cells that a flood reaches.

use crate::answer::FieldValues;
use crate::grid::Grid;
use crate::runtime::soft;

/// `field` is that of a flood over `heights`, cut off at `level`. The depths have its type.
pub(crate) fn depths(heights: &Grid, field: &FieldValues, level: f64) -> FieldValues {
    let depth = |cell| field.get(cell).map_or(f64::NAN, |_| level - heights.value(cell));
    let depths = (0..heights.shape().cells()).map(depth);
    match field {
        FieldValues::F32(_) => FieldValues::F32(soft::collect(depths.map(|depth| depth as f32))),
        _ => FieldValues::F64(soft::collect(depths)),
    }
}
