//! Tells a table's header and rows from the lines above and below them.
//!
//! A preamble holds dates and numbers too, so the rows are known by their shape: that of the longest run of lines
//! that could be rows. All from the first such line to the last is a row, and a slip in one is an error.

use super::levels::is_missing;
use super::names::{is_time, time_unit, unit_named};
use crate::error::ParseError;
use crate::formats::text::{Line, lines, records, usual_separator};
use crate::words::quoted;

pub(super) struct Frame<'a> {
    /// The header and the rows, each on the line that it has in the file.
    pub table: String,
    pub cells: std::cell::OnceCell<Vec<(usize, Vec<String>)>>,
    /// 0, 1, or 2 where a line of units follows the names.
    pub header_lines: usize,
    /// Titles, footers and comments.
    pub around: Vec<Line<'a>>,
}

#[derive(Clone, Copy)]
struct Shape {
    /// A space if the line has no other separator.
    separator: char,
    numbers: usize,
    words: usize,
    opens_with_number: bool,
    /// Whether it opens as `From: ...` does.
    is_entry: bool,
}

impl Shape {
    fn of(text: &str) -> Self {
        let is_number = |token: &str| {
            token
                .trim_start_matches(['-', '+', '.', '\u{2212}'])
                .starts_with(|symbol: char| symbol.is_ascii_digit())
        };
        let (mut numbers, mut words, mut opening) = (0, 0, None);
        let is_break = |symbol| matches!(symbol, ' ' | '\t' | ',' | ';' | '"');
        for token in text.split(is_break).filter(|token| !token.is_empty()) {
            let is_number = is_number(token);
            opening.get_or_insert(is_number);
            numbers += usize::from(is_number);
            words += usize::from(!is_number && !is_missing(token));
        }
        let opens_with_number = opening == Some(true);
        // pandas calls a column `Unnamed: 0`.
        let is_key = |cell: &str| (cell.contains(": ") || cell.ends_with(':')) && !cell.contains("Unnamed");
        Self {
            separator: [';', '\t', ','].into_iter().find(|&mark| text.contains(mark)).unwrap_or(' '),
            numbers,
            words,
            opens_with_number,
            is_entry: !opens_with_number && text.split([',', ';', '\t']).next().is_some_and(is_key),
        }
    }

    fn could_be_row(self) -> bool {
        !self.is_entry && (self.numbers >= 2 || (self.opens_with_number && self.words <= 1))
    }

    fn is_like(self, row: Self) -> bool {
        self.could_be_row()
            && (self.opens_with_number, self.separator) == (row.opens_with_number, row.separator)
            && self.words <= row.words + self.numbers
    }

    /// Whether it has a row's separators and is as much numbers as words. Between spaces, a title may be that too.
    fn is_marred(self, row: Self) -> bool {
        !self.is_entry
            && self.separator == row.separator
            && self.numbers >= self.words.max(1) + usize::from(row.separator == ' ')
    }

    fn cells(self, text: &str) -> impl Iterator<Item = &str> {
        let cells = text.split(self.separator).map(|cell| cell.trim_matches([' ', '"', '(', ')', '[', ']']));
        cells.filter(|cell| !cell.is_empty())
    }
}

