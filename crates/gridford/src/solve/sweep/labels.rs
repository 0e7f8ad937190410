//! The best value found so far for each cell.

use std::ops::Range;

use super::tile_queue::TileQueue;
use crate::cell::{Cell, Shape};
use crate::runtime::memory;
use crate::solve::bfs::BfsTree;

/// A rectangle of cells.
pub(super) struct Rect {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Rect {
    /// It vanishes into whatever it is grown by.
    pub const NONE: Self =
        Self { rows: Range { start: usize::MAX, end: 0 }, cols: Range { start: usize::MAX, end: 0 } };

    #[inline(always)]
    pub fn of(Cell { row, col }: Cell) -> Self {
        Self { rows: row..row + 1, cols: col..col + 1 }
    }

    #[inline(always)]
    pub fn grow(&mut self, by: &Self) {
        self.rows = self.rows.start.min(by.rows.start)..self.rows.end.max(by.rows.end);
        self.cols = self.cols.start.min(by.cols.start)..self.cols.end.max(by.cols.end);
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows.flat_map(move |row| self.cols.clone().map(move |col| Cell { row, col }))
    }
}

/// NaN is unreached, as in a field, so that a finished search is one.
pub(crate) struct CellLabels {
    shape: Shape,
    pub(super) cells: Vec<f64>,
    /// After a journey, all is NaN outside this. A short journey then leaves little to clear for the next.
    pub(super) written: Rect,
    /// In a resumed search, how many more visits to tiles need reach no new cell. `None` in a fresh one.
    pub(super) free_visits: Option<usize>,
    /// These grow with the grid too, so one journey leaves them for the next.
    pub(super) spare_queue: Option<TileQueue>,
    pub(super) spare_tree: Option<BfsTree>,
}

impl CellLabels {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            shape,
            cells: memory::filled(shape.cells(), f64::NAN),
            written: Rect::NONE,
            free_visits: None,
            spare_queue: None,
            spare_tree: None,
        }
    }

    /// The labels that a search without goals has left.
    pub(super) fn of_field(shape: Shape, cells: Vec<f64>, free_visits: usize) -> Self {
        Self { shape, cells, free_visits: Some(free_visits), ..Self::new(Shape::new(0, 0)) }
    }

    pub(super) fn clear(&mut self) {
        let Rect { rows, cols } = std::mem::replace(&mut self.written, Rect::NONE);
        for row in rows {
            self.cells[row * self.shape.cols..][cols.clone()].fill(f64::NAN);
        }
    }
}
