//! Decides whether numbers open with a `rows cols` line, as contests have it, and whether they are digits.
//!
//! A line that cannot be a row is the size, if the rest has that shape. One that could be either is refused.

use super::fields::Separator;
use super::line::Line;
use super::number_reader::{Commas, NumberReader};
use super::{Reading, digits, labels, matrix};
use crate::error::ParseError;
use crate::format::Format;
use crate::formats::cells::{Widening, cell_count};
use crate::options::{Labels, ReadOptions};
use crate::words::{counted, quoted};

type Shape = (usize, usize);

const LAVA_ADVICE: &str = "give it to `gridford judge lava` on standard input";

/// `body` is not empty.
pub(super) fn read(title: &[Line], body: &[Line], options: &ReadOptions) -> Result<Reading, ParseError> {
    let text = Text { title, lines: body, options };
    match options.header {
        Some(true) => text.with_header(),
        Some(false) => text.without_header().and_then(|reading| text.refuse_uneven_digits(reading)),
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

pub(super) fn missing_shape(line: &Line) -> ParseError {
    line.fault(format!("--header yes expects the numbers of rows and columns, not {}", quoted(line.text)))
}

pub(super) fn wrong_shape(line: &Line, (rows, cols): Shape, found: Shape) -> ParseError {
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
    title: &'a [Line<'a>],
    lines: &'a [Line<'a>],
    options: &'a ReadOptions,
}

impl<'a> Text<'a> {
    fn part(self, lines: &'a [Line<'a>]) -> Self {
        Self { title: &[], lines, ..self }
    }

    fn either_way(self) -> Result<Reading, ParseError> {
        match self.without_header() {
            Ok(reading) => {
                self.refuse_possible_size(&reading).and_then(|()| self.refuse_uneven_digits(reading))
            }
            Err(fault) if fault.has_two_readings() => Err(fault),
            Err(fault) => self.below_size(fault),
        }
    }

    /// For lines that are no grid with the first among them, as `fault` says.
    fn below_size(self, fault: ParseError) -> Result<Reading, ParseError> {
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

    fn advise_header(self, fault: ParseError) -> ParseError {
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

    /// Refuses a rectangle that is also a size and a grid of that size. Spreadsheets write no size, so one that
    /// is split by commas or semicolons has none.
    fn refuse_possible_size(self, reading: &Reading) -> Result<(), ParseError> {
        let first = &self.lines[0];
        if self.options.labels.is_some()
            || matches!(Separator::of(first), Separator::Comma | Separator::Semicolon)
        {
            return Ok(());
        }
        let (other, advice) = if reading.shape.1 == 3 && self.is_lava_input() {
            ("the rows, columns and gap of a contest".to_owned(), "run `gridford judge lava` on it")
        } else if let Some((rows, cols)) = self.stated_size(reading) {
            (format!("give the size, {rows} by {cols}"), "--header yes")
        } else {
            return Ok(());
        };
        let cause = format!("this line may hold cells, or {other}");
        let advice = format!("give --header no for the first, or {advice} for the second");
        Err(first.fault(cause).with_advice(advice).of_two_readings())
    }

    /// The size that the first numbers give, if the rest of them make a grid of it.
    fn stated_size(self, reading: &Reading) -> Option<Shape> {
        let mut numbers =
            self.lines.iter().flat_map(|line| filled_fields(*line)).map(|word| word.text.parse());
        let said: Shape = (numbers.next()?.ok()?, numbers.next()?.unwrap_or(0));
        match reading.shape {
            // A short row such as `1 1 1` or `2 1 5 6` fits by chance too often.
            (1, _) | (_, 1) if said.0 > 1 => self
                .with_header()
                .ok()
                .map(|sized| sized.shape)
                .filter(|size| size.1 > 1 || reading.shape.0 > 1),
            (rows @ 2.., 2) => Some(said).filter(|&said| said == (rows - 1, 2)),
            _ => None,
        }
    }

    fn refuse_uneven_digits(self, reading: Reading) -> Result<Reading, ParseError> {
        match digits::odd_one_out(self.lines).filter(|_| self.options.format.is_none()) {
            Some(odd) => Err(odd.fault(
                "this line alone has another length, so these may be rows of digits with a slip, or one column \
                 of numbers; mend the line for the first, or give --format numbers for the second",
            )),
            None => Ok(reading),
        }
    }

    fn without_header(self) -> Result<Reading, ParseError> {
        match self.options.format {
            _ if self.options.labels.is_some_and(Labels::of_rows) => {
                matrix::read(&[], self.lines, self.options)
            }
            Some(Format::Digits) => digits::read(self.lines),
            None if digits::look_like_rows(self.lines) => {
                let mut reading = digits::read(self.lines)?;
                if digits::could_be_numbers(self.lines) && self.options.layer.is_none() {
                    let (rows, cols) = (counted(reading.shape.0, "row"), reading.shape.1);
                    let other = "--format numbers reads each line as one number";
                    reading.notes.push(format!("read as {rows} of {cols} digits (--format digits); {other}"));
                }
                Ok(reading)
            }
            _ => matrix::read(self.title, self.lines, self.options),
        }
    }

    /// Reads the lines below a header, whose shape tells digits from numbers. They may turn out not to have it.
    fn in_shape(self, shape: Shape) -> Result<Reading, ParseError> {
        let is_digits = self.options.format.map_or_else(
            || shape.1 > 1 && self.lines.first().is_some_and(|row| digits::look_like_rows(&[*row])),
            |format| format == Format::Digits,
        );
        if is_digits {
            return digits::read(self.lines);
        }
        matrix::read(&[], self.lines, self.options).or_else(|fault| {
            // The size shows that what might be labels is cells.
            let as_cells = ReadOptions { labels: Some(Labels::None), ..self.options.clone() };
            let reading = fault.has_two_readings().then(|| matrix::read(&[], self.lines, &as_cells).ok());
            reading.flatten().filter(|reading| reading.shape == shape).ok_or(fault)
        })
    }

    fn with_header(self) -> Result<Reading, ParseError> {
        if labels::numbers_the_columns(self.lines[0])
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
    fn wrapped(self) -> Result<Reading, ParseError> {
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
