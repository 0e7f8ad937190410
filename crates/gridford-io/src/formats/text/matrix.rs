//! Rows of numbers, split by white space, commas or semicolons.

use super::fields::Separator;
use super::labels;
use super::line::Line;
use super::number_reader::{NumberReader, decimal_advice, groups_thousands};
use super::parsed::{Body, TextGrid, room_for, uneven_row};
use super::parts::read_in_parts;
use crate::error::Ambiguity;
use crate::formats::cells::Widening;
use crate::options::DecimalMark;
use crate::prelude::*;

const KEEP_THEM: &str = "write NA in them if they are NoData";

pub(super) fn read(body @ Body { lines, options, .. }: Body) -> Result<TextGrid> {
    let separator = Separator::of_grid(lines);
    // A comma marks decimals and splits too only with the help of quotes.
    if (separator, options.decimal) == (Separator::Comma, Some(DecimalMark::Comma))
        && !lines.iter().any(|line| line.text.contains('"'))
    {
        return read_with(Separator::Space, body);
    }
    read_with(separator, body).or_else(|error| {
        // Tabs may also be mere white space, doubled or mixed with spaces to line the columns up.
        let may_be_space =
            separator == Separator::Tab && !error.is_of(Ambiguity::Shape) && !has_spaced_thousands(lines);
        if may_be_space { read_with(Separator::Space, body).or(Err(error)) } else { Err(error) }
    })
}

fn has_spaced_thousands(lines: &[Line]) -> bool {
    let mut fields =
        lines.iter().filter(|line| line.text.contains('\t')).flat_map(|line| Separator::Tab.filled(*line));
    fields.any(|field| field.split(['.', ',']).next().is_some_and(|whole| groups_thousands(whole, ' ')))
}

fn read_with(separator: Separator, Body { title, lines, options }: Body) -> Result<TextGrid> {
    let (mut notes, no_numbers) = (Vec::new(), || ParseError::new("there are no numbers"));
    let (mut names, mut rows) = (title.last(), without_bare_ends(lines, &mut notes).ok_or_else(no_numbers)?);
    // A line that the options name is off already.
    let find = || labels::find(Body { title, lines: rows, options }, separator);
    let labels = options.labels.map_or_else(find, Ok)?;
    if options.labels.is_none() {
        if labels.of_columns() {
            let number = rows[0].number;
            notes.push(message!("skipped line {number} and the first column, which hold labels"));
            (names, rows) = (rows.first(), &rows[1..]);
        } else if labels.of_rows() {
            notes.push("skipped the first column, which holds labels".into());
        }
        if let Some(doubt) = labels::possible_totals(names, rows, separator) {
            return Err(doubt.with_either(labels.mention(), "delete it"));
        }
    }
    let labels = usize::from(labels.of_rows());
    let fields = separator.width(rows[0]).saturating_sub(labels);
    let reach = |line: &Line| separator.reach(*line).saturating_sub(labels);
    let widest =
        if rows.iter().any(|row| reach(row) >= fields) { Some(fields) } else { rows.iter().map(reach).max() };
    let widest = widest.filter(|&cols| cols > 0).ok_or_else(no_numbers)?;
    // An empty column that has a name is NoData, and no margin.
    let cols = if names.map(reach) == Some(fields) { fields } else { widest };
    if cols < fields {
        notes.push(message!("skipped the empty fields that end each row; {KEEP_THEM}"));
    }
    TextMatrix { separator, labels, fields, cols, options }.read(rows, notes)
}

/// Spreadsheets write rows of bare separators around the cells in use. Between those, they are NoData.
fn without_bare_ends<'a, 'b>(lines: &'b [Line<'a>], notes: &mut Vec<Message>) -> Option<&'b [Line<'a>]> {
    let is_filled = |line: &Line| !line.is_bare();
    let (first, last) = (lines.iter().position(is_filled)?, lines.iter().rposition(is_filled)?);
    let ends = lines[..first].iter().chain(&lines[last + 1..]);
    if let count @ 1.. = ends.filter(|line| line.text.len() > 1 || !line.is_blank()).count() {
        let rows = counted(count, "row");
        notes.push(message!("skipped {rows} of empty fields around the grid; {KEEP_THEM}"));
    }
    Some(&lines[first..=last])
}

/// Where the cells stand in each row.
struct TextMatrix<'a> {
    separator: Separator,
    /// How many fields are labels.
    labels: usize,
    /// How many other fields the first row has.
    fields: usize,
    /// How many of those are cells. The rest are empty in every row.
    cols: usize,
    options: &'a ReadOptions,
}

impl<'a> TextMatrix<'a> {
    fn read(&self, rows: &[Line<'a>], mut notes: Vec<Message>) -> Result<TextGrid> {
        let (mut cells, mut numbers, mut empty) =
            (Widening::with_room(room_for(rows, self.cols))?, self.numbers(), 0);
        let join = |_: &_, part: Result<_>| {
            let (more_cells, more_numbers, more_empty) = part?;
            numbers.join(more_numbers);
            empty += more_empty;
            cells.append(more_cells)
        };
        read_in_parts(rows.iter().copied(), self.options, |rows| self.read_part(rows), join)?;
        notes.extend(numbers.finish_beyond_doubt(decimal_advice())?);
        notes.extend((empty > 0).then(|| message!("read {} as NoData", counted(empty, "empty field"))));
        Ok(TextGrid { format: Format::Numbers, shape: (cells.len() / self.cols, self.cols), cells, notes })
    }

    fn numbers(&self) -> NumberReader<'a> {
        NumberReader::new(&self.options.nodata, self.separator.commas()).marked_by(self.options.decimal)
    }

    /// The cells, the decimal marks that were seen, and the count of empty cells.
    fn read_part(&self, rows: &[Line<'a>]) -> Result<(Widening, NumberReader<'a>, usize)> {
        let (mut cells, mut numbers, mut empty) = (Widening::new(), self.numbers(), 0);
        let is_row =
            |row: &&Line| !row.is_blank() || self.separator.width(**row) == self.labels + self.fields;
        for row in rows.iter().filter(is_row) {
            let (mut fields, mut filled) = (0, 0);
            for field in self.separator.split(*row).skip(self.labels) {
                let value = numbers.read(field)?;
                fields += 1;
                filled = if field.text.is_empty() { filled } else { fields };
                if fields <= self.cols {
                    cells.push(value)?;
                    empty += usize::from(field.text.is_empty());
                }
            }
            if filled > self.cols || (filled < self.cols && fields != self.fields) {
                return Err(uneven_row(row, if filled == 0 { fields } else { filled }, self.cols, "value"));
            }
        }
        Ok((cells, numbers, empty))
    }
}
