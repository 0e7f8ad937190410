//! Routes and fields as NumPy arrays, which own their memory.

use gridford::internal::soft;
use gridford::{Field, FieldValues, Route};
use gridford_app::report::NeedsRecord;
use gridford_app::tide_table::TideReport;
use gridford_io::internal::Time;
use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

/// The value, cells, values, pass, needs, whether it is proven, the error, and under a tide table the JSON of its
/// record and of its stamps. Last is a walk's steepest slope.
pub type RouteParts<'py> = (
    Option<f64>,
    Bound<'py, PyAny>,
    Bound<'py, PyArray1<f64>>,
    Option<(usize, usize)>,
    Option<Bound<'py, PyDict>>,
    bool,
    Option<String>,
    Option<(String, String)>,
    Option<f64>,
);

pub fn route<'py>(
    py: Python<'py>,
    route: Route,
    tide: Option<&TideReport>,
    verified: bool,
    error: Option<String>,
) -> PyResult<RouteParts<'py>> {
    let needs = route.needs().and_then(|needs| NeedsRecord::of(needs, tide, |number| number));
    let needs = needs.map(|need| as_dict(py, need)).transpose()?;
    let as_json = |tide: &TideReport| -> serde_json::Result<_> {
        // The stamps' JSON, as it grows, and again as Python's string.
        soft::expect(route.cells().len() * 512);
        Ok((
            serde_json::to_string(&tide.record(|number| number))?,
            serde_json::to_string(&tide.stamps(&route))?,
        ))
    };
    let tide = tide.map(as_json).transpose().map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    let (value, pass) = (route.value(), route.pass().map(|cell| (cell.row, cell.col)));
    let steepest_slope = route.steepest_slope();
    // A route through a maze outweighs its grid. These pairs are as large as cells, so they take over their memory.
    let (cells, values) = route.into_parts();
    let cells = Vec::from_iter(cells.into_iter().map(|cell| [cell.row as i64, cell.col as i64]));
    Ok((
        value,
        array(py, cells.len(), 2, cells.into_flattened())?,
        values.into_pyarray(py),
        pass,
        needs,
        verified,
        error,
        tide,
        steepest_slope,
    ))
}

/// As in the command's JSON, but cells are tuples.
fn as_dict(py: Python<'_>, need: NeedsRecord<f64>) -> PyResult<Bound<'_, PyDict>> {
    let parts = PyDict::new(py);
    let key = match need {
        NeedsRecord::Gap(gap) => return [("gap", gap)].into_py_dict(py),
        NeedsRecord::GapMetres(metres) => return [("gap_metres", metres)].into_py_dict(py),
        NeedsRecord::Max(value) => return [("max", value)].into_py_dict(py),
        NeedsRecord::MaxSlope(degrees) => return [("max_slope", degrees)].into_py_dict(py),
        NeedsRecord::Draft(draft) => return [("draft", draft)].into_py_dict(py),
        NeedsRecord::Wade(wade) => return [("wade", wade)].into_py_dict(py),
        NeedsRecord::Level(level) => return [("level", level)].into_py_dict(py),
        NeedsRecord::LongerTable(is_needed) => return [("longer_table", is_needed)].into_py_dict(py),
        NeedsRecord::ArriveBy(Time::Dated(time)) => return [("arrive_by", time)].into_py_dict(py),
        NeedsRecord::ArriveBy(Time::Count(time)) => return [("arrive_by", time)].into_py_dict(py),
        NeedsRecord::Depart(Time::Dated(time)) => return [("depart", time)].into_py_dict(py),
        NeedsRecord::Depart(Time::Count(time)) => return [("depart", time)].into_py_dict(py),
        NeedsRecord::Crossing { from, to, over } => {
            parts.set_item("from", <(_, _)>::from(from))?;
            parts.set_item("to", <(_, _)>::from(to))?;
            parts.set_item("over", over)?;
            "crossing"
        }
        NeedsRecord::DryStart { cell, depth } => {
            parts.set_item("cell", <(_, _)>::from(cell))?;
            parts.set_item("depth", depth)?;
            "dry_start"
        }
    };
    [(key, parts)].into_py_dict(py)
}

pub fn field(py: Python<'_>, field: Field) -> PyResult<Bound<'_, PyAny>> {
    let (rows, cols) = (field.rows(), field.cols());
    match field.into_values() {
        FieldValues::I32(values) => array(py, rows, cols, values),
        FieldValues::F32(values) => array(py, rows, cols, values),
        FieldValues::F64(values) => array(py, rows, cols, values),
        _ => Err(unknown_type()),
    }
}

pub fn array<T: Element>(
    py: Python<'_>,
    rows: usize,
    cols: usize,
    values: Vec<T>,
) -> PyResult<Bound<'_, PyAny>> {
    let array = Array2::from_shape_vec((rows, cols), values)
        .map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    Ok(array.into_pyarray(py).into_any())
}

pub fn unknown_type() -> PyErr {
    PyRuntimeError::new_err("the engine gave a type of number that the Python package does not know")
}
