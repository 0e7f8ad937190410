//! Files as arrays, and the conventions that a DataArray shares with a NetCDF file.

use std::path::PathBuf;

use gridford::Values;
use gridford_app::RunError;
use gridford_io::internal::{self, AsLayer};

use crate::answer::{PyRecord, array, record, unknown_type};
use crate::prelude::*;
use crate::request::rule_named;
use crate::source::Placement;
use crate::wording::with_keywords;

/// With `content`, `path` only names it. With a `rule`, its search must fit in memory too.
#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    content: Option<&[u8]>,
    keywords: Keywords,
    rule: Option<&str>,
    is_layer: bool,
) -> PyRecord<'py> {
    let mut options = keywords.read_options()?;
    if let Some(rule) = rule {
        options.work_bytes_per_cell = (rule_named(rule)?.settings)().bytes().search;
    }
    options.as_layer = is_layer.then_some(AsLayer {
        shape: None,
        nodata_advice: "to set this grid's NoData, give it as gridford.read(path, nodata=...)",
        text_advice: "for that, give this grid as gridford.read(path, ...)",
    });

    let name = path.to_string_lossy();
    let content = soft::catch(|| content.map(soft::copy))
        .map_err(|shortage| raised(RunError::of_engine(shortage.into(), &name)))?;
    let raster = py.detach(|| match content {
        Some(bytes) => gridford_io::read_bytes(bytes, &name, &options),
        None => gridford_io::read(&path, &options),
    });
    let raster = raster.map_err(raised)?;
    let (rows, cols) = (raster.grid.rows(), raster.grid.cols());
    let notes = Vec::from_iter(raster.messages.iter().map(with_keywords));
    let (transform, epsg) = raster.georeference.as_ref().map(|place| (place.transform, place.epsg)).unzip();
    let (placement, values, nodata) = internal::Placement::split(raster);
    let values = match values {
        Values::U8(values) => array(py, rows, cols, values.into_owned()),
        Values::I16(values) => array(py, rows, cols, values.into_owned()),
        Values::U16(values) => array(py, rows, cols, values.into_owned()),
        Values::I32(values) => array(py, rows, cols, values.into_owned()),
        Values::F32(values) => array(py, rows, cols, values.into_owned()),
        Values::F64(values) => array(py, rows, cols, values.into_owned()),
        _ => Err(unknown_type()),
    }?;
    record!(py, {
        values: values,
        nodata: nodata,
        transform: transform,
        epsg: epsg.flatten(),
        placement: Placement(placement),
        notes: notes,
    })
}

/// A `ValueError` has a clause on why the system is in doubt.
#[pyfunction]
pub fn grid_mapping_as_proj(kind: &str, numbers: internal::MappingNumbers, metres: f64) -> PyResult<String> {
    internal::grid_mapping_as_proj(kind, &numbers, metres).map_err(PyValueError::new_err)
}

#[pyfunction]
pub fn metres_in_axis_unit(unit: &str) -> Option<f64> {
    internal::metres_in_axis_unit(unit)
}
