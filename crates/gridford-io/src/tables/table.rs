//! Small tables of records, with or without the names of their columns.

use gridford::internal::soft::{self, Grow};

use crate::error::ParseError;
use crate::formats::text::{
    Commas, Line, OPENING_LINES, Record, Separator, is_numeric, lines, records, uncommented, usual_separator,
};
use crate::words::{counted, quoted, simplified};

/// A row's fields, and the place or journey that is made of them.
const ROW_BYTES: usize = 512;

/// The lines that hold anything, apart into comments and the rest. One runs on over a line break in quotes.
pub(crate) fn comments_and_content(text: &str) -> (Vec<Line<'_>>, Vec<Line<'_>>) {
    let (mut comments, mut content) = (Vec::new(), Vec::new());
    for record in records(text, usual_separator(text)) {
        if record.is_comment() { &mut comments } else { &mut content }.soft_push(record.line);
    }
    (comments, content)
}

/// What the user should know of the lines that were left out.
pub(crate) fn left_out_note(skipped: &[Line]) -> Option<String> {
    let first = skipped.iter().min_by_key(|line| line.number)?;
    let more = if skipped.len() > 1 { format!(", and {} more", skipped.len() - 1) } else { String::new() };
    Some(format!("skipped line {}, {}{more}", first.number, quoted(first.text.trim_ascii())))
}

/// The line of a table's header, if one near the top has the names that are wanted.
pub(crate) fn header_line(text: &str, is_header: impl Fn(&Record) -> bool) -> Option<usize> {
    let content = records(text, usual_separator(text)).filter(|record| !record.is_comment());
    let is_header =
        |record: &Record| record.filled().count() > 1 && !record.has_number() && is_header(record);
    let from_first = content.take(OPENING_LINES).skip_while(|record| !is_header(record));
    // A title may hold such names too.
    from_first.take_while(|record| !record.has_number()).filter(is_header).last().map(|last| last.line.number)
}

pub(crate) struct Records<'a> {
    pub header: Option<Record<'a>>,
    /// None is wider than the header.
    pub rows: Vec<Record<'a>>,
    pub commas: Commas,
    pub notes: Vec<String>,
    /// Titles, comments and a total.
    left_out: Vec<Record<'a>>,
}

impl<'a> Records<'a> {
    /// All that follows line `header` is rows. Without it, the header is the last line of several fields above the
    /// first number.
    pub fn read_below(text: &'a str, header: Option<usize>) -> Result<Self, ParseError> {
        let separator = usual_separator(text);
        soft::expect(lines(text).filter(|line| !line.is_blank()).count().saturating_mul(ROW_BYTES));
        let (mut left_out, mut titles): (Vec<_>, Vec<_>) =
            records(text, separator).partition(Record::is_comment);
        refuse_cut_quotes(&titles)?;
        let mut rows = titles.split_off(first_row(&titles, header));
        left_out.extend(rows.pop_if(|last| is_total(last)));
        let mut header = titles
            .pop_if(|last| last.filled().count() > 1)
            .or_else(|| commented_header(&mut left_out, rows.first()?));
        left_out.extend(titles);
        drop_margin(&mut header, &mut rows, &mut left_out);
        if let Some(header) = &header {
            check_widths(header, &rows, separator)?;
        }
        let notes = Vec::from_iter(left_out_note(&Vec::from_iter(left_out.iter().map(|record| record.line))));
        Ok(Self { header, rows, commas: separator.commas(), notes, left_out })
    }

