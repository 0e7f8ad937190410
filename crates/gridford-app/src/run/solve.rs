//! What a single journey and pairs share in calling the engine.

use std::num::NonZeroUsize;

use gridford::{Answer, Error, Prepared, Query, Rule};
use gridford_io::internal::admit_job;

use super::observer::Observer;
use crate::diagnostics::Diagnostics;
use crate::error::RunError;
use crate::options::Journey;
use crate::problem::{Inputs, Problem};
use crate::report::Finding;

/// Sets the options that all the queries of a run share.
pub(super) fn with_options(query: Query, inputs: &Inputs) -> Query {
    let Journey { snap, no_route, verify, .. } = inputs.journey;
    let query = query.snap(snap).no_route(no_route).explain(!no_route).verify(verify);
    inputs.max().into_iter().fold(query, Query::max)
}

/// Refuses a query that memory cannot hold. Returns how many threads may work on so many `queries` like it.
pub(super) fn affordable_threads(
    problem: &Problem,
    query: &Query,
    queries: usize,
) -> Result<Option<NonZeroUsize>, RunError> {
    let raster = problem.raster();
    let bytes = problem.rule.bytes().at_the_peak(query, raster.grid.rows() * raster.grid.cols());
    Ok(admit_job(raster, bytes, queries, problem.inputs.journey.threads)?)
}

pub(super) fn prepared<'r>(
    rule: &'r dyn Rule,
    threads: Option<NonZeroUsize>,
    observer: &dyn Observer,
) -> Result<Prepared<'r>, Error> {
    Ok(observer.watch(rule.prepare_on(threads)?))
}

pub(super) fn finding(
    problem: &Problem,
    answer: Answer,
    diagnostics: &dyn Diagnostics,
) -> Result<Finding, RunError> {
    Ok(Finding { tide: problem.rule.tide_report(&problem.inputs, &answer, diagnostics)?, answer })
}
