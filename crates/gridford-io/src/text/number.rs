//! What one word of text stands for.

use crate::cells::LARGEST_EXACT;
use crate::wording::quoted;

/// How R, pandas, spreadsheets, databases and GDAL write a missing value. `nan` parses by itself.
const MISSING: [&str; 8] = ["na", "n/a", "#n/a", "<na>", "null", "none", "nodata", "1.#qnan"];

/// The largest `f64`, a common NoData value, overflows when it is printed with 15 or 16 digits.
const ROUNDED_MAX: [&str; 2] = ["1.79769313486232e+308", "1.797693134862316e+308"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    /// NaN for a missing value.
    Exact(f64),
    /// An integer beyond 2^53, rounded.
    Inexact(f64),
    Invalid,
}

impl Number {
    pub fn parse(word: &str) -> Self {
        if let Some(value) = small_integer(word) {
            return Self::Exact(value.into());
        }
        match word.parse::<f64>() {
            Ok(value) if value.abs() >= LARGEST_EXACT as f64 => Self::large(word, value),
            Ok(value) => Self::Exact(value),
            Err(_) => Self::spelled(word),
        }
    }

    fn large(word: &str, value: f64) -> Self {
        let digits = word.trim_start_matches(['-', '+']);
        let is_integer = digits.bytes().all(|byte| byte.is_ascii_digit());
        if is_integer && digits.parse() != Ok(LARGEST_EXACT) {
            Self::Inexact(value)
        } else if value.is_infinite() && ROUNDED_MAX.iter().any(|max| max.eq_ignore_ascii_case(digits)) {
            Self::Exact(f64::MAX.copysign(value))
        } else if value.is_infinite() && !digits.starts_with(['i', 'I']) {
            Self::Invalid
        } else {
            Self::Exact(value)
        }
    }

    #[cold]
    fn spelled(word: &str) -> Self {
        let is = |other: &str| word.eq_ignore_ascii_case(other);
        if word.is_empty() || MISSING.into_iter().any(is) {
            Self::Exact(f64::NAN)
        } else if is("true") || is("false") {
            Self::Exact(is("true").into())
        } else if let Some(size) = word.strip_prefix('\u{2212}').filter(|size| !size.starts_with('\u{2212}'))
        {
            Self::parse(&format!("-{size}"))
        } else {
            Self::Invalid
        }
    }
}

/// The value of up to nine digits, with or without a minus sign.
#[inline]
pub(super) fn small_integer(word: &str) -> Option<i32> {
    let (sign, digits) = word.strip_prefix('-').map_or((1, word), |digits| (-1, digits));
    if !(1..=9).contains(&digits.len()) {
        return None;
    }
    let append = |value: i32, byte: u8| byte.is_ascii_digit().then(|| value * 10 + i32::from(byte - b'0'));
    digits.bytes().try_fold(0, append).map(|value| sign * value)
}

/// Whether this is a name, as opposed to a number, a mistyped number or a spreadsheet's error.
pub(crate) fn is_name(word: &str) -> bool {
    !word.starts_with(|symbol: char| symbol.is_numeric() || "+-.,#".contains(symbol))
        && word.contains(char::is_alphabetic)
        && Number::parse(word) == Number::Invalid
}

pub(crate) fn not_a_number(word: &str) -> String {
    format!("{} is not a number", quoted(word))
}

pub(crate) fn beyond_exact(word: &str) -> String {
    format!("the integer {} is beyond 2^53, so it cannot be held exactly", quoted(word))
}
