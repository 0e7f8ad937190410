//! Friction and hills, as media for the sweeps. A term is a friction, and a span is half a length or time.

use super::ring;
use super::slopes::slope;
use super::tables::TabledCost;
use crate::cell::{Cell, Offset};
use crate::grid::Grid;
use crate::real::Real;
use crate::rules::any_angle::RayArrival;
use crate::rules::slope::Walker;
use crate::solve::sweep::{BatchSteps, ClosedSteps, Medium, Pinches};

pub(super) struct FrictionMedium<'r, const AT_ANY_ANGLE: bool>(pub TabledCost<'r>);

impl<const AT_ANY_ANGLE: bool> Medium for FrictionMedium<'_, AT_ANY_ANGLE> {
    const HAS_KNIGHTS: bool = !AT_ANY_ANGLE;
    const SWEEPS_RAYS: bool = AT_ANY_ANGLE;

    fn grid(&self) -> &Grid<'_> {
        &self.0.rule.grid
    }

    fn batch_steps(&self) -> Option<Box<dyn BatchSteps + '_>> {
        AT_ANY_ANGLE.then(|| ring::batch_steps(self.0))
    }

    #[inline(always)]
    fn pinches(&self, cell: Cell) -> Option<&Pinches> {
        self.0.pinches(cell)
    }

    #[inline(always)]
    fn toll(&self, from: Cell, offset: Offset) -> f64 {
        if AT_ANY_ANGLE { self.0.rule.toll(from, offset) } else { 0.0 }
    }

    #[inline(always)]
    fn best_ray(&self, cell: usize, labels: &[f64]) -> Option<RayArrival> {
        AT_ANY_ANGLE
            .then(|| self.0.rule.best_ray(cell, |cell| Some(labels[cell]).filter(|it| !it.is_nan())))?
    }

    #[inline(always)]
    fn term<R: Real>(&self, friction: R) -> R {
        friction.nan_as_infinity()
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

/// The friction is the slowdown, or 1.
pub(super) struct SlopeMedium<'r> {
    pub cost: TabledCost<'r>,
    pub model: &'r Walker,
}

/// A walk has the steps of this medium, with other spans.
type OverFriction<'r> = FrictionMedium<'r, true>;

impl Medium for SlopeMedium<'_> {
    const HAS_SLOPES: bool = true;

    fn grid(&self) -> &Grid<'_> {
        &self.cost.rule.grid
    }

    fn batch_steps(&self) -> Option<Box<dyn BatchSteps + '_>> {
        Some(ring::batch_steps(self.cost))
    }

    fn toll(&self, from: Cell, offset: Offset) -> f64 {
        self.cost.rule.toll(from, offset)
    }

    fn best_ray(&self, cell: usize, labels: &[f64]) -> Option<RayArrival> {
        FrictionMedium::<true>(self.cost).best_ray(cell, labels)
    }

    #[inline(always)]
    fn term<R: Real>(&self, value: R) -> R {
        match self.cost.rule.slowdown {
            Some(_) => value.nan_as_infinity(),
            None => value.alike(1.0).only_if_at_most(value, value),
        }
    }

    /// With slowdowns, those stand in for the heights.
    #[inline(always)]
    fn read_values<const N: usize>(&self, first: usize, width: usize, rows: &mut [[f64; N]]) {
        self.grid().read_rows(first, width, rows);
        if let Some(slowdown) = self.cost.rule.slowdown {
            slowdown.read_over(first, width, rows);
        }
    }

    #[inline(always)]
    fn height(&self, cell: usize, value: f64) -> f64 {
        if self.cost.rule.slowdown.is_some() { self.grid().value(cell) } else { value }
    }

    fn span(&self, length: f64) -> f64 {
        length
    }

    #[inline(always)]
    fn sloped<R: Real>(&self, length: R, from: R, to: R) -> R {
        length.alike(0.5) * self.model.of_step(length, slope(self.cost.rule, length, to - from))
    }

    #[inline(always)]
    fn spans<R: Real>(&self, length: R, one: R, other: R) -> [R; 2] {
        let [there, back] = self.model.both_ways(length, slope(self.cost.rule, length, other - one));
        [length.alike(0.5) * there, length.alike(0.5) * back]
    }

    #[inline(always)]
    fn closed_steps(&self, cell: Cell) -> Option<&ClosedSteps> {
        self.cost.closed_steps(cell)
    }

    /// A cliff may take for ever, and that times a slowdown of 0 is NaN.
    #[inline(always)]
    fn step<R: Real>(seconds: R, from: R, to: R, span: R) -> R {
        OverFriction::step(seconds, from, to, span).nan_as_infinity()
    }

    #[inline(always)]
    fn past_corner<R: Real>(seconds: R, corner: R) -> R {
        OverFriction::past_corner(seconds, corner)
    }
}
