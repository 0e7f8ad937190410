//! Fields as ESRI ASCII grids and CSV. Each number is the shortest that reads back as the same `f64`.

use std::io::{self, Write};

use gridford::internal::soft;

use crate::formats::field_view::{FieldSlice, FieldView, Workers};

/// The cells in one thread's part.
const PART: usize = 1 << 14;

/// The most bytes of a number and its separator, rounded up as a growing buffer does.
const WIDEST_CELL: usize = 32;

/// NoData is the first of these that no cell holds.
const MARKS: [f32; 4] = [-9999.0, -99999.0, -9_999_999.0, -2_147_483_648.0];

/// Sides that differ by less than this share differ only by rounding.
const SQUARE: f64 = 1e-12;

pub const NO_INFINITY: &str = "an ESRI ASCII grid cannot hold infinity; name a .tif, .csv or .npy file";

pub fn asc_can_hold([_, width, x_per_row, _, y_per_col, height]: [f64; 6]) -> bool {
    x_per_row == 0.0 && y_per_col == 0.0 && width > 0.0 && height != 0.0
}

pub fn write_asc(
    out: &mut impl Write,
    field: FieldView,
    transform: Option<[f64; 6]>,
    workers: Workers,
) -> io::Result<()> {
    let FieldView { rows, cols, cells } = field;
    if (0..cells.len()).any(|at| cells.get(at).is_infinite()) {
        return Err(io::Error::other(NO_INFINITY));
    }
    let [left, width, _, first, _, y_per_row] = transform.unwrap_or([0.0, 1.0, 0.0, rows as f64, 0.0, -1.0]);
    let (bottom, height) = (first.min(first + rows as f64 * y_per_row), y_per_row.abs());
    // GDAL reads these grids as `f32`, so a value that rounds to the mark is as bad as the mark.
    let mark = MARKS.into_iter().find(|&mark| (0..cells.len()).all(|at| cells.get(at) as f32 != mark));
    let mark = mark.ok_or_else(|| io::Error::other("its cells hold every usual mark for nodata"))?;
    // A decimal point tells GDAL that the grid is not of integers, which large values would overflow.
    let mark = format!("{}{}", f64::from(mark), if let FieldSlice::I32(_) = cells { "" } else { ".0" });
    writeln!(out, "ncols {cols}\nnrows {rows}\nxllcorner {left}\nyllcorner {bottom}")?;
    match (width / height - 1.0).abs() < SQUARE {
        true => writeln!(out, "cellsize {width}")?,
        false => writeln!(out, "dx {width}\ndy {height}")?,
    }
    writeln!(out, "NODATA_value {mark}")?;
    write_rows(out, field, RowStyle { between: b' ', mark: &mark, last_row_first: y_per_row > 0.0 }, workers)
}

/// NoData is `NaN`. Left empty, it could make a line blank, and readers skip those.
pub fn write_csv(out: &mut impl Write, field: FieldView, workers: Workers) -> io::Result<()> {
    write_rows(out, field, RowStyle { between: b',', mark: "NaN", last_row_first: false }, workers)
}

#[derive(Clone, Copy)]
struct RowStyle<'m> {
    between: u8,
    mark: &'m str,
    last_row_first: bool,
}

fn write_rows(out: &mut impl Write, field: FieldView, layout: RowStyle, workers: Workers) -> io::Result<()> {
    let FieldView { rows, cols, cells } = field;
    let encode = |part: usize| {
        soft::expect(PART * WIDEST_CELL);
        let mut text = Vec::with_capacity(PART * 8);
        let (mut row, mut col) = (part * PART / cols, part * PART % cols);
        for _ in part * PART..cells.len().min((part + 1) * PART) {
            match cells.get(if layout.last_row_first { rows - 1 - row } else { row } * cols + col) {
                value if value.is_nan() => text.extend(layout.mark.as_bytes()),
                value => put_number(&mut text, value)?,
            }
            (row, col) = if col + 1 == cols { (row + 1, 0) } else { (row, col + 1) };
            text.push(if col == 0 { b'\n' } else { layout.between });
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
