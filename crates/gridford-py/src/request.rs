//! From a call's grid and keywords to its request.

use gridford_app::problem::RuleEntry;
use gridford_app::{GridSource, Request, rules};
use gridford_io::ReadOptions;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::keywords::Keywords;
use crate::source::Source;

pub fn rule_named(name: &str) -> PyResult<&'static RuleEntry> {
    rules::named(name).ok_or_else(|| PyValueError::new_err(format!("{name} is not a rule")))
}

/// The request borrows the arrays, which are held for as long as `work` runs.
pub fn with_request<'py, T>(
    rule: &str,
    grid: &Bound<'py, PyAny>,
    given: &Keywords<'py>,
    work: impl FnOnce(Request) -> PyResult<T>,
) -> PyResult<T> {
    let (grid, mut arrays) = (Source::new(grid)?, Vec::new());
    let mut request = Request::new(rule_named(rule)?, |option, give| given.give(option, give, &mut arrays))?;
    let raster = grid.raster("grid", &given.with_nodata(request.read_options())?)?;
    request.grid = GridSource::Array(Box::new(raster));
    for (name, array) in &arrays {
        request.arrays.push(array.raster(name, &ReadOptions::default())?);
    }
    work(request)
}
