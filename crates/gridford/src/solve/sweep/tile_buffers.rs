//! Settles one tile.
//!
//! A sweep lowers each line in turn by the steps from the line before it, eight cells at a time. Sweeps run down
//! and up the rows, and then, on a transposed copy, along the columns, until none of the four changes anything. One
//! more step at the end of a sweep tells what the tile offers to the halo beyond.

use fearless_simd::{Simd, f64x8, mask64x8, prelude::*};

use super::band::RowBand;
use super::labels::Rect;
use super::medium::Medium;
use super::padded_tile::{HEADINGS, LANES, PaddedTile, SIDE, VECTORS, WHOLE, beside, fill, line_of};
use super::ray_tile::RayTile;
use super::stencil::Stencil;
use super::tile_lengths::TileLengths;
use crate::cell::{Cell, Offset};
use crate::grid::{Corners, Moves, number_of};
use crate::real::Real;
use crate::runtime::vector;

/// The spans into each cell of a line: from straight behind, from the place before, and from the place after.
#[derive(Clone)]
#[repr(align(64))]
struct Spans([[f64; SIDE]; 3]);

/// The tile that is being settled. Each pair has it upright, and then transposed.
pub(super) struct TileBuffers {
    /// The ceiling stands for unreached, and +∞ is the term of a cell off the grid.
    pub values: [PaddedTile; 2],
    terms: [PaddedTile; 2],
    /// Made for the first tile that is swept at any angle.
    rays: Option<Box<RayTile>>,
    /// For each heading, the spans of each step of a sweep. The last stand for all that follow.
    spans: [Vec<Spans>; 4],
    spans_are_for_zone: Option<u64>,
    /// Made for the first tile whose lengths vary along its rows.
    lengths: Option<Box<TileLengths>>,
    corner: Cell,
    /// For each heading, the values that would improve the halo ahead, or +∞.
    pub offers: [[f64; SIDE]; 4],
}

thread_local! {
    /// Those of the thread's last search. To make them takes longer than to settle a tile.
    static SPARE: std::cell::Cell<Option<Box<TileBuffers>>> = const { std::cell::Cell::new(None) };
}

impl TileBuffers {
    pub fn take() -> Box<Self> {
        SPARE.try_with(std::cell::Cell::take).ok().flatten().unwrap_or_else(Self::new)
    }

    /// Leaves them for the thread's next search, and drops what was measured for this stencil.
    pub fn put_back(mut self: Box<Self>) {
        (self.rays, self.lengths, self.spans_are_for_zone) = (None, None, None);
        SPARE.try_with(|spare| spare.set(Some(self))).ok();
    }

