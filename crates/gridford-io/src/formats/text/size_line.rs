//! Decides whether numbers open with a `rows cols` line, as contests have it, and whether they are digits.
//!
//! A line that cannot be a row is the size, if the rest has that shape. One that could be either is refused.

use super::fields::Separator;
use super::line::Line;
use super::number_reader::{Commas, NumberReader};
use super::parsed::{Body, TextGrid};
use super::{digits, labels, matrix};
use crate::error::Ambiguity;
use crate::formats::cells::{Widening, cell_count};
use crate::options::Labels;
use crate::prelude::*;

const LAVA_ADVICE: &str = "give it to `gridford judge lava` on standard input";

/// There is at least one line.
pub(super) fn read(body @ Body { lines, options, .. }: Body) -> Result<TextGrid> {
    if options.header == Some(true) {
        return body.with_header();
    }
    match body.without_header() {
        Ok(grid) => body.refuse_possible_size(&grid).and(digits::refuse_uneven(lines, options)).and(Ok(grid)),
        Err(error) if options.header.is_some() || error.is_of(Ambiguity::Shape) => Err(error),
        Err(error) => body.below_size(error),
    }
}

/// The shape that the first line gives, or the first two, and the lines below. A lone number gives a square.
pub(super) fn opening_shape<'a, 'b>(lines: &'b [Line<'a>]) -> Option<((usize, usize), &'b [Line<'a>])> {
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
    line.fault(message!("{} expects the numbers of rows and columns, not {}", header(true), line.quoted()))
}

pub(super) fn wrong_shape(line: &Line, (rows, cols): (usize, usize), found: (usize, usize)) -> ParseError {
    let [said, has] = [(rows, cols), found].map(|(rows, cols)| format!("{} of {cols}", counted(rows, "row")));
    let error = line.fault(format!("as a header, this gives {said}, but below it the grid has {has}"));
    if found == (cols, rows) { error.with_advice("put the number of rows first") } else { error }
}

