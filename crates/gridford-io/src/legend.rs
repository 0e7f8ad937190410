//! What the symbols of a drawing, or the tiles of a level, stand for.

use std::str::FromStr;

use crate::encoding::{self, UNDECODED};
use crate::prelude::*;

const DEFAULTS: [(char, f64); 4] = [('.', 1.0), ('#', f64::NAN), ('S', 1.0), ('G', 1.0)];

/// What a cell is in a level, beside its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CellMark {
    Wall,
    Gap,
    Start,
    Goal,
    /// With the place of its entry in the legend.
    Portal(usize),
}

/// The values of a drawing's symbols, written as `#=1,.=0,~=nodata`, or of a level's tiles, as `46=wall`.
///
/// A value may be a word: `wall` and `gap` are NoData, and `start`, `goal` and `portal` are 1.
/// [`Raster::walls`] and [`Raster::portals`] give the walls and the links to a rule.
/// Symbols that it does not name keep their defaults: `.`, `S` and `G` are 1, and `#` is NoData.
#[derive(Clone, Debug, Default)]
pub struct Legend {
    entries: Vec<LegendEntry>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LegendEntry {
    /// One digit is both a symbol and a tile.
    symbol: Option<char>,
    tile: Option<i32>,
    /// NaN is NoData.
    pub value: f64,
    pub mark: Option<CellMark>,
}

impl Legend {
    fn entry(&self, symbol: char) -> Option<&LegendEntry> {
        self.entries.iter().find(|entry| entry.symbol == Some(symbol))
    }

    pub(crate) fn value(&self, symbol: char) -> Option<f64> {
        let default = || DEFAULTS.iter().find(|entry| entry.0 == symbol).map(|entry| entry.1);
        self.entry(symbol).map(|entry| entry.value).or_else(default)
    }

    pub(crate) fn mark(&self, symbol: char) -> Option<CellMark> {
        self.entry(symbol)?.mark
    }

    /// Whether it gives the symbol a value itself, in place of any default.
    pub(crate) fn names(&self, symbol: char) -> bool {
        self.entry(symbol).is_some()
    }

    pub(crate) fn knows(&self, symbol: char) -> bool {
        self.value(symbol).is_some()
    }

    /// For a drawing, in which a key of several digits would silently match nothing.
    pub(crate) fn refuse_tiles(&self) -> Result<()> {
        let Some(tile) = self.entries.iter().find_map(|entry| entry.tile.filter(|_| entry.symbol.is_none()))
        else {
            return Ok(());
        };
        bail!("{} names {tile}, but each cell of a drawing is one symbol", option("legend"))
    }

    /// The entries by their tiles, in order.
    pub(crate) fn tiles(&self) -> Result<Vec<(i32, LegendEntry)>> {
        let numbered = |entry: &LegendEntry| match entry.tile {
            Some(tile) => Ok((tile, *entry)),
            None => {
                let symbol = quoted(&String::from_iter(entry.symbol));
                bail!("{} names {symbol}, but a level's tiles are numbers, as in '46=wall'", option("legend"))
            }
        };
        let mut tiles = self.entries.iter().map(numbered).collect::<Result<Vec<_>>>()?;
        tiles.sort_by_key(|entry| entry.0);
        Ok(tiles)
    }
}

impl FromStr for Legend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut entries: Vec<LegendEntry> = Vec::new();
        let mut rest = text;
        while !rest.is_empty() || entries.is_empty() {
            let (key, value, after) = first_entry(rest).ok_or_else(|| {
                Error::new(format!("{} is not one symbol, '=' and a value, as in '#=1,.=0'", quoted(rest)))
            })?;
            let (symbol, tile) = (key.parse().ok(), key.parse().ok());
            if symbol == Some(UNDECODED) {
                let cause = "stands for any bytes that cannot be decoded; give the symbol itself, and";
                return Err(Error::new(message!("'{key}' {cause} {}", encoding::advice())));
            }
            if entries.iter().any(|it| if tile.is_some() { it.tile == tile } else { it.symbol == symbol }) {
                return Err(Error::new(format!("{} is given two values", quoted(key))));
            }
            let (value, mark) = parse_value(value.trim(), entries.len())?;
            entries.push(LegendEntry { symbol, tile, value, mark });
            rest = after;
        }
        Ok(Self { entries })
    }
}

/// The symbol is taken by position, so that it may be a comma, a space or `=`.
fn first_entry(text: &str) -> Option<(&str, &str, &str)> {
    /// Tiled's numbers end at 2^28.
    const MOST_DIGITS: usize = 9;

    [text, text.trim_start()].into_iter().find_map(|text| {
        let digits = text.bytes().take(MOST_DIGITS).take_while(u8::is_ascii_digit).count();
        let (key, rest) = text.split_at(digits.max(text.chars().next()?.len_utf8()));
        let rest = rest.strip_prefix('=')?;
        let (value, after) = rest.split_once(',').unwrap_or((rest, ""));
        Some((key, value, after))
    })
}

fn parse_value(text: &str, index: usize) -> Result<(f64, Option<CellMark>), Error> {
    Ok(match &*text.to_ascii_lowercase() {
        "nodata" => (f64::NAN, None),
        "wall" => (f64::NAN, Some(CellMark::Wall)),
        // As 0, it would be free to cross under `cost`.
        "gap" => (f64::NAN, Some(CellMark::Gap)),
        "start" => (1.0, Some(CellMark::Start)),
        "goal" => (1.0, Some(CellMark::Goal)),
        "portal" => (1.0, Some(CellMark::Portal(index))),
        _ => {
            let words = "nodata, wall, gap, start, goal or portal";
            let refusal = |_| Error::new(format!("{} is neither a number nor {words}", quoted(text)));
            (text.parse().map_err(refusal)?, None)
        }
    })
}
