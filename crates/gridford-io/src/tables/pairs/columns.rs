//! Which columns of a table hold a journey, by their names.
//!
//! A name joins an end and an axis, in either order: `from_row`, `colEnd`, `x1`.

use crate::error::ParseError;
use crate::formats::text::Record;
use crate::raster::Raster;
use crate::words::simplified;

type Words = &'static [&'static str];

/// The ways to tell the start from the goal.
const ENDS: [[Words; 2]; 3] = [
    [
        &["from", "start", "source", "src", "origin", "orig", "begin", "s"],
        &["to", "goal", "target", "dst", "dest", "destination", "end", "g", "t"],
    ],
    [&["0"], &["1"]],
    [&["1"], &["2"]],
];

/// The axes, with the one that runs down the grid first.
const CELLS: [Words; 2] = [&["row", "r"], &["col", "column", "c"]];
const XY: [Words; 2] = [&["y"], &["x"]];
const MAP: [Words; 2] = [&["lat", "latitude", "northing"], &["lon", "lng", "long", "longitude", "easting"]];

const ADVICE: &str = "give cells, in columns named from_row, from_col, to_row and to_col";

pub(super) fn name_a_journey(names: &Record) -> bool {
    [CELLS, XY, MAP].into_iter().any(|axes| named(&keys(names), axes).is_some())
}

fn keys(names: &Record) -> Vec<String> {
    names.fields().iter().map(|name| simplified(name.text)).collect()
}

/// The columns of the start's row and column, and of the goal's.
pub(super) fn find(header: &Record, raster: &Raster) -> Result<[usize; 4], ParseError> {
    let names = keys(header);
    let problem = match (named(&names, CELLS), named(&names, XY)) {
        (Some(columns), _) => return Ok(columns),
        (None, Some(columns)) if raster.georeference.is_none() => return Ok(columns),
        (None, Some(_)) => format!(
            "x and y would be map coordinates on {}, and journeys cannot be given in those",
            raster.name
        ),
        _ if named(&names, MAP).is_some() => "journeys cannot be given in map coordinates".to_owned(),
        _ => format!("the names {} do not give one start and one goal", header.listed()),
    };
    Err(header.fault(problem).with_advice(ADVICE))
}

/// The four columns, if just one set of names fits.
fn named(names: &[String], axes: [Words; 2]) -> Option<[usize; 4]> {
    let column = |ends: Words, axes: Words| {
        let joins = |name: &str, axis: &str| {
            [name.strip_prefix(axis), name.strip_suffix(axis)].iter().flatten().any(|end| ends.contains(end))
        };
        only((0..names.len()).filter(|&column| axes.iter().any(|axis| joins(&names[column], axis))))
    };
    only(ENDS.into_iter().filter_map(|[start, goal]| {
        Some([
            column(start, axes[0])?,
            column(start, axes[1])?,
            column(goal, axes[0])?,
            column(goal, axes[1])?,
        ])
    }))
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
