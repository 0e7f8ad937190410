//! What chunks find of starts and goals, in the words of a call in memory.

use std::sync::Arc;

use gridford::internal::soft;
use gridford::internal::{NamedCell, Vantage, runs, snap, unusable};
use gridford::{Cell, Obstacle, Place, Role, Spacing};
use gridford_app::problem::{check_snaps, note_snaps};
use gridford_app::{RunError, rules};
use gridford_io::ReadOptions;
use gridford_io::internal;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::frame::Found;
use crate::keywords::Keywords;
use crate::source::Source;
use crate::wording::{Warnings, politely, raised};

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
    let in_a_cell =
        [Obstacle::NoData, Obstacle::NotGround, Obstacle::Avoided, Obstacle::Barrier, Obstacle::TooSteep];
    let in_no_cell = if place.1.is_some() { Obstacle::Outside } else { Obstacle::NoUsableCell };
    let obstacle = in_a_cell.into_iter().find(|it| Some(&*it.to_string()) == obstacle).unwrap_or(in_no_cell);
    let error = unusable(role(keyword), named(place), obstacle, nearest.map(Cell::from));
    let source = Source::new(grid)?;
    Ok(raised(RunError::on(&source.raster("grid", &ReadOptions::default())?, error)))
}

/// Each snap is a keyword, a place, and the cell to which it was moved.
#[pyfunction]
pub fn notes_on_snaps(
    grid: &Bound<'_, PyAny>,
    keywords: &Bound<'_, PyDict>,
    snaps: Vec<(String, Found, (usize, usize))>,
) -> PyResult<Vec<String>> {
    let (are_coordinates, snaps): (Vec<_>, Vec<_>) = snaps
        .into_iter()
        .map(|(keyword, place, cell)| (place.2, snap(role(&keyword), named(place), cell.into())))
        .unzip();
    let source = Source::new(grid)?;
    let raster = source.raster("grid", &Keywords::new(keywords)?.read_options()?)?;
    check_snaps(&snaps, &raster).map_err(raised)?;
    let told = snaps.into_iter().zip(are_coordinates).filter_map(|(snap, is_told)| is_told.then_some(snap));
    let warnings = Warnings::default();
    note_snaps(&Vec::from_iter(told), &raster, &warnings);
    Ok(warnings.into_texts())
}

/// Refuses a map for `jump` with no `ground`, if these `extremes` of its values show that it holds classes.
#[pyfunction]
pub fn check_classes(grid: &Bound<'_, PyAny>, extremes: (f64, f64)) -> PyResult<()> {
    let source = Source::new(grid)?;
    rules::check_classes(&source.raster("grid", &ReadOptions::default())?, extremes).map_err(raised)
}

/// Distances on the ground, over the whole of a grid in chunks.
#[pyclass(frozen, module = "gridford._native")]
pub struct Ruler {
    spacing: Option<Spacing>,
    size: (usize, usize),
}

#[pymethods]
impl Ruler {
    #[new]
    fn new(grid: &Bound<'_, PyAny>, keywords: &Bound<'_, PyDict>, size: (usize, usize)) -> PyResult<Self> {
        let source = Source::new(grid)?;
        let raster = source.raster("grid", &Keywords::new(keywords)?.read_options()?)?;
        // As in memory, lengths that are in doubt are refused only once a snap is made.
        Ok(Self { spacing: internal::whole_spacing(&raster).ok().flatten(), size })
    }

    /// The remoteness, row and column of the cell of an area that is nearest to a point, among any that are `usable`.
    fn nearest(
        &self,
        point: (i64, i64),
        area: [usize; 4],
        usable: Option<PyReadonlyArray2<bool>>,
    ) -> PyResult<Option<(f64, usize, usize)>> {
        politely(|| {
            let [top, left, bottom, right] = area;
            let whole_row = runs(left, (left..right).map(|_| true));
            let rows = usable.map(|flags| {
                soft::collect(flags.as_array().rows().into_iter().map(|row| runs(left, row.iter().copied())))
            });
            let vantage = Vantage::new(self.spacing.as_ref(), self.size, point);
            let found =
                vantage.nearest(top..bottom, |row| rows.as_ref().map_or(&whole_row, |rows| &rows[row - top]));
            Ok(found.map(|(remoteness, cell)| (remoteness, cell.row, cell.col)))
        })
    }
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
