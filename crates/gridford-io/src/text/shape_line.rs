//! Decides whether numbers open with a `rows cols` line, as contests have it, and whether they are digits.
//!
//! The line is a header only if the rest has that shape, and the file is not already a rectangle with it.

use super::fields::Separator;
use super::line::Line;
use super::number_reader::{Commas, NumberReader};
use super::{Reading, digits, labels, table};
use crate::cells::{Widening, cell_count};
use crate::error::Fault;
use crate::format::Format;
use crate::options::{Labels, ReadOptions};
use crate::wording::{counted, quoted};

type Shape = (usize, usize);

const LAVA_ADVICE: &str = "give it to `gridford judge lava` on standard input";

/// `body` is not empty.
pub(super) fn read(title: &[Line], body: &[Line], options: &ReadOptions) -> Result<Reading, Fault> {
    let text = Text { above: title.last(), lines: body, options };
    match options.header {
        Some(true) => text.with_header(),
        Some(false) => text.without_header(),
        None => text.either_way(),
    }
}

/// The shape that the first line gives, or the first two, and the lines below. A lone number gives a square.
pub(super) fn opening_shape<'a, 'b>(lines: &'b [Line<'a>]) -> Option<(Shape, &'b [Line<'a>])> {
    if let Some([rows, cols]) = whole_numbers(lines.first()?) {
        return Some(((rows, cols), &lines[1..]));
    }
    let ([rows], second) = (whole_numbers(&lines[0])?, lines.get(1)?);
    let is_row_of_digits = lines.len() - 1 == rows && second.text.trim_ascii().len() == rows;
    match whole_numbers(second) {
        Some([cols]) if !is_row_of_digits => Some(((rows, cols), &lines[2..])),
        _ => (lines.len() - 1 == rows).then_some(((rows, rows), &lines[1..])),
    }
}

pub(super) fn missing_shape(line: &Line) -> Fault {
    line.fault(format!("--header yes expects the numbers of rows and columns, not {}", quoted(line.text)))
}

pub(super) fn wrong_shape(line: &Line, (rows, cols): Shape, found: Shape) -> Fault {
    let fault = line.fault(format!(
        "as a header, this gives {} of {cols}, but below it the grid has {} of {}",
        counted(rows, "row"),
        counted(found.0, "row"),
        found.1
    ));
    if found == (cols, rows) { fault.with_advice("put the number of rows first") } else { fault }
}

/// The numbers of a line that holds exactly `N`, all whole.
fn whole_numbers<const N: usize>(line: &Line) -> Option<[usize; N]> {
    let numbers: Option<Vec<usize>> =
        filled_fields(*line).take(N + 1).map(|field| field.text.parse().ok()).collect();
    numbers?.try_into().ok()
}

fn filled_fields(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    Separator::of(&line).split(line).flat_map(Line::words)
}

#[derive(Clone, Copy)]
struct Text<'a> {
    above: Option<&'a Line<'a>>,
    lines: &'a [Line<'a>],
    options: &'a ReadOptions,
}

