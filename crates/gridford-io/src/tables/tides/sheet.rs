//! A table as cells under names.

use std::ops::Range;

use super::frame::Frame;
use super::names::{has_word, is_time, unit_named};
use super::series::Counting;
use super::stamp::Stamp;
use super::zone::Stated;
use crate::error::ParseError;
use crate::formats::text::{
    Commas, OPENING_LINES, Record, is_numeric, left_out_note, records, usual_separator,
};
use crate::words::{counted, printable, quoted};

/// `Sunday 1 January 2017 at 6:30 PM GMT` has as many words as a time can.
const LONGEST_STAMP: usize = 8;

/// Each column is searched for what it holds, so their number is bounded.
pub(super) const MOST_COLUMNS: usize = 1000;

/// More names than these would bury a message.
const LISTED_NAMES: usize = 12;

pub(super) struct Cells<'a> {
    /// Its place in the file, from 1.
    pub number: usize,
    pub cells: Vec<&'a str>,
}

impl<'a> Cells<'a> {
    /// A cell past the last is empty.
    pub fn get(&self, column: usize) -> &'a str {
        self.cells.get(column).copied().unwrap_or_default()
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

pub(super) struct Sheet<'a> {
    /// Empty if there is no header.
    pub names: Vec<String>,
    /// There is at least one.
    pub rows: Vec<Cells<'a>>,
    /// Where spaces split the cells, those that the time is spread over.
    pub spread: Option<Range<usize>>,
    pub commas: Commas,
    pub counting: Counting,
    pub notes: Vec<String>,
}

