//! Fields and pictures into files.

use std::path::PathBuf;

use gridford_io::internal::{Cells, Effort, Sheet};
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::keywords::Keywords;
use crate::signals::Signals;
use crate::source::{Placement, Source};
use crate::wording::{politely, raised};

#[derive(FromPyObject)]
pub enum Field<'py> {
    I32(PyReadonlyArray2<'py, i32>),
    F32(PyReadonlyArray2<'py, f32>),
    F64(PyReadonlyArray2<'py, f64>),
}

impl Field<'_> {
    /// The array must be in C order.
    fn sheet(&self) -> PyResult<Sheet<'_>> {
        let (shape, cells) = match self {
            Self::I32(array) => (array.shape(), Cells::I32(array.as_slice()?)),
            Self::F32(array) => (array.shape(), Cells::F32(array.as_slice()?)),
            Self::F64(array) => (array.shape(), Cells::F64(array.as_slice()?)),
        };
        Ok(Sheet { rows: shape[0], cols: shape[1], cells })
    }
}

/// The name of the file from which a raster was read.
#[pyfunction]
pub fn file_of(placement: &Placement) -> &str {
    placement.0.name()
}

/// `own` is the field as a grid, which must lie over `like`.
#[pyfunction]
pub fn write_field(
    path: PathBuf,
    inputs: Vec<PathBuf>,
    field: Field<'_>,
    own: &Bound<'_, PyAny>,
    like: &Bound<'_, PyAny>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<()> {
    politely(|| {
        let (py, given) = (like.py(), Keywords::new(keywords)?);
        let (sheet, threads, own, like) =
            (field.sheet()?, given.value("threads")?, Source::new(own)?, Source::new(like)?);
        let raster = like.raster("the grid", &given.read_options()?)?;
        let own = own.beside(&like.raster("the grid", &Default::default())?, "field")?;
        let signals = Signals::new();
        let written = py.detach(|| {
            gridford_app::write_field(
                &path,
                &inputs,
                sheet,
                &own,
                &raster,
                Effort { threads, is_stopped: &|| signals.have_raised() },
            )
        });
        signals.pass_on(py)?;
        written.map_err(raised)
    })
}

#[pyfunction]
pub fn write_picture(py: Python<'_>, path: PathBuf, inputs: Vec<PathBuf>, png: &[u8]) -> PyResult<()> {
    py.detach(|| gridford_app::write_picture(&path, &inputs, png)).map_err(raised)
}
