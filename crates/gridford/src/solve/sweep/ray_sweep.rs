//! One sweep of a tile of friction at any angle.
//!
//! Two of a cell's eight triangles lie behind it, whichever way a sweep runs, so a sweep still needs only the line
//! behind. Rough ground takes many sweeps that each change a few cells. So a sweep goes on only from the cells that have
//! changed, with vectors no wider than the processor's own, and passes over rays unless both of their cells are below
//! what is known.

use std::ops::BitOrAssign;

use fearless_simd::{Simd, f64x8, prelude::*, u16x16};

use super::padded_tile::{LANES, PaddedTile, SIDE, VECTORS, line_of};
use super::rounds::Lowered;
use super::tile_lengths::TileLengths;
use super::tile_queue::ANYWHERE;
use crate::grid::Corners;
use crate::rules::any_angle::{MOST_RAYS, Ray, turns};

/// A mean is no less than this share of the lesser of its parts, however it is rounded.
const ROUNDED_DOWN: f64 = 1.0 - 1e-14;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct ChangedCells {
    /// For each of a tile's own lines, a bit for each of its own places. The first and last stand for the halo too.
    lines: [u16; SIDE],
    /// The changed places of the halo's line from which the sweep sets out.
    halo: u16,
}

impl ChangedCells {
    /// For the first sweep in a `heading`, of a tile that has offers from these `sides`.
    #[inline(always)]
    pub fn at_first(heading: usize, sides: u8) -> Self {
        let has = |heading: usize| u16::from(sides >> heading & 1);
        let across = 2 - heading / 2 * 2;
        let places = if sides == ANYWHERE { u16::MAX } else { has(across) | has(across + 1) << (SIDE - 1) };
        Self { lines: [places; SIDE], halo: has(heading).wrapping_neg() }
    }

    #[inline(always)]
    fn transposed<S: Simd>(self, simd: S) -> Self {
        let (lines, mut places) = (u16x16::load_array(simd, self.lines), [0; SIDE]);
        for (place, bits) in places.iter_mut().enumerate() {
            *bits = !(lines & (1 << place)).simd_eq(0).to_bitmask() as u16;
        }
        Self { lines: places, halo: 0 }
    }
}

impl BitOrAssign for ChangedCells {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.lines.iter_mut().zip(other.lines).for_each(|(bits, more)| *bits |= more);
        self.halo |= other.halo;
    }
}

/// A number for each row of the tile. Where lengths vary along rows, it is for each place of the line being
/// swept.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct ByRow([f64; SIDE]);

/// One triangle of each cell. All its lengths are halved, as spans are.
#[derive(Clone, Copy, Default)]
pub(super) struct Triangle {
    side: ByRow,
    diagonal: ByRow,
    /// The two shares of each, and its length.
    rays: [[ByRow; 3]; MOST_RAYS],
    shortest_ray: ByRow,
    /// The lengths that it was made from.
    sides: [ByRow; 3],
}

