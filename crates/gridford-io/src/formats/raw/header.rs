//! What a header says of a file of bare numbers.

use crate::formats::samples::NumberType;
use crate::formats::text::KeyValues;
use crate::prelude::*;
use crate::raster::Scaling;

pub(crate) struct RawHeader {
    pub(super) rows: u64,
    pub(super) cols: u64,
    pub(super) bands: u64,
    pub(super) number_type: NumberType,
    pub(super) is_big_endian: bool,
    /// The bytes before the first number.
    pub(super) skipped: u64,
    pub(super) strides: Strides,
    pub(super) nodata: Option<f64>,
    pub scaling: Scaling,
    pub(super) transform: Option<[f64; 6]>,
    /// The coordinate system, as a `.prj` file could spell it.
    pub system: Option<String>,
}

impl RawHeader {
    /// Up to the end of the last number, or of the padding of its row.
    pub(super) fn file_bytes(&self) -> u64 {
        let Strides { band, row, col } = self.strides;
        let last = [(self.bands, band), (self.rows, row), (self.cols, col)];
        let offsets = last.map(|(count, stride)| (count - 1).saturating_mul(stride));
        offsets.into_iter().fold(self.skipped + self.number_type.bytes as u64, u64::saturating_add)
    }
}

/// The bytes from one number to the next, in each direction.
#[derive(Clone, Copy)]
pub(super) struct Strides {
    pub band: u64,
    pub row: u64,
    pub col: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Interleave {
    /// BIL: a row of each band in turn.
    Line,
    /// BIP: a cell of each band in turn.
    Pixel,
    /// BSQ: each band whole.
    Band,
}

impl Interleave {
    pub const NAMES: [(&str, Self); 3] = [("bil", Self::Line), ("bip", Self::Pixel), ("bsq", Self::Band)];

    /// With no padding. A stride that overflows is longer than any file.
    pub fn strides(self, (rows, cols): (u64, u64), bands: u64, number_type: NumberType) -> Strides {
        let size = number_type.bytes as u64;
        let line = cols.saturating_mul(size);
        match self {
            Self::Line => Strides { band: line, row: line.saturating_mul(bands), col: size },
            Self::Pixel => Strides { band: size, row: line.saturating_mul(bands), col: size * bands },
            Self::Band => Strides { band: line.saturating_mul(rows), row: line, col: size },
        }
    }
}

/// A count that `key` may give, from `least` up.
pub(super) fn count(keys: &KeyValues, key: &str, least: u64) -> Result<Option<u64>> {
    /// No file has so many bytes, and a few such counts still add up without overflow.
    const MOST: f64 = 1e15;

    let Some(value) = keys.get(key) else { return Ok(None) };
    let count = value.text.parse().ok().filter(|count: &f64| count.fract() == 0.0);
    let count = count.filter(|count| (least as f64..MOST).contains(count));
    Ok(Some(count.ok_or_else(|| value.must_be(key, &format!("a whole number from {least} up")))? as u64))
}

/// What the word stands for that `key` may give.
pub(super) fn choice<T: Copy>(keys: &KeyValues, key: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
    let Some(value) = keys.get(key) else { return Ok(None) };
    let found = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(value.text));
    let wanted = || one_of(&Vec::from_iter(choices.iter().map(|choice| choice.0)));
    found.map(|choice| Some(choice.1)).ok_or_else(|| value.must_be(key, &wanted()))
}

/// Writers disagree on the order of bytes where a header names none.
pub(super) fn is_big_endian(given: Option<bool>, number_type: NumberType, lines: &str) -> Result<bool> {
    let refusal = || ParseError::new(format!("it does not say in which order the bytes stand; add {lines}"));
    given.or((number_type.bytes == 1).then_some(false)).ok_or_else(refusal)
}
