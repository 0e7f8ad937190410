//! Triangles whose rays are to be priced, side by side in the lanes of vectors.
//!
//! Of the sixteen triangles that a cell belongs to, about three can lower anything. So those are listed first, and few
//! lanes price a slope in vain.

use fearless_simd::{Simd, f64x8, mask64x8, prelude::*};

use super::slopes::sloped;
use crate::real::Real;
use crate::rules::Cost;
use crate::rules::any_angle::{MOST_RAYS, Ray, above, turns};
use crate::solve::sweep::BATCH;

/// Each of a batch's neighbours is in two.
const MOST: usize = 2 * 8 * BATCH;

/// One of the two cells that a triangle's rays come from.
#[derive(Clone, Copy)]
pub(super) struct RaySource {
    pub label: f64,
    /// For its step to the triangle's third cell: the length, the sum of both frictions, and the rise.
    pub length: f64,
    pub frictions: f64,
    pub rise: f64,
}

/// Which triangle of a batch it is.
#[derive(Clone, Copy, Default)]
pub(super) struct TriangleId {
    /// The place of its third cell among the batch's neighbours.
    pub place: u8,
    /// Which of that neighbour's two.
    pub turn: u8,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([f64; MOST]);

/// Each pair is of the side neighbour, and then of the diagonal one.
pub(super) struct TriangleList<S: Simd> {
    count: usize,
    ids: [TriangleId; MOST],
    labels: [Lanes; 2],
    lengths: [Lanes; 2],
    frictions: [Lanes; 2],
    rises: [Lanes; 2],
    /// The length between the two sources, and the toll on the diagonal step.
    between: Lanes,
    tolls: Lanes,
    /// The rays of the last triangles, and the lengths that they were made from.
    rays: [Ray<f64x8<S>>; MOST_RAYS],
    sides: [f64x8<S>; 3],
}

impl<S: Simd> TriangleList<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Box<Self> {
        let (blank, zero) = (Lanes([1.0; MOST]), f64x8::splat(simd, 0.0));
        Box::new(Self {
            count: 0,
            ids: [TriangleId::default(); MOST],
            labels: [blank; 2],
            lengths: [blank; 2],
            frictions: [blank; 2],
            rises: [blank; 2],
            between: blank,
            tolls: blank,
            rays: [Ray { shares: [zero; 2], length: zero }; MOST_RAYS],
            sides: [zero; 3],
        })
    }

    /// Adds one if it `is_open`, which is too hard to guess for a branch. The first source is the diagonal neighbour if
    /// it `is_far`.
    #[inline(always)]
    pub fn add(
        &mut self,
        (id, is_open): (TriangleId, bool),
        (sources, is_far): ([RaySource; 2], bool),
        between: f64,
        toll: f64,
    ) {
        let at = self.count % MOST;
        for (source, which) in sources.into_iter().zip([usize::from(is_far), usize::from(!is_far)]) {
            self.labels[which].0[at] = source.label;
            self.lengths[which].0[at] = source.length;
            self.frictions[which].0[at] = source.frictions;
            self.rises[which].0[at] = source.rise;
        }
        (self.ids[at], self.between.0[at], self.tolls.0[at]) = (id, between, toll);
        self.count += usize::from(is_open);
    }

    /// Empties the list. `visit` is given up to eight triangles, what each of their rays gives or +∞, and those rays.
    #[inline(always)]
    pub fn price(
        &mut self,
        rule: &Cost,
        mut visit: impl FnMut(&[TriangleId], &[f64x8<S>], &[Ray<f64x8<S>>]),
    ) {
        let (simd, count) = (self.sides[0].simd, std::mem::take(&mut self.count));
        let rays = turns(rule.is_a_walk()).len();
        for first in (0..count).step_by(8) {
            let load = |lanes: &Lanes| f64x8::from_slice(simd, &lanes.0[first..first + 8]);
            let both = |pair: &[Lanes; 2]| [load(&pair[0]), load(&pair[1])];
            let (lengths, frictions) = (both(&self.lengths), both(&self.frictions));
            let sides = [lengths[0], lengths[1], load(&self.between)];
            let is_known = |at: usize| sides[at].simd_eq(self.sides[at]);
            if !(is_known(0) & is_known(1) & is_known(2)).all_true() {
                self.sides = sides;
                for (ray, turn) in self.rays.iter_mut().zip(turns(rule.is_a_walk())) {
                    *ray = Ray::new(sides, turn);
                }
            }

            // A ray needs both steps. The batch's cell has one, and on a walk its partner's is priced beside the three rays.
            let ids = &self.ids[first..count.min(first + 8)];
            let is_diagonal = |(lane, id): (usize, &TriangleId)| u64::from(id.place >> 2 & 1) << lane;
            let is_near = mask64x8::from_bitmask(simd, ids.iter().enumerate().map(is_diagonal).sum());
            let of_partner = |[near, far]: [f64x8<S>; 2]| is_near.select(near, far);
            let (mut spans, mut partner_span) = ([sides[0]; MOST_RAYS], of_partner(lengths));
            for (span, ray) in spans.iter_mut().zip(&self.rays) {
                *span = ray.length;
            }
            if rule.is_a_walk() {
                let (rises, [a, b, c, ..]) = (both(&self.rises), &self.rays);
                [spans[0], spans[1], spans[2], partner_span] = sloped(
                    rule,
                    &[a.length, b.length, c.length, partner_span],
                    &[a.mean(rises), b.mean(rises), c.mean(rises), of_partner(rises)],
                );
            }
            let has_both_steps = (of_partner(frictions) * (partner_span * 0.5)).simd_le(f64::MAX);

            let [near, far] = both(&self.labels);
            let (least, far) = (above(near.greater(far)), far + load(&self.tolls));
            let mut values = spans;
            for (value, ray) in values.iter_mut().zip(&self.rays).take(rays) {
                let half = *value * 0.5;
                let mean = ray.mean([near + half * frictions[0], far + half * frictions[1]]);
                let is_finite = has_both_steps & mean.simd_le(f64::MAX);
                *value = is_finite.select(mean.greater(least), mean.alike(f64::INFINITY));
            }
            visit(ids, &values[..rays], &self.rays[..rays]);
        }
    }
}