impl<'a> Text<'a> {
    fn part(self, lines: &'a [Line<'a>]) -> Self {
        Self { above: None, lines, ..self }
    }

    fn either_way(self) -> Result<Reading, Fault> {
        let fault = match self.without_header() {
            Ok(mut reading) => {
                reading.notes.extend(self.header_note(&reading));
                return Ok(reading);
            }
            Err(fault) => fault,
        };
        let (first, below) = (&self.lines[0], self.part(&self.lines[1..]));
        let is_size = |&[rows, cols]: &[usize; 2]| cell_count(rows as u64, cols as u64).is_ok();
        if let Some([rows, cols]) = whole_numbers(first).filter(is_size) {
            let found = match below.in_shape((rows, cols)) {
                Ok(reading) if reading.shape == (rows, cols) => return Ok(reading),
                found => found,
            };
            let is_turned = found.as_ref().is_ok_and(|reading| reading.shape == (cols, rows));
            let is_grid_of_pairs = below.lines.first().is_some_and(|row| filled_fields(*row).count() == 2);
            let fault = match found {
                _ if is_grid_of_pairs && cols != 2 && !is_turned => fault,
                Ok(reading) => wrong_shape(first, (rows, cols), reading.shape),
                Err(fault) => fault,
            };
            return Err(if is_turned { fault } else { self.advise_header(fault) });
        }
        if self.is_lava_input() {
            let cause = format!("{} looks like the rows, columns and gap of a contest", quoted(first.text));
            return Err(first.fault(format!("{cause}; {LAVA_ADVICE}, or remove the gap from this line")));
        }
        Err(self.advise_header(fault))
    }

    fn advise_header(self, fault: Fault) -> Fault {
        match self.with_header() {
            Ok(_) => {
                fault.with_advice("if the file opens with its size or with column numbers, give --header yes")
            }
            Err(_) => fault,
        }
    }

    fn is_lava_input(self) -> bool {
        let is_binary =
            |row: &Line| filled_fields(*row).all(|cell| cell.text.trim_matches(['0', '1']).is_empty());
        let below = self.part(&self.lines[1..]);
        whole_numbers(&self.lines[0]).is_some_and(|[rows, cols, _gap]| {
            below.lines.iter().all(is_binary)
                && below.in_shape((rows, cols)).is_ok_and(|reading| reading.shape == (rows, cols))
        })
    }

    /// Says so if a file that was read without a header could have one.
    fn header_note(self, reading: &Reading) -> Option<String> {
        let (first, (rows, cols)) = (&self.lines[0], reading.shape);
        let taken =
            format!("read as {} of {cols}, with line {} as cells", counted(rows, "row"), first.number);
        if cols == 3 && self.is_lava_input() {
            return Some(format!("{taken}; if it holds rows, columns and a gap, {LAVA_ADVICE}"));
        }
        if self.numbers_its_columns() && rows > 1 && self.options.labels.is_none() {
            return Some(format!(
                "{taken}; if it only numbers the columns, as pandas does, give --labels columns"
            ));
        }
        if let Some(((side, _), below)) = opening_shape(self.lines)
            && (cols, below.len()) == (1, rows - 1)
            && side > 1
            && self.with_header().is_ok()
        {
            return Some(format!("{taken}; if it gives the size, {side} by {side}, give --header yes"));
        }
        let mut opening =
            self.lines.iter().flat_map(|line| filled_fields(*line)).map(|word| word.text.parse().ok());
        let (said_rows, said_cols): Shape = (opening.next()??, opening.next()??);
        let fits = match (rows, cols) {
            _ if reading.format != Format::Numbers || said_rows == 0 || said_cols == 0 => false,
            (1, count) | (count, 1) => said_rows.checked_mul(said_cols) == count.checked_sub(2),
            _ => (said_rows, said_cols) == (rows - 1, 2) && cols == 2,
        };
        fits.then(|| format!("{taken}; if it gives the size, {said_rows} by {said_cols}, give --header yes"))
    }

    /// Whether the first line is `0,1,2...`, which pandas writes unless it is told not to.
    fn numbers_its_columns(self) -> bool {
        let separator = Separator::of(&self.lines[0]);
        let fields = separator.split(self.lines[0]);
        separator != Separator::Space
            && labels::counts_from(0, fields.clone().map(|field| field.text))
            && fields.count() >= 2
    }

    fn without_header(self) -> Result<Reading, Fault> {
        match self.options.format {
            _ if self.options.labels.is_some_and(Labels::of_rows) => {
                table::read(None, self.lines, self.options)
            }
            Some(Format::Digits) => digits::read(self.lines),
            None if digits::look_like_rows(self.lines) => {
                let mut reading = digits::read(self.lines)?;
                if digits::could_be_numbers(self.lines) {
                    let (rows, cols) = (counted(reading.shape.0, "row"), reading.shape.1);
                    let other = "--format numbers reads each line as one number";
                    reading.notes.push(format!("read as {rows} of {cols} digits (--format digits); {other}"));
                }
                Ok(reading)
            }
            format => {
                let mut reading = table::read(self.above, self.lines, self.options)?;
                if let (None, Some(odd)) = (format, digits::odd_one_out(self.lines)) {
                    reading.notes.push(format!(
                        "read as one column (--format numbers); if these are rows of digits, line {} has \
                         the wrong length",
                        odd.number
                    ));
                }
                Ok(reading)
            }
        }
    }

    /// Reads the lines below a header, whose shape tells digits from numbers. They may turn out not to have it.
    fn in_shape(self, (_, cols): Shape) -> Result<Reading, Fault> {
        let is_digits = self.options.format.map_or_else(
            || cols > 1 && self.lines.first().is_some_and(|row| digits::look_like_rows(&[*row])),
            |format| format == Format::Digits,
        );
        if is_digits { digits::read(self.lines) } else { table::read(None, self.lines, self.options) }
    }

    fn with_header(self) -> Result<Reading, Fault> {
        if self.numbers_its_columns()
            && self.lines.len() > 1
            && !self.options.labels.is_some_and(Labels::of_columns)
        {
            return self.part(&self.lines[1..]).without_header();
        }
        let Some((shape, below)) = opening_shape(self.lines) else { return self.wrapped() };
        match self.part(below).in_shape(shape) {
            Ok(reading) if reading.shape == shape => Ok(reading),
            // Wrapping these values into the header's shape would scramble them.
            Ok(reading) if reading.shape == (shape.1, shape.0) && shape.0.min(shape.1) > 1 => {
                Err(wrong_shape(&self.lines[0], shape, reading.shape))
            }
            Ok(reading) if self.options.format == Some(Format::Digits) => {
                Err(wrong_shape(&self.lines[0], shape, reading.shape))
            }
            Ok(reading) => self.wrapped().map_err(|_| wrong_shape(&self.lines[0], shape, reading.shape)),
            Err(fault) if self.options.format == Some(Format::Digits) => Err(fault),
            Err(_) => self.wrapped(),
        }
    }

    /// Reads the shape and then the values, wherever the lines break.
    fn wrapped(self) -> Result<Reading, Fault> {
        let mut words = self.lines.iter().flat_map(|line| filled_fields(*line));
        let mut count = || words.next().and_then(|word| word.text.parse().ok());
        let (rows, cols) = count().zip(count()).ok_or_else(|| missing_shape(&self.lines[0]))?;
        let needed = cell_count(rows, cols).map_err(|cause| self.lines[0].fault(cause))?;
        let mut numbers = NumberReader::new(&self.options.nodata, Commas::Refused);
        let mut cells = Widening::new();
        for word in words {
            cells.push(numbers.read(word)?)?;
        }
        if cells.len() != needed {
            let (needed, found) = (counted(needed, "value"), cells.len());
            let fault =
                self.lines[0].fault(format!("a grid of {rows} by {cols} needs {needed}, but {found} follow"));
            return Err(if self.is_lava_input() { fault.with_advice(LAVA_ADVICE) } else { fault });
        }
        Ok(Reading {
            format: Format::Numbers,
            shape: (rows as usize, cols as usize),
            cells,
            notes: Vec::new(),
        })
    }
}
