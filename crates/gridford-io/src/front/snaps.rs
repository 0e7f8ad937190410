//! Tells how far a start or goal was moved, and refuses a move that rests on a doubt.

use gridford::internal::{geodesic, spacing};
use gridford::{Cell, Grid, Snap};

use super::{Failure, advice_for, flag_of};
use crate::raster::whole_spacing;
use crate::{Georeference, Raster};

/// More notes than these would bury the answer.
const LISTED_SNAPS: usize = 10;

/// Beyond this many metres, the cells halfway no longer stand for all on the globe.
const FARTHEST_ON_GLOBE: f64 = 1e6;

/// Refuses a snap on a map whose lengths are not known, and that of a place which was probably mistyped.
pub fn check_snaps(snaps: &[Snap], raster: &Raster) -> Result<(), Failure> {
    if !snaps.is_empty() && spacing(&raster.grid).is_none() {
        whole_spacing(raster)?;
    }
    let slip =
        |Snap { role, place, .. }: &Snap| Failure::of_slip(raster, *role, place, &advice_for(place, raster)?);
    snaps.iter().find_map(slip).map_or(Ok(()), Err)
}

/// A note for each of the first snaps, and one for the rest.
pub fn snap_notes(snaps: &[Snap], raster: &Raster) -> Vec<String> {
    let (listed, rest) = snaps.split_at(snaps.len().min(LISTED_SNAPS));
    let note = |snap: &Snap| format!("{} {}", flag_of(snap.role), snap_in_words(snap, raster));
    let mut notes = Vec::from_iter(listed.iter().map(note));
    let cells = |snap: &&Snap| cells_apart(offset(snap, raster));
    if let Some(farthest) = rest.iter().max_by(|a, b| cells(a).total_cmp(&cells(b))) {
        let more =
            if rest.len() > 1 { format!(", the farthest of {} more", rest.len()) } else { String::new() };
        notes.push(note(farthest) + &more);
    }
    notes
}

/// As in "0,0 was moved 2.2 cells (67 m) to 1,2".
pub fn snap_in_words(snap: &Snap, raster: &Raster) -> String {
    let offset = offset(snap, raster);
    let cells = rounded(cells_apart(offset));
    let unit = if cells == "1" { "cell" } else { "cells" };
    let metres = on_the_earth(raster, snap.cell, offset).or_else(|| on_the_map(raster, snap.cell, offset));
    let metres = metres.map(|metres| format!(" ({} m)", rounded(metres)));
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

/// The metres from a cell to the one at an offset from it, unless the user has overruled the grid's coordinates.
fn on_the_earth(raster: &Raster, cell: Cell, [rows, cols]: [f64; 2]) -> Option<f64> {
    let georeference = raster.georeference.as_ref().filter(|_| raster.survey.cell_size.is_none())?;
    let (projection, row, col) = (raster.projection().ok()?, cell.row as f64 + 0.5, cell.col as f64 + 0.5);
    let lonlat = |position| projection.to_lonlat(georeference.xy_of(position));
    Some(geodesic(lonlat([row, col])?, lonlat([row + rows, col + cols])?))
}

/// The same, by the size of the cell halfway.
fn on_the_map(raster: &Raster, cell: Cell, [rows, cols]: [f64; 2]) -> Option<f64> {
    if raster.survey.system.is_none() && raster.survey.cell_size.is_none() {
        return None;
    }
    let halfway = |whole: &Georeference| {
        let mut part = whole.clone();
        [part.transform[0], part.transform[3]] =
            whole.xy_of([cell.row as f64 + 0.5 * rows, cell.col as f64 + 0.5 * cols]);
        part
    };
    let mut one = Raster {
        georeference: raster.georeference.as_ref().map(halfway),
        survey: raster.survey.clone(),
        ..Raster::new(Grid::new(1, 1, vec![0_u8]).ok()?, raster.format, "", Vec::new())
    };
    let on_globe = one.measure().ok()?.on_globe;
    let (width, height) = one.grid.cell_size()?;
    Some(libm::hypot(rows * height, cols * width)).filter(|&metres| !on_globe || metres < FARTHEST_ON_GLOBE)
}
