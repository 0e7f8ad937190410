//! A route as GPX 1.1. It is a track, since devices take few points in a route of GPX's own. The legs of a passage
//! are few, so they are such a route too.

use std::collections::HashSet;
use std::io::{self, Write};

use crate::vector::{RouteView, Stop, Time, without_control_codes};
use crate::words::number::pause;
use crate::words::{Message, message, option};

const OPENING: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="gridford" xmlns="http://www.topografix.com/GPX/1/1">"#;

/// A route, with its own name if it has one.
type NamedRoute<'r> = (Option<&'r str>, RouteView<'r>, Vec<Stop<'r>>);

pub(crate) fn write(out: &mut impl Write, route: RouteView, stops: &[Stop]) -> io::Result<()> {
    writeln!(out, "{OPENING}")?;
    let [start, goal] = [(route.names[0], "start"), (route.names[1], "goal")].map(|it| it.0.unwrap_or(it.1));
    // The schema puts waypoints first, then routes, then tracks.
    let pass = stops.iter().find(|stop| Some(stop.cell) == route.pass);
    for (name, stop) in [(start, stops.first()), ("pass", pass), (goal, stops.last())] {
        stop.into_iter().try_for_each(|stop| waypoint(out, stop, name))?;
    }
    for stop in stops {
        if let Some(stamp) = stop.stamp.filter(|stamp| stamp.wait > 0.0) {
            waypoint(out, stop, &format!("wait {}", pause(stamp.wait)))?;
        }
    }
    if route.rule == "tide" && route.line.is_some() {
        writeln!(out, "  <rte>\n    <name>{}</name>", title(None, route))?;
        stops.iter().enumerate().try_for_each(|(number, stop)| route_points(out, number, stop))?;
        writeln!(out, "  </rte>")?;
    }
    track(out, &title(None, route), stops)?;
    writeln!(out, "</gpx>")
}

/// A track for each route, and a waypoint for each place where one ends. A start and a goal may have the same name.
pub(crate) fn write_all(out: &mut impl Write, tracks: &[NamedRoute]) -> io::Result<()> {
    writeln!(out, "{OPENING}")?;
    let mut written = HashSet::new();
    for (_, route, stops) in tracks {
        for (name, stop) in route.names.into_iter().zip([stops.first(), stops.last()]) {
            let end = name.zip(stop).filter(|(name, stop)| written.insert((*name, stop.cell)));
            if let Some((name, stop)) = end {
                let position = position(stop.lonlat.unwrap_or_default());
                writeln!(out, "  <wpt {position}><name>{}</name></wpt>", escaped(name))?;
            }
        }
    }
    tracks.iter().try_for_each(|(name, route, stops)| track(out, &title(*name, *route), stops))?;
    writeln!(out, "</gpx>")
}

fn track(out: &mut impl Write, title: &str, stops: &[Stop]) -> io::Result<()> {
    if stops.is_empty() {
        return Ok(());
    }
    writeln!(out, "  <trk>\n    <name>{title}</name>\n    <trkseg>")?;
    stops.iter().try_for_each(|stop| track_points(out, stop))?;
    writeln!(out, "    </trkseg>\n  </trk>")
}

/// It is escaped.
fn title(name: Option<&str>, route: RouteView) -> String {
    escaped(&match (name, route.names) {
        (Some(name), _) => name.into(),
        (_, [Some(start), Some(goal)]) => format!("{start} to {goal}"),
        _ => format!("gridford {}", route.rule),
    })
}

fn escaped(text: &str) -> String {
    without_control_codes(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Notes on what the route has, and its file cannot hold.
pub(crate) fn omissions(route: RouteView) -> impl Iterator<Item = Message> {
    let start = route.stamps.and_then(<[_]>::first).filter(|stamp| stamp.utc.is_none());
    let times = start.map(|stamp| match stamp.time {
        Time::Dated(_) => message!(
            "it holds no times, since GPX takes only UTC, and the table's zone is not known; {} gives it",
            option("time_zone")
        ),
        Time::Count(_) => "it holds no times, since the table has no dates".into(),
    });
    let heights = route.heights.filter(|heights| heights.values.is_empty() && !route.cells.is_empty());
    let note = "it holds no elevations, since the unit of the grid's heights is not known";
    times.into_iter().chain(heights.map(|_| note.into()))
}

fn waypoint(out: &mut impl Write, stop: &Stop, name: &str) -> io::Result<()> {
    point(out, "wpt", stop, &format!("{}<name>{}</name>", arrival(stop), escaped(name)), stop.value)
}

/// The end of the leg of this `number`, after any points that keep a plotter's straight lines on it. Many plotters show
/// only six letters of a name.
fn route_points(out: &mut impl Write, number: usize, stop: &Stop) -> io::Result<()> {
    for (part, &lonlat) in (1..).zip(&stop.by_way_of) {
        writeln!(out, "    <rtept {}><name>WP{:02}.{part}</name></rtept>", position(lonlat), number - 1)?;
    }
    // The point's own time is that of the arrival, and a long wait is told only to the minute.
    let wait = stop.stamp.filter(|stamp| stamp.wait > 0.0).map(|stamp| {
        let until = stamp.utc_after_wait.as_ref().map(|utc| format!(", until {utc}"));
        format!("<cmt>wait {}{}</cmt>", pause(stamp.wait), until.unwrap_or_default())
    });
    let inner = format!("{}<name>WP{number:02}</name>{}", arrival(stop), wait.unwrap_or_default());
    point(out, "rtept", stop, &inner, stop.value)
}

/// A wait has a point at each of its ends, so that the speed between points is the true one.
fn track_points(out: &mut impl Write, stop: &Stop) -> io::Result<()> {
    for &lonlat in &stop.by_way_of {
        writeln!(out, "      <trkpt {}/>", position(lonlat))?;
    }
    point(out, "trkpt", stop, &arrival(stop), stop.value)?;
    match stop.stamp.and_then(|stamp| Some((stamp.utc_after_wait.as_deref()?, stamp.wait))) {
        Some((utc, wait)) => point(out, "trkpt", stop, &time(utc), stop.value + wait),
        None => Ok(()),
    }
}

fn arrival(stop: &Stop) -> String {
    stop.stamp.and_then(|stamp| stamp.utc.as_deref()).map(time).unwrap_or_default()
}

fn time(utc: &str) -> String {
    format!("<time>{utc}</time>")
}

/// The running value is the point's description, which programs show, as they do not show extensions.
fn point(out: &mut impl Write, element: &str, stop: &Stop, inner: &str, value: f64) -> io::Result<()> {
    let indent = match element {
        "wpt" => "  ",
        "rtept" => "    ",
        _ => "      ",
    };
    let position = position(stop.lonlat.unwrap_or_default());
    let ele = stop.metres_high.map(|metres| format!("<ele>{metres}</ele>")).unwrap_or_default();
    writeln!(out, "{indent}<{element} {position}>{ele}{inner}<desc>{value}</desc></{element}>")
}

/// The schema's longitudes stop short of 180.
fn position([lon, lat]: [f64; 2]) -> String {
    format!(r#"lat="{lat}" lon="{}""#, if lon == 180.0 { -lon } else { lon })
}
