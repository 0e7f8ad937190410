//! A JSON array of arrays, or such a list as Python and NumPy print it.
//!
//! No JSON library reads it, since those refuse the `NaN` that Python writes into JSON.

use super::Reading;
use super::line::{Line, lines};
use super::matrix::uneven_row;
use super::number_reader::{Commas, NumberReader};
use super::title::{is_comment, skipped_note};
use crate::error::ParseError;
use crate::format::Format;
use crate::formats::cells::Widening;
use crate::limits::Need;
use crate::options::ReadOptions;
use crate::raster::Raster;
use crate::words::quoted;

/// The lines from the first on that is no comment.
pub(crate) fn below_comments(text: &str) -> impl Iterator<Item = Line<'_>> {
    content(text).skip_while(is_comment)
}

fn content(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter(|line| !line.is_blank() && !line.is_fence())
}

/// A title may stand in brackets too, but it does not end the file.
pub(crate) fn looks_nested(text: &str) -> bool {
    let Some(first) = below_comments(text).next().and_then(|line| line.text.trim_ascii().strip_prefix('['))
    else {
        return false;
    };
    first.trim_ascii_start().starts_with('[') || first.is_empty() || text.trim_ascii_end().ends_with(']')
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Raster<'static>, ParseError> {
    options.refuse_labels()?;
    let commas = memchr::memchr_iter(b',', text.as_bytes()).count();
    let cell_bytes = if text.contains('.') { 8 } else { 4 };
    options.admit(Need { cells: commas + 1, cell_bytes, held: text.len(), scratch: 0 })?;
    let mut parser = Parser {
        tokens: below_comments(text).flat_map(tokens),
        has_commas: commas > 0,
        numbers: NumberReader::new(&options.nodata, Commas::Refused),
        cells: Widening::with_room(commas + 1)?,
    };
    let shape = parser.grid()?;
    if let Some(more) = parser.tokens.next() {
        let fault = more.fault(format!("{} follows the end of the array", quoted(more.text)));
        return Err(fault.with_advice("put all the rows within one pair of brackets"));
    }
    if shape.0 * shape.1 == 0 {
        return Err(ParseError::new("there are no numbers"));
    }
    let notes = Vec::from_iter(skipped_note(&Vec::from_iter(content(text).take_while(is_comment))));
    Reading { format: Format::Json, shape, cells: parser.cells, notes }.into_raster(options)
}

/// Brackets, commas, strings, and the words between them.
fn tokens(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let is_mark = |byte: u8| matches!(byte, b'[' | b']' | b',');
    let mut rest = line.text;
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let length = match *rest.as_bytes().first()? {
            byte if is_mark(byte) => 1,
            quote @ (b'"' | b'\'') => rest[1..].find(char::from(quote)).map_or(rest.len(), |end| end + 2),
            _ => rest
                .bytes()
                .position(|byte| is_mark(byte) || byte.is_ascii_whitespace())
                .unwrap_or(rest.len()),
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some(line.part(token))
    })
}

struct Parser<'a, T> {
    tokens: T,
    /// NumPy prints none. Where there are any, they must split every two items.
    has_commas: bool,
    numbers: NumberReader<'a>,
    cells: Widening,
}

impl<'a, T: Iterator<Item = Line<'a>>> Parser<'a, T> {
    fn grid(&mut self) -> Result<(usize, usize), ParseError> {
        let opening = self.token()?;
        if opening.text != "[" {
            return Err(opening.fault(format!("a JSON grid opens with '[', not {}", quoted(opening.text))));
        }
        let mut item = self.token()?;
        if item.text != "[" {
            if item.text.starts_with(['"', '\'']) {
                let cause = "this is a list of strings; write each on a line of its own, with no quotes";
                return Err(item.fault(cause));
            }
            return Ok((1, self.row(item)?));
        }
        let (mut rows, mut cols) = (0, 0);
        while item.text != "]" {
            if item.text != "[" {
                return Err(item.fault(format!("a row opens with '[', not {}", quoted(item.text))));
            }
            let first = self.token()?;
            let found = self.row(first)?;
            if rows > 0 && found != cols {
                return Err(
                    uneven_row(&item, found, cols, "value").with_advice(format!("it is row {rows}, from 0"))
                );
            }
            (rows, cols) = (rows + 1, found);
            item = self.next_item()?;
        }
        Ok((rows, cols))
    }

    /// Reads from `item` to the row's closing bracket, and counts the values.
    fn row(&mut self, mut item: Line<'a>) -> Result<usize, ParseError> {
        let before = self.cells.len();
        while item.text != "]" {
            let text = match item.text.as_bytes() {
                b"[" => {
                    return Err(item.fault("these arrays nest more than two deep; save one layer of rows"));
                }
                b"," => return Err(item.fault("a value is missing before a comma; write null for NoData")),
                [b'{', ..] => {
                    return Err(item.fault("this is a JSON object; save the grid as an array of arrays"));
                }
                [b'"', .., b'"'] | [b'\'', .., b'\''] => item.text[1..item.text.len() - 1].trim_ascii(),
                _ => item.text,
            };
            self.cells.push(self.numbers.read(item.part(text))?)?;
            item = self.next_item()?;
        }
        Ok(self.cells.len() - before)
    }

    /// The token that opens the next item of a list, or the bracket that closes the list.
    fn next_item(&mut self) -> Result<Line<'a>, ParseError> {
        let token = self.token()?;
        match token.text {
            "," => self.token(),
            text if text == "]" || !self.has_commas => Ok(token),
            text => Err(token.fault(format!("a comma is missing before {}", quoted(text)))),
        }
    }

    fn token(&mut self) -> Result<Line<'a>, ParseError> {
        self.tokens.next().ok_or_else(|| ParseError::new("the file is cut short: a bracket is not closed"))
    }
}
