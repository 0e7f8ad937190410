//! Shortest ways of eight moves over open ground: a diagonal run, and then a straight one.

use crate::cell::Cell;
use crate::grid::{NEIGHBOURS, number_of};

/// A move's number, and how many times it is made.
pub(super) type MoveRun = (usize, usize);

/// The length of such a way, given those of a `side` step and of a `diagonal` one.
#[inline(always)]
pub(super) fn octile_length(from: Cell, to: Cell, side: u64, diagonal: u64) -> u64 {
    let (rows, cols) = (from.row.abs_diff(to.row) as u64, from.col.abs_diff(to.col) as u64);
    rows.max(cols) * side + rows.min(cols) * (diagonal - side)
}

/// The diagonal run that leads from one cell into line with the other, and the straight one from there.
pub(super) fn runs_between(from: Cell, to: Cell) -> [MoveRun; 2] {
    let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
    let [down, right] = [to.row < from.row, to.col < from.col].map(|is_back| if is_back { -1 } else { 1 });
    let straight = if rows > cols { (down, 0) } else { (0, right) };
    [(number_of((down, right)), rows.min(cols)), (number_of(straight), rows.abs_diff(cols))]
}

#[inline(always)]
pub(super) fn moved(cell: Cell, by: usize, steps: usize) -> Cell {
    let (down, right) = NEIGHBOURS[by];
    Cell {
        row: cell.row.wrapping_add_signed(down * steps as isize),
        col: cell.col.wrapping_add_signed(right * steps as isize),
    }
}
