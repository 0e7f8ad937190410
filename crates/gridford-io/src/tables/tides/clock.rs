//! Reads and prints times on a table's clock.

use std::fmt;

use jiff::tz::Offset;

use super::DateOrder;
use super::changes::Changes;
use super::duration::{SECOND, TimeUnit, parse_duration};
use super::stamp::Stamp;
use super::zone::{CALENDAR, Showing, Zone, offset_text, timestamp};
use crate::error::Error;
use crate::words::quoted;

const OWN: &str = "the table's own clock";

/// Seconds by which a time may miss one that is shown through rounding alone.
pub const SLACK: f64 = 1e-5;

/// What a table's times mean. Each is a number of seconds, and is Unix time if the zone is known.
#[derive(Clone, Debug)]
pub struct Clock {
    pub(super) face: Face,
    order: Option<DateOrder>,
    /// Where it may not run evenly.
    changes: Changes,
}

#[derive(Clone, Debug)]
pub(super) enum Face {
    /// Bare numbers, which the table wrote in this unit.
    Count(TimeUnit),
    /// Dates and times in no known zone, with the table's name for it.
    Own(Option<String>),
    Zoned(Zone),
    /// The rows have several offsets, so a time that has none is in doubt. They are shown in UTC.
    Offsets,
}

/// A time that comes as a value, and not as text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TypedTime {
    /// A bare number, in the unit of the table's own numbers.
    Number(f64),
    /// A count of seconds.
    Seconds(f64),
    /// Seconds since 1970 on a clock with no zone.
    WallClock(f64),
    /// Seconds since 1970 UTC.
    Instant(f64),
}

impl fmt::Display for TypedTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let iso = |time| to_millisecond(time).map_or_else(|| time.to_string(), |time| written(time, 'T'));
        match *self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Seconds(seconds) => write!(f, "{seconds}s"),
            Self::WallClock(time) => write!(f, "{}", iso(time)),
            Self::Instant(time) => write!(f, "{}Z", iso(time)),
        }
    }
}

impl Clock {
    pub(super) fn new(face: Face) -> Self {
        Self { face, order: None, changes: Changes::default() }
    }

    pub(super) fn with_order(self, order: Option<DateOrder>) -> Self {
        Self { order, ..self }
    }

    pub(super) fn with_changes(self, changes: Changes) -> Self {
        Self { changes, ..self }
    }

    /// Why the time from `from` to `until` may be an hour more or less than it seems, and what would settle that.
    pub(super) fn doubt(&self, from: f64, until: f64) -> Option<String> {
        let change = self.changes.first_between(self.wall(from), self.wall(until))?;
        let day = Offset::UTC.to_datetime(timestamp(change)).date();
        let advice = "give --time-zone a name such as America/Los_Angeles";
        Some(match &self.face {
            Face::Zoned(Zone { name, .. }) => {
                format!("its clocks may change on {day}, but {name} has no daylight saving; {advice}")
            }
            Face::Own(Some(name)) => {
                format!("its times are in {name}, and the clocks may change on {day}; {advice}")
            }
            _ => format!(
                "it names no time zone, and the clocks may change on {day}; {advice}, or if it keeps one offset all \
                 year, that offset, such as -08:00"
            ),
        })
    }

    /// Reads a time in any spelling that a table may have. One without a zone is on this clock, and a bare number
    /// is in the unit of the table's own numbers.
    ///
    /// # Errors
    /// If it is no time, or could be two.
    pub fn parse(&self, text: &str) -> Result<f64, Error> {
        self.time_of(text).map_err(|problem| Error::new(format!("{} {problem}", quoted(text))))
    }

    /// As [`Clock::parse`], for a time that is a value already.
    #[doc(hidden)]
    pub fn place(&self, time: TypedTime) -> Result<f64, Error> {
        self.parse(&time.to_string())
    }

    /// The error is words that follow the text.
    fn time_of(&self, text: &str) -> Result<f64, String> {
        if let Face::Count(unit) = self.face {
            let bare = text.trim().parse::<f64>().ok().map(|count| count * unit.seconds);
            let (sign, size) = text.trim().strip_prefix('-').map_or((1.0, text), |size| (-1.0, size));
            let time =
                bare.or_else(|| Some(sign * parse_duration(size).ok()?)).filter(|time| time.is_finite());
            return time.ok_or_else(|| "is not a number, as the table's times are".to_owned());
        }
        let stamp = Stamp::parse(text).unwrap_or_default();
        let day = stamp.day.ok_or("is not a date and time such as 2017-01-31 06:30")?;
        let wall = day.midnight(self.order)? + stamp.time.unwrap_or(0.0);
        let at = |offset: Offset| wall - f64::from(offset.seconds());
        match (&self.face, stamp.offset, stamp.abbreviation) {
            (Face::Zoned(_) | Face::Offsets, Some(offset), _) => Ok(at(offset)),
            (Face::Zoned(zone), None, None) => only_instant(zone, wall),
            (Face::Zoned(zone), None, Some(name)) => {
                zone.offset_called(name, wall).map(at).ok_or_else(|| {
                    format!("is in {name}, which is no time of {}; write an offset such as -08:00", zone.name)
                })
            }
            (Face::Offsets, None, _) => {
                Err("has no offset, and the table's rows have several; add one, or give --time-zone"
                    .to_owned())
            }
            (_, None, None) => Ok(wall),
            (Face::Own(Some(own)), None, Some(name)) if own == name => Ok(wall),
            _ => {
                Err("names a zone, but the table's is not known; leave it out, or give --time-zone"
                    .to_owned())
            }
        }
    }

