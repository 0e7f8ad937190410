//! Journeys as the rows of a table. A column's name joins an end and an axis, in either order: `from_row`, `lonEnd`, `x1`.

use gridford::Place;

use super::pair::{Pair, whole};
use crate::formats::text::{NumberReader, Record};
use crate::prelude::*;
use crate::tables::points::{AXES, check_marks, fits};
use crate::tables::table::{Spellings, Table, key, names_of, number_in};
use crate::vector::{Axes, Locator, NAME_KEYS, Point};

const CELLS: [&str; 4] = ["from_row", "from_col", "to_row", "to_col"];

/// The ways to tell the start from the goal.
const ENDS: [[Spellings; 2]; 3] = [
    [
        &["from", "start", "source", "src", "origin", "orig", "begin", "s"],
        &["to", "goal", "target", "dst", "dest", "destination", "end", "g", "t"],
    ],
    [&["0"], &["1"]],
    [&["1"], &["2"]],
];

/// The journeys, and any notes.
pub(super) fn read(text: &str, raster: &Raster) -> Result<(Vec<Pair>, Vec<Message>)> {
    pairs_in(&parse(text)?, raster, "journey")
}

pub(super) fn parse(text: &str) -> Result<Table<'_>> {
    Table::read(text, names_a_journey)
}

/// One for each row, and any notes. Messages call each by the `noun`.
pub(super) fn pairs_in(table: &Table, raster: &Raster, noun: &str) -> Result<(Vec<Pair>, Vec<Message>)> {
    let Table { header, rows, .. } = table;
    let (chosen, rival, choice) = match header {
        Some(header) if !rows.is_empty() || names_a_journey(header) => choose(header, raster, noun)?,
        _ => (by_position(rows, noun)?, None, None),
    };
    let skipped = table.skipped(&chosen.columns)?;
    let name_columns = header.as_ref().map(name_columns).unwrap_or_default();
    let (locator, mut numbers) = (Locator::new(raster), table.numbers());
    let mut journeys = soft::with_capacity(rows.len());
    for row in rows {
        let ends = chosen.ends(row, &mut numbers)?;
        if let Some(rival) = &rival
            && let Ok(others) = rival.ends(row, &mut table.numbers())
            && (0..2).any(|end| locator.disagrees(ends[end], others[end]))
        {
            let [ours, theirs] = [&chosen, rival].map(|columns| columns.names.join(", "));
            let cause = format!("the columns {ours} give one {noun}, and {theirs} another");
            return Err(row.line.fault(cause).with_advice("rename the four that do not count"));
        }
        let [start, goal] = ends.map(|point| match point {
            Point { axes: Axes::RowCol, numbers: [row, col] } => Ok(Place::At(row as i64, col as i64)),
            _ => locator.place(point, point.to_string()).map_err(|error| row.line.fault(error.message())),
        });
        journeys.push(Pair { start: start?, goal: goal?, name: name(row, &name_columns)?, published: None });
    }
    let marks = check_marks(numbers, chosen.axes)?;
    Ok((journeys, [skipped, choice, marks].into_iter().flatten().collect()))
}

/// The two numbers of the start, and then those of the goal.
struct EndColumns {
    axes: Axes,
    columns: [usize; 4],
    names: [String; 4],
}

impl EndColumns {
    fn ends<'a>(&self, row: &'a Record, numbers: &mut NumberReader<'a>) -> Result<[Point; 2]> {
        let mut read = |at: usize| match (row.get(self.columns[at]), &self.names[at]) {
            (field, name) if self.axes == Axes::RowCol => {
                whole(field, name, numbers).map(|index| index as f64)
            }
            (field, name) => number_in(field, name, false, numbers),
        };
        Ok([[read(0)?, read(1)?], [read(2)?, read(3)?]].map(|numbers| Point { axes: self.axes, numbers }))
    }
}

/// A table with no header has four columns, of cells.
fn by_position(rows: &[Record], noun: &str) -> Result<EndColumns> {
    let header = CELLS.join(",");
    if let [first, _, ..] = rows
        && first.fields().eq(["0", "1", "2", "3"])
    {
        let advice = format!("write {header} above it for the first, or in its place for the second");
        bail_at!(first.line, "this line may be a {noun}, or number the columns as pandas does; {advice}");
    }
    if let Some(row) = rows.iter().find(|row| row.len() != CELLS.len()) {
        let cause = format!("this row has {}, but a {noun} is {header}", counted(row.len(), "value"));
        bail_at!(row.line, "{cause}; any further columns need a header that names these");
    }
    Ok(EndColumns { axes: Axes::RowCol, columns: [0, 1, 2, 3], names: CELLS.map(String::from) })
}

