//! A JSON array of arrays, or such a list as Python and NumPy print it.
//!
//! No JSON library reads it, since those refuse the `NaN` that Python writes into JSON.

use super::line::{Line, below_comments, content, title_note};
use super::number_reader::{Commas, NumberReader};
use super::parsed::{TextGrid, uneven_row};
use crate::error::ParseError;
use crate::format::Format;
use crate::formats::cells::Widening;
use crate::limits::Need;
use crate::options::ReadOptions;
use crate::raster::Raster;

/// A title may stand in brackets too, but it does not end the file.
pub(crate) fn is_array(text: &str) -> bool {
    let first = below_comments(text).next().and_then(|line| line.text.trim_ascii().strip_prefix('['));
    first.is_some_and(|first| {
        first.trim_ascii_start().starts_with('[') || first.is_empty() || text.trim_ascii_end().ends_with(']')
    })
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Raster<'static>, ParseError> {
    let commas = memchr::memchr_iter(b',', text.as_bytes()).count();
    let cell_bytes = if text.contains('.') { 8 } else { 4 };
    options.admit(Need { cells: commas + 1, cell_bytes, held: text.len(), scratch: 0 })?;
    let mut parser = ArrayParser {
        tokens: below_comments(text).flat_map(tokens),
        has_commas: commas > 0,
        numbers: NumberReader::new(&options.nodata, Commas::Refused),
        cells: Widening::with_room(commas + 1)?,
    };
    let shape = parser.grid()?;
    if let Some(more) = parser.tokens.next() {
        let fault = more.fault(format!("{} follows the end of the array", more.quoted()));
        return Err(fault.with_advice("put all the rows within one pair of brackets"));
    }
    if shape.0 * shape.1 == 0 {
        return Err(ParseError::new("there are no numbers"));
    }
    let notes = Vec::from_iter(title_note(&Vec::from_iter(content(text).take_while(Line::is_comment))));
    TextGrid { format: Format::Json, shape, cells: parser.cells, notes }.into_raster(options)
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

struct ArrayParser<'a, T> {
    tokens: T,
    /// NumPy prints none. Where there are any, they must split every two items.
    has_commas: bool,
    numbers: NumberReader<'a>,
    cells: Widening,
}

impl<'a, T: Iterator<Item = Line<'a>>> ArrayParser<'a, T> {
    fn grid(&mut self) -> Result<(usize, usize), ParseError> {
        let opening = self.token()?;
        if opening.text != "[" {
            return Err(opening.fault(format!("a JSON grid opens with '[', not {}", opening.quoted())));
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
                return Err(item.fault(format!("a row opens with '[', not {}", item.quoted())));
            }
            let first = self.token()?;
            let found = self.row(first)?;
            if rows > 0 && found != cols {
                let advice = format!("it is row {rows}, from 0");
                return Err(uneven_row(&item, found, cols, "value").with_advice(advice));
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
                b"[" => Err("these arrays nest more than two deep; save one layer of rows"),
                b"," => Err("a value is missing before a comma; write null for NoData"),
                [b'{', ..] => Err("this is a JSON object; save the grid as an array of arrays"),
                [b'"', .., b'"'] | [b'\'', .., b'\''] => Ok(item.text[1..item.text.len() - 1].trim_ascii()),
                _ => Ok(item.text),
            };
            let text = text.map_err(|cause| item.fault(cause))?;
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
            _ => Err(token.fault(format!("a comma is missing before {}", token.quoted()))),
        }
    }

    fn token(&mut self) -> Result<Line<'a>, ParseError> {
        self.tokens.next().ok_or_else(|| ParseError::new("the file is cut short: a bracket is not closed"))
    }
}
