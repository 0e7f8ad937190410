//! The range of a grid's values. A grid keeps it, and hands it on to the rules that are made from it later.

use std::ops::Range;

use fearless_simd::dispatch;

use super::value_range::ValueRange;
use super::{Float, Grid};
use crate::runtime::vector;

impl Grid<'_> {
    pub(crate) fn extremes(&self) -> Option<(f64, f64)> {
        let ValueRange { least, greatest, .. } = self.value_range();
        (least <= greatest).then_some((least, greatest))
    }

    pub(crate) fn value_range(&self) -> ValueRange {
        *self.value_range.get_or_init(|| {
            let parts = self.in_runs(|cells| match self.fits_f32() {
                true => self.value_range_of::<f32, 16>(cells),
                false => self.value_range_of::<f64, 8>(cells),
            });
            parts.into_iter().fold(ValueRange::OF_NOTHING, ValueRange::with)
        })
    }

    /// Separate running figures in so many `LANES` keep the vector units busy.
    fn value_range_of<F: Float, const LANES: usize>(&self, cells: Range<usize>) -> ValueRange {
        const CHUNK: usize = 512;

        let mut buffer = [F::ZERO; CHUNK];
        let (mut least, mut greatest) = ([F::INFINITY; LANES], [F::NEG_INFINITY; LANES]);
        let mut greatest_finite = greatest;
        dispatch!(vector::level(), _ => for first in cells.clone().step_by(CHUNK) {
            let count = CHUNK.min(cells.end - first);
            let chunk = &mut buffer[..count.next_multiple_of(LANES)];
            self.read(first, &mut chunk[..count]);
            chunk[count..].fill(F::NAN);
            for values in chunk.as_chunks::<LANES>().0 {
                for (lane, &value) in values.iter().enumerate() {
                    least[lane] = value.lower(least[lane]);
                    greatest[lane] = value.higher(greatest[lane]);
                    let finite = if value < F::INFINITY { value } else { F::NEG_INFINITY };
                    greatest_finite[lane] = finite.higher(greatest_finite[lane]);
                }
            }
        });
        ValueRange {
            least: least.into_iter().fold(F::INFINITY, F::lower).to_f64(),
            greatest: greatest.into_iter().fold(F::NEG_INFINITY, F::higher).to_f64(),
            greatest_finite: greatest_finite.into_iter().fold(F::NEG_INFINITY, F::higher).to_f64(),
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
