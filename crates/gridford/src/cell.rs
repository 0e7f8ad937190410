//! Cells, and how they are numbered.

use std::fmt;
use std::ops::Range;

use crate::runtime::parallel::CELLS_PER_THREAD;
use crate::runtime::soft;

/// A position on a grid, from 0, with row 0 at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Counts downwards.
    pub row: usize,
    /// Counts rightwards.
    pub col: usize,
}

impl From<(usize, usize)> for Cell {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// A change of row and column.
pub(crate) type Offset = (isize, isize);

/// A grid's size. Inside the engine a cell is its index, `row * cols + col`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub rows: usize,
    pub cols: usize,
    /// Whether the left and right sides are joined.
    pub wraps: bool,
}

impl Shape {
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, wraps: false }
    }

    pub fn cells_of(self, rows: &Range<usize>) -> Range<usize> {
        rows.start * self.cols..rows.end * self.cols
    }

    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    #[inline(always)]
    pub fn index(self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    #[inline(always)]
    pub fn cell(self, index: usize) -> Cell {
        Cell { row: index / self.cols, col: index % self.cols }
    }

    #[inline(always)]
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// Runs of rows that cover the grid, each with enough cells to be worth handing to a thread.
    pub fn bands(self, least_rows: usize) -> impl Iterator<Item = Range<usize>> + Send {
        let height = self.band_height(least_rows);
        (0..self.rows).step_by(height).map(move |first| first..self.rows.min(first + height))
    }

    /// The rows in each of [`Shape::bands`] but the last, which is a multiple of `least_rows`.
    pub fn band_height(self, least_rows: usize) -> usize {
        CELLS_PER_THREAD.div_ceil(self.cols.max(1)).next_multiple_of(least_rows)
    }

    /// One flag for each cell, set for those in `cells`.
    pub fn flags(self, cells: &[usize]) -> Vec<bool> {
        let mut flags = soft::zeros(self.cells());
        cells.iter().for_each(|&cell| flags[cell] = true);
        flags
    }

    /// The cell at `offset` from `cell`, if that is on the grid.
    #[inline(always)]
    pub fn shifted(self, cell: Cell, (down, right): Offset) -> Option<Cell> {
        let mut moved =
            Cell { row: cell.row.wrapping_add_signed(down), col: cell.col.wrapping_add_signed(right) };
        if moved.col >= self.cols && self.wraps {
            moved.col = (moved.col as isize).rem_euclid(self.cols as isize) as usize;
        }
        self.contains(moved).then_some(moved)
    }

    /// The indices of the cells at `offsets` from the cell at `index`.
    #[inline(always)]
    pub fn around(self, index: usize, offsets: &[Offset]) -> impl Iterator<Item = usize> {
        let cell = self.cell(index);
        offsets.iter().filter_map(move |&offset| self.shifted(cell, offset)).map(move |next| self.index(next))
    }
}
