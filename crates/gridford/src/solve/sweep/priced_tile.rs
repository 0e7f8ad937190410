//! Settles a tile whose steps are slow to price: those of a walk, and sixteen moves.
//!
//! All prices are worked out once for a visit, and a sweep then only adds and compares. A knight leaps over the line
//! behind, so the halo is two cells wide. Each knight's move is swept in the heading in which it goes furthest.

use std::sync::LazyLock;

use fearless_simd::{Simd, f64x8, prelude::*};

use super::band::RowBand;
use super::labels::Rect;
use super::medium::Medium;
use super::padded_tile::{LANES, SIDE, VECTORS, WIDE, WideTile, beside, transpose};
use super::rounds::{Lowered, in_rounds};
use super::stencil::Stencil;
use super::tile_prices::{BLANK, TilePlane, TilePrices};
use crate::cell::{Cell, Offset};
use crate::grid::{Moves, NEIGHBOURS, number_of};
use crate::real::Real;
use crate::runtime::vector;

const HALO: usize = WideTile::HALO;

/// The moves of a forward sweep, in lines and places. Four moves take the first, and eight the first three.
const SWEPT: [Offset; 5] = [(1, 0), (1, 1), (1, -1), (2, 1), (2, -1)];

/// The numbers of the [`SWEPT`] moves, for each heading.
const MOVES_BY_HEADING: [[usize; SWEPT.len()]; 4] = {
    let (mut moves, mut at) = ([[0; SWEPT.len()]; 4], 0);
    while at < 4 * SWEPT.len() {
        let (heading, (lines, places)) = (at % 4, SWEPT[at / 4]);
        let lines = if heading % 2 == 0 { lines } else { -lines };
        moves[heading][at / 4] = number_of(if heading < 2 { (lines, places) } else { (places, lines) });
        at += 1;
    }
    moves
};

/// A cell of the halo, and the steps that lead to it from the tile.
struct HaloEntry {
    to: (usize, usize),
    /// Where each begins among the values, and where its price is.
    steps: Vec<[u16; 2]>,
}

pub(super) struct PricedTile {
    /// Upright, and then transposed. The ceiling stands for unreached.
    pub values: [WideTile; 2],
    prices: TilePrices,
    /// The prices for the sweeps along the columns: forwards, and then backwards.
    transposed: Vec<TilePlane>,
    exits: &'static [HaloEntry],
}

/// The line that a heading comes to after so many others, with the halo.
#[inline(always)]
fn line_of(heading: usize, step: usize) -> usize {
    if heading.is_multiple_of(2) { step } else { WIDE - 1 - step }
}

impl PricedTile {
    pub fn new(moves: Moves) -> Box<Self> {
        static EXITS: LazyLock<[Vec<HaloEntry>; 3]> = LazyLock::new(|| [4, 8, 16].map(exits));
        let reach = moves.offsets().len() / 8;
        Box::new(Self {
            values: [WideTile::BLANK, WideTile::BLANK],
            prices: TilePrices::new(moves),
            transposed: vec![BLANK; 2 * (1 + 2 * reach)],
            exits: &EXITS[reach],
        })
    }

    /// Copies in the tile whose first cell is `corner`. `window` is the part of it and its halo that is on the grid.
    #[inline(always)]
    pub fn load<S: Simd, M: Medium>(
        &mut self,
        simd: S,
        stencil: &Stencil<M>,
        band: &RowBand,
        ceiling: f64,
        corner: Cell,
        window: &Rect,
    ) {
        let first = stencil.shape.index(Cell { row: window.rows.start, col: window.cols.start });
        let ([upright, transposed], on_grid) = (&mut self.values, WideTile::on_grid(corner, window));
        self.prices.work_out(simd, stencil, corner, (first, &on_grid));
        let swept = self.transposed.len() / 2;
        for (at, plane) in self.transposed.iter_mut().enumerate() {
            transpose(simd, &self.prices.into[MOVES_BY_HEADING[2 + at / swept][at % swept]], plane);
        }
        band.read_tile(simd, (window, &on_grid), ceiling, upright);
        upright.transpose_halo_into(transposed);
        upright.transpose_tile_into(simd, transposed);
    }