impl<'a> Sheet<'a> {
    pub fn split(frame: &'a Frame) -> Result<Self, ParseError> {
        // Below line 0, the header is split as a row, and its width is left to be checked here.
        let separator = usual_separator(&frame.table);
        let mut rows = Vec::from_iter(records(&frame.table, separator));
        rows.iter().try_for_each(Record::refuse_open_quote)?;
        let is_sum =
            |text: &str| ["total", "totals", "grandtotal", "sum"].contains(&&*crate::words::simplified(text));
        let total = rows.pop_if(|last| last.fields().any(is_sum)).map(|total| total.line);
        let (commas, notes) =
            (separator.commas(), Vec::from_iter(left_out_note(total.as_slice()).map(|note| note.in_rust())));
        let margin =
            rows.iter().filter_map(|row| row.fields().position(|field| !field.is_empty())).min().unwrap_or(0);
        let owned = |row: &Record| (row.line.number, row.fields().skip(margin).map(str::to_owned).collect());
        let rows = frame.cells.get_or_init(|| rows.iter().map(owned).collect()).iter();
        let mut rows = Vec::from_iter(rows.map(|(number, cells)| Cells {
            number: *number,
            cells: cells.iter().map(|cell| cell.trim()).collect(),
        }));
        if let Some(row) = rows.iter().find(|row| row.cells.len() > MOST_COLUMNS) {
            return Err(ParseError::at(row.number, format!("this row has more than {MOST_COLUMNS} columns")));
        }
        let header = Vec::from_iter(rows.drain(..frame.header_lines.min(rows.len())));
        // Downloads that were joined repeat their header.
        rows.retain(|row| header.iter().all(|line| line.cells != row.cells));
        if rows.is_empty() {
            return Err(ParseError::new("it has no row of a time and a level"));
        }
        let name = |column| {
            let parts = header.iter().map(|line| line.get(column)).filter(|part| !part.is_empty());
            Vec::from_iter(parts).join(" ")
        };
        let names = Vec::from_iter((0..header.first().map_or(0, |names| names.cells.len())).map(name));
        let mut sheet = Self { names, rows, spread: None, commas, counting: Counting::Lines, notes };
        if commas == Commas::Refused {
            sheet.line_up_words()?;
        } else {
            sheet.drop_padding(frame.table.contains('\t'));
        }
        sheet.check_widths()?;
        Ok(sheet)
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).fold(self.names.len(), usize::max)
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
        let one = |&column: &usize| match self.name(column) {
            "" => self.title(column),
            name => quoted(name),
        };
        let names = Vec::from_iter(columns.iter().take(LISTED_NAMES).map(one));
        names.join(", ") + if columns.len() > LISTED_NAMES { ", ..." } else { "" }
    }

    pub fn fault(&self, row: &Cells, cause: String) -> ParseError {
        self.counting.fault(row.number, cause)
    }

    /// NOAA's tables line their columns up with runs of tabs, which are no empty cells.
    fn drop_padding(&mut self, has_tabs: bool) {
        let named = self.names.iter().filter(|name| !name.is_empty()).count();
        let is_padded =
            self.width() > self.names.len() || (has_tabs && self.names.iter().skip(1).any(String::is_empty));
        if is_padded && self.rows.iter().all(|row| row.filled() == named) {
            self.names.retain(|name| !name.is_empty());
            self.rows.iter_mut().for_each(|row| row.cells.retain(|cell| !cell.is_empty()));
        }
    }

    /// Between spaces, a time and a name may each have several words. This gives every cell its name.
    fn line_up_words(&mut self) -> Result<(), ParseError> {
        let first = &self.rows[0];
        self.spread = spread_of(&first.cells);
        let (time, width) = (self.spread.clone().unwrap_or(0..1), self.width_of_rows());
        let mut names: Vec<String> = Vec::new();
        for word in &self.names {
            let is_open = |name: &String| name.matches(['(', '[']).count() > name.matches([')', ']']).count();
            let is_suffix =
                word.starts_with(['(', '[']) || unit_named(word).is_some() || Stated::within(word).is_some();
            match names.last_mut() {
                Some(name) if is_suffix || is_open(name) => *name += &format!(" {word}"),
                _ => names.push(word.clone()),
            }
        }
        if names.is_empty() || (names.len() == width && time.len() == 1) {
            self.names = names;
            return Ok(());
        }
        let of_time =
            names.iter().take_while(|name| is_time(name) || has_word(name, &["day"])).count().max(1);
        let mut others = names.split_off(of_time);
        if width == time.end + 1 {
            others = vec![others.join(" ")];
        }
        if time.start > 0 || time.end + others.len() != width {
            let cause =
                "the header does not name each value of this row; put commas or tabs between the columns";
            return Err(self.fault(first, cause.to_owned()));
        }
        self.names = [vec![names.join(" "); time.end], others].concat();
        Ok(())
    }

    fn width_of_rows(&self) -> usize {
        self.rows.iter().take(OPENING_LINES).map(|row| row.cells.len()).max().unwrap_or(0)
    }

    fn check_widths(&self) -> Result<(), ParseError> {
        let width = if self.names.is_empty() { self.width_of_rows() } else { self.names.len() };
        // Between spaces a missing cell leaves no gap, so the cells after it would change columns.
        let is_odd = |row: &&Cells| {
            row.cells.len() > width || (self.commas == Commas::Refused && row.cells.len() < width)
        };
        let Some(row) = self.rows.iter().find(is_odd) else { return Ok(()) };
        let cause =
            format!("this row has {}, but the table has {width} columns", counted(row.cells.len(), "value"));
        Err(self.fault(row, cause))
    }
}

/// The first run of words that is a date and a time, at its longest. A level could pass for an offset, so a number
/// ends it only if that is the year or has the form `-0800`, and something is left to be the level.
fn spread_of(words: &[&str]) -> Option<Range<usize>> {
    let is_stamp = |run: &Range<usize>| {
        let last = words[run.end - 1];
        let is_packed_offset = last.len() == 5 && last.starts_with(['+', '-']) && last[1..].starts_with('0');
        let parse = |end: usize| Stamp::of_parts(words[run.start..end].iter().copied());
        parse(run.end).is_some_and(|stamp| stamp.day.is_some() && stamp.time.is_some())
            && (!is_numeric(last)
                || (run.end < words.len() && (is_packed_offset || parse(run.end - 1).is_none())))
    };
    (0..words.len()).find_map(|start| {
        (start + 1..=words.len().min(start + LONGEST_STAMP)).rev().map(|end| start..end).find(is_stamp)
    })
}
