//! `--max`: a bare number, or a duration.

use std::str::FromStr;

use super::{Failure, Settings};
use crate::tables::tides::parse_duration;
use crate::units::Distance;

#[derive(Clone, Copy)]
pub struct Limit {
    value: f64,
    is_duration: bool,
}

impl FromStr for Limit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let limit = match text.trim().parse() {
            Ok(value) => Some(Self { value, is_duration: false }),
            Err(_) => parse_duration(text).ok().map(|value| Self { value, is_duration: true }),
        };
        limit.filter(|limit| !limit.value.is_nan()).ok_or(match text.parse() {
            Ok(Distance { unit: Some(_), .. }) => {
                "a level is a bare number, in the grid's own unit, and a duration is written as in 25h or 90min"
            }
            _ => "this is neither a number nor a duration such as 25h",
        })
    }
}

impl Limit {
    /// In the unit of the rule's values.
    pub fn under(self, settings: &Settings) -> Result<f64, Failure> {
        match settings {
            Settings::Tide(tide) if tide.table.arrive_by.is_some() => {
                Err(Failure::new("--arrive-by is a limit already, so it takes no --max"))
            }
            _ if self.is_duration && !settings.is_in_seconds() => Err(Failure::new(
                "--max is a duration, but values are seconds only for a walk, or for tide with a speed",
            )),
            _ => Ok(self.value),
        }
    }
}
