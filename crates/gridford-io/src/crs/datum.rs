//! Datums, as the part of a PROJ string that ties a map to the Earth.

use super::epsg::placed_definition;
use super::mercator::Ellipsoid;

/// Names of datums, simplified and without ESRI's `D_`, and the EPSG codes of their geographic systems.
///
/// A `.prj` file often gives only the name. These are the datums in wide use that lie far from WGS 84.
const NAMED: [(&[&str], u32); 25] = [
    (&["northamerican1927", "northamericandatum1927"], 4267),
    (&["osgb1936", "ordnancesurveyofgreatbritain1936"], 4277),
    (&["deutscheshauptdreiecksnetz"], 4314),
    (&["amersfoort"], 4289),
    (&["ch1903"], 4149),
    (&["european1950", "europeandatum1950"], 4230),
    (&["ggrs1987", "greekgeodeticreferencesystem1987"], 4121),
    (&["israel", "israel1993"], 4141),
    (&["mgi", "militargeographischeinstitut", "militargeographischeinstitute"], 4312),
    (&["belge1972", "reseaunationalbelge1972"], 4313),
    (&["tm65"], 4299),
    (&["tm75", "geodeticdatumof1965"], 4300),
    (&["newzealand1949", "newzealandgeodeticdatum1949"], 4272),
    (&["tokyo"], 4301),
    (&["pulkovo1942"], 4284),
    (&["sjtsk"], 4156),
    (&["montemario"], 4265),
    (&["australian1966", "australiangeodeticdatum1966"], 4202),
    (&["australian1984", "australiangeodeticdatum1984"], 4203),
    (&["southamerican1969", "southamericandatum1969"], 4618),
    (&["ntf", "nouvelletriangulationfrancaise", "nouvelletriangulationfrancaiseparis"], 4275),
    (&["hungarian1972", "hungariandatum1972"], 4237),
    (&["hongkong1980"], 4611),
    (&["rt1990", "riketskoordinatsystem1990"], 4124),
    (&["wgs1972", "worldgeodeticsystem1972"], 4322),
];

/// The datum of the system with this EPSG code, with its prime meridian.
pub(crate) fn datum_of_code(code: u32) -> Option<String> {
    let proj = placed_definition(code)?;
    let keys = ["datum", "ellps", "a", "b", "rf", "R", "towgs84", "nadgrids", "pm"];
    let words = keys.into_iter().filter_map(|key| Some(format!("+{key}={}", proj.get(key)?)));
    Some(Vec::from_iter(words).join(" "))
}

pub(crate) fn datum_of_name(name: &str) -> Option<String> {
    let name = crate::words::simplified(name.strip_prefix("D_").unwrap_or(name));
    datum_of_code(NAMED.iter().find(|named| named.0.contains(&name.as_str()))?.1)
}

/// A datum by its ellipsoid, and the three or seven numbers of its shift to WGS 84, if they are known.
pub(crate) fn datum_of_numbers(ellipsoid: Ellipsoid, shift: &[f64]) -> String {
    let Ellipsoid { radius, flattening } = ellipsoid;
    let shape = if flattening == 0.0 {
        format!("+R={radius}")
    } else {
        format!("+a={radius} +rf={}", 1.0 / flattening)
    };
    match shift {
        [] => shape,
        _ => format!("{shape} +towgs84={}", Vec::from_iter(shift.iter().map(f64::to_string)).join(",")),
    }
}
