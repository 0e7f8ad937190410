//! ENVI's header: the word `ENVI`, and then lines of `key = value`. A list stands in braces, over any number of lines.

use std::num::NonZeroUsize;

use super::header::{Interleave, RawHeader, choice, count, is_big_endian};
use crate::formats::samples::NumberType;
use crate::formats::text::{KeyValues, Line, lines};
use crate::formats::transform;
use crate::prelude::*;
use crate::raster::Scaling;
use crate::units::metres_in;

const KEYS: [&str; 14] = [
    "samples",
    "lines",
    "bands",
    "header offset",
    "data type",
    "interleave",
    "byte order",
    "data ignore value",
    "data gain values",
    "data offset values",
    "map info",
    "coordinate system string",
    "major frame offsets",
    "minor frame offsets",
];

/// The codes between these are complex numbers and structures.
const TYPES: [(&str, (char, usize)); 9] = [
    ("1", ('u', 1)),
    ("2", ('i', 2)),
    ("3", ('i', 4)),
    ("4", ('f', 4)),
    ("5", ('f', 8)),
    ("12", ('u', 2)),
    ("13", ('u', 4)),
    ("14", ('i', 8)),
    ("15", ('u', 8)),
];

/// ENVI's name for a datum, the EPSG code of its degrees, that of its UTM zone 0 in the north, and its last zone.
const DATUMS: [(&str, u32, u32, u32); 3] = [
    ("wgs84", 4326, 32600, 60),
    ("northamerica1983", 4269, 26900, 23),
    ("northamerica1927", 4267, 26700, 22),
];

pub(super) fn is_header(text: &str) -> bool {
    text.trim_ascii_start().starts_with("ENVI")
}

pub(super) fn parse(text: &str, options: &ReadOptions) -> Result<RawHeader> {
    let keys = keys_of(text)?;
    let (rows, cols) = keys.shape(["lines", "samples"])?;
    let bands = count(&keys, "bands", 1)?.unwrap_or(1);
    let (kind, bytes) = choice(&keys, "data type", &TYPES)?.ok_or("it has no data type")?;
    let number_type = NumberType::of(kind, bytes).expect("each code is of such a type");
    let interleave = choice(&keys, "interleave", &Interleave::NAMES)?.unwrap_or(Interleave::Band);
    let order = choice(&keys, "byte order", &[("0", false), ("1", true)])?;
    let orders = "'byte order = 0' for little-endian, or 'byte order = 1' for big-endian";
    for padding in ["major frame offsets", "minor frame offsets"].into_iter().filter_map(|key| keys.get(key))
    {
        if items(padding).any(|bytes| bytes.text != "0") {
            bail_at!(padding, "frame offsets are not read; convert the grid to GeoTIFF");
        }
    }
    let of_band = |key| {
        let item = |list| items(list).nth(options.band.map_or(1, NonZeroUsize::get) - 1);
        keys.get(key).and_then(item).map(|item| number(item, key)).transpose()
    };
    let scaling = Scaling::given(of_band("data gain values")?, of_band("data offset values")?);
    let nodata =
        keys.get("data ignore value").map(|_| keys.number(&["data ignore value"], "a number", |_| true));
    let map = keys.get("map info").map(MapInfo::of).transpose()?;
    let spelled = keys.get("coordinate system string").map(|wkt| wkt.text.to_owned());
    Ok(RawHeader {
        rows,
        cols,
        bands,
        number_type,
        is_big_endian: is_big_endian(order, number_type, orders)?,
        skipped: count(&keys, "header offset", 0)?.unwrap_or(0),
        strides: interleave.strides((rows, cols), bands, number_type),
        nodata: nodata.transpose()?,
        scaling: scaling.unwrap_or_default().checked()?,
        transform: map.as_ref().map(MapInfo::transform).transpose()?,
        system: spelled.filter(|wkt| !wkt.is_empty()).or_else(|| map?.system()),
    })
}

