//! Rows of numbers, split by white space, commas or semicolons.

use super::fields::{Separator, typical_row};
use super::labels;
use super::line::Line;
use super::number_reader::{NumberReader, groups_thousands};
use super::parts::read_in_parts;
use super::title::is_bare;
use super::{Reading, room_for};
use crate::error::ParseError;
use crate::format::Format;
use crate::formats::cells::Widening;
use crate::options::{DecimalMark, Labels, ReadOptions};
use crate::words::counted;

const DECIMAL_ADVICE: &str = "say which mark is the decimal one, with --decimal point or --decimal comma";

pub(super) fn read(title: &[Line], lines: &[Line], options: &ReadOptions) -> Result<Reading, ParseError> {
    let separator = typical_row(lines).map_or(Separator::Space, |row| Separator::of(&row));
    // A comma marks decimals and splits too only with the help of quotes.
    if (separator, options.decimal) == (Separator::Comma, Some(DecimalMark::Comma))
        && !lines.iter().any(|line| line.text.contains('"'))
    {
        return read_with(Separator::Space, title, lines, options);
    }
    read_with(separator, title, lines, options).or_else(|fault| {
        // Tabs may also be mere white space, doubled or mixed with spaces to line the columns up.
        if separator == Separator::Tab && !fault.has_two_readings() && !has_spaced_thousands(lines) {
            read_with(Separator::Space, title, lines, options).map_err(|_| fault)
        } else {
            Err(fault)
        }
    })
}

fn has_spaced_thousands(lines: &[Line]) -> bool {
    let mut fields =
        lines.iter().filter(|line| line.text.contains('\t')).flat_map(|line| Separator::Tab.split(*line));
    fields.any(|field| field.text.split(['.', ',']).next().is_some_and(|whole| groups_thousands(whole, ' ')))
}

fn read_with(
    separator: Separator,
    title: &[Line],
    lines: &[Line],
    options: &ReadOptions,
) -> Result<Reading, ParseError> {
    let mut notes = Vec::new();
    let mut rows = without_bare_ends(lines, &mut notes)?;
    let mut names = title.last();
    let labels = match options.labels {
        // A line that the options name is off already.
        Some(labels) => labels,
        None => {
            let labels = labels::find(title, rows, separator, options)?;
            notes.extend(labels::skipped_note(labels, &rows[0]));
            if labels.of_columns() {
                (names, rows) = (rows.first(), &rows[1..]);
            }
            labels
        }
    };
    let mut table = Table::new(rows, separator, labels);
    // An empty column that has a name is NoData, and no margin.
    if table.cols > 0 && names.is_some_and(|names| separator.reach(*names) == table.labels + table.fields) {
        table.cols = table.fields;
    }
    if table.cols == 0 {
        return Err(ParseError::new("there are no numbers"));
    }
    if table.cols < table.fields {
        notes.push(
            "skipped the empty fields that end each row; write NA in them if they are NoData".to_owned(),
        );
    }
    table.read(options, notes)
}

/// Spreadsheets write rows of bare separators around the cells in use. Between those, they are NoData.
fn without_bare_ends<'a, 'b>(
    lines: &'b [Line<'a>],
    notes: &mut Vec<String>,
) -> Result<&'b [Line<'a>], ParseError> {
    let first = lines
        .iter()
        .position(|line| !is_bare(line))
        .ok_or_else(|| ParseError::new("there are no numbers"))?;
    let last = lines.iter().rposition(|line| !is_bare(line)).unwrap_or(first);
    let skipped = lines[..first]
        .iter()
        .chain(&lines[last + 1..])
        .filter(|line| line.text.len() > 1 || !line.is_blank());
    match skipped.count() {
        0 => {}
        count => notes.push(format!(
            "skipped {} of empty fields around the grid; write NA in them if they are NoData",
            counted(count, "row")
        )),
    }
    Ok(&lines[first..=last])
}

/// What some of a table's rows hold.
struct Rows<'a> {
    count: usize,
    cells: Widening,
    empty_cells: usize,
    numbers: NumberReader<'a>,
}

impl Rows<'_> {
    fn join(&mut self, later: Self) -> Result<(), ParseError> {
        self.count += later.count;
        self.empty_cells += later.empty_cells;
        self.numbers.join(later.numbers);
        self.cells.append(later.cells)
    }
}

struct Table<'a> {
    rows: &'a [Line<'a>],
    separator: Separator,
    /// How many fields of each row are labels.
    labels: usize,
    /// How many other fields the first row has.
    fields: usize,
    /// How many of those are cells. The rest are empty in every row.
    cols: usize,
}

impl<'a> Table<'a> {
    fn new(rows: &'a [Line<'a>], separator: Separator, labels: Labels) -> Self {
        let labels = usize::from(labels.of_rows());
        let fields_of = |row: &Line<'a>| separator.split(*row).skip(labels);
        let filled = |row| fields_of(row).zip(1..).filter(|(field, _)| !field.text.is_empty()).last();
        let fields = fields_of(&rows[0]).count();
        let mut widths = rows.iter().filter_map(filled).map(|(_, width)| width);
        let cols = if widths.clone().any(|width| width >= fields) {
            fields
        } else {
            widths.by_ref().max().unwrap_or(0)
        };
        Self { rows, separator, labels, fields, cols }
    }

    fn read(&self, options: &'a ReadOptions, mut notes: Vec<String>) -> Result<Reading, ParseError> {
        let mut whole = self.read_rows(&[], options)?;
        whole.cells = Widening::with_room(room_for(self.rows, self.cols))?;
        let read = |rows: &[Line<'a>]| self.read_rows(rows, options);
        read_in_parts(self.rows.iter().copied(), options, read, |_, part| whole.join(part?))?;
        let Rows { count, cells, empty_cells, numbers } = whole;
        notes.extend(numbers.finish_beyond_doubt(DECIMAL_ADVICE)?);
        notes.extend(
            (empty_cells > 0).then(|| format!("read {} as NoData", counted(empty_cells, "empty field"))),
        );
        Ok(Reading { format: Format::Numbers, shape: (count, self.cols), cells, notes })
    }

    fn read_rows(&self, rows: &[Line<'a>], options: &'a ReadOptions) -> Result<Rows<'a>, ParseError> {
        let mut numbers =
            NumberReader::new(&options.nodata, self.separator.commas()).marked_by(options.decimal);
        let mut cells = Widening::new();
        let (mut count, mut empty_cells) = (0, 0);
        for row in rows {
            let (mut fields, mut filled) = (0, 0);
            if row.is_blank() && self.separator.split(*row).count() != self.labels + self.fields {
                continue;
            }
            for field in self.separator.split(*row).skip(self.labels) {
                let value = numbers.read(field)?;
                fields += 1;
                filled = if field.text.is_empty() { filled } else { fields };
                if fields <= self.cols {
                    cells.push(value)?;
                    empty_cells += usize::from(field.text.is_empty());
                }
            }
            if filled > self.cols || (filled < self.cols && fields != self.fields) {
                let found = if filled == 0 { fields } else { filled };
                return Err(uneven_row(row, found, self.cols, "value"));
            }
            count += 1;
        }
        Ok(Rows { count, cells, empty_cells, numbers })
    }
}

pub(super) fn uneven_row(row: &Line, found: usize, cols: usize, noun: &str) -> ParseError {
    row.fault(format!("this row has {}, but the rows above have {cols}", counted(found, noun)))
}
