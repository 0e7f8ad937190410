//! What the symbols of a drawing stand for.

use std::str::FromStr;

use crate::encoding::{self, UNDECODED};
use crate::prelude::*;

const DEFAULTS: [(char, f64); 4] = [('.', 1.0), ('#', f64::NAN), ('S', 1.0), ('G', 1.0)];

/// The values of a drawing's symbols, written as `#=1,.=0,~=nodata`.
///
/// Symbols that it does not name keep their defaults: `.`, `S` and `G` are 1, and `#` is NoData.
#[derive(Clone, Debug, Default)]
pub struct Legend {
    /// NaN is NoData.
    entries: Vec<(char, f64)>,
}

impl Legend {
    pub(crate) fn value(&self, symbol: char) -> Option<f64> {
        self.entries.iter().chain(&DEFAULTS).find(|entry| entry.0 == symbol).map(|entry| entry.1)
    }

    pub(crate) fn knows(&self, symbol: char) -> bool {
        self.value(symbol).is_some()
    }
}

impl FromStr for Legend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut entries: Vec<(char, f64)> = Vec::new();
        let mut rest = text;
        while !rest.is_empty() || entries.is_empty() {
            let (symbol, value, after) = first_entry(rest).ok_or_else(|| {
                Error::new(format!("{} is not one symbol, '=' and a value, as in '#=1,.=0'", quoted(rest)))
            })?;
            if symbol == UNDECODED {
                let cause = "stands for any bytes that cannot be decoded; give the symbol itself, and";
                return Err(Error::new(message!("'{symbol}' {cause} {}", encoding::advice())));
            }
            if entries.iter().any(|entry| entry.0 == symbol) {
                return Err(Error::new(format!("{} is given two values", quoted(&symbol.to_string()))));
            }
            entries.push((symbol, parse_value(value.trim())?));
            rest = after;
        }
        Ok(Self { entries })
    }
}

/// The symbol is taken by position, so that it may be a comma, a space or `=`.
fn first_entry(text: &str) -> Option<(char, &str, &str)> {
    [text, text.trim_start()].into_iter().find_map(|text| {
        let mut symbols = text.chars();
        let symbol = symbols.next()?;
        let rest = symbols.as_str().strip_prefix('=')?;
        let (value, after) = rest.split_once(',').unwrap_or((rest, ""));
        Some((symbol, value, after))
    })
}

fn parse_value(text: &str) -> Result<f64, Error> {
    if text.eq_ignore_ascii_case("nodata") {
        return Ok(f64::NAN);
    }
    text.parse().map_err(|_| Error::new(format!("{} is neither a number nor 'nodata'", quoted(text))))
}
