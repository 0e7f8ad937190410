//! Points as the rows of a table.

use super::table::{Spellings, Table, key, names_of, number_in};
use crate::formats::text::{NumberReader, OPENING_LINES, RESAVE_ADVICE, Record, is_numeric, lines};
use crate::prelude::*;
use crate::vector::{Axes, Features, LayerSystem, Locator, NAME_KEYS, PartKind, Point, Selection};

/// The names of each pair of columns. A table may have several pairs, of which the earlier holds on more grids.
pub(super) const AXES: [(Axes, [Spellings; 2]); 3] = [
    (Axes::LonLat, [LONGITUDES, &["lat", "latitude", "decimallatitude"]]),
    (Axes::Xy, [&["x", "easting", "xcoord", "pointx"], &["y", "northing", "ycoord", "pointy"]]),
    (Axes::RowCol, [&["row", "r"], &["col", "column", "c"]]),
];
const LONGITUDES: Spellings = &["lon", "long", "lng", "longitude", "decimallongitude"];

/// A spreadsheet has no more.
const MOST_COLUMNS: usize = 16_384;

const NAME_THEM: &str = "name its columns in a first line: lon,lat or x,y or row,col";

/// Whether the grid can place points on these axes.
pub(super) fn fits(axes: Axes, raster: &Raster) -> bool {
    match axes {
        Axes::LonLat => raster.projection().is_ok(),
        Axes::Xy => raster.georeference.is_some(),
        Axes::RowCol => true,
    }
}

/// Checks the decimal marks of the coordinates that were read, and gives any note.
pub(super) fn check_marks(numbers: NumberReader, axes: Axes) -> Result<Option<Message>> {
    match axes {
        // No longitude is in the thousands.
        Axes::LonLat => numbers.finish().map(|_| None),
        _ => numbers.finish_beyond_doubt(RESAVE_ADVICE),
    }
}

/// A grid's columns may be lettered, which names no pair.
fn name_a_pair<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    let keys = Vec::from_iter(names.take(MOST_COLUMNS).map(key));
    let has = |words: &[&str]| keys.iter().any(|key| words.contains(&&**key));
    AXES.iter().any(|(_, pair)| pair.iter().all(|words| has(words))) && !(has(&["a"]) && has(&["b"]))
}

/// Whether a line near the top names a pair of columns.
pub(crate) fn has_header(text: &str) -> bool {
    lines(text).take(OPENING_LINES).any(|line| name_a_pair(line.text.split([',', ';', '\t', ' '])))
}

/// Whether its first lines could be points, and not rows of a grid with `cols` columns. Beside its two numbers, a point
/// may have a height and a name.
pub(crate) fn could_be_bare_points(text: &str, cols: usize) -> bool {
    let opening = lines(text).nth(OPENING_LINES).map_or(text, |line| &text[..line.offset_in(text)]);
    let is_a_point = |row: &Record| {
        let numbers = row.fields().filter(|field| is_numeric(field)).count();
        (2..=4).contains(&numbers) && row.len() != cols
    };
    opening.len() < MOST_COLUMNS
        && Table::read(opening, |_| false)
            .is_ok_and(|it| !it.rows.is_empty() && it.rows.iter().all(is_a_point))
}

pub(crate) fn read<'s>(text: &str, raster: &Raster, selection: &'s Selection) -> Result<Features<'s>> {
    selection.refuse_layer()?;
    let table = Table::read(text, |header| name_a_pair(header.fields()))?;
    let no_points = || ParseError::new("the file holds no points; write each on a line, in decimal numbers");
    let Some(header) = &table.header else {
        let unnamed = format!("these points could be cells or coordinates, in either order; {NAME_THEM}");
        return Err(if table.rows.is_empty() { no_points() } else { ParseError::new(unnamed) });
    };
    let (pair, rivals, choice) = named_columns(header, raster)?;
    let mut features = Features::new(selection, LayerSystem::Axes(pair.axes));
    features.noun = "line";
    features.notes.extend(table.skipped(&pair.columns)?.into_iter().chain(choice));
    let name_column =
        NAME_KEYS.iter().find_map(|wanted| header.fields().position(|name| key(name) == *wanted));
    let (mut numbers, locator) = (table.numbers(), Locator::new(raster));
    for row in &table.rows {
        let point = pair.point(row, &mut numbers)?;
        for rival in &rivals {
            if rival.point(row, &mut table.numbers()).is_ok_and(|other| locator.disagrees(point, other)) {
                let [ours, theirs] = [&pair, rival].map(|pair| pair.names.join(" and "));
                let cause = format!("the columns {ours} give one cell, and {theirs} another");
                return Err(row.line.fault(cause).with_advice("rename the two that do not count"));
            }
        }
        let name = name_column.map(|column| row.get(column));
        name.iter().try_for_each(|name| name.refuse_undecoded())?;
        let attributes = header.fields().zip(row.fields()).chain(name.map(|name| (NAME_KEYS[0], name.text)));
        if features.begin(row.line.number, attributes)? {
            features.part(PartKind::Points, [point.numbers])?;
        }
    }
    features.notes.extend(check_marks(numbers, pair.axes)?);
    if table.rows.is_empty() { Err(no_points()) } else { Ok(features) }
}

/// Two columns that give a point.
struct ColumnPair {
    axes: Axes,
    columns: [usize; 2],
    names: [String; 2],
}

impl ColumnPair {
    fn point<'a>(&self, row: &'a Record, numbers: &mut NumberReader<'a>) -> Result<Point> {
        let mut read = |at: usize| {
            number_in(row.get(self.columns[at]), &self.names[at], self.axes == Axes::RowCol, numbers)
        };
        Ok(Point { axes: self.axes, numbers: [read(0)?, read(1)?] })
    }
}

/// The pair to read, any others that the grid could use, and a note on the choice.
fn named_columns(header: &Record, raster: &Raster) -> Result<(ColumnPair, Vec<ColumnPair>, Option<Message>)> {
    let named = |spellings: Spellings| header.columns(|name| spellings.contains(&&*key(name)));
    let mut found = Vec::from(AXES.map(|(axes, pair)| (axes, pair.map(named))));
    found.retain(|(_, pair)| pair.iter().all(|columns| !columns.is_empty()));
    let fits = |axes| fits(axes, raster);
    let Some(&(axes, ref columns)) = found.iter().find(|(axes, _)| fits(*axes)).or(found.last()) else {
        bail_at!(header.line, "the names {} give no point; {NAME_THEM}", header.listed());
    };
    if let Some(twins) = columns.iter().find(|columns| columns.len() > 1) {
        let [first, second] = names_of(header, [twins[0], twins[1]])?;
        bail_at!(header.line, "{first} and {second} name the same axis; rename one");
    }
    let pair = |axes, columns| Ok(ColumnPair { axes, columns, names: names_of(header, columns)? });
    let [first, second] = [columns[0][0], columns[1][0]];
    if axes == Axes::Xy && !fits(axes) && key(header.get(first).text) == "x" {
        let note =
            message!("read x as the column and y as the row, since {} has no coordinates", &*raster.name);
        return Ok((pair(Axes::RowCol, [second, first])?, Vec::new(), Some(note)));
    }
    let rivals = found.iter().filter(|rival| rival.0 != axes && fits(rival.0));
    let rivals: Result<_> =
        rivals.map(|(axes, [first, second])| pair(*axes, [first[0], second[0]])).collect();
    let chosen = pair(axes, [first, second])?;
    let note = (found.len() > 1)
        .then(|| message!("read its points from the columns {}", chosen.names.join(" and ")));
    Ok((chosen, rivals?, note))
}
