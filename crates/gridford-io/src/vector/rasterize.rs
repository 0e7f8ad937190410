//! The cells that lines and polygons mark.
//!
//! Positions are `[row, col]`, with cell corners at whole numbers. A line marks every cell that it passes through, as
//! under GDAL's `ALL_TOUCHED`, and those share sides. A polygon marks the cells whose centres it holds, by scan lines
//! and the even-odd rule, with ties broken as GDAL breaks them.
//!
//! Time is in line with the corners, and with the rows of the grid that each segment spans.

use std::ops::Range;

use super::clip::sides;
use super::features::Xy;
use super::locator::index;
use crate::prelude::*;

/// Cells of one row, by their numbers in the grid. One in chunks may have more than 2³².
pub(super) type CellRun = Range<u64>;

#[derive(Clone, Copy)]
pub(super) struct Rasterizer {
    pub rows: usize,
    pub cols: usize,
}

impl Rasterizer {
    fn mark(self, row: usize, cols: Range<i64>, runs: &mut Vec<CellRun>) {
        let [start, end] = [cols.start, cols.end].map(|col| col.clamp(0, self.cols as i64) as usize);
        let run = (row * self.cols + start) as u64..(row * self.cols + end) as u64;
        // The many short segments of a detailed line mark the same cell again and again.
        if start < end && runs.last() != Some(&run) {
            runs.soft_push(run);
        }
    }

    /// Its cells in two neighbouring rows share the column in which it passes between them, so nothing slips through.
    pub fn segment(self, a: Xy, b: Xy, runs: &mut Vec<CellRun>) {
        let (top, bottom) = if a[0] <= b[0] { (a, b) } else { (b, a) };
        let (first, last) = (index(top[0], self.rows), index(bottom[0], self.rows));
        let col_above = |row: i64| match row {
            _ if row == first => top[1],
            _ if row > last => bottom[1],
            _ => col_at(top, bottom, row as f64),
        };
        for row in first.max(0)..=last.min(self.rows as i64 - 1) {
            let [a, b] = [row, row + 1].map(|row| index(col_above(row), self.cols));
            self.mark(row as usize, a.min(b)..a.max(b) + 1, runs);
        }
    }

    pub fn polygon(self, rings: &[Vec<Xy>], runs: &mut Vec<CellRun>) {
        let mut crossings = Vec::new();
        for (a, b) in rings.iter().flat_map(|ring| sides(ring)) {
            let (top, bottom) = if a[0] <= b[0] { (a, b) } else { (b, a) };
            let [first, end] =
                [top, bottom].map(|at| (at[0] - 0.5).ceil().clamp(0.0, self.rows as f64) as u32);
            // The first column whose centre is to the right of the side.
            let beyond =
                |row| (col_at(top, bottom, f64::from(row) + 0.5) + 0.5).clamp(0.0, self.cols as f64) as u32;
            crossings.soft_extend((first..end).map(|row| (row, beyond(row))));
        }
        crossings.sort_unstable();
        for pair in crossings.chunks_exact(2) {
            self.mark(pair[0].0 as usize, pair[0].1.into()..pair[1].1.into(), runs);
        }
    }

    /// For polygons that hold no centre: of the cells that their rings pass through, the nearest to the middle of those.
    pub fn stand_in<'r>(self, rings: impl Iterator<Item = &'r Vec<Xy>>) -> Option<CellRun> {
        let mut runs = Vec::new();
        rings.flat_map(|ring| sides(ring)).for_each(|(a, b)| self.segment(a, b, &mut runs));
        let cells = cells_of(runs, |cell| cell);
        let position = |cell: u64| [cell as usize / self.cols, cell as usize % self.cols].map(|at| at as f64);
        let mean =
            |axis: usize| cells.iter().map(|&cell| position(cell)[axis]).sum::<f64>() / cells.len() as f64;
        let middle = [mean(0), mean(1)];
        let distance = |cell| (0..2).map(|axis| (position(cell)[axis] - middle[axis]).powi(2)).sum::<f64>();
        cells.iter().copied().min_by(|&a, &b| distance(a).total_cmp(&distance(b))).map(|cell| cell..cell + 1)
    }
}

/// Rounding never takes it beyond the segment's ends.
fn col_at(top: Xy, bottom: Xy, row: f64) -> f64 {
    let col = top[1] + (row - top[0]) * (bottom[1] - top[1]) / (bottom[0] - top[0]);
    col.max(top[1].min(bottom[1])).min(top[1].max(bottom[1]))
}

/// Each once, in ascending order, and as `stored`.
pub(super) fn cells_of<T>(mut runs: Vec<CellRun>, stored: impl Fn(u64) -> T) -> Vec<T> {
    runs.sort_unstable_by_key(|run| run.start);
    let (mut cells, mut next) = (Vec::new(), 0);
    for run in runs {
        cells.soft_extend((run.start.max(next)..run.end).map(&stored));
        next = next.max(run.end);
    }
    cells
}
