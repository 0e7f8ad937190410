//! Settles a tile of friction at any angle, and tells what it may offer to its neighbours.

use fearless_simd::{Simd, f64x8, mask64x8, prelude::*};

use super::medium::{Medium, Pinches};
use super::padded_tile::{HEADINGS, LANES, PaddedTile, SIDE, VECTORS, WHOLE, line_of};
use super::ray_sweep::{ChangedCells, RaySweep, Triangle};
use super::rounds::in_rounds;
use super::stencil::Stencil;
use super::tile_lengths::TileLengths;
use crate::cell::{Cell, Offset};
use crate::grid::{Corners, EAST, Lengths, SOUTH, number_of};
use crate::real::Real;
use crate::solve::ones;

/// In triangles that are no more slender than this, each of a ray's shares is large enough that a margin of `ROUNDING` in
/// its part outweighs all rounding of the mean.
const SLENDEREST: f64 = 50.0;
const ROUNDING: f64 = 1e-9;

/// A bit for each place of a line but the two in the halo.
const OWN_PLACES: u64 = ((1 << SIDE) - 1) << 1;

pub(super) struct RayTile {
    /// For each heading, the triangles towards the place before and the place after.
    triangles: [[Triangle; 2]; 4],
    measured_for_zone: Option<u64>,
    varies_by_row: bool,
    /// The span of the shortest side step in the tile and its halo, if no ray there is shorter than its own.
    least_span: Option<f64>,
    /// Made for the first tile whose lengths vary along its rows.
    lengths: Option<Box<TileLengths>>,
    /// Upright and transposed, as [`RaySweep::tolls`].
    tolls: [PaddedTile; 2],
    has_tolls: bool,
    /// The lines and places of the tolls that are not 0.
    pinched: Vec<(usize, usize)>,
    /// For each heading, the last line of the tile before it was settled.
    borders: [[[f64; LANES]; VECTORS]; 4],
    /// And a bit for each place in which that line has changed.
    lowered: [u32; 4],
}

