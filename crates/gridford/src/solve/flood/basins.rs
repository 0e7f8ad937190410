//! Labels each cell of a band of rows with the pit that it drains to, and lists the passes between those basins.
//!
//! Of two cells of one height, the earlier counts as lower, so no drain runs in a circle. NoData is NaN, which
//! is neither lower nor higher than anything: no cell drains into it or passes over it. The rows beyond the band
//! count as NoData.
//!
//! Only saddles make passes (see `ring`), so there are far fewer than there are cells on basins' borders.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{Simd, dispatch, prelude::*, u8x64, u32x16};

use super::boruvka::{FIRST_BASIN, NOWHERE, Pass};
use super::relief::Relief;
use super::ring::{self, RING};
use crate::cell::Cell;
use crate::grid::{Float, Moves};
use crate::runtime::soft::{self, Grow};
use crate::runtime::{interrupt, vector};
use crate::solve::ones;

/// A cell's *link* is a cell further down, by its index in the band, or with this mark its basin's number.
const BASIN: u32 = 1 << 31;
/// The cells that are looked through at once, with a bit for each.
const RUN: usize = 64;

/// The basin of a cell that has this link, once [`Basins::find`] is done.
#[inline(always)]
pub(super) fn basin_of(link: u32) -> u32 {
    link & !BASIN
}

pub(super) struct Basins<F> {
    pub count: u32,
    /// Between different basins.
    pub passes: Vec<Pass<F>>,
}

impl<F: Float> Basins<F> {
    /// Fills `links`, which has a place for each cell of `rows`.
    pub fn find(relief: Relief, rows: Range<usize>, links: &mut [u32]) -> Self {
        let mut basins = Self { count: FIRST_BASIN, passes: Vec::new() };
        dispatch!(vector::level(), simd => {
            basins.drain(simd, relief, rows.clone(), links);
            follow(simd, links);
        });
        if relief.shape().wraps {
            basins.passes.soft_extend(across_the_seam(relief, rows));
        }
        Pass::renumber(&mut basins.passes, |cell| basin_of(links[cell as usize]));
        basins
    }

    /// Links each cell to a lower one. The passes that it lists are between cells, not yet between basins.
    #[inline(always)]
    fn drain<S: Simd>(&mut self, simd: S, relief: Relief, rows: Range<usize>, links: &mut [u32]) {
        let cols = relief.shape().cols;
        let (outlets, diagonals) = (ring::outlets(relief.0.moves), relief.0.moves != Moves::Four);
        let steps = RING.map(|(down, right)| (down * cols as isize + right) as u32);
        let mut window = [(); 3].map(|()| soft::filled(cols + 2, F::NAN));
        let mut links_above = soft::zeros(cols + 2);
        let mut lower = soft::filled(cols.next_multiple_of(RUN), MISSING);
        let mut groups = soft::zeros(lower.len());
        relief.read_row(rows.start, &mut window[2][1..=cols]);
        for ((row, links), first) in rows.clone().zip(links.chunks_mut(cols)).zip((0..).step_by(cols)) {
            window.rotate_left(1);
            if row + 1 < rows.end {
                relief.read_row(row + 1, &mut window[2][1..=cols]);
            } else {
                window[2].fill(F::NAN);
            }
            if diagonals {
                link_row::<F, true>(&window, &links_above, (first, steps), &mut lower, links);
                count_groups::<true>(&lower, &mut groups);
            } else {
                link_row::<F, false>(&window, &links_above, (first, steps), &mut lower, links);
                count_groups::<false>(&lower, &mut groups);
            }
            let heights = &window[1][1..];
            for (groups, first_col) in groups.chunks_exact(RUN).zip((0..).step_by(RUN)) {
                // Memory would be idle here, so the next row to be read is fetched.
                if row + 2 < rows.end {
                    let ahead = (row + 2) * cols;
                    relief.0.grid.prefetch(ahead + first_col..ahead + cols.min(first_col + RUN));
                }
                let groups = u8x64::from_slice(simd, groups);
                for col in ones(groups.simd_eq(0).to_bitmask()).map(|bit| first_col + bit) {
                    links[col] = BASIN | self.count;
                    self.count += 1;
                }
                for col in ones(groups.simd_gt(1).to_bitmask()).map(|bit| first_col + bit) {
                    let (cell, mut outlets) = (first + col as u32, outlets[usize::from(lower[col] as u8)]);
                    while outlets & outlets.wrapping_sub(1) != 0 {
                        let last = outlets.ilog2();
                        let ends = [cell, cell.wrapping_add(steps[last as usize])];
                        self.passes.soft_push(Pass { ends, height: heights[col] });
                        outlets ^= 1 << last;
                    }
                }
            }
            links_above[1..=cols].copy_from_slice(links);
        }
    }
}

/// A pass for each move within the band from the last column into the first.
fn across_the_seam<F: Float>(relief: Relief, rows: Range<usize>) -> impl Iterator<Item = Pass<F>> {
    let shape = relief.shape();
    let rightwards = relief.0.moves.offsets().iter().filter(|offset| offset.1 == 1);
    let moves = rows.clone().flat_map(move |row| rightwards.clone().map(move |&offset| (row, offset)));
    moves.filter_map(move |(row, offset)| {
        let last = Cell { row, col: shape.cols - 1 };
        let next = shape.shifted(last, offset).filter(|next| rows.contains(&next.row))?;
        let ends = [last, next].map(|cell| shape.index(cell));
        let [a, b] = ends.map(|cell| relief.height(cell));
        let ends = ends.map(|cell| (cell - rows.start * shape.cols) as u32);
        (!a.is_nan() && !b.is_nan()).then(|| Pass { ends, height: F::from_number(a.max(b)) })
    })
}

