//! Tobler's hiking function (Tobler 1993): a speed of `6 * exp(-3.5 * abs(slope + 0.05))` km/h. The cost is seconds.

use super::cost::{SlopeCost, WalkUnit};
use crate::real::{self, Real};

/// The seconds for a metre at the top speed, of 6 km/h.
const BEST_PACE: f64 = 0.6;

pub(super) struct Tobler;

impl SlopeCost for Tobler {
    #[inline(always)]
    fn of_step<R: Real>(&self, length: R, slope: R) -> R {
        let from_the_best = (slope + slope.alike(0.05)).abs();
        length.alike(BEST_PACE) * length * real::exp(slope.alike(3.5) * from_the_best)
    }

    fn least_per_metre(&self) -> f64 {
        BEST_PACE
    }

    fn unit(&self) -> WalkUnit {
        WalkUnit::Seconds
    }
}
