//! What a step does to a value, written once for single numbers and for vectors.

use std::ops::{Add, Mul, Neg};

use fearless_simd::{Simd, f64x8, prelude::*};

use crate::grid::Grid;

/// One number or eight. None is ever NaN, so that every processor agrees on which of two is greater.
pub(in crate::solve) trait Real:
    Copy + Add<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    /// `number`, in the same form as this.
    fn alike(self, number: f64) -> Self;
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    /// This where `value <= bound`, and +∞ elsewhere.
    fn only_if_at_most(self, value: Self, bound: Self) -> Self;
}

/// Here `self` may be NaN after all: `lesser` and `greater` then give `other`.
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
    fn only_if_at_most(self, value: Self, bound: Self) -> Self {
        if value <= bound { self } else { f64::INFINITY }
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
    fn only_if_at_most(self, value: Self, bound: Self) -> Self {
        value.simd_le(bound).select(self, self.alike(f64::INFINITY))
    }
}

/// What values spread through.
///
/// Each cell has a *term*: one number that says all that a step needs to know of it. Greater is worse, and +∞
/// is a barrier. Each step has a *span*, which says all that it needs to know of its length. A step that cannot
/// be made arrives at +∞.
pub(in crate::solve) trait Medium {
    /// Whether a span depends on the length alone, so that tiles can be swept.
    const IS_LOCAL: bool = true;

    fn grid(&self) -> &Grid<'_>;

    /// The term of a cell that holds `value`, which is NaN for NoData.
    fn term(&self, value: f64) -> f64;

    /// Reads the terms of a rectangle, as [`Grid::read_rows`] reads its values.
    #[inline(always)]
    fn read_terms<const N: usize>(&self, first: usize, width: usize, rows: &mut [[f64; N]]) {
        self.grid().read_rows(first, width, rows);
        for row in rows {
            for value in &mut row[..width] {
                *value = self.term(*value);
            }
        }
    }

    fn term_at(&self, cell: usize) -> f64 {
        let mut term = [[0.0]];
        self.read_terms(cell, 1, &mut term);
        term[0][0]
    }

    fn can_start(term: f64) -> bool {
        term < f64::INFINITY
    }

    fn span(&self, length: f64) -> f64;

    #[inline(always)]
    fn span_between(&self, _from: usize, _to: usize, length: f64) -> f64 {
        self.span(length)
    }

    /// The value after a step between cells with the terms `from` and `to`.
    fn step<R: Real>(value: R, from: R, to: R, span: R) -> R;

    /// What becomes of a diagonal step's `arrival`, given the term that counts of the two beside it.
    fn past_corner<R: Real>(arrival: R, corner: R) -> R;

    /// Whether [`Medium::past_corner`] can change anything where no term exceeds `worst`.
    fn heeds_corners(_worst: f64) -> bool {
        true
    }
}
