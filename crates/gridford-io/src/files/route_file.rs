//! A route's file, in the format that its name asks for. None holds any text of the user's.

use std::io;
use std::path::{Path, PathBuf};

use gridford::Cell;
use gridford::internal::soft;

use super::target::{Draft, Target, format_of};
use crate::crs::Projection;
use crate::error::Error;
use crate::formats::{geojson, gpx};
use crate::message;
use crate::raster::{Georeference, Raster};
use crate::tables;
use crate::vector::{Stamp, Stop, Time, Way, rounded_degrees};
use crate::words::{Message, option};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Csv,
    GeoJson,
    Gpx,
}

const KINDS: [(&str, Kind); 4] =
    [("csv", Kind::Csv), ("gpx", Kind::Gpx), ("geojson", Kind::GeoJson), ("json", Kind::GeoJson)];

#[doc(hidden)]
pub struct RouteFile {
    pub target: Target,
    kind: Kind,
    georeference: Option<Georeference>,
    projection: Option<Projection>,
}

impl RouteFile {
    pub fn prepare(path: &Path, inputs: &[PathBuf]) -> Result<Self, Error> {
        let (kind, target) = (format_of(path, "a route's file", &KINDS)?, Target::check(path, inputs)?);
        Ok(Self { target, kind, georeference: None, projection: None })
    }

    pub fn over(self, raster: &Raster) -> Result<Self, Error> {
        let projection = match raster.projection() {
            Err(error) if self.kind != Kind::Csv => {
                let cause = "this format needs longitude and latitude, though .csv does not";
                return Err(self.target.refusal(message!("{cause}. {}", error.message())));
            }
            projection => projection.ok(),
        };
        Ok(Self { georeference: raster.georeference.clone(), projection, ..self })
    }

    pub fn draft(&self, way: Way, notes: &mut Vec<Message>) -> Result<Draft<'_>, Error> {
        let stamp = |step: usize| way.stamps.and_then(|stamps| stamps.get(step));
        let steps = way.cells.iter().zip(way.values).enumerate();
        let stops = soft::collect(steps.map(|(step, (&cell, &value))| Stop {
            metres_high: way.heights.and_then(|heights| heights.metres_at(step)),
            ..self.stop(cell, value, stamp(step))
        }));
        if let Some(Stamp { time, utc: None, .. }) = stamp(0).filter(|_| self.kind == Kind::Gpx) {
            let cause = match time {
                Time::Dated(_) => {
                    message!(
                        "GPX takes only UTC, and the table's zone is not known; {} gives it",
                        option("time_zone")
                    )
                }
                Time::Count(_) => "the table has no dates".into(),
            };
            notes.push(self.target.refusal(message!("it holds no times, since {}", cause)).message().clone());
        }
        if self.kind == Kind::Gpx && way.heights.is_some_and(|heights| heights.values.len() < stops.len()) {
            let cause = "it holds no elevations, since the unit of the grid's heights is not known";
            notes.push(self.target.refusal(cause).message().clone());
        }
        if let Some(lost) = stops.iter().find(|stop| stop.lonlat.is_none() && self.kind != Kind::Csv) {
            let cause = format!("by the grid's coordinate system, cell {} is not on the Earth", lost.cell);
            return Err(self
                .target
                .refusal(message!("{cause}; give the right system with {}", option("crs"))));
        }
        self.target.draft(|out| -> io::Result<()> {
            match self.kind {
                Kind::Csv => tables::route::write(
                    out,
                    way,
                    &stops,
                    self.georeference.is_some(),
                    self.projection.is_some(),
                ),
                Kind::GeoJson => geojson::write(out, way, &stops),
                Kind::Gpx => gpx::write(out, way, &stops),
            }
        })
    }

    fn stop<'r>(&self, cell: Cell, value: f64, stamp: Option<&'r Stamp>) -> Stop<'r> {
        let xy = self
            .georeference
            .as_ref()
            .map(|place| place.xy_of([cell.row as f64 + 0.5, cell.col as f64 + 0.5]));
        let lonlat = self.projection.as_ref().zip(xy).and_then(|(projection, xy)| projection.to_lonlat(xy));
        Stop {
            cell,
            value,
            metres_high: None,
            stamp,
            xy,
            lonlat: lonlat.map(|lonlat| lonlat.map(rounded_degrees)),
        }
    }
}
