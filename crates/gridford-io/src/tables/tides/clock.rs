//! Reads and prints times on a table's clock.

use std::fmt;

use jiff::tz::{AmbiguousOffset, Offset};

use super::changes::Changes;
use super::dates::{NOT_A_TIME, WrittenTime};
use super::options::DateOrder;
use super::zone::{CALENDAR, ZONE, Zone, instant, offset_text, timestamp};
use crate::prelude::*;
use crate::units::{name_of_time_unit, parse_duration};

/// Seconds by which a time may miss one that is shown through rounding alone.
pub const SLACK: f64 = 1e-5;

/// What a table's times mean. Each is a number of seconds, and is Unix time if the zone is known.
#[derive(Clone, Debug)]
pub struct Clock {
    /// The seconds in the unit of a table whose times are bare numbers.
    pub(crate) count: Option<f64>,
    pub(super) zone: Option<Zone>,
    /// What the table calls a zone that is not known.
    pub(super) own_name: Option<String>,
    /// Whether the rows have several offsets, so that a time with none is in doubt. The zone is then UTC.
    pub(super) needs_offset: bool,
    pub(super) order: Option<DateOrder>,
    /// Where it may not run evenly, unless it is known to.
    pub(super) changes: Option<Changes>,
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
    /// One with dates, in no known zone.
    pub(super) fn new() -> Self {
        Self { count: None, zone: None, own_name: None, needs_offset: false, order: None, changes: None }
    }

    /// One for Unix time, from rows that may share a zone.
    pub(super) fn in_zone(zone: Option<Zone>) -> Self {
        Self { needs_offset: zone.is_none(), zone: Some(zone.unwrap_or_else(Zone::utc)), ..Self::new() }
    }

    /// Why the time from `from` to `until` may be out by an hour, and what would settle that.
    pub(super) fn doubt(&self, from: f64, until: f64) -> Option<Message> {
        let change = self.changes.as_ref()?.first_between(self.wall(from), self.wall(until))?;
        let day = Offset::UTC.to_datetime(timestamp(change)).date();
        let advice = message!("give {} a name such as America/Los_Angeles", ZONE);
        let may_change = format!("clocks may change on {day}");
        let or_offset = "or if it keeps one offset all year, that offset, such as -08:00";
        Some(match (self.zone(), &self.own_name) {
            (Some(name), _) => message!("its {may_change}, but {name} has no daylight saving; {}", advice),
            (_, Some(name)) => message!("its times are in {name}, and the {may_change}; {}", advice),
            _ => message!("it names no time zone, and the {may_change}; {}, {or_offset}", advice),
        })
    }

    /// Reads a time in any spelling that a table may have. One without a zone is on this clock, and a bare
    /// number is in the unit of the table's own numbers.
    ///
    /// # Errors
    /// If it is no time, or could be two.
    pub fn parse(&self, text: &str) -> Result<f64, Error> {
        let not_a_count = "is not a number, as the table's times are";
        let time = match (self.count, WrittenTime::parse(text)) {
            (Some(unit), _) => elapsed(text, unit).ok_or_else(|| not_a_count.into()),
            (None, Some(time)) => {
                time.wall(self.order).and_then(|wall| self.instant(wall, time.offset, time.abbreviation))
            }
            (None, None) => Err(NOT_A_TIME.into()),
        };
        time.map_err(|problem| Error::new(message!("{} {}", quoted(text), problem)))
    }

    /// As [`Clock::parse`], for a time that is a value already.
    #[doc(hidden)]
    pub fn place(&self, time: TypedTime) -> Result<f64, Error> {
        let dated = |wall, offset| self.instant(to_millisecond(wall)?, offset, None).ok();
        let placed = match (time, self.count) {
            (TypedTime::Number(count), Some(unit)) => Some(count * unit),
            (TypedTime::Seconds(seconds), Some(_)) => Some(seconds),
            (TypedTime::WallClock(wall), None) => dated(wall, None),
            (TypedTime::Instant(time), None) => dated(time, Some(Offset::UTC)),
            _ => None,
        };
        // One that has no place is refused in the same words as its text.
        placed.filter(|time| time.is_finite()).map_or_else(|| self.parse(&time.to_string()), Ok)
    }

