//! Friction and hills, as media to spread through. A term is a friction, and a span is half a length or time.

use crate::grid::Grid;
use crate::rules::Cost;
use crate::solve::spread::{Medium, Real};

pub(super) struct Friction<'g>(pub &'g Grid<'g>);

impl Medium for Friction<'_> {
    fn grid(&self) -> &Grid<'_> {
        self.0
    }

    #[inline(always)]
    fn term(&self, friction: f64) -> f64 {
        friction.lesser(f64::INFINITY)
    }

    #[inline(always)]
    fn span(&self, length: f64) -> f64 {
        0.5 * length
    }

    #[inline(always)]
    fn step<R: Real>(cost: R, from: R, to: R, span: R) -> R {
        cost + (from + to) * span
    }

    #[inline(always)]
    fn past_corner<R: Real>(cost: R, corner: R) -> R {
        cost.only_if_at_most(corner, corner.alike(f64::MAX))
    }

    fn heeds_corners(worst: f64) -> bool {
        worst == f64::INFINITY
    }
}

/// The friction is the slowdown, or 1. A cliff may take for ever, and that times 0 is NaN, which lowers nothing.
pub(super) struct Hike<'r>(pub &'r Cost<'r>);

impl Hike<'_> {
    /// The seconds for a metre at the best slope.
    pub const LEAST_PACE: f64 = 0.6;
}

impl Medium for Hike<'_> {
    const IS_LOCAL: bool = false;

    fn grid(&self) -> &Grid<'_> {
        &self.0.grid
    }

    #[inline(always)]
    fn term(&self, slowdown: f64) -> f64 {
        Friction(self.grid()).term(slowdown)
    }

    #[inline(always)]
    fn read_terms<const N: usize>(&self, first: usize, width: usize, rows: &mut [[f64; N]]) {
        let mut slowdowns = [[1.0; N]; N];
        if let Some(slowdown) = self.0.slowdown {
            slowdown.read_rows(first, width, &mut slowdowns[..rows.len()]);
        }
        self.grid().read_rows(first, width, rows);
        for (value, &slowdown) in rows.as_flattened_mut().iter_mut().zip(slowdowns.as_flattened()) {
            *value = self.term(if value.is_nan() { f64::NAN } else { slowdown });
        }
    }

    fn span(&self, length: f64) -> f64 {
        Self::LEAST_PACE * length
    }

    #[inline(always)]
    fn span_between(&self, from: usize, to: usize, length: f64) -> f64 {
        let [low, high] = if self.0.reverse { [to, from] } else { [from, to] };
        let climb = (self.grid().value(high) - self.grid().value(low)) * self.0.height_unit;
        0.5 * (self.span(length) * libm::exp(3.5 * (climb / length + 0.05).abs()))
    }

    #[inline(always)]
    fn step<R: Real>(seconds: R, from: R, to: R, span: R) -> R {
        Friction::step(seconds, from, to, span)
    }

    #[inline(always)]
    fn past_corner<R: Real>(seconds: R, corner: R) -> R {
        Friction::past_corner(seconds, corner)
    }
}
