//! How a run ends, and the engine's errors in the command line's words.

use gridford::{Error, Obstacle, Role};

use crate::report::number::plain;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answer = 0,
    NoRoute = 1,
    BadInput = 2,
    Unproven = 3,
}

#[derive(Debug)]
pub struct Failure {
    pub status: Status,
    pub message: String,
}

pub type Outcome = Result<Status, Failure>;

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self { status: Status::BadInput, message: message.into() }
    }

    /// An error of the engine about the grid in `file`, with the flag that would help.
    pub fn of_engine(error: Error, file: &str) -> Self {
        match error {
            Error::Unproven(_) => Self {
                status: Status::Unproven,
                message: format!("{file}: {error}. This is a bug in gridford; please report it"),
            },
            Error::BadOption { option, problem, .. } => {
                Self::new(format!("--{} {problem}", option.replace('_', "-")))
            }
            Error::BadValue { cell, value, need, .. } => Self::new(format!(
                "{file}: cell {cell} holds {0}, but {need} (--nodata {0} leaves such cells out)",
                plain(value)
            )),
            Error::Unusable { role, place, obstacle, nearest, .. } => {
                let advice = match (nearest, obstacle) {
                    (Some(cell), _) => {
                        let verb = if role == Role::Start { "starts" } else { "ends" };
                        format!("; the nearest usable cell is {cell} (--snap {verb} there)")
                    }
                    (None, Obstacle::NoUsableCell) => String::new(),
                    (None, Obstacle::NotGround) => ", and no other cell is (--ground says which are)".into(),
                    (None, _) => ", and the grid has no usable cell".into(),
                };
                Self::new(format!("{file}: {} {place} {obstacle}{advice}", flag_of(role)))
            }
            _ => Self::new(format!("{file}: {error}")),
        }
    }
}

impl From<gridford_io::Error> for Failure {
    fn from(error: gridford_io::Error) -> Self {
        Self::new(error.to_string())
    }
}

pub fn flag_of(role: Role) -> &'static str {
    if role == Role::Start { "--from" } else { "--to" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_proof_exits_with_3() {
        let failure = Failure::of_engine(Error::Unproven("cell 0,1 is too low".into()), "dem.tif");
        assert_eq!(failure.status as u8, 3);
        assert!(failure.message.starts_with("dem.tif: the answer failed its proof: cell 0,1 is too low"));
    }
}
