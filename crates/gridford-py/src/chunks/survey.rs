//! What holds for all the chunks of a call, found before any is read.

use std::collections::BTreeMap;

use gridford::internal::chunk::with_allowance;
use gridford::internal::soft::Grow;
use gridford::internal::{PointPlace, no_usable_cell};
use gridford::{Error, Place, Role};
use gridford_app::options::GivenPlace;
use gridford_app::problem::{Contents, Problem};
use gridford_io::internal::{CoveredRuns, NamedSite, as_part_of};
use numpy::IntoPyArray;

use super::kernels::{chunk_of, with_problem};
use super::whole_grid::WholeGrid;
use crate::answer::{PyRecord, array, record, settled};
use crate::caller::Caller;
use crate::prelude::*;
use crate::source::without_cells;
use crate::wording::with_keywords;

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
        let (burnt, burns): (Vec<_>, Vec<_>) =
            std::mem::take(&mut problem.inputs.due_burns.sites).into_iter().unzip();
        let problem = &*problem;
        let (Problem { inputs, semantics, .. }, chunk) = (problem, chunk_of(problem, &grid, &[])?);
        let reach = chunk.reach(size.0, size.1).map_err(|error| raised(problem.refusal(error)))?;
        let find = |given: &[GivenPlace], usual: Option<Place>| match given {
            [] => Ok(Vec::from_iter(usual.map(NamedSite::from))),
            _ => inputs.named_sites(given, true, &caller).map_err(raised),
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
            max_of_corridor: inputs.max().map(with_allowance),
            settled: settled(py, problem)?,
            // A map with no `ground` must be seen to have a gap.
            needs_gap: matches!(semantics.contents, Contents::Ground(None)) && problem.raster().has_system(),
            // With these, no worker needs their file.
            classes: &semantics.classes,
            slopes: pythonize::pythonize(py, &semantics.slopes)?,
            avoid: points_and_sets(py, &inputs.named_sites(&inputs.journey.avoid, false, &caller).map_err(raised)?, Role::Avoid, false, problem)?,
            start: points_and_sets(py, &starts, Role::Start, true, problem)?,
            goal: points_and_sets(py, &goals, Role::Goal, has_goal, problem)?,
            burn: points_and_sets(py, &burnt, Role::Avoid, false, problem)?,
            burns: burns.into_pyarray(py),
            whole: WholeGrid { raster, starts: places_of(starts), goals: places_of(goals), snap: inputs.journey.snap },
        })
    })?;
    survey.set_item("notes", caller.into_notes()).map(|()| survey)
}

fn places_of(sites: Vec<NamedSite>) -> Vec<Place> {
    soft::collect(sites.into_iter().map(|site| site.place))
}

/// Each comes with its position among the sites. The lines and polygons of a layer are one set together.
fn points_and_sets<'py>(
    py: Python<'py>,
    sites: &[NamedSite],
    role: Role,
    is_needed: bool,
    problem: &Problem,
) -> PyRecord<'py> {
    let (size, refused) = (problem.raster().size(), |error| raised(problem.refusal(error)));
    if is_needed && sites.is_empty() {
        return Err(refused(Error::NoPlace(role)));
    }
    if role == Role::Avoid {
        let mut points = sites.iter().filter_map(|site| PointPlace::new(&site.place, role, size));
        points.try_for_each(|point| point.avoided().map(drop)).map_err(refused)?;
    }
    let (mut points, mut positions, mut sets) = (Vec::new(), Vec::new(), Vec::new());
    let mut layers = BTreeMap::<_, (_, Vec<u64>)>::new();
    let set = |position: usize, runs: Option<Vec<u64>>| -> PyRecord {
        let place = &sites[position].place;
        record!(py, {
            position: position,
            side: SIDES.iter().position(|side| side == place),
            is_mask: matches!(place, Place::Mask(_)) && runs.is_none(),
            // The first cell, the end and the site's position, for each.
            runs: runs.map(|runs| array(py, runs.len() / 3, 3, runs)).transpose()?,
            // A worker may be the first to see that none of its cells can be stood on.
            refusal: with_keywords(&problem.refusal(no_usable_cell(place, role)).message),
        })
    };
    for (position, site) in sites.iter().enumerate() {
        match (&site.runs, site.place.cell_in(size.0, size.1)) {
            (Some(CoveredRuns { layer, runs }), _) => {
                for run in runs {
                    let (_, all) = layers.entry(layer).or_insert((position, Vec::new()));
                    all.soft_extend([run.start, run.end, position as u64]);
                }
            }
            (None, Some(cell)) => {
                points.soft_push(cell);
                positions.soft_push(position);
            }
            (None, None) => sets.push(set(position, None)),
        }
    }
    sets.extend(layers.into_values().map(|(first, runs)| set(first, Some(runs))));
    record!(py, { points: points, positions: positions, sets: sets.into_iter().collect::<PyResult<Vec<_>>>()? })
}