impl RayTile {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            triangles: Default::default(),
            measured_for_zone: None,
            varies_by_row: false,
            least_span: None,
            lengths: None,
            tolls: [PaddedTile::BLANK, PaddedTile::BLANK],
            has_tolls: false,
            pinched: Vec::new(),
            borders: Default::default(),
            lowered: [0; 4],
        })
    }

    /// Gets ready for the tile whose first cell is `corner`.
    #[inline(always)]
    pub fn load<S: Simd, M: Medium>(
        &mut self,
        simd: S,
        stencil: &Stencil<M>,
        corner: Cell,
        terms: &PaddedTile,
    ) {
        let (lengths, zone) = (stencil.lengths, stencil.lengths.zone(corner, SIDE as isize));
        if zone.is_none() || zone != self.measured_for_zone {
            (self.measured_for_zone, self.varies_by_row) = (zone, lengths.vary_by_row());
            self.least_span = zone.and_then(|_| least_side(lengths, corner)).map(|side| 0.5 * side);
            match lengths.vary_by_col() {
                false => self.measure_rows(simd, lengths, corner.row),
                true => self.lengths.get_or_insert_default().measure(lengths, corner),
            }
        }
        let pinches = stencil.medium.pinches(corner);
        self.has_tolls = pinches.is_some();
        if let Some(pinches) = pinches {
            self.price_tolls(lengths, corner, terms, pinches);
        }
    }

    #[inline(never)]
    fn price_tolls(&mut self, lengths: &Lengths, corner: Cell, terms: &PaddedTile, pinches: &Pinches) {
        for &(line, place) in &self.pinched {
            (self.tolls[0].lines[line][place], self.tolls[1].lines[place][line]) = (0.0, 0.0);
        }
        self.pinched.clear();
        // Three lines to a word leave fewer loops whose ends must be guessed.
        for (first, lines) in (0..).step_by(3).zip(pinches.chunks(3)) {
            let word = lines.iter().rev().fold(0, |word, &places| word << WHOLE | u64::from(places));
            self.pinched.extend(ones(word).map(|bit| (first + bit / WHOLE, bit % WHOLE)));
        }
        for &(line, place) in &self.pinched {
            let cell = Cell {
                row: (corner.row + line).saturating_sub(1),
                col: (corner.col + place).wrapping_sub(1),
            };
            let width = 0.5 * (lengths.of_move(cell, EAST) + lengths.of_move(cell, SOUTH));
            let [upper, lower] =
                [&terms.lines[line][place..place + 2], &terms.lines[line + 1][place..place + 2]];
            let falling = upper[1].lesser(lower[0]) - upper[0].greater(lower[1]);
            let rising = upper[0].lesser(lower[1]) - upper[1].greater(lower[0]);
            let toll = (falling.greater(0.0) - rising.greater(0.0)) * width;
            (self.tolls[0].lines[line][place], self.tolls[1].lines[place][line]) = (toll, toll);
        }
    }

    #[inline(always)]
    fn measure_rows<S: Simd>(&mut self, simd: S, lengths: &Lengths, first_row: usize) {
        let of_rows = |below: isize, offset: Offset| {
            let by = number_of(offset);
            std::array::from_fn(|row| lengths.of_row((first_row + row).saturating_add_signed(below))[by])
        };
        for (triangles, (down, right)) in self.triangles.iter_mut().zip(HEADINGS) {
            for (triangle, aside) in triangles.iter_mut().zip([-1, 1]) {
                let across = if right == 0 { (0, aside) } else { (aside, 0) };
                let sides = [
                    of_rows(0, (-down, -right)),
                    of_rows(0, (across.0 - down, across.1 - right)),
                    of_rows(-down, across),
                ];
                triangle.measure(simd, sides.each_ref());
            }
        }
    }

    /// Sweeps, beginning with the heading `first`, until nothing changes. Returns the number of sweeps.
    ///
    /// It calls `meanwhile` before each.
    #[inline(always)]
    pub fn settle<S: Simd>(
        &mut self,
        simd: S,
        values: &mut [PaddedTile; 2],
        terms: &[PaddedTile; 2],
        corners: Corners,
        (first, sides): (usize, u8),
        mut meanwhile: impl FnMut(),
    ) -> usize {
        let [upright, transposed] = values;
        upright.transpose_tile_into(simd, transposed);
        for heading in 0..HEADINGS.len() {
            let border = values[heading / 2].load_line(simd, line_of(heading, SIDE));
            self.borders[heading] = border.map(|vector| vector.to_array());
        }
        in_rounds(
            simd,
            values,
            (first, std::array::from_fn(|heading| ChangedCells::at_first(heading, sides))),
            #[inline(always)]
            |values, heading, pending| {
                meanwhile();
                let sweep = RaySweep {
                    heading,
                    terms: &terms[heading / 2],
                    tolls: self.has_tolls.then_some(&self.tolls[heading / 2]),
                    corners,
                    lengths: self.lengths.as_deref(),
                };
                let triangles = &mut self.triangles[heading];
                match sweep.lengths.is_some() || (heading / 2 == 1 && self.varies_by_row) {
                    false => sweep.run::<S, false>(simd, triangles, values, pending),
                    true => sweep.run::<S, true>(simd, triangles, values, pending),
                }
            },
        )
    }

    /// Sets what each side of a settled tile may offer to the halo beyond it, or +∞.
    ///
    /// A ray needs a second cell, which another thread may be lowering just now. So the offer is only a bound: the value
    /// of any cell that has changed, and that is below the open cell ahead, or [well below](Self::least_by_a_corner) one
    /// beside that.
    #[inline(always)]
    pub fn offer<S: Simd>(
        &mut self,
        simd: S,
        values: &[PaddedTile; 2],
        terms: &[PaddedTile; 2],
        offers: &mut [[f64; SIDE]; 4],
    ) {
        for (heading, offers) in offers.iter_mut().enumerate() {
            let (values, terms) = (&values[heading / 2], &terms[heading / 2]);
            let (border, halo) = (line_of(heading, SIDE), line_of(heading, SIDE + 1));
            self.lowered[heading] = 0;
            for (vector, offers) in offers.chunks_exact_mut(LANES).enumerate() {
                let place = 1 + vector * LANES;
                let own = values.load(simd, border, place);
                let is_lowered = own.simd_lt(f64x8::load_array(simd, self.borders[heading][vector]));
                self.lowered[heading] |= (is_lowered.to_bitmask() as u32) << place;
                let mut offer = own.alike(f64::INFINITY);
                for beside in place - 1..=place + 1 {
                    let (known, friction) = (values.load(simd, halo, beside), terms.load(simd, halo, beside));
                    let frictions = terms.load(simd, border, place) + friction;
                    let least = if beside == place { own } else { self.least_by_a_corner(own, frictions) };
                    // The halo's corners belong to other tiles.
                    let is_ahead = mask64x8::from_bitmask(simd, OWN_PLACES >> beside);
                    offer = (is_ahead & least.simd_lt(known) & friction.simd_le(f64::MAX)).select(own, offer);
                }
                is_lowered.select(offer, own.alike(f64::INFINITY)).store_slice(offers);
            }
        }
    }

    /// A cell of this `value` cannot lower a diagonal neighbour that has no more than this.
    ///
    /// A ray gives a mean of what its two cells would give over its length. If no ray is shorter than its side step, the
    /// side neighbour's part is no improvement, so the diagonal one's must be.
    #[inline(always)]
    pub fn least_by_a_corner<R: Real>(&self, value: R, frictions: R) -> R {
        let Some(span) = self.least_span else { return value };
        value.greater((value + frictions * value.alike(span)) * value.alike(1.0 - ROUNDING))
    }

    /// For a cell of the first or the last row.
    pub fn has_lowered(&self, line: usize, place: usize) -> bool {
        self.lowered[usize::from(line == 1)] >> place & 1 == 1
    }
}

/// The shortest side step around a tile in one zone, if its triangles are nearly right-angled and not too slender.
#[inline(never)]
fn least_side(lengths: &Lengths, corner: Cell) -> Option<f64> {
    let rows = if lengths.vary_by_row() {
        corner.row.saturating_sub(1)..=corner.row + SIDE
    } else {
        corner.row..=corner.row
    };
    let mut least = f64::INFINITY;
    for (row, (down, right)) in rows.flat_map(|row| HEADINGS.map(|heading| (row, heading))) {
        let length = |below, offset| {
            lengths.of_move(Cell { row: row.saturating_add_signed(below), ..corner }, number_of(offset))
        };
        let side = length(0, (down, right));
        for across in [(right, down), (-right, -down)] {
            let (diagonal, between) = (length(0, (down + across.0, right + across.1)), length(down, across));
            // By Stewart's theorem, as the diagonal neighbour's share is at least an eighth of `side / diagonal`.
            let skew = side * side + between * between - diagonal * diagonal;
            if 16.0 * skew * diagonal > between * between * side
                || side.max(diagonal) > SLENDEREST * side.min(between)
            {
                return None;
            }
        }
        least = least.min(side);
    }
    Some(least)
}
