//! `gridford._native`. The Python package puts arrays and places into a few plain forms, and this takes those.

mod answer;
mod chunks;
mod judge;
mod keywords;
mod read;
mod request;
mod route;
mod signals;
mod solve;
mod source;
mod wording;
mod write;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| gridford_cli::internal::run(words))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_CELLS", gridford::Grid::MAX_CELLS)?;
    module.add_class::<source::Placement>()?;
    chunks::add_to(module)?;
    module.add_function(wrap_pyfunction!(command, module)?)?;
    module.add_function(wrap_pyfunction!(judge::judge, module)?)?;
    module.add_function(wrap_pyfunction!(read::read, module)?)?;
    module.add_function(wrap_pyfunction!(route::checksum, module)?)?;
    module.add_function(wrap_pyfunction!(route::length_of, module)?)?;
    module.add_function(wrap_pyfunction!(route::lonlat_of, module)?)?;
    module.add_function(wrap_pyfunction!(route::write_route, module)?)?;
    module.add_function(wrap_pyfunction!(write::file_of, module)?)?;
    module.add_function(wrap_pyfunction!(write::write_field, module)?)?;
    module.add_function(wrap_pyfunction!(write::write_picture, module)?)?;
    module.add_function(wrap_pyfunction!(solve::solve, module)?)
}
