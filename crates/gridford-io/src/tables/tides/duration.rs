//! Lengths of time, as users type them.

use crate::words::quoted;

pub(super) const HOUR: f64 = 3600.0;
pub(super) const DAY: f64 = 24.0 * HOUR;

/// A unit of time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TimeUnit {
    /// The first is displayed. A lone `m` is left out, since it is also metres and months.
    pub spellings: &'static [&'static str],
    pub seconds: f64,
}

pub(super) const SECOND: TimeUnit =
    TimeUnit { spellings: &["s", "sec", "secs", "second", "seconds"], seconds: 1.0 };

const UNITS: [TimeUnit; 5] = [
    TimeUnit { spellings: &["ms", "millisecond", "milliseconds"], seconds: 1e-3 },
    SECOND,
    TimeUnit { spellings: &["min", "mins", "minute", "minutes"], seconds: 60.0 },
    TimeUnit { spellings: &["h", "hr", "hrs", "hour", "hours"], seconds: HOUR },
    TimeUnit { spellings: &["d", "day", "days"], seconds: DAY },
];

impl TimeUnit {
    pub fn named(word: &str) -> Option<Self> {
        UNITS.into_iter().find(|unit| unit.spellings.iter().any(|name| name.eq_ignore_ascii_case(word)))
    }

    /// The seconds in a bare number of this unit, or in a length of time. Either may be negative.
    pub fn seconds_in(self, text: &str) -> Option<f64> {
        let (sign, size) = text.trim().strip_prefix('-').map_or((1.0, text), |size| (-1.0, size));
        let bare = text.trim().parse::<f64>().ok().map(|count| count * self.seconds);
        bare.or_else(|| Some(sign * parse_duration(size).ok()?)).filter(|time| time.is_finite())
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
        last = TimeUnit::named(name).map(|unit| unit.seconds).filter(|&seconds| seconds < last)?;
        sum += number.parse::<f64>().ok()? * last;
        rest = tail.trim_start();
        if rest.is_empty() {
            return Some(sum);
        }
    }
}
