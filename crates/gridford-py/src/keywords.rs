//! A call's keyword arguments, as the values of options.

use gridford_app::options::{
    Arity, Declaration, FromValue, Give, HeldRows, Kind, Reading, TableRows, Value, fill,
};
use gridford_io::ReadOptions;
use gridford_io::internal::{Geometries, Message, TimeKind, TypedTime, printable};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBool, PyDate, PyDateTime, PyDelta, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

use crate::prelude::*;
use crate::wording::with_keywords;

/// The layers and masks of a call, each with its name for messages.
pub type Arrays<'py> = Vec<(String, Source<'py>)>;

/// The few that were given. They are quicker to search than their dict, which needs a Python string.
pub struct Keywords<'py>(Vec<(PyBackedStr, Bound<'py, PyAny>)>);

impl<'py> FromPyObject<'_, 'py> for Keywords<'py> {
    type Error = PyErr;

    fn extract(keywords: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let given = keywords.cast::<PyDict>()?.iter().map(|(name, value)| Ok((name.extract()?, value)));
        given.collect::<PyResult<_>>().map(Self)
    }
}

impl<'py> Keywords<'py> {
    pub fn get(&self, name: &str) -> Option<&Bound<'py, PyAny>> {
        self.0.iter().find(|keyword| &*keyword.0 == name).map(|keyword| &keyword.1)
    }

    /// That of one keyword, apart from any request.
    pub fn value<T: FromValue>(&self, name: &str) -> PyResult<Option<T>> {
        self.get(name).filter(|given| !given.is_none()).map(|given| typed(given, name)).transpose()
    }

    /// Gives an option the values of its keyword, if that was given.
    pub fn give(&self, option: &Declaration, give: Give, arrays: &mut Arrays<'py>) -> PyResult<()> {
        self.get(option.name).map_or(Ok(()), |given| give_values(given, option, give, arrays))
    }

    /// The options for reading that are among them.
    pub fn read_options(&self) -> PyResult<ReadOptions> {
        let mut reading = Reading::default();
        fill(&mut [&mut reading], |option, give| self.give(option, give, &mut Vec::new()))?;
        let mut options = reading.options();
        options.threads = self.value("threads")?;
        Ok(options)
    }
}

/// Most options have no keyword, and should not pay for this function's frame.
#[inline(never)]
fn give_values<'py>(
    given: &Bound<'py, PyAny>,
    option: &Declaration,
    give: Give,
    arrays: &mut Arrays<'py>,
) -> PyResult<()> {
    let Declaration { name, kind, arity, .. } = *option;
    if given.is_none() && arity == Arity::One && kind != Kind::Switch {
        return Err(PyTypeError::new_err(format!("{name} cannot be None")));
    }
    if given.is_none() || (kind == Kind::Output && !typed::<bool>(given, name)?) {
        return Ok(());
    }
    let mut value_of_one = |given: &Bound<'py, PyAny>, kind| {
        PyResult::Ok(match kind {
            Kind::Place if given.is_instance_of::<PyList>() => Value::Nowhere,
            Kind::Place if given.is_instance_of::<PyDict>() => geometries(given)?,
            Kind::Step => {
                let (offset, costs) = given.extract()?;
                arrays.push((format!("{name}[{offset:?}]"), costs));
                Value::Step(offset, arrays.len() - 1)
            }
            Kind::Layer | Kind::Place if is_a_source(given) => {
                let name = if kind == Kind::Place { format!("the {name} mask") } else { name.into() };
                arrays.push((name, given.extract()?));
                Value::Array(arrays.len() - 1)
            }
            _ => value_of(given, name, kind)?,
        })
    };
    let mut give_one = |given: &Bound<'py, PyAny>| match given.cast::<PyTuple>() {
        Ok(pair) if kind == Kind::Burn => {
            let (place, text): (Bound<PyAny>, Bound<PyAny>) = pair.extract()?;
            let value = Value::Burn(value_of_one(&place, Kind::Place)?.into(), text.extract()?);
            let shown = if place.is_instance_of::<PyString>() { given } else { &text };
            give(value).map_err(|why| wrong_value(name, shown, &why))
        }
        _ => give(value_of_one(given, kind)?).map_err(|why| wrong_value(name, given, &why)),
    };
    match arity {
        Arity::Many if kind == Kind::Place && is_one_place(given) => give_one(given),
        Arity::Many if kind != Kind::Output && !given.is_empty()? => {
            given.try_iter()?.try_for_each(|item| give_one(&item?))
        }
        _ => give_one(given),
    }
}

pub fn typed<T: FromValue>(given: &Bound<'_, PyAny>, name: &str) -> PyResult<T> {
    T::from_value(value_of(given, name, T::KIND)?).map_err(|why| wrong_value(name, given, &why))
}

/// From what `gridford._geometries.plain` gives.
fn geometries(given: &Bound<'_, PyAny>) -> PyResult<Value> {
    soft::expect(given.get_item("bytes")?.extract()?);
    let geometries = Geometries {
        name: given.get_item("name")?.extract()?,
        system: given.get_item("system")?.extract()?,
        shapes: given.get_item("shapes")?.extract()?,
        columns: given.get_item("columns")?.extract()?,
    };
    Ok(Value::Geometries(geometries.into()))
}

