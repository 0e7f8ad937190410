//! A tide table as plain columns: a row for each time, under names.

use std::ops::Range;

use csv::StringRecord;

use super::names::unit_named;
use super::preamble::Preamble;
use super::series::{Numbering, Series};
use crate::error::ParseError;
use crate::formats::text::{Commas, Line, Number, NumberReader, is_numeric};
use crate::units::HeightUnit;
use crate::words::{Message, printable, quoted};

/// Each column is searched for what it holds, so their number is bounded.
pub(super) const MOST_COLUMNS: usize = 1000;

/// More names than these would bury a message.
const LISTED_NAMES: usize = 12;

pub(super) struct PlainRow {
    /// Its place in the file, from 1.
    pub number: usize,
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
    pub numbering: Numbering,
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
        if self.name(column).is_empty() {
            format!("column {}", column + 1)
        } else {
            printable(self.name(column))
        }
    }

    /// Some columns, for a message.
    pub fn listed(&self, columns: &[usize]) -> String {
        let one = |&at: &usize| if self.name(at).is_empty() { self.title(at) } else { quoted(self.name(at)) };
        let names = Vec::from_iter(columns.iter().take(LISTED_NAMES).map(one));
        names.join(", ") + if columns.len() > LISTED_NAMES { ", ..." } else { "" }
    }

    pub fn fault(&self, row: &PlainRow, cause: impl Into<Message>) -> ParseError {
        self.numbering.fault(row.number, cause)
    }

    pub fn blank_series(&self) -> Series {
        let series = Series::blank(self.rows.iter().map(|row| row.number), self.numbering);
        Series { notes: self.preamble.notes.clone(), ..series }
    }

    /// The numbers of a column. `bare` gives the text of a cell's number, or `None` for NaN.
    pub fn numbers(
        &self,
        column: usize,
        bare: fn(&str) -> Option<&str>,
        complaint: &str,
        notes: &mut Vec<Message>,
    ) -> Result<Vec<f64>, ParseError> {
        let mut reader = NumberReader::new(&[], self.commas);
        let numbers = self.rows.iter().map(|row| {
            let Some(text) = bare(row.get(column)) else { return Ok(f64::NAN) };
            let number = reader.read(Line { number: row.number, text }).ok().filter(|_| is_number(text));
            number.ok_or_else(|| self.fault(row, format!("{} {complaint}", quoted(row.get(column)))))
        });
        let numbers = numbers.collect::<Result<_, _>>()?;
        notes.extend(reader.finish()?);
        Ok(numbers)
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
