//! Writes a field as an ESRI ASCII grid.

use std::io::{self, Write};

use crate::formats::field_view::{FieldSlice, FieldView, Workers};
use crate::formats::text::{RowStyle, write_rows};

/// NoData is the first of these that no cell holds.
const MARKS: [f32; 4] = [-9999.0, -99999.0, -9_999_999.0, -2_147_483_648.0];

/// Sides that differ by less than this share differ only by rounding.
const SQUARE: f64 = 1e-12;

pub(crate) const NO_INFINITY: &str =
    "an ESRI ASCII grid cannot hold infinity; name a .tif, .csv or .npy file";

pub(crate) fn can_hold([_, width, x_per_row, _, y_per_col, height]: [f64; 6]) -> bool {
    x_per_row == 0.0 && y_per_col == 0.0 && width > 0.0 && height != 0.0
}

pub(crate) fn write(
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
