//! Files as arrays.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use gridford::Values;
use gridford::internal::soft;
use gridford_io::internal::{self, Failure, LABELS};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::{array, unknown_type};
use crate::keywords::Keywords;
use crate::source::Placement;
use crate::wording::{in_python, raised};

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
    let mut options = given.lengths()?;
    options.format = given.parsed("format")?;
    options.header = given.optional_switch("header")?;
    options.labels = given.choice("labels", LABELS)?;
    options.decimal = given.parsed("decimal")?;
    options.band = count(&given, "band")?;
    options.threads = count(&given, "threads")?;
    given.text("rule")?.inspect(|rule| internal::budget_for(rule, &mut options));
    if given.switch("is_second")? {
        internal::advise_instead_of_flags(
            "to set this grid's NoData, give it as gridford.read(path, nodata=...)",
            "for that, give this grid as gridford.read(path, ...)",
            &mut options,
        );
    }
    options.legend = given.parsed("legend")?;
    (options.nodata, options.ignore_file_nodata) = (nodata, !keeps_own_nodata);

    let name = path.to_string_lossy();
    let content = soft::catch(|| content.map(soft::copy))
        .map_err(|shortage| raised(Failure::of_engine(shortage.into(), &name)))?;
    let raster = py.detach(|| match content {
        Some(bytes) => gridford_io::read_bytes(bytes, &name, &options),
        None => gridford_io::read(&path, &options),
    });
    let raster = raster.map_err(raised)?;
    let (rows, cols) = (raster.grid.rows(), raster.grid.cols());
    let notes =
        raster.messages.iter().map(gridford_io::internal::with_flags).map(|note| in_python(&note)).collect();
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

fn count(given: &Keywords, name: &str) -> PyResult<Option<NonZeroUsize>> {
    given.parsed(name).map_err(|_| PyValueError::new_err(format!("{name} must be a whole number from 1 up")))
}
