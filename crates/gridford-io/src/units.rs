//! Numbers with units, as users type them.

use std::fmt;
use std::str::FromStr;

use crate::prelude::*;

pub(crate) const FOOT: f64 = 0.3048;
pub(crate) const US_FOOT: f64 = 1200.0 / 3937.0;
pub(crate) const FATHOM: f64 = 1.8288;
pub(crate) const MILE: f64 = 1609.344;
pub(crate) const NAUTICAL_MILE: f64 = 1852.0;
pub(crate) const YARD: f64 = 0.9144;
pub(crate) const HOUR: f64 = 3600.0;
pub(crate) const DAY: f64 = 24.0 * HOUR;

/// The spellings of each unit, of which the first is displayed, and its size in metres and seconds.
type Units = [(&'static [&'static str], f64)];

/// The units of height come first.
const LENGTHS: &Units = &[
    (&["m", "metre", "metres", "meter", "meters"], 1.0),
    (&["mm", "millimetre", "millimetres", "millimeter", "millimeters"], 0.001),
    (&["cm", "centimetre", "centimetres", "centimeter", "centimeters"], 0.01),
    (&["dm", "decimetre", "decimetres", "decimeter", "decimeters"], 0.1),
    (&["km", "kilometre", "kilometres", "kilometer", "kilometers"], 1000.0),
    (&["ft", "foot", "feet", "international foot", "international feet"], FOOT),
    (&["us-ft", "usft", "ftus", "foot_us", "us survey foot", "us survey feet", "us_survey_foot"], US_FOOT),
    (&["fathom", "fathoms", "fath", "ftm"], FATHOM),
    (&["mi", "mile", "miles"], MILE),
    (&["nmi"], NAUTICAL_MILE),
];

/// A lone `m` is left out, since it is also metres and months.
const DURATIONS: &Units = &[
    (&["ms", "millisecond", "milliseconds"], 1e-3),
    (&["s", "sec", "secs", "second", "seconds"], 1.0),
    (&["min", "mins", "minute", "minutes"], 60.0),
    (&["h", "hr", "hrs", "hour", "hours"], HOUR),
    (&["d", "day", "days"], DAY),
];

/// Those of a speed or a rate, which is never per millisecond.
const TIMES: &Units = DURATIONS.split_at(1).1;

/// Any length over any time is a speed too.
const SPEEDS: &Units = &[
    (&["m/s"], 1.0),
    (&["kn", "kt", "kts", "knot", "knots"], NAUTICAL_MILE / HOUR),
    (&["km/h", "kmh", "kph"], 1000.0 / HOUR),
    (&["mph"], MILE / HOUR),
    (&["ft/s"], FOOT),
];

fn size_of(name: &str, units: &Units) -> Option<f64> {
    let is_it = |spelling: &&str| spelling.eq_ignore_ascii_case(name.trim());
    units.iter().find(|unit| unit.0.iter().any(is_it)).map(|unit| unit.1)
}

fn name_of(size: f64, units: &Units) -> Option<&'static str> {
    units.iter().find(|unit| unit.1 == size).map(|unit| unit.0[0])
}

/// For `text` that is not `what`, which ends where the names of the `units` follow.
fn refusal(text: &str, what: &str, units: &Units) -> Error {
    let names = Vec::from_iter(units.iter().map(|unit| unit.0[0]));
    Error::new(format!("{} is not {what} {}", quoted(text), one_of(&names)))
}

/// The metres in the unit of this name.
pub(crate) fn metres_in(name: &str) -> Option<f64> {
    size_of(name, LENGTHS)
}

/// The seconds in the unit of this name.
pub(crate) fn seconds_in(name: &str) -> Option<f64> {
    size_of(name, DURATIONS)
}

/// The reverse of [`seconds_in`].
pub(crate) fn name_of_time_unit(seconds: f64) -> &'static str {
    name_of(seconds, DURATIONS).unwrap_or_default()
}

/// Whether a unit is any of the feet that surveyors have used.
pub(crate) fn is_a_foot(metres: f64) -> bool {
    (metres / FOOT - 1.0).abs() < 1e-4
}

