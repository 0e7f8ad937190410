//! Columns of text under any preamble, with commas, semicolons, tabs or spaces between them.
//!
//! A preamble holds dates and numbers too, so the rows are known by their likeness to the longest run of
//! lines that could be rows. All from the first such line to the last is a row, and a slip in one is an
//! error.

use std::ops::Range;

use crate::formats::text::{
    Line, OPENING_LINES, Record, Separator, content, is_numeric, is_total, left_out_note, records,
};
use crate::prelude::*;
use crate::tables::tides::dates::WrittenTime;
use crate::tables::tides::names::{has_word, is_time, time_unit, unit_named};
use crate::tables::tides::preamble::Preamble;
use crate::tables::tides::series::RowPlace;
use crate::tables::tides::table::{MOST_COLUMNS, PlainRow, PlainTable, is_missing};
use crate::tables::tides::zone::StatedZone;

/// `Sunday 1 January 2017 at 6:30 PM GMT` has as many words as a time can.
const LONGEST_TIME: usize = 8;

pub(super) fn read(text: &str) -> Result<PlainTable> {
    let typical = typical_row(text)?;
    let separator = Separator::of(&typical);
    let (mut comments, mut above): (Vec<_>, Vec<_>) =
        records(text, separator).filter(|record| has_text(&record.line)).partition(Record::is_comment);
    above.iter().try_for_each(Record::refuse_open_quote)?;
    let span = span_of_rows(&above, typical);
    let (below, mut rows) = (above.split_off(span.end), above.split_off(span.start));
    let total = rows.pop_if(|last| last.fields().any(is_total)).map(|total| total.line);
    let mut header = take_header(&mut above, separator);
    if let ([], [first, ..]) = (&header[..], &rows[..]) {
        header.extend(commented_header(&mut comments, first, separator));
    }
    let mut around = Vec::from_iter(above.iter().chain(&below).chain(&comments).map(|record| record.line));
    around.sort_by_key(|line| line.number);
    let mut preamble = Preamble::read(&around);
    preamble.notes.extend(left_out_note(total.as_slice()));

    let (names, rows) = names_and_rows(&header, &rows)?;
    let mut table = PlainTable { names, rows, time_columns: None, commas: separator.commas(), preamble };
    match separator {
        Separator::Space => line_up_words(&mut table)?,
        _ => drop_padding(&mut table, separator),
    }
    check_widths(&table, separator).map(|()| table)
}

/// A rule of dashes may stand under the header.
fn has_text(line: &Line) -> bool {
    line.text.contains(char::is_alphanumeric)
}

/// What a line is made of, whatever its separator.
#[derive(Default)]
struct WordCount {
    numbers: usize,
    words: usize,
    opens_with_number: bool,
    /// Whether it opens as `From: ...` does.
    is_entry: bool,
}

impl WordCount {
    fn of(line: Line) -> Self {
        Self::up_to(line, usize::MAX)
    }

    /// It stops at so many `numbers`. Two are enough for [`Self::could_be_row`], which every line is asked.
    fn up_to(Line { text, .. }: Line, numbers: usize) -> Self {
        let mut count = Self::default();
        let mut words = text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty()).enumerate();
        while count.numbers < numbers
            && let Some((at, word)) = words.next()
        {
            let size = word.trim_start_matches(['-', '+', '.', '\u{2212}']);
            let is_number = size.starts_with(|symbol: char| symbol.is_ascii_digit());
            count.opens_with_number |= is_number && at == 0;
            count.numbers += usize::from(is_number);
            count.words += usize::from(!is_number && !is_missing(word));
        }
        // pandas calls a column `Unnamed: 0`.
        let is_key = |cell: &str| (cell.contains(": ") || cell.ends_with(':')) && !cell.contains("Unnamed");
        count.is_entry = !count.opens_with_number && text.split([',', ';', '\t']).next().is_some_and(is_key);
        count
    }

    fn could_be_row(&self) -> bool {
        !self.is_entry && (self.numbers >= 2 || (self.opens_with_number && self.words <= 1))
    }
}

