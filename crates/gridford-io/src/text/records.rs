//! Small tables of records, with or without the names of their columns.

use super::OPENING_LINES;
use super::fields::Separator;
use super::line::{Line, lines};
use super::number::is_numeric;
use super::number_reader::Commas;
use super::title::{is_bare, is_comment};
use crate::error::Fault;
use crate::wording::{counted, quoted, simplified};

/// More names than these would bury a message.
const LISTED_NAMES: usize = 12;

/// The fields of one line, without the empty ones at its end. There is at least one.
pub(crate) struct Record<'a>(Vec<Line<'a>>);

impl<'a> Record<'a> {
    fn split(line: Line<'a>, separator: Separator) -> Self {
        let mut fields = Vec::from_iter(separator.split(line));
        fields.truncate(fields.iter().rposition(|field| !field.text.is_empty()).map_or(0, |last| last + 1));
        if fields.is_empty() {
            fields.push(line.part(""));
        }
        Self(fields)
    }

    pub fn fields(&self) -> &[Line<'a>] {
        &self.0
    }

    /// A field past the last is empty.
    pub fn get(&self, column: usize) -> Line<'a> {
        self.0.get(column).copied().unwrap_or(self.0[0].part(""))
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        self.0[0].fault(cause)
    }

    /// The fields, for a message.
    pub fn listed(&self) -> String {
        let names = Vec::from_iter(self.0.iter().take(LISTED_NAMES).map(|field| quoted(field.text)));
        names.join(", ") + if self.0.len() > LISTED_NAMES { ", ..." } else { "" }
    }

    fn filled(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().map(|field| field.text).filter(|text| !text.is_empty())
    }

    /// A spreadsheet's row of sums would pass for a record wherever its label stands in a column of names.
    fn is_total(&self) -> bool {
        self.filled().any(|text| matches!(&*simplified(text), "total" | "totals" | "grandtotal" | "sum"))
    }

    fn has_number(&self) -> bool {
        self.0.iter().any(|field| is_numeric(field.text))
    }
}

/// The lines that hold anything, apart into comments and the rest.
pub(crate) fn comments_and_content(text: &str) -> (Vec<Line<'_>>, Vec<Line<'_>>) {
    // A spreadsheet may be told the separator by a first line of `sep=;`.
    let holds_anything = |line: &Line| !is_bare(line) && !line.is_fence() && !line.text.starts_with("sep=");
    lines(text).filter(holds_anything).partition(is_comment)
}

/// What the user should know of the lines that were left out.
pub(crate) fn left_out_note(skipped: &[Line]) -> Option<String> {
    let first = skipped.iter().min_by_key(|line| line.number)?;
    let more = if skipped.len() > 1 { format!(", and {} more", skipped.len() - 1) } else { String::new() };
    Some(format!("skipped line {}, {}{more}", first.number, quoted(first.text.trim_ascii())))
}

pub(crate) struct Records<'a> {
    pub header: Option<Record<'a>>,
    /// None is wider than the header.
    pub rows: Vec<Record<'a>>,
    pub commas: Commas,
    pub notes: Vec<String>,
}

impl<'a> Records<'a> {
    /// The rows begin at the first line that holds a number. Above them stand any titles, and then any header.
    pub fn read(text: &'a str) -> Result<Self, Fault> {
        Self::read_below(text, None)
    }

    /// As [`Records::read`], but all that follows line `header` is rows, whether or not it holds a number.
    pub fn read_below(text: &'a str, header: Option<usize>) -> Result<Self, Fault> {
        let (mut skipped, content) = comments_and_content(text);
        let separator = usual_separator(&content);
        let split = |line: &Line<'a>| Record::split(*line, separator);
        let is_above =
            |line: &&Line<'a>| header.is_none_or(|header| line.number <= header) && !split(line).has_number();
        let (above, mut body) = content.split_at(content.iter().take_while(is_above).count());
        if let Some((total, rest)) = body.split_last().filter(|(last, _)| split(last).is_total()) {
            skipped.push(*total);
            body = rest;
        }
        let mut rows = Vec::from_iter(body.iter().map(split));
        if let Some(cut) = rows.iter().flat_map(Record::fields).find(|field| is_cut_quote(field.text)) {
            let problem =
                format!("the quote in {} is not closed; keep each row on one line", quoted(cut.text));
            return Err(cut.fault(problem));
        }
        let mut titles = above.to_vec();
        let mut header = match titles.iter().rposition(|line| split(line).filled().count() > 1) {
            Some(index) => Some(split(&titles.remove(index))),
            None => rows.first().and_then(|first| commented_header(&mut skipped, first)),
        };
        skipped.extend(titles);
        drop_margin(&mut header, &mut rows);
        if let Some(header) = &header {
            check_widths(header, &rows, separator)?;
        }
        Ok(Self { header, rows, commas: separator.commas(), notes: Vec::from_iter(left_out_note(&skipped)) })
    }
}

fn is_cut_quote(field: &str) -> bool {
    field.starts_with('"') && field.matches('"').count() % 2 == 1
}

/// The lines vote, so that a name with a comma or semicolon in it does not decide. In a tie, the last one wins.
fn usual_separator(lines: &[Line]) -> Separator {
    let opening = lines.iter().take(OPENING_LINES).map(|line| (*line, Separator::of(line)));
    let rows = opening.filter(|&(line, separator)| Record::split(line, separator).has_number());
    let votes = Vec::from_iter(rows.map(|row| row.1));
    let count = |separator: &&Separator| votes.iter().filter(|vote| vote == separator).count();
    votes.iter().max_by_key(count).copied().unwrap_or(Separator::Comma)
}

/// NumPy writes the header as a comment. Skipping it could swap the columns in silence.
fn commented_header<'a>(comments: &mut Vec<Line<'a>>, first_row: &Record) -> Option<Record<'a>> {
    let index = comments.iter().rposition(|line| line.number < first_row.0[0].number)?;
    let line =
        comments[index].part(comments[index].text.trim_ascii_start().trim_start_matches(['#', '%', '/']));
    let names = Record::split(line, Separator::of(&line));
    (names.0.len() == first_row.0.len() && !names.has_number()).then(|| {
        comments.remove(index);
        names
    })
}

/// Takes off the empty columns to the left of a table that does not begin in a spreadsheet's first.
fn drop_margin<'a>(header: &mut Option<Record<'a>>, rows: &mut [Record<'a>]) {
    let margin = |record: &Record| record.0.iter().position(|field| !field.text.is_empty()).unwrap_or(0);
    let shared = header.iter().chain(&*rows).map(margin).min().unwrap_or(0);
    for record in header.iter_mut().chain(rows) {
        record.0.drain(..shared);
    }
}

fn check_widths(header: &Record, rows: &[Record], separator: Separator) -> Result<(), Fault> {
    let width = header.0.len();
    // Between spaces a missing field leaves no gap, so the fields after it would change columns.
    let is_odd =
        |row: &&Record| row.0.len() > width || (separator == Separator::Space && row.0.len() < width);
    let Some(row) = rows.iter().find(is_odd) else { return Ok(()) };
    Err(row.fault(format!(
        "this row has {}, but line {} names {width} columns: {}",
        counted(row.0.len(), "value"),
        header.0[0].number,
        header.listed()
    )))
}
