//! Which columns of a table hold x, y and the value, and the points in them.

use crate::formats::text::fields::{Separator, typical_row};
use crate::formats::text::line::{Line, OPENING_LINES, content, title_note};
use crate::formats::text::number_reader::{Commas, NumberReader, decimal_advice};
use crate::formats::text::parts::read_in_parts;
use crate::formats::text::title;
use crate::limits::Usage;
use crate::prelude::*;

/// A longer line is a row of cells, and is not searched for names.
const LONGEST_HEADER: usize = 200;

/// More than is kept for a column and its name. Each byte of a line may begin one.
const BYTES_PER_COLUMN: u64 = 128;

/// The likeliest first.
const X_NAMES: [&str; 9] = ["x", "lon", "long", "lng", "longitude", "east", "easting", "rechtswert", "e"];
const Y_NAMES: [&str; 7] = ["y", "lat", "latitude", "north", "northing", "hochwert", "n"];
const Z_NAMES: [&str; 9] = ["z", "elevation", "elev", "height", "altitude", "alt", "depth", "h", "value"];

/// Whether a line at the top names the columns x, y and z, in any order and among any others. Three columns alone may
/// have other names for those.
pub(crate) fn has_header(text: &str) -> bool {
    let may_be_it =
        |line: &Line| line.text.len() <= LONGEST_HEADER && line.text.contains(char::is_alphabetic);
    content(text).take(OPENING_LINES).filter(may_be_it).any(|line| {
        let names = names_in(line);
        let has = |name: &str| names.iter().any(|it| it == name);
        let are_alone = names.iter().filter(|name| !name.is_empty()).count() == 3;
        // A sentence may hold these letters too, and so may a grid whose columns are lettered from A.
        let head_columns = || {
            let next = content(text).find(|next| next.number > line.number && !next.is_filler());
            let separator = Separator::of(&line);
            !has("w")
                && separator != Separator::Space
                && next.is_some_and(|next| separator.width(next) == names.len())
        };
        // Single letters may be the symbols of a drawing.
        let is_named = |known: &[&str]| known.iter().any(|name| !["e", "n"].contains(name) && has(name));
        if are_alone {
            return is_named(&X_NAMES) && is_named(&Y_NAMES) && is_named(&Z_NAMES);
        }
        ["x", "y", "z"].into_iter().all(has) && head_columns()
    })
}

/// As in "1,5 2,5 3,5", where the commas do not part the fields.
fn has_commas_in_numbers(row: Line) -> bool {
    let is_a_number = |word: Line| {
        word.text.replacen(',', ".", 1).parse::<f64>().is_ok() && word.text.trim_matches(',') == word.text
    };
    Separator::of(&row) == Separator::Comma && row.words().count() >= 3 && row.words().all(is_a_number)
}

/// The first word of each, since a unit may follow it.
fn names_in(line: Line) -> Vec<String> {
    let line = line.uncommented();
    let first_word = |name: &str| {
        let mut words = name.split(|symbol: char| !symbol.is_alphanumeric());
        words.find(|word| !word.is_empty()).map(simplified).unwrap_or_default()
    };
    let names = Separator::of(&line).split(line).filter(|name| !name.text.starts_with(['(', '[']));
    names.map(|name| first_word(name.text)).collect()
}

fn column_of(names: &[String], known: &[&str]) -> Option<usize> {
    known.iter().find_map(|known| names.iter().position(|name| name == known))
}

/// The lines of points, and which of their fields count.
pub(super) struct XyzTable<'a> {
    text: &'a str,
    /// The number of the first line below any title.
    first: usize,
    header: Option<Line<'a>>,
    separator: Separator,
    commas: Commas,
    width: usize,
    /// The columns of x, of y and of the value.
    columns: [usize; 3],
    notes: Vec<Message>,
}

