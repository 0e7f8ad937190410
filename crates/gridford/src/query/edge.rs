//! The cells at the edge of the data.

use std::ops::Range;

use fearless_simd::dispatch;

use crate::grid::{Float, Grid, Moves};
use crate::runtime::soft::{self, Grow};
use crate::runtime::{memory, parallel, vector};

/// Each band reads two rows more than its own.
const BAND_ROWS: usize = if cfg!(test) { 2 } else { 64 };

/// The cells that are not NoData, and are one move from NoData or from outside the grid, in order.
///
/// A knight's moves do not count. Only those that `is_wanted` are listed.
pub(crate) fn cells(grid: &Grid, moves: Moves, is_wanted: impl Fn(usize) -> bool + Sync) -> Vec<usize> {
    let grid = grid.avoiding_nothing();
    let shape = grid.shape();
    let threads = parallel::for_cells(shape.cells());
    let bands = parallel::map(threads, shape.bands(BAND_ROWS), |rows| {
        let mut cells = in_rows(&grid, moves, rows);
        cells.retain(|&cell| is_wanted(cell));
        cells
    });
    // In a maze, every cell is at the edge.
    let mut edge = memory::zeros(bands.iter().map(Vec::len).sum());
    let (threads, mut rest) = (parallel::for_cells(edge.len()), &mut edge[..]);
    let parts =
        bands.into_iter().map(|band| (rest.split_off_mut(..band.len()).expect("there is room"), band));
    parallel::map(threads, parts, |(part, band)| part.copy_from_slice(&band));
    edge
}

fn in_rows(grid: &Grid, moves: Moves, rows: Range<usize>) -> Vec<usize> {
    dispatch!(vector::level(), _ => match grid.fits_f32() {
        true => in_band::<f32>(grid, moves, rows),
        false => in_band::<f64>(grid, moves, rows),
    })
}

/// Which cells of a row are missing, with one more beyond each end, and whether any of its own is.
struct MissingCells {
    cells: Vec<bool>,
    any: bool,
}

impl MissingCells {
    /// All cells of a row that is off the grid are missing.
    #[inline(always)]
    fn read<F: Float>(&mut self, grid: &Grid, row: usize, values: &mut [F]) {
        let cols = grid.cols();
        self.any = row >= grid.rows();
        if self.any || !grid.may_hold_nan() {
            self.cells[1..=cols].fill(self.any);
        } else {
            grid.read(row * cols, values);
            for (missing, value) in self.cells[1..].iter_mut().zip(values) {
                *missing = value.is_nan();
                self.any |= *missing;
            }
        }
        if grid.shape().wraps {
            (self.cells[0], self.cells[cols + 1]) = (self.cells[cols], self.cells[1]);
        }
    }
}

#[inline(always)]
fn in_band<F: Float>(grid: &Grid, moves: Moves, rows: Range<usize>) -> Vec<usize> {
    /// Edge cells are rare, so flags are first tested this many at a time.
    const CHUNK: usize = 64;

    let cols = grid.cols();
    let mut values = soft::filled(cols, F::ZERO);
    let mut window = [(); 3].map(|()| MissingCells { cells: soft::filled(cols + 2, true), any: true });
    window[1].read(grid, rows.start.wrapping_sub(1), &mut values);
    window[2].read(grid, rows.start, &mut values);
    let mut exposed = soft::zeros::<bool>(cols);
    let mut edge = Vec::new();
    for row in rows {
        window.rotate_left(1);
        window[2].read(grid, row + 1, &mut values);
        if !window.iter().any(|row| row.any) {
            let sides = if grid.shape().wraps { 0 } else { cols.min(2) };
            edge.soft_extend([row * cols, (row + 1) * cols - 1].into_iter().take(sides));
            continue;
        }
        exposed.fill(false);
        for &(down, right) in moves.offsets().iter().take(Moves::Eight.offsets().len()) {
            let neighbours = &window[(1 + down) as usize].cells[(1 + right) as usize..];
            exposed.iter_mut().zip(neighbours).for_each(|(exposed, missing)| *exposed |= missing);
        }
        exposed.iter_mut().zip(&window[1].cells[1..]).for_each(|(exposed, missing)| *exposed &= !missing);
        for (chunk, first) in exposed.chunks(CHUNK).zip((row * cols..).step_by(CHUNK)) {
            if chunk.iter().fold(false, |any, exposed| any | exposed) {
                edge.soft_extend(
                    (first..).zip(chunk).filter(|(_, exposed)| **exposed).map(|(index, _)| index),
                );
            }
        }
    }
    edge
}
