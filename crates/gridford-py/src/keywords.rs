//! A call's keyword arguments, in the engine's types.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

use gridford_io::ReadOptions;
use gridford_io::internal::Choices;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBool, PyDict, PyInt, PyString};

use crate::wording::in_python;

/// Only those that are not `None`.
pub struct Keywords<'py>(Vec<(PyBackedStr, Bound<'py, PyAny>)>);

impl<'py> Keywords<'py> {
    pub fn new(keywords: &Bound<'py, PyDict>) -> PyResult<Self> {
        let mut given = Vec::with_capacity(keywords.len());
        for (name, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
            given.push((name.extract()?, value));
        }
        Ok(Self(given))
    }

    pub fn get(&self, name: &str) -> Option<&Bound<'py, PyAny>> {
        self.0.iter().find(|keyword| &*keyword.0 == name).map(|keyword| &keyword.1)
    }

    pub fn switch(&self, name: &str) -> PyResult<bool> {
        Ok(self.optional_switch(name)?.unwrap_or(false))
    }

    pub fn optional_switch(&self, name: &str) -> PyResult<Option<bool>> {
        self.get(name)
            .map(|value| value.extract().map_err(|_| wrong_type(name, "True or False", value)))
            .transpose()
    }

    /// A number or a string, as it would be typed on the command line.
    pub fn text(&self, name: &str) -> PyResult<Option<String>> {
        let Some(value) = self.get(name) else { return Ok(None) };
        let refusal = || wrong_type(name, "a number or a string", value);
        Ok(Some(match value {
            _ if value.is_instance_of::<PyBool>() => return Err(refusal()),
            _ if value.is_instance_of::<PyString>() => value.extract()?,
            _ if value.is_instance_of::<PyInt>() => match value.extract::<i64>() {
                Ok(number) => number.to_string(),
                Err(_) => value.str()?.extract()?,
            },
            _ => value.extract::<f64>().map_err(|_| refusal())?.to_string(),
        }))
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        let parse = |text: String| text.parse().map_err(|error| wrong_value(name, &text, error));
        self.text(name)?.map(parse).transpose()
    }

    pub fn choice<T: Copy>(&self, name: &str, choices: Choices<T>) -> PyResult<Option<T>> {
        let choose = |text: String| {
            let words = || Vec::from_iter(choices.iter().map(|choice| choice.0)).join(", ");
            let chosen = choices.iter().find(|choice| choice.0 == text);
            chosen
                .map(|choice| choice.1)
                .ok_or_else(|| wrong_value(name, &text, format!("the possible values are {}", words())))
        };
        self.text(name)?.map(choose).transpose()
    }

    pub fn threads(&self) -> PyResult<Option<NonZeroUsize>> {
        self.parsed("threads").map_err(|_| PyValueError::new_err("threads must be a whole number from 1 up"))
    }

    /// The options that say how large cells are, and whether any value may mark a missing one.
    pub fn lengths(&self) -> PyResult<ReadOptions> {
        let mut options = ReadOptions::default();
        options.crs = self.parsed("crs")?;
        options.cell_size = self.parsed("cell_size")?;
        options.ignore_file_nodata = self.switch("has_no_marks")?;
        Ok(options)
    }
}

/// For an option whose default is a value, so that `None` has no meaning.
pub fn required<T>(name: &str, value: Option<T>) -> PyResult<T> {
    value.ok_or_else(|| PyTypeError::new_err(format!("{name} cannot be None")))
}

fn wrong_type(name: &str, wanted: &str, value: &Bound<'_, PyAny>) -> PyErr {
    let found = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("{name} must be {wanted}, not {found}"))
}

fn wrong_value(name: &str, text: &str, problem: impl Display) -> PyErr {
    /// A coordinate system may fill a page.
    const MOST_SHOWN: usize = 40;
    let shown = gridford_io::internal::printable(&String::from_iter(text.chars().take(MOST_SHOWN)));
    PyValueError::new_err(format!("invalid value '{shown}' for {name}: {}", in_python(&problem.to_string())))
}
