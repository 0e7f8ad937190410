//! From well-known text to a PROJ string. What is not understood is refused, since it may move the map.

use super::datum::{datum_of_code, datum_of_name, datum_of_numbers};
use super::epsg::placed_definition;
use super::mercator::Ellipsoid;
use super::method::{Method, Parameters};
use super::proj::Proj;
use super::system::System;
use super::wkt::{Node, PROJECTED};
use crate::words::{quoted, simplified};

const BASES: [&str; 3] = ["GEOGCS", "BASEGEOGCRS", "BASEGEODCRS"];
const UNREADABLE: &str = "its WKT cannot be made out";

/// An error is a clause on why there is none.
pub(crate) fn wkt_as_proj(text: &str) -> Result<String, String> {
    let root = Node::parse(text).ok_or(UNREADABLE)?;
    let system = root.horizontal().ok_or(UNREADABLE)?;
    let has_own_shift = system.find(&["TOWGS84"]).is_some();
    let coded =
        system.code().and_then(placed_definition).filter(|it| !has_own_shift || it.get("towgs84").is_some());
    let extension = system.child(&["EXTENSION"]).and_then(|extension| Some(Proj(extension.text(1)?)));
    if let Some(proj) = coded.or(extension.filter(|proj| proj.get("proj").is_some())) {
        return Ok(proj.0.to_owned());
    }
    if root.find(&["ABRIDGEDTRANSFORMATION", "DERIVINGCONVERSION"]).is_some() {
        return Err("its WKT holds a transformation that gridford cannot follow".into());
    }
    if !system.is(&PROJECTED) {
        return Ok(format!("+proj=longlat {}", datum(system).ok_or(UNREADABLE)?));
    }
    let spelled = || {
        let base = system.child(&BASES).ok_or("it is a local system, which is not tied to the Earth")?;
        Ok(format!("{} {}", projection(system, base)?, datum(base).ok_or(UNREADABLE)?))
    };
    spelled()
        .or_else(|why| system.code().and_then(placed_definition).map(|proj| proj.0.to_owned()).ok_or(why))
}

fn degrees_in(radians: f64) -> f64 {
    System::angles(radians).longitude_across(1.0).unwrap_or(1.0)
}

fn datum(geographic: &Node) -> Option<String> {
    let datum = geographic.child(&["DATUM", "ENSEMBLE", "GEODETICDATUM"])?;
    let shape = datum.child(&["SPHEROID", "ELLIPSOID"])?;
    let ellipsoid = Ellipsoid::new(shape.number(1)? * shape.unit().unwrap_or(1.0), shape.number(2)?);
    let text = match datum.child(&["TOWGS84"]) {
        Some(shift) => {
            let numbers: Option<Vec<_>> = (0..shift.children.len()).map(|at| shift.number(at)).collect();
            datum_of_numbers(ellipsoid, &numbers?)
        }
        None => (geographic.code().and_then(datum_of_code))
            .or_else(|| datum_of_name(datum.text(0)?))
            .unwrap_or_else(|| datum_of_numbers(ellipsoid, &[])),
    };
    // In WKT 1 the meridian is in degrees, whatever the unit of the system.
    let degrees = |meridian: &Node| Some(meridian.number(1)? * meridian.unit().map_or(1.0, degrees_in));
    let meridian = geographic.child(&["PRIMEM"]).map_or(Some(0.0), degrees)?;
    let is_said = meridian == 0.0 || Proj(&text).get("pm").is_some();
    Some(if is_said { text } else { format!("{text} +pm={meridian}") })
}

fn projection(system: &Node, base: &Node) -> Result<String, String> {
    let conversion = system.child(&["CONVERSION"]).unwrap_or(system);
    let named = conversion.child(&["PROJECTION", "METHOD"]).ok_or(UNREADABLE)?;
    let name = quoted(named.text(0).unwrap_or_default());
    let method = Method::of_wkt(&named.name())
        .ok_or(format!("its projection, {name}, is known only by an EPSG code"))?;
    let is_turned =
        |axis: &Node| axis.text(1).is_some_and(|way| ["west", "south"].contains(&&*simplified(way)));
    // All axes of a map of the North Pole point south.
    let is_polar = ["polar", "laea"].contains(&method.name);
    if !is_polar && system.children.iter().any(|node| node.is(&["AXIS"]) && is_turned(node)) {
        return Err("its axes point west or south".into());
    }
    let mut given = Parameters::default();
    for parameter in conversion.children.iter().filter(|node| node.is(&["PARAMETER"])) {
        let (name, number) = (parameter.name(), parameter.number(1).ok_or(UNREADABLE)?);
        let angle = Some(number * parameter.unit().or(base.unit()).map_or(1.0, degrees_in));
        let length = Some(number * parameter.unit().or(system.unit()).ok_or(UNREADABLE)?);
        let has = |part| name.contains(part);
        match () {
            () if has("scalefactor") => given.scale = Some(number),
            () if has("easting") => given.easting = length,
            () if has("northing") => given.northing = length,
            () if has("standardparallel2") || has("2ndstandardparallel") => given.parallels[1] = angle,
            () if has("standardparallel") => given.parallels[0] = angle,
            () if has("latitudeof") => given.latitude = angle,
            () if has("longitudeof") || has("centralmeridian") => given.longitude = angle,
            () if has("azimuth") => given.azimuth = angle,
            () if has("rectified") || (has("rotation") && method.name == "hotine") => given.skew = angle,
            () if has("auxiliaryspheretype") && number == 0.0 => {}
            () => return Err(format!("its parameter {} is not known", quoted(&name))),
        }
    }
    let is_web = ["auxiliarysphere", "pseudo"].iter().any(|part| system.name().contains(part));
    Ok(Method::named("webmerc").filter(|_| is_web && method.name == "merc").unwrap_or(method).as_proj(given))
}
