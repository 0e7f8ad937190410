//! How a run ends, and the engine's errors in the command line's words.

use gridford::{Answer, Cell, Error, Obstacle, Role};

use crate::report::number::plain;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answer = 0,
    NoRoute = 1,
    BadInput = 2,
    Unproven = 3,
}

impl Status {
    pub fn of(answer: &Answer) -> Self {
        if answer.route.as_ref().is_some_and(|route| !route.is_reachable()) {
            Self::NoRoute
        } else {
            Self::Answer
        }
    }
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
            Error::Unproven(_) => {
                let failure = Self::of_pair(error);
                Self { message: format!("{file}: {}", failure.message), ..failure }
            }
            Error::NoCellSize { option, .. } => Self::no_cell_size(&format!("--{option}"), file),
            Error::ClassesLeftOut { classes, and_more, .. } => {
                let noun = if classes.len() == 1 { "class" } else { "classes" };
                let classes = Vec::from_iter(classes.into_iter().map(plain)).join(", ");
                let more = if and_more { " and more" } else { "" };
                Self::new(format!(
                    "{file}: --friction leaves out the {noun} {classes}{more}; give each a friction, or inf for a barrier"
                ))
            }
            Error::BadOption { option, problem, .. } => {
                Self::new(format!("--{} {problem}", option.replace('_', "-")))
            }
            Error::BadValue { cell, value, need, .. } => Self::new(format!(
                "{file}: cell {cell} holds {0}, but {need} (--nodata {0} leaves such cells out)",
                plain(value)
            )),
            Error::Unusable { role, place, obstacle, nearest, .. } => Self::new(format!(
                "{file}: {} {place} {obstacle}{}",
                flag_of(role),
                advice(role, obstacle, nearest)
            )),
            _ => Self::new(format!("{file}: {error}")),
        }
    }

    /// An error about one journey among many.
    pub fn of_pair(error: Error) -> Self {
        match error {
            Error::Unusable { role, place, obstacle, nearest, .. } => {
                Self::new(format!("the {role} {place} {obstacle}{}", advice(role, obstacle, nearest)))
            }
            Error::Unproven(_) => Self {
                status: Status::Unproven,
                message: format!("{error}. This is a bug in gridford; please report it"),
            },
            _ => Self::new(error.to_string()),
        }
    }

    pub fn no_cell_size(flag: &str, file: &str) -> Self {
        Self::new(format!(
            "{file}: {flag} needs the size of a cell, which the file does not give; add it, as in --cell-size 30m"
        ))
    }
}

fn advice(role: Role, obstacle: Obstacle, nearest: Option<Cell>) -> String {
    match (nearest, obstacle) {
        (Some(cell), _) => {
            let verb = if role == Role::Start { "starts" } else { "ends" };
            format!("; the nearest usable cell is {cell} (--snap {verb} there)")
        }
        _ if obstacle == Obstacle::NoUsableCell || role == Role::Avoid => String::new(),
        (None, Obstacle::NotGround) => ", and no other cell is (--ground says which are)".into(),
        (None, _) => ", and the grid has no usable cell".into(),
    }
}

impl From<gridford_io::Error> for Failure {
    fn from(error: gridford_io::Error) -> Self {
        Self::new(error.to_string())
    }
}

pub fn flag_of(role: Role) -> &'static str {
    match role {
        Role::Start => "--from",
        Role::Avoid => "--avoid",
        _ => "--to",
    }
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
