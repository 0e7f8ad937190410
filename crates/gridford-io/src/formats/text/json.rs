//! A JSON array of arrays, or such a list as Python and NumPy print it.
//!
//! No JSON library reads it, since those refuse the `NaN` that Python writes into JSON.

use super::line::{Line, below_comments, content, title_note};
use super::number_reader::{Commas, NumberReader};
use super::parsed::{TextGrid, uneven_row};
use crate::formats::cells::Widening;
use crate::limits::Usage;
use crate::prelude::*;

/// A title may stand in brackets too, but it does not end the file.
pub(crate) fn is_array(text: &str) -> bool {
    let first = below_comments(text).next().and_then(|line| line.text.trim_ascii().strip_prefix('['));
    first.is_some_and(|first| {
        first.trim_ascii_start().starts_with('[') || first.is_empty() || text.trim_ascii_end().ends_with(']')
    })
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Raster<'static>> {
    let commas = memchr::memchr_iter(b',', text.as_bytes()).count();
    let cell_bytes = if text.contains('.') { 8 } else { 4 };
    options.admit(Usage { cells: commas + 1, cell_bytes, held: text.len(), scratch: 0 })?;
    let (mut cells, mut numbers) =
        (Widening::with_room(commas + 1)?, NumberReader::new(&options.nodata, Commas::Refused));
    let shape =
        parse(below_comments(text).flat_map(tokens), commas > 0, |value| cells.push(numbers.read(value)?))?;
    if shape.0 * shape.1 == 0 {
        bail!("there are no numbers");
    }
    let notes = Vec::from_iter(title_note(&Vec::from_iter(content(text).take_while(Line::is_comment))));
    TextGrid { format: Format::Json, shape, cells, notes }.into_raster(options)
}

/// Brackets, commas, strings, and the words between them.
fn tokens(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let is_mark = |byte: u8| matches!(byte, b'[' | b']' | b',');
    let ends_word = move |byte: u8| is_mark(byte) || byte.is_ascii_whitespace();
    let mut rest = line.text;
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let length = match *rest.as_bytes().first()? {
            byte if is_mark(byte) => 1,
            quote @ (b'"' | b'\'') => rest[1..].find(char::from(quote)).map_or(rest.len(), |end| end + 2),
            _ => rest.bytes().position(ends_word).unwrap_or(rest.len()),
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some(line.part(token))
    })
}

/// Hands each value to `take`, and gives the shape. NumPy prints no commas, but where there are any, they
/// must split every two items.
fn parse<'a>(
    mut tokens: impl Iterator<Item = Line<'a>>,
    has_commas: bool,
    mut take: impl FnMut(Line<'a>) -> Result<()>,
) -> Result<(usize, usize)> {
    let opening = Vec::from_iter(tokens.by_ref().take(2));
    // A single array is one row.
    let row_depth = if opening.get(1).is_some_and(|second| second.text == "[") { 2 } else { 1 };
    let (mut depth, mut follows_item, mut row_line) = (0, false, 0);
    let (mut rows, mut cols, mut found) = (0, 0, 0);
    for token in opening.into_iter().chain(tokens) {
        let refused = |cause: &str| Err(token.fault(cause.replace("{}", &token.quoted())));
        match token.text.as_bytes() {
            _ if depth == 0 && follows_item => {
                refused("{} follows the end of the array; put all the rows within one pair of brackets")?;
            }
            b"," if follows_item => {}
            b"]" if depth == row_depth && rows > 0 && found != cols => {
                let error = uneven_row(&Line { number: row_line, ..token }, found, cols, "value");
                return Err(error.with_advice(format!("it is row {rows}, from 0")));
            }
            b"]" if depth == row_depth => (depth, rows, cols) = (depth - 1, rows + 1, found),
            b"]" if depth > 0 => depth -= 1,
            _ if follows_item && has_commas => refused("a comma is missing before {}")?,
            b"[" if depth < row_depth => (depth, row_line, found) = (depth + 1, token.number, 0),
            _ if depth == 0 => refused("a JSON grid opens with '[', not {}")?,
            _ if depth < row_depth => refused("a row opens with '[', not {}")?,
            b"[" => refused("these arrays nest more than two deep; save one layer of rows")?,
            b"," => refused("a value is missing before a comma; write null for NoData")?,
            [b'{', ..] => refused("this is a JSON object; save the grid as an array of arrays")?,
            [b'"' | b'\'', ..] if row_depth == 1 && found == 0 => {
                refused("this is a list of strings; write each on a line of its own, with no quotes")?;
            }
            value => {
                let is_quoted = matches!(value, [b'"', .., b'"'] | [b'\'', .., b'\'']);
                let text = if is_quoted { token.text[1..value.len() - 1].trim_ascii() } else { token.text };
                take(token.part(text))?;
                found += 1;
            }
        }
        follows_item = !matches!(token.text, "[" | ",");
    }
    if depth > 0 || !follows_item {
        bail!("the file is cut short: a bracket is not closed");
    }
    Ok((rows, cols))
}
