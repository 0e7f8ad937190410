//! The `.prj` file beside an ESRI ASCII grid.

use std::path::Path;

use super::crs::Crs;
use super::system::System;
use super::wkt::read_wkt;
use crate::raster::Raster;
use crate::read::read_text;
use crate::text::lines;
use crate::units::{HeightUnit, US_FOOT, metres_in};
use crate::wording::printable;

/// Gives the raster the system in the `.prj` file beside `path`, if there is one.
///
/// A bad one is no error, since most rules need no lengths. Measuring warns of it.
pub(crate) fn read_beside(path: &Path, raster: &mut Raster) {
    let mut sides = ["prj", "PRJ"].into_iter().map(|extension| path.with_extension(extension));
    let Some(side) = sides.find(|side| side != path && side.is_file()) else { return };
    match read_text(&side).ok().and_then(|text| parse(text.trim())) {
        Some(crs) => crs.assign(raster),
        None => {
            let name = printable(&side.to_string_lossy());
            raster.survey.doubt = Some(format!("the coordinate system in {name} cannot be made out"));
        }
    }
}

fn parse(text: &str) -> Option<Crs> {
    read_wkt(text).or_else(|| text.parse().ok()).or_else(|| arc_info(&text.to_ascii_lowercase()))
}

/// ArcInfo's older form, which ArcGIS still writes beside ASCII grids: lines such as `Projection UTM`.
fn arc_info(text: &str) -> Option<Crs> {
    let value = |key: &str| {
        lines(text).find_map(|line| {
            let mut words = line.words().map(|word| word.text);
            words.next().filter(|&word| word == key).and(words.next())
        })
    };
    // Its feet are US survey feet, and a number counts the units in a metre.
    let metres = |key| match value(key)? {
        "feet" => Some(US_FOOT),
        unit => metres_in(unit)
            .or(unit.parse().ok().map(f64::recip))
            .filter(|&size| size.is_normal() && size > 0.0),
    };
    let system = match (value("projection")?, value("units")) {
        ("geographic", None | Some("dd")) => System::DEGREES,
        ("geographic", Some("ds")) => System::Angles { degrees: 1.0 / 3600.0 },
        ("geographic", _) => return None,
        // Its parameters are bare lines, in an order that is not the same for every writer.
        (name, _) if name.starts_with("mercator") => return None,
        _ => System::plane(metres("units")?),
    };
    Some(Crs { height_unit: metres("zunits").and_then(HeightUnit::of_size), ..Crs::unnamed(system) })
}
