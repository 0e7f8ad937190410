//! A row or a column at the edge of a table, and what its fields have in common.

use std::collections::HashSet;

use super::fields::Separator;
use super::line::Line;
use super::number::{is_name, is_numeric};

/// Enough of an edge to tell what it holds.
const SAMPLE: usize = 1000;

/// Fields along a row, or down a column.
#[derive(Default)]
pub(super) struct Edge<'a> {
    /// The first [`SAMPLE`].
    fields: Vec<&'a str>,
    /// Which of those are in quotes. Those that a decimal comma needs do not count.
    quoted: Vec<bool>,
    pub length: usize,
}

impl<'a> Edge<'a> {
    /// Each field comes with its line.
    fn new(fields: impl Iterator<Item = (Line<'a>, Line<'a>)>, length: usize) -> Self {
        let with_quotes = |(line, field): (Line, Line<'a>)| {
            (field.text, line.text[..field.offset_in(line.text)].ends_with('"') && !field.text.contains(','))
        };
        let (fields, quoted) = fields.take(length.min(SAMPLE)).map(with_quotes).unzip();
        Self { fields, quoted, length }
    }

    /// Empty fields at the end count only within `width`.
    pub fn along(line: Line<'a>, separator: Separator, width: usize) -> Self {
        let length = separator.reach(line).max(width).min(separator.width(line));
        Self::new(separator.split(line).map(|field| (line, field)), length)
    }

    /// The first field of each row.
    pub fn down(rows: impl Iterator<Item = Line<'a>> + Clone, separator: Separator) -> Self {
        Self::new(rows.clone().filter_map(|row| Some((row, separator.split(row).next()?))), rows.count())
    }

    pub fn first(&self) -> &'a str {
        self.fields.first().unwrap_or(&"")
    }

    /// All but the first, with no regard to quotes.
    pub fn rest(&self) -> Self {
        let fields = self.fields.iter().skip(1).copied().collect();
        Self { fields, quoted: Vec::new(), length: self.length.saturating_sub(1) }
    }

    pub fn are(&self, test: impl FnMut(&'a str) -> bool) -> bool {
        self.length > 0 && self.fields.iter().copied().all(test)
    }

    pub fn are_names(&self) -> bool {
        self.are(|text| !text.is_empty() && !is_numeric(text))
    }

    pub fn are_distinct(&self) -> bool {
        let mut seen = HashSet::new();
        self.are(|text| !text.is_empty() && seen.insert(text))
    }

    pub fn are_quoted(&self) -> bool {
        self.length > 0 && !self.quoted.contains(&false)
    }

    pub fn are_bare(&self) -> bool {
        !self.quoted.contains(&true)
    }

    /// R quotes the names of rows, and no cell.
    pub fn has_only_its_first_quoted(&self) -> bool {
        self.length > 1 && self.quoted.iter().rposition(|&is_quoted| is_quoted) == Some(0)
    }

    pub fn count_from(&self, first: usize) -> bool {
        let mut counts = first..;
        self.length > 1 && self.are(|text| text.parse().ok() == counts.next())
    }

    pub fn count_up(&self) -> bool {
        self.count_from(0) || self.count_from(1)
    }

    /// Whether these are column numbers, years, or coordinates in even steps.
    pub fn could_be_an_axis(&self) -> bool {
        let value = |field: &str| field.replace(',', ".").parse().unwrap_or(f64::NAN);
        let steps = Vec::from_iter(self.fields.windows(2).map(|pair| value(pair[1]) - value(pair[0])));
        let are_even = || steps.iter().all(|step| (step / steps[0] - 1.0).abs() < 0.01);
        let are_years = self.are(|text| matches!(text.parse(), Ok(1900..2100)));
        // Two numbers always have even steps, and three cells often count on by one.
        self.count_up() || are_years || (!matches!(steps[..], [] | [_] | [1.0, 1.0]) && are_even())
    }

    /// The stem that two or more names of one series have in common.
    pub fn series(&self) -> Option<&'a str> {
        stem(self.first()).filter(|&shared| self.length > 1 && self.are(|name| stem(name) == Some(shared)))
    }
}

/// What a name shares with the rest of its series: `V` for `V1`, and nothing for a lone letter.
pub(super) fn stem(name: &str) -> Option<&str> {
    let stem = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    match name.chars().count() {
        _ if !is_name(name) => None,
        1 => Some(""),
        _ => (stem != name).then_some(stem),
    }
}
