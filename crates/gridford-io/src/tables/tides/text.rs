//! Plain columns of text under any preamble, with commas, semicolons, tabs or spaces between them.
//!
//! A preamble holds dates and numbers too, so the rows are known by their likeness to the longest run of
//! lines that could be rows. All from the first such line to the last is a row, and a slip in one is an
//! error.

use std::borrow::Cow;
use std::mem::take;
use std::ops::Range;

use super::dates::WrittenTime;
use super::names::{has_word, is_time, time_unit, unit_named};
use super::series::RowPlace;
use super::table::PlainTable;
use super::zone::StatedZone;
use crate::formats::text::{
    Line, OPENING_LINES, Record, Separator, content, is_name, is_numeric, is_total, records,
};
use crate::prelude::*;

/// `Sunday 1 January 2017 at 6:30 PM GMT` has as many words as a time can.
const LONGEST_TIME: usize = 8;

const UNNAMED: &str = "the header does not name each value of this row; put commas between the columns";

pub(super) fn read(text: &str) -> Result<PlainTable> {
    let typical = typical_row(text)?;
    let separator = Separator::of(&typical);
    // A rule of dashes may stand under the header.
    let records = records(text, separator).filter(|record| record.line.text.contains(char::is_alphanumeric));
    let (mut comments, mut above): (Vec<_>, Vec<_>) = records.partition(Record::is_comment);
    above.iter().try_for_each(Record::refuse_open_quote)?;
    let span = span_of_rows(&above, typical);
    let (mut below, mut rows) = (above.split_off(span.end), above.split_off(span.start));
    below.extend(rows.pop_if(|last| last.fields().any(is_total)));
    let mut header = take_header(&mut above, separator);
    if let ([], [first, ..]) = (&header[..], &rows[..]) {
        header.extend(commented_header(&mut comments, first, separator));
    }
    // Downloads that were joined repeat their header.
    rows.retain(|row| header.iter().all(|line| !line.fields().eq(row.fields())));

    let name = |column| Vec::from_iter(header.iter().map(|line| line.get(column).text)).join(" ");
    let names = (0..header.first().map_or(0, Record::len)).map(|at| name(at).trim().to_owned());
    let mut table = columns(names.collect(), &rows, separator)?;
    table.preamble.take_lines(above.iter().chain(&comments).chain(&below).map(|it| it.line).collect());
    Ok(table)
}

/// For each word, whatever the separator, whether it opens as a number does.
fn numbers(line: Line<'_>) -> impl Iterator<Item = bool> {
    let words = line.text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty());
    words.map(|word| word.trim_start_matches(['-', '+', '.', '\u{2212}']).starts_with(char::is_numeric))
}

/// Whether it opens as `From: ...` does. pandas calls a column `Unnamed: 0`.
fn is_entry(line: Line) -> bool {
    let is_key = |cell: &str| (cell.contains(": ") || cell.ends_with(':')) && !cell.contains("Unnamed");
    line.text.split([',', ';', '\t']).next().is_some_and(is_key)
}

fn could_be_row(line: Line) -> bool {
    numbers(line).filter(|&is_number| is_number).nth(1).is_some() && !is_entry(line)
}

/// The middle one of the longest run of lines that could be rows.
fn typical_row(text: &str) -> Result<Line<'_>> {
    let lines = Vec::from_iter(content(text).filter(|line| !line.is_bare() && !line.is_comment()));
    let runs = lines.split(|&line| !could_be_row(line));
    let lack = "has no row of a time and a level, such as 2017-01-31 06:30,1.5";
    match (&lines[..], runs.max_by_key(|run| run.len())) {
        ([], _) => bail!("the file is empty, but for blank lines and comments"),
        ([first, ..], _) if first.text.trim_start().starts_with('<') => {
            bail_at!(first, "this is XML or HTML; save the table as CSV, text or JSON")
        }
        (_, Some(run @ [_, ..])) => Ok(run[run.len() / 2]),
        ([.., last], _) => bail_at!(last, "the file ends in {}, and {lack}", last.quoted()),
    }
}

fn span_of_rows(records: &[Record], typical: Line) -> Range<usize> {
    let (separator, opening) = (Separator::of(&typical), |line: Line| numbers(line).next());
    let is_row = |&Record { line, .. }: &Record| {
        Separator::of(&line) == separator && opening(line) == opening(typical) && could_be_row(line)
    };
    // A row that has a slip or no level must not pass for the header or a footer. Nor may one that was cut short.
    let width = Record::of_line(typical, separator).map(|row| row.width());
    let is_marred = |it: &&Record| {
        let is_sentence = separator == Separator::Space && 2 * it.columns(is_name).len() >= it.len();
        Some(it.width()) == width && it.has_number() && !is_entry(it.line) && !is_sentence
    };
    let first = records.iter().position(is_row).unwrap_or(0);
    let end =
        records.iter().rposition(|it| is_row(it) || opening(it.line) == Some(true)).map_or(0, |at| at + 1);
    first - records[..first].iter().rev().take_while(is_marred).count()
        ..end + records[end..].iter().take_while(is_marred).count()
}

/// Between spaces any title has several cells, so there the first must name the time.
fn could_be_header(record: &Record, separator: Separator) -> bool {
    let first = record.get(0).text;
    let opens_well = separator != Separator::Space || is_time(first) || time_unit(first).is_some();
    opens_well && record.filled().count() > 1 && !is_entry(record.line)
}

