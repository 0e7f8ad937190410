//! A tide table as plain columns of text, which is what every layout comes to.

use csv::StringRecord;

use super::names::unit_named;
use super::options::DateOrder;
use super::preamble::Preamble;
use super::series::RowPlace;
use crate::formats::text::{Commas, Line, Number, NumberReader, is_numeric};
use crate::prelude::*;

/// Each column is searched for what it holds, so their number is bounded.
const MOST_COLUMNS: usize = 1000;

pub(super) struct Column {
    /// From 1.
    pub number: usize,
    /// Empty if there is no header.
    pub name: String,
    pub cells: StringRecord,
}

impl Column {
    /// Its name, or else its number, for a message.
    pub fn title(&self) -> String {
        if self.name.is_empty() { format!("column {}", self.number) } else { quoted(&self.name) }
    }
}

pub(super) struct PlainTable {
    pub columns: Vec<Column>,
    /// Those of its rows.
    pub places: Vec<RowPlace>,
    pub preamble: Preamble,
    /// That of its layout's dates.
    pub order: Option<DateOrder>,
    pub commas: Commas,
}

impl PlainTable {
    pub fn new(names: impl IntoIterator<Item = String>, commas: Commas) -> Result<Self> {
        let column = |(name, number)| Column { number, name, cells: StringRecord::new() };
        let columns = Vec::from_iter(names.into_iter().zip(1..=MOST_COLUMNS + 1).map(column));
        if columns.len() > MOST_COLUMNS {
            bail!("it has more than {MOST_COLUMNS} columns");
        }
        Ok(Self { columns, places: Vec::new(), preamble: Preamble::default(), order: None, commas })
    }

    /// A row may lack its last cells, but not so many that it would take far more room here than in its file.
    pub fn push(&mut self, place: RowPlace, cells: &[impl AsRef<str>]) -> Result<()> {
        let width = self.columns.len();
        if cells.iter().skip(width).any(|cell| !cell.as_ref().is_empty()) || is_sparse(cells.len(), width) {
            let found = counted(cells.len(), "value");
            bail_at!(place, "this row has {found}, but the table has {width} columns");
        }
        let cells = cells.iter().map(|cell| cell.as_ref().trim()).chain(std::iter::repeat(""));
        self.columns.iter_mut().zip(cells).for_each(|(column, cell)| column.cells.push_field(cell));
        self.places.push(place);
        Ok(())
    }

    /// The number in each of a column's `cells`, or NaN for `None`, and any note. `fault` follows a cell that is none.
    pub fn numbers(&self, cells: Vec<Option<&str>>, fault: &str) -> Result<(Vec<f64>, Option<Message>)> {
        let mut reader = NumberReader::new(&[], self.commas);
        let numbers = cells.into_iter().zip(&self.places).map(|(cell, &place)| {
            let (Some(text), RowPlace::Line(number) | RowPlace::Row(number)) = (cell, place) else {
                return Ok(f64::NAN);
            };
            let value = reader.read(Line { number, text }).ok().filter(|_| is_number(text));
            value.ok_or_else(|| place.fault(format!("{} {fault}", quoted(text))))
        });
        Ok((numbers.collect::<Result<_>>()?, reader.finish()?))
    }
}

pub(super) fn is_sparse(cells: usize, width: usize) -> bool {
    4 * cells + 8 < width
}

fn is_number(text: &str) -> bool {
    text.contains(|symbol: char| symbol.is_ascii_digit()) && is_numeric(text)
}

pub(super) fn is_missing(cell: &str) -> bool {
    cell.chars().all(|symbol| "-\u{2013}\u{2014}".contains(symbol))
        || matches!(Number::parse(cell), Number::Exact(value) if value.is_nan())
}

/// A number, and any unit that follows it. The `M` of `5.354M` is none: it is how BODC flags a bad value.
pub(super) fn split_unit(cell: &str) -> (&str, Option<HeightUnit>) {
    let (number, name) = cell.split_at(cell.trim_end_matches(char::is_alphabetic).len());
    let is_flag = name == "M" && !number.ends_with(' ');
    let unit = if name.is_empty() || is_flag { None } else { unit_named(name) };
    (if unit.is_some() { number.trim_end() } else { cell }, unit)
}

pub(super) fn is_reading(cell: &str) -> bool {
    is_number(split_unit(cell).0)
}