/// The middle one of the longest run of lines that could be rows.
fn typical_row(text: &str) -> Result<Line<'_>> {
    let lines = content(text).filter(|line| has_text(line) && !line.is_comment());
    let lines = Vec::from_iter(lines.map(|line| (line, WordCount::up_to(line, 2).could_be_row())));
    let run = lines.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1).max_by_key(|run| run.len());
    match (run, lines.last()) {
        (Some(run), _) => Ok(run[run.len() / 2].0),
        (None, Some((last, _))) => {
            let lack = "has no row of a time and a level, such as 2017-01-31 06:30,1.5";
            bail_at!(last, "the file ends in {}, and {lack}", last.quoted())
        }
        (None, None) => bail!("the file is empty, but for blank lines and comments"),
    }
}

fn span_of_rows(records: &[Record], typical: Line) -> Range<usize> {
    let (row, separator) = (WordCount::of(typical), Separator::of(&typical));
    let count = |at: usize| WordCount::of(records[at].line);
    let is_alike = |at: usize| !count(at).is_entry && Separator::of(&records[at].line) == separator;
    let is_row = |at: usize| {
        let own = count(at);
        let has_few_words = own.words <= row.words + own.numbers;
        is_alike(at) && own.could_be_row() && own.opens_with_number == row.opens_with_number && has_few_words
    };
    let first = (0..records.len()).find(|&at| is_row(at)).unwrap_or(0);
    // A last row that was cut short is an error, and no footer.
    let end =
        (0..records.len()).rfind(|&at| is_row(at) || count(at).opens_with_number).map_or(0, |at| at + 1);
    // Nor may a row with a slip in it pass for the header or a footer. Between spaces, a title may be as much
    // numbers as words too.
    let is_marred = |&at: &usize| {
        let least = count(at).words.max(1) + usize::from(separator == Separator::Space);
        is_alike(at) && count(at).numbers >= least && !is_time(records[at].line.text)
    };
    first - (0..first).rev().take_while(is_marred).count()
        ..end + (end..records.len()).take_while(is_marred).count()
}

