//! The lengths of the steps in a tile and its halo, where they vary from cell to cell.

use super::padded_tile::{SIDE, WHOLE};
use crate::cell::{Cell, Offset};
use crate::grid::{Lengths, number_of};

/// The moves that go right or down. They stand for their opposites too.
const FORWARDS: [Offset; 4] = [(0, 1), (1, -1), (1, 0), (1, 1)];

/// Upright and transposed: for each of those moves, its length from each line and place.
#[derive(Default)]
pub(super) struct TileLengths([[[[f64; WHOLE]; WHOLE]; FORWARDS.len()]; 2]);

impl TileLengths {
    /// For the tile whose first cell is `corner`.
    #[inline(never)]
    pub fn measure(&mut self, lengths: &Lengths, corner: Cell) {
        let [upright, transposed] = &mut self.0;
        for (lines, offset) in upright.iter_mut().zip(FORWARDS) {
            for (line, places) in lines.iter_mut().enumerate() {
                let first =
                    Cell { row: (corner.row + line).wrapping_sub(1), col: corner.col.wrapping_sub(1) };
                lengths.along_row(first, number_of(offset), places);
            }
        }
        let [east, south_west, south, south_east] = &*upright;
        for (line, place) in (0..WHOLE).flat_map(|line| (0..WHOLE).map(move |place| (line, place))) {
            transposed[0][line][place] = south[place][line];
            transposed[1][line][place] = south_west[place.saturating_sub(1)][(line + 1).min(WHOLE - 1)];
            transposed[2][line][place] = east[place][line];
            transposed[3][line][place] = south_east[place][line];
        }
    }

    /// The lengths of one move from each cell of a line, in the copy that this `heading` sweeps. The `offset`
    /// is in lines and places.
    #[inline(always)]
    pub fn of_line(&self, heading: usize, line: usize, offset: Offset) -> &[f64; SIDE] {
        let (from, (lines, places)) =
            if offset > (0, 0) { ((0, 0), offset) } else { (offset, (-offset.0, -offset.1)) };
        let lengths =
            &self.0[heading / 2][(3 * lines + places - 1) as usize][line.wrapping_add_signed(from.0)];
        lengths[(1 + from.1) as usize..].first_chunk().expect("the halo holds the other end of each step")
    }
}
