//! Interpolated steps: a semi-Lagrangian scheme (Tsitsiklis 1995) with a fixed fan of directions.
//!
//! A cell, a side neighbour and the diagonal one next to that make a triangle. A ray comes to the cell from a point
//! between those two, at which the value, the friction and the height are taken to be linear.
//!
//! The best point would take a square root of the values, and that is not monotone under rounding. With fixed points
//! every operation is, so the field is the same to the last bit in whatever order it is solved. A ray also gives more
//! than both values that it comes from, which lets Dijkstra's method and the checker carry over (Knuth 1977).

use crate::cell::{Cell, Offset};
use crate::grid::{Moves, SHORTEST};
use crate::real::Real;
use crate::rules::Cost;

/// The rays in a triangle, over friction. A direction between two of them is then at most 0.13% too dear.
pub(crate) const MOST_RAYS: usize = 7;
/// A walk has fewer, since each ray must price its slope. A direction is then at most 0.5% too dear.
const RAYS_OF_A_WALK: usize = 3;

/// How far each ray of a triangle is turned from its side towards its diagonal.
#[inline(always)]
pub(crate) fn turns(is_a_walk: bool) -> impl ExactSizeIterator<Item = f64> {
    let rays = if is_a_walk { RAYS_OF_A_WALK } else { MOST_RAYS };
    (0..rays).map(move |ray| (ray + 1) as f64 / (rays + 1) as f64)
}

#[derive(Clone, Copy)]
pub(crate) struct Ray<R> {
    /// How much the side neighbour and the diagonal one count for, at the point that it comes from.
    pub shares: [R; 2],
    pub length: R,
}

impl<R: Real> Ray<R> {
    /// The triangle has these lengths: to the side neighbour, to the diagonal one, and between those two.
    ///
    /// The ray's direction is a mean of the two steps' directions, so rays fan out evenly in oblong cells too.
    #[inline(always)]
    pub fn new([side, diagonal, between]: [R; 3], turn: f64) -> Self {
        let weights = [diagonal * side.alike(1.0 - turn), side * side.alike(turn)];
        let whole = weights[0] + weights[1];
        let [near, far] = [weights[0] / whole, weights[1] / whole];
        // Stewart's theorem.
        let square = near * side * side + far * diagonal * diagonal - near * far * between * between;
        Self { shares: [near, far], length: square.greater(side.alike(SHORTEST * SHORTEST)).sqrt() }
    }

    /// What the two neighbours' numbers make at the ray's own point.
    #[inline(always)]
    pub fn mean(&self, [one, other]: [R; 2]) -> R {
        self.shares[0] * one + self.shares[1] * other
    }
}

/// The least that a ray gives, if the greater of its two neighbours' values is `value`.
#[inline(always)]
pub(crate) fn above<R: Real>(value: R) -> R {
    value * value.alike(1.0 + f64::EPSILON) + value.alike(f64::MIN_POSITIVE)
}

/// A ray, and the value with which it reaches its cell.
#[derive(Clone, Copy)]
pub(crate) struct RayArrival {
    /// From the cell to its side neighbour, and to the diagonal one.
    pub offsets: [Offset; 2],
    pub from: [usize; 2],
    pub shares: [f64; 2],
    pub value: f64,
}

/// A neighbour from which a step leads to a cell.
#[derive(Clone, Copy)]
struct Upwind {
    cell: Cell,
    value: f64,
    toll: f64,
    /// The sum of the two cells' frictions.
    frictions: f64,
    rise: f64,
}

impl Cost<'_> {
    /// Visits each ray into a cell, but for those from values so high that they cannot give what it has.
    ///
    /// A ray exists where both of its triangle's steps do.
    pub(crate) fn rays_into(
        &self,
        index: usize,
        known: impl Fn(usize) -> Option<f64>,
        mut visit: impl FnMut(RayArrival),
    ) {
        if self.moves != Moves::Any {
            return;
        }
        let (shape, lengths) = (self.grid.shape(), self.grid.lengths());
        let (here, own) = (shape.cell(index), known(index).unwrap_or(f64::INFINITY));
        let source = |(down, right): Offset| {
            let cell = shape.shifted(here, (down, right))?;
            let value = known(shape.index(cell)).filter(|&value| value < own)?;
            self.step(cell, (-down, -right))?;
            let (toll, frictions) =
                (self.toll(here, (down, right)), self.friction(cell)? + self.friction(here)?);
            Some(Upwind { cell, value, toll, frictions, rise: self.rise(cell, here)? })
        };
        for diagonal in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            let Some(far) = source(diagonal) else { continue };
            for (side, across) in [((diagonal.0, 0), (0, diagonal.1)), ((0, diagonal.1), (diagonal.0, 0))] {
                let Some(near) = source(side) else { continue };
                let triangle = [(here, side), (here, diagonal), (near.cell, across)]
                    .map(|(from, offset)| lengths.of_step(from, offset).expect("it is a move"));
                for ray in turns(self.is_a_walk()).map(|turn| Ray::new(triangle, turn)) {
                    let slope = ray.mean([near.rise, far.rise]) * self.height_unit / ray.length;
                    let half_span = 0.5 * self.span(ray.length, slope);
                    let value =
                        ray.mean([near, far].map(|it| (it.value + it.toll) + half_span * it.frictions));
                    if value.is_finite() {
                        visit(RayArrival {
                            offsets: [side, diagonal],
                            from: [near, far].map(|source| shape.index(source.cell)),
                            shares: ray.shares,
                            value: value.max(above(near.value.max(far.value))),
                        });
                    }
                }
            }
        }
    }

    /// The first of those that give the least.
    pub(crate) fn best_ray(&self, index: usize, known: impl Fn(usize) -> Option<f64>) -> Option<RayArrival> {
        let mut best: Option<RayArrival> = None;
        self.rays_into(index, known, |ray| {
            if best.is_none_or(|best| ray.value < best.value) {
                best = Some(ray);
            }
        });
        best
    }
}
