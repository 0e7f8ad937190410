//! Naismith's rule with Langmuir's corrections (Langmuir 1984), with the figures of GRASS's `r.walk`. A gentle descent
//! saves time, and a steep one adds it.

use super::cost::{SlopeCost, WalkUnit};
use crate::real::Real;

/// The seconds for a metre along, a metre up, and a metre down.
const ALONG: f64 = 0.72;
const UP: f64 = 6.0;
const DOWN: f64 = 1.9998;
/// The steepest descent that is gentle. It is 12°.
const GENTLE: f64 = -0.2125;

pub(super) struct Naismith;

impl SlopeCost for Naismith {
    #[inline(always)]
    fn of_step<R: Real>(&self, length: R, slope: R) -> R {
        let of_a_descent = slope.alike(GENTLE).if_at_most(slope, slope.alike(DOWN), slope.alike(-DOWN));
        let per_rise = slope.if_at_most(slope.alike(0.0), of_a_descent, slope.alike(UP));
        (length * (slope.alike(ALONG) + per_rise * slope)).nan_as_infinity()
    }

    fn least_per_metre(&self) -> f64 {
        ALONG + DOWN * GENTLE
    }

    fn unit(&self) -> WalkUnit {
        WalkUnit::Seconds
    }
}
