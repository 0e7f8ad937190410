//! A model of slopes that is given as a table.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::cost::{SLOPE_ROUNDING, SlopeCost, WalkUnit};
use crate::error::{Error, bad_option};
use crate::real::Real;

/// Speeds or costs at some slopes, which are the rise over the run, and negative downhill.
///
/// It is linear between its rows, and a step beyond the first or the last is a barrier.
///
/// ```
/// use gridford::{SlopeModel, SlopeTable};
///
/// let mule = SlopeModel::Table(SlopeTable::of_speeds(&[(-0.25, 1.0), (0.0, 1.5), (0.5, 0.5)])?);
/// assert_eq!([0.25, -0.5].map(|slope| mule.per_metre(slope)), [1.0, f64::INFINITY]);
/// # Ok::<(), gridford::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SlopeTable {
    rows: Arc<[(f64, f64)]>,
    has_speeds: bool,
    unit: WalkUnit,
    least: f64,
}

impl SlopeTable {
    /// From ascending slopes, each with a speed in horizontal metres a second. A speed of 0 is a barrier.
    ///
    /// # Errors
    /// If there are fewer than two rows, the slopes do not ascend, or a speed is negative or not finite.
    pub fn of_speeds(rows: &[(f64, f64)]) -> Result<Self, Error> {
        Self::new(rows, true, WalkUnit::Seconds)
    }

    /// From ascending slopes, each with the cost of a horizontal metre. Infinity is a barrier.
    ///
    /// # Errors
    /// If there are fewer than two rows, the slopes do not ascend, or a cost is negative or NaN.
    pub fn of_costs(rows: &[(f64, f64)], unit: WalkUnit) -> Result<Self, Error> {
        Self::new(rows, false, unit)
    }

    fn new(rows: &[(f64, f64)], has_speeds: bool, unit: WalkUnit) -> Result<Self, Error> {
        if rows.len() < 2 || !rows.iter().all(|row| row.0.is_finite()) || !rows.is_sorted_by(|a, b| a.0 < b.0)
        {
            return bad_option("model", "needs two or more slopes, which are finite and ascend");
        }
        let (what, greatest) = if has_speeds { ("speed", f64::MAX) } else { ("cost", f64::INFINITY) };
        if let Some((slope, value)) = rows.iter().find(|row| !(0.0..=greatest).contains(&row.1)) {
            return bad_option(
                "model",
                format!("gives a slope of {slope} the {what} {value}, which cannot be"),
            );
        }
        // Adding zero turns -0, which would divide to -∞, into 0.
        let rows = Arc::from_iter(rows.iter().map(|&(slope, value)| (slope, value + 0.0)));
        let costs = rows.iter().map(|row| if has_speeds { row.1.recip() } else { row.1 });
        Ok(Self { least: costs.fold(f64::MAX, f64::min), rows, has_speeds, unit })
    }

    #[inline(never)]
    fn per_metre(&self, slope: f64) -> f64 {
        let (below, above) =
            self.rows.split_at(self.rows.partition_point(|row| row.0 < slope - SLOPE_ROUNDING));
        let value = match (below.last(), above.first()) {
            (_, Some(&(at, value))) if at <= slope + SLOPE_ROUNDING => value,
            (Some(&(from, first)), Some(&(to, second))) => {
                let share = (slope - from) / (to - from);
                (1.0 - share) * first + share * second
            }
            _ => return f64::INFINITY,
        };
        let cost = if self.has_speeds { value.recip() } else { value };
        cost.nan_as_infinity().max(self.least)
    }
}

impl SlopeCost for SlopeTable {
    #[inline(always)]
    fn of_step<R: Real>(&self, length: R, slope: R) -> R {
        length * slope.lane_by_lane(|slope| self.per_metre(slope))
    }

    fn least_per_metre(&self) -> f64 {
        self.least
    }

    fn unit(&self) -> WalkUnit {
        self.unit
    }

    fn range(&self) -> Option<RangeInclusive<f64>> {
        Some(self.rows[0].0..=self.rows[self.rows.len() - 1].0)
    }
}
