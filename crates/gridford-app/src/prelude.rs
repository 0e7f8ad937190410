//! What nearly every file needs: the nouns of a journey, and the means to refuse, to note and to phrase.

pub(crate) use gridford::internal::soft::{self, Grow};
pub(crate) use gridford::{Answer, Cell, Grid, Moves, Needs, Place, Query, Route};
pub(crate) use gridford_io::Raster;
pub(crate) use gridford_io::internal::number::{counted, grouped, plain, rounded};
pub(crate) use gridford_io::internal::{FieldView, Message, message, option, printable};

pub(crate) use crate::diagnostics::Diagnostics;
pub(crate) use crate::error::{RunError, RunResult};

/// As in "1 h, 2 h and 3 h".
pub(crate) fn joined_by_and(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Row by row.
pub(crate) fn cells_of(rows: usize, cols: usize) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell { row, col }))
}
