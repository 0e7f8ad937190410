//! The flags with which NOAA marks a reading that failed its checks: too flat, too sudden, or beyond a limit.

use super::sheet::{Cells, Sheet};
use crate::wording::counted;

const COLUMNS: [&str; 4] = ["F", "R", "L", "T"];
/// In JSON they share one cell, after a number that marks no failure.
const LIST: &str = "f";

/// NOAA publishes such a level all the same, and a surge may well be real. So it counts, with this note.
pub(super) fn note(sheet: &Sheet, level_column: usize, levels: &[f64]) -> Option<String> {
    let is_flagged = |row: &Cells| {
        sheet.names.iter().enumerate().any(|(column, name)| match name.as_str() {
            LIST => row.get(column).split(',').skip(1).any(|flag| flag == "1"),
            name => column > level_column && COLUMNS.contains(&name) && row.get(column) == "1",
        })
    };
    let rows = sheet.rows.iter().zip(levels).filter(|(row, level)| !level.is_nan() && is_flagged(row));
    let mut numbers = rows.map(|(row, _)| row.number);
    let first = sheet.counting.place(numbers.next()?);
    let count = counted(1 + numbers.count(), "level");
    Some(format!("kept {count} that failed NOAA's checks, from {first} on; write NA for any that is wrong"))
}