    /// Sweeps, beginning with the heading `first`, until nothing changes. Returns the number of sweeps.
    ///
    /// It calls `meanwhile` before each.
    #[inline(always)]
    pub fn settle<S: Simd>(&mut self, simd: S, first: usize, mut meanwhile: impl FnMut()) -> usize {
        let swept = self.transposed.len() / 2;
        in_rounds(
            simd,
            &mut self.values,
            (first, [u32::MAX; 4]),
            #[inline(always)]
            |values, heading, pending| {
                meanwhile();
                let plane = |at: usize| match heading {
                    0 | 1 => &self.prices.into[MOVES_BY_HEADING[heading][at]],
                    _ => &self.transposed[heading % 2 * swept + at],
                };
                vector::in_own_frame(
                    simd,
                    #[inline(always)]
                    || match swept {
                        1 => sweep::<S, 1>(simd, values, std::array::from_fn(plane), heading, pending),
                        3 => sweep::<S, 3>(simd, values, std::array::from_fn(plane), heading, pending),
                        _ => sweep::<S, 5>(simd, values, std::array::from_fn(plane), heading, pending),
                    },
                )
            },
        )
    }

    /// Visits each cell of the halo that a step from the settled tile would lower: its line and place, and that value.
    #[inline(always)]
    pub fn each_offer(&self, mut visit: impl FnMut((usize, usize), f64)) {
        let (lines, prices) = (&self.values[0].lines, self.prices.into.as_flattened().as_flattened());
        for HaloEntry { to, steps } in self.exits {
            let arrival = |&[from, price]: &[u16; 2]| {
                lines.as_flattened()[usize::from(from)] + prices[usize::from(price)]
            };
            let offer = steps.iter().map(arrival).fold(f64::INFINITY, Real::lesser);
            if offer < lines[to.0][to.1] {
                visit(*to, offer);
            }
        }
    }
}

/// The cells of the halo that the first so many `moves` reach from the tile.
fn exits(moves: usize) -> Vec<HaloEntry> {
    let is_own =
        |(line, place): (usize, usize)| [line, place].iter().all(|at| (HALO..HALO + SIDE).contains(at));
    let exit = |to: (usize, usize)| {
        let steps = NEIGHBOURS[..moves].iter().enumerate().filter_map(|(by, &(down, right))| {
            let from = (to.0.wrapping_add_signed(-down), to.1.wrapping_add_signed(-right));
            is_own(from).then(|| {
                [from.0 * (SIDE + LANES) + from.1, (by * WIDE + to.0) * WIDE + to.1].map(|at| at as u16)
            })
        });
        HaloEntry { to, steps: steps.collect() }
    };
    let halo = (0..WIDE).flat_map(|line| (0..WIDE).map(move |place| (line, place))).filter(|&at| !is_own(at));
    halo.map(exit).filter(|exit| !exit.steps.is_empty()).collect()
}

/// `prices` are those of the first few moves of [`SWEPT`].
#[inline(always)]
fn sweep<S: Simd, const MOVES: usize>(
    simd: S,
    values: &mut WideTile,
    prices: [&TilePlane; MOVES],
    heading: usize,
    pending: u32,
) -> Lowered<u32> {
    let mut changes = Lowered::default();
    let mut behind =
        [values.load_line(simd, line_of(heading, 1)), values.load_line(simd, line_of(heading, 0))];
    for step in HALO..HALO + SIDE {
        let (to, from) = (line_of(heading, step), [line_of(heading, step - 1), line_of(heading, step - 2)]);
        let mut line = values.load_line(simd, to);
        if (pending | changes.lines) & (1 << from[0] | u32::from(MOVES == SWEPT.len()) << from[1]) != 0 {
            let mut lowered = 0;
            for vector in 0..VECTORS {
                let place = HALO + vector * LANES;
                let price = |by: usize| f64x8::from_slice(simd, &prices[by][to][place..place + LANES]);
                let mut best = line[vector].lesser(behind[0][vector] + price(0));
                for back in (0..MOVES / 2).rev() {
                    let halo = [values.lines[from[back]][HALO - 1], values.lines[from[back]][HALO + SIDE]];
                    let [before, after] = beside(&behind[back], halo, vector);
                    best = best.lesser((before + price(1 + 2 * back)).lesser(after + price(2 + 2 * back)));
                }
                lowered |= (best.simd_lt(line[vector]).to_bitmask() as u32) << place;
                values.store(to, place, best);
                line[vector] = best;
            }
            changes.lines |= u32::from(lowered != 0) << to;
            changes.places |= lowered;
        }
        behind = [line, behind[0]];
    }
    changes
}