fn keys_of(text: &str) -> Result<KeyValues<'_>> {
    let (mut keys, mut read_to) = (KeyValues { name: "it", entries: Vec::new() }, 0);
    for line in lines(text) {
        let is_free = line.offset_in(text) >= read_to && !line.text.trim_ascii_start().starts_with(';');
        let Some((name, value)) = line.text.split_once('=').filter(|_| is_free) else { continue };
        let mut value = line.part(value.trim_ascii());
        if value.text.starts_with('{') {
            let start = value.offset_in(text) + 1;
            let length = text[start..].find('}').ok_or_else(|| line.fault("this brace is not closed"))?;
            (value, read_to) = (line.part(text[start..start + length].trim_ascii()), start + length);
        }
        let name = simplified(name);
        let Some(key) = KEYS.into_iter().find(|key| simplified(key) == name) else { continue };
        keys.add(key, value)?;
    }
    Ok(keys)
}

fn items(list: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    list.text.split(',').map(move |item| list.part(item.trim_ascii()))
}

fn number(item: Line, key: &str) -> Result<f64> {
    item.text.parse().map_err(|_| item.fault(format!("{} in {key} is not a number", item.quoted())))
}

/// The projection's name, a point's column and row from 1, its x and y, and a cell's width and height. Then come
/// any zone, hemisphere and datum, and items such as `units=Feet`.
struct MapInfo<'a> {
    items: Vec<Line<'a>>,
}

impl<'a> MapInfo<'a> {
    /// More items than any projection has.
    const MOST: usize = 16;

    fn of(list: Line<'a>) -> Result<Self> {
        let items = Vec::from_iter(items(list).take(Self::MOST));
        if items.len() < 7 {
            return Err(list.must_be("map info", "a projection's name and six numbers"));
        }
        Ok(Self { items })
    }

    fn named(&self, name: &str) -> Option<Line<'a>> {
        self.items.iter().find_map(|item| {
            let (key, value) = item.text.split_once('=')?;
            (simplified(key) == name).then(|| item.part(value.trim_ascii()))
        })
    }

    fn word(&self, at: usize) -> String {
        self.items.get(at).map(|item| simplified(item.text)).unwrap_or_default()
    }

    fn transform(&self) -> Result<[f64; 6]> {
        let at = |index: usize| number(self.items[index], "map info");
        let per_degree = match self.named("units").map(|unit| simplified(unit.text)).as_deref() {
            Some("seconds") => 3600.0,
            Some("minutes") => 60.0,
            Some("radians") => 1.0_f64.to_radians(),
            _ => 1.0,
        };
        let (col, row) = (at(1)? - 1.0, at(2)? - 1.0);
        let [x, y, width, height] = [at(3)?, at(4)?, at(5)?, at(6)?].map(|number| number / per_degree);
        let degrees = self.named("rotation").map_or(Ok(0.0), |angle| number(angle, "map info"))?;
        let (sin, cos) = libm::sincos(degrees.to_radians());
        // GDAL writes a half turn for a grid whose first row is its southernmost.
        let [x_per_col, x_per_row, y_per_col, y_per_row] = if degrees.abs() == 180.0 {
            [width, 0.0, 0.0, height]
        } else {
            [width * cos, height * sin, width * sin, -height * cos]
        };
        let (left, top) = (x - col * x_per_col - row * x_per_row, y - col * y_per_col - row * y_per_row);
        transform::checked([left, x_per_col, x_per_row, top, y_per_col, y_per_row])
    }

    /// For a header with no WKT. Of any other projection than these, only its name is passed on.
    fn system(&self) -> Option<String> {
        let datum = |at| DATUMS.into_iter().find(|datum| datum.0 == self.word(at));
        let metres = self.named("units").map_or(Some(1.0), |unit| metres_in(unit.text));
        let known = match &*self.word(0) {
            "arbitrary" => return None,
            "geographiclatlon" => datum(7).map(|datum| format!("EPSG:{}", datum.1)),
            "utm" => {
                let code = datum(9).zip(self.word(7).parse().ok()).and_then(|((_, _, first, last), zone)| {
                    let half = match &*self.word(8) {
                        "north" => 0,
                        "south" if last == 60 => 100,
                        _ => return None,
                    };
                    ((1..=last).contains(&zone) && metres == Some(1.0)).then(|| first + half + zone)
                });
                // On any datum, UTM's unit is all that lengths need.
                let local = || Some(format!(r#"LOCAL_CS["UTM",UNIT["unknown",{}]]"#, metres?));
                code.map(|code| format!("EPSG:{code}")).or_else(local)
            }
            _ => None,
        };
        known.or_else(|| Some(self.items[0].text.to_owned()))
    }
}
