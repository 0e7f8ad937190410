//! Places that are given as a grid.

use std::fmt;
use std::sync::Arc;

use crate::cell::Shape;

/// The cells of a grid that are neither 0 nor NoData, as a [`Place`](crate::Place) on grids of the same size.
///
/// As starts, its cells carry their own values into [`Answer::nearest`](crate::Answer::nearest).
#[derive(Clone, PartialEq)]
pub struct Mask(Arc<Marked>);

#[derive(PartialEq)]
struct Marked {
    name: String,
    shape: Shape,
    cells: Vec<u32>,
    /// Those of the first cells. The rest are 1, so a mask of flags needs none.
    values: Vec<f64>,
}

impl Mask {
    /// `cells` ascend, and `values` are those of the first of them.
    pub(crate) fn of_cells(name: String, shape: Shape, cells: Vec<u32>, values: Vec<f64>) -> Self {
        Self(Arc::new(Marked { name, shape, cells, values }))
    }

    pub(crate) fn shape(&self) -> Shape {
        self.0.shape
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> {
        self.0.cells.iter().map(|&cell| cell as usize)
    }

    pub(crate) fn holds(&self, cell: usize) -> bool {
        self.0.cells.binary_search(&(cell as u32)).is_ok()
    }

    /// Each cell with its value, in ascending order.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (usize, f64)> {
        self.cells().zip(self.0.values.iter().copied().chain(std::iter::repeat(1.0)))
    }
}

impl fmt::Display for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.name)
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mask").field("name", &self.0.name).field("cells", &self.0.cells.len()).finish()
    }
}
