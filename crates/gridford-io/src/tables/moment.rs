//! Moments on a tide table's clock, as routes and reports give them.

use super::tides::Clock;
use crate::vector::Time;

impl Time {
    /// To the second, if the table has dates.
    pub fn of(clock: &Clock, time: f64) -> Self {
        Self::rounded(clock, time, |_, time| time.round())
    }

    /// As [`Time::of`], by a rounding of the caller's.
    pub fn rounded(clock: &Clock, time: f64, round: fn(&Clock, f64) -> f64) -> Self {
        Self::exactly(clock, if clock.iso(time).is_some() { round(clock, time) } else { time })
    }

    /// With any milliseconds.
    pub fn exactly(clock: &Clock, time: f64) -> Self {
        clock.iso(time).map_or_else(|| Self::Count(time / one_count(clock)), Self::Dated)
    }
}

/// The seconds in the unit of a table whose times are bare numbers.
pub fn one_count(clock: &Clock) -> f64 {
    clock.count.unwrap_or(1.0)
}
