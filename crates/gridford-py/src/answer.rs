//! What goes back to Python: dicts of plain values, and NumPy arrays that own their memory.

use gridford::{Field, FieldValues, Route};
use gridford_app::options::MovesRecord;
use gridford_app::problem::{Measure, Problem};
use gridford_app::tide_table::TideReport;
use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray};
use pyo3::exceptions::PyRuntimeError;
use pyo3::types::PyDict;
use pythonize::pythonize;

use crate::prelude::*;

/// A cell's times, as a dict of text.
pub const BYTES_PER_STAMP: usize = 512;

/// An array of two axes.
pub type PyGrid<'py> = PyResult<Bound<'py, PyAny>>;
pub type PyRecord<'py> = PyResult<Bound<'py, PyDict>>;

/// A [`PyRecord`], written as a struct is. The keys after `if_any` are left out where their value is `None`.
macro_rules! record {
    ($py:ident, { $($key:ident: $value:expr),* $(,)? } $(if_any { $($rare:ident: $option:expr,)* })?) => {{
        let dict = pyo3::types::PyDict::new($py);
        $(dict.set_item(pyo3::intern!($py, stringify!($key)), $value)?;)*
        $($(if let Some(value) = $option {
            dict.set_item(pyo3::intern!($py, stringify!($rare)), value)?;
        })*)?
        Ok(dict)
    }};
}
pub(crate) use record;

/// What the package needs of a problem's semantics. `moves` and `wrap` may depend on the grid.
pub fn settled<'py>(py: Python<'py>, Problem { semantics, .. }: &Problem) -> PyRecord<'py> {
    record!(py, {
        moves: pythonize(py, &semantics.moves.map(MovesRecord::from))?,
        wrap: semantics.wraps,
        counts: matches!(semantics.measure, Measure::Leaps(_)),
        sums: semantics.measure == Measure::Total,
        has_levels: semantics.measure == Measure::Height,
        has_heights: semantics.has_heights,
        has_length: semantics.has_length,
    })
}

/// Fields of `gridford.Route`. Only `tide` is none: it holds the plan, the windows and the table.
pub fn route<'py>(py: Python<'py>, route: Route, tide: Option<&TideReport>, verified: bool) -> PyRecord<'py> {
    let stamps = tide.and_then(|tide| tide.stamps(&route));
    stamps.iter().for_each(|stamps| soft::expect(stamps.len() * BYTES_PER_STAMP));
    let (value, pass, steepest_slope) = (route.value(), route.pass(), route.steepest_slope());
    let (ascent, descent) = (route.ascent(), route.descent());
    let line =
        route.line().map(|line| array(py, line.corners.len(), 2, soft::copy(line.corners.as_flattened())));
    let along_line = route.line().map(|line| -> PyRecord {
        record!(py, {
            values: soft::copy(&line.values).into_pyarray(py),
            heights: soft::copy(&line.heights).into_pyarray(py),
            length: line.length,
        })
    });
    let by_link = (!route.by_link().is_empty()).then(|| soft::copy(route.by_link()));
    // A route through a maze outweighs its grid. These pairs are as large as cells, so they take over their memory.
    let (cells, values) = route.into_parts();
    let cells = Vec::from_iter(cells.into_iter().map(|cell| [cell.row as i64, cell.col as i64]));
    record!(py, {
        value: value,
        cells: array(py, cells.len(), 2, cells.into_flattened())?,
        values: values.into_pyarray(py),
        verified: verified,
    } if_any {
        by_link: by_link,
        line: line.transpose()?,
        _along_line: along_line.transpose()?,
        pass_cell: pass.map(|cell| (cell.row, cell.col)),
        steepest_slope: steepest_slope,
        ascent: ascent,
        descent: descent,
        tide: tide.map(|tide| pythonize(py, &tide.record(f64::from))).transpose()?,
        _stamps: stamps.map(|stamps| pythonize(py, &stamps)).transpose()?,
    })
}

pub fn field(py: Python<'_>, field: Field) -> PyGrid<'_> {
    let (rows, cols) = (field.rows(), field.cols());
    match field.into_values() {
        FieldValues::I32(values) => array(py, rows, cols, values),
        FieldValues::F32(values) => array(py, rows, cols, values),
        FieldValues::F64(values) => array(py, rows, cols, values),
        _ => Err(unknown_type()),
    }
}

pub fn array<T: Element>(py: Python<'_>, rows: usize, cols: usize, values: Vec<T>) -> PyGrid<'_> {
    let array = Array2::from_shape_vec((rows, cols), values)
        .map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    Ok(array.into_pyarray(py).into_any())
}

pub fn unknown_type() -> PyErr {
    PyRuntimeError::new_err("the engine gave a type of number that the Python package does not know")
}
