//! Starts, goals and places to avoid, from the plain forms of `gridford._places`.

use gridford::internal::soft::{self, Grow};
use gridford::{Mask, Place, Places, Snap};
use gridford_io::Raster;
use gridford_io::internal::{GivenPlace, Notice, snap_notes};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::source::Source;
use crate::wording::{in_python, raised};

/// From a list of strings, paths, `(row, col)` pairs and masks. `keyword` is what the list was given as.
pub fn read(
    given: &Bound<'_, PyAny>,
    keyword: &str,
    raster: &Raster,
    notes: &mut Vec<String>,
) -> PyResult<Places> {
    let mut places = Vec::new();
    for place in given.try_iter()? {
        let place = given_place(&place?, keyword, raster)?;
        let mut tell = |notice: Notice| notes.push(notice.into_message());
        places.soft_extend(place.on(raster, &mut tell).map_err(raised)?);
    }
    Ok(places.into())
}

pub fn given_place(place: &Bound<'_, PyAny>, keyword: &str, raster: &Raster) -> PyResult<GivenPlace> {
    if let Ok(text) = place.cast::<PyString>() {
        let refusal = |error: String| {
            PyValueError::new_err(format!("invalid value {place:?} for {keyword}: {}", in_python(&error)))
        };
        return text.to_cow()?.parse().map_err(refusal);
    }
    if !place.is_instance_of::<PyTuple>() {
        return place.extract().map(GivenPlace::File);
    }
    if place.len()? == 2 {
        return place.extract().map(|(row, col)| GivenPlace::Place(Place::At(row, col)));
    }
    let source = Source::new(place)?;
    let mask = source.mask(&format!("the {keyword} mask"))?;
    raster.check_aligned(&mask).map_err(raised)?;
    Ok(GivenPlace::Place(Mask::new(&mask.grid, "mask").into()))
}

/// A route's cells show how far a cell was moved, but not how far coordinates were.
pub fn notes_on(snaps: &[Snap], raster: &Raster) -> Vec<String> {
    let points = soft::collect(snaps.iter().filter(|snap| matches!(snap.place, Place::Named(_))).cloned());
    snap_notes(&points, raster)
}
