//! Tables in JSON: a list with an object for each row, as NOAA's API gives it.

use std::collections::BTreeSet;

use serde_json::Value;

use super::preamble::Preamble;
use super::series::Counting;
use super::sheet::{Cells, MOST_COLUMNS, Sheet};
use crate::error::ParseError;
use crate::formats::text::{Commas, Line, lines};
use crate::words::{printable, quoted};

/// NOAA's explanations have a sentence or two.
const LONGEST_MESSAGE: usize = 200;

/// Comments, and the fences of Markdown, stand around JSON that was copied from a page.
fn is_wrapping(line: &Line) -> bool {
    line.is_fence() || line.text.trim_start().starts_with("//") || line.text.starts_with('#')
}

/// A title may open with a bracket too.
pub(super) fn looks_like(text: &str) -> bool {
    let mut symbols = lines(text)
        .filter(|line| !is_wrapping(line))
        .flat_map(|line| line.text.chars())
        .filter(|symbol| !symbol.is_whitespace());
    matches!((symbols.next(), symbols.next()), (Some('{'), _) | (Some('['), Some('{' | '[' | ']')))
}

/// The document, with its rows' numbers turned to text, so that all cells are read alike.
pub(super) fn parse(text: &str) -> Result<Value, ParseError> {
    let bare = Vec::from_iter(lines(text).map(|line| if is_wrapping(&line) { "" } else { line.text }));
    let mut document = serde_json::from_str(&bare.join("\n")).map_err(|error| {
        let said = error.to_string();
        let cause = printable(said.split(" at line ").next().unwrap_or(&said));
        ParseError::at(error.line(), format!("this is not valid JSON: {cause}, at column {}", error.column()))
    })?;
    spell_out(&mut document);
    Ok(document)
}

/// The parser has bounded the depth.
fn spell_out(value: &mut Value) {
    match value {
        Value::Array(list) => list.iter_mut().for_each(spell_out),
        Value::Object(object) => object.values_mut().for_each(spell_out),
        Value::Number(_) | Value::Bool(_) => *value = Value::String(value.to_string()),
        Value::Null | Value::String(_) => {}
    }
}

pub(super) fn preamble(document: &Value) -> Preamble {
    let mut preamble = Preamble::default();
    for (key, value) in [document, &document["metadata"]].into_iter().filter_map(Value::as_object).flatten() {
        preamble.take(key, value.as_str().unwrap_or_default());
    }
    preamble
}

fn entries(document: &Value) -> Result<&[Value], ParseError> {
    if let Some(message) = document["error"]["message"].as_str() {
        let message = printable(&String::from_iter(message.trim().chars().take(LONGEST_MESSAGE)));
        return Err(ParseError::new(format!("this is no table, but a server's error: {message}")));
    }
    let list = [document, &document["predictions"], &document["data"]].into_iter().find_map(Value::as_array);
    list.map(Vec::as_slice).filter(|list| !list.is_empty()).ok_or_else(|| {
        ParseError::new(
            r#"it has no list of rows such as {"predictions": [{"t": "2017-01-31 06:30", "v": 1.5}]}"#,
        )
    })
}

fn cell(value: &Value) -> &str {
    match value {
        Value::Null => "",
        Value::String(text) => text.trim(),
        _ => "[...]",
    }
}

pub(super) fn sheet(document: &Value) -> Result<Sheet<'_>, ParseError> {
    let entries = entries(document)?;
    let keys =
        BTreeSet::from_iter(entries.iter().filter_map(Value::as_object).flat_map(|entry| entry.keys()));
    let names = Vec::from_iter(keys.into_iter().cloned());
    let mut rows = Vec::with_capacity(entries.len());
    for (number, entry) in (1..).zip(entries) {
        let cells = match entry {
            // A row with few of the names would take far more room here than it does in the file.
            Value::Object(object) if names.len() <= MOST_COLUMNS.min(4 * object.len() + 8) => {
                Vec::from_iter(names.iter().map(|name| cell(&entry[name])))
            }
            Value::Array(list) if names.is_empty() && list.len() <= MOST_COLUMNS => {
                list.iter().map(cell).collect()
            }
            _ => {
                let cause = format!("{} is not a row like the others", quoted(&entry.to_string()));
                return Err(Counting::Rows.fault(number, cause));
            }
        };
        rows.push(Cells { number, cells });
    }
    Ok(Sheet {
        names,
        rows,
        spread: None,
        commas: Commas::Refused,
        counting: Counting::Rows,
        notes: Vec::new(),
    })
}
