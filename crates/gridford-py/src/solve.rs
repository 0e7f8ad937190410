//! One call: keywords in, routes and fields out.

use std::path::PathBuf;

use gridford::{Error, Place, Places, Query};
use gridford_io::front::{Failure, Notice, Scene};
use gridford_io::report::{Story, picture};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::answer::{self, RouteParts};
use crate::keywords::Keywords;
use crate::settings;
use crate::signals::Signals;
use crate::source::Source;
use crate::wording::{in_python, raised};

/// The routes, the fields or the picture, and what to warn of.
type Solved<'py> = (Vec<RouteParts<'py>>, Vec<Bound<'py, PyAny>>, Vec<String>);

#[pyfunction]
pub fn solve<'py>(
    rule: &str,
    wants_field: bool,
    grid: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<Solved<'py>> {
    let (py, given) = (grid.py(), Keywords::new(keywords)?);
    let settings = settings::of_rule(rule, &given)?;
    let (grid, slowdown) = (Source::new(grid)?, given.get("slowdown").map(Source::new).transpose()?);
    let mut raster = grid.raster("grid", &given.lengths()?)?;
    let slowdown = slowdown.as_ref().map(|slowdown| slowdown.beside(&raster, "slowdown")).transpose()?;

    let mut notices = std::mem::take(&mut raster.notes);
    let mut tell = |(Notice::Note(message) | Notice::Warning(message))| notices.push(message);
    let scene = py.detach(|| Scene::new(raster, settings, slowdown, &mut tell)).map_err(raised)?;
    let avoid = places(&given, "avoid", &scene, &mut notices)?.unwrap_or_else(|| Vec::<Place>::new().into());
    let mut queries = match given.get("pairs") {
        Some(pairs) => many(&given, pairs, &scene, &mut notices)?,
        None => vec![single(&given, wants_field, &scene, &mut notices)?],
    };
    // A route is drawn by asking for it again, with its number among the pairs, or 0.
    let drawn: Option<usize> = given.parsed("picture")?;
    if let Some(index) = drawn {
        queries = Vec::from_iter(
            queries.into_iter().nth(index).map(|query| query.keep_field(true).keep_ends(true)),
        );
    }
    let threads = given.threads()?;

    let signals = Signals::new();
    let watcher = signals.clone();
    let answers = py.detach(|| {
        let rule = scene.rule(avoid);
        let rule = rule.prepare_on(threads)?.interrupt_when(move || watcher.have_raised());
        Ok(rule.solve_all(&queries))
    });
    signals.pass_on(py)?;

    let failure = |error| raised(scene.failure(error));
    let (mut routes, mut fields) = (Vec::new(), Vec::new());
    for answer in answers.map_err(failure)? {
        notices
            .extend(answer.iter().flat_map(|answer| crate::places::notes_on(&answer.snaps, &scene.raster)));
        match answer {
            Ok(answer) if wants_field => {
                for field in
                    [answer.depth.or(answer.field), answer.nearest, answer.corridor].into_iter().flatten()
                {
                    fields.push(answer::field(py, field)?);
                }
            }
            Ok(answer) => {
                if drawn.is_some() {
                    let story = Story { settings: &scene.settings, max: given.parsed("max")? };
                    let png = py.detach(|| picture(story, &scene.raster, &answer)).map_err(raised)?;
                    fields.push(PyBytes::new(py, &png).into_any());
                }
                routes.push(answer::route(py, &answer.route.unwrap_or_default(), answer.verified, None)?)
            }
            Err(error @ Error::Unusable { .. }) if given.get("pairs").is_some() => {
                let error = in_python(&Failure::of_pair(error).message);
                routes.push(answer::route(py, &Default::default(), false, Some(error))?);
            }
            Err(error) => return Err(failure(error)),
        }
    }
    Ok((routes, fields, notices.iter().map(|notice| in_python(notice)).collect()))
}

fn places(
    given: &Keywords,
    keyword: &str,
    scene: &Scene,
    notices: &mut Vec<String>,
) -> PyResult<Option<Places>> {
    given.get(keyword).map(|places| crate::places::read(places, keyword, &scene.raster, notices)).transpose()
}

fn single(given: &Keywords, wants_field: bool, scene: &Scene, notices: &mut Vec<String>) -> PyResult<Query> {
    let corridor = given.switch("corridor")?;
    let query = settings::of_queries(given)?
        .query(places(given, "start", scene, notices)?.unwrap_or_else(|| scene.usual_starts()));
    let query = query.keep_field(wants_field).nearest(given.switch("nearest")?).corridor(corridor);
    let query = query.depth(given.switch("depth")?);
    if wants_field && !corridor {
        return Ok(query);
    }
    Ok(query.to(places(given, "goal", scene, notices)?.unwrap_or_else(|| scene.usual_goals())))
}

/// `pairs` is a file's path, or a list with four numbers for each journey.
fn many(
    given: &Keywords,
    pairs: &Bound<'_, PyAny>,
    scene: &Scene,
    notices: &mut Vec<String>,
) -> PyResult<Vec<Query>> {
    let shared = settings::of_queries(given)?;
    if pairs.is_instance_of::<PyString>() {
        let pairs = gridford_io::read_pairs(&pairs.extract::<PathBuf>()?, &scene.raster).map_err(raised)?;
        notices.extend(pairs.notes);
        return Ok(pairs
            .journeys
            .into_iter()
            .map(|pair| shared.query(pair.start.into()).to(pair.goal))
            .collect());
    }
    let journey = |[a, b, c, d]: [i64; 4]| shared.query(Place::At(a, b).into()).to(Place::At(c, d));
    Ok(pairs.extract::<Vec<[i64; 4]>>()?.into_iter().map(journey).collect())
}
