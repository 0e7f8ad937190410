//! A small table: its rows, and any names of its columns, apart from titles, comments and a total.

use std::cell::LazyCell;

use crate::error::reading;
use crate::formats::text::{
    Line, NumberReader, OPENING_LINES, Record, Separator, content, is_numeric, is_total, left_out_note,
    records, usual_separator,
};
use crate::prelude::*;
use crate::words::name_the_messages;

/// A row's fields, and the place, journey or tide that is made of them.
pub(super) const ROW_BYTES: usize = 512;

/// The ways to spell a column's name, [simplified](crate::words::simplified).
pub(super) type Spellings = &'static [&'static str];

pub(super) struct Table<'a> {
    pub header: Option<Record<'a>>,
    /// None is wider than the header.
    pub rows: Vec<Record<'a>>,
    separator: Separator,
    /// Titles, comments and a total.
    left_out: Vec<Record<'a>>,
}

impl<'a> Table<'a> {
    /// The header is a line near the top that `has_names`, or else the last of several fields above the first number.
    pub fn read(text: &'a str, has_names: fn(&Record) -> bool) -> Result<Self> {
        let separator = usual_separator(text);
        soft::expect(content(text).count().saturating_mul(ROW_BYTES));
        let (mut left_out, mut titles): (Vec<_>, Vec<_>) =
            records(text, separator).partition(Record::is_comment);
        titles.iter().try_for_each(Record::refuse_open_quote)?;
        let mut rows = titles.split_off(first_row(&titles, has_names));
        left_out.extend(rows.pop_if(|last| has_total(last)));
        let header = titles
            .pop_if(|last| last.filled().count() > 1)
            .or_else(|| commented_header(&mut left_out, rows.first()?));
        left_out.extend(titles);
        let mut table = Self { header, rows, separator, left_out };
        table.drop_margin();
        table.check_widths().map(|()| table)
    }

    pub fn numbers<'r>(&self) -> NumberReader<'r> {
        NumberReader::new(&[], self.separator.commas())
    }

    /// What the user should know of the lines that were left out. One that has a number in each of the `columns`
    /// that count could be a row, and is refused.
    pub fn skipped(&self, columns: &[usize]) -> Result<Option<Message>> {
        let value = |row: &Record, at| row.get(at).text.replace(',', ".").parse().unwrap_or(f64::NAN);
        let sum = |&at: &usize| self.rows.iter().map(|row| value(row, at)).sum::<f64>();
        let sums = LazyCell::new(|| Vec::from_iter(columns.iter().map(sum)));
        let is_lost = |record: &&Record| {
            let is_sum = |(&at, &sum): (&usize, &f64)| {
                sum == value(record, at) || (sum - value(record, at)).abs() <= 1e-4 * sum.abs()
            };
            columns.iter().all(|&at| is_numeric(record.get(at).text))
                && !(has_total(record) && columns.iter().zip(&*sums).all(is_sum))
        };
        let Some(lost) = self.left_out.iter().find(is_lost) else {
            return Ok(left_out_note(&Vec::from_iter(self.left_out.iter().map(|record| record.line))));
        };
        let (other, remedy) = match lost {
            _ if lost.is_comment() => ("a comment", "put its first field in quotes"),
            _ if has_total(lost) => ("a total", "give it another name"),
            _ => ("a title", "move it below the header"),
        };
        let advice = format!("{remedy} if it is a row, and else delete it");
        bail_at!(lost.line, "{} may be a row or {other}; {advice}", lost.line.quoted())
    }

    /// Takes off the empty columns to the left of a table that does not begin in a spreadsheet's first, and any index.
    fn drop_margin(&mut self) {
        let margin = |record: &Record| record.fields().position(|field| !field.is_empty()).unwrap_or(0);
        let shared = self.header.iter().chain(&self.rows).map(margin).min().unwrap_or(0);
        let index = usize::from(self.has_index());
        self.header.iter_mut().for_each(|header| header.skip(shared));
        self.rows.iter_mut().chain(&mut self.left_out).for_each(|record| record.skip(shared + index));
    }

