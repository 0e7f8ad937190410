//! How far a jump reaches, in cells or in metres, whatever lies between its ends.

use std::ops::Range;

use super::jump::{Jump, JumpGap, ROUNDING, Reach, offset_between};
use crate::cell::Cell;
use crate::grid::Parallelogram;

/// Where cells vary along rows, a gap is measured at its midpoint. It is never taken for less than this share
/// of what the cell at either end makes of it, so that each cell knows how far to look.
const BY_AN_END: f64 = 0.97;

impl Jump<'_> {
    /// The square of the metres between the nearest edges of two cells.
    pub(crate) fn gap_squared(&self, from: Cell, to: Cell) -> f64 {
        let (lengths, offset) = (self.grid.lengths(), offset_between(from, to));
        let by_shape = |cell, aside| Some(lengths.shape(cell, aside)?.gap_squared(offset, offset));
        let Some(halfway) = by_shape(from, offset) else {
            return self.upright_gap_squared([from.row, to.row], from.col.abs_diff(to.col));
        };
        let by_ends = [from, to].into_iter().filter_map(|end| by_shape(end, (0, 0)));
        by_ends.fold(halfway, |gap, by_an_end| gap.max(BY_AN_END * BY_AN_END * by_an_end))
    }

    fn upright_gap_squared(&self, rows: [usize; 2], cols_apart: usize) -> f64 {
        let lengths = self.grid.lengths();
        let (down, cols) = (lengths.between_rows(rows), cols_apart.saturating_sub(1) as f64);
        down * down + cols * cols * lengths.width_squared(rows)
    }

    /// Whether the reach extends as far left as right, and depends on the rows alone.
    pub(crate) fn is_upright(&self) -> bool {
        matches!(self.gap, JumpGap::Cells(_)) || self.grid.lengths().are_upright()
    }

    pub(crate) fn reaches(&self, from: Cell, to: Cell) -> bool {
        match self.gap {
            JumpGap::Metres(gap) => self.gap_squared(from, to) <= gap * gap,
            JumpGap::Cells(_) => self.in_reach([from.row, to.row], from.col.abs_diff(to.col)),
        }
    }

    /// What bounds the reach from a cell, unless that [is upright](Self::is_upright).
    pub(crate) fn outer_reach(&self, from: Cell) -> Option<OuterReach> {
        let JumpGap::Metres(gap) = self.gap else { return None };
        let (shape, metres) = (self.grid.lengths().shape(from, (0, 0))?, gap / BY_AN_END * (1.0 + ROUNDING));
        let [down, across] = shape.span_of(metres).map(|cells| cells.min(u32::MAX.into()) as usize + 1);
        let around =
            |at: usize, cells: usize, count: usize| at.saturating_sub(cells)..count.min(at + cells + 1);
        let (rows, cols) =
            (around(from.row, down, self.grid.rows()), around(from.col, across, self.grid.cols()));
        Some(OuterReach { from, shape, metres, rows, cols })
    }

    /// Whether a jump joins two rows at so many columns apart. Only where the reach [is upright](Self::is_upright).
    pub(crate) fn in_reach(&self, rows: [usize; 2], cols_apart: usize) -> bool {
        let range = match self.gap {
            JumpGap::Cells(gap) => gap as u128 + 1,
            JumpGap::Metres(gap) => return self.upright_gap_squared(rows, cols_apart) <= gap * gap,
        };
        let (dr, dc) = (rows[0].abs_diff(rows[1]) as u128, cols_apart as u128);
        match self.reach {
            Reach::Diamond => dr + dc <= range,
            Reach::Disc => dr * dr + dc * dc <= range.saturating_mul(range),
            Reach::Square => dr.max(dc) <= range,
            Reach::Line => dr + dc <= range && (dr == 0 || dc == 0),
        }
    }

    /// The rows that a jump from `row` can end in.
    pub(crate) fn rows_in_reach(&self, row: usize) -> Range<usize> {
        let is_in_reach = |other: &usize| self.in_reach([row, *other], 0);
        row - (0..row).rev().take_while(is_in_reach).count()
            ..row + (row..self.grid.rows()).take_while(is_in_reach).count()
    }

    /// Visits each cell in reach of one, and perhaps more.
    pub(crate) fn each_near(&self, here: Cell, mut visit: impl FnMut(Cell)) {
        if let Some(outer) = self.outer_reach(here) {
            return outer.cells().for_each(visit);
        }
        let all = self.grid.cols();
        for row in self.rows_in_reach(here.row) {
            let cols = (1..all).take_while(|&cols| self.in_reach([here.row, row], cols)).count();
            (here.col.saturating_sub(cols)..all.min(here.col + cols + 1))
                .for_each(|col| visit(Cell { row, col }));
        }
    }
}

/// An ellipse that holds all that one cell reaches, and the rows and the columns that hold the ellipse.
pub(crate) struct OuterReach {
    from: Cell,
    shape: Parallelogram,
    metres: f64,
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl OuterReach {
    /// Whether it holds any of the block from the cell `first` to `last`.
    pub fn meets(&self, first: Cell, last: Cell) -> bool {
        let [first, last] = [first, last].map(|cell| offset_between(self.from, cell));
        self.shape.gap_squared(first, last) <= self.metres * self.metres
    }

    /// Every cell in its rows and columns.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows.flat_map(move |row| self.cols.clone().map(move |col| Cell { row, col }))
    }
}
