//! Wheeled transport (Herzog 2013): `1 + (slope / critical)²` times the cost on the flat, both up and down.

use super::cost::{SlopeCost, WalkUnit};
use crate::real::Real;

/// Beyond this slope, hairpin bends cost less than going straight up.
const CRITICAL: f64 = 0.12;

pub(super) struct Wheels;

impl SlopeCost for Wheels {
    #[inline(always)]
    fn of_step<R: Real>(&self, length: R, slope: R) -> R {
        let share = slope * slope.alike(CRITICAL.recip());
        (length * (slope.alike(1.0) + share * share)).nan_as_infinity()
    }

    fn least_per_metre(&self) -> f64 {
        1.0
    }

    fn unit(&self) -> WalkUnit {
        WalkUnit::FlatMetres
    }
}