impl Triangle {
    /// Given the lengths to the side neighbour, to the diagonal one, and between those two.
    #[inline(always)]
    pub fn measure<S: Simd>(&mut self, simd: S, sides: [&[f64; SIDE]; 3]) {
        for vector in 0..VECTORS {
            let load = |numbers: &[f64; SIDE]| f64x8::from_slice(simd, &numbers[vector * LANES..][..LANES]);
            let store =
                |numbers: f64x8<S>, to: &mut ByRow| numbers.store_slice(&mut to.0[vector * LANES..][..LANES]);
            let (lengths, known) = ([load(sides[0]), load(sides[1]), load(sides[2])], &self.sides);
            let is_known = |at: usize| lengths[at].simd_eq(load(&known[at].0));
            if (is_known(0) & is_known(1) & is_known(2)).all_true() {
                continue;
            }
            for (length, known) in lengths.into_iter().zip(&mut self.sides) {
                store(length, known);
            }
            store(lengths[0] * 0.5, &mut self.side);
            store(lengths[1] * 0.5, &mut self.diagonal);
            let mut shortest = lengths[0] + lengths[1];
            for ([near, far, span], turn) in self.rays.iter_mut().zip(turns(false)) {
                let ray = Ray::new(lengths, turn);
                store(ray.shares[0], near);
                store(ray.shares[1], far);
                store(ray.length * 0.5, span);
                shortest = shortest.min(ray.length * 0.5);
            }
            store(shortest, &mut self.shortest_ray);
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct RaySweep<'t> {
    pub heading: usize,
    pub terms: &'t PaddedTile,
    /// At the corner that follows each line and place. A toll is positive for the step that goes on in both, and
    /// negative for the other.
    pub tolls: Option<&'t PaddedTile>,
    pub corners: Corners,
    /// `None` unless lengths vary along the tile's rows.
    pub lengths: Option<&'t TileLengths>,
}

impl RaySweep<'_> {
    /// The `triangles` lie towards the place before and the place after. They may differ `BY_PLACE`, or else by line.
    #[inline(never)]
    pub fn run<S: Simd, const BY_PLACE: bool>(
        self,
        simd: S,
        triangles: &mut [Triangle; 2],
        values: &mut PaddedTile,
        pending: ChangedCells,
    ) -> Lowered<ChangedCells> {
        simd.vectorize(
            #[inline(always)]
            || {
                let (lanes, mut changes) = (<S::f64s as SimdBase<S>>::LEN, ChangedCells::default());
                let mut behind = pending.halo;
                for step in 0..SIDE {
                    let (from, to) = (line_of(self.heading, step), line_of(self.heading, step + 1));
                    let (mut due, mut lowered) = (u32::from(behind << 1 | behind | behind >> 1), 0);
                    if BY_PLACE && due != 0 {
                        self.measure_line(simd, triangles, from, to);
                    }
                    while due != 0 {
                        let first = due.trailing_zeros() as usize / lanes * lanes % SIDE;
                        due &= u32::MAX << (first + lanes);
                        let changed =
                            [behind | behind << 1, behind | behind >> 1].map(|it| u64::from(it >> first));
                        lowered |=
                            self.lower::<S, BY_PLACE>(simd, triangles, values, [from, to], (first, changed))
                                << first;
                    }
                    changes.lines[(to - 1) % SIDE] = lowered;
                    behind = lowered | pending.lines[(to - 1) % SIDE];
                }
                Lowered { lines: changes, places: changes.transposed(simd) }
            },
        )
    }

    #[inline(always)]
    fn measure_line<S: Simd>(self, simd: S, triangles: &mut [Triangle; 2], from: usize, to: usize) {
        let (Some(lengths), back) = (self.lengths, from as isize - to as isize) else { return };
        for (triangle, aside) in triangles.iter_mut().zip([-1, 1]) {
            let [side, diagonal] = [0, aside].map(|aside| lengths.of_line(self.heading, to, (back, aside)));
            triangle.measure(simd, [side, diagonal, lengths.of_line(self.heading, from, (0, aside))]);
        }
    }

    /// Lowers one vector of the line `to`, from its `first` own place on. Returns a bit for each lane that has changed.
    ///
    /// For each triangle, it is told the lanes in which either cell behind has `changed`.
    #[inline(always)]
    fn lower<S: Simd, const BY_PLACE: bool>(
        self,
        simd: S,
        triangles: &[Triangle; 2],
        values: &mut PaddedTile,
        [from, to]: [usize; 2],
        (first, changed): (usize, [u64; 2]),
    ) -> u16 {
        let (lanes, place) = (<S::f64s as SimdBase<S>>::LEN, first + 1);
        let load = |numbers: &[f64], first: usize| S::f64s::from_slice(simd, &numbers[first..first + lanes]);
        let at = |ByRow(numbers): &ByRow| match BY_PLACE {
            true => load(numbers, first),
            false => S::f64s::splat(simd, numbers[(to - 1) % SIDE]),
        };
        let (behind, terms) = (&values.lines[from], [&self.terms.lines[from], &self.terms.lines[to]]);
        let (near, known) = (load(behind, place), load(&values.lines[to], place));
        let (straight, ahead) = (load(terms[0], place), load(terms[1], place));
        let near_frictions = straight + ahead;
        let near_price = near_frictions * at(&triangles[0].side);
        let mut best = known.min(near + near_price);
        let mut through = {
            #[inline(always)]
            |side: usize, mut far: S::f64s, aside: usize| {
                let (triangle, goes_on) = (&triangles[side], (to > from) == (side == 0));
                let far_frictions = load(terms[0], aside) + ahead;
                let mut far_price = far_frictions * at(&triangle.diagonal);
                if self.corners != Corners::Any {
                    let other = load(terms[1], aside);
                    let corner =
                        if self.corners == Corners::Both { straight.max(other) } else { straight.min(other) };
                    far_price = corner.simd_le(f64::MAX).select(far_price, corner);
                }
                let higher = near.max(far);
                if let Some(tolls) = self.tolls {
                    let toll = load(&tolls.lines[from.min(to)], place.min(aside));
                    far += (toll * if goes_on { 1.0 } else { -1.0 }).max(0.0);
                }
                best = best.min(far + far_price);
                let parts = |span: S::f64s| [near + span * near_frictions, far + span * far_frictions];
                let [one, other] = parts(at(&triangle.shortest_ray));
                if (one.min(other) * ROUNDED_DOWN).max(higher).simd_lt(best).to_bitmask() & changed[side] == 0
                {
                    return;
                }
                let mut arrival = known;
                for [near_share, far_share, span] in &triangle.rays {
                    let [one, other] = parts(at(span));
                    arrival = arrival.min(at(near_share) * one + at(far_share) * other);
                }
                // This is `any_angle::above`, to the bit.
                let least = higher * (1.0 + f64::EPSILON) + f64::MIN_POSITIVE;
                best = near_price.max(far_price).simd_le(f64::MAX).select(best.min(arrival.max(least)), best);
            }
        };
        // A load across two vectors that have just been stored would wait for both.
        through(0, near.shift_elements_right::<1>(behind[place - 1]), place - 1);
        through(1, near.shift_elements_left::<1>(behind[place + lanes]), place + 1);
        best.store_slice(&mut values.lines[to][place..place + lanes]);
        best.simd_lt(known).to_bitmask() as u16
    }
}
