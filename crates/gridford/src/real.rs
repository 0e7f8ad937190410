//! Arithmetic that is written once for single numbers and for vectors, and gives the same bits on any processor.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::{Simd, f64x8, prelude::*, u64x8};

use crate::runtime::vector;

/// One number or eight.
pub(crate) trait Real:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
    const IS_INTERLEAVED: bool = false;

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

    /// As [`vector::in_own_frame`].
    #[inline(always)]
    fn in_own_frame<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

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

    #[inline(always)]
    fn in_own_frame<T>(self, work: impl FnOnce() -> T) -> T {
        vector::in_own_frame(self.simd, work)
    }
}

/// Two of another kind, whose operations take turns. A long formula then never waits for its last result.
#[derive(Clone, Copy)]
pub(crate) struct Interleaved<R>(pub R, pub R);

/// Methods that are applied to each half.
macro_rules! by_halves {
    ($($method:ident($($other:ident),*))*) => {$(
        #[inline(always)]
        fn $method(self, $($other: Self),*) -> Self {
            Self(self.0.$method($($other.0),*), self.1.$method($($other.1),*))
        }
    )*};
    ($($operator:ident::$method:ident($($other:ident)?))*) => {$(
        impl<R: Real> $operator for Interleaved<R> {
            type Output = Self;
            by_halves!($method($($other)?));
        }
    )*};
}

by_halves!(Add::add(other) Sub::sub(other) Mul::mul(other) Div::div(other) Neg::neg());

impl<R: Real> Real for Interleaved<R> {
    const IS_INTERLEAVED: bool = true;

    by_halves!(lesser(other) greater(other) abs() sqrt() if_at_most(bound, then, otherwise) low_bits_as_exponent());

    #[inline(always)]
    fn alike(self, number: f64) -> Self {
        Self(self.0.alike(number), self.0.alike(number))
    }

    #[inline(always)]
    fn lane_by_lane(self, work: impl Fn(f64) -> f64) -> Self {
        Self(self.0.lane_by_lane(&work), self.1.lane_by_lane(&work))
    }

    #[inline(always)]
    fn in_own_frame<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.in_own_frame(work)
    }
}

/// 2 to a `power` of -½ or more, to within three units in the last place. It is +∞ for NaN.
///
/// It is our own because that of `libm` takes one number at a time.
#[inline(always)]
pub(crate) fn exp2<R: Real>(power: R) -> R {
    exp2_and_inverse(power)[0]
}

/// The same, and 2 to the opposite power. That is right only for a `power` between -½ and ½.
///
/// The power is cut into a whole number and a rest. The even and the odd terms of the rest's Taylor series are summed
/// apart, so its opposite needs only their difference.
#[inline(always)]
pub(crate) fn exp2_and_inverse<R: Real>(power: R) -> [R; 2] {
    /// Adding 2⁵² rounds to a whole number, and leaves it in the lowest bits. 1023 more is the exponent of 1.
    const ROUNDER: f64 = (1_u64 << FRACTION_BITS) as f64 + 1023.0;
    /// Its exponent is that of infinity.
    const TOO_GREAT: f64 = 1024.0;
    /// Those of the even powers, and of the odd ones. The next would be under 2⁻⁵².
    const TERMS: ([f64; 7], [f64; 6]) = {
        let (mut even, mut odd, mut at) = ([1.0; 7], [0.0; 6], 0);
        while at < odd.len() {
            odd[at] = even[at] * std::f64::consts::LN_2 / (2 * at + 1) as f64;
            even[at + 1] = odd[at] * std::f64::consts::LN_2 / (2 * at + 2) as f64;
            at += 1;
        }
        (even, odd)
    };

    let power = power.if_at_most(power.alike(TOO_GREAT), power, power.alike(TOO_GREAT));
    let rounded = power + power.alike(ROUNDER);
    let rest = power - (rounded - power.alike(ROUNDER));
    let (even, odd) = (polynomial(&TERMS.0, rest * rest), rest * polynomial(&TERMS.1, rest * rest));
    [(even + odd) * rounded.low_bits_as_exponent(), even - odd]
}

/// By Horner's rule. The constant term comes first.
#[inline(always)]
pub(crate) fn polynomial<R: Real>(terms: &[f64], x: R) -> R {
    // Hidden terms keep the compiler from unrolling the loop, which would undo the interleaving.
    let terms = if R::IS_INTERLEAVED { std::hint::black_box(terms) } else { terms };
    let (&last, others) = terms.split_last().expect("there is a constant term");
    let mut sum = x.alike(last);
    for &term in others.iter().rev() {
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
fn exp2_is_within_three_units_of_libm() {
    let powers = (0..200_000).flat_map(|step| [f64::from(step) * 0.005_117, f64::from(step) * 1e-5 - 0.5]);
    for power in powers.chain([1e-300, 1023.49, 1024.0, 1e300, f64::INFINITY]) {
        assert!(exp2(power).to_bits().abs_diff(libm::exp2(power).to_bits()) <= 3, "{power}");
        assert!(power.abs() >= 0.5 || exp2_and_inverse(power)[1] == exp2(-power), "{power}");
    }
    assert_eq!([exp2(0.0), exp2(f64::NAN)], [1.0, f64::INFINITY]);
}
