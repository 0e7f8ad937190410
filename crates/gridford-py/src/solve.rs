//! One call: keywords in, routes and fields out.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use gridford::internal::soft;
use gridford::{Answer, Error, Place, Places, Query};
use gridford_io::internal::report::{Story, Voyages, picture};
use gridford_io::internal::{Failure, Notice, QuerySettings, Scene, check_snaps, without_journey};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::answer::{self, RouteParts};
use crate::keywords::Keywords;
use crate::settings::{self, Settled};
use crate::signals::Signals;
use crate::source::Source;
use crate::wording::{in_python, politely, raised};

/// The small allocations of one journey among many: its query, or its answer as Python's objects.
const BYTES_PER_JOURNEY: usize = 1024;

/// The routes, the fields or the picture, what to warn of, and for routes the keywords that the grid settled.
type Solved<'py> = (Vec<RouteParts<'py>>, Vec<Bound<'py, PyAny>>, Vec<String>, Option<Settled>);

#[pyfunction]
pub fn solve<'py>(
    rule: &str,
    wants_field: bool,
    grid: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<Solved<'py>> {
    politely(|| solved(rule, wants_field, grid, keywords))
}

fn solved<'py>(
    rule: &str,
    wants_field: bool,
    grid: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<Solved<'py>> {
    let (py, given) = (grid.py(), Keywords::new(keywords)?);
    let settings = settings::of_rule(rule, &given)?;
    let asking = settings::of_queries(&given, &settings)?;
    let second_name = if rule == "tide" { "closes" } else { "slowdown" };
    let (grid, second) = (Source::new(grid)?, given.get(second_name).map(Source::new).transpose()?);
    let raster = grid.raster("grid", &given.lengths()?)?;
    let second = second.as_ref().map(|second| second.beside(&raster, second_name)).transpose()?;

    let mut notices = Vec::from_iter(raster.messages.iter().map(gridford_io::internal::with_flags));
    let mut tell = |notice: Notice| notices.push(notice.into_message());
    let mut scene = py.detach(|| Scene::new(raster, settings, second, &mut tell)).map_err(raised)?;
    let avoid = places(&given, "avoid", &scene, &mut notices)?.unwrap_or_else(|| Vec::<Place>::new().into());
    let mut queries = match given.get("pairs") {
        Some(pairs) => many(asking, pairs, &scene, &mut notices)?,
        None => vec![single(&given, asking, wants_field, &scene, &mut notices)?],
    };
    // A route is drawn by asking for it again, with its number among the pairs, or 0.
    let drawn: Option<usize> = given.parsed("picture")?;
    if let Some(index) = drawn {
        queries = Vec::from_iter(
            queries.into_iter().nth(index).map(|query| query.keep_field(true).keep_ends(true)),
        );
    }
    let answers = answers(py, &mut scene, queries, &avoid, given.threads()?)?;

    soft::expect(answers.len() * BYTES_PER_JOURNEY);
    let (mut routes, mut fields) = (Vec::with_capacity(answers.len()), Vec::new());
    let mut voyages = Voyages::new(&scene, &avoid, asking.max);
    for answer in answers {
        let answer = match if given.switch("last_safe")? { without_journey(answer) } else { answer } {
            Ok(answer) => check_snaps(&answer.snaps, &scene.raster).map(|()| answer),
            Err(error @ Error::Unusable { .. }) if given.get("pairs").is_some() => {
                Err(Failure::of_pair(error))
            }
            Err(error) => return Err(raised(scene.failure(error))),
        };
        let answer = match answer {
            Ok(answer) => answer,
            Err(failure) if given.get("pairs").is_some() => {
                routes.push(answer::route(
                    py,
                    Default::default(),
                    None,
                    false,
                    Some(in_python(&failure.message)),
                )?);
                continue;
            }
            Err(failure) => return Err(raised(failure)),
        };
        if given.get("pairs").is_none() {
            scene.tell_of_slips(&answer, &mut |notice| notices.push(notice.into_message()));
        }
        notices.extend(crate::places::notes_on(&answer.snaps, &scene.raster));
        voyages.check(&answer).map_err(raised)?;
        let voyage = voyages.of(&answer, &mut |notice| notices.push(notice.into_message()));
        if wants_field {
            let main = answer.last_safe.or(answer.depth).or(answer.field);
            for field in [main, answer.nearest, answer.corridor].into_iter().flatten() {
                fields.push(answer::field(py, field)?);
            }
            continue;
        }
        if drawn.is_some() {
            let story = Story {
                settings: &scene.settings,
                raster: &scene.raster,
                max: asking.max,
                voyage: voyage.as_ref(),
            };
            let png = py.detach(|| picture(story, &scene.raster, &answer)).map_err(raised)?;
            soft::expect(png.len());
            fields.push(PyBytes::new(py, &png).into_any());
        }
        routes.push(answer::route(
            py,
            answer.route.unwrap_or_default(),
            voyage.as_ref(),
            answer.verified,
            None,
        )?);
    }
    voyages.finish(&mut |notice| notices.push(notice.into_message()));
    let notices = notices.iter().map(|notice| in_python(notice)).collect();
    Ok((routes, fields, notices, (!wants_field).then(|| settings::settled(&scene))))
}

