//! The waypoints, routes and tracks of GPX 1.0 and 1.1, as features. Each of the three is a layer, as for GDAL.

use roxmltree::Node;

use crate::formats::xml::{children, fields, the_short_way};
use crate::prelude::*;
use crate::vector::{Axes, Features, LayerSystem, PartKind, Selection};

const LAYERS: [&str; 3] = ["waypoints", "routes", "tracks"];
const TAGS: [&str; 3] = ["wpt", "rte", "trk"];

/// Without a layer, all three are read.
pub(crate) fn read<'s>(root: Node, selection: &'s Selection) -> Result<Features<'s>> {
    let chosen = selection.layer.as_ref().map(|_| selection.layer_among(&LAYERS)).transpose()?;
    let tags = chosen.map_or(&TAGS[..], |layer| &TAGS[layer..=layer]);
    let mut features = Features::new(selection, LayerSystem::Axes(Axes::LonLat));
    for (node, number) in root.children().filter(|node| tags.contains(&node.tag_name().name())).zip(1..) {
        if !features.begin(number, fields(node))? {
            continue;
        }
        match node.tag_name().name() {
            "wpt" => add(PartKind::Points, [node].into_iter(), &mut features)?,
            "rte" => add(PartKind::Line, children(node, "rtept"), &mut features)?,
            _ => children(node, "trkseg")
                .try_for_each(|segment| add(PartKind::Line, children(segment, "trkpt"), &mut features))?,
        }
    }
    Ok(features)
}

fn add<'d, 't: 'd>(
    kind: PartKind,
    points: impl Iterator<Item = Node<'d, 't>>,
    features: &mut Features,
) -> Result<()> {
    let mut corners = Vec::new();
    for point in points {
        let [Some(lon), Some(lat)] = ["lon", "lat"].map(|name| point.attribute(name)?.trim().parse().ok())
        else {
            return Err(features.fault("has a point whose lat and lon are not two decimal numbers"));
        };
        corners.soft_push([lon, lat]);
    }
    features.part(kind, the_short_way(&corners))
}
