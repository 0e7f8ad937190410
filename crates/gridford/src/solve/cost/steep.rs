//! The steps of a walk that are too steep, found for each tile when a search first comes to it.
//!
//! A tile and its margin are narrower than a word, so each test of slopes leaves one word for a row, and the rules
//! for corners and knights are a few operations on those.

use std::cell::LazyCell;

use fearless_simd::{Simd, dispatch, f64x8, mask16x32, prelude::*, u16x32};

use super::margin::{BLANK, MARGIN, SPAN, TileValues, read};
use crate::cell::{Cell, Offset};
use crate::grid::{Corners, number_of};
use crate::real::Real;
use crate::rules::Cost;
use crate::runtime::vector;
use crate::solve::ones;
use crate::solve::sweep::{ClosedSteps, TILE_SIDE};

/// The table has the margin's inner cells, as far as a knight leaps.
const HALO: usize = 2;
const BEYOND_THE_HALO: usize = MARGIN - HALO;
/// The lines and places of the table.
const INNER: std::ops::Range<usize> = BEYOND_THE_HALO..SPAN - BEYOND_THE_HALO;

/// One bit for each cell of a tile and its margin, with the leftmost in the lowest.
type TileBits = [u32; SPAN];

/// The steps that are too steep, in and around the tile whose first cell is `corner`.
#[inline(never)]
pub(super) fn steep_steps(rule: &Cost, corner: Cell) -> ClosedSteps {
    let mut tile = TileHeights { rule, corner, heights: BLANK };
    read(&rule.grid.avoiding_nothing(), rule.grid.shape(), corner, &mut tile.heights);
    let (closed, mut steps) = (tile.closed(), ClosedSteps::default());
    if closed.iter().all(|(_, bits)| *bits == [0; SPAN]) {
        return steps;
    }
    dispatch!(vector::level(), simd => {
        let mut lines = [u16x32::splat(simd, 0); TILE_SIDE + 2 * HALO];
        // The steps that go down or right stand for their opposites too.
        for ((down, right), bits) in closed {
            for (offset, bits) in [((down, right), bits), ((-down, -right), at(bits, (-down, -right)))] {
                let bit = u16x32::splat(simd, 1 << number_of(offset));
                for (line, word) in lines.iter_mut().zip(&bits[BEYOND_THE_HALO..]) {
                    *line = mask16x32::from_bitmask(simd, u64::from(word >> BEYOND_THE_HALO)).select(*line | bit, *line);
                }
            }
        }
        for (moves, line) in steps.0.iter_mut().zip(lines) {
            moves.copy_from_slice(&line.to_array()[..TILE_SIDE + 2 * HALO]);
        }
    });
    steps
}

/// A tile with its margin. What is found in the outer two cells of that may be wrong.
struct TileHeights<'p> {
    rule: &'p Cost<'p>,
    corner: Cell,
    heights: TileValues,
}

