//! The even scale on which the x, or the y, of a grid's points lie.

use crate::prelude::*;

/// The share of a cell by which a point may miss its centre, since coordinates are printed rounded.
const SLACK: f64 = 0.05;

/// Coordinates that differ by less than this share of their size are one, computed in two ways.
const NOISE: f64 = 1e-12;

/// The centres of the columns, or of the rows.
#[derive(Clone, Copy)]
pub(super) struct EvenScale {
    pub first: f64,
    /// It is 0 if there is only one.
    pub step: f64,
    pub count: usize,
}

impl EvenScale {
    /// The scale whose step is the usual gap between coordinates. Any longer gap leaves some cells out.
    ///
    /// If there is none, it gives the ends of the gap that fits worst, and the median gap.
    pub fn through(mut coordinates: Vec<f64>) -> Result<Self, [f64; 3]> {
        coordinates.sort_unstable_by(f64::total_cmp);
        let (first, last) = (coordinates[0], coordinates[coordinates.len() - 1]);
        let noise = NOISE * first.abs().max(last.abs());
        coordinates.dedup_by(|later, earlier| *later - *earlier <= noise);
        let gaps = || coordinates.windows(2).map(|pair| pair[1] - pair[0]);
        let Some(least) = gaps().reduce(f64::min) else { return Ok(Self { first, step: 0.0, count: 1 }) };
        // Each gap is rounded, but their mean is not, so it can measure a gap of many cells.
        let single = || gaps().filter(|&gap| gap < 1.5 * least);
        let usual = single().sum::<f64>() / single().count() as f64;
        let steps = gaps().map(|gap| (gap / usual).round()).sum::<f64>();
        let scale = Self { first, step: (last - first) / steps, count: (steps + 1.0) as usize };
        let misfit = |cells: f64| (cells - cells.round()).abs();
        if !coordinates.iter().any(|at| misfit((at - first) / scale.step) > SLACK) {
            return Ok(scale);
        }
        let mut sorted = soft::collect(gaps());
        let middle = (sorted.len() - 1) / 2;
        let median = *sorted.select_nth_unstable_by(middle, f64::total_cmp).1;
        let badness = |gap: f64| if gap < 0.5 * median { 1.0 } else { misfit(gap / median) };
        let worst = coordinates
            .windows(2)
            .rev()
            .max_by_key(|pair| (100.0 * badness(pair[1] - pair[0])).round() as u8);
        Err(worst.map_or([first, last, median], |pair| [pair[0], pair[1], median]))
    }

    /// A single row or column has square cells.
    pub fn or_like(self, other: Self) -> Result<Self> {
        match (self.count, other.count) {
            (0, _) | (_, 0) => bail!("its coordinates put the grid at infinity"),
            (1, 1) => bail!("it has only one point, which gives its cell no size"),
            (1, _) => Ok(Self { step: other.step, ..self }),
            _ => Ok(self),
        }
    }

    pub fn index_of(self, coordinate: f64) -> usize {
        (((coordinate - self.first) / self.step).round() as usize).min(self.count - 1)
    }
}