impl<'a> Frame<'a> {
    pub fn of(text: &'a str) -> Result<Self, ParseError> {
        let (mut comments, mut content): (Vec<_>, Vec<_>) =
            records(text, usual_separator(text)).map(|record| record.line).partition(Line::is_comment);
        // A rule of dashes may stand under the header.
        content.retain(|line| line.text.contains(char::is_alphanumeric));
        if let Some(markup) = content.first().filter(|line| line.text.trim_start().starts_with('<')) {
            return Err(markup.fault("this is XML or HTML; save the table as CSV, text or JSON"));
        }
        let shapes = Vec::from_iter(content.iter().map(|line| Shape::of(line.text)));
        let runs = shapes.chunk_by(|a, b| a.could_be_row() == b.could_be_row());
        let run = runs.filter(|run| run[0].could_be_row()).max_by_key(|run| run.len());
        let row = run.map(|run| run[run.len() / 2]).ok_or_else(|| no_rows(content.last()))?;
        let is_row = |shape: &Shape| shape.is_like(row);
        let first = shapes.iter().position(is_row).unwrap_or(0);
        // A last row that was cut short is an error, and no footer.
        let last = shapes.iter().rposition(|shape| is_row(shape) || shape.opens_with_number).unwrap_or(first);
        // Nor may a row with a slip in it pass for the header or a footer.
        let is_marred = |&at: &usize| shapes[at].is_marred(row) && !is_time(content[at].text);
        let first = (0..first).rev().take_while(is_marred).last().unwrap_or(first);
        let last = (last + 1..content.len()).take_while(is_marred).last().unwrap_or(last);
        let (mut above, rows) = (content[..first].to_vec(), &content[first..=last]);
        let mut header = take_header(&mut above, row);
        if header.is_empty() {
            header.extend(take_commented_header(&mut comments, rows[0], row));
        }
        let mut around = [&above, &content[last + 1..], &comments].concat();
        around.sort_by_key(|line| line.number);
        let (mut table, mut number) = (String::with_capacity(text.len()), 1);
        let header_lines = header.len();
        let header = header.iter().map(|(number, text)| Line { number: *number, text });
        for line in header.chain(rows.iter().copied()) {
            table.extend(std::iter::repeat_n('\n', line.number - number));
            table.push_str(line.text);
            number = line.number + lines(line.text).count().saturating_sub(1);
        }
        Ok(Self { table, cells: Default::default(), header_lines, around })
    }
}

fn no_rows(last: Option<&Line>) -> ParseError {
    match last {
        Some(line) => line.fault(format!(
            "the file ends in {}, and has no row of a time and a level, such as 2017-01-31 06:30,1.5",
            quoted(line.text.trim())
        )),
        None => ParseError::new("the file is empty, but for blank lines and comments"),
    }
}

/// Between spaces any title has several cells, so there the first must name the time.
fn could_be_header(text: &str, row: Shape) -> bool {
    let mut cells = row.cells(text);
    let names_time = |name: &str| is_time(name) || time_unit(name).is_some();
    let opens_well = cells.next().is_some_and(|first| row.separator != ' ' || names_time(first));
    opens_well && cells.next().is_some() && !Shape::of(text).is_entry
}

/// The line of names, and any line of units under it, with their numbers.
fn take_header(above: &mut Vec<Line>, row: Shape) -> Vec<(usize, String)> {
    let are_units = |line: &Line| {
        row.cells(line.text).any(|cell| unit_named(cell).is_some()) && !row.cells(line.text).any(is_time)
    };
    let count = match &above[..] {
        [.., names, units]
            if row.separator != ' ' && are_units(units) && could_be_header(names.text, row) =>
        {
            2
        }
        [.., names] if could_be_header(names.text, row) => 1,
        _ => 0,
    };
    above.drain(above.len() - count..).map(|line| (line.number, line.text.to_owned())).collect()
}

/// NumPy writes the header as a comment, with spaces between the names whatever splits the rows.
fn take_commented_header(comments: &mut Vec<Line>, first: Line, row: Shape) -> Option<(usize, String)> {
    let at = comments.iter().rposition(|line| line.number < first.number)?;
    let mut text = comments[at].text.trim_start_matches(['#', '%', '/', ' ', '\t']).to_owned();
    if !could_be_header(&text, row) && could_be_header(&text, Shape { separator: ' ', ..row }) {
        text = Vec::from_iter(text.split_whitespace()).join(&row.separator.to_string());
    }
    let fits = row.separator == ' ' || row.cells(&text).count() == row.cells(first.text).count();
    (fits && could_be_header(&text, row)).then(|| (comments.remove(at).number, text))
}
