//! The corners at which a dear line is pinched to a point, found for each tile when a search first comes to it.

use fearless_simd::dispatch;

use super::patch::{MARGIN, SPAN, read, word};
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
    let mut frictions = if rule.slowdown.is_some() || rule.grid.avoids_any() {
        read(&rule.grid, shape, corner)
    } else {
        voters
    };
    let mut pinches = Pinches::default();
    dispatch!(vector::level(), _ => {
        for (friction, &voter) in frictions.as_flattened_mut().iter_mut().zip(voters.as_flattened()) {
            *friction = if friction.is_nan() { f64::INFINITY } else { voter.nan_as_infinity() };
        }
        for (row, pinches) in (MARGIN - 1..).zip(&mut pinches) {
            let ends_and_sides = |col: usize| {
                let [upper, lower] = [&frictions[row], &frictions[row + 1]];
                let (falling, rising) = ([upper[col], lower[col + 1]], [upper[col + 1], lower[col]]);
                let ends = falling[0].greater(falling[1]).lesser(rising[0].greater(rising[1]));
                (ends, falling[0].lesser(falling[1]).greater(rising[0].lesser(rising[1])))
            };
            let cols = MARGIN - 1..MARGIN + TILE_SIDE;
            let is_a_saddle = cols.map(ends_and_sides).map(|(ends, sides)| (ends < sides) & (sides < f64::INFINITY));
            for at in ones(word(is_a_saddle)) {
                let col = MARGIN - 1 + at;
                let (ends, sides) = ends_and_sides(col);
                let is_falling = frictions[row][col] <= ends;
                *pinches |= u32::from(is_a_line(&voters, (row, col), ends * sides, is_falling)) << at;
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
        let friction = voters[row - 1 + down][col - 1 + if is_falling { right } else { 3 - right }];
        i32::from(friction < f64::INFINITY) * if friction * friction <= product { 1 } else { -1 }
    };
    let behind_the_sides = [vote((0, 2)) + vote((1, 3)), vote((2, 0)) + vote((3, 1))];
    let others = [(0, 0), (0, 1), (0, 3), (1, 0), (2, 3), (3, 0), (3, 2), (3, 3)];
    let votes = behind_the_sides[0] + behind_the_sides[1] + others.into_iter().map(vote).sum::<i32>();
    votes + i32::from(behind_the_sides.contains(&2)) > 0
}
