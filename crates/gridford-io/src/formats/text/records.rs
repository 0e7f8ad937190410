//! Splits a table into records and fields, with the `csv` crate.
//!
//! The library is handed one line at a time, so that each record keeps its text and the number of its line.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use csv::{ReaderBuilder, StringRecord, Terminator};

use super::fields::Separator;
use super::line::{Line, OPENING_LINES, lines};
use super::number::is_numeric;
use crate::prelude::*;

/// More names than these would bury a message.
pub(crate) const LISTED_NAMES: usize = 12;

/// A quote that is still open after so many bytes is never closed.
const LONGEST_QUOTE: usize = 1 << 20;

pub(crate) struct Record<'a> {
    /// All of its text, with the number of its first line.
    pub line: Line<'a>,
    fields: StringRecord,
    /// The fields that count. Those after them are empty.
    used: std::ops::Range<usize>,
    open_quote: Option<Line<'a>>,
}

impl<'a> Record<'a> {
    /// `None` if the line holds nothing.
    pub fn of_line(line: Line<'a>, separator: Separator) -> Option<Self> {
        read(line.text, std::iter::once(line), separator, |line| !line.is_blank()).next()
    }

    /// Without the empty ones at the end.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.used.clone().map(|column| self.fields[column].trim_ascii())
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.fields().filter(|field| !field.is_empty())
    }

    pub fn len(&self) -> usize {
        self.used.len()
    }

    /// With the empty fields at the end.
    pub fn width(&self) -> usize {
        self.fields.len()
    }

    /// A field past the last is empty.
    pub fn get(&self, column: usize) -> Line<'_> {
        self.line.part(self.fields.get(self.used.start + column).unwrap_or_default().trim_ascii())
    }

    /// The columns whose fields pass `test`.
    pub fn columns(&self, test: impl Fn(&str) -> bool) -> Vec<usize> {
        (0..self.len()).filter(|&column| test(self.get(column).text)).collect()
    }

    /// Leaves out the first fields, but never the last.
    pub fn skip(&mut self, count: usize) {
        self.used.start = (self.used.start + count).min(self.used.end - 1);
    }

    pub fn has_number(&self) -> bool {
        self.fields().any(is_numeric)
    }

    pub fn is_comment(&self) -> bool {
        self.line.is_comment()
    }

    /// The fields, for a message.
    pub fn listed(&self) -> String {
        listed(self.fields().map(quoted), LISTED_NAMES)
    }

    /// Such a quote may have swallowed fields and rows.
    pub fn refuse_open_quote(&self) -> Result<()> {
        let Some(field) = self.open_quote else { return Ok(()) };
        bail_at!(field, "the quote in {} is not closed", field.quoted())
    }
}

/// The records that hold anything, comments among them.
pub(crate) fn records(text: &str, separator: Separator) -> impl Iterator<Item = Record<'_>> {
    let records = read(text, lines(text), separator, |line| !line.is_blank());
    records.filter(|record| !record.line.is_filler() || record.open_quote.is_some())
}

/// The rows vote, so that a name with a comma or semicolon in it does not decide. In a tie, the last one wins.
/// Lines with no number count only where no line has one.
pub(crate) fn usual_separator(text: &str) -> Separator {
    let votes = |&separator: &Separator| {
        let opening = records(text, separator).filter(|record| !record.is_comment()).take(OPENING_LINES);
        let (rows, others): (Vec<_>, _) =
            opening.filter(|row| Separator::of(&row.line) == separator).partition(Record::has_number);
        // Any title has spaces.
        let is_telling = |other: &Record| separator != Separator::Space || other.open_quote.is_some();
        (rows.len(), rows.last().map(|row| row.line.number), others.iter().any(is_telling))
    };
    let separators = [Separator::Space, Separator::Tab, Separator::Semicolon, Separator::Comma];
    separators.into_iter().max_by_key(votes).unwrap_or(Separator::Comma)
}

/// Makes one line of those that a grid's quoted name or label runs over.
pub(super) fn join_quoted_breaks<'a>(text: &'a str, rows: &mut Vec<Line<'a>>) {
    if !rows.iter().any(has_odd_quotes) {
        return;
    }
    let mut joined = read(text, lines(text), usual_separator(text), has_odd_quotes).peekable();
    let mut end = 0;
    rows.retain_mut(|row| {
        let is_taken = row.offset_in(text) < end;
        if let Some(Record { line, .. }) = joined.next_if(|record| record.line.number <= row.number) {
            end = line.offset_in(text) + line.text.len();
            *row = if line.number == row.number { line } else { *row };
        }
        !is_taken
    });
}

