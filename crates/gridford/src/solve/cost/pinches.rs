//! The corners at which a dear line is pinched to a point, found for each tile when a search first comes to it.

use fearless_simd::{dispatch, f64x8, prelude::*};

use super::patch::{MARGIN, SPAN, read};
use crate::cell::Cell;
use crate::real::Real;
use crate::rules::Cost;
use crate::runtime::vector;
use crate::solve::ones;
use crate::solve::sweep::{Pinches, TILE_SIDE};

/// Those of the tile whose first cell is `corner`.
#[inline(never)]
pub(super) fn pinches(rule: &Cost, corner: Cell) -> Pinches {
    let shape = rule.grid.shape();
    let voters = match rule.slowdown {
        Some(slowdown) => read(slowdown.grid, shape, corner),
        None => read(&rule.grid.avoiding_nothing(), shape, corner),
    };
    let hidden = (rule.slowdown.is_some() || rule.grid.avoids_any()).then(|| read(&rule.grid, shape, corner));
    let (shown, mut pinches) = (hidden.as_ref().unwrap_or(&voters), Pinches::default());
    dispatch!(vector::level(), simd => {
        for (row, pinches) in (MARGIN - 1..).zip(&mut pinches) {
            // The last vector adds only the last corner.
            for first in [0, 8, TILE_SIDE + 1 - 8] {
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
                let saddles = (ends.simd_lt(sides) & sides.simd_le(f64::MAX)).to_bitmask();
                for lane in ones(if first % 8 == 0 { saddles } else { saddles & 0x80 }) {
                    let (product, is_falling) = (ends[lane] * sides[lane], four[0][lane] <= ends[lane]);
                    let is_pinched = is_a_line(&voters, (row, col + lane), product, is_falling);
                    *pinches |= u32::from(is_pinched) << (first + lane);
                }
            }
        }
    });
    pinches
}

/// Counts the votes around the corner below and right of a cell. Those whose square is at most `product` are cheap.
#[inline(always)]
fn is_a_line(
    voters: &[[f64; SPAN]; SPAN],
    (row, col): (usize, usize),
    product: f64,
    is_falling: bool,
) -> bool {
    let vote = |(down, right): (usize, usize)| {
        let friction = voters[row - 2 + down][col - 2 + if is_falling { right } else { 5 - right }];
        i32::from(friction < f64::INFINITY) * if friction * friction <= product { 1 } else { -1 }
    };
    let behind_the_sides = [vote((1, 3)) + vote((2, 4)), vote((3, 1)) + vote((4, 2))];
    let behind_the_ends = [vote((1, 2)) + vote((2, 1)), vote((3, 4)) + vote((4, 3))];
    let at_the_corners = vote((1, 1)) + vote((1, 4)) + vote((4, 1)) + vote((4, 4));
    let votes = at_the_corners + behind_the_sides.iter().chain(&behind_the_ends).sum::<i32>();
    let further_out = |at: usize| vote((0, at)) + vote((at, 5)) + vote((5, 5 - at)) + vote((5 - at, 0));
    if votes != 0 {
        return votes > 0;
    }
    behind_the_sides.contains(&2)
        || (!behind_the_ends.contains(&-2) && (0..5).map(further_out).sum::<i32>() > 0)
}
