//! From well-known text to a PROJ string, by `proj4wkt`. What that would pass over is refused, since it may move the map.

use proj4wkt::wkt_to_projstring;

use super::datum::datum_named;
use super::epsg::definition;
use super::proj::Proj;
use super::wkt_tree::Node;
use crate::words::{quoted, simplified};

const UNREADABLE: &str = "its WKT cannot be made out";

/// No projection has half as many, and each is tried by itself.
const MOST_PARAMETERS: usize = 24;

/// Maps that take an ellipsoid's latitudes through the formulas for a sphere, which WKT 1 has no way to say.
const SPHERICAL: [&str; 4] = ["usnationalatlas", "easegridnorth", "easegridsouth", "easegridglobal"];

/// An error is a clause on why there is none.
pub(crate) fn wkt_as_proj(text: &str) -> Result<String, String> {
    let root = Node::parse(text).ok_or(UNREADABLE)?;
    let system = root.horizontal().ok_or(UNREADABLE)?;
    let has_own_shift = system.find(&["TOWGS84"]).is_some();
    let coded = system.code().and_then(definition).filter(|it| !has_own_shift || it.contains("towgs84"));
    let extension = system.child(&["EXTENSION"]).and_then(|it| it.text(1)).filter(|it| it.contains("proj="));
    if let Some(proj) = coded.or(extension.map(str::to_owned)) {
        return Ok(proj);
    }
    if root.find(&["ABRIDGEDTRANSFORMATION", "DERIVINGCONVERSION"]).is_some() {
        return Err("its WKT holds a transformation that gridford cannot follow".into());
    }
    let datum = system.find(&["DATUM", "ENSEMBLE", "GEODETICDATUM"]).and_then(|datum| datum.text(0));
    let datum = datum.ok_or("it is a local system, which is not tied to the Earth")?;
    let proj = spelled(system).or_else(|why| system.code().and_then(definition).ok_or(why))?;
    Ok(if has_own_shift { proj } else { format!("{proj} {}", datum_named(datum)) })
}

fn spelled(system: &Node) -> Result<String, String> {
    let method = system.method().and_then(|method| method.text(0)).map(quoted);
    let unreadable = |method| format!("its WKT, with the projection {method}, cannot be made out");
    let mut proj = wkt_to_projstring(&system.strictly(None))
        .map_err(|_| method.map_or(UNREADABLE.into(), unreadable))?;
    proj += &parameters_passed_over(system, Proj(&proj))?;

    let is_turned =
        |axis: &Node| axis.text(1).is_some_and(|way| ["west", "south"].contains(&&*simplified(way)));
    // All axes of a map of the North Pole point south.
    let is_polar = Proj(&proj).number("lat_0")?.map(f64::abs) == Some(90.0);
    let is_said = is_polar || Proj(&proj).get("axis").is_some();
    if !is_said && system.children.iter().any(|node| node.is(&["AXIS"]) && is_turned(node)) {
        return Err("its axes point west or south".into());
    }
    let is_named = |parts: &[&str]| parts.iter().any(|part| system.name().contains(part));
    if is_named(&SPHERICAL) && Proj(&proj).get("R").is_none() {
        proj += " +misplaced";
    }
    // Older writers tell Web Mercator from the other only by the name of the system.
    if is_named(&["auxiliarysphere", "pseudo"]) {
        proj = proj.replace("proj=merc", "proj=webmerc");
    }
    Ok(proj)
}

/// The words that `proj` lacks. A parameter was passed over if the system gives the same string without it.
fn parameters_passed_over(system: &Node, proj: Proj) -> Result<String, String> {
    let degrees = system.child(&["GEOGCS"]).and_then(Node::unit).map_or(1.0, f64::to_degrees);
    let has_angle = |key, angle: f64| {
        proj.number(key).ok().flatten().is_some_and(|it| (it - angle * degrees).abs() < 1e-7)
    };
    let nodes = &system.child(&["CONVERSION"]).unwrap_or(system).children;
    let mut words = String::new();
    for (count, parameter) in nodes.iter().filter(|node| node.is(&["PARAMETER"])).enumerate() {
        let number = parameter.number(1).filter(|_| count < MOST_PARAMETERS).ok_or(UNREADABLE)?;
        let name = parameter.name();
        let is_neutral = number == if name.contains("scale") { 1.0 } else { 0.0 };
        if is_neutral || !wkt_to_projstring(&system.strictly(Some(parameter))).is_ok_and(|it| it == proj.0) {
            continue;
        }
        match (proj.get("proj").unwrap_or_default(), &*name, number) {
            ("lcc", "scalefactor", _) => words += &format!(" +k_0={number}"),
            // WKT spells out what these projections imply.
            (_, "standardparallel1", _) if has_angle("lat_1", number) || has_angle("lat_ts", number) => {}
            ("somerc", "rectifiedgridangle" | "anglefromrectifiedtoskewgrid", 90.0)
            | ("krovak", "pseudostandardparallel1" | "latitudeofpseudostandardparallel", 78.5)
            | ("krovak", "xscale", -1.0)
            | ("krovak", "xyplanerotation", 90.0) => {}
            _ => return Err(format!("its parameter {} is not known", quoted(&name))),
        }
    }
    Ok(words)
}
