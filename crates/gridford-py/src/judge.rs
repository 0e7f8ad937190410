//! Contest problems.

use gridford_app::judge::Contest;

use crate::keywords::typed;
use crate::prelude::*;

#[pyfunction]
pub fn judge(problem: &Bound<'_, PyAny>, text: &[u8]) -> PyResult<String> {
    let contest: Contest = typed(problem, "problem")?;
    politely(|| problem.py().detach(|| contest.answer(text, "text")).map_err(raised))
}
