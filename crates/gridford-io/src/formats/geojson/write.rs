//! A route as GeoJSON (RFC 7946): the line, and then a point for each cell.

use std::io::{self, Write};

use gridford::internal::soft::Grow;
use serde::Serialize;
use serde_json::json;

use crate::vector::{Stop, Way, rounded_degrees};

pub(crate) fn write(out: &mut impl Write, way: Way, stops: &[Stop]) -> io::Result<()> {
    let value = stops.last().map(|stop| stop.value);
    let mut properties = json!({"rule": way.rule, "reachable": value.is_some(), "value": value});
    if let Some(stamps) = way.stamps {
        properties["depart"] = json!(stamps.first().map(|stamp| &stamp.time));
        properties["arrives"] = json!(stamps.last().map(|stamp| &stamp.time));
    }
    writeln!(out, r#"{{"type":"FeatureCollection","features":["#)?;
    write!(out, r#"{{"type":"Feature","properties":{properties},"geometry":"#)?;
    match &cut(stops.iter().filter_map(|stop| stop.lonlat))[..] {
        [] => write!(out, "null}}")?,
        [line] => end_with_lines(out, "LineString", line)?,
        lines => end_with_lines(out, "MultiLineString", lines)?,
    }
    for (step, stop) in stops.iter().enumerate() {
        let mut properties =
            json!({"step": step, "row": stop.cell.row, "col": stop.cell.col, "value": stop.value});
        if way.pass == Some(stop.cell) {
            properties["pass"] = true.into();
        }
        if let Some(stamp) = stop.stamp {
            properties["time"] = json!(stamp.time);
            properties["wait"] = stamp.wait.into();
        }
        let geometry = json!({"type": "Point", "coordinates": stop.lonlat});
        write!(out, ",\n{{\"type\":\"Feature\",\"properties\":{properties},\"geometry\":{geometry}}}")?;
    }
    writeln!(out, "\n]}}")
}

/// Ends a feature with its geometry. A long route would be many times its size as a tree of JSON values.
fn end_with_lines(out: &mut impl Write, kind: &str, coordinates: &[impl Serialize]) -> io::Result<()> {
    write!(out, r#"{{"coordinates":"#)?;
    serde_json::to_writer(&mut *out, coordinates)?;
    write!(out, r#","type":"{kind}"}}}}"#)
}

/// The line in parts, none of which crosses the antimeridian. Each step goes the short way round.
fn cut(mut points: impl Iterator<Item = [f64; 2]>) -> Vec<Vec<[f64; 2]>> {
    let Some(mut last) = points.next() else { return Vec::new() };
    let (mut lines, mut line) = (Vec::new(), vec![last]);
    for [lon, lat] in points {
        // A point on the antimeridian stays on the side from which it is reached.
        let lon = if lon.abs() == 180.0 { lon.copysign(last[0]) } else { lon };
        if (lon - last[0]).abs() > 180.0 {
            let side = 180_f64.copysign(last[0]);
            let share = (side - last[0]) / (lon + 2.0 * side - last[0]);
            let crossing = rounded_degrees(last[1] + share * (lat - last[1]));
            line.soft_extend((share > 0.0).then_some([side, crossing]));
            lines.soft_push(std::mem::replace(&mut line, vec![[-side, crossing]]));
        }
        last = [lon, lat];
        line.soft_push(last);
    }
    // A line needs two points.
    lines.retain(|line| line.len() > 1);
    line.soft_extend((line.len() == 1).then_some(last));
    lines.soft_push(line);
    lines
}
