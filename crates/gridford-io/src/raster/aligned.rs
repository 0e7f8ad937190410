//! Whether two grids lie cell upon cell, and if not, how one lies over the other.

use super::overlay::Overlay;
use super::system::SAME_PLACE;
use crate::crs::{Crs, Reprojection, System};
use crate::prelude::*;

/// The share of a cell by which corners may differ. Text headers round the cell size, which adds up over a row.
const SLACK: f64 = 0.05;

impl Raster<'_> {
    /// Checks that `other` has the same rows and columns, and, where both files say so, lies in the same place.
    ///
    /// # Errors
    /// If the sizes, the systems or the transforms differ.
    pub fn check_aligned(&self, other: &Raster) -> Result<(), Error> {
        difference(other, self).map_or(Ok(()), |_| Err(self.not_aligned(other, "resample it to that grid")))
    }

    fn not_aligned(&self, other: &Raster, advice: impl Into<Message>) -> Error {
        let difference = difference(other, self).unwrap_or_default();
        let cause = format!("{} is not aligned with {}: {difference}", other.name, self.name);
        Error::new(message!("{cause}; {}", advice))
    }

    /// From its cells onto those of `layer`, and what a note should add about their systems.
    pub(super) fn overlay(&self, layer: &Raster) -> Result<(Overlay, String), Error> {
        let refuse = |advice: &str| Err(self.not_aligned(layer, advice));
        let (Some(own), Some(its)) = (&self.georeference, &layer.georeference) else {
            let plain = if self.georeference.is_none() { &self.name } else { &layer.name };
            return refuse(&format!("it cannot be resampled, since {plain} does not say where it lies"));
        };
        if self.is_a_chunk() || layer.is_a_chunk() {
            return refuse("nothing is resampled in chunks, so do that first, as with rio.reproject_match");
        }
        let (middle, both) = (its.middle_of(layer.size()), [layer, self]);
        let (reprojection, systems) = match (layer.srs.system, self.srs.system) {
            (Some(system), Some(_)) => {
                let crs = crs_of(layer, system);
                let reprojection = self.reprojection_from(&crs, &layer.name, middle)?;
                let named = its.epsg.map_or("its own system".into(), |code| format!("EPSG:{code}"));
                let systems =
                    if reprojection.is_identity() { String::new() } else { format!(" from {named}") };
                (reprojection, systems)
            }
            (first, second) => {
                let doubted = both.iter().find_map(|it| Some((&it.name, it.srs.doubt.as_ref()?)));
                if let Some((name, doubt)) = doubted {
                    let advice = format!("it cannot be resampled without the system of {name}, but {doubt}");
                    return refuse(&advice);
                }
                let (system, middles) = (first.or(second), [middle[0], own.middle_of(self.size())[0]]);
                let unnamed = &both[usize::from(first.is_some())].name;
                let systems = system.map(|_| format!(" as if in one system, since {unnamed} names none"));
                let system = system.unwrap_or(System::plane(1.0));
                (Reprojection::Same { system, middles }, systems.unwrap_or_default())
            }
        };
        Ok((Overlay { from: own.clone(), onto: its.clone(), reprojection: reprojection.reversed() }, systems))
    }

    /// The error for a layer that covers none of its cells.
    pub(super) fn missed_by(&self, layer: &Raster) -> Error {
        let both = [layer, self];
        let xy = |it: &Raster| Some(it.georeference.as_ref()?.middle_of(it.size()));
        let lonlat = |it: &Raster| it.projection().ok()?.to_lonlat(xy(it)?);
        let (axes, points) = match both.map(lonlat) {
            points @ [Some(_), Some(_)] => ("lonlat", points),
            _ => ("xy", both.map(xy)),
        };
        let [its, own] =
            points.map(|it| it.unwrap_or_default().map(|at| plain((at * 1e4).round() / 1e4)).join(","));
        let advice = match both.map(Raster::has_system) {
            [true, false] => message!("; give the system of {} with {}", &*self.name, option("crs")),
            [false, true] => "; it names no coordinate system, so save it with its own".into(),
            _ => Message::default(),
        };
        let cause = format!(
            "it covers no cell of {}: it lies around {axes}:{its}, and that grid around {axes}:{own}",
            self.name
        );
        ParseError::new(message!("{cause}{}", advice)).in_file(&layer.name)
    }
}

fn crs_of(raster: &Raster, system: System) -> Crs {
    let epsg = raster.georeference.as_ref().and_then(|place| place.epsg);
    Crs { epsg, source: raster.srs.source.clone(), ..Crs::unnamed(system) }
}

fn difference(found: &Raster, wanted: &Raster) -> Option<String> {
    difference_of_cells(found, wanted).or_else(|| difference_of_systems(found, wanted))
}

/// The same numbers may stand for other places, though no code shows it. Two spellings of one system differ a little.
fn difference_of_systems(found: &Raster, wanted: &Raster) -> Option<String> {
    let (place, (system, _)) = (found.georeference.as_ref()?, found.srs.system.zip(wanted.srs.system)?);
    let ((rows, cols), [width, height]) = (found.size(), wanted.georeference.as_ref()?.sides());
    let middle = place.middle_of((rows, cols));
    let reprojection = wanted.reprojection_from(&crs_of(found, system), &found.name, middle).ok()?;
    let slack = (SLACK * width.min(height)).max(SAME_PLACE / system.rough_metres());
    let moves = |share: &f64| {
        let xy = place.xy_of([share * rows as f64, share * cols as f64]);
        reprojection.apply(xy).is_none_or(|[x, y]| libm::hypot(x - xy[0], y - xy[1]) > slack)
    };
    (!reprojection.is_identity() && [0.25, 0.75].iter().any(moves)).then(|| "it is in another system".into())
}

fn difference_of_cells(found: &Raster, wanted: &Raster) -> Option<String> {
    let ((rows, cols), size) = (wanted.size(), found.size());
    if size != (rows, cols) {
        return Some(format!("it has {} by {} cells, not {rows} by {cols}", size.0, size.1));
    }
    let (found, wanted) = (found.georeference.as_ref()?, wanted.georeference.as_ref()?);
    if let Some((its, ours)) = found.epsg.zip(wanted.epsg).filter(|(its, ours)| its != ours) {
        return Some(format!("it is in EPSG:{its}, not EPSG:{ours}"));
    }
    let [width, height] = wanted.sides();
    let slack = SLACK * width.min(height);
    let pairs = found.corners(rows, cols).into_iter().zip(wanted.corners(rows, cols));
    let mut named = ["top-left", "top-right", "bottom-left", "bottom-right"].into_iter().zip(pairs);
    let (name, (its, ours)) = named.find(|(_, (a, b))| libm::hypot(a[0] - b[0], a[1] - b[1]) > slack)?;
    Some(format!("its {name} corner is at {},{}, not {},{}", its[0], its[1], ours[0], ours[1]))
}
