//! What each step into or out of a tile costs.
//!
//! The tile and its halo are taken as one row after another, so a move is a fixed distance in memory, and one plain loop
//! prices it and its opposite. A step that runs off the end of a row gets a price too, which is never read.

use fearless_simd::{Simd, f64x8, mask64x8, prelude::*, u16x32};

use super::labels::Rect;
use super::medium::{ClosedSteps, Medium, ROW_VECTORS, StepRow};
use super::padded_tile::{LANES, SIDE, WIDE, WideTile, fill};
use super::stencil::Stencil;
use crate::cell::{Cell, Offset};
use crate::grid::{Corners, Moves, number_of};
use crate::real::Real;

const HALO: usize = WideTile::HALO;
/// The tile's own first cell, and the one after its last.
const OWN: std::ops::Range<usize> = HALO * WIDE + HALO..(HALO + SIDE - 1) * WIDE + HALO + SIDE;

/// The steps of a [`StepRow`].
const AT_ONCE: usize = ROW_VECTORS * LANES;

/// A number for each cell of a tile and its halo.
pub(super) type TilePlane = [[f64; WIDE]; WIDE];
pub(super) const BLANK: TilePlane = [[0.0; WIDE]; WIDE];

pub(super) struct TilePrices {
    terms: TilePlane,
    heights: TilePlane,
    /// From each cell, the length of the move that is being priced.
    lengths: TilePlane,
    /// For each move, its price into each cell. It is +∞ for a step that cannot be made.
    pub into: Vec<TilePlane>,
}

impl TilePrices {
    pub fn new(moves: Moves) -> Self {
        Self { terms: BLANK, heights: BLANK, lengths: BLANK, into: vec![BLANK; moves.offsets().len()] }
    }

    /// For the tile whose first cell is `corner`. What is `on_grid` of it and its halo begins at the index `first`.
    #[inline(always)]
    pub fn work_out<S: Simd, M: Medium>(
        &mut self,
        simd: S,
        stencil: &Stencil<M>,
        corner: Cell,
        (first, on_grid): (usize, &Rect),
    ) {
        let medium = &stencil.medium;
        fill(
            &mut self.terms,
            on_grid,
            #[inline(always)]
            |width, lines| medium.read_values(first, width, lines),
        );
        for values in self.terms.as_flattened_mut().chunks_exact_mut(LANES) {
            medium.term(f64x8::from_slice(simd, values)).store_slice(values);
        }
        if M::HAS_SLOPES {
            fill(
                &mut self.heights,
                on_grid,
                #[inline(always)]
                |width, lines| medium.grid().read_rows(first, width, lines),
            );
        }
        let closed = medium.closed_steps(corner);
        for (by, &offset) in
            stencil.moves.offsets().iter().enumerate().filter(|(_, offset)| **offset > (0, 0))
        {
            let length = stencil.lengths.everywhere(by);
            if length.is_none() {
                for (line, lengths) in self.lengths[..HALO + SIDE].iter_mut().enumerate() {
                    let (row, col) =
                        ((corner.row + line).saturating_sub(HALO), corner.col.wrapping_sub(HALO));
                    stencil.lengths.along_row(Cell { row, col }, by, lengths);
                }
            }
            self.price(simd, stencil, (offset, length), closed);
        }
    }

    /// A move that goes down or right, and its opposite. It may have one `length` everywhere.
    #[inline(always)]
    fn price<S: Simd, M: Medium>(
        &mut self,
        simd: S,
        stencil: &Stencil<M>,
        ((down, right), length): (Offset, Option<f64>),
        closed: Option<&ClosedSteps>,
    ) {
        let distance = |(down, right): Offset| down * WIDE as isize + right;
        let (is_a_knight, is_diagonal) = ((down * right).abs() == 2, (down * right).abs() == 1);
        let heeds_corners = is_diagonal && stencil.corners != Corners::Any;
        // The cells that a knight crosses, or those beside a diagonal step.
        let passed = match is_a_knight {
            true => [(down / 2, right / 2), (down - down / 2, right - right / 2)],
            false => [(down, 0), (0, right)],
        };
        let (ahead, passed) = (distance((down, right)) as usize, passed.map(distance));
        let moves = [number_of((down, right)), number_of((-down, -right))];
        let [forwards, backwards] = self.into.get_disjoint_mut(moves).expect("they are two of the moves");
        let [forwards, backwards] = [&mut forwards.as_flattened_mut()[ahead..], backwards.as_flattened_mut()];
        let [terms, heights, lengths] =
            [&self.terms, &self.heights, &self.lengths].map(|plane| plane.as_flattened());
        for first in (OWN.start - ahead..OWN.end).step_by(AT_ONCE) {
            let first = first.min(OWN.end - AT_ONCE);
            let [one, other] = [load(simd, &heights[first..]), load(simd, &heights[first + ahead..])];
            let length = match length {
                Some(length) => one.alike(length),
                None => load(simd, &lengths[first..]),
            };
            let [mut there, mut back] = stencil.medium.spans(length, one, other);
            let mut sum = load(simd, &terms[first..]) + load(simd, &terms[first + ahead..]);
            let passed = [
                load(simd, &terms[first.wrapping_add_signed(passed[0])..]),
                load(simd, &terms[first.wrapping_add_signed(passed[1])..]),
            ];
            if is_a_knight {
                sum = sum + (passed[0] + passed[1]);
                (there, back) = (there * there.alike(0.5), back * back.alike(0.5));
            } else if heeds_corners {
                sum = M::past_corner(sum, stencil.corner(passed[0], passed[1]));
            }
            if let Some(ClosedSteps(closed)) = closed {
                let closed =
                    u16x32::from_slice(simd, &closed.as_flattened()[first..][..AT_ONCE]) & (1 << moves[0]);
                sum = only_in(closed.simd_eq(0).to_bitmask(), sum);
            }
            // A cliff may take for ever, and that times a friction of 0 is NaN.
            store((sum * there).nan_as_infinity(), &mut forwards[first..]);
            store((sum * back).nan_as_infinity(), &mut backwards[first..]);
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, numbers: &[f64]) -> StepRow<S> {
    let [a, b, c, d] = numbers[..AT_ONCE].as_chunks().0 else { unreachable!() };
    let (a, b) = (f64x8::load_array(simd, *a), f64x8::load_array(simd, *b));
    StepRow::of([a, b, f64x8::load_array(simd, *c), f64x8::load_array(simd, *d)])
}

#[inline(always)]
fn store<S: Simd>(row: StepRow<S>, numbers: &mut [f64]) {
    let [a, b, c, d] = row.vectors();
    let arrays = [a.to_array(), b.to_array(), c.to_array(), d.to_array()];
    numbers[..AT_ONCE].as_chunks_mut().0.copy_from_slice(&arrays);
}

/// +∞ in all other lanes.
#[inline(always)]
fn only_in<S: Simd>(lanes: u64, row: StepRow<S>) -> StepRow<S> {
    let mut vectors = row.vectors();
    for (at, numbers) in vectors.iter_mut().enumerate() {
        let is_kept = mask64x8::from_bitmask(numbers.simd, lanes >> (LANES * at));
        *numbers = is_kept.select(*numbers, numbers.alike(f64::INFINITY));
    }
    StepRow::of(vectors)
}
