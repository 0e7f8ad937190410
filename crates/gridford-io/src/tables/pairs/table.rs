//! Journeys as the rows of a table. A column's name joins an end and an axis, in either order: `from_row`, `colEnd`, `x1`.

use gridford::Place;

use super::pair::{Pair, whole};
use crate::formats::text::{RESAVE_ADVICE, Record};
use crate::prelude::*;
use crate::tables::table::{Spellings, Table, names_of};

const NAMES: [&str; 4] = ["from_row", "from_col", "to_row", "to_col"];

/// The ways to tell the start from the goal.
const ENDS: [[Spellings; 2]; 3] = [
    [
        &["from", "start", "source", "src", "origin", "orig", "begin", "s"],
        &["to", "goal", "target", "dst", "dest", "destination", "end", "g", "t"],
    ],
    [&["0"], &["1"]],
    [&["1"], &["2"]],
];

/// The axes, with the one that runs down the grid first.
const CELLS: [Spellings; 2] = [&["row", "r"], &["col", "column", "c"]];
const XY: [Spellings; 2] = [&["y"], &["x"]];
const MAP: [Spellings; 2] =
    [&["lat", "latitude", "northing"], &["lon", "lng", "long", "longitude", "easting"]];

/// The journeys, and any notes.
pub(super) fn read(text: &str, raster: &Raster) -> Result<(Vec<Pair>, Vec<Message>)> {
    let table @ Table { header, rows, .. } = &Table::read(text, names_a_journey)?;
    let (columns, names) = match header {
        Some(header) if !rows.is_empty() || names_a_journey(header) => {
            let columns = find_columns(header, raster)?;
            (columns, names_of(header, columns)?)
        }
        _ => ([0, 1, 2, 3], NAMES.map(String::from)),
    };
    let (skipped, all_names) = (table.skipped(&columns)?, NAMES.join(","));
    if let (None, [first, _, ..]) = (header, &rows[..])
        && first.fields().eq(["0", "1", "2", "3"])
    {
        let advice = format!("write {all_names} above it for the first, or in its place for the second");
        bail_at!(first.line, "this line may be a journey, or number the columns as pandas does; {advice}");
    }
    let (mut journeys, mut numbers) = (soft::with_capacity(rows.len()), table.numbers());
    for row in rows {
        if header.is_none() && row.len() != NAMES.len() {
            let cause = format!("this row has {}, but a journey is {all_names}", counted(row.len(), "value"));
            bail_at!(row.line, "{cause}; any further columns need a header that names these");
        }
        let mut index = |which: usize| whole(row.get(columns[which]), &names[which], &mut numbers);
        let (start, goal) = (Place::At(index(0)?, index(1)?), Place::At(index(2)?, index(3)?));
        journeys.push(Pair { start, goal, published: None });
    }
    Ok((journeys, skipped.into_iter().chain(numbers.finish_beyond_doubt(RESAVE_ADVICE)?).collect()))
}

fn names_a_journey(header: &Record) -> bool {
    [CELLS, XY, MAP].into_iter().any(|axes| named(header, axes).is_some())
}

/// The columns of the start's row and column, and of the goal's.
fn find_columns(header: &Record, raster: &Raster) -> Result<[usize; 4]> {
    let (grid, advice) = (&raster.name, "give cells, in columns named from_row, from_col, to_row and to_col");
    let cause = match [CELLS, XY, MAP].map(|axes| named(header, axes)) {
        [Some(columns), ..] => return Ok(columns),
        [_, Some(columns), _] if raster.georeference.is_none() => return Ok(columns),
        [_, Some(_), _] => {
            format!("x and y would be map coordinates on {grid}, and journeys cannot be given in those")
        }
        [.., Some(_)] => "journeys cannot be given in map coordinates".to_owned(),
        _ => format!("the names {} do not give one start and one goal", header.listed()),
    };
    Err(header.line.fault(cause).with_advice(advice))
}

/// The four columns, if just one set of names fits.
fn named(header: &Record, [down, across]: [Spellings; 2]) -> Option<[usize; 4]> {
    let column = |ends: Spellings, axes: Spellings| {
        only(header.columns(|name| {
            let name = simplified(name);
            let rests = axes.iter().flat_map(|axis| [name.strip_prefix(axis), name.strip_suffix(axis)]);
            rests.flatten().any(|end| ends.contains(&end))
        }))
    };
    let columns = |[start, goal]: [Spellings; 2]| {
        Some([column(start, down)?, column(start, across)?, column(goal, down)?, column(goal, across)?])
    };
    only(ENDS.into_iter().filter_map(columns).collect())
}

fn only<T>(mut items: Vec<T>) -> Option<T> {
    items.pop().filter(|_| items.is_empty())
}
