//! What one word of text stands for.

use crate::encoding::UNDECODED;
use crate::formats::cells::LARGEST_EXACT;
use crate::words::{quoted, simplified};

/// How R, pandas, spreadsheets, databases and GDAL write a missing value. `nan` parses by itself.
const MISSING: [&str; 8] = ["na", "n/a", "#n/a", "<na>", "null", "none", "nodata", "1.#qnan"];

/// `#N/A` in the other languages of Excel and LibreOffice.
const NOT_AVAILABLE: &str = "#NV #N/D #N/D! #N/DISP #N/B #I/T #SAKNAS! #PUUTTUU! #YOK #HIÁNYZIK #NENÍ_K_DISPOZICI #NEDOSTUPNÝ #Н/Д #Δ/Υ";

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
        if word.is_empty()
            || MISSING.into_iter().any(is)
            || (word.starts_with('#') && NOT_AVAILABLE.split(' ').any(is))
        {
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

/// A word in another encoding has several undecoded bytes in a row. One alone may be a dash or a degree sign.
pub(super) fn has_letter(word: &str) -> bool {
    word.contains(char::is_alphabetic) || word.contains("\u{fffd}\u{fffd}")
}

/// Whether this is a name, as opposed to a number, a mistyped number or a spreadsheet's error.
pub(crate) fn is_name(word: &str) -> bool {
    !word.starts_with(|symbol: char| symbol.is_numeric() || "+-.,#".contains(symbol))
        && has_letter(word)
        && Number::parse(word) == Number::Invalid
        && !is_formula_error(word)
}

/// Whether a field is a number, with either decimal mark, or a word for a missing one.
pub(crate) fn is_numeric(field: &str) -> bool {
    let parses = |text: &str| Number::parse(text) != Number::Invalid;
    !field.is_empty() && (parses(field) || parses(&field.replace(',', ".")))
}

/// Whether this has the form of `#DIV/0!`, `#¿NOMBRE?`, `#####` or LibreOffice's `Err:502`, in any language.
pub(super) fn is_formula_error(word: &str) -> bool {
    if let Some(name) = word.strip_prefix('#') {
        let is_capitals = !name.contains(|symbol: char| symbol.is_lowercase() || symbol == ' ');
        return is_capitals
            && name.starts_with(|symbol: char| symbol.is_alphabetic() || "#¡¿\u{fffd}".contains(symbol));
    }
    word.split_once(':').is_some_and(|(name, code)| {
        (name.starts_with("Err") || name == "Fehler") && small_integer(code.trim_ascii()).is_some()
    })
}

/// A name that no slip of one key makes of a number.
pub(super) fn is_word(word: &str) -> bool {
    is_name(word)
        && word.chars().filter(|&symbol| symbol.is_alphabetic() || symbol == UNDECODED).nth(1).is_some()
}

/// Whether a field holds a word or a date.
pub(super) fn has_word(field: &str) -> bool {
    !is_formula_error(field) && field.split_whitespace().any(|word| is_word(word) || is_date(word))
}

/// Whether this opens as `2024-01-05`, `5.1.2024` or `1/5/2024` does.
fn is_date(word: &str) -> bool {
    let day = word.split(['T', ' ']).next().unwrap_or(word);
    ['-', '/', '.'].into_iter().any(|mark| {
        let mut lengths = day.split(mark).map(|part| small_integer(part).map_or(0, |_| part.len()));
        let lengths: [_; 4] = std::array::from_fn(|_| lengths.next());
        matches!(
            lengths,
            [Some(4), Some(1 | 2), Some(1 | 2), None] | [Some(1 | 2), Some(1 | 2), Some(4), None]
        )
    })
}

/// Whether this can only label a row or a column, as `north`, `10m`, `12:30` and a date do.
pub(super) fn is_label(field: &str) -> bool {
    ((has_letter(field) || field.contains(':')) && !is_numeric(field) && !is_formula_error(field))
        || is_date(field)
}

/// Whether this labels a spreadsheet's sums.
pub(crate) fn is_total(field: &str) -> bool {
    matches!(&*simplified(field), "total" | "totals" | "grandtotal" | "sum")
}

pub(crate) fn not_a_number(word: &str) -> String {
    format!("{} is not a number", quoted(word))
}

pub(crate) fn beyond_exact(word: &str) -> String {
    format!("the integer {} is beyond 2^53, so it cannot be held exactly", quoted(word))
}