/// Whether it is a string, or a cell of Python's own integers. The package lists all other places.
pub fn is_one_place(given: &Bound<'_, PyAny>) -> bool {
    let is_index =
        |number: Bound<PyAny>| number.is_exact_instance_of::<PyInt>() && number.extract::<i32>().is_ok();
    let is_cell = |pair: &Bound<PyTuple>| pair.len() == 2 && pair.iter().all(is_index);
    given.is_exact_instance_of::<PyString>() || given.cast_exact().is_ok_and(is_cell)
}

/// A cell is a plain tuple, and a source a named one.
fn is_a_source(given: &Bound<'_, PyAny>) -> bool {
    given.is_instance_of::<PyTuple>() && !given.is_exact_instance_of::<PyTuple>()
}

fn value_of(given: &Bound<'_, PyAny>, name: &str, kind: Kind) -> PyResult<Value> {
    let end = |given: Bound<'_, PyAny>| value_of(&given, name, Kind::Place);
    Ok(match kind {
        Kind::Switch | Kind::YesOrNo | Kind::Output => {
            Value::Switch(given.extract().map_err(|_| wrong_type(name, "True or False", given))?)
        }
        Kind::Links | Kind::Model | Kind::Pairs | Kind::Table if given.is_instance_of::<PyString>() => {
            Value::Path(given.extract()?)
        }
        _ if given.is_instance_of::<PyString>() => Value::Text(given.extract()?),
        Kind::Place => match given.extract() {
            Ok((row, col)) => Value::Cell(row, col),
            Err(_) => Value::Path(given.extract()?),
        },
        Kind::Numbers if given.is_instance_of::<PyList>() => Value::Numbers(given.extract()?),
        Kind::Classes => Value::Classes(given.extract()?),
        Kind::Model => Value::Slopes(pythonize::depythonize(given)?),
        Kind::Pairs => Value::Pairs(held_rows(given, |row| {
            let (name, start, goal) = row.extract()?;
            Ok((name, [end(start)?, end(goal)?]))
        })?),
        Kind::Links => Value::Links(held_rows(given, |row| {
            let (from, to, cost, one_way) = row.extract()?;
            Ok(([end(from)?, end(to)?], cost, one_way))
        })?),
        Kind::Table => Value::Table(given.extract::<TableArrays>()?.rows()),
        Kind::Time if !(given.is_instance_of::<PyFloat>() || given.is_instance_of::<PyInt>()) => {
            let value = time(given)?.map(Value::Time).or_else(|| number(given));
            value.ok_or_else(|| wrong_type(name, "a number, a string or a time", given))?
        }
        // Whatever is wrong with these counts is a `ValueError`.
        _ if matches!(name, "threads" | "band") => number(given).unwrap_or(Value::Number(f64::NAN)),
        _ => number(given).ok_or_else(|| wrong_type(name, "a number or a string", given))?,
    })
}

/// What `gridford._places.table` gives: a data frame's CSV as bytes, or a list of rows.
fn held_rows<R>(
    given: &Bound<'_, PyAny>,
    row_of: impl Fn(Bound<'_, PyAny>) -> PyResult<R>,
) -> PyResult<HeldRows<R>> {
    if let Ok(csv) = given.extract::<&[u8]>() {
        soft::expect(csv.len());
        return Ok(HeldRows::Table(String::from_utf8_lossy(csv).into_owned()));
    }
    let mut listed = soft::with_capacity(given.len()?);
    for row in given.try_iter()? {
        listed.push(row_of(row?)?);
    }
    Ok(HeldRows::Listed(listed))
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

/// A duration, a date or a datetime: Python's, pandas's or NumPy's.
fn time(given: &Bound<'_, PyAny>) -> PyResult<Option<TypedTime>> {
    let numpy = given.py().import("numpy")?;
    let (duration, date) = (numpy.getattr("timedelta64")?, numpy.getattr("datetime64")?);
    let seconds = |span: Bound<PyAny>| span.div(duration.call1((1, "s"))?)?.extract::<f64>();
    Ok(if given.is_instance_of::<PyDelta>() || given.is_instance(&duration)? {
        Some(TypedTime::Seconds(seconds(duration.call1((given,))?)?))
    } else if given.is_instance_of::<PyDateTime>() && given.ne(given)? {
        // pandas's missing time, which has no offset to ask for.
        Some(TypedTime::WallClock(f64::NAN))
    } else if given.is_instance_of::<PyDateTime>() && !given.call_method0("utcoffset")?.is_none() {
        Some(TypedTime::Instant(given.call_method0("timestamp")?.extract()?))
    } else if given.is_instance_of::<PyDate>() || given.is_instance(&date)? {
        Some(TypedTime::WallClock(seconds(date.call1((given, "us"))?.sub(date.call1((0, "us"))?)?)?))
    } else {
        None
    })
}

/// What `gridford._tables.Rows` holds.
#[derive(FromPyObject)]
struct TableArrays<'py> {
    seconds: PyReadonlyArray1<'py, f64>,
    levels: PyReadonlyArray1<'py, f64>,
    are_dates: bool,
    are_aware: bool,
    zone: Option<Bound<'py, PyAny>>,
}

impl TableArrays<'_> {
    fn rows(self) -> TableRows {
        let kind = match (self.are_dates, self.are_aware, self.zone) {
            (false, ..) => TimeKind::Seconds,
            (true, false, _) => TimeKind::WallClock,
            (true, true, Some(_)) => TimeKind::Unix,
            (true, true, None) => TimeKind::MixedOffsets,
        };
        let copied = |numbers: PyReadonlyArray1<f64>| soft::collect(numbers.as_array().iter().copied());
        TableRows { times: copied(self.seconds), levels: copied(self.levels), kind }
    }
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
