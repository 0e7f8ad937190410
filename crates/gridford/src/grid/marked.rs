//! The cells that a grid marks.

use super::Grid;
use crate::mask::Mask;
use crate::runtime::soft::Grow;

impl Mask {
    /// Takes the cells from `grid`. Messages call the mask by `name`.
    pub fn new(grid: &Grid, name: impl Into<String>) -> Self {
        let (mut cells, mut values) = (Vec::new(), Vec::new());
        grid.scan(|first, chunk| {
            for (cell, &value) in (first..).zip(chunk).filter(|(_, value)| value.abs() > 0.0) {
                if value != 1.0 {
                    values.soft_extend(std::iter::repeat_n(1.0, cells.len() - values.len()));
                    values.soft_push(value);
                }
                cells.soft_push(cell as u32);
            }
            None::<()>
        });
        Self::of_cells(name.into(), grid.shape(), cells, values)
    }
}
