//! What `gridford._chunks` builds its graphs of.

mod ends;
mod frame;
mod join;
mod kernels;

use pyo3::prelude::*;

pub fn add_to(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<kernels::Kernels>()?;
    module.add_class::<join::Join>()?;
    module.add_class::<ends::Ruler>()?;
    module.add_function(wrap_pyfunction!(ends::check_classes, module)?)?;
    module.add_function(wrap_pyfunction!(kernels::marked, module)?)?;
    module.add_function(wrap_pyfunction!(ends::refusal, module)?)?;
    module.add_function(wrap_pyfunction!(ends::notes_on_snaps, module)?)?;
    module.add_function(wrap_pyfunction!(frame::frame, module)?)
}
