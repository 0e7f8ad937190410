//! Coordinate systems in well-known text: versions 1 and 2, and ESRI's dialect.

use super::crs::Crs;
use super::mercator::{Ellipsoid, Mercator};
use super::proj::Proj;
use super::spelling::Spelling;
use super::system::System;
use crate::units::HeightUnit;
use crate::wording::simplified;

/// Real systems nest half as deep. The bound keeps the recursion off the end of the stack.
const DEEPEST: usize = 16;

pub(super) const PROJECTED: [&str; 6] =
    ["PROJCS", "PROJCRS", "PROJECTEDCRS", "LOCAL_CS", "ENGCRS", "ENGINEERINGCRS"];
pub(super) const GEOGRAPHIC: [&str; 5] = ["GEOGCS", "GEOGCRS", "GEOGRAPHICCRS", "GEODCRS", "GEODETICCRS"];
const VERTICAL: [&str; 4] = ["VERTCS", "VERT_CS", "VERTCRS", "VERTICALCRS"];
const UNITS: [&str; 3] = ["UNIT", "LENGTHUNIT", "ANGLEUNIT"];

/// Parts of the names of projections of the whole world.
const STRETCHING: [&str; 12] = [
    "behrmann",
    "cylindrical",
    "equirectangular",
    "platecarree",
    "robinson",
    "sinusoidal",
    "mollweide",
    "equalearth",
    "naturalearth",
    "eckert",
    "grinten",
    "gallstereo",
];

/// The system that `text` describes, if that can be made out.
pub(crate) fn read_wkt(text: &str) -> Option<Crs> {
    let root = Node::parse(text)?;
    let crs = match root.find(&[&PROJECTED[..], &GEOGRAPHIC].concat())? {
        node if node.is(&PROJECTED) => projected(node)?,
        node => Crs { epsg: node.code(), ..Crs::unnamed(System::angles(node.unit()?)) },
    };
    let height_unit = root.find(&VERTICAL).and_then(Node::unit).and_then(HeightUnit::of_size);
    let spelling = Some(Spelling::Wkt(text.trim().into()));
    Some(Crs { height_unit: height_unit.or(crs.height_unit), spelling, ..crs })
}

fn projected(node: &Node) -> Option<Crs> {
    if let Some(known) = node.code().and_then(Crs::with_code) {
        return Some(known.in_unit(node.unit()));
    }
    let metres = node.unit()?;
    let method = node.find(&["PROJECTION", "METHOD"]).map(Node::name).unwrap_or_default();
    // GDAL adds a PROJ string where the rest cannot say enough, as for Web Mercator.
    let extension = node.child(&["EXTENSION"]).and_then(|extension| Proj(extension.text(1)?).system().ok());
    let system = if let Some(system) = extension {
        system.in_unit(metres)
    } else if method.starts_with("mercator") || method.ends_with("pseudomercator") {
        System::Mercator { metres, projection: mercator(node, &method, metres)? }
    } else {
        System::Plane { metres, stretches: STRETCHING.iter().any(|part| method.contains(part)) }
    };
    Some(Crs { epsg: node.code(), ..Crs::unnamed(system) })
}

fn mercator(node: &Node, method: &str, metres: f64) -> Option<Mercator> {
    let shape = node.find(&["SPHEROID", "ELLIPSOID"])?;
    let ellipsoid = Ellipsoid::new(shape.number(1)?, shape.number(2)?);
    let is_web =
        ["auxiliarysphere", "pseudo"].iter().any(|part| method.contains(part) || node.name().contains(part));
    let parameters = &node.child(&["CONVERSION"]).unwrap_or(node).children;
    let parameter =
        |part: &str| parameters.iter().find(|it| it.is(&["PARAMETER"]) && it.name().contains(part));
    let number = |part, default| parameter(part).map_or(Some(default), |parameter| parameter.number(1));
    let northing_unit = parameter("falsenorthing").and_then(Node::unit).unwrap_or(metres);
    Mercator::new(
        if is_web { ellipsoid.as_sphere() } else { ellipsoid },
        number("standardparallel", 0.0)?,
        number("scalefactor", 1.0)?,
        number("falsenorthing", 0.0)? * northing_unit,
    )
}

/// `WORD[child, child]`, or a bare or quoted word with no children.
pub(super) struct Node<'a> {
    word: &'a str,
    pub children: Vec<Node<'a>>,
}

/// Takes a list of nodes off `rest`, and the bracket that closes it.
fn nodes<'a>(rest: &mut &'a str, depth: usize) -> Option<Vec<Node<'a>>> {
    let mut list: Vec<Node> = Vec::new();
    loop {
        *rest = rest.trim_start_matches(|symbol: char| symbol == ',' || symbol.is_whitespace());
        let word;
        match rest.bytes().next() {
            None => return (depth == 0).then_some(list),
            Some(b']' | b')') => {
                *rest = &rest[1..];
                return Some(list);
            }
            Some(b'[' | b'(') if depth == DEEPEST => return None,
            Some(b'[' | b'(') => {
                *rest = &rest[1..];
                list.last_mut()?.children = nodes(rest, depth + 1)?;
                continue;
            }
            Some(b'"') => (word, *rest) = rest[1..].split_once('"')?,
            Some(_) => {
                (word, *rest) = rest.split_at(rest.find([',', '[', ']', '(', ')']).unwrap_or(rest.len()))
            }
        }
        list.push(Node { word: word.trim(), children: Vec::new() });
    }
}

impl<'a> Node<'a> {
    /// A nameless node, whose children are all that `text` holds.
    pub fn parse(mut text: &'a str) -> Option<Self> {
        Some(Self { word: "", children: nodes(&mut text, 0)? })
    }

    pub fn is(&self, keywords: &[&str]) -> bool {
        !self.children.is_empty() && keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(self.word))
    }

    pub fn child(&self, keywords: &[&str]) -> Option<&Self> {
        self.children.iter().find(|child| child.is(keywords))
    }

    /// The first such node at any depth. A node comes before those within it.
    pub fn find(&self, keywords: &[&str]) -> Option<&Self> {
        self.children
            .iter()
            .find_map(|child| if child.is(keywords) { Some(child) } else { child.find(keywords) })
    }

    pub fn text(&self, index: usize) -> Option<&str> {
        Some(self.children.get(index)?.word)
    }

    pub fn number(&self, index: usize) -> Option<f64> {
        self.text(index)?.parse().ok()
    }

    pub fn name(&self) -> String {
        simplified(self.text(0).unwrap_or_default())
    }

    /// In metres or radians.
    pub fn unit(&self) -> Option<f64> {
        let unit = self.child(&UNITS).or_else(|| self.child(&["AXIS"])?.child(&UNITS))?;
        unit.number(1).filter(|&size| size.is_normal() && size > 0.0)
    }

    pub fn code(&self) -> Option<u32> {
        self.child(&["AUTHORITY", "ID"]).filter(|id| id.name() == "epsg")?.text(1)?.parse().ok()
    }
}