/// Marks NoData. It would be the mask of a summit, which gets another.
const MISSING: u32 = 0xFF;

/// For each cell of the window's middle row, finds a mask of the `lower` cells in its ring, or [`MISSING`]. It links the
/// cell to its first outlet, or takes over that outlet's link if it is in the row above.
///
/// The masks are as wide as the links, since vector code is slow to narrow each comparison.
#[inline(always)]
fn link_row<F: Float, const DIAGONALS: bool>(
    window: &[Vec<F>; 3],
    links_above: &[u32],
    (first, steps): (u32, [u32; RING.len()]),
    lower: &mut [u32],
    links: &mut [u32],
) {
    let cols = links.len();
    let (centre, lower) = (&window[1][1..][..cols], &mut lower[..cols]);
    let ring = RING.map(|(down, right)| &window[(1 + down) as usize][(1 + right) as usize..][..cols]);
    let above = [0, 1, 2].map(|shift| &links_above[shift..][..cols]);
    for col in 0..cols {
        let (mut mask, mut link) = (0, 0);
        for (bit, (down, right)) in RING.into_iter().enumerate().rev() {
            let is_earlier = (down, right) < (0, 0);
            let is_lower =
                if is_earlier { ring[bit][col] <= centre[col] } else { ring[bit][col] < centre[col] };
            mask = 2 * mask + u32::from(is_lower);
            if DIAGONALS || down == 0 || right == 0 {
                let outlet = match down {
                    -1 => above[(1 + right) as usize][col],
                    _ => (first + col as u32).wrapping_add(steps[bit]),
                };
                link = select_unpredictable(is_lower, outlet, link);
            }
        }
        // A summit drains to the cell above it, and to nothing else.
        let mask = select_unpredictable(mask == MISSING, 1, mask);
        lower[col] = select_unpredictable(centre[col].is_nan(), MISSING, mask);
        links[col] = select_unpredictable(centre[col].is_nan(), BASIN | NOWHERE, link);
    }
}

/// Counts the groups of lower cells, with 1 for NoData.
#[inline(always)]
fn count_groups<const DIAGONALS: bool>(lower: &[u32], groups: &mut [u8]) {
    // The masks are narrowed first, so that a vector counts four times as many.
    groups.iter_mut().zip(lower).for_each(|(slot, &mask)| *slot = mask as u8);
    groups.iter_mut().for_each(|slot| *slot = ring::groups::<DIAGONALS>(*slot));
}

/// Replaces each link by its basin.
///
/// A sweep settles every stretch of a drain that runs against it, with no branch to mispredict. The second one
/// follows the few drains that are left to their end at once, so that all the cells behind it are settled.
#[inline(always)]
fn follow<S: Simd>(simd: S, links: &mut [u32]) {
    let runs = (0..links.len() / RUN).map(|run| run * RUN);
    for first in runs.clone().rev() {
        skip_a_link(simd, links, first);
    }
    for first in runs {
        ones(skip_a_link(simd, links, first)).for_each(|at| follow_to_the_pit(links, first + at));
    }
    (links.len() / RUN * RUN..links.len()).for_each(|cell| follow_to_the_pit(links, cell));
}

/// Returns a bit for each cell of the run that is not yet settled. All its links are read before any is written, so
/// that no read waits for a write.
#[inline(always)]
fn skip_a_link<S: Simd>(simd: S, links: &mut [u32], first: usize) -> u64 {
    const LANES: usize = 16;

    interrupt::poll_at(first + RUN - 1);
    if links[first..][..RUN].iter().fold(BASIN, |all, link| all & link) != 0 {
        return 0;
    }
    let (mut further, mut left) = ([0; RUN], 0);
    let own = u32x16::from_fn(simd, |lane| lane as u32) + first as u32;
    for at in (0..RUN).step_by(LANES) {
        let next = u32x16::from_slice(simd, &links[first..][..RUN][at..][..LANES]);
        next.simd_lt(BASIN).select(next, own + at as u32).store_slice(&mut further[at..][..LANES]);
    }
    look_up(links, &mut further);
    for at in (0..RUN).step_by(LANES) {
        let next = u32x16::from_slice(simd, &further[at..][..LANES]);
        next.store_slice(&mut links[first..][..RUN][at..][..LANES]);
        left |= next.simd_lt(BASIN).to_bitmask() << at;
    }
    left
}

/// Apart from the vector code, since plain loads are quicker than a gather with its tests of bounds.
#[inline(never)]
fn look_up(links: &[u32], cells: &mut [u32; RUN]) {
    for cells in cells.as_chunks_mut::<8>().0 {
        cells.iter_mut().for_each(|cell| *cell = links[*cell as usize]);
    }
}

#[inline(always)]
fn follow_to_the_pit(links: &mut [u32], cell: usize) {
    let mut basin = links[cell];
    if basin >= BASIN {
        return;
    }
    while basin < BASIN {
        basin = links[basin as usize];
    }
    let mut link = cell as u32;
    while link < BASIN {
        link = std::mem::replace(&mut links[link as usize], basin);
    }
}
