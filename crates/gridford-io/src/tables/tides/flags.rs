//! The flags with which NOAA marks a reading that failed its checks: too flat, too sudden, or beyond a limit.

use super::sheet::{Cells, Sheet};
use crate::words::counted;

const COLUMNS: [&str; 4] = ["F", "R", "L", "T"];
/// In JSON they share one cell, after a number that marks no failure.
const LIST: &str = "f";

/// Whether each row has a level that is flagged.
pub(super) fn suspects(sheet: &Sheet, level_column: usize, levels: &[f64]) -> Vec<bool> {
    let is_flagged = |row: &Cells| {
        sheet.names.iter().enumerate().any(|(column, name)| match name.as_str() {
            LIST => row.get(column).split(',').skip(1).any(|flag| flag == "1"),
            name => column > level_column && COLUMNS.contains(&name) && row.get(column) == "1",
        })
    };
    sheet.rows.iter().zip(levels).map(|(row, level)| !level.is_nan() && is_flagged(row)).collect()
}

/// A surge may well be real, so such a level is kept. It lies in a gap, where it can only make the water worse.
pub(super) fn note(sheet: &Sheet, suspects: &[bool]) -> Option<String> {
    let mut numbers =
        sheet.rows.iter().zip(suspects).filter(|(_, is_suspect)| **is_suspect).map(|(row, _)| row.number);
    let first = sheet.counting.place(numbers.next()?);
    let count = counted(1 + numbers.count(), "level");
    Some(format!("kept {count} that failed NOAA's checks, from {first} on; write NA for any that is wrong"))
}
