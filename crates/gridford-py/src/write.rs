//! Fields and pictures into files.

use std::path::PathBuf;

use gridford::Values;
use gridford_io::ReadOptions;
use gridford_io::internal::{FieldSlice, FieldView, Workers};

use crate::answer::unknown_type;
use crate::prelude::*;
use crate::signals::Signals;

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
        Values::I32(values) => FieldSlice::I32(values),
        Values::F32(values) => FieldSlice::F32(values),
        Values::F64(values) => FieldSlice::F64(values),
        _ => return Err(unknown_type()),
    };
    let (view, options, signals) =
        (FieldView { rows, cols, cells }, keywords.read_options()?, Signals::default());
    let compression = keywords.value("compress")?;
    politely(|| {
        let (own, raster) =
            (field.raster("field", &ReadOptions::default())?, like.raster("the grid", &options)?);
        like.raster("the grid", &ReadOptions::default())?.check_aligned(&own).map_err(raised)?;
        let written = py.detach(|| {
            let workers = Workers { threads: options.threads, is_stopped: &|| signals.have_raised() };
            gridford_app::write_field(&path, &inputs, view, &own, &raster, compression, workers)
        });
        signals.pass_on(py)?;
        written.map_err(raised)
    })
}

#[pyfunction]
pub fn write_picture(py: Python<'_>, path: PathBuf, inputs: Vec<PathBuf>, png: &[u8]) -> PyResult<()> {
    py.detach(|| gridford_app::write_picture(&path, &inputs, png)).map_err(raised)
}
