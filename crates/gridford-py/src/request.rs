//! From a call's grid and keywords to its request.

use gridford_app::options::Kind;
use gridford_app::problem::RuleEntry;
use gridford_app::{GridSource, Request, rules};
use gridford_io::ReadOptions;

use crate::answer::{PyRecord, record};
use crate::prelude::*;

pub fn rule_named(name: &str) -> PyResult<&'static RuleEntry> {
    rules::named(name).ok_or_else(|| PyValueError::new_err(format!("{name} is not a rule")))
}

/// Those of a rule's keywords that have many forms in Python, and that the package must put into one.
#[pyfunction]
pub fn keywords_by_kind<'py>(py: Python<'py>, rule: &str) -> PyRecord<'py> {
    let mut options = Vec::new();
    Request::new(rule_named(rule)?, |option, _| {
        options.push(option);
        PyResult::Ok(())
    })?;
    let of = |kind| Vec::from_iter(options.iter().filter(|it| it.kind == kind).map(|it| it.name));
    record!(py, {
        places: of(Kind::Place),
        layers: of(Kind::Layer),
        numbers: of(Kind::Numbers),
        classes: of(Kind::Classes),
    })
}

/// The request borrows the arrays, which are held for as long as `work` runs.
pub fn with_request<T>(
    rule: &str,
    grid: &Source,
    given: &Keywords,
    work: impl FnOnce(Request) -> PyResult<T>,
) -> PyResult<T> {
    let mut arrays = Vec::new();
    let mut request = Request::new(rule_named(rule)?, |option, give| given.give(option, give, &mut arrays))?;
    let (options, mut of_layers) = (request.read_options(), ReadOptions::default());
    // A layer's classes are looked up in a file of the call.
    of_layers.encoding = options.encoding;
    request.grid = GridSource::Array(Box::new(grid.raster("grid", &options)?));
    for (name, array) in &arrays {
        request.arrays.push(array.raster(name, &of_layers)?);
    }
    work(request)
}
