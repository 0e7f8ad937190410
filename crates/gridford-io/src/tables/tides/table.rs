//! A tide table as plain columns: a row for each time, under names.

use std::ops::Range;

use csv::StringRecord;

use super::names::unit_named;
use super::preamble::Preamble;
use super::series::RowPlace;
use crate::formats::text::{Commas, LISTED_NAMES, Line, Number, NumberReader, is_numeric};
use crate::prelude::*;

/// Each column is searched for what it holds, so their number is bounded.
pub(super) const MOST_COLUMNS: usize = 1000;

/// Gives the text of a cell's number, or `None` for NaN.
type Bare = fn(&str) -> Option<&str>;

pub(super) struct PlainRow {
    pub place: RowPlace,
    pub cells: StringRecord,
}

impl PlainRow {
    /// A cell past the last is empty.
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }
}

pub(super) struct PlainTable {
    /// Empty if there is no header.
    pub names: Vec<String>,
    /// There is at least one.
    pub rows: Vec<PlainRow>,
    /// The columns that the date and time are spread over, if the layout knows them.
    pub time_columns: Option<Range<usize>>,
    pub commas: Commas,
    pub preamble: Preamble,
}

impl PlainTable {
    pub fn columns(&self) -> Range<usize> {
        0..self.rows.iter().map(|row| row.cells.len()).fold(self.names.len(), usize::max)
    }

    pub fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }

    /// A column's name for people, or else its number.
    pub fn title(&self, column: usize) -> String {
        match self.name(column) {
            "" => format!("column {}", column + 1),
            name => printable(name),
        }
    }

    /// Some columns, for a message.
    pub fn listed(&self, columns: &[usize]) -> String {
        let one = |&at: &usize| if self.name(at).is_empty() { self.title(at) } else { quoted(self.name(at)) };
        listed(columns.iter().map(one), LISTED_NAMES)
    }

    /// The numbers of a column, and any note on them. `fault` follows a cell that is none.
    pub fn numbers(&self, column: usize, bare: Bare, fault: &str) -> Result<(Vec<f64>, Option<Message>)> {
        let mut reader = NumberReader::new(&[], self.commas);
        let numbers = self.rows.iter().map(|row| {
            let Some(text) = bare(row.get(column)) else { return Ok(f64::NAN) };
            let (RowPlace::Line(number) | RowPlace::Row(number)) = row.place;
            let value = reader.read(Line { number, text }).ok().filter(|_| is_number(text));
            value.ok_or_else(|| row.place.fault(format!("{} {fault}", quoted(row.get(column)))))
        });
        Ok((numbers.collect::<Result<_>>()?, reader.finish()?))
    }
}

fn is_number(text: &str) -> bool {
    text.contains(|symbol: char| symbol.is_ascii_digit()) && is_numeric(text)
}

pub(super) fn is_missing(cell: &str) -> bool {
    cell.chars().all(|symbol| "-\u{2013}\u{2014}".contains(symbol))
        || matches!(Number::parse(cell), Number::Exact(value) if value.is_nan())
}

/// A number, and any unit that follows it.
pub(super) fn split_unit(cell: &str) -> (&str, Option<HeightUnit>) {
    let number = cell.trim_end_matches(char::is_alphabetic);
    let unit = Some(&cell[number.len()..]).filter(|name| !name.is_empty()).and_then(unit_named);
    (if unit.is_some() { number.trim_end() } else { cell }, unit)
}

pub(super) fn is_reading(cell: &str) -> bool {
    is_number(split_unit(cell).0)
}
