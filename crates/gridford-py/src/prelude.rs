//! What nearly every binding needs: its arguments, and the means to raise.

pub(crate) use gridford::internal::soft;
pub(crate) use gridford_io::Raster;
pub(crate) use pyo3::exceptions::PyValueError;
pub(crate) use pyo3::prelude::*;

pub(crate) use crate::keywords::Keywords;
pub(crate) use crate::source::Source;
pub(crate) use crate::wording::{politely, raised};