/// Between spaces any title has several cells, so there the first must name the time.
fn could_be_header(record: &Record, separator: Separator) -> bool {
    let mut cells = record.filled();
    let names_time = |name: &str| is_time(name) || time_unit(name).is_some();
    let opens_well = cells.next().is_some_and(|first| separator != Separator::Space || names_time(first));
    opens_well && cells.next().is_some() && !WordCount::of(record.line).is_entry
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

fn names_and_rows(header: &[Record], rows: &[Record]) -> Result<(Vec<String>, Vec<PlainRow>)> {
    if let Some(wide) = header.iter().chain(rows).find(|row| row.len() > MOST_COLUMNS) {
        bail_at!(wide.line, "this row has more than {MOST_COLUMNS} columns");
    }
    // A table need not begin in a spreadsheet's first column.
    let margin = |row: &Record| row.fields().position(|field| !field.is_empty());
    let margin = header.iter().chain(rows).filter_map(margin).min().unwrap_or(0);
    let name = |column| {
        let parts = header.iter().map(|line| line.get(column).text.trim());
        Vec::from_iter(parts.filter(|part| !part.is_empty())).join(" ")
    };
    let names = (margin..header.first().map_or(0, Record::len)).map(name).collect();
    // Downloads that were joined repeat their header.
    let rows = rows.iter().filter(|row| header.iter().all(|line| !line.fields().eq(row.fields())));
    let rows = Vec::from_iter(rows.map(|row| PlainRow {
        place: RowPlace::Line(row.line.number),
        cells: row.fields().skip(margin).map(str::trim).collect(),
    }));
    if rows.is_empty() {
        bail!("it has no row of a time and a level");
    }
    Ok((names, rows))
}

/// NOAA's tables line their columns up with runs of tabs, which are no empty cells.
fn drop_padding(table: &mut PlainTable, separator: Separator) {
    let is_filled = |cell: &&str| !cell.is_empty();
    let named = table.names.iter().filter(|name| !name.is_empty()).count();
    let is_padded = table.columns().end > table.names.len()
        || (separator == Separator::Tab && table.names.iter().skip(1).any(String::is_empty));
    if is_padded && table.rows.iter().all(|row| row.cells.iter().filter(is_filled).count() == named) {
        table.names.retain(|name| !name.is_empty());
        table.rows.iter_mut().for_each(|row| row.cells = row.cells.iter().filter(is_filled).collect());
    }
}

/// Between spaces, a time and a name may each have several words. This gives every cell its name.
fn line_up_words(table: &mut PlainTable) -> Result<()> {
    table.time_columns = words_of_time(&Vec::from_iter(&table.rows[0].cells));
    let (time, width) = (table.time_columns.clone().unwrap_or(0..1), usual_width(table));
    let mut names: Vec<String> = Vec::new();
    for word in std::mem::take(&mut table.names) {
        let is_open = |name: &String| name.matches(['(', '[']).count() > name.matches([')', ']']).count();
        let is_suffix = word.starts_with(['(', '['])
            || unit_named(&word).is_some()
            || StatedZone::within(&word).is_some();
        match names.last_mut() {
            Some(name) if is_suffix || is_open(name) => *name += &format!(" {word}"),
            _ => names.push(word),
        }
    }
    if !names.is_empty() && (names.len() != width || time.len() > 1) {
        let of_time = names.iter().take_while(|name| is_time(name) || has_word(name, "day")).count().max(1);
        let others = names.split_off(of_time);
        let others = if width == time.end + 1 { vec![others.join(" ")] } else { others };
        if time.start > 0 || time.end + others.len() != width {
            let advice = "put commas or tabs between the columns";
            bail_at!(table.rows[0].place, "the header does not name each value of this row; {advice}");
        }
        names = [vec![names.join(" "); time.end], others].concat();
    }
    table.names = names;
    Ok(())
}

/// The first run of words that is a date and a time, at its longest. A level could pass for an offset, so a
/// number ends it only if that is the year or has the form `-0800`, and something is left to be the level.
fn words_of_time(words: &[&str]) -> Option<Range<usize>> {
    let is_time = |run: &Range<usize>| {
        let last = words[run.end - 1];
        let is_packed_offset = last.len() == 5 && last.starts_with(['+', '-']) && last[1..].starts_with('0');
        let parse = |end: usize| WrittenTime::parse(&words[run.start..end].join(" "));
        parse(run.end).is_some_and(|found| found.date.is_some() && found.time.is_some())
            && (!is_numeric(last)
                || (run.end < words.len() && (is_packed_offset || parse(run.end - 1).is_none())))
    };
    (0..words.len()).find_map(|start| {
        (start + 1..=words.len().min(start + LONGEST_TIME)).rev().map(|end| start..end).find(is_time)
    })
}

fn usual_width(table: &PlainTable) -> usize {
    table.rows.iter().take(OPENING_LINES).map(|row| row.cells.len()).max().unwrap_or(0)
}

fn check_widths(table: &PlainTable, separator: Separator) -> Result<()> {
    let width = if table.names.is_empty() { usual_width(table) } else { table.names.len() };
    // Between spaces a missing cell leaves no gap, so the cells after it would change columns.
    let allowed = if separator == Separator::Space { width } else { 0 }..=width;
    let Some(row) = table.rows.iter().find(|row| !allowed.contains(&row.cells.len())) else { return Ok(()) };
    let found = counted(row.cells.len(), "value");
    bail_at!(row.place, "this row has {found}, but the table has {width} columns")
}
