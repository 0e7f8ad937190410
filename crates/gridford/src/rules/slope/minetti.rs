//! The energy of walking on a treadmill (Minetti, Moia, Roi, Susta and Ferretti 2002).

use std::ops::RangeInclusive;

use super::cost::{SlopeCost, WalkUnit, up_to};
use crate::real::{self, Real};

const TERMS: [f64; 6] = [2.5, 19.6, 51.9, -76.8, -58.7, 280.5];
/// The steepest slope that was measured. On a much steeper descent, the polynomial turns negative.
const STEEPEST: f64 = 0.45;
/// Just below the cost of a descent of 15%.
const LEAST: f64 = 0.935;

pub(super) struct Minetti;

impl SlopeCost for Minetti {
    #[inline(always)]
    fn of_step<R: Real>(&self, length: R, slope: R) -> R {
        up_to(STEEPEST, slope, length * real::polynomial(&TERMS, slope))
    }

    fn least_per_metre(&self) -> f64 {
        LEAST
    }

    fn unit(&self) -> WalkUnit {
        WalkUnit::JoulesPerKilogram
    }

    fn range(&self) -> Option<RangeInclusive<f64>> {
        Some(-STEEPEST..=STEEPEST)
    }
}
