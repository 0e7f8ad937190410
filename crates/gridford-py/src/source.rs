//! Arrays as rasters, with no copy.

use gridford::{Grid, Values};
use gridford_app::problem::hide_voids_of_mask;
use gridford_app::{Collected, RunError};
use gridford_io::ReadOptions;
use gridford_io::internal::{self, ArrayMetadata};
use numpy::{
    Element, PyArray2, PyArrayDescrMethods, PyArrayMethods, PyReadonlyArray2, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::exceptions::PyTypeError;
use pythonize::{depythonize, pythonize};

use crate::prelude::*;

/// Where a grid lies, and what else its file or its coordinates say.
#[pyclass(frozen, module = "gridford._native")]
pub struct Placement(pub internal::Placement);

#[pymethods]
impl Placement {
    /// `doubt` is a clause on why lengths are not known. With neither it nor a transform, the grid is plain.
    #[new]
    #[pyo3(signature = (transform, system, height_unit, positive_down=None, doubt=None, axis_metres=None, has_nodata=false))]
    fn new(
        transform: Option<[f64; 6]>,
        system: Option<&str>,
        height_unit: &str,
        positive_down: Option<bool>,
        doubt: Option<&str>,
        axis_metres: Option<f64>,
        has_nodata: bool,
    ) -> Self {
        let array =
            ArrayMetadata { transform, system, axis_metres, doubt, height_unit, positive_down, has_nodata };
        Self(internal::Placement::of_array(array))
    }

    /// That of the file from which a raster was read.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// As the plain data that pickles hold.
    fn stored<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.0.stored())?)
    }

    #[staticmethod]
    fn restored(stored: &Bound<'_, PyAny>) -> PyResult<Self> {
        internal::Placement::restored(depythonize(stored)?).map(Self).map_err(raised)
    }

    /// For Dask's workers.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyAny>,))> {
        Ok((py.get_type::<Self>().getattr("restored")?, (self.stored(py)?,)))
    }
}

fn placed<'g>(
    placement: &Option<Bound<Placement>>,
    grid: Grid<'g>,
    name: &str,
    options: &ReadOptions,
) -> Raster<'g> {
    match placement {
        Some(placement) => placement.get().0.raster(grid, name, options),
        None => internal::Placement::plain().raster(grid, name, options),
    }
}

/// All that is known of a grid whose cells are not at hand.
pub fn without_cells(placement: &Option<Bound<Placement>>, options: &ReadOptions) -> Raster<'static> {
    placed(placement, Grid::new(0, 0, Vec::<u8>::new()).expect("no cells need no values"), "grid", options)
}

/// An array that is held for reading.
pub trait HeldArray {
    fn size(&self) -> (usize, usize);
    fn values(&self) -> PyResult<Values<'_>>;
}

impl<T: Element> HeldArray for PyReadonlyArray2<'_, T>
where
    for<'a> &'a [T]: Into<Values<'a>>,
{
    fn size(&self) -> (usize, usize) {
        (self.shape()[0], self.shape()[1])
    }

    fn values(&self) -> PyResult<Values<'_>> {
        // `as_slice` would hand over a Fortran array too, column by column.
        let numbers = self.as_slice().ok().filter(|_| self.is_c_contiguous());
        numbers.map(Into::into).ok_or_else(|| PyTypeError::new_err("the array is not in C order"))
    }
}

fn held<'py>(array: &Bound<'py, PyAny>) -> PyResult<Box<dyn HeldArray + 'py>> {
    // A cast to the wrong type is slow to fail.
    let dtype = array.cast::<PyUntypedArray>()?.dtype();
    Ok(match (dtype.kind(), dtype.itemsize()) {
        (b'f', 8) => Box::new(array.cast::<PyArray2<f64>>()?.try_readonly()?),
        (b'f', 4) => Box::new(array.cast::<PyArray2<f32>>()?.try_readonly()?),
        (b'u', 1) => Box::new(array.cast::<PyArray2<u8>>()?.try_readonly()?),
        (b'u', 2) => Box::new(array.cast::<PyArray2<u16>>()?.try_readonly()?),
        (b'i', 2) => Box::new(array.cast::<PyArray2<i16>>()?.try_readonly()?),
        (b'i', 4) => Box::new(array.cast::<PyArray2<i32>>()?.try_readonly()?),
        _ => return Err(PyTypeError::new_err("the array is not of a stored type")),
    })
}

/// What `gridford._arrays.Source` holds.
#[derive(FromPyObject)]
pub struct Source<'py> {
    #[pyo3(from_py_with = held)]
    pub numbers: Box<dyn HeldArray + 'py>,
    nodata: Vec<f64>,
    pub placement: Option<Bound<'py, Placement>>,
    pub corner: (usize, usize),
    whole: Option<(usize, usize)>,
}

impl<'py> Source<'py> {
    /// That of a NumPy array of no subclass, if the engine can read it where it lies.
    pub fn of_array(array: &Bound<'py, PyAny>) -> Option<Self> {
        array.cast_exact::<PyUntypedArray>().ok().filter(|it| it.is_c_contiguous() && it.is_aligned())?;
        Some(Self {
            numbers: held(array).ok()?,
            nodata: Vec::new(),
            placement: None,
            corner: (0, 0),
            whole: None,
        })
    }

    /// That of the whole grid, if this is a part of one.
    pub fn size(&self) -> (usize, usize) {
        self.whole.unwrap_or(self.numbers.size())
    }

    pub fn raster(&self, name: &str, options: &ReadOptions) -> PyResult<Raster<'_>> {
        let (rows, cols) = self.numbers.size();
        let grid = Grid::new(rows, cols, self.numbers.values()?)
            .map_err(|error| raised(RunError::of_engine(error, name)))?;
        let raster = placed(&self.placement, internal::Placement::marked(grid, &self.nodata), name, options);
        Ok(self.whole.into_iter().fold(raster, |part, size| internal::as_part_of(part, size, self.corner)))
    }

    /// As a mask, whose voids mark no cell.
    pub fn mask(&self) -> PyResult<Raster<'_>> {
        let mut mask = self.raster("mask", &ReadOptions::default())?;
        hide_voids_of_mask(&mut mask, &Collected::default());
        Ok(mask)
    }
}
