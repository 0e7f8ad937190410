//! The range of a grid's values. A grid keeps it, and hands it on to the rules that are made from it later.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::Grid;
use super::value_range::ValueRange;
use crate::runtime::vector;

impl Grid<'_> {
    pub(crate) fn extremes(&self) -> Option<(f64, f64)> {
        let ValueRange { least, greatest, .. } = self.value_range();
        (least <= greatest).then_some((least, greatest))
    }

    pub(crate) fn value_range(&self) -> ValueRange {
        *self.value_range.get_or_init(|| {
            let parts =
                self.in_runs(|cells| dispatch!(vector::level(), simd => self.value_range_of(simd, cells)));
            parts.into_iter().fold(ValueRange::OF_NOTHING, ValueRange::with)
        })
    }

    /// The vectors are explicit, since the compiler makes none for such running figures.
    #[inline(always)]
    fn value_range_of<S: Simd>(&self, simd: S, cells: Range<usize>) -> ValueRange {
        const CHUNK: usize = 256;
        const LANES: usize = 8;

        let mut buffer = [0.0; CHUNK];
        let [top, bottom] = [f64x8::splat(simd, f64::INFINITY), f64x8::splat(simd, f64::NEG_INFINITY)];
        let (mut least, mut greatest, mut greatest_finite) = (top, bottom, bottom);
        for first in cells.clone().step_by(CHUNK) {
            let count = CHUNK.min(cells.end - first);
            let chunk = &mut buffer[..count.next_multiple_of(LANES)];
            self.read(first, &mut chunk[..count]);
            chunk[count..].fill(f64::NAN);
            for values in chunk.chunks_exact(LANES) {
                let values = f64x8::from_slice(simd, values);
                let is_number = values.simd_eq(values);
                least = least.min(is_number.select(values, top));
                greatest = greatest.max(is_number.select(values, bottom));
                greatest_finite = greatest_finite.max(values.simd_lt(top).select(values, bottom));
            }
        }
        // Processors disagree on which zero is the lesser. Adding 0 leaves only one.
        ValueRange {
            least: least.reduce_min() + 0.0,
            greatest: greatest.reduce_max() + 0.0,
            greatest_finite: greatest_finite.reduce_max() + 0.0,
        }
    }
}

#[test]
fn extremes_are_those_of_the_summary_at_every_length() {
    vector::forced::at_each_level(|| {
        for cells in [0, 1, 15, 16, 17, 513, 1100] {
            let value =
                |cell: usize| if cell.is_multiple_of(7) { f32::NAN } else { (cell * 37 % 101) as f32 - 50.0 };
            let values = Vec::from_iter((0..cells).map(value));
            let wide = Vec::from_iter(values.iter().map(|&value| f64::from(value)));
            for grid in [Grid::new(1, cells, &values[..]).unwrap(), Grid::new(cells, 1, wide).unwrap()] {
                assert_eq!(grid.extremes(), grid.summary().min.zip(grid.summary().max));
            }
        }
    });
}

#[test]
fn extremes_follow_the_cells_that_are_avoided() {
    let mut grid = Grid::new(1, 3, vec![1.0, 2.0, f64::INFINITY]).unwrap();
    assert_eq!((grid.extremes(), grid.value_range().greatest_finite), (Some((1.0, f64::INFINITY)), 2.0));
    grid.avoid(&[0, 2]);
    assert_eq!(grid.extremes(), Some((2.0, 2.0)));
    assert_eq!(grid.avoiding_nothing().extremes(), Some((1.0, f64::INFINITY)));
}
