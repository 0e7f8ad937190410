//! What chunks find of starts and goals, in the words of a call in memory.

use std::sync::Arc;

use gridford::internal::{NamedCell, snap, unusable};
use gridford::{Cell, Obstacle, Place, Role};
use gridford_io::ReadOptions;
use gridford_io::internal::Failure;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::frame::Found;
use crate::keywords::Keywords;
use crate::places::notes_on;
use crate::source::Source;
use crate::wording::{in_python, raised};

/// The exception to raise. `obstacle` is in the words of `Kernels.obstacles`; a place with none is outside the grid, or is a set
/// of cells.
#[pyfunction]
pub fn refusal(
    grid: &Bound<'_, PyAny>,
    keyword: &str,
    place: Found,
    obstacle: Option<&str>,
    nearest: Option<(usize, usize)>,
) -> PyResult<PyErr> {
    let in_a_cell = [Obstacle::NoData, Obstacle::NotGround, Obstacle::Avoided, Obstacle::Barrier];
    let in_no_cell = if place.1.is_some() { Obstacle::Outside } else { Obstacle::NoUsableCell };
    let obstacle = in_a_cell.into_iter().find(|it| Some(&*it.to_string()) == obstacle).unwrap_or(in_no_cell);
    let error = unusable(role(keyword), named(place), obstacle, nearest.map(Cell::from));
    let source = Source::new(grid)?;
    Ok(raised(Failure::on(&source.raster("grid", &ReadOptions::default())?, error)))
}

/// Each snap is a keyword, a place that came as coordinates, and the cell to which it was moved.
#[pyfunction]
pub fn notes_on_snaps(
    grid: &Bound<'_, PyAny>,
    keywords: &Bound<'_, PyDict>,
    snaps: Vec<(String, Found, (usize, usize))>,
) -> PyResult<Vec<String>> {
    let snaps =
        snaps.into_iter().map(|(keyword, place, cell)| snap(role(&keyword), named(place), cell.into()));
    let source = Source::new(grid)?;
    let raster = source.raster("grid", &Keywords::new(keywords)?.lengths()?)?;
    Ok(notes_on(&Vec::from_iter(snaps), &raster).iter().map(|note| in_python(note)).collect())
}

fn role(keyword: &str) -> Role {
    match keyword {
        "start" => Role::Start,
        "goal" => Role::Goal,
        _ => Role::Avoid,
    }
}

fn named((name, cell, _, advice): Found) -> Place {
    let (row, col) = cell.unwrap_or_default();
    let mut named = NamedCell::new(row, col, name);
    named.advice = advice;
    Place::Named(Arc::new(named))
}
