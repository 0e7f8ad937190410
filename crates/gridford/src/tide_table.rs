//! The water's level through time.

use std::f64::consts::PI;
use std::sync::Arc;

use crate::error::{Error, bad_option};

/// Rows must be this many seconds apart, and this near to time 0, so that rounding keeps them in order.
const LEAST_STEP: f64 = 5e-4;
const MOST_SECONDS: f64 = 1e11;
/// No difference of two such levels overflows.
const HIGHEST_LEVEL: f64 = 1e300;

/// How the level moves from one row of a [`TideTable`] to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Curve {
    /// In a straight line, for frequent readings.
    Linear,
    /// Along half a cosine, for highs and lows.
    Cosine,
}

impl Curve {
    /// The share of a change that is made after a share of its time.
    fn change_after(self, time: f64) -> f64 {
        if self == Self::Linear { time } else { 0.5 - 0.5 * libm::cos(PI * time) }
    }

    /// The reverse of [`Curve::change_after`].
    #[inline(always)]
    pub(crate) fn time_for(self, change: f64) -> f64 {
        if self == Self::Linear { change } else { libm::acos(1.0 - 2.0 * change) / PI }
    }
}

/// Water levels at some times, and a curve between them. A [`Passage`](crate::Passage) is planned on one.
#[derive(Clone, Debug)]
pub struct TideTable {
    pub(crate) times: Arc<[f64]>,
    pub(crate) levels: Arc<[f64]>,
    pub(crate) curve: Curve,
}

impl TideTable {
    /// `times` are seconds on any clock. `levels` have the unit and the zero of the grid's heights.
    ///
    /// # Errors
    /// Unless there are two rows or more, of finite numbers, and times ascend by a millisecond or more.
    pub fn new(times: Vec<f64>, levels: Vec<f64>, curve: Curve) -> Result<Self, Error> {
        if times.len() != levels.len() {
            return bad_option("table", format!("has {} times, but {} levels", times.len(), levels.len()));
        }
        if times.len() < 2 {
            return bad_option("table", "must have two rows or more");
        }
        let beyond =
            |numbers: &[f64], most: f64| numbers.iter().copied().find(|it| it.is_nan() || it.abs() > most);
        if let Some(time) = beyond(&times, MOST_SECONDS) {
            return bad_option(
                "table",
                format!("has the time {time}, but seconds must be within {MOST_SECONDS:e} of 0"),
            );
        }
        if let Some(level) = beyond(&levels, HIGHEST_LEVEL) {
            return bad_option("table", format!("has the level {level:e}, which no water can have"));
        }
        if let Some(pair) = times.windows(2).find(|pair| pair[1] - pair[0] < LEAST_STEP) {
            return bad_option("table", format!("must ascend in time, but {} follows {}", pair[1], pair[0]));
        }
        Ok(Self { times: times.into(), levels: levels.into(), curve })
    }

    /// The first time and the last.
    pub fn span(&self) -> (f64, f64) {
        (self.times[0], self.times[self.times.len() - 1])
    }

    /// The level, if `time` is within the span.
    pub fn level_at(&self, time: f64) -> Option<f64> {
        let (first, last) = self.span();
        (first..=last).contains(&time).then(|| {
            let row = self.row_before(time);
            let share = (time - self.times[row]) / (self.times[row + 1] - self.times[row]);
            self.levels[row] + self.curve.change_after(share) * (self.levels[row + 1] - self.levels[row])
        })
    }

    /// The last row at or before `time` that has another after it, or the first row.
    pub(crate) fn row_before(&self, time: f64) -> usize {
        self.times[1..self.times.len() - 1].partition_point(|&other| other <= time)
    }
}
