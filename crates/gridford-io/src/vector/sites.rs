//! From a layer's features to sites on a grid.
//!
//! Each point is a site, and so are the lines and polygons of each feature together. A start or goal keeps its place
//! in that order even if it marks no cell, so that its number is the same on every grid.

use std::ops::Range;
use std::sync::Arc;

use gridford::Place;
use gridford::internal::site_mask;

use super::clip::Bounds;
use super::features::{Feature, Features, LayerSystem, PartKind, Xy};
use super::locator::Locator;
use super::lonlat::span_of;
use super::overlay::{Clipped, FeatureOverlay};
use super::point::{Axes, Point};
use super::rasterize::{CellRun, cells_of};
use crate::crs::{Crs, Reprojection, System};
use crate::prelude::*;

/// A layer may cover the grid this many times over, and [`SPARE_CELLS`] more. Beyond that, the work would be out of
/// all proportion to the file and the grid.
const MOST_COVERS: usize = 32;
const SPARE_CELLS: usize = 4_000_000;

const WGS_84: u32 = 4326;

/// A site's place and its words, beside its cells.
const SITE_BYTES: usize = 256;

/// One point, or the lines and polygons of one feature.
pub struct NamedSite {
    /// Messages call it by its file, its number there and its name.
    pub place: Place,
    /// As the file has them, so not yet safe to print.
    pub name: Option<String>,
    pub value: Option<String>,
    /// The column of ids from which it has its name, if that was not asked for.
    pub id_column: Option<Arc<str>>,
    /// On a grid in chunks, the place of lines and polygons lists no cells, and these stand for them.
    pub runs: Option<CoveredRuns>,
}

pub struct CoveredRuns {
    /// The name of the site's layer.
    pub layer: Arc<str>,
    /// Cells of one row each, by their numbers in the whole grid. They may overlap.
    pub runs: Vec<Range<u64>>,
}

impl From<Place> for NamedSite {
    fn from(place: Place) -> Self {
        Self { place, name: None, value: None, id_column: None, runs: None }
    }
}

/// A layer, and the way from its coordinates to a grid's.
struct Placer<'p> {
    features: &'p Features<'p>,
    file: Arc<str>,
    raster: &'p Raster<'p>,
    locator: Locator<'p>,
    bounds: Bounds,
}

/// With the notes on them. `file` stands for the layer in messages.
pub(crate) fn sites_of(
    features: &Features,
    file: &str,
    raster: &Raster,
) -> Result<(Vec<NamedSite>, Vec<Message>), Error> {
    features.check().map_err(|fault| fault.in_file(file))?;
    let bounds = Bounds::of(features.corners.iter().copied());
    let placer =
        Placer { features, file: printable(file).into(), raster, locator: Locator::new(raster), bounds };
    let mut notes = features.notes.clone();
    let sites = placer.sites(&mut notes)?;
    Ok((sites, notes.into_iter().map(|note| message!("{}: {}", &*placer.file, note)).collect()))
}

