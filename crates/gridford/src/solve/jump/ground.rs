//! Which cells are ground, as bits.

use fearless_simd::{Simd, prelude::*, u8x32};

use super::blocks::{Layout, Plane, WIDTH};
use crate::grid::Float;
use crate::rules::{Ground, Jump};

#[inline(always)]
pub(super) fn plane<S: Simd>(simd: S, rule: &Jump) -> Plane {
    if rule.grid.fits_f32() { plane_as::<S, f32>(simd, rule) } else { plane_as::<S, f64>(simd, rule) }
}

/// The least and the greatest value of each run of values that are ground.
fn ranges(ground: &Ground) -> Vec<(f64, f64)> {
    let above = |bound: f64| (bound < f64::INFINITY).then_some((bound.next_up(), f64::INFINITY));
    let below = |bound: f64| (bound > f64::NEG_INFINITY).then_some((f64::NEG_INFINITY, bound.next_down()));
    match *ground {
        Ground::Except(other) if other.is_nan() => vec![(f64::NEG_INFINITY, f64::INFINITY)],
        Ground::Except(other) => below(other).into_iter().chain(above(other)).collect(),
        Ground::Among(ref classes) => classes.iter().map(|&class| (class, class)).collect(),
        Ground::AtLeast(bound) => vec![(bound, f64::INFINITY)],
        Ground::Above(bound) => Vec::from_iter(above(bound)),
        Ground::AtMost(bound) => vec![(f64::NEG_INFINITY, bound)],
        Ground::Below(bound) => Vec::from_iter(below(bound)),
    }
}

#[inline(always)]
fn plane_as<S: Simd, F: Float>(simd: S, rule: &Jump) -> Plane {
    let layout = Layout::new(rule.grid.shape());
    let narrowed = |(least, greatest): (f64, f64)| (F::ZERO - F::at_most(-least), F::at_most(greatest));
    let ranges = Vec::from_iter(ranges(&rule.ground).into_iter().map(narrowed));
    let mut plane = Plane::new(layout);
    let mut values = vec![F::NAN; layout.strips * WIDTH];
    let mut flags = vec![0_u8; values.len()];
    for row in 0..layout.shape.rows {
        rule.grid.read(row * layout.shape.cols, &mut values[..layout.shape.cols]);
        flags.fill(0);
        for &(least, greatest) in &ranges {
            for (flag, &value) in flags.iter_mut().zip(&values) {
                *flag |= u8::from((value >= least) & (value <= greatest));
            }
        }
        for (strip, flags) in flags.chunks_exact(WIDTH).enumerate() {
            plane.words_mut()[layout.word(strip, row)] =
                u8x32::from_slice(simd, flags).simd_ne(0).to_bitmask() as u32;
        }
    }
    plane
}