/// The number that opens `text`, and the size that `find` gives for its unit, if one follows.
fn parse(text: &str, find: impl Fn(&str) -> Option<f64>) -> Option<(f64, Option<f64>)> {
    let text = text.trim();
    let is_in_number = |symbol: char| symbol.is_ascii_digit() || "+-.eE".contains(symbol);
    let (number, unit) = match text.find(|symbol| !is_in_number(symbol)) {
        Some(end) if text.parse::<f64>().is_err() => (&text[..end], Some(find(&text[end..])?)),
        _ => (text, None),
    };
    Some((number.parse().ok().filter(|number: &f64| !number.is_nan())?, unit))
}

/// A number in a unit that has no name is shown in the first of `units`, whose size is 1.
fn shown(number: f64, unit: Option<f64>, units: &Units) -> String {
    let Some(size) = unit else { return number.to_string() };
    match name_of(size, units) {
        Some(name) => format!("{number} {name}"),
        None => format!("{} {}", number * size, units[0].0[0]),
    }
}

/// The seconds in `25h`, `90min`, `1.5d`, `30s`, `1h30min` or a bare number.
///
/// ```
/// assert_eq!(gridford_io::internal::parse_duration("1h30min"), Ok(5400.0));
/// ```
///
/// # Errors
/// For any other text, and for a length that is negative or not finite.
pub fn parse_duration(text: &str) -> Result<f64, String> {
    let seconds = text.trim().parse().ok().or_else(|| sum_of_parts(text.trim()));
    let advice = "such as 25h or 1h30min; the units are s, min, h or d";
    let seconds = seconds.filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0).map(f64::abs);
    seconds.ok_or_else(|| format!("{} is not a length of time {advice}", quoted(text)))
}

/// Each part has a smaller unit than the last, so that a slip such as `1h30h` is no sum.
fn sum_of_parts(mut rest: &str) -> Option<f64> {
    let (mut sum, mut last) = (0.0, f64::INFINITY);
    loop {
        let (number, tail) = rest.split_at(rest.find(|it: char| !it.is_ascii_digit() && it != '.')?);
        let tail = tail.trim_start();
        let (name, tail) = tail.split_at(tail.find(|it: char| !it.is_alphabetic()).unwrap_or(tail.len()));
        // After hours, `m` can only be minutes.
        let name = if last == HOUR && name == "m" { "min" } else { name };
        last = seconds_in(name).filter(|&seconds| seconds < last)?;
        sum += number.parse::<f64>().ok()? * last;
        rest = tail.trim_start();
        if rest.is_empty() {
            return Some(sum);
        }
    }
}

/// The unit of a grid's heights, such as `m` or `ft`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HeightUnit {
    /// `m`.
    Metre,
    /// `cm`.
    Centimetre,
    /// `ft`, of 0.3048 m.
    Foot,
    /// `us-ft`, of 1200/3937 m.
    UsSurveyFoot,
    /// `mm`.
    Millimetre,
    /// `dm`.
    Decimetre,
    /// `km`.
    Kilometre,
    /// `fathom`, of six feet.
    Fathom,
}

impl HeightUnit {
    /// In the order of the [`LENGTHS`].
    const ALL: [Self; 8] = {
        use HeightUnit::*;
        [Metre, Millimetre, Centimetre, Decimetre, Kilometre, Foot, UsSurveyFoot, Fathom]
    };

    /// The metres in one of this unit.
    pub fn metres(self) -> f64 {
        LENGTHS[Self::ALL.iter().take_while(|&&unit| unit != self).count()].1
    }

    /// The unit of this size, which a file may have rounded. The rarer feet pass for the usual one.
    pub(crate) fn of_size(metres: f64) -> Option<Self> {
        let exact = Self::ALL.into_iter().find(|unit| (metres / unit.metres() - 1.0).abs() < 5e-7);
        exact.or(is_a_foot(metres).then_some(Self::Foot))
    }

