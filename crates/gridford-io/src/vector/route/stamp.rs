//! The times of a route under a tide table.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::tables::tides::Clock;

/// A moment on a table's clock.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Time {
    /// In ISO 8601, to the second, with the offset if the zone is known.
    Dated(String),
    /// For a table whose times are bare numbers, in their unit.
    Count(f64),
}

impl Time {
    pub fn of(clock: &Clock, time: f64) -> Self {
        Self::exactly(clock, if clock.iso(time).is_some() { time.round() } else { time })
    }

    /// With any milliseconds.
    pub fn exactly(clock: &Clock, time: f64) -> Self {
        clock.iso(time).map_or_else(|| Self::Count(time / one_count(clock)), Self::Dated)
    }
}

/// The seconds in the unit of a table whose times are bare numbers.
pub fn one_count(clock: &Clock) -> f64 {
    clock.parse("1").unwrap_or(1.0)
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dated(text) => text.fmt(f),
            Self::Count(count) => count.fmt(f),
        }
    }
}

/// When a cell of a route is reached, and for how many seconds one waits there. Users' pickles hold these.
#[derive(Serialize, Deserialize)]
pub struct Stamp {
    pub time: Time,
    pub utc: Option<String>,
    pub wait: f64,
    pub utc_after_wait: Option<String>,
}
