//! The corners at which a dear line is pinched to a point, found for each tile when a search first comes to it.

use fearless_simd::{Simd, dispatch, f64x4, f64x8, prelude::*};

use super::margin::{BLANK, MARGIN, TileValues, read};
use crate::cell::Cell;
use crate::real::Real;
use crate::rules::Cost;
use crate::rules::any_angle::{CornerCells, FrictionScale, is_a_dear_line};
use crate::runtime::vector;
use crate::solve::ones;
use crate::solve::sweep::{Pinches, TILE_SIDE};

/// The pinched corners of the tile whose first cell is `corner`.
#[inline(never)]
pub(super) fn pinches(rule: &Cost, corner: Cell) -> Pinches {
    let (shape, mut voters) = (rule.grid.shape(), BLANK);
    match rule.slowdown {
        Some(slowdown) => read(slowdown.grid, shape, corner, &mut voters),
        None => read(&rule.grid.avoiding_nothing(), shape, corner, &mut voters),
    }
    let (mut hidden, mut pinches) = (None, Pinches::default());
    if rule.slowdown.is_some() || rule.grid.avoids_any() {
        read(&rule.grid, shape, corner, hidden.insert(BLANK));
    }
    let shown = hidden.as_ref().unwrap_or(&voters);
    dispatch!(vector::level(), simd => {
        // All the scales come first, so that no corner waits for its square roots.
        let mut saddles = [SaddleRow::default(); TILE_SIDE + 1];
        for (row, saddles) in (MARGIN - 1..).zip(&mut saddles) {
            saddles.find(simd, [&voters, shown], row);
        }
        for ((row, saddles), pinches) in (MARGIN - 1..).zip(&saddles).zip(&mut pinches) {
            for place in ones(saddles.places) {
                let scale = saddles.scale_at(place);
                let (col, is_falling) = (MARGIN - 1 + place, saddles.falling >> place & 1 == 1);
                let at = |(down, right)| voters[row.wrapping_add_signed(down)][col.wrapping_add_signed(right)];
                let cells = corner_cells(simd, &voters, (row, col), scale);
                *pinches |= u32::from(is_a_dear_line(cells, is_falling, scale, at)) << place;
            }
        }
    });
    pinches
}

/// The corners below one row at which two cheap cells lie across two dearer ones.
#[derive(Clone, Copy, Default)]
struct SaddleRow {
    places: u32,
    /// The places whose cheap step falls to the right.
    falling: u32,
    scales: [[f64; TILE_SIDE + 1]; 3],
}

impl SaddleRow {
    /// A cell counts as a barrier unless it is `shown`.
    #[inline(always)]
    fn find<S: Simd>(&mut self, simd: S, [voters, shown]: [&TileValues; 2], row: usize) {
        // The last vector adds only the last corner.
        for (first, new) in [(0, 0xff), (8, 0xff), (TILE_SIDE + 1 - 8, 0x80)] {
            let col = MARGIN - 1 + first;
            let mut four = [f64x8::splat(simd, 0.0); 4];
            for (frictions, (down, right)) in four.iter_mut().zip([(0, 0), (1, 1), (0, 1), (1, 0)]) {
                let (row, cols) = (row + down, col + right..col + right + 8);
                let own = f64x8::from_slice(simd, &voters[row][cols.clone()]);
                let shown = f64x8::from_slice(simd, &shown[row][cols]);
                *frictions = own.nan_as_infinity().only_if_at_most(shown, shown);
            }
            let ends = four[0].greater(four[1]).lesser(four[2].greater(four[3]));
            let sides = four[0].lesser(four[1]).greater(four[2].lesser(four[3]));
            let places = (ends.simd_lt(sides) & sides.simd_le(f64::MAX)).to_bitmask() as u32 & new;
            if places == 0 {
                continue;
            }
            self.places |= places << first;
            self.falling |= (four[0].simd_le(ends).to_bitmask() as u32) << first;
            let FrictionScale { cheap, middle, dear } = FrictionScale::new(ends, sides);
            for (marks, row) in [cheap, middle, dear].into_iter().zip(&mut self.scales) {
                marks.store_slice(&mut row[first..first + 8]);
            }
        }
    }

    #[inline(always)]
    fn scale_at(&self, place: usize) -> FrictionScale<f64> {
        let [cheap, middle, dear] = &self.scales;
        FrictionScale { cheap: cheap[place], middle: middle[place], dear: dear[place] }
    }
}

/// Around the corner below and right of a cell.
#[inline(always)]
fn corner_cells<S: Simd>(
    simd: S,
    voters: &TileValues,
    (row, col): (usize, usize),
    scale: FrictionScale<f64>,
) -> CornerCells {
    let mut cells = CornerCells { up_to_cheap: 0, up_to_middle: 0, from_dear: 0, finite: 0 };
    for (first, line) in [0, 4, 8, 12].into_iter().zip(&voters[row - 1..row + 3]) {
        let four = f64x4::from_slice(simd, &line[col - 1..col + 3]);
        cells.up_to_cheap |= (four.simd_le(scale.cheap).to_bitmask() as u16) << first;
        cells.up_to_middle |= (four.simd_le(scale.middle).to_bitmask() as u16) << first;
        cells.from_dear |= (four.simd_ge(scale.dear).to_bitmask() as u16) << first;
        cells.finite |= (four.abs().simd_le(f64::MAX).to_bitmask() as u16) << first;
    }
    cells
}
