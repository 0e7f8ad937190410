//! What holds for all the chunks of a call, found before any is read.

use gridford::Place;
use gridford_io::internal::{GivenPlace, JumpSettings, Notice, Scene, Settings, advice_for, has_system};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::kernels::{chunk_of, with_scene};
use crate::keywords::Keywords;
use crate::places::given_place;
use crate::settings::{self, Settled};
use crate::source::{Part, Source};
use crate::wording::{in_python, politely, raised};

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
    politely(|| framed(rule, grid, &Keywords::new(keywords)?, has_goal))
}

fn framed(rule: &str, grid: &Bound<'_, PyAny>, given: &Keywords, has_goal: bool) -> PyResult<Frame> {
    let part = Source::new(grid)?.part.ok_or_else(|| PyValueError::new_err("the grid is not in chunks"))?;
    let Part(_, size) = part;
    let max = settings::of_queries(given, &settings::of_rule(rule, given)?)?.max;
    let friction = given
        .text("friction")?
        .map(|text| gridford_io::internal::read_friction(&text, None))
        .transpose()
        .map_err(raised)?;
    with_scene(rule, grid, given.get("slowdown"), given, |scene, mut notes| {
        let chunk = chunk_of(scene, part, &[], given)?;
        let reach = chunk.reach(size.0, size.1).map_err(|error| raised(scene.failure(error)))?;
        let mut places: [Vec<Found>; 3] = Default::default();
        for (keyword, found) in ["start", "goal", "avoid"].into_iter().zip(&mut places) {
            for place in given.get(keyword).map(|places| places.try_iter()).transpose()?.into_iter().flatten()
            {
                found.extend(find(given_place(&place?, keyword, &scene.raster)?, scene, size, &mut notes)?);
            }
        }
        if given.get("start").is_none() {
            scene.usual_starts(has_goal).map_err(raised)?;
            places[0] = find(GivenPlace::Place(Place::TopLeft), scene, size, &mut notes)?;
        }
        if has_goal && given.get("goal").is_none() {
            places[1] = find(GivenPlace::Place(Place::BottomRight), scene, size, &mut notes)?;
        }
        let has_no_ground = matches!(scene.settings, Settings::Jump(JumpSettings { ground: None, .. }));
        Ok(Frame {
            reach,
            max,
            margin: chunk.margin(),
            settled: settings::settled(scene),
            needs_gap: has_no_ground && has_system(&scene.raster),
            friction: friction.map(|friction| friction.classes),
            places,
            notes: notes.iter().map(|note| in_python(note)).collect(),
        })
    })
}

fn find(
    given: GivenPlace,
    scene: &Scene,
    size: (usize, usize),
    notes: &mut Vec<String>,
) -> PyResult<Vec<Found>> {
    let mut tell = |notice: Notice| notes.push(notice.into_message());
    let places = given.on(&scene.raster, &mut tell).map_err(raised)?;
    if let [Place::Mask(_)] = places[..] {
        return Ok(Vec::new());
    }
    let found = |place: &Place| {
        let is_named = matches!(place, Place::Named(_));
        (place.to_string(), place.cell_in(size.0, size.1), is_named, advice_for(place, &scene.raster))
    };
    Ok(places.iter().map(found).collect())
}
