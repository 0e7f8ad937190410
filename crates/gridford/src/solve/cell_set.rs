//! Tells whether a cell is one of a few, or of many.

use std::ops::RangeInclusive;

use crate::cell::Shape;

/// Up to this many cells are compared one by one, which spares a flag for each cell of the grid.
const FEW: usize = 8;

pub(super) struct CellSet<'c> {
    cells: &'c [usize],
    /// It tells most cells from the set without a look at the flags, which would miss the cache.
    span: RangeInclusive<usize>,
    flags: Option<Vec<bool>>,
}

impl<'c> CellSet<'c> {
    pub fn new(shape: Shape, cells: &'c [usize]) -> Self {
        let span = cells.iter().min().copied().unwrap_or(1)..=cells.iter().max().copied().unwrap_or(0);
        Self { cells, span, flags: (cells.len() > FEW).then(|| shape.flags(cells)) }
    }

    #[inline(always)]
    pub fn contains(&self, cell: usize) -> bool {
        self.span.contains(&cell)
            && self.flags.as_ref().map_or_else(|| self.cells.contains(&cell), |flags| flags[cell])
    }
}
