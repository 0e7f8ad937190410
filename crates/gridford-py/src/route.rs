//! What a route can do once it is found. For that, only where its grid lies matters.

use std::path::PathBuf;

use gridford::internal::soft;
use gridford::{Cell, Grid};
use gridford_app::RunError;
use gridford_io::Raster;
use gridford_io::internal::{self, Heights, RouteFile, Stamp, Way};
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyDict;

use crate::answer;
use crate::keywords::Keywords;
use crate::source::Placement;
use crate::wording::{politely, raised, with_keywords};

fn without_cells(placement: Option<&Placement>, given: &Keywords) -> PyResult<Raster<'static>> {
    let no_cells =
        Grid::new(0, 0, Vec::<u8>::new()).map_err(|error| raised(RunError::new(error.to_string())))?;
    let plain = internal::Placement::plain();
    Ok(placement.map_or(&plain, |placement| &placement.0).raster(no_cells, "grid", &given.read_options()?))
}

/// Rows and columns, as an array of two columns.
type Cells<'py> = PyReadonlyArray2<'py, i64>;
type Numbers<'py> = PyReadonlyArray1<'py, f64>;

fn as_cells(cells: &Cells) -> PyResult<Vec<Cell>> {
    let pairs = cells.as_slice()?.chunks_exact(2);
    Ok(soft::collect(pairs.map(|pair| Cell { row: pair[0] as usize, col: pair[1] as usize })))
}

/// By this a route knows whether its grid has changed. It is several times as fast as Python's `zlib.crc32`.
#[pyfunction]
pub fn checksum(bytes: PyReadonlyArray2<'_, u8>) -> PyResult<u32> {
    Ok(crc32fast::hash(bytes.as_slice()?))
}

#[pyfunction]
pub fn lonlat_of<'py>(
    cells: Cells,
    placement: Option<&Placement>,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let raster = without_cells(placement, &Keywords::new(keywords)?)?;
    let points = politely(|| Ok(internal::lonlat_of(&raster, &as_cells(&cells)?)))?;
    points.map(|points| answer::array(keywords.py(), points.len(), 2, points.into_flattened())).transpose()
}

#[pyfunction]
pub fn length_of(
    cells: Cells,
    cols: usize,
    placement: Option<&Placement>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Option<f64>> {
    let given = Keywords::new(keywords)?;
    let around = given.switch("wrap")?.then_some(cols);
    politely(|| Ok(internal::length_of(&without_cells(placement, &given)?, &as_cells(&cells)?, around)))
}

/// The rule, cells, values, pass and any heights, and the JSON of any stamps.
type Parts<'py> =
    (String, Cells<'py>, Numbers<'py>, Option<(usize, usize)>, Option<Numbers<'py>>, Option<PyBackedStr>);

fn parsed_stamps(json: &str) -> PyResult<Vec<Stamp>> {
    soft::expect(4 * json.len());
    serde_json::from_str(json)
        .map_err(|error| raised(RunError::new(format!("the route's times are damaged: {error}"))))
}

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
    let given = Keywords::new(keywords)?;
    let (raster, unit) = (without_cells(placement, &given)?, given.value("height_unit")?);
    let heights = heights.as_ref().map(Numbers::as_slice).transpose()?;
    politely(|| {
        let stamps = stamps.as_deref().map(parsed_stamps).transpose()?;
        let heights = heights.map(|heights| Heights::new(soft::copy(heights), unit, &raster));
        let way = Way {
            rule: &rule,
            cells: &as_cells(&cells)?,
            values: values.as_slice()?,
            pass: pass.map(Cell::from),
            heights: heights.as_ref(),
            stamps: stamps.as_deref(),
        };
        let mut notes = Vec::new();
        let write = || RouteFile::prepare(&path, &inputs)?.over(&raster)?.draft(way, &mut notes)?.commit();
        keywords.py().detach(write).map_err(raised)?;
        Ok(notes.iter().map(with_keywords).collect())
    })
}
