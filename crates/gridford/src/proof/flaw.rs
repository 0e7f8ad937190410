//! The ways in which an answer can be wrong.

use crate::cell::Cell;
use crate::error::Error;

/// Why the checker refused an answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("cell {cell} is given {}, but can be reached with {possible}", shown(*recorded))]
    Improvable { cell: Cell, recorded: Option<f64>, possible: f64 },
    #[error("cell {cell} is given {recorded}, but no chain of steps from a start reaches it with that")]
    Unsupported { cell: Cell, recorded: f64 },
    #[error("the route cannot begin at {0} with its first value")]
    BadStart(Cell),
    #[error("no step leads from {from} to {to} with the value {value}")]
    IllegalStep { from: Cell, to: Cell, value: f64 },
    #[error("the route does not end at a goal with the journey's value")]
    BadEnd,
    #[error("the route's line cannot be travelled")]
    IllegalLine,
    #[error("the route, at {}, does not agree with its line, which costs {}", shown(*claimed), shown(*cost))]
    Mispriced { claimed: Option<f64>, cost: Option<f64> },
    #[error("the journey is given {}, but the field has {} for its best goal", shown(*claimed), shown(*best))]
    NotBest { claimed: Option<f64>, best: Option<f64> },
    #[error("cell {cell} is given to start {recorded}, but belongs to {right}")]
    WrongStart { cell: Cell, recorded: i32, right: i32 },
    #[error("the direction of cell {0} does not lead back to a start by a best route")]
    BadDirection(Cell),
}

impl Flaw {
    /// The same flaw of a field, with its cell named otherwise.
    pub fn renamed(mut self, name: impl Fn(Cell) -> Cell) -> Self {
        if let Self::Improvable { cell, .. }
        | Self::Unsupported { cell, .. }
        | Self::WrongStart { cell, .. } = &mut self
        {
            *cell = name(*cell);
        }
        self
    }
}

impl From<Flaw> for Error {
    fn from(flaw: Flaw) -> Self {
        Self::Unproven(flaw.to_string())
    }
}

fn shown(value: Option<f64>) -> String {
    value.map_or_else(|| "no value".to_owned(), |value| value.to_string())
}