impl TileHeights<'_> {
    /// For each move that goes down or right, the cells from which it is too steep.
    fn closed(&self) -> Vec<(Offset, TileBits)> {
        let [mut across, mut downwards] = [BLANK; 2];
        let (east, south) = (self.measure((0, 1), &mut across), self.measure((1, 0), &mut downwards));
        let faces = self.faces(&across, &downwards);
        let or_on_a_face = |steps, offset| or(or(steps, faces), at(faces, offset));
        let (east, south) = (or_on_a_face(east, (0, 1)), or_on_a_face(south, (1, 0)));
        let (mut slopes, barriers) = (across, LazyCell::new(|| self.barriers()));
        // A step to the left is found at its other end.
        let sideways = |right: isize| at(east, (0, right.min(0)));
        let moves = self.rule.moves.offsets().iter().filter(|&&offset| offset > (0, 0));
        let closed = moves.map(|&(down, right)| {
            let (side, half) = (sideways(right.signum()), right.signum());
            let passed = match (down, right.abs()) {
                (0, _) => return ((0, 1), east),
                (_, 0) => return ((1, 0), south),
                (1, 1) => {
                    let ways_round = [or(south, at(side, (1, 0))), or(side, at(south, (0, right)))];
                    match ways_round == [[0; SPAN]; 2] {
                        true => [0; SPAN],
                        false => self.past_corners(right, ways_round, *barriers),
                    }
                }
                (1, _) => or(or(side, at(south, (0, half))), at(side, (1, half))),
                _ => or(or(south, at(side, (1, 0))), at(south, (1, right))),
            };
            ((down, right), or(or_on_a_face(self.measure((down, right), &mut slopes), (down, right)), passed))
        });
        closed.collect()
    }

    /// The cell of the grid at this row and column, which count from the margin's first.
    fn on_the_grid(&self, (row, col): (usize, usize)) -> Cell {
        Cell {
            row: (self.corner.row + row).saturating_sub(MARGIN),
            col: (self.corner.col + col).wrapping_sub(MARGIN),
        }
    }

    fn height(&self, (row, col): (usize, usize), (down, right): Offset) -> f64 {
        let line = self.heights.get(row.wrapping_add_signed(down));
        line.and_then(|line| line.get(col.wrapping_add_signed(right))).copied().unwrap_or(f64::NAN)
    }

    /// Works out the `slopes` of a move that does not go up, and returns the cells from which they are beyond the limit.
    fn measure(&self, (down, right): Offset, slopes: &mut TileValues) -> TileBits {
        let (mut bits, mut run, by) = ([0; SPAN], [0.0; SPAN], number_of((down, right)));
        let (heights, ahead) = (self.heights.as_flattened(), down * SPAN as isize + right);
        let (lengths, rows) = (self.rule.grid.lengths(), SPAN - down as usize - usize::from(right > 0));
        dispatch!(vector::level(), simd => {
            // Only a step within the outer cells may run over the end of a row.
            for row in 0..rows {
                if lengths.vary_by_col() {
                    lengths.along_row(self.on_the_grid((row, 0)), by, &mut run);
                }
                let of_row = f64x8::splat(simd, lengths.of_row(self.on_the_grid((row, 0)).row)[by]);
                for col in (0..SPAN).step_by(8) {
                    let from = row * SPAN + col;
                    let rise = load(simd, heights, from.wrapping_add_signed(ahead)) - load(simd, heights, from);
                    let length = if lengths.vary_by_col() { load(simd, &run, col) } else { of_row };
                    let slope = rise * self.rule.height_unit / length;
                    slope.store_slice(&mut slopes[row][col..col + 8]);
                    bits[row] |= (Real::abs(slope).simd_gt(self.rule.max_slope).to_bitmask() as u32) << col;
                }
            }
        });
        bits
    }

    /// The cells on a face that is too steep, given the slopes to the right and those down.
    fn faces(&self, across: &TileValues, down: &TileValues) -> TileBits {
        let (mut faces, mut at_an_edge) = ([0; SPAN], [0; SPAN]);
        dispatch!(vector::level(), simd => {
            let (across, down) = (across.as_flattened(), down.as_flattened());
            for row in INNER {
                for col in (0..SPAN).step_by(8) {
                    let here = row * SPAN + col;
                    let [left, right] = [load(simd, across, here - 1), load(simd, across, here)];
                    let [above, below] = [load(simd, down, here - SPAN), load(simd, down, here)];
                    let face = slope_of([lesser_if_alike(above, below), lesser_if_alike(left, right)]);
                    let (sum, height) = ((left + right) + (above + below), load(simd, &self.heights[row], col));
                    let is_whole = sum.simd_eq(sum);
                    faces[row] |= ((face.simd_gt(self.rule.max_slope) & is_whole).to_bitmask() as u32) << col;
                    at_an_edge[row] |= ((height.simd_eq(height) & !is_whole).to_bitmask() as u32) << col;
                }
            }
        });
        let is_a_face = |cell: (usize, usize)| {
            INNER.contains(&cell.1)
                && slope_of([face_along(down, cell, (1, 0)), face_along(across, cell, (0, 1))])
                    > self.rule.max_slope
        };
        or(faces, only(at_an_edge, is_a_face))
    }

    /// The diagonal steps that cannot go round by the corner below, nor by the one beside, and follow no line.
    fn past_corners(&self, right: isize, [below, beside]: [TileBits; 2], barriers: TileBits) -> TileBits {
        let (below, beside) = (or(below, at(barriers, (1, 0))), or(beside, at(barriers, (0, right))));
        only(and(below, beside), |cell| {
            let corners = [self.height(cell, (1, 0)), self.height(cell, (0, right))];
            !(corners.iter().all(|corner| corner.is_nan()) || self.follows_a_line(cell, right, corners))
        })
    }

    /// The cells that no way round a corner may use.
    fn barriers(&self) -> TileBits {
        let rule = self.rule;
        let avoided = rule.grid.avoids_any().then_some(&rule.grid);
        let others = avoided.into_iter().chain(rule.slowdown.map(|slowdown| slowdown.grid));
        others.filter(|_| rule.corners != Corners::Any).fold(not_finite(&self.heights), |barriers, grid| {
            let mut values = BLANK;
            read(grid, rule.grid.shape(), self.corner, &mut values);
            or(barriers, not_finite(&values))
        })
    }

    fn follows_a_line(&self, cell: (usize, usize), right: isize, [c, d]: [f64; 2]) -> bool {
        let (a, b) = (self.height(cell, (0, 0)), self.height(cell, (1, right)));
        let (is_valley, is_crest) = (c > a.max(b) && d > a.max(b), c < a.min(b) && d < a.min(b));
        if !(is_valley || is_crest) {
            return false;
        }
        let (middle, per_half) = (a.midpoint(b), 0.5 * (b - a));
        let halfway = 0.5 * (if is_valley { c.min(d) } else { c.max(d) } - middle);
        // 1 for a cell that is like a corner, -1 for one that is like an end, and 0 for NoData.
        let vote = |(rows, cols): Offset| {
            let height = self.height(cell, (rows, cols * right));
            let off_the_line = height - (middle + per_half * (rows + cols - 1) as f64);
            let is_like_a_corner = if is_valley { off_the_line > halfway } else { off_the_line < halfway };
            i32::from(!height.is_nan()) * if is_like_a_corner { 1 } else { -1 }
        };
        let ring =
            [-1, 2].into_iter().flat_map(|far| [(far, -1), (far, 0), (far, 1), (far, 2), (0, far), (1, far)]);
        let has_a_bank = vote((-1, 1)).min(vote((0, 2))) >= 0 || vote((1, -1)).min(vote((2, 0))) >= 0;
        has_a_bank && ring.map(vote).sum::<i32>() > 0
    }
}