fn names_a_journey(header: &Record) -> bool {
    AXES.iter().any(|&(_, axes)| of_both_ends(header, axes).is_some())
}

/// The columns to read, any other coordinates that must agree with them, and a note on the choice.
fn choose(
    header: &Record,
    raster: &Raster,
    noun: &str,
) -> Result<(EndColumns, Option<EndColumns>, Option<Message>)> {
    let columns = |axes, [[a, b], [c, d]]: [[usize; 2]; 2]| {
        names_of(header, [a, b, c, d]).map(|names| EndColumns { axes, columns: [a, b, c, d], names })
    };
    let mut found = Vec::from_iter(AXES.iter().filter_map(|it| Some((it.0, of_both_ends(header, it.1)?))));
    // Cells are exact, so they come first. If nothing fits, the last is x and y, which may yet be cells.
    found.sort_by_key(|&(axes, _)| axes != Axes::RowCol);
    let mut usable = found.iter().filter(|it| fits(it.0, raster));
    let Some(&(axes, ends)) = usable.next().or(found.last()) else {
        let advice = "call them from_lon,from_lat,to_lon,to_lat, or the same with x and y, or row and col";
        bail_at!(header.line, "the names {} do not give one start and one goal; {advice}", header.listed());
    };
    let is_easting = simplified(header.get(ends[0][0]).text).contains("easting");
    if axes == Axes::Xy && !fits(axes, raster) && !is_easting {
        return Ok((columns(Axes::RowCol, ends.map(|[x, y]| [y, x]))?, None, None));
    }
    let (chosen, other) = (columns(axes, ends)?, usable.next());
    let note = other.map(|_| message!("read its {noun}s from the columns {}", chosen.names.join(", ")));
    let rival = other.filter(|_| axes != Axes::RowCol).map(|&(axes, ends)| columns(axes, ends));
    Ok((chosen, rival.transpose()?, note))
}

/// The columns of the journey's own name, or else of its ends' names. An `id` is the last resort.
fn name_columns(header: &Record) -> Vec<usize> {
    let own = |key: &&str| header.columns(|name| simplified(name) == *key).first().map(|&at| vec![at]);
    // `from_name` and `to_name`, or else a bare `from` and `to`.
    let of_ends = |key: Spellings| of_both_ends(header, [key]).map(|ends| ends.concat());
    let [names @ .., id] = &NAME_KEYS;
    let named = names.iter().find_map(own).or_else(|| of_ends(&["name"])).or_else(|| of_ends(&[""]));
    named.or_else(|| own(id)).unwrap_or_default()
}

/// Two names make one, as in `Ford to Mill`.
fn name(row: &Record, columns: &[usize]) -> Result<Option<String>> {
    columns.iter().try_for_each(|&column| row.get(column).refuse_undecoded())?;
    let parts = Vec::from_iter(columns.iter().map(|&column| row.get(column).text));
    let shown = Vec::from_iter(parts.iter().map(|&part| if part.is_empty() { "?" } else { part }));
    Ok(parts.iter().any(|part| !part.is_empty()).then(|| printable(&shown.join(" to "))))
}

/// For the start and for the goal, the column of each of the `axes`, if just one set of names fits.
fn of_both_ends<const N: usize>(header: &Record, axes: [Spellings; N]) -> Option<[[usize; N]; 2]> {
    let column = |ends: Spellings, axis: Spellings| {
        only(header.columns(|name| {
            let name = key(name);
            let rests = axis.iter().flat_map(|axis| [name.strip_prefix(axis), name.strip_suffix(axis)]);
            rests.flatten().any(|end| ends.contains(&end))
        }))
    };
    let of_end = |end| Option::<Vec<_>>::from_iter(axes.map(|axis| column(end, axis)))?.try_into().ok();
    only(ENDS.into_iter().filter_map(|[start, goal]| Some([of_end(start)?, of_end(goal)?])).collect())
}

fn only<T>(mut items: Vec<T>) -> Option<T> {
    items.pop().filter(|_| items.is_empty())
}