/// Solves without the GIL, until a signal's handler raises an exception.
fn answers(
    py: Python<'_>,
    scene: &mut Scene,
    queries: Vec<Query>,
    avoid: &Places,
    threads: Option<NonZeroUsize>,
) -> PyResult<Vec<Result<Answer, Error>>> {
    let admitted = queries.first().map(|first| scene.admit(first, queries.len(), threads));
    let threads = admitted.unwrap_or(Ok(threads)).map_err(raised)?;
    let signals = Signals::new();
    let watcher = signals.clone();
    let is_stopped = move || watcher.have_raised();
    let answers = py.detach(|| {
        let settled = |query| scene.settle_departure(query, avoid, threads, is_stopped.clone());
        let queries = queries.into_iter().map(settled).collect::<Result<Vec<_>, _>>()?;
        let rule = scene.rule(avoid.clone())?;
        let rule = rule.prepare_on(threads)?.interrupt_when(is_stopped);
        Ok(rule.solve_all(&queries))
    });
    signals.pass_on(py)?;
    answers.map_err(|error| raised(scene.failure(error)))
}

fn places(
    given: &Keywords,
    keyword: &str,
    scene: &Scene,
    notices: &mut Vec<String>,
) -> PyResult<Option<Places>> {
    given.get(keyword).map(|places| crate::places::read(places, keyword, &scene.raster, notices)).transpose()
}

fn single(
    given: &Keywords,
    asking: QuerySettings,
    wants_field: bool,
    scene: &Scene,
    notices: &mut Vec<String>,
) -> PyResult<Query> {
    let (starts, goals) = (places(given, "start", scene, notices)?, places(given, "goal", scene, notices)?);
    let tell = &mut |notice: Notice| notices.push(notice.into_message());
    if given.switch("last_safe")? {
        return asking.escape_query(scene.way_out(goals, tell).map_err(raised)?).map_err(raised);
    }
    let corridor = given.switch("corridor")?;
    let query = scene
        .query(asking, [starts, goals], !wants_field || corridor)
        .map_err(raised)?
        .keep_field(wants_field);
    Ok(query.nearest(given.switch("nearest")?).corridor(corridor).depth(given.switch("depth")?))
}

/// `pairs` is a file's path, or a list with four numbers for each journey.
fn many(
    asking: QuerySettings,
    pairs: &Bound<'_, PyAny>,
    scene: &Scene,
    notices: &mut Vec<String>,
) -> PyResult<Vec<Query>> {
    if pairs.is_instance_of::<PyString>() {
        let pairs = gridford_io::read_pairs(&pairs.extract::<PathBuf>()?, &scene.raster).map_err(raised)?;
        notices.extend(pairs.messages.iter().map(gridford_io::internal::with_flags));
        soft::expect(pairs.journeys.len() * BYTES_PER_JOURNEY);
        return Ok(pairs
            .journeys
            .into_iter()
            .map(|pair| asking.query(pair.start.into()).to(pair.goal))
            .collect());
    }
    soft::expect(pairs.len()? * BYTES_PER_JOURNEY);
    let journey = |[a, b, c, d]: [i64; 4]| asking.query(Place::At(a, b).into()).to(Place::At(c, d));
    Ok(pairs.extract::<Vec<[i64; 4]>>()?.into_iter().map(journey).collect())
}
