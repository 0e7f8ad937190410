//! Friction and hills, as media for the sweeps. A term is a friction, and a span is half a length or time.

use super::steep::SteepSteps;
use crate::cell::Cell;
use crate::grid::Grid;
use crate::real::Real;
use crate::rules::Cost;
use crate::rules::slope::SlopeCost;
use crate::solve::sweep::{ClosedSteps, Medium};

pub(super) struct FrictionMedium<'g>(pub &'g Grid<'g>);

impl Medium for FrictionMedium<'_> {
    fn grid(&self) -> &Grid<'_> {
        self.0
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
pub(super) struct SlopeMedium<'r, C> {
    pub rule: &'r Cost<'r>,
    pub slope_cost: &'r C,
    /// `None` if any slope will do.
    pub steep: Option<&'r SteepSteps>,
}

impl<C: SlopeCost> Medium for SlopeMedium<'_, C> {
    const HAS_SLOPES: bool = true;

    fn grid(&self) -> &Grid<'_> {
        &self.rule.grid
    }

    #[inline(always)]
    fn term<R: Real>(&self, value: R) -> R {
        match self.rule.slowdown {
            Some(_) => value.nan_as_infinity(),
            None => value.alike(1.0).only_if_at_most(value, value),
        }
    }

    /// With slowdowns, those stand in for the heights.
    #[inline(always)]
    fn read_values<const N: usize>(&self, first: usize, width: usize, rows: &mut [[f64; N]]) {
        self.grid().read_rows(first, width, rows);
        if let Some(slowdown) = self.rule.slowdown {
            slowdown.read_over(first, width, rows);
        }
    }

    #[inline(always)]
    fn height(&self, cell: usize, value: f64) -> f64 {
        if self.rule.slowdown.is_some() { self.grid().value(cell) } else { value }
    }

    fn span(&self, length: f64) -> f64 {
        length
    }

    #[inline(always)]
    fn sloped<R: Real>(&self, length: R, from: R, to: R) -> R {
        let rise = if self.rule.reverse { from - to } else { to - from };
        let slope = rise * length.alike(self.rule.height_unit) / length;
        length.alike(0.5) * self.slope_cost.of_step(length, slope)
    }

    #[inline(always)]
    fn closed_steps(&self, cell: Cell) -> Option<&ClosedSteps> {
        self.steep?.around(self.rule, cell)
    }

    /// A cliff may take for ever, and that times a slowdown of 0 is NaN.
    #[inline(always)]
    fn step<R: Real>(seconds: R, from: R, to: R, span: R) -> R {
        FrictionMedium::step(seconds, from, to, span).nan_as_infinity()
    }

    #[inline(always)]
    fn past_corner<R: Real>(seconds: R, corner: R) -> R {
        FrictionMedium::past_corner(seconds, corner)
    }

    fn heeds_corners(worst: f64) -> bool {
        FrictionMedium::heeds_corners(worst)
    }
}
