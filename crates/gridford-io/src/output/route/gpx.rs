//! A route as GPX 1.1. It is a track, since devices take few points in a route of GPX's own.

use std::io::{self, Write};

use super::{Stop, Way};

pub(super) fn write(out: &mut impl Write, way: Way, stops: &[Stop]) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<gpx version="1.1" creator="gridford" xmlns="http://www.topografix.com/GPX/1/1">"#)?;
    // The schema puts waypoints before tracks.
    let pass = stops.iter().find(|stop| Some(stop.cell) == way.pass);
    for (name, stop) in [("start", stops.first()), ("pass", pass), ("goal", stops.last())] {
        if let Some(stop) = stop {
            point(out, "  ", "wpt", stop, &format!("<name>{name}</name>"))?;
        }
    }
    if !stops.is_empty() {
        writeln!(out, "  <trk>\n    <name>gridford {}</name>\n    <trkseg>", way.rule)?;
        stops.iter().try_for_each(|stop| point(out, "      ", "trkpt", stop, ""))?;
        writeln!(out, "    </trkseg>\n  </trk>")?;
    }
    writeln!(out, "</gpx>")
}

/// The running value is the point's description, which programs show, as they do not show extensions.
fn point(out: &mut impl Write, indent: &str, element: &str, stop: &Stop, name: &str) -> io::Result<()> {
    let [lon, lat] = stop.lonlat.unwrap_or_default();
    // The schema's longitudes stop short of 180.
    let lon = if lon == 180.0 { -lon } else { lon };
    writeln!(
        out,
        r#"{indent}<{element} lat="{lat}" lon="{lon}">{name}<desc>{}</desc></{element}>"#,
        stop.value
    )
}
