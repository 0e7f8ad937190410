//! One call: keywords in, routes and maps out.

use gridford::{Answer, Route};
use gridford_app::options::Output;
use gridford_app::problem::Measure;
use gridford_app::report::NeedsRecord;
use gridford_app::{Finding, Report, RunError};
use pyo3::types::PyDict;
use pythonize::pythonize;

use crate::answer::{self, PyRecord, record};
use crate::caller::Caller;
use crate::prelude::*;
use crate::request::with_request;
use crate::sites;
use crate::wording::with_keywords;

/// The small allocations of one journey among many, as Python's objects.
const BYTES_PER_JOURNEY: usize = 1280;

/// Solves without the GIL, until a signal's handler raises an exception.
///
/// A route is drawn by asking for it again: `drawn` is its number among the pairs, or 0.
#[pyfunction]
#[pyo3(signature = (rule, grid, keywords, *, wants_field=false, drawn=None))]
pub fn solve<'py>(
    py: Python<'py>,
    rule: &str,
    grid: Source,
    keywords: Keywords,
    wants_field: bool,
    drawn: Option<usize>,
) -> PyRecord<'py> {
    let caller = Caller::default();
    politely(|| {
        with_request(rule, &grid, &keywords, |mut request| {
            if wants_field && !request.wants(Output::LastSafe) {
                request.keep(Output::Field);
            }
            drawn.into_iter().for_each(|index| request.draw(index));
            let mut outcome = py.detach(|| gridford_app::run(request, &caller));
            caller.signals.pass_on(py)?;
            // A report is large, so it is emptied where it lies.
            match outcome {
                Ok(ref mut report) if wants_field => with_maps(py, report, caller),
                Ok(ref mut report) => with_routes(py, report, caller),
                Err(error) => Err(raised(error)),
            }
        })
    })
}

fn with_maps<'py>(py: Python<'py>, report: &mut Report, caller: Caller) -> PyRecord<'py> {
    let (Report { problem, finding, .. }, maps) = (report, PyDict::new(py));
    if let Some(Finding { answer, .. }) = finding {
        let Answer { field, nearest, corridor, directions, depth, last_safe, .. } = answer;
        // The field, or what takes its place, comes first.
        if depth.is_some() || last_safe.is_some() {
            *field = None;
        }
        let names = [problem.entry.name, "depth", "last_safe", "nearest", "corridor", "directions"];
        for (name, map) in names.into_iter().zip([field, depth, last_safe, nearest, corridor, directions]) {
            if let Some(map) = map.take() {
                maps.set_item(name, answer::field(py, map)?)?;
            }
        }
    }
    // A field needs no more of what is settled.
    let settled: PyRecord = record!(py, { has_levels: problem.semantics.measure == Measure::Height });
    record!(py, { maps: maps, settled: settled?, notes: caller.into_notes() })
}

fn with_routes<'py>(py: Python<'py>, report: &mut Report, mut caller: Caller) -> PyRecord<'py> {
    let (problem, finding, picture) = (&mut report.problem, report.finding.take(), report.picture.take());
    let journey = &problem.inputs.journey;
    let is_connected = journey.is_between_sites() || journey.density.is_some() || !journey.route.is_empty();
    let connections = is_connected.then(|| sites::connections(py, problem)).transpose()?;
    let route_of =
        |finding: &Finding| Some(problem.sites.names_of(finding.answer.route.as_ref()?, problem.raster()));
    let names = finding.as_ref().and_then(route_of).unwrap_or_default();
    let pairs = caller.take_pairs();
    soft::expect(pairs.len() * BYTES_PER_JOURNEY + picture.as_ref().map_or(0, Vec::len));
    let routes = finding.map(|finding| (None, Box::new(Ok(finding)))).into_iter().chain(pairs).map(
        |(name, outcome)| {
            let route = route(py, *outcome, problem.raster())?;
            for (key, name) in ["start_name", "goal_name"].into_iter().zip(names) {
                name.map_or(Ok(()), |name| route.set_item(key, name))?;
            }
            name.map_or(Ok(()), |name| route.set_item("name", name)).map(|()| route)
        },
    );
    record!(py, {
        routes: routes.collect::<PyResult<Vec<_>>>()?,
        connections: connections,
        picture: picture,
        settled: answer::settled(py, problem)?,
        notes: caller.into_notes(),
    })
}

fn route<'py>(py: Python<'py>, outcome: Result<Finding, RunError>, raster: &Raster) -> PyRecord<'py> {
    match outcome {
        Ok(Finding { answer, tide, .. }) => {
            let route = answer.route.unwrap_or_default();
            let needs = route.needs().and_then(|needs| NeedsRecord::of(needs, tide.as_ref(), f64::from));
            let route = answer::route(py, route, tide.as_ref(), answer.verified)?;
            if let Some(needs) = needs {
                route.set_item("needs", pythonize(py, &needs.on(raster))?)?;
            }
            Ok(route)
        }
        Err(refusal) => {
            let route = answer::route(py, Route::default(), None, false)?;
            route.set_item("error", with_keywords(&refusal.message)).map(|()| route)
        }
    }
}