/// For one cell, which may be where the data ends. The `slopes` are those along this axis.
fn face_along(slopes: &TileValues, (row, col): (usize, usize), (down, right): Offset) -> f64 {
    // In the line so many cells aside, from so many cells along the axis to the next.
    let slope = |aside: isize, along: isize| {
        slopes[row.wrapping_add_signed(along * down + aside * right)]
            [col.wrapping_add_signed(along * right + aside * down)]
    };
    // Of that slope and the next. It is NaN if either is.
    let lesser = |aside, first| match (slope(aside, first), slope(aside, first + 1)) {
        (a, b) if a.is_nan() || b.is_nan() => f64::NAN,
        (a, b) => lesser_if_alike(a, b),
    };
    let at_an_edge = |first| {
        [-1, 1].into_iter().fold(lesser(0, first).max(0.0), |face, aside| face.min(lesser(aside, first)))
    };
    match (slope(0, -1).is_nan(), slope(0, 0).is_nan()) {
        (false, false) => lesser(0, -1),
        (true, _) => at_an_edge(0),
        (false, true) => at_an_edge(-2),
    }
}

/// The size of the lesser of two slopes, or 0 if one rises and the other falls.
#[inline(always)]
fn lesser_if_alike<R: Real>(one: R, other: R) -> R {
    one.lesser(other).greater(one.alike(0.0)) - one.greater(other).lesser(one.alike(0.0))
}

#[inline(always)]
fn slope_of<R: Real>([down, across]: [R; 2]) -> R {
    (down * down + across * across).sqrt()
}

#[inline(always)]
fn load<S: Simd>(simd: S, numbers: &[f64], first: usize) -> f64x8<S> {
    f64x8::from_slice(simd, &numbers[first..][..8])
}

fn not_finite(values: &TileValues) -> TileBits {
    let mut bits = [0; SPAN];
    dispatch!(vector::level(), simd => {
        for (word, line) in bits.iter_mut().zip(values) {
            for col in (0..SPAN).step_by(8) {
                *word |= ((!Real::abs(load(simd, line, col)).simd_le(f64::MAX)).to_bitmask() as u32) << col;
            }
        }
    });
    bits
}

fn or(a: TileBits, b: TileBits) -> TileBits {
    std::array::from_fn(|row| a[row] | b[row])
}

fn and(a: TileBits, b: TileBits) -> TileBits {
    std::array::from_fn(|row| a[row] & b[row])
}

/// For each cell, the bit of the one at `offset` from it.
fn at(bits: TileBits, (down, right): Offset) -> TileBits {
    let (mut shifted, rows) = ([0; SPAN], SPAN - down.unsigned_abs());
    let (from, to) = (&bits[down.max(0) as usize..][..rows], &mut shifted[(-down).max(0) as usize..]);
    for (to, word) in to.iter_mut().zip(from) {
        *to = word << (-right).max(0) >> right.max(0) & !(u32::MAX << SPAN);
    }
    shifted
}

fn cells(bits: &TileBits) -> impl Iterator<Item = (usize, usize)> {
    bits.iter().enumerate().flat_map(|(row, &word)| ones(word).map(move |col| (row, col)))
}

fn only(bits: TileBits, is_kept: impl Fn((usize, usize)) -> bool) -> TileBits {
    let mut kept = [0; SPAN];
    cells(&bits).filter(|&cell| is_kept(cell)).for_each(|(row, col)| kept[row] |= 1 << col);
    kept
}
