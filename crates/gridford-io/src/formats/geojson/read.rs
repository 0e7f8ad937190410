//! Points in GeoJSON (RFC 7946), and in its older form that names a coordinate system.
//!
//! The `geojson` crate cannot read these. It refuses a whole file for one empty point, which the RFC allows, or
//! for a `null` after a point's two numbers.

use serde_json::Value;

use crate::formats::text::below_comments;
use crate::prelude::*;
use crate::vector::{Axes, ListedPoint, NAME_KEYS, Point, Points};

pub(crate) fn is_object(text: &str) -> bool {
    below_comments(text).next().is_some_and(|line| line.text.trim_ascii_start().starts_with('{'))
}

pub(crate) fn read(text: &str, raster: &Raster) -> Result<Points> {
    let root: Value = serde_json::from_str(text)?;
    let mut reader = Reader { axes: axes(&root, raster)?, listed: Vec::new(), empty: Vec::new() };
    match root["features"].as_array().filter(|_| root["type"] == "FeatureCollection") {
        Some(features) => {
            for (feature, number) in features.iter().zip(1..) {
                reader.feature(feature, &format!("feature {number}"))?;
            }
        }
        None => reader.feature(&root, "feature 1")?,
    }
    if reader.listed.is_empty() {
        bail!("the file holds no points");
    }
    let note = reader.empty.split_first().map(|(first, others)| match others.len() {
        0 => format!("skipped {first}, which has no geometry"),
        more => format!("skipped {first} and {more} more, which have no geometry"),
    });
    Ok(Points { listed: reader.listed, notes: Vec::from_iter(note.map(Into::into)) })
}

/// QGIS and GDAL keep a layer's own system unless they are told not to, and then name it.
fn axes(root: &Value, raster: &Raster) -> Result<Axes> {
    if root["crs"].is_null() {
        return Ok(Axes::LonLat);
    }
    let properties = &root["crs"]["properties"];
    let name = properties["name"].as_str().map_or_else(|| properties["code"].to_string(), str::to_owned);
    let code = name.rsplit([':', '/']).next().unwrap_or_default();
    let own = raster.georeference.as_ref().and_then(|georeference| georeference.epsg);
    if matches!(code, "CRS84" | "4326" | "4979") {
        Ok(Axes::LonLat)
    } else if own.is_some_and(|own| code.parse() == Ok(own)) {
        Ok(Axes::Xy)
    } else {
        let cause = format!("its coordinates are in {}", quoted(&name));
        bail!("{cause}, which is not known to be the system of {}; save it in WGS 84", &*raster.name)
    }
}

struct Reader {
    axes: Axes,
    listed: Vec<ListedPoint>,
    /// The features that lie nowhere.
    empty: Vec<String>,
}

impl Reader {
    /// A bare geometry passes for a feature.
    fn feature(&mut self, feature: &Value, position: &str) -> Result<()> {
        let geometry = if feature["type"] == "Feature" { &feature["geometry"] } else { feature };
        let before = self.listed.len();
        if !geometry.is_null() {
            self.geometry(geometry, position, name_of(feature).as_deref())?;
        }
        if self.listed.len() == before {
            self.empty.soft_push(position.to_owned());
        }
        Ok(())
    }

    fn geometry(&mut self, geometry: &Value, position: &str, name: Option<&str>) -> Result<()> {
        let list =
            |key: &str| geometry[key].as_array().ok_or_else(|| format!("{position} has no list of {key}"));
        let points = match geometry["type"].as_str() {
            Some("Point") if geometry["coordinates"].as_array().is_some_and(Vec::is_empty) => &[],
            Some("Point") => std::slice::from_ref(&geometry["coordinates"]),
            Some("MultiPoint") => list("coordinates")?,
            Some("GeometryCollection") => {
                return list("geometries")?.iter().try_for_each(|part| self.geometry(part, position, name));
            }
            Some(kind @ ("LineString" | "MultiLineString" | "Polygon" | "MultiPolygon")) => {
                let advice = "gdal_rasterize makes a grid of lines and areas";
                bail!("{position} is a {kind}, but only points are read; {advice}")
            }
            Some(kind) => bail!("{position} has the type {}, which is no GeoJSON geometry", quoted(kind)),
            None => bail!("{position} has no GeoJSON geometry"),
        };
        for point in points {
            let (Some(x), Some(y)) = (point[0].as_f64(), point[1].as_f64()) else {
                bail!("{position} has a point that is not two numbers");
            };
            let (point, name) = (Point { axes: self.axes, numbers: [x, y] }, name.map(str::to_owned));
            self.listed.soft_push(ListedPoint { point, position: position.to_owned(), name });
        }
        Ok(())
    }
}

/// It is cut to what a message shows, since every point of the feature gets a copy.
fn name_of(feature: &Value) -> Option<String> {
    const LONGEST: usize = 64;
    let properties = feature["properties"].as_object().into_iter().flatten();
    let property = |wanted: &str| properties.clone().find(|(key, _)| key.eq_ignore_ascii_case(wanted));
    let mut values =
        NAME_KEYS.into_iter().filter_map(property).map(|(_, value)| value).chain([&feature["id"]]);
    values.find_map(|value| match value {
        Value::String(text) if !text.is_empty() => Some(text.chars().take(LONGEST).collect()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    })
}