    /// Refuses to leave out a line that could be a row, since it has a number in each of the `columns` that count.
    pub fn refuse_lost_rows(&self, columns: &[usize]) -> Result<(), ParseError> {
        let could_be_a_row = |record: &&Record| columns.iter().all(|&at| is_numeric(record.get(at).text));
        let sums_the_rows =
            |record: &Record| is_total(record) && columns.iter().all(|&at| self.is_sum(record, at));
        let Some(lost) = self.left_out.iter().filter(could_be_a_row).find(|record| !sums_the_rows(record))
        else {
            return Ok(());
        };
        let (other, remedy) = match lost {
            _ if lost.is_comment() => ("a comment", "put its first field in quotes"),
            _ if is_total(lost) => ("a total", "give it another name"),
            _ => ("a title", "move it below the header"),
        };
        let line = quoted(lost.line.text.trim_ascii());
        Err(lost
            .fault(format!("{line} may be a row or {other}; {remedy} if it is a row, and else delete it")))
    }

    fn is_sum(&self, total: &Record, column: usize) -> bool {
        let value = |row: &Record| row.get(column).text.replace(',', ".").parse().unwrap_or(f64::NAN);
        let (sum, total): (f64, f64) = (self.rows.iter().map(value).sum(), value(total));
        // A spreadsheet rounds what it shows.
        sum == total || (sum - total).abs() <= 1e-4 * sum.abs()
    }
}

fn refuse_cut_quotes(content: &[Record]) -> Result<(), ParseError> {
    let is_cut = |field: &&Line| field.text.starts_with('"') && field.text.matches('"').count() % 2 == 1;
    let cut = content.iter().flat_map(Record::fields).find(is_cut);
    cut.map_or(Ok(()), |cut| Err(cut.fault(format!("the quote in {} is not closed", quoted(cut.text)))))
}

fn first_row(content: &[Record], header: Option<usize>) -> usize {
    if let Some(header) = header {
        return content.partition_point(|record| record.line.number <= header);
    }
    // A row with the wrong separator has no field that is a number, but it is no title.
    let is_numbers =
        |record: &Record| Record::of_line(record.line, Separator::of(&record.line)).filled().all(is_numeric);
    let above = content.iter().take_while(|record| !record.has_number() && !is_numbers(record)).count();
    content[..above].iter().rposition(|record| record.filled().count() > 1).map_or(above, |header| header + 1)
}

/// A spreadsheet's row of sums would pass for a record wherever its label stands in a column of names.
fn is_total(record: &Record) -> bool {
    record.filled().any(|text| matches!(&*simplified(text), "total" | "totals" | "grandtotal" | "sum"))
}

/// NumPy writes the header as a comment. Skipping it could swap the columns in silence.
fn commented_header<'a>(comments: &mut Vec<Record<'a>>, first_row: &Record) -> Option<Record<'a>> {
    let index = comments.iter().rposition(|comment| comment.line.number < first_row.line.number)?;
    let line = uncommented(&comments[index].line);
    let names = Record::of_line(line, Separator::of(&line));
    (names.fields.len() == first_row.fields.len() && !names.has_number())
        .then(|| Record { line: comments.remove(index).line, ..names })
}

/// Takes off the empty columns to the left of a table that does not begin in a spreadsheet's first.
fn drop_margin<'a>(header: &mut Option<Record<'a>>, rows: &mut [Record<'a>], left_out: &mut [Record<'a>]) {
    let margin = |record: &Record| record.fields.iter().position(|field| !field.text.is_empty()).unwrap_or(0);
    let shared = header.iter().chain(&*rows).map(margin).min().unwrap_or(0);
    for record in header.iter_mut().chain(rows).chain(left_out) {
        record.fields.drain(..shared.min(record.fields.len() - 1));
    }
}

fn check_widths(header: &Record, rows: &[Record], separator: Separator) -> Result<(), ParseError> {
    let width = header.fields.len();
    // Between spaces a missing field leaves no gap, so the fields after it would change columns.
    let is_odd =
        |row: &&Record| row.fields.len() > width || (separator == Separator::Space && row.width < width);
    let Some(row) = rows.iter().find(is_odd) else { return Ok(()) };
    Err(row.fault(format!(
        "this row has {}, but line {} names {width} columns: {}",
        counted(row.fields.len(), "value"),
        header.line.number,
        header.listed()
    )))
}
