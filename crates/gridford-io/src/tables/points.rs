//! Points as the rows of a table.

use gridford::internal::soft;

use crate::error::ParseError;
use crate::formats::text::{Line, NumberReader, OPENING_LINES, RESAVE_ADVICE, Record, is_numeric, lines};
use crate::raster::Raster;
use crate::tables::table::{Records, header_line};
use crate::vector::{Axes, Listed, Locator, NAME_KEYS, Point, Points};
use crate::words::{quoted, simplified};

type Words = &'static [&'static str];

/// The names of each pair of columns. A table may have several pairs, of which the earlier holds on more grids.
const PAIRS: [(Axes, [Words; 2]); 3] = [
    (
        Axes::LonLat,
        [&["lon", "long", "lng", "longitude", "decimallongitude"], &["lat", "latitude", "decimallatitude"]],
    ),
    (Axes::Xy, [&["x", "easting", "xcoord", "pointx"], &["y", "northing", "ycoord", "pointy"]]),
    (Axes::RowCol, [&["row", "r"], &["col", "column", "c"]]),
];

/// A spreadsheet has no more.
const MOST_COLUMNS: usize = 16_384;

const NAME_THEM: &str = "name its columns in a first line: lon,lat or x,y or row,col";

/// A column's name without any unit, so that `Easting (m)` equals `easting`.
fn key(name: &str) -> String {
    simplified(name.split(['(', '[']).next().unwrap_or(name))
}

/// A grid's columns may be lettered, which names no pair.
fn name_a_pair<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    let keys = Vec::from_iter(names.take(MOST_COLUMNS).map(key));
    let has = |words: &[&str]| keys.iter().any(|key| words.contains(&&**key));
    PAIRS.iter().any(|(_, pair)| pair.iter().all(|words| has(words))) && !(has(&["a"]) && has(&["b"]))
}

/// Whether a line near the top names a pair of columns.
pub(crate) fn has_header(text: &str) -> bool {
    lines(text).take(OPENING_LINES).any(|line| name_a_pair(line.text.split([',', ';', '\t', ' '])))
}

pub(crate) fn read(text: &str, raster: &Raster) -> Result<Points, ParseError> {
    let is_header = |names: &Record| name_a_pair(names.fields().iter().map(|name| name.text));
    let table = Records::read_below(text, header_line(text, is_header))?;
    let no_points = || ParseError::new("the file holds no points; write each on a line, in decimal numbers");
    let Some(header) = &table.header else {
        let unnamed = format!("these points could be cells or coordinates, in either order; {NAME_THEM}");
        return Err(if table.rows.is_empty() { no_points() } else { ParseError::new(unnamed) });
    };
    let mut notes = table.notes.clone();
    let (pair, others) = named_columns(header, raster, &mut notes)?;
    table.refuse_lost_rows(&pair.columns)?;
    let name_column =
        NAME_KEYS.iter().find_map(|wanted| header.fields().iter().position(|name| key(name.text) == *wanted));
    let (mut numbers, locator) = (NumberReader::new(&[], table.commas), Locator::new(raster));
    let mut listed = soft::with_capacity(table.rows.len());
    for row in &table.rows {
        let point = pair.point(header, row, &mut numbers)?;
        for other in &others {
            let rival = other.point(header, row, &mut NumberReader::new(&[], table.commas)).ok();
            let cell = rival.and_then(|rival| locator.cell_inside(rival));
            if cell.is_some() && cell != locator.cell_inside(point) {
                let (ours, theirs) = (pair.names(header), other.names(header));
                let cause = format!("the columns {ours} give one cell, and {theirs} another");
                return Err(row.fault(cause).with_advice("rename the two that do not count"));
            }
        }
        let name = name_column.map(|column| row.get(column).text.replace("\"\"", "\""));
        let position = format!("line {}", row.get(0).number);
        listed.push(Listed { point, position, name: name.filter(|name| !name.is_empty()) });
    }
    notes.extend(match pair.axes {
        // No longitude is in the thousands.
        Axes::LonLat => numbers.finish().map(|_| None),
        _ => numbers.finish_beyond_doubt(RESAVE_ADVICE),
    }?);
    if listed.is_empty() { Err(no_points()) } else { Ok(Points { listed, notes }) }
}

