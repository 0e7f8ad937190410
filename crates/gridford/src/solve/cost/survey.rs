//! The range of a grid's friction.

use std::ops::Range;

use fearless_simd::dispatch;

use crate::grid::Grid;
use crate::real::Real;
use crate::vector;

/// Of the cells that are no barriers.
#[derive(Clone, Copy)]
pub(super) struct Survey {
    pub least: f64,
    pub greatest: f64,
}

impl Survey {
    pub fn of(friction: &Grid) -> Self {
        let parts = friction.in_runs(|cells| Self::of_run(friction, cells));
        Self {
            least: parts.iter().map(|part| part.least).fold(f64::INFINITY, f64::min),
            greatest: parts.iter().map(|part| part.greatest).fold(0.0, f64::max),
        }
    }

    fn of_run(friction: &Grid, cells: Range<usize>) -> Self {
        /// Enough separate running figures to keep vector units busy.
        const LANES: usize = 32;

        let (mut least, mut greatest) = ([f64::INFINITY; LANES], [0.0; LANES]);
        dispatch!(vector::level(), _ => friction.scan_run(cells, #[inline(always)] |_, values| {
            let (whole, rest) = values.as_chunks::<LANES>();
            let mut last = [f64::NAN; LANES];
            last[..rest.len()].copy_from_slice(rest);
            for values in whole.iter().chain([&last]) {
                for lane in 0..LANES {
                    least[lane] = values[lane].lesser(least[lane]);
                    greatest[lane] = if values[lane] < f64::INFINITY { values[lane] } else { 0.0 }.greater(greatest[lane]);
                }
            }
            None::<()>
        }));
        Self {
            least: least.into_iter().fold(f64::INFINITY, f64::min),
            greatest: greatest.into_iter().fold(0.0, f64::max),
        }
    }

    /// The friction, if it is the same everywhere.
    pub fn even(self) -> Option<f64> {
        (self.least == self.greatest).then_some(self.least)
    }
}
