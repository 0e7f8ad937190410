//! A call's keyword arguments, as the values of options.

use gridford::internal::soft;
use gridford_app::options::{Arity, Declaration, FromValue, Give, Kind, Reading, TableRows, Value, fill};
use gridford_io::ReadOptions;
use gridford_io::internal::{Message, TimeKind, TypedTime, printable};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PyString, PyTuple};

use crate::source::Source;
use crate::wording::with_keywords;

/// The layers and masks of a call, each with its name for messages.
pub type Arrays<'py> = Vec<(String, Source<'py>)>;

pub struct Keywords<'py>(Vec<(PyBackedStr, Bound<'py, PyAny>)>);

impl<'py> Keywords<'py> {
    pub fn new(keywords: &Bound<'py, PyDict>) -> PyResult<Self> {
        keywords.iter().map(|(name, value)| Ok((name.extract()?, value))).collect::<PyResult<_>>().map(Self)
    }

    fn even_none(&self, name: &str) -> Option<&Bound<'py, PyAny>> {
        self.0.iter().find(|keyword| &*keyword.0 == name).map(|keyword| &keyword.1)
    }

    pub fn get(&self, name: &str) -> Option<&Bound<'py, PyAny>> {
        self.even_none(name).filter(|value| !value.is_none())
    }

    /// That of one keyword, apart from any request.
    pub fn value<T: FromValue>(&self, name: &str) -> PyResult<Option<T>> {
        let typed = |given| {
            T::from_value(value_of(given, name, T::KIND)?).map_err(|why| wrong_value(name, given, &why))
        };
        self.get(name).map(typed).transpose()
    }

    pub fn switch(&self, name: &str) -> PyResult<bool> {
        Ok(self.value(name)?.unwrap_or(false))
    }

    /// Gives an option the values of its keyword.
    pub fn give(&self, option: &Declaration, give: Give, arrays: &mut Arrays<'py>) -> PyResult<()> {
        let Declaration { name, kind, arity, .. } = *option;
        let Some(given) = self.even_none(name) else { return Ok(()) };
        let mut array = |name, source| -> PyResult<Value> {
            arrays.push((name, Source::new(&source)?));
            Ok(Value::Array(arrays.len() - 1))
        };
        let mut give =
            |value, given: &Bound<'_, PyAny>| give(value).map_err(|why| wrong_value(name, given, &why));
        match kind {
            _ if given.is_none() && arity == Arity::One && kind != Kind::Switch => {
                Err(PyTypeError::new_err(format!("{name} cannot be None")))
            }
            _ if given.is_none() => Ok(()),
            Kind::Output if !self.switch(name)? => Ok(()),
            Kind::Layer => give(array(name.into(), given.clone())?, given),
            Kind::Place if given.is_empty()? => give(Value::Nowhere, given),
            Kind::Place => given.try_iter()?.try_for_each(|place| {
                let place = place?;
                let is_mask = place.cast::<PyTuple>().is_ok_and(|parts| parts.len() > 2);
                give(
                    if is_mask {
                        array(format!("the {name} mask"), place.clone())
                    } else {
                        value_of(&place, name, kind)
                    }?,
                    &place,
                )
            }),
            _ => give(value_of(given, name, kind)?, given),
        }
    }

    /// The options for reading that are among them.
    pub fn read_options(&self) -> PyResult<ReadOptions> {
        let mut reading = Reading::default();
        fill(&mut [&mut reading], |option, give| self.give(option, give, &mut Vec::new()))?;
        self.with_nodata(reading.options())
    }

    /// The package applies `nodata` itself, and says only whether any value may mark a missing cell.
    pub fn with_nodata(&self, mut options: ReadOptions) -> PyResult<ReadOptions> {
        options.ignore_file_nodata = self.switch("has_no_marks")?;
        Ok(options)
    }
}

fn value_of(given: &Bound<'_, PyAny>, name: &str, kind: Kind) -> PyResult<Value> {
    let is_text = given.is_instance_of::<PyString>();
    Ok(match kind {
        Kind::Switch | Kind::YesOrNo | Kind::Output => {
            Value::Switch(given.extract().map_err(|_| wrong_type(name, "True or False", given))?)
        }
        Kind::Pairs | Kind::Table if is_text => Value::Path(given.extract()?),
        _ if is_text => Value::Text(given.extract()?),
        Kind::Place if given.is_instance_of::<PyTuple>() => {
            given.extract().map(|(row, col)| Value::Cell(row, col))?
        }
        Kind::Place => Value::Path(given.extract()?),
        Kind::Numbers if given.is_instance_of::<PyList>() => Value::Numbers(given.extract()?),
        Kind::Classes => Value::Classes(given.cast::<PyDict>()?.items().extract()?),
        Kind::Time if given.hasattr("total_seconds")? => {
            Value::Time(TypedTime::Seconds(given.call_method0("total_seconds")?.extract()?))
        }
        Kind::Pairs => {
            soft::expect(given.len()? * size_of::<[i64; 4]>());
            Value::Pairs(given.extract()?)
        }
        Kind::Table => Value::Table(table_rows(given)?),
        _ => number(given).ok_or_else(|| wrong_type(name, "a number or a string", given))?,
    })
}

/// An integer beyond 64 bits is left to the option's own parser.
fn number(given: &Bound<'_, PyAny>) -> Option<Value> {
    match given {
        _ if given.is_instance_of::<PyBool>() => None,
        _ if given.is_instance_of::<PyInt>() && given.extract::<i64>().is_err() => {
            Some(Value::Text(given.to_string()))
        }
        _ => given.extract().ok().map(Value::Number),
    }
}

/// From what `gridford._tables.Rows` holds.
fn table_rows(table: &Bound<'_, PyAny>) -> PyResult<TableRows> {
    let (times, levels, kind): (PyReadonlyArray1<f64>, PyReadonlyArray1<f64>, String) = table.extract()?;
    let kind = match kind.as_str() {
        "wall clock" => TimeKind::WallClock,
        "unix" => TimeKind::Unix,
        "mixed offsets" => TimeKind::MixedOffsets,
        _ => TimeKind::Seconds,
    };
    let [times, levels] = [times, levels].map(|numbers| soft::collect(numbers.as_array().iter().copied()));
    Ok(TableRows { times, levels, kind })
}

fn wrong_type(name: &str, wanted: &str, value: &Bound<'_, PyAny>) -> PyErr {
    let found = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("{name} must be {wanted}, not {found}"))
}

fn wrong_value(name: &str, value: &Bound<'_, PyAny>, problem: &Message) -> PyErr {
    /// A coordinate system may fill a page.
    const MOST_SHOWN: usize = 40;
    let shown = printable(&String::from_iter(value.to_string().chars().take(MOST_SHOWN)));
    PyValueError::new_err(format!("invalid value '{shown}' for {name}: {}", with_keywords(problem)))
}
