//! The command line's messages, with keywords in place of its flags.

use gridford::Place;
use gridford_io::internal::{Cause, Failure};
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::{PyErr, PyResult};

pub fn raised(failure: impl Into<Failure>) -> PyErr {
    let Failure { cause, message } = failure.into();
    match cause {
        Cause::BadInput => PyValueError::new_err(in_python(&message)),
        Cause::Outside => PyIndexError::new_err(in_python(&message)),
        Cause::OutOfMemory => PyMemoryError::new_err(in_python(&message)),
        Cause::Unproven => PyRuntimeError::new_err(in_python(&message)),
    }
}

/// Runs the whole of a call, and raises `MemoryError` where its memory runs out.
pub fn politely<T>(call: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    Failure::of_memory_during(call).map_err(raised)?
}

pub fn in_python(message: &str) -> String {
    let (mut worded, mut rest) = (String::new(), message);
    while let Some((before, after)) = rest.split_once("--") {
        worded += before;
        let (flag, after) =
            after.split_at(after.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(after.len()));
        rest = after;
        // Elsewhere, the dashes are part of a user's text.
        if flag.is_empty() || !(worded.is_empty() || worded.ends_with([' ', '('])) {
            worded += &format!("--{flag}");
            continue;
        }
        let word =
            after.strip_prefix(' ').and_then(|after| after.split([' ', ',', ';', ')']).next()).unwrap_or("");
        let name = match flag {
            "from" => "start".into(),
            "to" => "goal".into(),
            _ => flag.replace('-', "_"),
        };
        let is_advice = ["as in ", "give ", " or "].iter().any(|words| worded.ends_with(words));
        worded += &match (flag, value_in_python(flag, word, is_advice)) {
            (
                "snap" | "ridge" | "wrap" | "on-foot" | "walk" | "windows" | "no-route" | "positive-down"
                | "last-safe",
                _,
            ) => format!("{name}=True"),
            (_, Some(value)) => {
                rest = &after[1 + word.len()..];
                format!("{name}={value}")
            }
            _ => name,
        };
    }
    worded += rest;
    if worded.starts_with("grid: ") { worded.replace("the file", "the array") } else { worded }
}

/// The word after a flag as Python would have it, if it is the flag's value and not the sentence going on.
fn value_in_python(flag: &str, word: &str, is_advice: bool) -> Option<String> {
    match (flag, word) {
        ("from" | "to", _) if is_advice && word.parse::<Place>().is_ok() => Some(format!("'{word}'")),
        ("ground", _) if is_advice && (word.starts_with('\'') || word.parse::<f64>().is_ok()) => {
            Some(word.into())
        }
        ("header", "yes") => Some("True".into()),
        ("header", "no") => Some("False".into()),
        ("nodata" | "moves", _) if word.parse::<f64>().is_ok_and(f64::is_finite) => Some(word.into()),
        ("nodata", "inf" | "-inf" | "none") => Some(format!("'{word}'")),
        ("date-order", "dmy" | "mdy") | ("table-unit", "m" | "cm" | "ft") => Some(format!("'{word}'")),
        ("curve", "cosine" | "linear") | ("decimal", "point" | "comma") => Some(format!("'{word}'")),
        ("labels", "rows" | "columns" | "both" | "none") => Some(format!("'{word}'")),
        ("time-zone", _) if word.contains('/') => Some(format!("'{word}'")),
        ("format", _) if word.parse::<gridford_io::Format>().is_ok() => Some(format!("'{word}'")),
        ("crs" | "gap" | "cell-size" | "rise" | "speed", _)
            if word.contains(|c: char| c.is_ascii_digit()) =>
        {
            Some(format!("'{word}'"))
        }
        _ => None,
    }
}
