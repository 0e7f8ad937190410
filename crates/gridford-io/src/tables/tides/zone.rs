//! Time zones, as users and files name them.

use jiff::Timestamp;
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

use super::names::{has_word, is_among};
use super::options::TideOptions;
use crate::prelude::*;
use crate::units::DAY;

pub(super) const ZONE: Mention = option("time_zone");

/// The calendar's years 1000 to 9990 or so, in seconds since 1970.
pub(super) const CALENDAR: std::ops::RangeInclusive<f64> = -3.07e10..=2.531e11;

/// The names of clocks with daylight saving: NOAA's, and any other.
pub(super) const NOAA_LOCAL: &str = "LST_LDT";
pub(super) const LOCAL: &str = "local time";

/// No more of one text are looked up as zones, since that is slow.
const MOST_TERMS: usize = 32;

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

fn is_utc(word: &str) -> bool {
    is_among("z ut utc gmt zulu", word)
}

/// Such as `PST` or `AEDT`.
pub(super) fn is_abbreviation(word: &str) -> bool {
    (3..=4).contains(&word.len()) && word.ends_with('T') && word.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// Reads `Z`, `UTC`, `-08:00`, `-0800`, `-8` or `GMT-8`.
pub(super) fn offset_named(text: &str) -> Option<Offset> {
    let shift = text.trim_start_matches(char::is_alphabetic);
    let (base, shift) = (&text[..text.len() - shift.len()], shift.replace(' ', ""));
    let Some(sign) = shift.chars().next() else { return is_utc(base).then_some(Offset::UTC) };
    (base.is_empty() || is_utc(base)).then_some(())?;
    let (sign, size) = shift.split_at(sign.len_utf8());
    // The library wants two digits for the hours.
    let zero = if size.split(':').next()?.len() == 1 { "0" } else { "" };
    let zone =
        DateTimeParser::new().parse_time_zone(format!("{}{zero}{size}", sign.replace('\u{2212}', "-")));
    zone.ok()?.to_fixed_offset().ok().filter(|offset| offset.seconds().abs() < 15 * 3600)
}

/// As ISO 8601 writes it: `-08:00`.
pub(super) fn offset_text(offset: Offset) -> String {
    Timestamp::UNIX_EPOCH.to_zoned_datetime(TimeZone::fixed(offset)).strftime("%:z").to_string()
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
        if let Some(zone) = offset_named(name).map(Self::fixed) {
            let name = if name.eq_ignore_ascii_case("gmt") { "GMT".into() } else { zone.name };
            return Some(Self { name, ..zone });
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
    /// From a column's name or a sentence, which need not name a zone. Hints that differ make it local time.
    pub fn within(text: &str) -> Option<Self> {
        let has = |list| has_word(text, list);
        // A name may hold spaces, underscores and slashes, or stand between them.
        let cuts =
            ["", " ", " _/"].map(|also| move |mark| "()（）[],;".contains(mark) || also.contains(mark));
        // A word without a slash could be a country, and a bare offset a mere number.
        let is_full = |term: &&str| term.contains('/') || term.get(..3).is_some_and(is_utc);
        let terms = cuts.into_iter().flat_map(|cut| text.split(cut)).map(str::trim);
        let known = terms.filter(is_full).take(MOST_TERMS).find_map(Zone::named);
        let words = text.split(|symbol: char| !symbol.is_alphabetic());
        let mut short = Vec::from_iter(words.filter(|word| is_abbreviation(word) && !is_utc(word)));
        short.dedup();
        Some(match (known, &short[..]) {
            _ if has("ldt") => Self::Shifting(NOAA_LOCAL.into()),
            _ if has("gmt") && has("bst") => Self::Known(Zone::named("Europe/London")?),
            (Some(zone), _) if !zone.is_fixed() => Self::Known(zone),
            _ if has("daylight dst summer") => Self::Shifting(LOCAL.into()),
            (Some(zone), [] | [_]) if !is_utc(&zone.name) => Self::Known(zone),
            // `UTC + 1 hour` is not UTC.
            (Some(zone), []) if !text.contains(char::is_numeric) => Self::Known(zone),
            (None, [name]) => Self::Steady((*name).into()),
            (None, []) if has("lst") || (has("local") && has("standard")) => Self::Steady("LST".into()),
            (None, []) if !has("local localtime") => return None,
            _ => Self::Shifting(LOCAL.into()),
        })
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
