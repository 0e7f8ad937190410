//! Splits a line into its fields.

use super::OPENING_LINES;
use super::line::Line;
use super::number::{has_word, is_name};
use super::number_reader::Commas;

/// A title has shown a word by this field.
const TITLE_FIELDS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Separator {
    /// Any run of white space. Unlike the others, it leaves no field empty.
    Space,
    Tab,
    Comma,
    Semicolon,
}

impl Separator {
    /// The separator of a typical row. A comma comes last, since it may be a decimal mark beside the others.
    pub fn of(line: &Line) -> Self {
        let splits = |separator: &Self| separator.split(*line).nth(1).is_some();
        // In "1,\t2", the tab is only padding.
        let is_padding = |separator: &Self| *separator == Self::Tab && line.text.contains(",\t");
        [Self::Semicolon, Self::Tab, Self::Comma]
            .into_iter()
            .find(|separator| splits(separator) && !is_padding(separator))
            .unwrap_or(Self::Space)
    }

    pub fn commas(self) -> Commas {
        match self {
            Self::Space => Commas::Refused,
            Self::Tab | Self::Comma => Commas::DecimalIfProven,
            Self::Semicolon => Commas::Decimal,
        }
    }

    pub fn byte(self) -> u8 {
        match self {
            Self::Space => b' ',
            Self::Tab => b'\t',
            Self::Comma => b',',
            Self::Semicolon => b';',
        }
    }

    /// The fields, without their padding and quotes.
    pub fn split(self, line: Line<'_>) -> Fields<'_> {
        Fields { separator: self, line, rest: Some(line.text) }
    }

    /// How many fields there are up to the last that is not empty.
    pub fn reach(self, line: Line) -> usize {
        self.split(line).zip(1..).filter(|(field, _)| !field.text.is_empty()).last().map_or(0, |last| last.1)
    }

    #[inline]
    fn is(self, byte: u8) -> bool {
        match self {
            Self::Space => byte.is_ascii_whitespace(),
            Self::Tab => byte == b'\t',
            Self::Comma => byte == b',',
            Self::Semicolon => byte == b';',
        }
    }
}

/// A line that is likely to be a row of the grid, and neither a title nor a header.
pub(crate) fn typical_row<'a>(lines: &[Line<'a>]) -> Option<Line<'a>> {
    let opening = lines[..lines.len().min(OPENING_LINES)].iter();
    let is_numeric =
        |line: &&Line| !line.text.starts_with("# ") && line.text.bytes().any(|byte| byte.is_ascii_digit());
    let mut numeric = opening.clone().filter(is_numeric);
    let rows = numeric.clone().map(|line| (line, Separator::of(line)));
    let rows = Vec::from_iter(rows.filter(|(line, separator)| {
        !separator.split(**line).next().is_some_and(|first| is_name(first.text))
            && !separator.split(**line).take(TITLE_FIELDS).any(|field| has_word(field.text))
    }));
    // The rows vote, so that an error names the odd one and not all the others.
    let votes = |separator: Separator| rows.iter().filter(|row| row.1 == separator).count();
    let usual =
        rows.iter().max_by_key(|(line, separator)| (votes(*separator), separator.split(**line).count()));
    usual.map(|row| row.0).or(numeric.next_back()).or(opening.rev().find(|line| !line.is_blank())).copied()
}

#[derive(Clone)]
pub(crate) struct Fields<'a> {
    separator: Separator,
    line: Line<'a>,
    rest: Option<&'a str>,
}

impl<'a> Iterator for Fields<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        let mut rest = self.rest?;
        if self.separator == Separator::Space {
            rest = Some(rest.trim_ascii_start()).filter(|rest| !rest.is_empty())?;
        }
        let mut in_quotes = false;
        let end = rest.bytes().position(|byte| {
            in_quotes ^= byte == b'"';
            !in_quotes && self.separator.is(byte)
        });
        self.rest = end.map(|end| &rest[end + 1..]);
        let field = rest[..end.unwrap_or(rest.len())].trim_ascii();
        let inner = field.strip_prefix('"').and_then(|field| field.strip_suffix('"'));
        Some(self.line.part(inner.map_or(field, str::trim_ascii)))
    }
}
