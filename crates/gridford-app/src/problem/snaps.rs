//! Tells how far a start or goal was moved, and refuses a move that rests on a doubt.

use gridford::Snap;
use gridford::internal::spacing;
use gridford_io::internal::{metres_apart, whole_spacing};

use crate::error::{advice_for, option_of};
use crate::prelude::*;

/// More notes than these would bury the answer.
const LISTED_SNAPS: usize = 10;

/// Refuses a snap on a map whose lengths are not known, and that of a place which was probably mistyped.
pub fn check_snaps(snaps: &[Snap], raster: &Raster) -> RunResult {
    if !snaps.is_empty() && spacing(&raster.grid).is_none() {
        whole_spacing(raster)?;
    }
    snaps.iter().find_map(|snap| RunError::of_mistyped(raster, snap.role, &snap.place)).map_or(Ok(()), Err)
}

pub(crate) fn is_noted(snap: &Snap, diagnostics: &dyn Diagnostics) -> bool {
    diagnostics.notes_snaps_of_cells() || matches!(snap.place, Place::Named(_))
}

/// A note for each of the first snaps, and one for the rest.
pub fn note_snaps(snaps: &[Snap], raster: &Raster, diagnostics: &dyn Diagnostics) {
    let snaps = soft::collect(snaps.iter().filter(|snap| is_noted(snap, diagnostics)));
    let (listed, rest) = snaps.split_at(snaps.len().min(LISTED_SNAPS));
    let note = |snap: &&Snap| message!("{} {}", option_of(snap.role), snap_in_words(snap, raster));
    diagnostics.notes(listed.iter().map(note));
    let cells = |snap: &Snap| cells_apart(offset(snap, raster));
    if let Some(farthest) = rest.iter().max_by(|a, b| cells(a).total_cmp(&cells(b))) {
        let more = (rest.len() > 1).then(|| format!(", the farthest of {} more", rest.len()));
        diagnostics.note(message!("{}{}", note(farthest), more));
    }
}

/// As in "0,0 was moved 2.2 cells (67 m) to 1,2".
pub(crate) fn snap_in_words(snap: &Snap, raster: &Raster) -> String {
    let offset = offset(snap, raster);
    let cells = to_two_digits(cells_apart(offset));
    let unit = if cells == "1" { "cell" } else { "cells" };
    let metres = metres_apart(raster, snap.cell, offset).map(to_two_digits);
    let metres = metres.map(|metres| format!(" ({metres} m)")).unwrap_or_default();
    let advice = advice_for(&snap.place, raster).map(|advice| format!("; {advice}")).unwrap_or_default();
    format!("{} was moved {cells} {unit}{metres} to {}{advice}", snap.place, snap.cell)
}

/// The rows and columns from the cell that was used back to the one that was given.
fn offset(snap: &Snap, raster: &Raster) -> [f64; 2] {
    let (rows, cols) = raster.size();
    let Some((row, col)) = snap.place.cell_in(rows, cols) else { return [0.0; 2] };
    [row as f64 - snap.cell.row as f64, col as f64 - snap.cell.col as f64]
}

fn cells_apart([rows, cols]: [f64; 2]) -> f64 {
    libm::hypot(rows, cols)
}

/// But with all the digits that stand before the point.
fn to_two_digits(number: f64) -> String {
    let decimals = (1.0 - libm::log10(number).floor()).clamp(0.0, 6.0) as usize;
    let text = format!("{number:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}
