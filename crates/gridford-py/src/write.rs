//! Fields and pictures into files.

use std::path::PathBuf;

use gridford::Values;
use gridford_io::ReadOptions;
use gridford_io::internal::{Cells, Effort, Sheet};
use pyo3::prelude::*;

use crate::answer::unknown_type;
use crate::keywords::Keywords;
use crate::signals::Signals;
use crate::source::Source;
use crate::wording::{politely, raised};

/// `field` holds int32 with -1 for NoData, or floats with NaN. It must lie over `like`.
#[pyfunction]
pub fn write_field(
    py: Python,
    path: PathBuf,
    inputs: Vec<PathBuf>,
    field: Source,
    like: Source,
    keywords: Keywords,
) -> PyResult<()> {
    let ((rows, cols), values) = (field.size(), field.numbers.values()?);
    let cells = match &values {
        Values::I32(values) => Cells::I32(values),
        Values::F32(values) => Cells::F32(values),
        Values::F64(values) => Cells::F64(values),
        _ => return Err(unknown_type()),
    };
    let (sheet, options, signals) =
        (Sheet { rows, cols, cells }, keywords.read_options()?, Signals::default());
    politely(|| {
        let (own, raster) =
            (field.raster("field", &ReadOptions::default())?, like.raster("the grid", &options)?);
        like.raster("the grid", &ReadOptions::default())?.check_aligned(&own).map_err(raised)?;
        let written = py.detach(|| {
            let effort = Effort { threads: options.threads, is_stopped: &|| signals.have_raised() };
            gridford_app::write_field(&path, &inputs, sheet, &own, &raster, effort)
        });
        signals.pass_on(py)?;
        written.map_err(raised)
    })
}

#[pyfunction]
pub fn write_picture(py: Python<'_>, path: PathBuf, inputs: Vec<PathBuf>, png: &[u8]) -> PyResult<()> {
    py.detach(|| gridford_app::write_picture(&path, &inputs, png)).map_err(raised)
}
