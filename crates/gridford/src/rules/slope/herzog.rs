//! A fit to Minetti's measurements of energy that goes on rising beyond them, up and down (Herzog 2013).

use super::cost::{SlopeCost, WalkUnit};
use crate::real::{self, Real};

const TERMS: [f64; 7] = [1.64, 19.825, 93.419, -78.199, -517.39, 278.19, 1337.8];
/// Just below the cost of a descent of 11%.
const LEAST: f64 = 0.614;

pub(super) struct Herzog;

impl SlopeCost for Herzog {
    #[inline(always)]
    fn of_step<R: Real>(&self, length: R, slope: R) -> R {
        (length * real::polynomial(&TERMS, slope)).nan_as_infinity()
    }

    fn least_per_metre(&self) -> f64 {
        LEAST
    }

    fn unit(&self) -> WalkUnit {
        WalkUnit::JoulesPerKilogram
    }
}