    /// Whether the rows are numbered in a column that has no name: in quotes by R, or from 0 by pandas, which indents
    /// the header.
    fn has_index(&self) -> bool {
        let Some(header) = &self.header else { return false };
        let is_numbered = |(at, row): (usize, &Record)| {
            let is_of_r = [header, row].iter().all(|record| record.line.text.starts_with('"'));
            let is_of_pandas = header.line.text.starts_with("  ") && !row.line.text.starts_with(' ');
            let is_index = |index: usize| is_of_r || (is_of_pandas && index == at);
            row.width() == header.width() + 1 && row.get(0).text.parse().is_ok_and(is_index)
        };
        matches!(self.separator, Separator::Space | Separator::Tab)
            && self.rows.iter().enumerate().all(is_numbered)
    }

    fn check_widths(&self) -> Result<()> {
        let Some(header) = &self.header else { return Ok(()) };
        // Between spaces a missing field leaves no gap, so the fields after it would change columns.
        let is_short = |row: &Record| self.separator == Separator::Space && row.width() < header.len();
        let Some(row) = self.rows.iter().find(|row| row.len() > header.len() || is_short(row)) else {
            return Ok(());
        };
        let (found, number, width, names) =
            (counted(row.len(), "value"), header.line.number, header.len(), header.listed());
        Err(row.line.fault(format!("this row has {found}, but line {number} names {width} columns: {names}")))
    }
}

/// As [`reading`], for a reader whose notes name the file too.
pub(super) fn with_notes<T>(
    name: &str,
    read: impl FnOnce() -> Result<(T, Vec<Message>)>,
) -> Result<(T, Vec<Message>), Error> {
    let (found, mut notes) = reading(name, read)?;
    name_the_messages(&mut notes, name);
    Ok((found, notes))
}

/// The number in a field, which must be finite, and `whole` if so asked. `what` names it in an error.
pub fn number_in<'a>(field: Line<'a>, what: &str, whole: bool, reader: &mut NumberReader<'a>) -> Result<f64> {
    match reader.read_or_nan(field)? {
        _ if field.text.is_empty() => bail_at!(field, "{what} is missing"),
        value if whole && value.fract() != 0.0 => Err(field.must_be(what, "a whole number")),
        value if !value.is_finite() => Err(field.must_be(what, "a decimal number")),
        value => Ok(value),
    }
}

/// The names of the `columns` that were chosen by them, for messages.
pub(super) fn names_of<const N: usize>(header: &Record, columns: [usize; N]) -> Result<[String; N]> {
    let names = columns.map(|column| header.get(column));
    names.iter().try_for_each(|name| name.part(without_unit(name.text)).refuse_undecoded())?;
    Ok(names.map(|name| quoted(name.text)))
}

/// A column's name as [`Spellings`] have it, so that `Easting (m)` equals `easting`.
pub(super) fn key(name: &str) -> String {
    simplified(without_unit(name))
}

fn without_unit(name: &str) -> &str {
    name.split(['(', '[']).next().unwrap_or(name)
}

fn first_row(content: &[Record], has_names: fn(&Record) -> bool) -> usize {
    let is_wide = |record: &Record| record.filled().count() > 1;
    let is_header = |record: &Record| is_wide(record) && !record.has_number() && has_names(record);
    let from_names = content.iter().take(OPENING_LINES).zip(1..).skip_while(|(record, _)| !is_header(record));
    // A title may hold such names too.
    let headers =
        from_names.take_while(|(record, _)| !record.has_number()).filter(|(record, _)| is_header(record));
    if let Some((_, below)) = headers.last() {
        return below;
    }
    // A row with the wrong separator has no field that is a number, but it is no title.
    let is_numbers = |line: Line| Separator::of(&line).filled(line).all(is_numeric);
    let above = content.iter().take_while(|record| !record.has_number() && !is_numbers(record.line)).count();
    content[..above].iter().rposition(is_wide).map_or(above, |header| header + 1)
}

/// A spreadsheet's row of sums would pass for a record wherever its label stands in a column of names.
fn has_total(record: &Record) -> bool {
    record.fields().any(is_total)
}

/// NumPy writes the header as a comment. Skipping it could swap the columns in silence.
fn commented_header<'a>(comments: &mut Vec<Record<'a>>, first_row: &Record) -> Option<Record<'a>> {
    let index = comments.iter().rposition(|comment| comment.line.number < first_row.line.number)?;
    let line = comments[index].line.uncommented();
    let mut names = Record::of_line(line, Separator::of(&line))
        .filter(|names| names.len() == first_row.len() && !names.has_number())?;
    names.line = comments.remove(index).line;
    Some(names)
}
