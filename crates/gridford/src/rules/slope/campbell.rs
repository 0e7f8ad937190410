//! The speeds of people who logged their hikes and runs (Campbell, Dennison, Butler and Page 2019): a Lorentz curve on a
//! sloping line. These are the figures of the 5th percentile, since the median is a runner's.

use std::ops::RangeInclusive;

use super::cost::{SlopeCost, WalkUnit, up_to};
use crate::real::{self, Real};

/// The tangent of 30°, to which the curve is fitted.
const STEEPEST: f64 = 0.577_350_269_189_625_8;
/// Where the curve peaks, and half its width, in degrees.
const PEAK: f64 = -1.527;
const WIDTH: f64 = 14.041;
/// Its height, and the line under it, in metres a second.
const HEIGHT: f64 = 36.813 / (WIDTH * std::f64::consts::PI);
const BASE: f64 = 0.32;
const PER_DEGREE: f64 = -0.00273;
/// Just above the speed at the best slope.
const TOP_SPEED: f64 = 1.16;

pub(super) struct Campbell;

impl SlopeCost for Campbell {
    #[inline(always)]
    fn of_step<R: Real>(&self, length: R, slope: R) -> R {
        let degrees = real::atan(slope) * slope.alike(1.0_f64.to_degrees());
        let off_the_peak = (degrees - slope.alike(PEAK)) * slope.alike(WIDTH.recip());
        let curve = slope.alike(HEIGHT) / (slope.alike(1.0) + off_the_peak * off_the_peak);
        up_to(STEEPEST, slope, length / (curve + slope.alike(BASE) + slope.alike(PER_DEGREE) * degrees))
    }

    fn least_per_metre(&self) -> f64 {
        TOP_SPEED.recip()
    }

    fn unit(&self) -> WalkUnit {
        WalkUnit::Seconds
    }

    fn range(&self) -> Option<RangeInclusive<f64>> {
        Some(-STEEPEST..=STEEPEST)
    }
}
