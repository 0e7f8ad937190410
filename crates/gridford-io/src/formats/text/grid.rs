//! Rows of numbers or digits, below any title and any labels of their columns.

use super::fields::{Separator, typical_row};
use super::line::Line;
use super::number::{has_word, is_formula_error, is_label, is_numeric, not_a_number};
use super::title::{self, is_bare, skipped_note};
use super::{Reading, XYZ_REFUSAL, size_line};
use crate::error::ParseError;
use crate::format::Format;
use crate::options::{DecimalMark, Labels, ReadOptions};
use crate::words::quoted;

pub(super) fn read(lines: &[Line], options: &ReadOptions) -> Result<Reading, ParseError> {
    read_as_told(lines, options).or_else(|fault| {
        if fault.has_two_readings() {
            return of_known_shape(&fault, lines, options).ok_or(fault);
        }
        Err(match (decimal_flag(&fault, lines, options), options.labels) {
            (Some(flag), _) => fault.with_advice(format!("or give {flag}")),
            (None, None) => advise_labels(fault, lines, options),
            (None, Some(_)) => fault,
        })
    })
}

/// Of the two readings that `fault` offers, the one that has the first grid's shape. If neither has, either will
/// do to show that it does not fit.
fn of_known_shape(fault: &ParseError, lines: &[Line], options: &ReadOptions) -> Option<Reading> {
    let shape = options.layer?.shape?;
    let flags = [
        ("--labels none", Labels::None, false),
        ("--labels rows", Labels::Rows, false),
        ("--labels columns", Labels::Columns, false),
        ("--labels both", Labels::Both, false),
        ("--header no", Labels::None, false),
        ("--header yes", Labels::None, true),
    ];
    let mut readings =
        flags.into_iter().filter(|flag| fault.names(flag.0)).filter_map(|(_, labels, header)| {
            read_as_told(
                lines,
                &ReadOptions { labels: Some(labels), header: Some(header), ..options.clone() },
            )
            .ok()
        });
    readings.clone().find(|reading| reading.shape == shape).or_else(|| readings.next())
}

/// The flag with which numbers that group their thousands can be read, if `fault` does not name it already.
fn decimal_flag(fault: &ParseError, lines: &[Line], options: &ReadOptions) -> Option<&'static str> {
    if options.decimal.is_some() || fault.names("--decimal") || !fault.names("thousands") {
        return None;
    }
    let reads = |mark| read_as_told(lines, &ReadOptions { decimal: Some(mark), ..options.clone() }).is_ok();
    let flags = [("--decimal point", DecimalMark::Point), ("--decimal comma", DecimalMark::Comma)];
    flags.into_iter().find(|flag| reads(flag.1)).map(|flag| flag.0)
}

fn read_as_told(lines: &[Line], options: &ReadOptions) -> Result<Reading, ParseError> {
    let (title, mut body) = title::split(lines);
    if let Some(names) = title.iter().find(|line| options.format.is_none() && title::names_xyz(line)) {
        return Err(names.fault(XYZ_REFUSAL));
    }
    let mut notes = Vec::from_iter(skipped_note(title));
    let labels = options.labels.unwrap_or(Labels::None);
    if labels.of_columns() && !title::names_columns(title, body, labels.of_rows()) {
        let at = body.iter().position(|line| !is_bare(line)).unwrap_or(0);
        let (line, (more, rest)) = (body[at], title::split(&body[at + 1..]));
        if rest.is_empty() {
            return Err(line.fault("this line labels the columns, by --labels, and no numbers follow it"));
        }
        // Below a title, the user may have meant another line.
        if !title.is_empty() {
            let text = quoted(line.text.trim_ascii());
            notes.push(format!("skipped line {}, as the labels of the columns: {text}", line.number));
        }
        notes.extend(skipped_note(more));
        body = rest;
    }
    let mut reading = size_line::read(title, body, options)?;
    reading.notes.splice(..0, notes);
    Ok(reading)
}

/// Names the flag with which the file can be read, if its first line or column may well be labels.
fn advise_labels(fault: ParseError, lines: &[Line], options: &ReadOptions) -> ParseError {
    let body = title::split(lines).1;
    let separator = typical_row(body).map_or(Separator::Space, |row| Separator::of(&row));
    let rows = body.iter().filter(|line| !is_bare(line));
    let Some(&first) = rows.clone().next() else { return fault };
    let read_with =
        |labels| read_as_told(lines, &ReadOptions { labels: Some(labels), ..options.clone() }).ok();

    let openings = rows.filter_map(|row| separator.split(*row).next());
    let is_labelled = 2 * openings.clone().filter(|field| is_label(field.text)).count() > openings.count();
    if is_labelled && read_with(Labels::Rows).is_some() {
        return fault.with_advice("if the first column labels the rows, give --labels rows");
    }
    let mut fields = separator.split(first);
    let Some(odd) = fields.find(|field| !field.text.is_empty() && !is_numeric(field.text)) else {
        let is_grid = |reading: Reading| reading.format == Format::Numbers && reading.shape.1 > 1;
        let is_title = separator.reach(first) == 1
            && size_line::opening_shape(body).is_none()
            && read_with(Labels::Columns).is_some_and(is_grid);
        let advice = format!("if line {} is a title, --labels columns skips it", first.number);
        return if is_title { fault.with_advice(advice) } else { fault };
    };
    let (labels, flag) = if is_labelled { (Labels::Both, "both") } else { (Labels::Columns, "columns") };
    if is_formula_error(odd.text) || read_with(labels).is_none() {
        return fault;
    }
    // The advice for a mistyped number does not suit a word.
    let fault = if has_word(odd.text) { odd.fault(not_a_number(odd.text)) } else { fault };
    fault.with_advice(format!(
        "if line {} is a title or labels the columns, --labels {flag} skips it",
        first.number
    ))
}