fn header(is_there: bool) -> Mention {
    option("header").yes_or_no(is_there)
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

impl<'a> Body<'a> {
    fn part(self, lines: &'a [Line<'a>]) -> Self {
        Self { title: &[], lines, ..self }
    }

    fn words(self) -> impl Iterator<Item = Line<'a>> {
        self.lines.iter().flat_map(|line| filled_fields(*line))
    }

    /// For lines that are no grid with the first among them, as `error` says.
    fn below_size(self, mut error: ParseError) -> Result<TextGrid> {
        let (first, below) = (&self.lines[0], self.part(&self.lines[1..]));
        let is_size = |&[rows, cols]: &[usize; 2]| cell_count(rows as u64, cols as u64).is_ok();
        if let Some([rows, cols]) = whole_numbers(first).filter(is_size) {
            let is_grid_of_pairs = below.lines.first().is_some_and(|row| filled_fields(*row).count() == 2);
            error = match below.in_shape((rows, cols)) {
                Ok(grid) if grid.shape == (rows, cols) => return Ok(grid),
                Ok(grid) if grid.shape == (cols, rows) => {
                    return Err(wrong_shape(first, (rows, cols), grid.shape));
                }
                _ if is_grid_of_pairs && cols != 2 => error,
                Ok(grid) => wrong_shape(first, (rows, cols), grid.shape),
                Err(error) => error,
            };
        } else if self.is_lava_input() {
            let cause = format!("{} looks like the rows, columns and gap of a contest", first.quoted());
            bail_at!(first, "{cause}; {LAVA_ADVICE}, or remove the gap from this line");
        }
        let advice =
            message!("if the file opens with its size or with column numbers, give {}", header(true));
        Err(if self.with_header().is_ok() { error.with_advice(advice) } else { error })
    }

    fn is_lava_input(self) -> bool {
        let below = self.part(&self.lines[1..]);
        whole_numbers(&self.lines[0]).is_some_and(|[rows, cols, _gap]| {
            below.words().all(|cell| cell.text.trim_matches(['0', '1']).is_empty())
                && below.in_shape((rows, cols)).is_ok_and(|grid| grid.shape == (rows, cols))
        })
    }

    /// Refuses a rectangle that is also a size and a grid of that size. Spreadsheets write no size, so one that
    /// is split by commas or semicolons has none.
    fn refuse_possible_size(self, grid: &TextGrid) -> Result<()> {
        let (first, ReadOptions { header: has_header, labels, .. }) = (&self.lines[0], self.options);
        let is_csv = matches!(Separator::of(first), Separator::Comma | Separator::Semicolon);
        let (other, way) = if has_header.is_some() || labels.is_some() || is_csv {
            return Ok(());
        } else if grid.shape.1 == 3 && self.is_lava_input() {
            ("the rows, columns and gap of a contest".to_owned(), message!("run `gridford judge lava` on it"))
        } else if let Some((rows, cols)) = self.stated_size(grid) {
            (format!("give the size, {rows} by {cols}"), header(true).into())
        } else {
            return Ok(());
        };
        let error = first.fault(format!("this line may hold cells, or {other}"));
        Err(error.with_either(header(false), way))
    }

    /// The size that the first numbers give, if the rest of them make a grid of it.
    fn stated_size(self, grid: &TextGrid) -> Option<(usize, usize)> {
        let mut numbers = self.words().map(|word| word.text.parse());
        let said = (numbers.next()?.ok()?, numbers.next()?.unwrap_or(0));
        match grid.shape {
            // A short row such as `1 1 1` or `2 1 5 6` fits by chance too often.
            (1, _) | (_, 1) if said.0 > 1 => {
                Some(self.with_header().ok()?.shape).filter(|size| size.1 > 1 || grid.shape.0 > 1)
            }
            (rows @ 2.., 2) => Some(said).filter(|&said| said == (rows - 1, 2)),
            _ => None,
        }
    }

    fn without_header(self) -> Result<TextGrid> {
        let Self { lines, options, .. } = self;
        match options.format {
            _ if options.labels.is_some_and(Labels::of_rows) => matrix::read(self.part(lines)),
            Some(Format::Digits) => digits::read(lines),
            None if digits::look_like_rows(lines) => digits::read_unasked(lines, options),
            _ => matrix::read(self),
        }
    }

    /// Reads the lines below a header, whose shape tells digits from numbers. They may turn out not to have it.
    fn in_shape(self, shape: (usize, usize)) -> Result<TextGrid> {
        let looks_so = || shape.1 > 1 && self.lines.get(..1).is_some_and(digits::look_like_rows);
        if self.options.format.map_or_else(looks_so, |format| format == Format::Digits) {
            return digits::read(self.lines);
        }
        match matrix::read(self) {
            // The size shows that what might be labels is cells.
            Err(error) if error.is_of(Ambiguity::Shape) => {
                let options = &ReadOptions { labels: Some(Labels::None), ..self.options.clone() };
                matrix::read(Body { options, ..self }).ok().filter(|grid| grid.shape == shape).ok_or(error)
            }
            result => result,
        }
    }

    fn with_header(self) -> Result<TextGrid> {
        let (first, has_labels) = (self.lines[0], self.options.labels.is_some_and(Labels::of_columns));
        if labels::numbers_the_columns(first) && self.lines.len() > 1 && !has_labels {
            return self.part(&self.lines[1..]).without_header();
        }
        let Some((shape, below)) = opening_shape(self.lines) else { return self.wrapped() };
        let may_wrap = self.options.format != Some(Format::Digits);
        let found = match self.part(below).in_shape(shape) {
            Ok(grid) if grid.shape != shape => grid.shape,
            Err(_) if may_wrap => return self.wrapped(),
            result => return result,
        };
        // Wrapping these values into the header's shape would scramble them.
        let is_transposed = found == (shape.1, shape.0) && shape.0.min(shape.1) > 1;
        let error = Err(wrong_shape(&first, shape, found));
        if may_wrap && !is_transposed { self.wrapped().or(error) } else { error }
    }

    /// Reads the shape and then the values, wherever the lines break.
    fn wrapped(self) -> Result<TextGrid> {
        let (first, mut words) = (self.lines[0], self.words());
        let mut count = || words.next().and_then(|word| word.text.parse().ok());
        let (rows, cols) = count().zip(count()).ok_or_else(|| missing_shape(&first))?;
        let needed = cell_count(rows, cols).map_err(|cause| first.fault(cause))?;
        let (mut cells, mut numbers) =
            (Widening::new(), NumberReader::new(&self.options.nodata, Commas::Refused));
        words.try_for_each(|word| cells.push(numbers.read(word)?))?;
        if cells.len() != needed {
            let (needed, found) = (counted(needed, "value"), cells.len());
            let error = first.fault(format!("a grid of {rows} by {cols} needs {needed}, but {found} follow"));
            return Err(if self.is_lava_input() { error.with_advice(LAVA_ADVICE) } else { error });
        }
        let shape = (rows as usize, cols as usize);
        Ok(TextGrid { format: Format::Numbers, shape, cells, notes: Vec::new() })
    }
}
