//! The joins between a flood's two passes.

use gridford::internal::chunk;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::wording::politely;

type Numbers<'py> = Bound<'py, PyArray1<f64>>;

/// See [`chunk::Join`]. Each method takes the outlines.
#[pyclass(frozen, module = "gridford._native")]
pub struct Join {
    across: usize,
    diagonals: bool,
    from_edge: bool,
}

impl Join {
    fn of(&self, outlines: &[PyReadonlyArray1<f64>]) -> PyResult<chunk::Join> {
        let outlines = outlines.iter().map(|outline| outline.as_slice()).collect::<Result<Vec<_>, _>>()?;
        chunk::Join::new(&outlines, self.across, self.diagonals, self.from_edge)
            .ok_or_else(|| PyValueError::new_err("these outlines make no rectangle"))
    }
}

fn arrays(py: Python<'_>, levels: Vec<Vec<f64>>) -> Vec<Numbers<'_>> {
    levels.into_iter().map(|levels| levels.into_pyarray(py)).collect()
}

#[pymethods]
impl Join {
    #[new]
    fn new(across: usize, diagonals: bool, from_edge: bool) -> Self {
        Self { across, diagonals, from_edge }
    }

    fn outline<'py>(&self, py: Python<'py>, parts: Vec<PyReadonlyArray1<f64>>) -> PyResult<Numbers<'py>> {
        politely(|| {
            let join = self.of(&parts)?;
            Ok(py.detach(|| join.outline()).into_pyarray(py))
        })
    }

    fn levels<'py>(
        &self,
        py: Python<'py>,
        parts: Vec<PyReadonlyArray1<f64>>,
        on_rim: PyReadonlyArray1<f64>,
    ) -> PyResult<Vec<Numbers<'py>>> {
        politely(|| {
            let (join, on_rim) = (self.of(&parts)?, on_rim.as_slice()?);
            Ok(arrays(py, py.detach(|| join.levels(on_rim))))
        })
    }

    fn levels_of_all<'py>(
        &self,
        py: Python<'py>,
        parts: Vec<PyReadonlyArray1<f64>>,
        wraps: bool,
    ) -> PyResult<(Vec<Numbers<'py>>, bool)> {
        politely(|| {
            let join = self.of(&parts)?;
            let (levels, meets_edge) = py.detach(|| join.levels_of_all(wraps));
            Ok((arrays(py, levels), meets_edge))
        })
    }
}
