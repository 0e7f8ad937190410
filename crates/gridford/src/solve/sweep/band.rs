//! The rows of values that one thread may write, and the rows beyond each end that it may read.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::{Simd, f64x8, prelude::*};

use super::labels::Rect;
use super::padded_tile::{LANES, PaddedTile, SIDE, VECTORS, WideTile};
use crate::cell::Cell;
use crate::real::Real;
use crate::runtime::soft;

/// A copy of the first or last rows of a band, for the band beyond it.
///
/// A stale value is only too high, and each change also enqueues the tile beyond, which then reads it again.
pub(super) struct Border {
    rows: Range<usize>,
    cells: Vec<AtomicU64>,
}

impl Border {
    /// The borders at the top and at the bottom of the band that begins at `first_row`.
    pub fn of(first_row: usize, cols: usize, cells: &[f64]) -> [Self; 2] {
        let rows = cells.len() / cols;
        let depth = rows.min(WideTile::HALO);
        [0, rows - depth].map(|first| Self {
            rows: first_row + first..first_row + first + depth,
            cells: soft::collect(cells[first * cols..][..depth * cols].iter().map(|it| it.to_bits().into())),
        })
    }
}

pub(super) struct RowBand<'b> {
    pub rows: Range<usize>,
    pub cols: usize,
    pub cells: &'b mut [f64],
    /// At the top and at the bottom, if there is a band beyond: the copy of this one's rows, and of that one's.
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
            let known = &beyond.cells[(first.row - beyond.rows.start) * self.cols + first.col..];
            for (value, known) in line.iter_mut().zip(known) {
                *value = f64::from_bits(known.load(Relaxed)).lesser(ceiling);
            }
        }
    }

    /// Reads a tile. `window` is the part of it and its halo that is on the grid, at the places `on_grid`.
    #[inline(always)]
    pub fn read_tile<S: Simd, const LINES: usize, const PADDING: usize>(
        &self,
        simd: S,
        (window, on_grid): (&Rect, &Rect),
        ceiling: f64,
        tile: &mut PaddedTile<LINES, PADDING>,
    ) {
        let (halo, is_whole) = (PaddedTile::<LINES, PADDING>::HALO, window.cols.len() == LINES);
        if !is_whole || window.rows.len() < LINES {
            tile.lines.as_flattened_mut().fill(ceiling);
        }
        for (row, line) in window.rows.clone().zip(&mut tile.lines[on_grid.rows.clone()]) {
            if !(is_whole && self.rows.contains(&row)) {
                self.read(Cell { row, col: window.cols.start }, ceiling, &mut line[on_grid.cols.clone()]);
                continue;
            }
            let known = &self.cells[self.index(row, window.cols.start)..][..LINES];
            for place in (0..VECTORS).map(|vector| halo + vector * LANES) {
                let values = f64x8::from_slice(simd, &known[place..][..LANES]);
                values
                    .simd_lt(ceiling)
                    .select(values, values.alike(ceiling))
                    .store_slice(&mut line[place..][..LANES]);
            }
            for ring in 0..halo {
                for place in [ring, LINES - 1 - ring] {
                    line[place] = known[place].lesser(ceiling);
                }
            }
        }
    }

    /// Copies a tile back to its `area`, and returns how many of its cells are reached for the first time.
    #[inline(always)]
    pub fn write_tile<S: Simd, const LINES: usize, const PADDING: usize>(
        &mut self,
        simd: S,
        area: &Rect,
        ceiling: f64,
        tile: &PaddedTile<LINES, PADDING>,
    ) -> usize {
        let (halo, mut fresh) = (PaddedTile::<LINES, PADDING>::HALO, 0);
        for (row, line) in area.rows.clone().zip(&tile.lines[halo..]) {
            let first = self.index(row, 0);
            let cells = &mut self.cells[first..][area.cols.clone()];
            fresh += match <&mut [f64; SIDE]>::try_from(&mut *cells) {
                Ok(whole) => copy_back_vectors(simd, ceiling, &line[halo..], whole),
                Err(_) => copy_back(ceiling, &line[halo..], cells),
            };
        }
        self.publish(area);
        fresh
    }

    pub fn get(&self, cell: Cell, ceiling: f64) -> f64 {
        let mut value = [0.0];
        self.read(cell, ceiling, &mut value);
        value[0]
    }

    /// Lets the bands beyond see what was written in `area`.
    #[inline(always)]
    fn publish(&self, area: &Rect) {
        for (own, _) in self.borders.into_iter().flatten() {
            for row in own.rows.clone().filter(|row| area.rows.contains(row)) {
                let copies = &own.cells[(row - own.rows.start) * self.cols..][area.cols.clone()];
                let values = &self.cells[self.index(row, area.cols.start)..];
                copies.iter().zip(values).for_each(|(copy, value)| copy.store(value.to_bits(), Relaxed));
            }
        }
    }
}

#[inline(always)]
fn copy_back(ceiling: f64, line: &[f64], field: &mut [f64]) -> usize {
    let mut fresh = 0;
    for (known, &value) in field.iter_mut().zip(line) {
        fresh += usize::from(known.is_nan() & (value < ceiling));
        *known = if value < ceiling { value } else { f64::NAN };
    }
    fresh
}

#[inline(always)]
fn copy_back_vectors<S: Simd>(simd: S, ceiling: f64, line: &[f64], field: &mut [f64; SIDE]) -> usize {
    let mut fresh = 0;
    for (vector, known) in field.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        let values = f64x8::from_slice(simd, &line[vector * LANES..][..LANES]);
        let is_reached = values.simd_lt(ceiling);
        fresh += (is_reached & !f64x8::from_slice(simd, known).simd_lt(ceiling)).to_bitmask().count_ones();
        is_reached.select(values, values.alike(f64::NAN)).store_slice(known);
    }
    fresh as usize
}
