//! One call: keywords in, routes and maps out.

use gridford::{Answer, Field, Route};
use gridford_app::options::Output;
use gridford_app::problem::Measure;
use gridford_app::report::NeedsRecord;
use gridford_app::{Finding, Report, Request, RunError};
use pyo3::types::{PyDict, PyTuple};
use pythonize::pythonize;

use crate::answer::{self, PyRecord, record};
use crate::caller::Caller;
use crate::keywords::is_one_place;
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
    let call = (rule, &grid, &keywords);
    if wants_field {
        return run(py, call, ask_for_a_field, |report, caller| with_maps(py, report, caller));
    }
    let draw = |request: &mut Request| drawn.into_iter().for_each(|index| request.draw(index));
    run(py, call, draw, |report, caller| with_routes(py, report, caller))
}

/// The maps and the notes of a call whose `grid` and `start` need no translation, or else `None`.
#[pyfunction]
pub fn solve_untranslated<'py>(
    py: Python<'py>,
    rule: &str,
    keywords: Keywords,
) -> PyResult<Option<(Bound<'py, PyTuple>, Vec<String>)>> {
    let has_one_start = keywords.get("start").is_none_or(|start| start.is_none() || is_one_place(start));
    let Some(grid) = keywords.get("grid").filter(|_| has_one_start).and_then(Source::of_array) else {
        return Ok(None);
    };
    run(py, (rule, &grid, &keywords), ask_for_a_field, |report, caller| {
        let maps = take_maps(report).map(|(_, map)| answer::field(py, map));
        Ok(Some((PyTuple::new(py, maps.collect::<PyResult<Vec<_>>>()?)?, caller.into_notes())))
    })
}

fn run<T>(
    py: Python<'_>,
    (rule, grid, keywords): (&str, &Source, &Keywords),
    ask: impl FnOnce(&mut Request),
    finish: impl FnOnce(&mut Report, Caller) -> PyResult<T>,
) -> PyResult<T> {
    let caller = Caller::default();
    politely(|| {
        with_request(rule, grid, keywords, |mut request| {
            ask(&mut request);
            let mut outcome = py.detach(|| gridford_app::run(request, &caller));
            caller.signals.pass_on(py)?;
            // A report is large, so it is emptied where it lies.
            match outcome {
                Ok(ref mut report) => finish(report, caller),
                Err(error) => Err(raised(error)),
            }
        })
    })
}

fn ask_for_a_field(request: &mut Request) {
    if !request.wants(Output::LastSafe) {
        request.keep(Output::Field);
    }
}

/// Each map, with its name. The field, or what takes its place, comes first.
fn take_maps<'r>(
    Report { problem, finding, .. }: &'r mut Report,
) -> impl Iterator<Item = (&'static str, Field)> + use<'r> {
    let names = [problem.entry.name, "depth", "last_safe", "nearest", "corridor", "directions"];
    finding.iter_mut().flat_map(move |Finding { answer, .. }| {
        let Answer { field, nearest, corridor, directions, depth, last_safe, .. } = answer;
        if depth.is_some() || last_safe.is_some() {
            *field = None;
        }
        let maps = names.into_iter().zip([field, depth, last_safe, nearest, corridor, directions]);
        maps.filter_map(|(name, map)| Some((name, map.take()?)))
    })
}

fn with_maps<'py>(py: Python<'py>, report: &mut Report, caller: Caller) -> PyRecord<'py> {
    let maps = PyDict::new(py);
    for (name, map) in take_maps(report) {
        maps.set_item(name, answer::field(py, map)?)?;
    }
    // A field needs no more of what is settled.
    let settled: PyRecord = record!(py, { has_levels: report.problem.semantics.measure == Measure::Height });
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