impl<'a> XyzTable<'a> {
    pub fn of(text: &'a str, options: &ReadOptions) -> Result<Self> {
        let opening = Vec::from_iter(content(text).filter(|line| !line.is_filler()).take(2 * OPENING_LINES));
        let longest = opening.iter().map(|line| line.text.len() as u64).max().unwrap_or(0);
        options.admit(Usage { held: text.len(), scratch: longest * BYTES_PER_COLUMN, ..Usage::default() })?;
        let (title, body) = title::split(&opening);
        let row =
            typical_row(body).filter(|row| row.text.contains(char::is_numeric)).ok_or("it has no points")?;
        let (separator, commas) = if has_commas_in_numbers(row) {
            (Separator::Space, Commas::DecimalIfProven)
        } else {
            (Separator::of(&row), Separator::of(&row).commas())
        };
        let header = title.iter().rev().find_map(|&line| {
            let names = names_in(line);
            Some((line, column_of(&names, &X_NAMES)?, column_of(&names, &Y_NAMES)?, names))
        });
        // A sentence may hold such words too.
        let header =
            header.filter(|header| header.3.len() <= separator.width(row) || has_header(header.0.text));
        let (x, y, mut names) = header.clone().map_or((0, 1, Vec::new()), |(_, x, y, names)| (x, y, names));
        let header = header.map(|header| header.0);
        if header.is_none() {
            let reaches = body.iter().map(|&row| separator.reach(row));
            names = vec!["?".to_owned(); reaches.fold(separator.width(row).min(3), usize::max)];
        }
        while names.last().is_some_and(String::is_empty) {
            names.pop();
        }
        let bands =
            Vec::from_iter((0..names.len()).filter(|&at| at != x && at != y && !names[at].is_empty()));
        if bands.is_empty() {
            bail_at!(body[0], "a point needs x, y and a value, but this line is {}", body[0].quoted());
        }
        let skipped = Vec::from_iter(
            title.iter().copied().filter(|line| header.is_none_or(|it| it.number != line.number)),
        );
        let mut notes = Vec::from_iter(title_note(&skipped));
        // A column before the coordinates is more likely to number the points.
        let likeliest = column_of(&names, &["z"]).or(bands.iter().copied().find(|&at| at > x.max(y)));
        let value = match likeliest.filter(|_| options.band.is_none()) {
            Some(column) => column,
            None => bands[options.band_among(bands.len())?],
        };
        if bands.len() > 1 && options.band.is_none() {
            let (column, count) = (value + 1, bands.len());
            notes.push(message!(
                "read column {column}, of its {count} columns of values; {} picks another",
                option("band")
            ));
        }
        Ok(Self {
            text,
            first: body[0].number,
            header,
            separator,
            commas,
            width: names.len(),
            columns: [x, y, value],
            notes,
        })
    }

    /// Tiles that have been joined repeat their header.
    pub fn rows(&self) -> impl Iterator<Item = Line<'a>> {
        let is_header = |line: &Line| self.header.is_some_and(|header| header.text == line.text);
        let below = content(self.text).skip_while(|line| line.number < self.first);
        below.filter(move |line| !line.is_filler() && !is_header(line) && !line.is_comment())
    }

    pub fn points(
        &self,
        count: usize,
        nodata: &[f64],
        options: &ReadOptions,
    ) -> Result<(Vec<[f64; 3]>, Vec<Message>)> {
        let reader = |nodata| NumberReader::new(nodata, self.commas).marked_by(options.decimal);
        let read = |lines: &[Line<'a>]| {
            let (mut places, mut values) = (reader(&[]), reader(nodata));
            let points = lines.iter().map(|&line| {
                let [x, y, value] = self.fields(line)?;
                let mut coordinate = |field: Line<'a>| match places.read(field) {
                    Ok(number) if !number.is_finite() => Err(field.must_be("a coordinate", "a number")),
                    read => read,
                };
                Ok([coordinate(x)?, coordinate(y)?, values.read(value)?])
            });
            (points.collect::<Result<Vec<_>>>(), places, values)
        };
        let (mut points, mut numbers) = (soft::with_capacity(count), reader(&[]));
        read_in_parts(self.rows(), options, read, |_, (part, places, values)| {
            numbers.join(places);
            numbers.join(values);
            part.map(|part| points.extend(part))
        })?;
        let notes =
            self.notes.iter().cloned().chain(numbers.finish_beyond_doubt(decimal_advice())?).collect();
        Ok((points, notes))
    }

    fn fields(&self, line: Line<'a>) -> Result<[Line<'a>; 3]> {
        let (mut fields, mut width) = ([line; 3], 0);
        for (column, field) in self.separator.split(line).enumerate() {
            if let Some(slot) = self.columns.iter().position(|&wanted| wanted == column) {
                fields[slot] = field;
            }
            if column < self.width || !field.text.is_empty() {
                width = column + 1;
            }
        }
        if width != self.width {
            let (found, needed) = (counted(width, "field"), self.width);
            bail_at!(line, "this line has {found}, but a point has {needed}");
        }
        Ok(fields)
    }
}
