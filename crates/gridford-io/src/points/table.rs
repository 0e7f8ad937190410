//! Points as the rows of a table.

use super::{Axes, Listed, NAME_KEYS, Point, Points};
use crate::error::Fault;
use crate::raster::Raster;
use crate::text::{Line, NumberReader, OPENING_LINES, Record, Records, is_numeric, lines};
use crate::wording::{quoted, simplified};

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

/// The last line near the top that names a pair of columns. A grid's columns may be lettered, which names none.
pub(crate) fn header_line(text: &str) -> Option<usize> {
    let names_a_pair = |line: &Line| {
        let keys = Vec::from_iter(line.text.split([',', ';', '\t', ' ']).take(MOST_COLUMNS).map(key));
        let has = |words: &[&str]| keys.iter().any(|key| words.contains(&&**key));
        PAIRS.iter().any(|(_, pair)| pair.iter().all(|words| has(words))) && !(has(&["a"]) && has(&["b"]))
    };
    lines(text).take(OPENING_LINES).filter(names_a_pair).last().map(|line| line.number)
}

pub(crate) fn read(text: &str, raster: &Raster) -> Result<Points, Fault> {
    let Records { header, rows, commas, mut notes } = Records::read_below(text, header_line(text))?;
    if rows.is_empty() {
        return Err(Fault::new("the file holds no points; write each on a line, in decimal numbers"));
    }
    let (axes, columns) = match &header {
        Some(header) => named_columns(header, raster, &mut notes)?,
        None if raster.georeference.is_none() && rows.iter().all(|row| row.fields().len() == 2) => {
            notes.push(format!("read each line as a row and a column; to be sure, {NAME_THEM}"));
            (Axes::RowCol, [0, 1])
        }
        None => return Err(Fault::new(format!("these points could be cells or coordinates; {NAME_THEM}"))),
    };
    let name_column = header.as_ref().and_then(|header| {
        NAME_KEYS.iter().find_map(|wanted| header.fields().iter().position(|name| key(name.text) == *wanted))
    });
    let mut numbers = NumberReader::new(&[], commas);
    let mut listed = Vec::with_capacity(rows.len());
    for row in &rows {
        let mut number = |which: usize| {
            let column = columns[which];
            let what =
                || header.as_ref().map_or("a value".to_owned(), |header| quoted(header.get(column).text));
            coordinate(row.get(column), axes, what, &mut numbers)
        };
        let point = Point { axes, numbers: [number(0)?, number(1)?] };
        let name = name_column.map(|column| row.get(column).text.to_owned()).filter(|name| !name.is_empty());
        listed.push(Listed { point, position: format!("line {}", row.get(0).number), name });
    }
    notes.extend(numbers.finish()?);
    Ok(Points { listed, notes })
}

fn coordinate<'a>(
    field: Line<'a>,
    axes: Axes,
    what: impl Fn() -> String,
    numbers: &mut NumberReader<'a>,
) -> Result<f64, Fault> {
    let value = if is_numeric(field.text) { numbers.read(field)? } else { f64::NAN };
    let wanted = match axes {
        _ if field.text.is_empty() => return Err(field.fault(format!("{} is missing", what()))),
        Axes::RowCol if value.fract() != 0.0 => "a whole number",
        _ if !value.is_finite() => "a decimal number",
        _ => return Ok(value),
    };
    Err(field.fault(format!("{} must be {wanted}, not {}", what(), quoted(field.text))))
}

fn named_columns(
    header: &Record,
    raster: &Raster,
    notes: &mut Vec<String>,
) -> Result<(Axes, [usize; 2]), Fault> {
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
        return Ok((Axes::RowCol, [second, first]));
    }
    if found.len() > 1 {
        notes.push(format!("read its points from the columns {} and {}", name(first), name(second)));
    }
    Ok((*axes, [first, second]))
}