fn has_odd_quotes(line: &Line) -> bool {
    memchr::memchr_iter(b'"', line.text.as_bytes()).count() % 2 == 1
}

/// The records that open on the `wanted` ones among `lines`, which are parts of `text`.
fn read<'a>(
    text: &'a str,
    lines: impl Iterator<Item = Line<'a>>,
    separator: Separator,
    wanted: fn(&Line) -> bool,
) -> impl Iterator<Item = Record<'a>> {
    let feed = LineFeed { lines, separator, text: Cursor::default(), last: None };
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator as u8).terminator(Terminator::Any(b'\n')).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(feed);
    std::iter::from_fn(move || {
        let first = reader.get_mut().start(wanted)?;
        let mut fields = StringRecord::with_capacity(first.text.len() + 1, 8);
        reader.read_record(&mut fields).ok()?;
        let feed = reader.get_ref();
        let is_plain = |last: &Line| last.number == first.number && !has_odd_quotes(last);
        let last = feed
            .last
            .filter(|last| is_plain(last) || are_as_written(&fields, feed.text.get_ref(), separator));
        let line = last.map_or(first, |last| {
            first.part(&text[first.offset_in(text)..last.offset_in(text) + last.text.len()])
        });
        let open_quote =
            if last.is_none() && !first.is_comment() { separator.split(first).last() } else { None };
        let filled = (1..fields.len()).rfind(|&column| !fields[column].trim_ascii().is_empty()).unwrap_or(0);
        Some(Record { line, fields, used: 0..filled + 1, open_quote })
    })
}

/// The library takes any text, so a quote that is not closed runs on to the next one. The field that results does
/// not stand in `text`.
fn are_as_written(fields: &StringRecord, text: &str, separator: Separator) -> bool {
    let mut in_quotes = fields.iter().filter(|field| field.contains([char::from(separator as u8), '\n']));
    in_quotes
        .try_fold(text, |rest, field| Some(rest.split_once(&field.trim_ascii().replace('"', "\"\""))?.1))
        .is_some()
}

/// What the library reads from.
struct LineFeed<'a, I> {
    lines: I,
    separator: Separator,
    /// The lines of one record.
    text: Cursor<String>,
    /// The last of them. It is `None` if the record may not go on, or could not.
    last: Option<Line<'a>>,
}

impl<'a, I: Iterator<Item = Line<'a>>> LineFeed<'a, I> {
    fn start(&mut self, wanted: fn(&Line) -> bool) -> Option<Line<'a>> {
        let first = self.lines.find(wanted)?;
        self.text = Cursor::new(unpadded(first, self.separator));
        self.last = Some(first).filter(|line| !line.is_comment());
        Some(first)
    }
}

impl<'a, I: Iterator<Item = Line<'a>>> Read for LineFeed<'a, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.text.get_ref().len();
        // Only within quotes is more than a line asked for. Where there is none, a quote ends the record.
        if self.text.position() == length as u64 {
            self.last = self.last.filter(|_| length < LONGEST_QUOTE).and_then(|_| self.lines.next());
            *self.text.get_mut() += &self.last.map_or("\"\n".into(), |line| unpadded(line, self.separator));
        }
        self.text.read(buffer)
    }
}

/// The library knows no run of spaces as a separator.
fn unpadded(line: Line, separator: Separator) -> String {
    let mark = char::from(separator as u8);
    let parts = match separator {
        Separator::Space => Vec::from_iter(line.text.split_ascii_whitespace().map(strictly_quoted)),
        _ if !line.text.contains('"') => return [line.text, "\n"].concat(),
        _ => Vec::from_iter(line.text.split(mark).map(strictly_quoted)),
    };
    parts.join(&mark.to_string()) + "\n"
}

/// The library sees no quote after padding, and would read `"1"2` as 12. `part` may lie within a field.
fn strictly_quoted(part: &str) -> Cow<'_, str> {
    let Some(rest) = part.trim_ascii().strip_prefix('"') else { return part.into() };
    match rest.split_once('"') {
        Some(("", after)) if after.starts_with(char::is_alphanumeric) => part.into(),
        Some((inner, after)) if !inner.is_empty() && !after.is_empty() && !after.starts_with('"') => {
            format!("\"{}\"", part.replace('"', "\"\"")).into()
        }
        _ => part.trim_ascii_start().into(),
    }
}
