//! What holds for all the chunks of a call, found before any is read.

use gridford::internal::{PointPlace, no_usable_cell};
use gridford::{Error, Place, Role};
use gridford_app::options::GivenPlace;
use gridford_app::problem::{Contents, Problem};
use gridford_io::internal::as_part_of;

use super::kernels::{chunk_of, with_problem};
use super::whole_grid::WholeGrid;
use crate::answer::{PyRecord, record, settled};
use crate::caller::Caller;
use crate::prelude::*;
use crate::source::{Source, without_cells};
use crate::wording::{raised, with_keywords};

/// In the order of `gridford._chunks.piece.Job.outer_sides`.
const SIDES: [Place; 4] = [Place::Top, Place::Bottom, Place::Left, Place::Right];

/// `grid` stands in for one column of the whole.
#[pyfunction]
pub fn survey<'py>(
    py: Python<'py>,
    rule: &str,
    grid: Source,
    keywords: Keywords,
    has_goal: bool,
) -> PyRecord<'py> {
    let (caller, size) = (Caller::default(), grid.size());
    let raster = as_part_of(without_cells(&grid.placement, &keywords.read_options()?), size, (0, 0));
    let survey = with_problem(py, rule, &grid, &keywords, &caller, |problem| {
        let (Problem { inputs, semantics, .. }, chunk) = (problem, chunk_of(problem, &grid, &[])?);
        let reach = chunk.reach(size.0, size.1).map_err(|error| raised(problem.refusal(error)))?;
        let find = |given: &[GivenPlace], usual: Option<Place>| match given {
            [] => Ok(Vec::from_iter(usual)),
            _ => inputs.find(given, &caller).map_err(raised),
        };
        let starts = find(&inputs.journey.start, Some(Place::TopLeft))?;
        let goals = find(&inputs.journey.goal, has_goal.then_some(Place::BottomRight))?;
        if inputs.journey.start.is_empty() {
            inputs.usual_starts(has_goal).map_err(raised)?;
        }
        record!(py, {
            reach: reach,
            margin: chunk.margin(),
            max: inputs.max(),
            settled: settled(py, problem)?,
            // A map with no `ground` must be seen to have a gap.
            needs_gap: matches!(semantics.contents, Contents::Ground(None)) && problem.raster().has_system(),
            // With these, no worker needs their file.
            classes: &semantics.classes,
            slopes: pythonize::pythonize(py, &semantics.slopes)?,
            avoid: points_and_sets(py, &inputs.find_avoided(&caller).map_err(raised)?, Role::Avoid, false, problem)?,
            start: points_and_sets(py, &starts, Role::Start, true, problem)?,
            goal: points_and_sets(py, &goals, Role::Goal, has_goal, problem)?,
            whole: WholeGrid { raster, starts, goals, snap: inputs.journey.snap },
        })
    })?;
    survey.set_item("notes", caller.into_notes()).map(|()| survey)
}

fn points_and_sets<'py>(
    py: Python<'py>,
    places: &[Place],
    role: Role,
    is_needed: bool,
    problem: &Problem,
) -> PyRecord<'py> {
    let (size, refused) = (problem.raster().size(), |error| raised(problem.refusal(error)));
    if is_needed && places.is_empty() {
        return Err(refused(Error::NoPlace(role)));
    }
    if role == Role::Avoid {
        let mut points = places.iter().filter_map(|place| PointPlace::new(place, role, size));
        points.try_for_each(|point| point.avoided().map(drop)).map_err(refused)?;
    }
    let cell_of = |place: &Place| place.cell_in(size.0, size.1);
    let set = |place: &Place| {
        record!(py, {
            side: SIDES.iter().position(|side| side == place),
            is_mask: matches!(place, Place::Mask(_)),
            // A worker may be the first to see that none of its cells can be stood on.
            refusal: with_keywords(&problem.refusal(no_usable_cell(place, role)).message),
        })
    };
    record!(py, {
        points: Vec::from_iter(places.iter().filter_map(cell_of)),
        sets: places.iter().filter(|it| cell_of(it).is_none()).map(set).collect::<PyResult<Vec<_>>>()?,
    })
}
