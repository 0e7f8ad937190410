//! What holds for all the chunks of a call, found before any is read.

use gridford::Place;
use gridford_app::advice_for;
use gridford_app::options::GivenPlace;
use gridford_app::problem::{Contents, Problem};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::kernels::{chunk_of, with_problem};
use crate::keywords::Keywords;
use crate::solve::Settled;
use crate::source::{Part, Source};
use crate::wording::{Warnings, politely, raised};

/// A place's name, its cell if it is only one, whether it came as coordinates, and what may have been meant.
pub type Found = (String, Option<(i64, i64)>, bool, Option<String>);

#[derive(IntoPyObject)]
pub struct Frame {
    /// The most rows and columns that one step spans.
    reach: (usize, usize),
    max: Option<f64>,
    /// The cells around a step on whose heights it depends.
    margin: usize,
    settled: Settled,
    /// Whether the grid must be seen to have a gap, as a map with no `ground` must.
    needs_gap: bool,
    /// The classes and their frictions, so that no worker needs their file.
    friction: Option<Vec<(f64, f64)>>,
    /// The starts, the goals and the places to avoid, but for masks, which are only checked.
    places: [Vec<Found>; 3],
    notes: Vec<String>,
}

/// `grid` stands in for one column of the whole.
#[pyfunction]
pub fn frame(
    rule: &str,
    grid: &Bound<'_, PyAny>,
    keywords: &Bound<'_, PyDict>,
    has_goal: bool,
) -> PyResult<Frame> {
    let part = Source::new(grid)?.part.ok_or_else(|| PyValueError::new_err("the grid is not in chunks"))?;
    let (given, warnings) = (Keywords::new(keywords)?, Warnings::default());
    let frame = politely(|| {
        with_problem(rule, grid, &given, &warnings, |problem| framed(problem, part, has_goal, &warnings))
    })?;
    Ok(Frame { notes: warnings.into_texts(), ..frame })
}

fn framed(problem: &Problem, part: Part, has_goal: bool, warnings: &Warnings) -> PyResult<Frame> {
    let (Part(_, size), journey) = (part, &problem.inputs.journey);
    let chunk = chunk_of(problem, part, &[])?;
    let reach = chunk.reach(size.0, size.1).map_err(|error| raised(problem.refusal(error)))?;
    let find = |given: &[GivenPlace]| find(given, problem, size, warnings);
    let mut places = [find(&journey.start)?, find(&journey.goal)?, find(&journey.avoid)?];
    if journey.start.is_empty() {
        problem.inputs.usual_starts(has_goal).map_err(raised)?;
        places[0] = find(&[GivenPlace::Place(Place::TopLeft)])?;
    }
    if has_goal && journey.goal.is_empty() {
        places[1] = find(&[GivenPlace::Place(Place::BottomRight)])?;
    }
    Ok(Frame {
        reach,
        max: problem.inputs.max(),
        margin: chunk.margin(),
        settled: Settled::of(problem),
        needs_gap: matches!(problem.semantics.contents, Contents::Ground(None))
            && problem.raster().has_system(),
        friction: problem.semantics.classes.clone(),
        places,
        notes: Vec::new(),
    })
}

fn find(
    given: &[GivenPlace],
    problem: &Problem,
    size: (usize, usize),
    warnings: &Warnings,
) -> PyResult<Vec<Found>> {
    let places = problem.inputs.find(given, warnings).map_err(raised)?;
    let found = |place: &Place| {
        let is_named = matches!(place, Place::Named(_));
        (place.to_string(), place.cell_in(size.0, size.1), is_named, advice_for(place, problem.raster()))
    };
    Ok(places.iter().filter(|place| !matches!(place, Place::Mask(_))).map(found).collect())
}