    #[inline(never)]
    fn new() -> Box<Self> {
        let blank = || [PaddedTile::BLANK, PaddedTile::BLANK];
        Box::new(Self {
            values: blank(),
            terms: blank(),
            rays: None,
            spans: Default::default(),
            spans_are_for_zone: None,
            lengths: None,
            corner: Cell { row: 0, col: 0 },
            offers: [[0.0; SIDE]; 4],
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
        let on_grid = <PaddedTile>::on_grid(corner, window);
        band.read_tile(simd, (window, &on_grid), ceiling, &mut self.values[0]);
        fill(
            &mut self.terms[0].lines,
            &on_grid,
            #[inline(always)]
            |width, lines| stencil.medium.read_values(first, width, lines),
        );
        make_terms(simd, &mut self.terms[0], &stencil.medium);
        if M::SWEEPS_RAYS {
            self.rays.get_or_insert_with(RayTile::new).load(simd, stencil, corner, &self.terms[0]);
            return;
        }
        self.corner = corner;
        let zone = stencil.lengths.zone(corner, SIDE as isize);
        if zone.is_none() || zone != self.spans_are_for_zone {
            self.spans_are_for_zone = zone;
            match stencil.lengths.vary_by_col() {
                false => self.measure_rows(stencil, corner.row),
                true => self.measure_cells(stencil, corner),
            }
        }
    }

    #[inline(never)]
    fn measure_cells<M: Medium>(&mut self, stencil: &Stencil<M>, corner: Cell) {
        let lengths = self.lengths.get_or_insert_default();
        lengths.measure(stencil.lengths, corner);
        let steps = if self.spans_are_for_zone.is_some() { 1 } else { SIDE + 1 };
        for (heading, spans) in self.spans.iter_mut().enumerate() {
            let back = if heading % 2 == 0 { -1 } else { 1 };
            let from = |step: usize, aside: isize| {
                lengths
                    .of_line(heading, line_of(heading, step + 1), (back, aside))
                    .map(|it| stencil.medium.span(it))
            };
            spans.clear();
            spans.extend((0..steps).map(|step| Spans([0, -1, 1].map(|aside| from(step, aside)))));
        }
    }

    #[inline(never)]
    fn measure_rows<M: Medium>(&mut self, stencil: &Stencil<M>, first_row: usize) {
        // Lines and places count the halo, so the tile's first row is 1.
        let span = |line: usize, offset| {
            stencil
                .medium
                .span(stencil.lengths.of_row((first_row + line).saturating_sub(1))[number_of(offset)])
        };
        for (spans, (down, right)) in self.spans.iter_mut().zip(HEADINGS) {
            spans.clear();
            if right == 0 {
                let steps = if stencil.lengths.vary_by_row() { SIDE + 1 } else { 1 };
                let lines = (0..steps).map(|step| if down > 0 { step } else { SIDE + 1 - step });
                spans.extend(
                    lines.map(|line| Spans([0, 1, -1].map(|aside| [span(line, (down, aside)); SIDE]))),
                );
            } else {
                let from = |aside: isize| {
                    std::array::from_fn(|place| span((place + 1).wrapping_add_signed(-aside), (aside, right)))
                };
                spans.push(Spans([0, 1, -1].map(from)));
            }
        }
    }

    /// Sweeps, beginning with the heading `first`, until nothing changes. Returns the number of sweeps.
    ///
    /// It calls `meanwhile` before each. At any angle, it goes on only from the `sides` that have offers.
    #[inline(always)]
    pub fn settle<S: Simd, M: Medium>(
        &mut self,
        simd: S,
        stencil: &Stencil<M>,
        (first, sides): (usize, u8),
        mut meanwhile: impl FnMut(),
    ) -> usize {
        let diagonals = stencil.moves != Moves::Four;
        let corners = diagonals && stencil.corners != Corners::Any && M::heeds_corners(self.worst_term(simd));
        let ([values, transposed_values], [terms, transposed_terms]) = (&mut self.values, &mut self.terms);
        values.transpose_halo_into(transposed_values);
        terms.transpose_halo_into(transposed_terms);
        terms.transpose_tile_into(simd, transposed_terms);
        if let Some(rays) = self.rays.as_mut().filter(|_| M::SWEEPS_RAYS) {
            let corners = if corners { stencil.corners } else { Corners::Any };
            let sweeps = rays.settle(simd, &mut self.values, &self.terms, corners, (first, sides), meanwhile);
            rays.offer(simd, &self.values, &self.terms, &mut self.offers);
            return sweeps;
        }

        // For the upright and the transposed copy: whether the other has changed since it was copied.
        let mut is_stale = [false, true];
        let (mut heading, mut sweeps, mut settled) = (first, 0, 0);
        loop {
            let is_done = settled == HEADINGS.len();
            let transposed = if is_done { 0 } else { heading / 2 };
            if std::mem::take(&mut is_stale[transposed]) {
                let [to, from] =
                    self.values.get_disjoint_mut([transposed, 1 - transposed]).expect("there are two");
                from.transpose_tile_into(simd, to);
            }
            if is_done {
                return sweeps;
            }
            meanwhile();
            let changed = vector::in_own_frame(
                simd,
                #[inline(always)]
                || match (diagonals, corners) {
                    (false, _) => self.sweep::<S, M, false, false>(simd, stencil, heading),
                    (true, false) => self.sweep::<S, M, true, false>(simd, stencil, heading),
                    (true, true) => self.sweep::<S, M, true, true>(simd, stencil, heading),
                },
            );
            is_stale[1 - transposed] |= changed;
            // A sweep leaves nothing for itself to do again.
            settled = if changed { 1 } else { settled + 1 };
            sweeps += 1;
            heading = first ^ (sweeps % HEADINGS.len());
        }
    }

    #[inline(always)]
    fn worst_term<S: Simd>(&self, simd: S) -> f64 {
        let mut worst = f64x8::splat(simd, f64::NEG_INFINITY);
        for line in 0..WHOLE {
            let mut in_line = self.terms[0].load(simd, line, WHOLE - LANES);
            for vector in 0..VECTORS {
                in_line = in_line.greater(self.terms[0].load(simd, line, vector * LANES));
            }
            worst = worst.greater(in_line);
        }
        worst.reduce_max()
    }

    /// Tells whether it changed anything.
    #[inline(always)]
    fn sweep<S: Simd, M: Medium, const DIAGONALS: bool, const CORNERS: bool>(
        &mut self,
        simd: S,
        stencil: &Stencil<M>,
        heading: usize,
    ) -> bool {
        let (values, terms) = (&mut self.values[heading / 2], &self.terms[heading / 2]);
        let all_spans = &self.spans[heading];
        let mut changed = mask64x8::splat(simd, false);
        let mut behind = values.load_line(simd, line_of(heading, 0));
        for step in 0..SIDE + 1 {
            let (from, to) = (line_of(heading, step), line_of(heading, step + 1));
            let spans = &all_spans[step.min(all_spans.len() - 1)].0;
            let halo = [values.lines[from][0], values.lines[from][SIDE + 1]];
            let mut arrivals = behind;
            for (vector, arrival) in arrivals.iter_mut().enumerate() {
                let (place, lanes) = (1 + vector * LANES, vector * LANES..(vector + 1) * LANES);
                let (straight, ahead) = (terms.load(simd, from, place), terms.load(simd, to, place));
                let span = f64x8::from_slice(simd, &spans[0][lanes.clone()]);
                *arrival = M::step(behind[vector], straight, ahead, span);
                if DIAGONALS {
                    let [before, after] = beside(&behind, halo, vector);
                    for (side, (value, place)) in (1..).zip([(before, place - 1), (after, place + 1)]) {
                        let span = f64x8::from_slice(simd, &spans[side][lanes.clone()]);
                        let mut diagonal = M::step(value, terms.load(simd, from, place), ahead, span);
                        if CORNERS {
                            diagonal = M::past_corner(
                                diagonal,
                                stencil.corner(straight, terms.load(simd, to, place)),
                            );
                        }
                        *arrival = arrival.lesser(diagonal);
                    }
                }
            }
            for (vector, arrival) in arrivals.into_iter().enumerate() {
                let known = values.load(simd, to, 1 + vector * LANES);
                let improves = arrival.simd_lt(known);
                if step < SIDE {
                    changed |= improves;
                    behind[vector] = arrival.lesser(known);
                    values.store(to, 1 + vector * LANES, behind[vector]);
                } else {
                    let offers = improves.select(arrival, arrival.alike(f64::INFINITY));
                    offers.store_slice(&mut self.offers[heading][vector * LANES..][..LANES]);
                }
            }
        }
        changed.any_true()
    }

    /// What the tile's corner offers to the halo's corner beyond it, if that is an improvement.
    #[inline(always)]
    pub fn corner_offer<M: Medium>(&self, stencil: &Stencil<M>, (down, right): Offset) -> Option<f64> {
        let inner_and_outer = |towards: isize| if towards > 0 { (SIDE, SIDE + 1) } else { (1, 0) };
        let ((row, far_row), (col, far_col)) = (inner_and_outer(down), inner_and_outer(right));
        let (values, terms) = (&self.values[0].lines, &self.terms[0].lines);
        if let Some(rays) = self.rays.as_ref().filter(|_| M::SWEEPS_RAYS) {
            let least = rays.least_by_a_corner(values[row][col], terms[row][col] + terms[far_row][far_col]);
            let may_improve = terms[far_row][far_col].is_finite() && least < values[far_row][far_col];
            return (may_improve && rays.has_lowered(row, col)).then_some(values[row][col]);
        }
        let from = Cell { row: self.corner.row + row - 1, col: self.corner.col + col - 1 };
        let diagonal = const { number_of((-1, -1)) } + 2 * usize::from(down > 0) + usize::from(right > 0);
        let span = stencil.medium.span(stencil.lengths.of_move(from, diagonal));
        let mut offer = M::step(values[row][col], terms[row][col], terms[far_row][far_col], span);
        if stencil.corners != Corners::Any {
            offer = M::past_corner(offer, stencil.corner(terms[row][far_col], terms[far_row][col]));
        }
        (offer < values[far_row][far_col]).then_some(offer)
    }
}

/// Replaces each value by its term.
#[inline(always)]
fn make_terms<S: Simd>(simd: S, tile: &mut PaddedTile, medium: &impl Medium) {
    let (first, rest) = tile.lines.as_flattened_mut().split_first_mut().expect("there are lines");
    *first = medium.term(*first);
    // One run from cache line to cache line takes in all the halo but its first and last corners.
    for values in rest[..(WHOLE - 1) * (SIDE + LANES) + SIDE].chunks_exact_mut(LANES) {
        medium.term(f64x8::from_slice(simd, values)).store_slice(values);
    }
    tile.lines[SIDE + 1][SIDE + 1] = medium.term(tile.lines[SIDE + 1][SIDE + 1]);
}
