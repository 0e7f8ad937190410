//! Arrays as rasters, with no copy.

use gridford::{Grid, Values};
use gridford_app::problem::hide_voids_of_mask;
use gridford_app::{Collected, RunError};
use gridford_io::internal;
use gridford_io::{Raster, ReadOptions};
use numpy::{Element, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pythonize::{depythonize, pythonize};

use crate::wording::raised;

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
        let placed = internal::Placement::of_coordinates(transform, system, axis_metres);
        let placed = doubt.into_iter().fold(placed, internal::Placement::doubted);
        let placed = if has_nodata { placed.with_own_nodata() } else { placed };
        Self(placed.with_heights(height_unit, positive_down))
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

/// An array that is held for reading.
trait Numbers {
    fn grid(&self) -> PyResult<Grid<'_>>;
}

impl<T: Element> Numbers for PyReadonlyArray2<'_, T>
where
    for<'a> &'a [T]: Into<Values<'a>>,
{
    fn grid(&self) -> PyResult<Grid<'_>> {
        // `as_slice` would hand over a Fortran array too, column by column.
        let numbers = self.as_slice().ok().filter(|_| self.is_c_contiguous());
        let numbers = numbers.ok_or_else(|| PyTypeError::new_err("the array is not in C order"))?;
        Grid::new(self.shape()[0], self.shape()[1], numbers)
            .map_err(|error| raised(RunError::new(error.to_string())))
    }
}

/// What `gridford._arrays.Source` holds.
pub struct Source<'py> {
    numbers: Box<dyn Numbers + 'py>,
    nodata: Vec<f64>,
    placement: Option<Bound<'py, Placement>>,
    pub part: Option<Part>,
}

/// Where the numbers lie in a grid that is held in chunks: the row and column of the first, and the grid's size.
#[derive(Clone, Copy, FromPyObject)]
pub struct Part(pub (usize, usize), pub (usize, usize));

impl<'py> Source<'py> {
    pub fn new(source: &Bound<'py, PyAny>) -> PyResult<Self> {
        let array = source.get_item(0)?;
        macro_rules! held_as {
            ($($number:ty),*) => {
                $(if let Ok(array) = array.cast::<PyArray2<$number>>() {
                    Box::new(array.try_readonly()?) as Box<dyn Numbers>
                } else)* {
                    return Err(PyTypeError::new_err("the array is not of a stored type"));
                }
            };
        }
        let numbers = held_as!(f64, f32, u8, i32, i16, u16);
        Ok(Self {
            numbers,
            nodata: source.get_item(1)?.extract()?,
            placement: source.get_item(2)?.extract()?,
            part: source.get_item(3)?.extract()?,
        })
    }

    pub fn raster(&self, name: &str, options: &ReadOptions) -> PyResult<Raster<'_>> {
        let grid = internal::Placement::marked(self.numbers.grid()?, &self.nodata);
        let raster = match &self.placement {
            Some(placement) => placement.get().0.raster(grid, name, options),
            None => internal::Placement::plain().raster(grid, name, options),
        };
        Ok(match self.part {
            Some(Part((row, _), size)) => internal::as_part_of(raster, size, row),
            None => raster,
        })
    }

    /// As a mask, whose voids mark no cell.
    pub fn mask(&self, name: &str) -> PyResult<Raster<'_>> {
        let mut mask = self.raster(name, &ReadOptions::default())?;
        hide_voids_of_mask(&mut mask, &Collected::default());
        Ok(mask)
    }

    /// As a second grid, which must lie over `raster`.
    pub fn beside(&self, raster: &Raster, name: &str) -> PyResult<Raster<'_>> {
        let second = self.raster(name, &ReadOptions::default())?;
        raster.check_aligned(&second).map_err(raised)?;
        Ok(second)
    }
}
