//! The times of a route under a tide table.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A moment on a table's clock.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Time {
    /// In ISO 8601, to the second, with the offset if the zone is known.
    Dated(String),
    /// For a table whose times are bare numbers, in their unit.
    Count(f64),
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
