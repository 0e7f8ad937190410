//! A route's file, in the format that its name asks for. None holds any text of the user's.

use std::path::{Path, PathBuf};

use super::output_path::{Draft, OutputPath, format_of};
use crate::crs::Projection;
use crate::formats::{geojson, gpx};
use crate::prelude::*;
use crate::tables;
use crate::vector::{RouteView, Stop, rounded_degrees};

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
        let projection = match raster.projection() {
            Err(error) if self.format != RouteFormat::Csv => {
                let cause = "this format needs longitude and latitude, though .csv does not";
                return Err(self.target.refusal(message!("{cause}. {}", error.message())));
            }
            projection => projection.ok(),
        };
        Ok(Self { georeference: raster.georeference.clone(), projection, ..self })
    }

    pub fn draft(&self, route: RouteView, notes: &mut Vec<Message>) -> Result<Draft<'_>, Error> {
        let steps = route.cells.iter().zip(route.values).enumerate();
        let stops = soft::collect(steps.map(|(step, (&cell, &value))| {
            let xy = self.georeference.as_ref().map(|place| place.centre_of(cell));
            let lonlat =
                xy.and_then(|xy| Some(self.projection.as_ref()?.to_lonlat(xy)?.map(rounded_degrees)));
            let metres_high = route.heights.and_then(|heights| heights.metres_at(step));
            Stop {
                cell,
                value,
                metres_high,
                stamp: route.stamps.and_then(|stamps| stamps.get(step)),
                xy,
                lonlat,
            }
        }));
        if self.format == RouteFormat::Gpx {
            notes.extend(gpx::omissions(route).map(|note| self.target.refusal(note).message().clone()));
        }
        if let Some(lost) = stops.iter().find(|stop| stop.lonlat.is_none() && self.format != RouteFormat::Csv)
        {
            let cause = format!("by the grid's coordinate system, cell {} is not on the Earth", lost.cell);
            let cause = message!("{cause}; give the right system with {}", option("crs"));
            return Err(self.target.refusal(cause));
        }
        let (has_xy, has_lonlat) = (self.georeference.is_some(), self.projection.is_some());
        self.target.draft(|out| match self.format {
            RouteFormat::Csv => tables::route::write(out, route, &stops, has_xy, has_lonlat),
            RouteFormat::GeoJson => geojson::write(out, route, &stops),
            RouteFormat::Gpx => gpx::write(out, route, &stops),
        })
    }
}
