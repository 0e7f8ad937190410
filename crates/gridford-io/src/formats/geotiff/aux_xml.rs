//! The `.aux.xml` file, in which GDAL and ArcGIS note what a grid's own file lacks or has wrong.

use roxmltree::Node;

use super::tags::parse_number;
use crate::formats::transform::{self, NOWHERE};
use crate::formats::xml;
use crate::prelude::*;
use crate::raster::Scaling;

/// What it says of the grid, and of one band.
#[derive(Default)]
pub(crate) struct AuxXml {
    pub nodata: Option<f64>,
    pub scaling: Option<Scaling>,
    pub unit: Option<String>,
    pub transform: Option<[f64; 6]>,
    pub system: Option<String>,
    pub has_control_points: bool,
}

impl AuxXml {
    /// Bands count from 1.
    pub fn parse(text: &str, band: usize) -> Result<Self> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let document = xml::parse(text.trim_start())?;
        let root = document.root_element();
        let is_the_band =
            |node: &Node| attribute(*node, "band").is_some_and(|it| it.trim().parse() == Ok(band));
        let band = children(root, "PAMRasterBand").find(is_the_band);
        let number = |name| text_in(band?, name).map(|text| parse_number(text, name));
        let scaling = Scaling::given(number("Scale").transpose()?, number("Offset").transpose()?);
        // ArcGIS keeps the system and any control points in a part of its own.
        let of_arcgis = root.descendants().find(|node| is_named(*node, "GeodataXform"));
        let arcgis_has = |name| children(of_arcgis?, name).next();
        let system = text_in(root, "SRS").or_else(|| text_in(arcgis_has("SpatialReference")?, "WKT"));
        Ok(Self {
            nodata: band.and_then(exact_nodata).map(Ok).or_else(|| number("NoDataValue")).transpose()?,
            scaling: scaling.map(Scaling::checked).transpose()?,
            unit: band.and_then(|band| text_in(band, "UnitType")).map(str::to_owned),
            transform: text_in(root, "GeoTransform")
                .map(parse_transform)
                .transpose()?
                .filter(|it| *it != NOWHERE),
            system: system.map(str::to_owned),
            has_control_points: children(root, "GCPList").next().or(arcgis_has("SourceGCPs")).is_some(),
        })
    }
}

/// GDAL takes names in upper or lower case.
fn is_named(node: Node, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|it| it.name().eq_ignore_ascii_case(name)).map(|it| it.value())
}

fn children<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| is_named(*child, name))
}

fn text_in<'a>(node: Node<'a, '_>, name: &'static str) -> Option<&'a str> {
    Some(children(node, name).next()?.text()?.trim()).filter(|text| !text.is_empty())
}

/// Beside a number that its text would round, GDAL writes the bytes, lowest first.
fn exact_nodata(band: Node) -> Option<f64> {
    let digits =
        attribute(children(band, "NoDataValue").next()?, "le_hex_equiv").filter(|it| it.len() == 16)?;
    Some(f64::from_bits(u64::from_str_radix(digits, 16).ok()?.swap_bytes()))
}

fn parse_transform(text: &str) -> Result<[f64; 6]> {
    let numbers: Option<Vec<f64>> = text.split(',').take(7).map(|word| word.trim().parse().ok()).collect();
    match numbers.and_then(|numbers| numbers.try_into().ok()).map(transform::checked) {
        Some(Ok(transform)) => Ok(transform),
        _ => bail!("its GeoTransform, {}, is not six numbers that give cells a size", quoted(text)),
    }
}
