//! A tile with the margin around it, from which its tables are made.

use fearless_simd::dispatch;

use crate::cell::{Cell, Shape};
use crate::grid::Grid;
use crate::runtime::vector;
use crate::solve::sweep::TILE_SIDE;

/// A knight's step ends two cells beyond the tile, and the face there may depend on two more.
pub(super) const MARGIN: usize = 4;
pub(super) const SPAN: usize = TILE_SIDE + 2 * MARGIN;

/// A number for each cell of a tile and its margin.
pub(super) type TileValues = [[f64; SPAN]; SPAN];
pub(super) const BLANK: TileValues = [[0.0; SPAN]; SPAN];

/// Reads the tile whose first cell is `corner`, with its margin. Off the grid the values are NaN.
pub(super) fn read(grid: &Grid, shape: Shape, corner: Cell, values: &mut TileValues) {
    let is_inside = |first: usize, count: usize| first >= MARGIN && first + TILE_SIDE + MARGIN <= count;
    if is_inside(corner.row, shape.rows) && is_inside(corner.col, shape.cols) {
        let first = shape.index(corner) - MARGIN * (shape.cols + 1);
        return dispatch!(vector::level(), _simd => grid.read_rows(first, SPAN, values));
    }
    for (down, values) in (-(MARGIN as isize)..).zip(values) {
        for (right, value) in (-(MARGIN as isize)..).zip(values) {
            *value = shape.shifted(corner, (down, right)).map_or(f64::NAN, |at| grid.value(shape.index(at)));
        }
    }
}
