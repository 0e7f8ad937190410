//! Arithmetic that is written once for single numbers and for vectors, and gives the same bits on any processor.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::{Simd, f64x8, prelude::*, u64x8};

/// One number or eight.
pub(crate) trait Real:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
    /// `number`, in the same form as this.
    fn alike(self, number: f64) -> Self;
    /// A vector may hold no NaN here, since processors disagree on it. A single `self` that is NaN gives `other`.
    fn lesser(self, other: Self) -> Self;
    /// As [`Real::lesser`].
    fn greater(self, other: Self) -> Self;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    /// `then` where this is at most `bound`, and `otherwise` elsewhere and for NaN.
    fn if_at_most(self, bound: Self, then: Self, otherwise: Self) -> Self;
    /// The number whose exponent is the lowest bits of this one, and whose other bits are 0.
    fn low_bits_as_exponent(self) -> Self;
    /// For what no vector can do, such as a search.
    fn lane_by_lane(self, work: impl Fn(f64) -> f64) -> Self;

    /// This where `value <= bound`, and +∞ elsewhere.
    #[inline(always)]
    fn only_if_at_most(self, value: Self, bound: Self) -> Self {
        value.if_at_most(bound, self, self.alike(f64::INFINITY))
    }

    #[inline(always)]
    fn nan_as_infinity(self) -> Self {
        self.only_if_at_most(self, self)
    }
}

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

impl Real for f64 {
    #[inline(always)]
    fn alike(self, number: f64) -> Self {
        number
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn if_at_most(self, bound: Self, then: Self, otherwise: Self) -> Self {
        if self <= bound { then } else { otherwise }
    }

    #[inline(always)]
    fn low_bits_as_exponent(self) -> Self {
        Self::from_bits(self.to_bits() << FRACTION_BITS)
    }

    #[inline(always)]
    fn lane_by_lane(self, work: impl Fn(f64) -> f64) -> Self {
        work(self)
    }

    #[inline(always)]
    fn nan_as_infinity(self) -> Self {
        self.lesser(Self::INFINITY)
    }
}

impl<S: Simd> Real for f64x8<S> {
    #[inline(always)]
    fn alike(self, number: f64) -> Self {
        Self::splat(self.simd, number)
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        self.max(other)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        SimdBase::abs(self)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        SimdFloat::sqrt(self)
    }

    #[inline(always)]
    fn if_at_most(self, bound: Self, then: Self, otherwise: Self) -> Self {
        self.simd_le(bound).select(then, otherwise)
    }

    #[inline(always)]
    fn low_bits_as_exponent(self) -> Self {
        (self.bitcast::<u64x8<S>>() << FRACTION_BITS).bitcast()
    }

    #[inline(always)]
    fn lane_by_lane(self, work: impl Fn(f64) -> f64) -> Self {
        Self::load_array(self.simd, self.to_array().map(work))
    }
}

/// e to a `power` of 0 or more, to within two units in the last place. It is +∞ for NaN.
///
/// It is our own because that of `libm` takes one number at a time. The power is cut into a multiple of ln 2 and a
/// small rest (Cody and Waite 1980), whose Taylor series is summed.
#[inline(always)]
pub(crate) fn exp<R: Real>(power: R) -> R {
    /// The first 32 bits of ln 2, whose multiples are exact, and the others.
    const LN_2: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
    /// Adding 2⁵² rounds to a whole number, and leaves it in the lowest bits. 1022 more is the exponent of a half.
    const ROUNDER: f64 = (1_u64 << FRACTION_BITS) as f64 + 1022.0;
    /// Beyond the greatest power with a finite result.
    const TOO_GREAT: f64 = 710.0;
    /// The terms of the series that follow 1 + x. The next would be under 2⁻⁵⁷.
    const TERMS: [f64; 12] = {
        let (mut terms, mut factorial, mut at) = ([0.0; 12], 1.0, 0);
        while at < terms.len() {
            factorial *= (at + 2) as f64;
            terms[at] = 1.0 / factorial;
            at += 1;
        }
        terms
    };

    let rounded = power * power.alike(std::f64::consts::LOG2_E) + power.alike(ROUNDER);
    let doublings = rounded - power.alike(ROUNDER);
    let rest = power - doublings * power.alike(LN_2[0]) - doublings * power.alike(LN_2[1]);
    // Terms are summed in pairs, and those in pairs (Estrin 1960), which halves the wait.
    let square = rest * rest;
    let fourth = square * square;
    let tail = cubic(&TERMS[..4], rest, square)
        + fourth * (cubic(&TERMS[4..8], rest, square) + fourth * cubic(&TERMS[8..], rest, square));
    let series = power.alike(1.0) + (rest + square * tail);
    ((series + series) * rounded.low_bits_as_exponent()).only_if_at_most(power, power.alike(TOO_GREAT))
}

#[inline(always)]
fn cubic<R: Real>(terms: &[f64], x: R, square: R) -> R {
    (x.alike(terms[0]) + x * x.alike(terms[1])) + square * (x.alike(terms[2]) + x * x.alike(terms[3]))
}

/// By Horner's rule. The constant term comes first.
#[inline(always)]
pub(crate) fn polynomial<R: Real>(terms: &[f64], x: R) -> R {
    let mut sum = x.alike(terms[terms.len() - 1]);
    for &term in terms.iter().rev().skip(1) {
        sum = sum * x + x.alike(term);
    }
    sum
}

/// The arctangent of a `slope` from -0.6 to 0.6, in radians. The angle is halved, and its Taylor series is summed.
#[inline(always)]
pub(crate) fn atan<R: Real>(slope: R) -> R {
    /// They are doubled, to undo the halving. The next would add less than 2⁻⁵³.
    const TERMS: [f64; 14] = {
        let (mut terms, mut at) = ([0.0; 14], 0);
        while at < terms.len() {
            terms[at] = (if at % 2 == 0 { 2.0 } else { -2.0 }) / (2 * at + 1) as f64;
            at += 1;
        }
        terms
    };

    let one = slope.alike(1.0);
    let half = slope / (one + (one + slope * slope).sqrt());
    half * polynomial(&TERMS, half * half)
}

#[test]
fn atan_is_within_four_units_of_libm() {
    for slope in (-60_000..=60_000).map(|step| f64::from(step) * 1e-5) {
        assert!(atan(slope).to_bits().abs_diff(libm::atan(slope).to_bits()) <= 4, "{slope}");
    }
}

#[test]
fn exp_is_within_two_units_of_libm() {
    let powers = (0..200_000).flat_map(|step| [f64::from(step) * 0.003_557_1, f64::from(step) * 1e-5]);
    for power in powers.chain([1e-300, 709.782_712_893_384, 709.79, 1e300, f64::INFINITY]) {
        assert!(exp(power).to_bits().abs_diff(libm::exp(power).to_bits()) <= 2, "{power}");
    }
    assert_eq!([exp(0.0), exp(f64::NAN)], [1.0, f64::INFINITY]);
}