/// Two columns that give a point.
struct Pair {
    axes: Axes,
    columns: [usize; 2],
}

impl Pair {
    fn point<'a>(
        &self,
        header: &Record,
        row: &Record<'a>,
        numbers: &mut NumberReader<'a>,
    ) -> Result<Point, ParseError> {
        let [first, second] = self
            .columns
            .map(|at| coordinate(row.get(at), self.axes, || quoted(header.get(at).text), numbers));
        Ok(Point { axes: self.axes, numbers: [first?, second?] })
    }

    fn names(&self, header: &Record) -> String {
        self.columns.map(|column| quoted(header.get(column).text)).join(" and ")
    }
}

fn coordinate<'a>(
    field: Line<'a>,
    axes: Axes,
    what: impl Fn() -> String,
    numbers: &mut NumberReader<'a>,
) -> Result<f64, ParseError> {
    let value = if is_numeric(field.text) { numbers.read(field)? } else { f64::NAN };
    let wanted = match axes {
        _ if field.text.is_empty() => return Err(field.fault(format!("{} is missing", what()))),
        Axes::RowCol if value.fract() != 0.0 => "a whole number",
        _ if !value.is_finite() => "a decimal number",
        _ => return Ok(value),
    };
    Err(field.fault(format!("{} must be {wanted}, not {}", what(), quoted(field.text))))
}

/// The pair to read, and any others that the grid could use.
fn named_columns(
    header: &Record,
    raster: &Raster,
    notes: &mut Vec<String>,
) -> Result<(Pair, Vec<Pair>), ParseError> {
    let keys = Vec::from_iter(header.fields().iter().map(|name| key(name.text)));
    let named =
        |words: Words| Vec::from_iter((0..keys.len()).filter(|&column| words.contains(&&*keys[column])));
    let found = PAIRS.into_iter().map(|(axes, pair)| (axes, pair.map(named)));
    let found = Vec::from_iter(found.filter(|(_, pair)| pair.iter().all(|columns| !columns.is_empty())));
    let fits = |axes| match axes {
        Axes::LonLat => raster.projection().is_ok(),
        Axes::Xy => raster.georeference.is_some(),
        Axes::RowCol => true,
    };
    let Some((axes, pair)) = found.iter().find(|(axes, _)| fits(*axes)).or(found.last()) else {
        return Err(header.fault(format!("the names {} give no point; {NAME_THEM}", header.listed())));
    };
    let name = |column: usize| quoted(header.get(column).text);
    if let Some(twins) = pair.iter().find(|columns| columns.len() > 1) {
        let (first, second) = (name(twins[0]), name(twins[1]));
        return Err(header.fault(format!("{first} and {second} name the same axis; rename one")));
    }
    let [first, second] = [pair[0][0], pair[1][0]];
    if *axes == Axes::Xy && !fits(Axes::Xy) && keys[first] == "x" {
        notes
            .push(format!("read x as the column and y as the row, since {} has no coordinates", raster.name));
        return Ok((Pair { axes: Axes::RowCol, columns: [second, first] }, Vec::new()));
    }
    let others = found.iter().filter(|other| other.0 != *axes && fits(other.0));
    let others = others.map(|(axes, pair)| Pair { axes: *axes, columns: [pair[0][0], pair[1][0]] });
    let pair = Pair { axes: *axes, columns: [first, second] };
    if found.len() > 1 {
        notes.push(format!("read its points from the columns {}", pair.names(header)));
    }
    Ok((pair, others.collect()))
}