    /// For people: `2017-01-01 06:30`, with seconds unless they round to 0. A table of bare numbers gives one, with
    /// its unit unless that is seconds. A time that the clocks show twice has its offset, and one from
    /// rows with several offsets ends in `UTC`.
    pub fn show(&self, time: f64) -> String {
        match self.face {
            Face::Count(SECOND) => to_decimals(time, 3),
            Face::Count(unit) => format!("{} {}", to_decimals(time / unit.seconds, 6), unit.spellings[0]),
            _ if !CALENDAR.contains(&time) => time.to_string(),
            _ => {
                let (wall, offset) = (self.wall(time.round()), self.offset_at(time.round()));
                let text = written(wall, ' ');
                let text = text.strip_suffix(":00").unwrap_or(&text);
                match &self.face {
                    Face::Zoned(zone) if matches!(zone.showing(wall), Showing::Twice(..)) => {
                        format!("{text} {}", offset_text(offset))
                    }
                    Face::Offsets => format!("{text} UTC"),
                    _ => text.to_owned(),
                }
            }
        }
    }

    /// The first time from `time` on that [`Clock::show`] shows exactly.
    #[doc(hidden)]
    pub fn round_up(&self, time: f64) -> f64 {
        ((time - SLACK) / self.last_digit()).ceil() * self.last_digit()
    }

    /// The last such time up to `time`.
    #[doc(hidden)]
    pub fn round_down(&self, time: f64) -> f64 {
        ((time + SLACK) / self.last_digit()).floor() * self.last_digit()
    }

    /// The seconds that the last digit of a time stands for.
    fn last_digit(&self) -> f64 {
        match self.face {
            Face::Count(SECOND) => 1e-3,
            Face::Count(unit) => unit.seconds * 1e-6,
            _ => 1.0,
        }
    }

    /// ISO 8601, to the millisecond where needed, with the offset if the zone is known. `None` for a table of bare
    /// numbers, or a time beyond the calendar.
    pub fn iso(&self, time: f64) -> Option<String> {
        let time = to_millisecond(time)?;
        match self.face {
            Face::Count(_) => None,
            Face::Own(_) => Some(written(time, 'T')),
            _ => Some(written(self.wall(time), 'T') + &offset_text(self.offset_at(time))),
        }
    }

    /// ISO 8601 in UTC, ending in `Z`, as GPX needs it. `None` unless the zone is known.
    pub fn utc(&self, time: f64) -> Option<String> {
        let time = to_millisecond(time)?;
        matches!(self.face, Face::Zoned(_) | Face::Offsets).then(|| written(time, 'T') + "Z")
    }

    /// Seconds since 1970 as the wall clock reads, for the ticks of an axis. Bare numbers stay as they are.
    #[doc(hidden)]
    pub fn wall(&self, time: f64) -> f64 {
        time + f64::from(self.offset_at(time))
    }

    /// The zone in which times are shown, if it is known: `GMT`, `America/Los_Angeles` or `UTC-08:00`.
    pub fn zone(&self) -> Option<&str> {
        match &self.face {
            Face::Count(_) | Face::Own(_) => None,
            Face::Zoned(zone) => Some(&zone.name),
            Face::Offsets => Some("UTC"),
        }
    }

    /// The zone, or else such words as `LST_LDT, the table's own clock`.
    #[doc(hidden)]
    pub fn in_words(&self) -> String {
        match &self.face {
            Face::Own(Some(name)) => format!("{name}, {OWN}"),
            _ => self.zone().unwrap_or(OWN).to_owned(),
        }
    }

    fn offset_at(&self, time: f64) -> i32 {
        if let Face::Zoned(zone) = &self.face { zone.offset_at(time) } else { 0 }
    }
}

fn only_instant(zone: &Zone, wall: f64) -> Result<f64, String> {
    match zone.showing(wall) {
        Showing::Once(time) => Ok(time),
        Showing::Never => {
            Err(format!("is skipped when the clocks go forward in {}; see --time-zone", zone.name))
        }
        Showing::Twice(first, second) => Err(format!(
            "comes twice when the clocks go back in {}; add {} for the first or {} for the second",
            zone.name,
            offset_text(zone.offset_at(first)),
            offset_text(zone.offset_at(second))
        )),
    }
}

fn to_millisecond(time: f64) -> Option<f64> {
    CALENDAR.contains(&time).then(|| (time * 1e3).round() / 1e3)
}

fn to_decimals(number: f64, decimals: i32) -> String {
    let scale = 10_f64.powi(decimals);
    // Adding 0 takes the sign off -0.
    ((number * scale).round() / scale + 0.0).to_string()
}

/// A wall clock's time, which is a whole number of milliseconds.
fn written(wall: f64, between: char) -> String {
    let moment = Offset::UTC.to_datetime(timestamp(wall));
    let milliseconds = ((wall - wall.floor()) * 1e3).round();
    let fraction = if milliseconds > 0.0 { format!(".{milliseconds:03}") } else { String::new() };
    format!("{}{between}{}{fraction}", moment.date(), moment.time())
}