impl Placer<'_> {
    fn refusal(&self, cause: impl Into<Message>) -> Error {
        ParseError::new(cause).in_file(&self.file)
    }

    fn sites(&self, notes: &mut Vec<Message>) -> Result<Vec<NamedSite>, Error> {
        let (Features { selection, all, .. }, (rows, cols)) = (self.features, self.raster.size());
        let kinds = |feature| self.features.parts_of(feature).map(|part| part.0);
        let is_shape = |kind| kind != PartKind::Points && !(selection.is_outline && kind == PartKind::Line);
        let has_shapes = all.iter().flat_map(kinds).any(is_shape);
        if selection.is_outline && !has_shapes {
            return Err(self.refusal("it has no polygons, so it has no outlines"));
        }
        let reprojection = self.reprojection(has_shapes)?;
        let reprojection = reprojection.as_ref();
        let mut shapes = if has_shapes { self.runs(reprojection)? } else { Vec::new() }.into_iter();
        let (mut sites, mut empty, mut outside, mut is_met) = (Vec::new(), Vec::new(), Vec::new(), false);
        let ids = self.features.ids();
        for feature in all {
            let name = feature.name.as_ref().or(ids.map(|ids| &ids.1[feature.index]));
            let (runs, mut add) = (shapes.next().unwrap_or_default(), |place, runs| {
                soft::expect(SITE_BYTES + 3 * name.map_or(0, String::len));
                sites.soft_push(NamedSite {
                    place,
                    name: name.cloned(),
                    id_column: ids.map(|ids| ids.0.clone()),
                    value: feature.value.clone(),
                    runs,
                });
            });
            let is_used = |part: &(PartKind, _)| part.0 == PartKind::Points && !selection.is_outline;
            let (mut is_inside, mut has_any) = (!runs.is_empty(), false);
            for &xy in self.features.parts_of(feature).filter(is_used).flat_map(|part| part.1) {
                let point = self.point(xy, reprojection, feature)?;
                has_any = true;
                let has_cell = self.locator.cell_inside(point).is_some();
                // A start or goal that is outside is refused or snapped later, by itself.
                is_inside |= has_cell || selection.are_ends;
                is_met |= has_cell || (selection.are_ends && self.is_judged_alone(point));
                if has_cell || selection.are_ends {
                    let name = format!("{} ({}, {})", self.shown(point), self.file, self.label(feature));
                    add(self.locator.place(point, name)?, None);
                }
            }
            if kinds(feature).any(is_shape) {
                (has_any, is_met) = (true, is_met || !runs.is_empty());
                if !runs.is_empty() || selection.are_ends {
                    let name = format!("{} ({})", self.file, self.label(feature));
                    let (cells, runs) = match self.raster.is_a_chunk() {
                        true => (Vec::new(), Some(CoveredRuns { layer: self.file.clone(), runs })),
                        false => (cells_of(runs, |cell| cell as u32), None),
                    };
                    add(site_mask(name, self.file.clone(), (rows, cols), cells).into(), runs);
                }
            }
            if !is_inside {
                if has_any { &mut outside } else { &mut empty }.soft_push(feature.number);
            }
        }
        if !is_met {
            return Err(self.misses(reprojection));
        }
        let lack = if selection.is_outline { "no polygon" } else { "no geometry" };
        notes.extend(self.skipped(&empty, [&format!("has {lack}"), &format!("have {lack}")]));
        notes.extend(self.skipped(&outside, ["lies outside the grid", "lie outside the grid"]));
        notes.extend(self.assumption());
        Ok(sites)
    }

    fn label(&self, feature: &Feature) -> String {
        let name = feature.name.as_ref().map(|name| format!(", {}", quoted(name))).unwrap_or_default();
        format!("{} {}{name}", self.features.noun, feature.number)
    }

    fn skipped(&self, numbers: &[usize], [one, several]: [&str; 2]) -> Option<Message> {
        let ((first, others), noun) = (numbers.split_first()?, self.features.noun);
        Some(match others.len() {
            0 => message!("skipped {noun} {first}, which {one}"),
            more => message!("skipped {noun} {first} and {more} more, which {several}"),
        })
    }

    /// What is taken for granted of a layer that names no system, where the grid does or has no coordinates.
    fn assumption(&self) -> Option<Message> {
        let grid = &*self.raster.name;
        match (&self.features.system, &self.raster.georeference) {
            (LayerSystem::Unstated, None) => {
                Some(message!("read x as the column and y as the row, since {grid} has no coordinates"))
            }
            (LayerSystem::Unstated, _) if self.raster.has_system() => Some(message!(
                "it names no coordinate system, so it is taken to be in that of {grid}, which it overlaps"
            )),
            _ => None,
        }
    }

    fn crs(&self) -> Option<Crs> {
        match &self.features.system {
            LayerSystem::Axes(Axes::LonLat) => Crs::with_code(WGS_84),
            LayerSystem::Crs(crs) => Some((**crs).clone()),
            _ => None,
        }
    }

    /// It is `None` if the coordinates are the grid's, or only points in WGS 84, which the locator finds.
    fn reprojection(&self, has_shapes: bool) -> Result<Option<Reprojection>, Error> {
        let Some(crs) =
            self.crs().filter(|crs| has_shapes || crs.epsg != Some(WGS_84) || !self.raster.has_system())
        else {
            return Ok(None);
        };
        if !self.raster.has_system() {
            let cause = self.raster.projection().err().map(|error| error.message().clone());
            let spans =
                format!("{} lies from {}, and the grid from {}", self.file, self.span(), self.grid_span());
            return Err(Error::new(message!("{}. {spans}", cause)));
        }
        self.raster.reprojection_from(&crs, &self.file, self.bounds.middle()).map(Some)
    }

    /// Without a system of the layer's own, they are taken to be the grid's.
    fn axes(&self) -> Axes {
        match &self.features.system {
            LayerSystem::OfGrid | LayerSystem::Unstated if self.raster.georeference.is_none() => Axes::RowCol,
            LayerSystem::Axes(axes) => *axes,
            LayerSystem::Crs(crs) if crs.epsg == Some(WGS_84) => Axes::LonLat,
            _ => Axes::Xy,
        }
    }

    fn point(&self, xy: Xy, reprojection: Option<&Reprojection>, feature: &Feature) -> Result<Point, Error> {
        let axes = self.axes();
        let numbers = match axes {
            Axes::RowCol if matches!(self.features.system, LayerSystem::Axes(_)) => Some(xy),
            Axes::RowCol => Some([xy[1].floor(), xy[0].floor()]),
            Axes::LonLat => Some(xy),
            Axes::Xy => reprojection.map_or(Some(xy), |it| it.apply(xy)),
        };
        match numbers {
            Some(numbers) => Ok(Point { axes, numbers }),
            None if !self.features.selection.are_ends => Ok(Point { axes, numbers: [f64::NAN; 2] }),
            None => {
                let (label, [x, y], grid) = (self.label(feature), xy.map(plain), &self.raster.name);
                Err(self.refusal(format!("{label} is at {x},{y}, which is nowhere on the map of {grid}")))
            }
        }
    }

    /// A point that was not typed is rounded, to a centimetre or less.
    fn shown(&self, point: Point) -> Point {
        if let LayerSystem::Axes(_) = self.features.system {
            return point;
        }
        Point { numbers: point.numbers.map(rounded), ..point }
    }

    /// Whether a point outside the grid may be snapped, or has advice of its own that says more than the layer's.
    fn is_judged_alone(&self, point: Point) -> bool {
        match self.features.system {
            LayerSystem::Axes(_) => true,
            LayerSystem::Crs(_) | LayerSystem::OfGrid => self.locator.is_near_or_mistyped(point),
            LayerSystem::Unstated => false,
        }
    }

    /// The cells of each feature's lines and polygons.
    fn runs(&self, reprojection: Option<&Reprojection>) -> Result<Vec<Vec<CellRun>>, Error> {
        let cells = Georeference { transform: [0.0, 1.0, 0.0, 0.0, 0.0, 1.0], epsg: None };
        let (georeference, size) = (self.raster.georeference.as_ref().unwrap_or(&cells), self.raster.size());
        let period = self.crs().map(|crs| crs.system).or(self.raster.srs.system).and_then(System::period);
        let overlay = FeatureOverlay::new(georeference, size, reprojection, period, self.bounds);
        let clip = |feature| -> Clipped {
            soft::expect(SITE_BYTES);
            overlay.clip(&soft::collect(self.features.parts_of(feature)), self.features.selection.is_outline)
        };
        let most = MOST_COVERS * size.0 * size.1 + SPARE_CELLS;
        let too_much = |what: &str| {
            let limit = format!("{MOST_COVERS} times the grid's cells, and {SPARE_CELLS} more");
            self.refusal(format!(
                "its {what} more than {most} cells, and the limit is {limit}; dissolve or simplify them"
            ))
        };
        // Clipping twice costs less than keeping what is clipped, and lets the refusal come before any projecting.
        if self.features.all.iter().map(|feature| overlay.length(&clip(feature))).sum::<f64>() > most as f64 {
            return Err(too_much("lines and outlines run through"));
        }
        let (mut all, mut marked) = (soft::with_capacity(self.features.all.len()), 0);
        for feature in &self.features.all {
            let runs = overlay.runs(&clip(feature)).ok_or_else(|| {
                let (label, grid) = (self.label(feature), &self.raster.name);
                self.refusal(format!(
                    "{label} reaches beyond the edge of the map of {grid}; crop it to the grid"
                ))
            })?;
            marked += runs.iter().map(|run| (run.end - run.start) as usize).sum::<usize>();
            if marked > most {
                return Err(too_much("features together mark"));
            }
            all.push(runs);
        }
        Ok(all)
    }

    fn grid_span(&self) -> String {
        let (rows, cols) = self.raster.size();
        match &self.raster.georeference {
            Some(place) => span(Bounds::of(place.corners(rows, cols)), Axes::Xy),
            None => format!("the cell 0,0 to {},{}", rows.max(1) - 1, cols.max(1) - 1),
        }
    }

    /// In the layer's own coordinates.
    fn span(&self) -> String {
        let is_named = matches!(self.features.system, LayerSystem::Axes(_)) || self.axes() == Axes::LonLat;
        span(self.bounds, if is_named { self.axes() } else { Axes::Xy })
    }

    fn misses(&self, reprojection: Option<&Reprojection>) -> Error {
        let in_degrees = || {
            let Bounds { low, high } = self.bounds;
            let corners = [low, high, [low[0], high[1]], [high[0], low[1]]];
            let projection = self.raster.projection().ok().filter(|_| self.crs().is_some())?;
            let lonlat = |xy| match self.axes() {
                Axes::LonLat => Some(xy),
                _ => projection.to_lonlat(reprojection?.apply(xy)?),
            };
            let corners = corners.into_iter().map(lonlat).collect::<Option<Vec<_>>>()?;
            Some((span(Bounds::of(corners), Axes::LonLat), span_of(self.raster)?))
        };
        let own = || {
            let is_of_another_system = reprojection.is_some_and(|it| !it.is_identity());
            let suffix = if is_of_another_system { " in its own system" } else { "" };
            let grid = span_of(self.raster).filter(|_| is_of_another_system);
            (self.span() + suffix, grid.unwrap_or(self.grid_span()))
        };
        let ((layer, grid), name) = (in_degrees().unwrap_or_else(own), &self.raster.name);
        let is_unstated = matches!(self.features.system, LayerSystem::Unstated) && self.raster.has_system();
        let is_beyond_a_pole = self.axes() == Axes::LonLat && self.bounds.middle()[1].abs() > 90.0;
        let advice = if is_beyond_a_pole {
            Some("; no latitude is beyond 90, so it is in another system, or its axes are swapped")
        } else {
            is_unstated.then_some("; it names no coordinate system, so save it with the one that it is in")
        };
        self.refusal(message!("it misses the grid: it lies from {layer}, and {name} from {grid}{}", advice))
    }
}

/// Beyond 360 it is no angle.
fn rounded(number: f64) -> f64 {
    let scale = if number.abs() > 360.0 { 1e2 } else { 1e7 };
    (number * scale).round() / scale + 0.0
}

fn span(bounds: Bounds, axes: Axes) -> String {
    let [low, high] = [bounds.low, bounds.high].map(|corner| Point { axes, numbers: corner.map(rounded) });
    format!("{low} to {high}")
}
