//! Tells how far a start or goal was moved, and refuses a move that rests on a doubt.

use gridford::internal::{soft, spacing};
use gridford::{Place, Snap};
use gridford_io::Raster;
use gridford_io::internal::{message, metres_apart, whole_spacing};

use crate::diagnostics::Diagnostics;
use crate::error::{RunError, advice_for, option_of};

/// More notes than these would bury the answer.
const LISTED_SNAPS: usize = 10;

/// Refuses a snap on a map whose lengths are not known, and that of a place which was probably mistyped.
pub fn check_snaps(snaps: &[Snap], raster: &Raster) -> Result<(), RunError> {
    if !snaps.is_empty() && spacing(&raster.grid).is_none() {
        whole_spacing(raster)?;
    }
    let mistyped = |Snap { role, place, .. }: &Snap| {
        RunError::of_mistyped(raster, *role, place, &advice_for(place, raster)?)
    };
    snaps.iter().find_map(mistyped).map_or(Ok(()), Err)
}

pub(crate) fn noted_snaps<'s>(
    snaps: &'s [Snap],
    diagnostics: &dyn Diagnostics,
) -> impl Iterator<Item = &'s Snap> {
    snaps.iter().filter(|snap| diagnostics.notes_snaps_of_cells() || matches!(snap.place, Place::Named(_)))
}

/// A note for each of the first snaps, and one for the rest.
pub fn note_snaps(snaps: &[Snap], raster: &Raster, diagnostics: &dyn Diagnostics) {
    let snaps = soft::collect(noted_snaps(snaps, diagnostics));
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
    let cells = rounded(cells_apart(offset));
    let unit = if cells == "1" { "cell" } else { "cells" };
    let metres = metres_apart(raster, snap.cell, offset).map(|metres| format!(" ({} m)", rounded(metres)));
    let advice = advice_for(&snap.place, raster).map(|advice| format!("; {advice}"));
    let (metres, advice) = (metres.unwrap_or_default(), advice.unwrap_or_default());
    format!("{} was moved {cells} {unit}{metres} to {}{advice}", snap.place, snap.cell)
}

/// The rows and columns from the cell that was used back to the one that was given.
fn offset(snap: &Snap, raster: &Raster) -> [f64; 2] {
    let (rows, cols) = raster.size();
    let given = snap.place.cell_in(rows, cols);
    given
        .map_or([0.0; 2], |(row, col)| [row as f64 - snap.cell.row as f64, col as f64 - snap.cell.col as f64])
}

fn cells_apart([rows, cols]: [f64; 2]) -> f64 {
    libm::hypot(rows, cols)
}

/// To two digits, but with all that stand before the point.
fn rounded(number: f64) -> String {
    let decimals = (1.0 - libm::log10(number).floor()).clamp(0.0, 6.0) as usize;
    let text = format!("{number:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}
