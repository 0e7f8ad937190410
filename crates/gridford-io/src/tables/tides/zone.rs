//! Time zones, as users and files name them.

use jiff::Timestamp;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

use super::duration::DAY;
use super::options::TideOptions;
use crate::prelude::*;

pub(super) const ZONE: Mention = option("time_zone");

/// The calendar's years 1000 to 9990 or so, in seconds since 1970.
pub(super) const CALENDAR: std::ops::RangeInclusive<f64> = -3.07e10..=2.531e11;

/// The names of clocks with daylight saving: NOAA's, and any other.
pub(super) const NOAA_LOCAL: &str = "LST_LDT";
pub(super) const LOCAL: &str = "local time";

/// A zone whose offsets are known.
#[derive(Clone, Debug)]
pub(super) struct Zone {
    pub name: String,
    pub rules: TimeZone,
}

/// The second that holds `time`, or the nearest in the calendar.
pub(super) fn timestamp(time: f64) -> Timestamp {
    Timestamp::from_second(time.clamp(*CALENDAR.start(), *CALENDAR.end()).floor() as i64).unwrap_or_default()
}

/// The instant at which clocks with this offset show `wall`.
pub(super) fn instant(wall: f64, offset: Offset) -> f64 {
    wall - f64::from(offset.seconds())
}

