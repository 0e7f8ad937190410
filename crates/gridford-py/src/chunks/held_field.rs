//! A field that stays in the engine's own memory, so that a later search can go on in it without a copy.

use gridford::{Field, FieldValues};
use numpy::Element;
use pyo3::types::PySlice;

use crate::answer::{self, PyGrid};
use crate::prelude::*;

#[pyclass(module = "gridford._native")]
pub struct HeldField(Option<Field>);

impl From<Field> for HeldField {
    fn from(field: Field) -> Self {
        Self(Some(field))
    }
}

fn used_up() -> PyErr {
    PyValueError::new_err("this field has been used up")
}

impl HeldField {
    pub fn get(&self) -> PyResult<&Field> {
        self.0.as_ref().ok_or_else(used_up)
    }

    pub fn take(&mut self) -> PyResult<Field> {
        self.0.take().ok_or_else(used_up)
    }
}

#[pymethods]
impl HeldField {
    /// A copy of a rectangle.
    fn __getitem__<'py>(&self, py: Python<'py>, part: [Bound<PySlice>; 2]) -> PyGrid<'py> {
        let field = self.get()?;
        match field.values() {
            FieldValues::I32(values) => cut(py, field, values, &part),
            FieldValues::F32(values) => cut(py, field, values, &part),
            FieldValues::F64(values) => cut(py, field, values, &part),
            _ => Err(answer::unknown_type()),
        }
    }

    /// The whole, with no copy. That uses it up.
    fn release<'py>(&mut self, py: Python<'py>) -> PyGrid<'py> {
        answer::field(py, self.take()?)
    }
}

fn cut<'py, T: Element + Copy>(
    py: Python<'py>,
    field: &Field,
    values: &[T],
    [rows, cols]: &[Bound<PySlice>; 2],
) -> PyGrid<'py> {
    let (rows, cols) = (rows.indices(field.rows() as isize)?, cols.indices(field.cols() as isize)?);
    if rows.step != 1 || cols.step != 1 {
        return Err(PyValueError::new_err("a part of a field has no steps"));
    }
    politely(|| {
        let mut part = soft::with_capacity(rows.slicelength * cols.slicelength);
        for row in (rows.start as usize..).take(rows.slicelength) {
            part.extend_from_slice(&values[row * field.cols() + cols.start as usize..][..cols.slicelength]);
        }
        answer::array(py, rows.slicelength, cols.slicelength, part)
    })
}
