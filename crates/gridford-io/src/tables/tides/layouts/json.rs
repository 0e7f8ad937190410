//! JSON: a list with an object for each row, as NOAA's API gives it, or with a list for each.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::formats::text::{Commas, Line, lines};
use crate::prelude::*;
use crate::tables::tides::preamble::Preamble;
use crate::tables::tides::series::RowPlace;
use crate::tables::tides::table::{MOST_COLUMNS, PlainRow, PlainTable};

/// NOAA's explanations have a sentence or two.
const LONGEST_MESSAGE: usize = 200;

/// Comments, and the fences of Markdown, stand around JSON that was copied from a page.
fn unwrapped(line: Line<'_>) -> &str {
    let is_wrapping =
        line.is_fence() || line.text.trim_start().starts_with("//") || line.text.starts_with('#');
    if is_wrapping { "" } else { line.text }
}

/// A title may open with a bracket too.
pub(super) fn fits(text: &str) -> bool {
    let mut symbols =
        lines(text).map(unwrapped).flat_map(str::chars).filter(|symbol| !symbol.is_whitespace());
    matches!((symbols.next(), symbols.next()), (Some('{'), _) | (Some('['), Some('{' | '[' | ']')))
}

pub(super) fn read(text: &str) -> Result<PlainTable> {
    let document = serde_json::from_str(&Vec::from_iter(lines(text).map(unwrapped)).join("\n"))?;
    let entries = entries(&document)?;
    let keys = entries.iter().filter_map(Value::as_object).flat_map(|entry| entry.keys());
    let names = Vec::from_iter(BTreeSet::from_iter(keys).into_iter().cloned());
    let row = |(place, entry): (RowPlace, &Value)| match entry {
        // A row with few of the names would take far more room here than it does in the file.
        Value::Object(object) if names.len() <= MOST_COLUMNS.min(4 * object.len() + 8) => {
            Ok(PlainRow { place, cells: names.iter().map(|name| cell(&entry[name])).collect() })
        }
        Value::Array(list) if names.is_empty() && list.len() <= MOST_COLUMNS => {
            Ok(PlainRow { place, cells: list.iter().map(cell).collect() })
        }
        _ => bail_at!(place, "{} is not a row like the others", quoted(&entry.to_string())),
    };
    let rows = (1..).map(RowPlace::Row).zip(entries).map(row).collect::<Result<_>>()?;
    let mut preamble = Preamble::default();
    let about = [&document, &document["metadata"]].into_iter().filter_map(Value::as_object).flatten();
    about.filter(|entry| !entry.1.is_object()).for_each(|(key, value)| preamble.take(key, &cell(value)));
    Ok(PlainTable { names, rows, time_columns: None, commas: Commas::Refused, preamble })
}

fn entries(document: &Value) -> Result<&Vec<Value>> {
    if let Some(message) = document["error"]["message"].as_str() {
        let message = printable(&String::from_iter(message.trim().chars().take(LONGEST_MESSAGE)));
        bail!("this is no table, but a server's error: {message}");
    }
    let list = [document, &document["predictions"], &document["data"]].into_iter().find_map(Value::as_array);
    let none = r#"it has no list of rows such as {"predictions": [{"t": "2017-01-31 06:30", "v": 1.5}]}"#;
    list.filter(|list| !list.is_empty()).ok_or_else(|| none.into())
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        Value::Array(_) | Value::Object(_) => "[...]".to_owned(),
    }
}
