//! Coordinate systems in well-known text: versions 1 and 2, and ESRI's dialect.

use super::definition::{Crs, CrsSource};
use super::proj::Proj;
use super::system::System;
use super::vertical::{Vertical, datum_named, datum_of};
use super::wkt_to_proj::wkt_as_proj;
use super::wkt_tree::{Node, PROJECTED};

const VERTICAL: [&str; 4] = ["VERTCS", "VERT_CS", "VERTCRS", "VERTICALCRS"];

/// The system that `text` describes, if that can be made out.
pub(crate) fn read_wkt(text: &str) -> Option<Crs> {
    let root = Node::parse(text)?;
    let crs = match root.horizontal()? {
        node if node.is(&PROJECTED) => projected(node)?,
        node => Crs { epsg: node.code(), ..Crs::unnamed(System::angles(node.unit()?)) },
    };
    let source = Some(CrsSource::Wkt(text.trim().into()));
    Some(Crs { vertical: vertical_in(text).or(crs.vertical), source, ..crs })
}

/// The vertical system in `text`, with or without a map beside it.
pub(crate) fn vertical_in(text: &str) -> Option<Vertical> {
    let root = Node::parse(text)?;
    let node = root.find(&VERTICAL)?;
    let datum_name = node.child(&["VERT_DATUM", "VDATUM", "VERTICALDATUM"]).and_then(|datum| datum.text(0));
    let name = datum_name.and_then(datum_named).or_else(|| datum_named(node.text(0)?));
    let coded = node.code().map(|code| Vertical::with_code(code, None));
    let by_axis = node.child(&["AXIS"]).and_then(|axis| Some(axis.text(1)?.eq_ignore_ascii_case("down")));
    // ESRI's dialect has this in place of an axis.
    let direction = node.children.iter().find(|it| it.is(&["PARAMETER"]) && it.name() == "direction");
    let points_down = by_axis.or_else(|| Some(direction?.number(1)? < 0.0));
    Some(Vertical {
        datum: node.code().map(|code| datum_of(code, name.as_deref())).or(name),
        unit: node.unit().or_else(|| coded.as_ref()?.unit),
        points_down: points_down.unwrap_or(coded.is_some_and(|coded| coded.points_down)),
    })
}

/// The text of the map alone, if `text` has a vertical system beside it.
pub(super) fn horizontal_part(text: &str) -> Option<&str> {
    let root = Node::parse(text)?;
    root.find(&VERTICAL)?;
    Some(root.horizontal()?.source)
}

fn projected(node: &Node) -> Option<Crs> {
    if let Some(known) = node.code().and_then(Crs::with_code) {
        return Some(known.in_unit(node.unit()));
    }
    let metres = node.unit()?;
    let method = node.method().map(Node::name).unwrap_or_default();
    // GDAL adds a PROJ string where the rest cannot say enough, as for Web Mercator.
    let extension = node.child(&["EXTENSION"]).and_then(|extension| Proj(extension.text(1)?).system().ok());
    let system = if let Some(system) = extension {
        system.in_unit(metres)
    } else if method.starts_with("mercator") || method.ends_with("pseudomercator") {
        Proj(&wkt_as_proj(node.source).ok()?).system().ok()?.in_unit(metres)
    } else {
        System::plane(metres)
    };
    Some(Crs { epsg: node.code(), ..Crs::unnamed(system) })
}
