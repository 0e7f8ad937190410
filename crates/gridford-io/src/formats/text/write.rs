//! Fields as rows of numbers. Each number is the shortest that reads back as the same `f64`.

use std::io::{self, Write};

use gridford::internal::soft;

use crate::formats::field_view::{FieldView, Workers};

/// The cells in one thread's part.
const PART: usize = 1 << 14;

/// The most bytes of a number and its separator, rounded up as a growing buffer does.
const WIDEST_CELL: usize = 32;

/// NoData is `NaN`. Left empty, it could make a line blank, and readers skip those.
pub(crate) fn write_csv(out: &mut impl Write, field: FieldView, workers: Workers) -> io::Result<()> {
    write_rows(out, field, RowStyle { between: b',', mark: "NaN", last_row_first: false }, workers)
}

#[derive(Clone, Copy)]
pub(crate) struct RowStyle<'m> {
    pub between: u8,
    pub mark: &'m str,
    pub last_row_first: bool,
}

pub(crate) fn write_rows(
    out: &mut impl Write,
    field: FieldView,
    style: RowStyle,
    workers: Workers,
) -> io::Result<()> {
    let FieldView { rows, cols, cells } = field;
    let encode = |part: usize| {
        soft::expect(PART * WIDEST_CELL);
        let mut text = Vec::with_capacity(PART * 8);
        let (mut row, mut col) = (part * PART / cols, part * PART % cols);
        for _ in part * PART..cells.len().min((part + 1) * PART) {
            match cells.get(if style.last_row_first { rows - 1 - row } else { row } * cols + col) {
                value if value.is_nan() => text.extend(style.mark.as_bytes()),
                value => put_number(&mut text, value)?,
            }
            (row, col) = if col + 1 == cols { (row + 1, 0) } else { (row, col + 1) };
            text.push(if col == 0 { b'\n' } else { style.between });
        }
        Ok(text)
    };
    workers.stream(field, cells.len().div_ceil(PART), encode, |text| out.write_all(text))
}

/// `serde_json` formats numbers several times faster than `Display`.
fn put_number(text: &mut Vec<u8>, value: f64) -> io::Result<()> {
    match value as i32 {
        whole if f64::from(whole) == value => Ok(serde_json::to_writer(text, &whole)?),
        _ if value.is_finite() => Ok(serde_json::to_writer(text, &value)?),
        _ => write!(text, "{value}"),
    }
}
