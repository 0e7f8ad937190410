//! A layer of results: features of one kind, with typed attributes, in the coordinates of their grid.

use serde::{Deserialize, Serialize};

use super::clip::sides;
use super::features::Xy;
use super::seams::cut;
use crate::prelude::*;

/// Serde gives it as GeoJSON has it. A ring ends on its first corner, and a polygon's first ring is its shell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", content = "coordinates")]
pub enum Geometry {
    LineString(Vec<Xy>),
    MultiLineString(Vec<Vec<Xy>>),
    MultiPolygon(Vec<Vec<Vec<Xy>>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GeometryKind {
    Lines,
    Polygons,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AttributeType {
    Boolean,
    Integer,
    Real,
    Text,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Attribute {
    Null,
    Boolean(bool),
    Integer(i64),
    Real(f64),
    Text(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LayerFeature {
    pub geometry: Option<Geometry>,
    /// One for each column.
    pub attributes: Vec<Attribute>,
}

/// Features are added by their `[row, col]`, where whole numbers are the centres of cells, and kept by their
/// `[x, y]`. On a grid that does not say where it lies, `x` is the column and `y` the row.
///
/// ```
/// use gridford_io::internal::{AttributeType, Geometry, GeometryKind, VectorLayer};
///
/// let raster = gridford_io::read_bytes(b"1,1\n1,1\n".to_vec(), "flat.csv", &Default::default())?;
/// let mut layer = VectorLayer::new("routes", GeometryKind::Lines, &[("to", AttributeType::Text)], &raster);
/// layer.add_line(&[[0.0, 0.0], [0.0, 1.0]], vec!["Lava Point".into()]);
/// assert_eq!(layer.features[0].geometry, Some(Geometry::LineString(vec![[0.0, 0.0], [1.0, 0.0]])));
/// # Ok::<(), gridford_io::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct VectorLayer {
    pub name: String,
    pub kind: GeometryKind,
    pub columns: Vec<(String, AttributeType)>,
    pub features: Vec<LayerFeature>,
    /// The grid's rows and columns.
    pub size: (usize, usize),
    /// The grid's system, as `EPSG:32612` or as WKT.
    pub crs: Option<String>,
    transform: [f64; 6],
}

const AS_COLUMN_AND_ROW: [f64; 6] = [-0.5, 1.0, 0.0, -0.5, 0.0, 1.0];

impl VectorLayer {
    pub fn new(name: &str, kind: GeometryKind, columns: &[(&str, AttributeType)], raster: &Raster) -> Self {
        let system = raster.as_layer_crs().ok().flatten();
        Self {
            name: name.into(),
            kind,
            columns: columns.iter().map(|&(name, kind)| (name.into(), kind)).collect(),
            features: Vec::new(),
            size: raster.size(),
            crs: system.map(|it| it.code.map_or(it.wkt, |code| format!("EPSG:{code}"))),
            transform: raster.georeference.as_ref().map_or(AS_COLUMN_AND_ROW, |place| place.transform),
        }
    }

    /// With no corners, the feature has no geometry. Columns may run on past a side that is joined to the other, as a
    /// [`gridford::Polyline`]'s do, and the line is then cut there.
    pub fn add_line(&mut self, corners: &[[f64; 2]], attributes: Vec<Attribute>) {
        let half = self.size.1 as f64 / 2.0;
        let parts = cut(corners.iter().map(|&[row, col]| [col + 0.5 - half, row]), half);
        let placed =
            |part: Vec<Xy>| soft::collect(part.iter().map(|&[x, row]| self.xy([row, x + half - 0.5])));
        self.add(Geometry::of_lines(soft::collect(parts.into_iter().map(placed))), attributes);
    }

    /// Rings are closed, and may run either way round. With no polygons, the feature has no geometry.
    pub fn add_polygons(&mut self, mut polygons: Vec<Vec<Vec<[f64; 2]>>>, attributes: Vec<Attribute>) {
        for polygon in &mut polygons {
            polygon.iter_mut().flatten().for_each(|corner| *corner = self.xy(*corner));
            orient(polygon);
        }
        self.add((!polygons.is_empty()).then_some(Geometry::MultiPolygon(polygons)), attributes);
    }

    fn add(&mut self, geometry: Option<Geometry>, attributes: Vec<Attribute>) {
        debug_assert_eq!(attributes.len(), self.columns.len());
        soft::expect(size_of_val(&*attributes));
        self.features.soft_push(LayerFeature { geometry, attributes });
    }

    fn xy(&self, at: [f64; 2]) -> Xy {
        self.georeference().xy_of(at.map(|at| at + 0.5))
    }

    pub(crate) fn georeference(&self) -> Georeference {
        Georeference { transform: self.transform, epsg: None }
    }

    /// Those of all its features.
    pub fn corners(&self) -> impl Iterator<Item = Xy> {
        self.features.iter().flat_map(|it| &it.geometry).flat_map(Geometry::strings).flatten().copied()
    }
}

impl Geometry {
    pub(crate) fn of_lines(mut lines: Vec<Vec<Xy>>) -> Option<Self> {
        if lines.len() > 1 { Some(Self::MultiLineString(lines)) } else { lines.pop().map(Self::LineString) }
    }

    /// Each of its lines or rings.
    fn strings(&self) -> Vec<&[Xy]> {
        match self {
            Self::LineString(line) => vec![line],
            Self::MultiLineString(lines) => soft::collect(lines.iter().map(Vec::as_slice)),
            Self::MultiPolygon(polygons) => soft::collect(polygons.iter().flatten().map(Vec::as_slice)),
        }
    }
}

/// Turns the shell anticlockwise and the holes clockwise, as RFC 7946 asks.
pub(super) fn orient(polygon: &mut [Vec<Xy>]) {
    for (index, ring) in polygon.iter_mut().enumerate() {
        let Some(&[x, y]) = ring.first() else { continue };
        let area: f64 = sides(ring).map(|(a, b)| (a[0] - x) * (b[1] - y) - (b[0] - x) * (a[1] - y)).sum();
        if (area > 0.0) != (index == 0) {
            ring.reverse();
        }
    }
}

impl From<bool> for Attribute {
    fn from(value: bool) -> Self {
        Self::Boolean(value)
    }
}

impl From<i64> for Attribute {
    fn from(value: i64) -> Self {
        Self::Integer(value)
    }
}

impl From<usize> for Attribute {
    fn from(value: usize) -> Self {
        Self::Integer(value as i64)
    }
}

impl From<f64> for Attribute {
    /// JSON has no infinity, and SQLite no NaN.
    fn from(value: f64) -> Self {
        if value.is_finite() { Self::Real(value) } else { Self::Null }
    }
}

impl From<&str> for Attribute {
    fn from(text: &str) -> Self {
        Self::Text(without_control_codes(text))
    }
}

impl<T: Into<Self>> From<Option<T>> for Attribute {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// A user's text for a file. A space stands for each control code, and for each mark that overrides the text's direction.
pub fn without_control_codes(text: &str) -> String {
    let is_a_code = |it: char| {
        it.is_control()
            || matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_a_code, " ")
}
