//! Routes and fields as NumPy arrays, which own their memory.

use gridford::{Field, FieldValues, Needs, Route};
use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

/// The value, cells, values, pass, needs, whether it is proven, and the error.
pub type RouteParts<'py> = (
    Option<f64>,
    Bound<'py, PyAny>,
    Bound<'py, PyArray1<f64>>,
    Option<(usize, usize)>,
    Option<Bound<'py, PyDict>>,
    bool,
    Option<String>,
);

pub fn route<'py>(
    py: Python<'py>,
    route: &Route,
    verified: bool,
    error: Option<String>,
) -> PyResult<RouteParts<'py>> {
    let cells = route.cells().iter().flat_map(|cell| [cell.row as i64, cell.col as i64]);
    let needs = match route.needs() {
        Some(Needs::Gap { gap, .. }) => Some([("gap", gap)].into_py_dict(py)?),
        Some(Needs::GapMetres { metres, .. }) => Some([("gap_metres", metres)].into_py_dict(py)?),
        _ => None,
    };
    let (cells, values) =
        (array(py, route.cells().len(), 2, cells.collect())?, PyArray1::from_slice(py, route.values()));
    Ok((route.value(), cells, values, route.pass().map(|cell| (cell.row, cell.col)), needs, verified, error))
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
