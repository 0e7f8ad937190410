//! Splits text into records, as CSV has them: a field in quotes may hold separators, `""` and line breaks.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

use super::OPENING_LINES;
use super::fields::Separator;
use super::line::{Line, lines};
use super::number::is_numeric;
use super::title::{is_bare, is_comment};
use crate::error::ParseError;
use crate::words::quoted;

/// More names than these would bury a message.
const LISTED_NAMES: usize = 12;

/// About a line, since the reader fills its buffer anew for each.
const BUFFER_BYTES: usize = 128;

pub(crate) struct Record<'a> {
    /// All of its text, with the number of its first line.
    pub(crate) line: Line<'a>,
    /// Without the empty ones at the end. There is at least one. Each is a part of the text, so `""` is still doubled.
    pub(crate) fields: Vec<Line<'a>>,
    /// The number of fields, with the empty ones.
    pub(crate) width: usize,
}

impl<'a> Record<'a> {
    fn new(line: Line<'a>, mut fields: Vec<Line<'a>>) -> Self {
        let filled = fields.iter().rposition(|field| !field.text.is_empty()).map_or(1, |last| last + 1);
        let width = fields.len();
        fields.resize(filled, line.part(""));
        Self { line, fields, width }
    }

    /// For what is not CSV: a comment, or a line typed with padding around its quotes.
    pub(crate) fn of_line(line: Line<'a>, separator: Separator) -> Self {
        Self::new(line, separator.split(line).collect())
    }

    pub fn fields(&self) -> &[Line<'a>] {
        &self.fields
    }

    /// A field past the last is empty.
    pub fn get(&self, column: usize) -> Line<'a> {
        self.fields.get(column).copied().unwrap_or(self.line.part(""))
    }

    pub fn fault(&self, cause: impl Into<crate::words::Message>) -> ParseError {
        self.line.fault(cause)
    }

    /// The fields, for a message.
    pub fn listed(&self) -> String {
        let names = Vec::from_iter(self.fields.iter().take(LISTED_NAMES).map(|field| quoted(field.text)));
        names.join(", ") + if self.fields.len() > LISTED_NAMES { ", ..." } else { "" }
    }

    pub(crate) fn filled(&self) -> impl Iterator<Item = &'a str> {
        self.fields.iter().map(|field| field.text).filter(|text| !text.is_empty())
    }

    pub(crate) fn has_number(&self) -> bool {
        self.filled().any(is_numeric)
    }

    pub fn is_comment(&self) -> bool {
        is_comment(&self.line)
    }
}

/// The records that hold anything, comments among them.
pub(crate) fn records(text: &str, separator: Separator) -> impl Iterator<Item = Record<'_>> {
    let mut splitter = Splitter::new(text, separator);
    let mut taken = 0;
    let records = lines(text).filter(|line| !line.is_blank()).filter_map(move |line| {
        let start = line.offset_in(text);
        (start >= taken).then(|| {
            let record = splitter.record(line).unwrap_or_else(|| Record::of_line(line, separator));
            taken = start + record.line.text.len();
            record
        })
    });
    // A spreadsheet may be told the separator by a first line of `sep=;`.
    records.filter(|Record { line, .. }| !is_bare(line) && !line.is_fence() && !line.text.starts_with("sep="))
}

/// The rows vote, so that a name with a comma or semicolon in it does not decide. In a tie, the last one wins.
pub(crate) fn usual_separator(text: &str) -> Separator {
    let votes = |separator: &Separator| {
        let opening = records(text, *separator).filter(|record| !record.is_comment()).take(OPENING_LINES);
        let rows = opening.filter(|row| row.has_number() && Separator::of(&row.line) == *separator);
        rows.fold((0, 0), |(count, _), row| (count + 1, row.line.number))
    };
    let separators = [Separator::Space, Separator::Tab, Separator::Semicolon, Separator::Comma];
    separators.into_iter().max_by_key(votes).unwrap_or(Separator::Comma)
}

/// Makes one line of those that a quoted name or label runs over. The cells of a grid are split elsewhere.
pub(crate) fn join_quoted_breaks<'a>(text: &'a str, lines: &mut Vec<Line<'a>>) {
    let is_cut = |line: &Line| memchr::memchr_iter(b'"', line.text.as_bytes()).count() % 2 == 1;
    if !lines.iter().any(is_cut) {
        return;
    }
    let (mut splitter, mut taken) = (Splitter::new(text, usual_separator(text)), 0);
    lines.retain_mut(|line| {
        let start = line.offset_in(text);
        if start < taken {
            return false;
        }
        if is_cut(line)
            && let Some(record) = splitter.record(*line)
        {
            (*line, taken) = (record.line, start + record.line.text.len());
        }
        true
    });
}

struct Splitter<'a> {
    text: &'a str,
    separator: Separator,
    reader: Reader<Cursor<&'a str>>,
    fields: StringRecord,
    /// How far the reader has come. A stray quote may carry it far, and what it passed is not read as CSV again.
    passed: usize,
}

impl<'a> Splitter<'a> {
    fn new(text: &'a str, separator: Separator) -> Self {
        let reader = ReaderBuilder::new()
            .delimiter(separator.byte())
            .has_headers(false)
            .flexible(true)
            .buffer_capacity(BUFFER_BYTES)
            .from_reader(Cursor::new(text));
        Self { text, separator, reader, fields: StringRecord::new(), passed: 0 }
    }

    /// The record that opens on `line`, if it is sound CSV.
    fn record(&mut self, line: Line<'a>) -> Option<Record<'a>> {
        let (start, is_spaced) = (line.offset_in(self.text), self.separator == Separator::Space);
        if start < self.passed || is_comment(&line) || (is_spaced && line.text.contains('\t')) {
            return None;
        }
        self.reader.seek_raw(SeekFrom::Start(start as u64), Position::new()).ok()?;
        self.reader.read_record(&mut self.fields).ok()?;
        self.passed = start + self.reader.position().byte() as usize;

        let (mut fields, mut next) = (Vec::with_capacity(self.fields.len()), start);
        for field in &self.fields {
            let (inner, length) = as_written(field, self.text.get(next..)?)?;
            if length > 0 || !is_spaced {
                fields.push(line.part(inner.trim_ascii()));
            }
            next += length + 1;
        }
        Some(Record::new(line.part(self.text.get(start..next - 1)?), fields))
    }
}

/// Finds a field at the start of `rest`: what is inside any quotes, and its length with them.
///
/// The reader takes any text, and would swallow whole rows after a quote that is not closed. Then this fails.
fn as_written<'a>(field: &str, rest: &'a str) -> Option<(&'a str, usize)> {
    let Some(inside) = rest.strip_prefix('"') else {
        let is_plain = rest.starts_with(field) && !field.trim_ascii_start().starts_with('"');
        return is_plain.then(|| (&rest[..field.len()], field.len()));
    };
    let doubled = field.replace('"', "\"\"");
    inside.strip_prefix(&doubled)?.starts_with('"').then(|| (&inside[..doubled.len()], doubled.len() + 2))
}
