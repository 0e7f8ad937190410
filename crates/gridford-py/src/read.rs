//! Files as arrays.

use std::path::PathBuf;

use gridford::Values;
use gridford::internal::soft;
use gridford_app::RunError;
use gridford_io::internal::{self, AsLayer};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::{array, unknown_type};
use crate::keywords::Keywords;
use crate::request::rule_named;
use crate::source::Placement;
use crate::wording::{raised, with_keywords};

/// The array, its NoData values, its placement, its transform, its EPSG code, and what to warn of.
type Read<'py> = (Bound<'py, PyAny>, Vec<f64>, Placement, Option<[f64; 6]>, Option<u32>, Vec<String>);

/// With `content`, `path` only names it.
#[pyfunction]
pub fn read<'py>(
    path: PathBuf,
    content: Option<&[u8]>,
    nodata: Vec<f64>,
    keeps_own_nodata: bool,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<Read<'py>> {
    let (py, given) = (keywords.py(), Keywords::new(keywords)?);
    let mut options = given.read_options()?;
    options.threads = given.value("threads")?;
    if let Some(rule) = given.value::<String>("rule")? {
        options.work_bytes_per_cell = (rule_named(&rule)?.settings)().bytes().search;
    }
    options.layer = given.switch("is_layer")?.then_some(AsLayer {
        shape: None,
        nodata_advice: "to set this grid's NoData, give it as gridford.read(path, nodata=...)",
        text_advice: "for that, give this grid as gridford.read(path, ...)",
    });
    (options.nodata, options.ignore_file_nodata) = (nodata, !keeps_own_nodata);

    let name = path.to_string_lossy();
    let content = soft::catch(|| content.map(soft::copy))
        .map_err(|shortage| raised(RunError::of_engine(shortage.into(), &name)))?;
    let raster = py.detach(|| match content {
        Some(bytes) => gridford_io::read_bytes(bytes, &name, &options),
        None => gridford_io::read(&path, &options),
    });
    let raster = raster.map_err(raised)?;
    let (rows, cols) = (raster.grid.rows(), raster.grid.cols());
    let notes = raster.messages.iter().map(with_keywords).collect();
    let (transform, epsg) = raster.georeference.as_ref().map(|place| (place.transform, place.epsg)).unzip();
    let (placement, values, nodata) = internal::Placement::split(raster);
    let array = match values {
        Values::U8(values) => array(py, rows, cols, values.into_owned()),
        Values::I16(values) => array(py, rows, cols, values.into_owned()),
        Values::U16(values) => array(py, rows, cols, values.into_owned()),
        Values::I32(values) => array(py, rows, cols, values.into_owned()),
        Values::F32(values) => array(py, rows, cols, values.into_owned()),
        Values::F64(values) => array(py, rows, cols, values.into_owned()),
        _ => Err(unknown_type()),
    }?;
    Ok((array, nodata, Placement(placement), transform, epsg.flatten(), notes))
}