/// The line of names, and any line of units under it.
fn take_header<'a>(above: &mut Vec<Record<'a>>, separator: Separator) -> Vec<Record<'a>> {
    let is_unit = |cell: &str| unit_named(cell.trim_matches(['(', ')', '[', ']'])).is_some();
    let are_units = |line: &Record| {
        separator != Separator::Space && line.fields().any(is_unit) && !line.fields().any(is_time)
    };
    let count = match &above[..] {
        [.., names, units] if are_units(units) && could_be_header(names, separator) => 2,
        [.., names] if could_be_header(names, separator) => 1,
        _ => 0,
    };
    above.split_off(above.len() - count)
}

/// NumPy writes the header as a comment, with spaces between the names whatever splits the rows.
fn commented_header<'a>(comments: &mut Vec<Record<'a>>, first: &Record, by: Separator) -> Option<Record<'a>> {
    let at = comments.iter().rposition(|comment| comment.line.number < first.line.number)?;
    let line = comments[at].line.uncommented();
    let line = line.part(line.text.trim_end_matches([',', ';', ' ']));
    let split = |by| Record::of_line(line, by).filter(|names| could_be_header(names, by));
    let names = split(by).or_else(|| split(Separator::Space))?;
    let fits = by == Separator::Space || names.filled().count() == first.filled().count();
    fits.then(|| comments.remove(at)).and(Some(names))
}

fn columns(mut names: Vec<String>, rows: &[Record], separator: Separator) -> Result<PlainTable> {
    let width = rows.iter().take(OPENING_LINES).map(Record::len).max().unwrap_or(0);
    // Between spaces, a time has several words. They are put in the column of the first.
    let first = rows.first().filter(|_| separator == Separator::Space);
    let time = first.and_then(|row| words_of_time(&Vec::from_iter(row.fields()))).unwrap_or(0..1);
    // NOAA's tables line their columns up with runs of tabs, which are no empty cells.
    let named = names.iter().filter(|name| !name.is_empty()).count();
    let has_runs =
        width > names.len() || (separator == Separator::Tab && names.iter().skip(1).any(String::is_empty));
    let is_padded = has_runs && rows.iter().all(|row| row.filled().count() == named);
    match first {
        _ if names.is_empty() => names.resize(width, String::new()),
        Some(row) => names = lined_up(names, &time, width).ok_or_else(|| row.line.fault(UNNAMED))?,
        None => names.retain(|name| !(is_padded && name.is_empty())),
    }
    let mut table = PlainTable::new(names, separator.commas())?;
    for row in rows {
        let cells = (0..row.width()).map(|at| row.get(at).text).filter(|it| !(is_padded && it.is_empty()));
        let mut cells = Vec::from_iter(cells.map(Cow::from));
        // Between spaces a missing cell leaves no gap, so the cells after it would change columns.
        if first.is_some() && cells.len() != width {
            bail_at!(row.line, "this row has {}, but others have {width}", counted(cells.len(), "value"));
        }
        if time.len() > 1 {
            cells[time.start] = Vec::from_iter(cells[time.clone()].iter_mut().map(take)).join(" ").into();
        }
        table.push(RowPlace::Line(row.line.number), &cells)?;
    }
    Ok(table)
}

/// A name for each of so many columns, from the `words` of a header. A unit, a zone, and whatever is in brackets
/// belong to the name before them.
fn lined_up(words: Vec<String>, time: &Range<usize>, width: usize) -> Option<Vec<String>> {
    let (mut names, mut is_open) = (Vec::<String>::new(), false);
    for word in words {
        let is_suffix = is_open || word.starts_with(['(', '[']) || unit_named(&word).is_some();
        is_open = word.rfind(['(', '[', ')', ']']).map_or(is_open, |at| word[at..].starts_with(['(', '[']));
        match names.last_mut() {
            Some(name) if is_suffix || StatedZone::within(&word).is_some() => *name += &format!(" {word}"),
            _ => names.push(word),
        }
    }
    if names.len() != width || time.len() > 1 {
        let of_time = names.iter().take_while(|name| is_time(name) || has_word(name, "day")).count().max(1);
        let others = names.split_off(of_time);
        let others = if width == time.end + 1 { vec![others.join(" ")] } else { others };
        names = [vec![names.join(" ")], vec![String::new(); time.end - 1], others].concat();
    }
    (names.len() == width && time.start == 0).then_some(names)
}

/// The first run of words that is a date and a time, at its longest. A level could pass for an offset, so a
/// number ends it only if it has the form `-0800` or is the time of day, and something is left to be the level.
fn words_of_time(words: &[&str]) -> Option<Range<usize>> {
    let has_time = |run: &[&str]| WrittenTime::parse(&run.join(" ")).is_some_and(|it| it.time.is_some());
    let is_time = |&Range { start, end }: &Range<usize>| {
        let last = words[end - 1];
        let is_offset = last.len() == 5 && last.starts_with(['+', '-']) && last[1..].starts_with('0');
        has_time(&words[start..end])
            && (!is_numeric(last) || (end < words.len() && (is_offset || !has_time(&words[start..end - 1]))))
    };
    let runs = |start| (start + 1..=words.len().min(start + LONGEST_TIME)).rev().map(move |end| start..end);
    (0..words.len()).flat_map(runs).find(is_time)
}
