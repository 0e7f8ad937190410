//! The text of a `.prj` file.

use super::definition::Crs;
use super::system::System;
use super::vertical::Vertical;
use super::wkt::read_wkt;
use crate::units::{US_FOOT, metres_in};

pub(crate) fn parse_prj(text: &str) -> Option<Crs> {
    read_wkt(text).or_else(|| text.parse().ok()).or_else(|| arc_info(&text.to_ascii_lowercase()))
}

fn value_in<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.split(['\n', '\r']).find_map(|line| {
        let mut words = line.split_ascii_whitespace();
        words.next().filter(|&word| word == key).and(words.next())
    })
}

/// Only degrees and UTM, since other projections have their parameters in bare lines.
pub(super) fn arc_info_as_proj(text: &str) -> Option<String> {
    let text = text.to_ascii_lowercase();
    let value = |key| value_in(&text, key);
    let shift = |key| value(key).map_or(Some(0.0), |shift| shift.parse::<f64>().ok());
    let datum = value("datum").filter(|datum| ["wgs84", "nad83", "nad27"].contains(datum))?.to_uppercase();
    match (value("projection")?, shift("xshift")?, shift("yshift")?) {
        ("geographic", 0.0, 0.0) => Some(format!("+proj=longlat +datum={datum}")),
        ("utm", 0.0, shift @ (0.0 | 1e7)) => {
            let zone: i8 = value("zone")?.parse().ok()?;
            let half = if zone < 0 || shift > 0.0 { " +south" } else { "" };
            Some(format!("+proj=utm +zone={}{half} +datum={datum}", zone.unsigned_abs()))
        }
        _ => None,
    }
}

/// ArcInfo's older form, which ArcGIS still writes beside ASCII grids: lines such as `Projection UTM`.
fn arc_info(text: &str) -> Option<Crs> {
    let value = |key| value_in(text, key);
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
    let vertical = metres("zunits").map(|unit| Vertical { unit: Some(unit), ..Vertical::default() });
    Some(Crs { vertical, ..Crs::unnamed(system) })
}
