//! The options of `tide`, and which of them go together.

use std::path::PathBuf;

use gridford::{Corners, Curve, Moves};

use super::{Choices, Failure};
use crate::TideOptions;
use crate::tables::tides::TimeKind;
use crate::units::{Distance, HeightUnit, Rate, Speed};

pub const CURVES: Choices<Curve> = &[("linear", Curve::Linear), ("cosine", Curve::Cosine)];

const NOTHING: Distance = Distance { number: 0.0, unit: None };

pub struct TideSettings {
    pub level: Option<Distance>,
    pub rise: Option<Rate>,
    pub speed: Option<Speed>,
    pub draft: Option<Distance>,
    pub on_foot: bool,
    pub wade: Option<Distance>,
    pub margin: Option<Distance>,
    pub positive_down: bool,
    pub height_unit: Option<HeightUnit>,
    pub moves: Option<Moves>,
    pub corners: Option<Corners>,
    pub no_heuristic: bool,
    /// Whether a second grid gives each cell's flooding time.
    pub closes: bool,
    pub last_safe: bool,
    pub table: Box<TableSettings>,
}

/// A tide table, and the options that need one.
pub struct TableSettings {
    pub source: Option<TableSource>,
    pub reading: TideOptions,
    pub curve: Option<Curve>,
    pub datum_offset: Option<Distance>,
    /// These two are as typed, since only the table's clock can read them.
    pub depart: Option<String>,
    pub arrive_by: Option<String>,
    pub windows: bool,
}

pub enum TableSource {
    File(PathBuf),
    Rows { times: Vec<f64>, levels: Vec<f64>, kind: TimeKind },
}

impl TideSettings {
    pub fn draft(&self) -> Distance {
        self.draft.unwrap_or(Distance { number: 1.0, unit: None })
    }

    pub fn wade(&self) -> Distance {
        self.wade.unwrap_or(NOTHING)
    }

    pub(super) fn level(&self) -> Distance {
        self.level.unwrap_or(NOTHING)
    }

    pub(super) fn margin(&self) -> Distance {
        self.margin.unwrap_or(NOTHING)
    }

    pub(super) fn rise(&self) -> Rate {
        self.rise.unwrap_or(Rate { number: 1.0, height: None, seconds: None })
    }

    pub fn has_table(&self) -> bool {
        self.table.source.is_some()
    }

    /// Whether the question is one that has no meaning without a goal.
    pub fn needs_goal(&self) -> bool {
        self.table.windows || self.table.arrive_by.is_some()
    }

    /// Whether the unit of the grid's heights matters.
    pub(crate) fn has_units(&self) -> bool {
        let heights = [self.level(), self.draft(), self.wade(), self.margin()];
        self.has_table() || self.rise().height.is_some() || heights.iter().any(|height| height.unit.is_some())
    }

    pub(super) fn check(&self) -> Result<(), Failure> {
        let problem = self.traveller_problem().or_else(|| match (self.has_table(), self.closes) {
            (true, _) => self.table_problem(),
            (false, true) => self.stray_option().or_else(|| self.closes_problem()),
            (false, false) => self.stray_option().or_else(|| self.rise_problem()),
        });
        problem.map_or(Ok(()), |problem| Err(Failure::new(problem)))
    }

    fn traveller_problem(&self) -> Option<String> {
        if self.on_foot {
            return self
                .draft
                .map(|_| "--draft is for a boat; with --on-foot, give the depth as --wade".into());
        }
        let flags =
            [("--wade", self.wade.is_some()), ("--closes", self.closes), ("--last-safe", self.last_safe)];
        first_given(&flags).map(|flag| format!("{flag} is for a walker, so it needs --on-foot"))
    }

    fn table_problem(&self) -> Option<String> {
        let others =
            [("--level", self.level.is_some()), ("--rise", self.rise.is_some()), ("--closes", self.closes)];
        if let Some(flag) = first_given(&others) {
            return Some(format!("--table gives the water at every moment, so it takes no {flag}"));
        }
        Some(String::from(if self.last_safe {
            "--last-safe is for water that only rises, so it takes no --table; for one journey, use --arrive-by"
        } else if self.speed.is_none() {
            "--table needs a speed, as in --speed 5kn"
        } else if self.table.depart.is_none() && self.table.arrive_by.is_none() {
            "--table needs a time: --depart for the earliest arrival, or --arrive-by for the latest departure"
        } else {
            return None;
        }))
    }

    fn stray_option(&self) -> Option<String> {
        let TableSettings { reading, curve, datum_offset, depart, arrive_by, windows, .. } = &*self.table;
        let flags = [
            ("--depart", depart.is_some()),
            ("--arrive-by", arrive_by.is_some()),
            ("--windows", *windows),
            ("--curve", curve.is_some()),
            ("--datum-offset", datum_offset.is_some()),
            ("--table-column", reading.column.is_some()),
            ("--table-unit", reading.unit.is_some()),
            ("--date-order", reading.date_order.is_some()),
            ("--time-zone", reading.time_zone.is_some()),
        ];
        first_given(&flags).map(|flag| format!("{flag} is for a tide table, so it needs --table"))
    }

    fn closes_problem(&self) -> Option<String> {
        let flags = [
            ("--level", self.level.is_some()),
            ("--rise", self.rise.is_some()),
            ("--wade", self.wade.is_some()),
            ("--margin", self.margin.is_some()),
            ("--positive-down", self.positive_down),
            ("--height-unit", self.height_unit.is_some()),
        ];
        match first_given(&flags) {
            Some(flag) => Some(format!("--closes alone says when each cell floods, so it takes no {flag}")),
            None => self
                .speed
                .is_none()
                .then(|| "--closes is in seconds, so it needs a speed, as in --speed 4km/h".into()),
        }
    }

    fn rise_problem(&self) -> Option<String> {
        match (self.rise, self.speed) {
            (None, Some(_)) => {
                Some("--speed makes time seconds, so --rise must be given, as in --rise 0.3m/h".into())
            }
            (Some(rise), None) if rise.seconds.is_some() => {
                Some(format!("a rise of {rise} needs a --speed; without one, time is counted in steps"))
            }
            (Some(rise), Some(speed))
                if speed.unit.is_some() && rise.seconds.is_none() && rise.number != 0.0 =>
            {
                Some(format!(
                    "a rise of {rise} could be per second or per hour; give its unit, as in --rise {rise}m/h"
                ))
            }
            _ => None,
        }
    }
}

fn first_given(flags: &[(&'static str, bool)]) -> Option<&'static str> {
    flags.iter().find(|flag| flag.1).map(|flag| flag.0)
}
