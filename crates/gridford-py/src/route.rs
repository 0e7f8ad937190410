//! What a route can do once it is found. For that, only where its grid lies matters.

use std::path::PathBuf;

use gridford::Cell;
use gridford_app::problem::NetworkLink;
use gridford_app::report::routes;
use gridford_io::internal::{self, Heights, LayerFile, LineView, RouteFile, RouteView, StopTime};
use numpy::{Element, PyReadonlyArray2, PyReadonlyArrayDyn, dtype};
use pythonize::depythonize;

use crate::answer;
use crate::prelude::*;
use crate::source::{Placement, without_cells};
use crate::wording::with_keywords;

/// Attributes of a `gridford.Route`.
#[derive(FromPyObject)]
pub struct KeptRoute<'py> {
    rule: String,
    start_name: Option<String>,
    goal_name: Option<String>,
    cells: Bound<'py, PyAny>,
    values: Bound<'py, PyAny>,
    line: Option<Bound<'py, PyAny>>,
    pass_cell: Option<(usize, usize)>,
    _along_line: Option<AlongLine<'py>>,
    _heights: Option<Bound<'py, PyAny>>,
    _stamps: Option<Bound<'py, PyAny>>,
    _placement: Option<Bound<'py, Placement>>,
    _has_length: bool,
    _rows: Option<usize>,
    _columns: usize,
    _measures: Keywords<'py>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct AlongLine<'py> {
    values: Bound<'py, PyAny>,
    heights: Bound<'py, PyAny>,
    length: f64,
}

impl KeptRoute<'_> {
    fn raster(&self) -> PyResult<Raster<'static>> {
        Ok(without_cells(&self._placement, &self._measures.read_options()?))
    }

    fn cells(&self) -> PyResult<Vec<Cell>> {
        let cells = aligned::<i64>(&self.cells)?;
        let pairs = cells.as_slice()?.chunks_exact(2);
        Ok(soft::collect(pairs.map(|pair| Cell { row: pair[0] as usize, col: pair[1] as usize })))
    }

    /// The grid's columns, if its sides are joined.
    fn around(&self) -> PyResult<Option<usize>> {
        Ok((self._measures.value("wrap")? == Some(true)).then_some(self._columns))
    }

    fn length(&self) -> PyResult<Option<f64>> {
        if let Some(line) = &self._along_line {
            return Ok(self.raster()?.is_map().then_some(line.length));
        }
        politely(|| {
            let cells = self.cells()?;
            // Older pickles do not say how many rows their grid has.
            let rows = self._rows.unwrap_or_else(|| cells.iter().map(|cell| cell.row + 1).max().unwrap_or(0));
            Ok(internal::length_of(&self.raster()?, (rows, self._columns), &cells, self.around()?))
        })
    }

    fn stamps(&self) -> PyResult<Option<Vec<StopTime>>> {
        let Some(stamps) = &self._stamps else { return Ok(None) };
        soft::expect(stamps.len()? * answer::BYTES_PER_STAMP);
        Ok(Some(depythonize(stamps)?))
    }
}

/// An array that has come from another process may not be.
fn aligned<'py, T: Element>(array: &Bound<'py, PyAny>) -> PyResult<PyReadonlyArrayDyn<'py, T>> {
    let py = array.py();
    py.import("numpy")?.call_method1("require", (array, dtype::<T>(py), "CA"))?.extract()
}

/// By this a route knows whether its grid has changed. It is several times as fast as Python's `zlib.crc32`.
#[pyfunction]
pub fn checksum(bytes: PyReadonlyArray2<'_, u8>) -> PyResult<u32> {
    Ok(crc32fast::hash(bytes.as_slice()?))
}

#[pyfunction]
pub fn lonlat_of<'py>(py: Python<'py>, route: KeptRoute) -> PyResult<Option<Bound<'py, PyAny>>> {
    let points = politely(|| Ok(internal::lonlat_of(&route.raster()?, &route.cells()?)))?;
    points.map(|points| answer::array(py, points.len(), 2, points.into_flattened())).transpose()
}

#[pyfunction]
pub fn length_of(route: KeptRoute) -> PyResult<Option<f64>> {
    route.length()
}

/// Returns what to warn of.
#[pyfunction]
pub fn write_route(
    py: Python,
    path: PathBuf,
    inputs: Vec<PathBuf>,
    route: KeptRoute,
) -> PyResult<Vec<String>> {
    let (raster, unit) = (route.raster()?, route._measures.value("height_unit")?);
    let (values, heights) = (aligned(&route.values)?, route._heights.as_ref().map(aligned).transpose()?);
    let heights = heights.as_ref().map(|heights| heights.as_slice()).transpose()?;
    let line = route.line.as_ref().zip(route._along_line.as_ref());
    let line = line.map(|(corners, along)| {
        PyResult::Ok([aligned(corners)?, aligned(&along.values)?, aligned(&along.heights)?])
    });
    let line = line.transpose()?;
    politely(|| {
        let mut heights = heights.map(|heights| Heights::new(soft::copy(heights), unit, &raster));
        let mut line_view = None;
        if let Some([corners, values, at_corners]) = &line {
            let (corners, values, at_corners) =
                (corners.as_slice()?.as_chunks().0, values.as_slice()?, at_corners.as_slice()?);
            heights =
                (!at_corners.is_empty()).then(|| Heights::upwards(soft::copy(at_corners), unit, &raster));
            line_view = Some(LineView { corners, values, columns: route._columns });
        }
        let stamps = route.stamps()?;
        let view = RouteView {
            rule: &route.rule,
            names: [route.start_name.as_deref(), route.goal_name.as_deref()],
            cells: &route.cells()?,
            values: values.as_slice()?,
            line: line_view,
            pass: route.pass_cell.map(Cell::from),
            heights: heights.as_ref(),
            stamps: stamps.as_deref(),
        };
        if RouteFile::is_a_layer(&path, false).map_err(raised)? {
            let size = (route._rows.unwrap_or(1), route._columns);
            let (raster, corners) =
                (internal::as_part_of(raster.clone(), size, (0, 0)), view.corners(route.around()?));
            let link =
                NetworkLink::of(view, route._has_length.then(|| route.length()).transpose()?.flatten());
            let layer = routes::layer(link.as_slice(), |_| soft::copy(&corners), &raster);
            let write = || LayerFile::prepare(&path, &inputs)?.over(&raster)?.draft(&layer)?.commit();
            return py.detach(write).map(|()| Vec::new()).map_err(raised);
        }
        let mut notes = Vec::new();
        let write = || RouteFile::prepare(&path, &inputs)?.over(&raster)?.draft(view, &mut notes)?.commit();
        py.detach(write).map_err(raised)?;
        Ok(notes.iter().map(with_keywords).collect())
    })
}