    /// When this clock shows `wall`, or the one that is named. The error is words that follow the time.
    fn instant(
        &self,
        wall: f64,
        offset: Option<Offset>,
        abbreviation: Option<String>,
    ) -> Result<f64, Message> {
        let Some(zone @ Zone { name, .. }) = &self.zone else {
            let is_own = offset.is_none() && (abbreviation.is_none() || abbreviation == self.own_name);
            let cause = "names a zone, but the table's is not known";
            return is_own.then_some(wall).ok_or_else(|| message!("{cause}; leave it out, or give {}", ZONE));
        };
        let offset = match (offset, abbreviation, zone.offsets_showing(wall)) {
            (Some(offset), ..) => Ok(offset),
            _ if self.needs_offset => {
                Err(message!("has no offset, and the table's rows have several; add one, or give {}", ZONE))
            }
            (_, Some(short), _) => zone.offset_called(&short, wall).ok_or_else(|| {
                message!("is in {short}, which is no time of {name}; write an offset such as -08:00")
            }),
            (.., AmbiguousOffset::Unambiguous { offset }) => Ok(offset),
            (.., AmbiguousOffset::Gap { .. }) => {
                Err(message!("is skipped when the clocks go forward in {name}; see {}", ZONE))
            }
            (.., AmbiguousOffset::Fold { before, after }) => {
                let [first, second] = [before, after].map(offset_text);
                let advice = format!("add {first} for the first or {second} for the second");
                Err(message!("comes twice when the clocks go back in {name}; {advice}"))
            }
        };
        Ok(instant(wall, offset?))
    }

    /// For people: `2017-01-01 06:30`, with seconds unless they round to 0. A table of bare numbers gives
    /// one, with its unit unless that is seconds. A time that the clocks show twice has its offset, and one
    /// from rows with several offsets ends in `UTC`.
    pub fn show(&self, time: f64) -> String {
        match self.count {
            Some(1.0) => return to_decimals(time, 3),
            Some(unit) => return format!("{} {}", to_decimals(time / unit, 6), name_of_time_unit(unit)),
            None if !CALENDAR.contains(&time) => return time.to_string(),
            None => {}
        }
        let time = time.round();
        let wall = self.wall(time);
        let text = written(wall, ' ');
        let text = text.strip_suffix(":00").unwrap_or(&text);
        match self.zone.as_ref().map(|zone| zone.offsets_showing(wall)) {
            Some(AmbiguousOffset::Fold { .. }) => format!("{text} {}", offset_text(self.offset_at(time))),
            _ if self.needs_offset => format!("{text} UTC"),
            _ => text.to_owned(),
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
        self.count.map_or(1.0, |unit| if unit == 1.0 { 1e-3 } else { unit * 1e-6 })
    }

    /// ISO 8601, to the millisecond where needed, with the offset if the zone is known. `None` for a table of
    /// bare numbers, or a time beyond the calendar.
    pub fn iso(&self, time: f64) -> Option<String> {
        let time = to_millisecond(time).filter(|_| self.count.is_none())?;
        let offset = self.zone.as_ref().map(|_| offset_text(self.offset_at(time)));
        Some(written(self.wall(time), 'T') + &offset.unwrap_or_default())
    }

    /// ISO 8601 in UTC, ending in `Z`, as GPX needs it. `None` unless the zone is known.
    pub fn utc(&self, time: f64) -> Option<String> {
        self.zone.as_ref().and(to_millisecond(time)).map(|time| written(time, 'T') + "Z")
    }

    /// Seconds since 1970 as the wall clock reads, for the ticks of an axis. Bare numbers stay as they are.
    #[doc(hidden)]
    pub fn wall(&self, time: f64) -> f64 {
        time + f64::from(self.offset_at(time).seconds())
    }

    /// The zone in which times are shown, if it is known: `GMT`, `America/Los_Angeles` or `UTC-08:00`.
    pub fn zone(&self) -> Option<&str> {
        self.zone.as_ref().map(|zone| &*zone.name)
    }

    /// The zone, or else such words as `LST_LDT, the table's own clock`.
    #[doc(hidden)]
    pub fn in_words(&self) -> String {
        let own = "the table's own clock";
        self.own_name.as_ref().map_or(self.zone().unwrap_or(own).to_owned(), |name| format!("{name}, {own}"))
    }

    fn offset_at(&self, time: f64) -> Offset {
        self.zone.as_ref().map_or(Offset::UTC, |zone| zone.rules.to_offset(timestamp(time)))
    }
}

/// The seconds in a bare number of this `unit`, or in a length of time. Either may be negative.
fn elapsed(text: &str, unit: f64) -> Option<f64> {
    let (sign, size) = text.trim().strip_prefix('-').map_or((1.0, text), |size| (-1.0, size));
    let bare = text.trim().parse::<f64>().ok().map(|count| count * unit);
    bare.or_else(|| Some(sign * parse_duration(size).ok()?)).filter(|time| time.is_finite())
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
