//! Contest problems.

use gridford_io::internal::PROBLEMS;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::keywords::{Keywords, required};
use crate::wording::{politely, raised};

#[pyfunction]
pub fn judge(text: &[u8], keywords: &Bound<'_, PyDict>) -> PyResult<String> {
    politely(|| {
        let problem = required("problem", Keywords::new(keywords)?.choice("problem", PROBLEMS)?)?;
        keywords.py().detach(|| problem.answer(text, "text")).map_err(raised)
    })
}
