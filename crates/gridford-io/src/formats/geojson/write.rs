//! A route as GeoJSON (RFC 7946): the line, and then a point for each cell, or for each of its corners.

use std::io::{self, Write};

use geojson::{Feature, Geometry, GeometryValue, Position};
use gridford::internal::soft::{self, Grow};
use serde_json::json;

use crate::vector::{RouteView, Stop, rounded_degrees};

/// Each feature has a line of the file, and is made only when it is written.
pub(crate) fn write(out: &mut impl Write, route: RouteView, stops: &[Stop]) -> io::Result<()> {
    writeln!(out, r#"{{"type":"FeatureCollection","features":["#)?;
    serde_json::to_writer(&mut *out, &line(route, stops))?;
    for (step, stop) in stops.iter().enumerate() {
        writeln!(out, ",")?;
        serde_json::to_writer(&mut *out, &point(route, step, stop))?;
    }
    writeln!(out, "\n]}}")
}

fn line(route: RouteView, stops: &[Stop]) -> Feature {
    let value = stops.last().map(|stop| stop.value);
    let mut parts = cut(stops);
    let geometry = match parts.len() {
        0 | 1 => parts.pop().map(|coordinates| GeometryValue::LineString { coordinates }),
        _ => Some(GeometryValue::MultiLineString { coordinates: parts }),
    };
    let mut line = feature(geometry);
    line.set_property("rule", route.rule);
    line.set_property("reachable", value.is_some());
    line.set_property("value", value);
    if let Some(stamps) = route.stamps {
        line.set_property("depart", json!(stamps.first().map(|stamp| &stamp.time)));
        line.set_property("arrives", json!(stamps.last().map(|stamp| &stamp.time)));
    }
    line
}

fn point(route: RouteView, step: usize, stop: &Stop) -> Feature {
    let mut point = feature(stop.lonlat.map(GeometryValue::new_point));
    point.set_property("step", step);
    point.set_property("row", stop.cell.row);
    point.set_property("col", stop.cell.col);
    point.set_property("value", stop.value);
    if route.pass == Some(stop.cell) {
        point.set_property("pass", true);
    }
    if let Some(stamp) = stop.stamp {
        point.set_property("time", json!(stamp.time));
        point.set_property("wait", stamp.wait);
    }
    point
}

fn feature(geometry: Option<GeometryValue>) -> Feature {
    Feature { geometry: geometry.map(Geometry::new), ..Feature::default() }
}

/// The line in parts, none of which crosses the antimeridian. Each step goes the short way round.
fn cut(stops: &[Stop]) -> Vec<Vec<Position>> {
    let mut points = stops.iter().flat_map(|stop| stop.by_way_of.iter().copied().chain(stop.lonlat));
    let Some(mut last) = points.next() else { return Vec::new() };
    let (mut lines, mut line) = (Vec::new(), soft::with_capacity(stops.len()));
    line.push(last.into());
    for [lon, lat] in points {
        // A point on the antimeridian stays on the side from which it is reached.
        let lon = if lon.abs() == 180.0 { lon.copysign(last[0]) } else { lon };
        if (lon - last[0]).abs() > 180.0 {
            let side = 180_f64.copysign(last[0]);
            let share = (side - last[0]) / (lon + 2.0 * side - last[0]);
            let crossing = rounded_degrees(last[1] + share * (lat - last[1]));
            line.soft_extend((share > 0.0).then(|| [side, crossing].into()));
            lines.soft_push(std::mem::replace(&mut line, vec![[-side, crossing].into()]));
        }
        last = [lon, lat];
        line.soft_push(last.into());
    }
    // A line needs two points.
    lines.retain(|line| line.len() > 1);
    line.soft_extend((line.len() == 1).then(|| last.into()));
    lines.soft_push(line);
    lines
}
