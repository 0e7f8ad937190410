//! The joins between a flood's two passes.

use gridford::internal::chunk;
use numpy::{IntoPyArray, PyArray1};

use super::kernels::{Flat, Floats};
use crate::prelude::*;

type PerimeterLevels<'py> = Vec<Bound<'py, PyArray1<f64>>>;

/// See [`chunk::Join`]. It answers one question.
#[pyclass(module = "gridford._native")]
pub struct Join(Option<chunk::Join>);

impl Join {
    fn run<T: Send>(&mut self, py: Python, work: impl FnOnce(chunk::Join) -> T + Send) -> PyResult<T> {
        let join = self.0.take().ok_or_else(|| PyValueError::new_err("these outlines make no rectangle"))?;
        politely(|| Ok(py.detach(|| work(join))))
    }
}

fn arrays(py: Python<'_>, levels: Vec<Vec<f64>>) -> PerimeterLevels<'_> {
    levels.into_iter().map(|levels| levels.into_pyarray(py)).collect()
}

#[pymethods]
impl Join {
    #[new]
    fn new(outlines: Vec<Floats>, across: usize, diagonals: bool, from_edge: bool) -> PyResult<Self> {
        let outlines = outlines.iter().map(|outline| outline.as_slice()).collect::<Result<Vec<_>, _>>()?;
        politely(|| Ok(Self(chunk::Join::new(&outlines, across, diagonals, from_edge))))
    }

    fn outline<'py>(&mut self, py: Python<'py>) -> Flat<'py, f64> {
        Ok(self.run(py, chunk::Join::outline)?.into_pyarray(py))
    }

    fn levels<'py>(&mut self, py: Python<'py>, on_perimeter: Floats) -> PyResult<PerimeterLevels<'py>> {
        let on_perimeter = on_perimeter.as_slice()?;
        Ok(arrays(py, self.run(py, |join| join.levels(on_perimeter))?))
    }

    fn levels_of_all<'py>(&mut self, py: Python<'py>, wraps: bool) -> PyResult<(PerimeterLevels<'py>, bool)> {
        let (levels, meets_edge) = self.run(py, |join| join.levels_of_all(wraps))?;
        Ok((arrays(py, levels), meets_edge))
    }
}
