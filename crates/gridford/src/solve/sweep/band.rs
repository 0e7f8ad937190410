//! The rows of values that one thread may write, and the row beyond each end that it may read.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::{Simd, f64x8, prelude::*};

use super::labels::Rect;
use super::padded_tile::{LANES, SIDE, VECTORS, WHOLE};
use crate::cell::Cell;
use crate::real::Real;
use crate::runtime::soft;

/// A copy of the first or last row of a band, for the band beyond it.
///
/// A stale value is only too high, and each change also enqueues the tile beyond, which then reads it again.
pub(super) struct Border(Vec<AtomicU64>);

impl Border {
    pub fn of(row: &[f64]) -> Self {
        Self(soft::collect(row.iter().map(|value| AtomicU64::new(value.to_bits()))))
    }
}

pub(super) struct RowBand<'b> {
    pub rows: Range<usize>,
    pub cols: usize,
    pub cells: &'b mut [f64],
    /// At the top and at the bottom, if there is a band beyond: the copy of this one's row, and of that one's.
    pub borders: [Option<(&'b Border, &'b Border)>; 2],
}

impl RowBand<'_> {
    /// The index of a cell of its own.
    #[inline(always)]
    pub fn index(&self, row: usize, col: usize) -> usize {
        (row - self.rows.start) * self.cols + col
    }

    /// Copies values from `first` on, with `ceiling` for those that are not below it.
    #[inline(always)]
    pub fn read(&self, first: Cell, ceiling: f64, line: &mut [f64]) {
        if self.rows.contains(&first.row) {
            let known = &self.cells[self.index(first.row, first.col)..][..line.len()];
            line.iter_mut().zip(known).for_each(|(value, &known)| *value = known.lesser(ceiling));
        } else {
            std::hint::cold_path();
            let (_, beyond) =
                self.borders[usize::from(first.row > self.rows.start)].expect("the row is on the grid");
            for (value, known) in line.iter_mut().zip(&beyond.0[first.col..]) {
                *value = f64::from_bits(known.load(Relaxed)).lesser(ceiling);
            }
        }
    }

    /// The same for a whole line of a tile.
    #[inline(always)]
    pub fn read_line<S: Simd>(&self, simd: S, first: Cell, ceiling: f64, line: &mut [f64]) {
        if !self.rows.contains(&first.row) {
            return self.read(first, ceiling, &mut line[..WHOLE]);
        }
        let known = &self.cells[self.index(first.row, first.col)..][..WHOLE];
        for place in (0..VECTORS).map(|vector| 1 + vector * LANES) {
            let values = f64x8::from_slice(simd, &known[place..][..LANES]);
            values
                .simd_lt(ceiling)
                .select(values, values.alike(ceiling))
                .store_slice(&mut line[place..][..LANES]);
        }
        for halo in [0, SIDE + 1] {
            line[halo] = known[halo].lesser(ceiling);
        }
    }

    pub fn get(&self, cell: Cell, ceiling: f64) -> f64 {
        let mut value = [0.0];
        self.read(cell, ceiling, &mut value);
        value[0]
    }

    /// Lets the bands beyond see what was written in `area`.
    #[inline(always)]
    pub fn publish(&self, area: &Rect) {
        for (row, border) in [self.rows.start, self.rows.end - 1].into_iter().zip(self.borders) {
            if let Some((own, _)) = border.filter(|_| area.rows.contains(&row)) {
                let values = &self.cells[self.index(row, area.cols.start)..];
                own.0[area.cols.clone()]
                    .iter()
                    .zip(values)
                    .for_each(|(copy, value)| copy.store(value.to_bits(), Relaxed));
            }
        }
    }
}
