//! Contest problems.

use gridford_app::judge::Contest;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::keywords::Keywords;
use crate::wording::{politely, raised};

#[pyfunction]
pub fn judge(text: &[u8], keywords: &Bound<'_, PyDict>) -> PyResult<String> {
    let contest = Keywords::new(keywords)?.value::<Contest>("problem")?;
    let contest = contest.ok_or_else(|| PyTypeError::new_err("problem cannot be None"))?;
    politely(|| keywords.py().detach(|| contest.answer(text, "text")).map_err(raised))
}