    /// The unit in a file's label for its heights, such as `metre`, `m a.s.l.` or `feet above datum`.
    pub(crate) fn in_label(label: &str) -> Option<Self> {
        let label = label.trim().to_lowercase().replace('.', "");
        let before = [" above ", " relative to "].iter().find_map(|words| Some(label.split_once(words)?.0));
        let unit = before.or_else(|| ["amsl", "asl", " msl"].iter().find_map(|end| label.strip_suffix(end)));
        unit.unwrap_or(&label).parse().ok()
    }
}

impl FromStr for HeightUnit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refusal = || refusal(text, "a unit of height; choose", &LENGTHS[..Self::ALL.len()]);
        metres_in(text).and_then(Self::of_size).ok_or_else(refusal)
    }
}

impl fmt::Display for HeightUnit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(name_of(self.metres(), LENGTHS).unwrap_or_default())
    }
}

/// A length, such as `150m`, `2 km` or a bare `3`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distance {
    /// The number as written. It is never NaN, but may be negative or infinite.
    pub number: f64,
    /// The metres in its unit, or `None` for a bare number.
    pub unit: Option<f64>,
}

impl Distance {
    /// As a number of units that are each so many `metres`. A bare number is in those units already.
    pub fn in_units_of(self, metres: f64) -> f64 {
        self.unit.map_or(self.number, |unit| self.number * (unit / metres))
    }
}

impl FromStr for Distance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refusal = || refusal(text, "a distance such as 150m or 1.5km; the units are", LENGTHS);
        parse(text, metres_in).map(|(number, unit)| Self { number, unit }).ok_or_else(refusal)
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&shown(self.number, self.unit, LENGTHS))
    }
}

/// A speed, such as `5kn`, `4 km/h` or a bare `2`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed {
    /// The number as written. It is never NaN, but may be negative or infinite.
    pub number: f64,
    /// Its unit in metres per second, or `None` for a bare number.
    pub unit: Option<f64>,
}

impl Speed {
    /// In metres per second. A bare number stays as it is.
    pub fn per_second(self) -> f64 {
        self.number * self.unit.unwrap_or(1.0)
    }
}

impl FromStr for Speed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let size = |unit: &str| match unit.split_once('/') {
            Some((length, time)) => Some(metres_in(length)? / size_of(time, TIMES)?),
            None => size_of(unit, SPEEDS),
        };
        let refusal = || refusal(text, "a speed such as 5kn or 1.5m/s; the units are", SPEEDS);
        parse(text, size).map(|(number, unit)| Self { number, unit }).ok_or_else(refusal)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&shown(self.number, self.unit, SPEEDS))
    }
}

/// How fast water rises, such as `0.3m/h`, `0.3/h` or a bare `0.3`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    /// The number as written. It is never NaN, but may be negative or infinite.
    pub number: f64,
    /// The metres in its unit of height, if it names one. It then names a unit of time too.
    pub height: Option<f64>,
    /// The seconds in its unit of time, if it names one.
    pub seconds: Option<f64>,
}

impl Rate {
    /// Per second, in units that are each so many `metres`. A unit that is left out is taken to be right.
    pub fn in_units_of(self, metres: f64) -> f64 {
        Distance { number: self.number, unit: self.height }.in_units_of(metres) / self.seconds.unwrap_or(1.0)
    }
}

impl FromStr for Rate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let rate = match text.split_once('/') {
            Some((rise, time)) => parse(rise, metres_in)
                .zip(size_of(time, TIMES))
                .map(|((number, height), seconds)| Self { number, height, seconds: Some(seconds) }),
            None => parse(text, |_| None).map(|(number, _)| Self { number, height: None, seconds: None }),
        };
        rate.ok_or_else(|| refusal(text, "a rate such as 0.3m/h; the units are those of height, per", TIMES))
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rise = |number| shown(number, self.height, LENGTHS);
        f.pad(&match self.seconds.map(|seconds| name_of(seconds, TIMES).ok_or(seconds)) {
            None => rise(self.number),
            Some(Ok(time)) => format!("{}/{time}", rise(self.number)),
            Some(Err(seconds)) => format!("{}/s", rise(self.number / seconds)),
        })
    }
}
