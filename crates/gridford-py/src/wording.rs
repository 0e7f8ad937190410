//! Messages with their options as keywords, and errors as exceptions.

use gridford_app::{Cause, RunError};
use gridford_io::internal::{Literal, Mention, Message, plain};
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::{PyErr, PyResult};

pub fn with_keywords(message: &Message) -> String {
    message.spelled(|Mention { name, value }| match value {
        None => name.to_string(),
        Some(Literal::On | Literal::YesOrNo(true)) => format!("{name}=True"),
        Some(Literal::YesOrNo(false)) => format!("{name}=False"),
        Some(Literal::Number(number)) if number.is_finite() => format!("{name}={}", plain(*number)),
        Some(Literal::Number(number)) => format!("{name}='{number}'"),
        Some(Literal::Word(word)) => format!("{name}='{word}'"),
    })
}

pub fn raised(error: impl Into<RunError>) -> PyErr {
    let RunError { cause, message } = error.into();
    let message = with_keywords(&message);
    match cause {
        Cause::BadInput => PyValueError::new_err(message),
        Cause::Outside => PyIndexError::new_err(message),
        Cause::OutOfMemory => PyMemoryError::new_err(message),
        Cause::Unproven => PyRuntimeError::new_err(message),
    }
}

/// Runs the whole of a call, and raises `MemoryError` where its memory runs out.
pub fn politely<T>(call: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    RunError::of_memory_during(call).map_err(raised)?
}
