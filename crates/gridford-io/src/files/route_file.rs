//! A route's file, in the format that its name asks for.

use std::path::{Path, PathBuf};

use super::output_path::{Draft, OutputPath, format_of};
use crate::crs::Projection;
use crate::formats::{geojson, gpx};
use crate::prelude::*;
use crate::tables;
use crate::vector::{LineView, RouteView, Stop, add_curve, rounded_degrees};

#[derive(Clone, Copy, PartialEq)]
enum RouteFormat {
    Csv,
    GeoJson,
    Gpx,
}

const ENDINGS: [(&str, RouteFormat); 4] = [
    ("csv", RouteFormat::Csv),
    ("gpx", RouteFormat::Gpx),
    ("geojson", RouteFormat::GeoJson),
    ("json", RouteFormat::GeoJson),
];

pub struct RouteFile {
    pub target: OutputPath,
    format: RouteFormat,
    georeference: Option<Georeference>,
    projection: Option<Projection>,
}

impl RouteFile {
    pub fn prepare(path: &Path, inputs: &[PathBuf]) -> Result<Self, Error> {
        let (format, target) =
            (format_of(path, "a route's file", &ENDINGS)?, OutputPath::check(path, inputs)?);
        Ok(Self { target, format, georeference: None, projection: None })
    }

    pub fn over(self, raster: &Raster) -> Result<Self, Error> {
        let projection = match self.format {
            RouteFormat::Csv => raster.projection().ok(),
            RouteFormat::GeoJson | RouteFormat::Gpx => Some(self.target.projection_of(raster)?),
        };
        Ok(Self { georeference: raster.georeference.clone(), projection, ..self })
    }

    /// Whether a path asks for a layer of lines, which is a [`LayerFile`](super::layer_file::LayerFile)'s to write.
    ///
    /// A GeoPackage is always one. Of `many` routes, all but GPX are.
    pub fn is_a_layer(path: &Path, many: bool) -> Result<bool, Error> {
        let own = ENDINGS.map(|(ending, format)| (ending, many && format != RouteFormat::Gpx));
        format_of(path, "a route's file", &[&own[..], &[("gpkg", true)]].concat())
    }

    pub fn draft(&self, route: RouteView, notes: &mut Vec<Message>) -> Result<Draft<'_>, Error> {
        let stops = self.stops(route, notes)?;
        let (has_xy, has_lonlat) = (self.georeference.is_some(), self.projection.is_some());
        self.target.draft(|out| match self.format {
            RouteFormat::Csv => tables::route::write(out, route, &stops, has_xy, has_lonlat),
            RouteFormat::GeoJson => geojson::write(out, route, &stops),
            RouteFormat::Gpx => gpx::write(out, route, &stops),
        })
    }

    /// Many routes as GPX, each with any name of its own.
    pub fn draft_tracks<'r>(
        &self,
        routes: impl Iterator<Item = (Option<&'r str>, RouteView<'r>)>,
        notes: &mut Vec<Message>,
    ) -> Result<Draft<'_>, Error> {
        let mut tracks = Vec::new();
        for (name, route) in routes.filter(|(_, route)| !route.cells.is_empty()) {
            // What the first lacks, they all lack.
            let mut omissions = Vec::new();
            tracks.soft_push((name, route, self.stops(route, &mut omissions)?));
            notes.extend(omissions.into_iter().filter(|_| tracks.len() == 1));
        }
        self.target.draft(|out| gpx::write_all(out, &tracks))
    }

    fn stops<'r>(&self, route: RouteView<'r>, notes: &mut Vec<Message>) -> Result<Vec<Stop<'r>>, Error> {
        let stops = match route.line.filter(|_| self.format != RouteFormat::Csv) {
            Some(line) => self.corners(route, line),
            None => soft::collect(route.cells.iter().zip(route.values).enumerate().map(
                |(step, (cell, &value))| self.stop(route, step, [cell.row as f64, cell.col as f64], value),
            )),
        };
        if self.format == RouteFormat::Gpx {
            notes.extend(gpx::omissions(route).map(|note| self.target.refusal(note).message().clone()));
        }
        if let Some(lost) = stops.iter().find(|stop| stop.lonlat.is_none() && self.format != RouteFormat::Csv)
        {
            let cause = format!("by the grid's coordinate system, cell {} is not on the Earth", lost.cell);
            let cause = message!("{cause}; give the right system with {}", option("crs"));
            return Err(self.target.refusal(cause));
        }
        Ok(stops)
    }

    /// Whole rows and columns are the centres of cells.
    fn stop<'r>(&self, route: RouteView<'r>, step: usize, at: [f64; 2], value: f64) -> Stop<'r> {
        Stop {
            cell: Cell { row: at[0].round() as usize, col: at[1].round() as usize },
            value,
            metres_high: route.heights.and_then(|heights| heights.metres_at(step)),
            stamp: route.stamps.and_then(|stamps| stamps.get(step)),
            xy: self.xy(at),
            lonlat: self.lonlat(at),
            by_way_of: Vec::new(),
        }
    }

    fn xy(&self, at: [f64; 2]) -> Option<[f64; 2]> {
        Some(self.georeference.as_ref()?.xy_of(at.map(|at| at + 0.5)))
    }

    fn lonlat(&self, at: [f64; 2]) -> Option<[f64; 2]> {
        Some(self.projection.as_ref()?.to_lonlat(self.xy(at)?)?.map(rounded_degrees))
    }

    fn corners<'r>(&self, route: RouteView<'r>, line: LineView) -> Vec<Stop<'r>> {
        let columns = line.columns as f64;
        let on_the_grid = |[row, col]: [f64; 2]| [row, col - ((col + 0.5) / columns).floor() * columns];
        // Stamps are those of cells. The ends of legs are among those, in the same order.
        let mut stamped = route.cells.iter().zip(route.values).zip(route.stamps.unwrap_or_default());
        soft::collect(line.corners.iter().zip(line.values).enumerate().map(|(step, (&corner, &value))| {
            let mut stop = self.stop(route, step, on_the_grid(corner), value);
            stop.stamp = stamped.find(|(at, _)| *at == (&stop.cell, &value)).map(|(_, stamp)| stamp);
            let ends = [line.corners[step.saturating_sub(1)], corner];
            add_curve(ends, &|at| self.lonlat(on_the_grid(at)), &mut stop.by_way_of);
            stop
        }))
    }
}
