//! The cells at the edge of the data.

use crate::grid::{Grid, Moves};

/// The cells that are not NoData, and are one move from NoData or from outside the grid.
///
/// A knight's moves do not count.
pub(super) fn cells(grid: &Grid, moves: Moves) -> Vec<usize> {
    /// Edge cells are rare, so flags are first tested this many at a time.
    const CHUNK: usize = 64;

    let grid = grid.avoiding_nothing();
    let (rows, cols) = (grid.rows(), grid.cols());
    let mut values = vec![0.0_f64; cols];
    // Which cells of a row are missing, with one more beyond each end.
    let mut read_missing = |row: usize, missing: &mut [bool]| {
        if row == rows {
            return missing.fill(true);
        }
        grid.read(row * cols, &mut values);
        for (missing, value) in missing[1..].iter_mut().zip(&values) {
            *missing = value.is_nan();
        }
        if grid.shape().wraps {
            (missing[0], missing[cols + 1]) = (missing[cols], missing[1]);
        }
    };

    let mut window = [(); 3].map(|()| vec![true; cols + 2]);
    read_missing(0, &mut window[2]);
    let mut exposed = vec![false; cols];
    let mut edge = Vec::new();
    for row in 0..rows {
        window.rotate_left(1);
        read_missing(row + 1, &mut window[2]);
        exposed.fill(false);
        for &(down, right) in moves.offsets().iter().take(Moves::Eight.offsets().len()) {
            let neighbours = &window[(1 + down) as usize][(1 + right) as usize..];
            exposed.iter_mut().zip(neighbours).for_each(|(exposed, missing)| *exposed |= missing);
        }
        exposed.iter_mut().zip(&window[1][1..]).for_each(|(exposed, missing)| *exposed &= !missing);
        for (chunk, first) in exposed.chunks(CHUNK).zip((row * cols..).step_by(CHUNK)) {
            if chunk.iter().fold(false, |any, exposed| any | exposed) {
                edge.extend((first..).zip(chunk).filter(|(_, exposed)| **exposed).map(|(index, _)| index));
            }
        }
    }
    edge
}
