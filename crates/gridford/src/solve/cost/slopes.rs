//! The slopes of a walk's steps, and their prices for several vectors at a time.

use fearless_simd::{Simd, f64x8};

use crate::real::Real;
use crate::rules::Cost;
use crate::solve::sweep::{ROW_VECTORS, StepRow};

/// The slope of a step as one travels it, given the `rise` in the direction of the search.
#[inline(always)]
pub(super) fn slope<R: Real>(rule: &Cost, length: R, rise: R) -> R {
    rise * length.alike(if rule.reverse { -rule.height_unit } else { rule.height_unit }) / length
}

/// What steps of these lengths and rises cost a walker, at a friction of 1.
///
/// It holds the formulas of all the models, so its callers share it.
#[inline(never)]
pub(super) fn sloped<S: Simd>(
    rule: &Cost,
    lengths: &[f64x8<S>; ROW_VECTORS],
    rises: &[f64x8<S>; ROW_VECTORS],
) -> [f64x8<S>; ROW_VECTORS] {
    let model = rule.slope_model.as_ref().expect("it is a walk");
    lengths[0].simd.vectorize(
        #[inline(always)]
        || {
            let (length, rise) = (StepRow::of(*lengths), StepRow::of(*rises));
            model.of_step(length, slope(rule, length, rise)).vectors()
        },
    )
}