pub(super) fn is_utc(word: &str) -> bool {
    ["z", "ut", "utc", "gmt", "zulu"].iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// Such as `PST` or `AEDT`.
pub(super) fn is_abbreviation(word: &str) -> bool {
    (3..=4).contains(&word.len()) && word.ends_with('T') && word.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// Reads `-08:00`, `-0800` or `-8`.
pub(super) fn offset_in(text: &str) -> Option<Offset> {
    let size = text.strip_prefix(['+', '-', '\u{2212}'])?;
    let packed = || size.split_at_checked(2).filter(|_| size.len() == 4);
    let (hours, minutes) = size.split_once(':').or_else(packed).unwrap_or((size, "00"));
    let is_digits = |text: &str| text.len() <= 2 && text.bytes().all(|byte| byte.is_ascii_digit());
    let at_most =
        |text: &str, most| text.parse::<i32>().ok().filter(|value| is_digits(text) && *value <= most);
    let seconds = at_most(hours, 14)? * 3600 + at_most(minutes, 59).filter(|_| minutes.len() == 2)? * 60;
    Offset::from_seconds(if text.starts_with('+') { seconds } else { -seconds }).ok()
}

/// As ISO 8601 writes it: `-08:00`.
pub(super) fn offset_text(offset: Offset) -> String {
    let (sign, size) = (if offset.is_negative() { '-' } else { '+' }, offset.seconds().abs());
    let rest = if size % 60 == 0 { String::new() } else { format!(":{:02}", size % 60) };
    format!("{sign}{:02}:{:02}{rest}", size / 3600, size / 60 % 60)
}

impl Zone {
    pub fn utc() -> Self {
        Self::fixed(Offset::UTC)
    }

    pub fn fixed(offset: Offset) -> Self {
        let shift = if offset == Offset::UTC { String::new() } else { offset_text(offset) };
        Self { name: format!("UTC{shift}"), rules: TimeZone::fixed(offset) }
    }

    pub fn given(options: &TideOptions) -> Result<Option<Self>, Error> {
        let Some(name) = &options.time_zone else { return Ok(None) };
        let advice = "give a name such as America/Los_Angeles, UTC, or an offset such as -08:00";
        let unknown = || message!("{} {} is not a zone; {advice}", ZONE, quoted(name));
        Self::named(name.trim()).map(Some).ok_or_else(|| Error::new(unknown()))
    }

    fn named(name: &str) -> Option<Self> {
        if is_utc(name) {
            let shown = if name.eq_ignore_ascii_case("gmt") { "GMT" } else { "UTC" };
            return Some(Self { name: shown.to_owned(), ..Self::utc() });
        }
        let shift = name.split_at_checked(3).filter(|parts| is_utc(parts.0)).map_or(name, |parts| parts.1);
        if let Some(offset) = offset_in(&shift.replace(' ', "")) {
            return Some(Self::fixed(offset));
        }
        // The database has `CET`, but with a summer time that its users may not mean.
        if is_abbreviation(&name.to_ascii_uppercase()) {
            return None;
        }
        let rules = TimeZone::get(name).ok()?;
        Some(Self { name: rules.iana_name()?.to_owned(), rules })
    }

    /// Those with which its clocks show this time: two where they go back, and none where they skip it.
    pub fn offsets_showing(&self, wall: f64) -> AmbiguousOffset {
        self.rules.to_ambiguous_timestamp(Offset::UTC.to_datetime(timestamp(wall))).offset()
    }

    /// The offset that an abbreviation stands for here, in the year around `time`. `LST` is standard time.
    pub fn offset_called(&self, abbreviation: &str, time: f64) -> Option<Offset> {
        let months = (-6..=6).map(|month| timestamp(time + f64::from(month) * 30.0 * DAY));
        let found = months.map(|moment| self.rules.to_offset_info(moment));
        let fits = |name: &str| abbreviation == "LST" || name == abbreviation;
        found.filter(|info| fits(info.abbreviation())).map(|info| info.offset()).min()
    }

    pub fn is_fixed(&self) -> bool {
        self.rules.to_fixed_offset().is_ok()
    }
}

/// What a file says of its clock.
#[derive(Clone, Debug)]
pub(super) enum StatedZone {
    Known(Zone),
    /// An abbreviation such as `LST` or `PST`: the offset is not known, but does not change.
    Steady(String),
    /// Local time with daylight saving, or a name that does not rule it out.
    Shifting(String),
}

impl StatedZone {
    /// From a column's name or a sentence, which need not name a zone.
    pub fn within(text: &str) -> Option<Self> {
        let pieces = || text.split(['(', ')', '（', '）', '[', ']', ',', ';']).map(str::trim);
        let words = Vec::from_iter(text.split(|symbol: char| !symbol.is_alphabetic()));
        let has = |name: &str| words.iter().any(|word| word.eq_ignore_ascii_case(name));
        let is_short = |word: &&str| is_abbreviation(word) && !is_utc(word);
        let mut short = Vec::from_iter(words.iter().copied().filter(is_short));
        short.dedup();
        // A word without a slash could be a country, and a bare offset a mere number.
        let is_full = |name: &&str| name.contains('/') || name.get(..3).is_some_and(is_utc);
        let full = |piece: &str| {
            let starts = piece.match_indices([' ', '_']).map(|found| found.0 + 1).take(16);
            let tails = [0].into_iter().chain(starts).map(|start| &piece[start..]);
            tails.chain(piece.split([' ', '_'])).filter(is_full).take(16).find_map(Zone::named)
        };
        let known = pieces().take(16).find_map(full);
        let has_utc = known.as_ref().is_some_and(|zone| matches!(&*zone.name, "UTC" | "GMT"));
        if has("ldt") {
            Some(Self::Shifting(NOAA_LOCAL.to_owned()))
        } else if known.as_ref().is_none_or(Zone::is_fixed)
            && ["daylight", "dst", "summer"].into_iter().any(has)
        {
            Some(Self::Shifting(LOCAL.to_owned()))
        } else if has("gmt") && has("bst") {
            Zone::named("Europe/London").map(Self::Known)
        } else if has_utc && text.contains(char::is_numeric) {
            // `UTC + 1 hour` is not UTC.
            Some(Self::Shifting(LOCAL.to_owned()))
        } else if short.len() > 1 || (short.len() == 1 && (has_utc || (known.is_none() && has("gmt")))) {
            let names = Vec::from_iter(words.iter().copied().filter(|word| is_abbreviation(word)).take(2));
            Some(Self::Shifting(names.join("/")))
        } else if let Some(zone) = known {
            Some(Self::Known(zone))
        } else if has("lst") || (has("local") && has("standard")) {
            Some(Self::Steady("LST".to_owned()))
        } else if let [name] = short[..] {
            Some(Self::Steady(name.to_owned()))
        } else {
            (has("local") || simplified(text) == "localtime").then(|| Self::Shifting(LOCAL.to_owned()))
        }
    }

    /// From text that is known to name a zone.
    pub fn named(text: &str) -> Self {
        let stated = Zone::named(text).map(Self::Known).or_else(|| Self::within(text));
        stated.unwrap_or_else(|| Self::Shifting(printable(&String::from_iter(text.chars().take(40)))))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Known(Zone { name, .. }) | Self::Steady(name) | Self::Shifting(name) => name,
        }
    }

    pub fn agrees_with(&self, other: &Self) -> bool {
        self.name() == other.name() || (is_utc(self.name()) && is_utc(other.name()))
    }
}
