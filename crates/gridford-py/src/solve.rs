//! One call: keywords in, routes and fields out.

use std::sync::{Arc, Mutex, PoisonError};

use gridford::internal::soft::{self, Grow};
use gridford::{Answer, Prepared, Route};
use gridford_app::options::{Output, count_of};
use gridford_app::problem::Problem;
use gridford_app::{Cause, Diagnostic, Diagnostics, Finding, Observer, Report, RunError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::answer::{self, RouteParts};
use crate::keywords::Keywords;
use crate::request::with_request;
use crate::signals::Signals;
use crate::wording::{Warnings, politely, raised, with_keywords};

/// The small allocations of one journey among many, as Python's objects.
const BYTES_PER_JOURNEY: usize = 1024;

/// The routes, the fields or the picture, what to warn of, and for routes the keywords that the grid settled.
type Solved<'py> = (Vec<RouteParts<'py>>, Vec<Bound<'py, PyAny>>, Vec<String>, Option<Settled>);

/// The `moves` and `wrap` of a problem, whether they were given or depend on its grid.
#[derive(IntoPyObject)]
pub struct Settled {
    moves: Option<usize>,
    wrap: bool,
}

impl Settled {
    pub fn of(Problem { semantics, .. }: &Problem) -> Self {
        Self { moves: semantics.moves.map(count_of), wrap: semantics.wraps }
    }
}

/// Solves without the GIL, until a signal's handler raises an exception.
#[pyfunction]
pub fn solve<'py>(
    rule: &str,
    wants_field: bool,
    grid: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<Solved<'py>> {
    let (py, given) = (grid.py(), Keywords::new(keywords)?);
    let caller = Caller { warnings: Warnings::default(), signals: Signals::new(), pairs: Mutex::default() };
    politely(|| {
        with_request(rule, grid, &given, |mut request| {
            if wants_field && !request.wants(Output::LastSafe) {
                request.keep(Output::Field);
            }
            // A route is drawn by asking for it again, with its number among the pairs, or 0.
            if let Some(index) = given.get("drawn") {
                request.draw(index.extract()?);
            }
            let report = py.detach(|| gridford_app::run(request, &caller));
            caller.signals.pass_on(py)?;
            solved(py, report.map_err(raised)?, wants_field, caller)
        })
    })
}

fn solved<'py>(py: Python<'py>, report: Report, wants_field: bool, caller: Caller) -> PyResult<Solved<'py>> {
    let (Report { problem, finding, picture, .. }, warnings) = (report, caller.warnings.into_texts());
    if wants_field && let Some(Finding { answer, .. }) = finding {
        let Answer { field, nearest, corridor, depth, last_safe, .. } = answer;
        let fields = [last_safe.or(depth).or(field), nearest, corridor].into_iter().flatten();
        return Ok((
            Vec::new(),
            fields.map(|field| answer::field(py, field)).collect::<PyResult<_>>()?,
            warnings,
            None,
        ));
    }
    let pairs = caller.pairs.into_inner().unwrap_or_else(PoisonError::into_inner);
    soft::expect(pairs.len() * BYTES_PER_JOURNEY + picture.as_ref().map_or(0, Vec::len));
    let route = |outcome: Result<Finding, RunError>| match outcome {
        Ok(Finding { answer, tide }) => {
            answer::route(py, answer.route.unwrap_or_default(), tide.as_ref(), answer.verified, None)
        }
        Err(refusal) => {
            answer::route(py, Route::default(), None, false, Some(with_keywords(&refusal.message)))
        }
    };
    let routes = finding.map(Ok).into_iter().chain(pairs).map(route).collect::<PyResult<_>>()?;
    let pictures = Vec::from_iter(picture.map(|png| PyBytes::new(py, &png).into_any()));
    Ok((routes, pictures, warnings, Some(Settled::of(&problem))))
}

/// Keeps what a run gives until the GIL is held again.
struct Caller {
    warnings: Warnings,
    signals: Arc<Signals>,
    pairs: Mutex<Vec<Result<Finding, RunError>>>,
}

impl Diagnostics for Caller {
    fn emit(&self, diagnostic: Diagnostic) {
        self.warnings.emit(diagnostic);
    }

    fn notes_snaps_of_cells(&self) -> bool {
        self.warnings.notes_snaps_of_cells()
    }
}

impl Observer for Caller {
    fn watch<'r>(&self, rule: Prepared<'r>) -> Prepared<'r> {
        let signals = self.signals.clone();
        rule.interrupt_when(move || signals.have_raised())
    }

    fn pair(
        &self,
        _: &Problem,
        _: usize,
        _: &str,
        outcome: Result<Finding, RunError>,
    ) -> Result<(), RunError> {
        match outcome {
            Err(refusal) if refusal.cause == Cause::Unproven => return Err(refusal),
            _ => self.pairs.lock().unwrap_or_else(PoisonError::into_inner).soft_push(outcome),
        }
        Ok(())
    }
}
