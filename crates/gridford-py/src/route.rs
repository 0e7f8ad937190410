//! What a route can do once it is found. For that, only where its grid lies matters.

use std::path::PathBuf;

use gridford::{Cell, Grid};
use gridford_io::Raster;
use gridford_io::internal::report::{self, Heights, Stamp, Way};
use gridford_io::internal::{self, Failure, Notice};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::keywords::Keywords;
use crate::source::Placement;
use crate::wording::{in_python, raised};

fn without_cells(placement: Option<&Placement>, given: &Keywords) -> PyResult<Raster<'static>> {
    let no_cells =
        Grid::new(0, 0, Vec::<u8>::new()).map_err(|error| raised(Failure::new(error.to_string())))?;
    let plain = internal::Placement::plain();
    Ok(placement.map_or(&plain, |placement| &placement.0).raster(no_cells, "grid", &given.lengths()?))
}

fn as_cells(pairs: Vec<[usize; 2]>) -> Vec<Cell> {
    pairs.into_iter().map(|[row, col]| Cell { row, col }).collect()
}

/// By this a route knows whether its grid has changed. It is several times as fast as Python's `zlib.crc32`.
#[pyfunction]
pub fn checksum(bytes: PyReadonlyArray2<'_, u8>) -> PyResult<u32> {
    Ok(crc32fast::hash(bytes.as_slice()?))
}

#[pyfunction]
pub fn lonlat_of(
    cells: Vec<[usize; 2]>,
    placement: Option<&Placement>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Option<Vec<[f64; 2]>>> {
    Ok(internal::lonlat_of(&without_cells(placement, &Keywords::new(keywords)?)?, &as_cells(cells)))
}

#[pyfunction]
pub fn length_of(
    cells: Vec<[usize; 2]>,
    cols: usize,
    placement: Option<&Placement>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Option<f64>> {
    let given = Keywords::new(keywords)?;
    let around = given.switch("wrap")?.then_some(cols);
    Ok(internal::length_of(&without_cells(placement, &given)?, &as_cells(cells), around))
}

/// The rule, cells, values, pass and any heights, and the JSON of any stamps.
type Parts = (String, Vec<[usize; 2]>, Vec<f64>, Option<(usize, usize)>, Option<Vec<f64>>, Option<String>);

/// Returns what to warn of.
#[pyfunction]
pub fn write_route(
    path: PathBuf,
    inputs: Vec<PathBuf>,
    route: Parts,
    placement: Option<&Placement>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Vec<String>> {
    let (rule, cells, values, pass, heights, stamps) = route;
    let stamps = stamps.map(|stamps| serde_json::from_str::<Vec<Stamp>>(&stamps)).transpose();
    let stamps =
        stamps.map_err(|error| raised(Failure::new(format!("the route's times are damaged: {error}"))))?;
    let given = Keywords::new(keywords)?;
    let (raster, unit) = (without_cells(placement, &given)?, given.parsed("height_unit")?);
    let heights = heights.map(|heights| Heights::new(heights, unit, &raster));
    let way = Way {
        rule: &rule,
        cells: &as_cells(cells),
        values: &values,
        pass: pass.map(Cell::from),
        heights: heights.as_ref(),
        stamps: stamps.as_deref(),
    };
    let mut notices = Vec::new();
    let mut tell = |notice: Notice| notices.push(in_python(&notice.into_message()));
    keywords.py().detach(|| report::write_route(&path, &inputs, way, &raster, &mut tell)).map_err(raised)?;
    Ok(notices)
}
