//! ESRI ASCII grids: lines of keys and values, and then the cells, wrapped anyhow.

use std::iter::Peekable;

use crate::error::ParseError;
use crate::format::Format;
use crate::formats::cells::{LARGEST_EXACT, Widening, cell_count};
use crate::formats::text::{
    Commas, Line, Number, NumberReader, OPENING_LINES, content, in_pieces, is_name, lines, read_in_parts,
    title_note,
};
use crate::limits::Need;
use crate::message;
use crate::options::ReadOptions;
use crate::raster::{Georeference, Raster, f32_limit_near};
use crate::words::{Message, counted};

const KEYS: &str = "ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy nodata_value";

pub(crate) fn has_header(text: &str) -> bool {
    let mut keys = lines(text).take(OPENING_LINES).filter_map(|line| key_of(&line));
    keys.any(|key| key == "ncols" || key == "nrows")
}

/// Refuses a grid that memory cannot hold, by the `head` of its file, before the rest of its `size` is read.
pub(crate) fn admit_by_header(head: &str, size: u64, options: &ReadOptions) -> Result<(), ParseError> {
    let whole_lines = &head[..head.rfind(['\n', '\r']).unwrap_or(0)];
    let count = |key| {
        let line = lines(whole_lines).find(|line| key_of(line) == Some(key))?;
        line.words().nth(1)?.text.parse().ok()
    };
    let (None | Some(Format::Asc), Some(rows), Some(cols)) = (options.format, count("nrows"), count("ncols"))
    else {
        return Ok(());
    };
    let cells = room_for(cell_count(rows, cols).map_err(ParseError::new)?, size as usize);
    options.admit(Need { cells, cell_bytes: 4, held: 0, scratch: size })
}

/// A value and its space take two bytes, which bounds the room whatever the header claims.
fn room_for(claimed: usize, text_bytes: usize) -> usize {
    claimed.min(text_bytes / 2)
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Raster<'static>, ParseError> {
    let title = Vec::from_iter(content(text).take_while(|line| key_of(line).is_none()));
    let mut words = content(text).skip(title.len()).flat_map(Line::words).peekable();
    let header = AscHeader::read(&mut words)?;
    let (rows, cols) = (header.count("nrows")?, header.count("ncols")?);
    let needed = cell_count(rows, cols).map_err(ParseError::new)?;
    let transform = header.transform(rows)?;
    let own_nodata = header.get("nodata_value").map(|entry| entry.value);
    let nodata = options.nodata_beside(own_nodata);
    let rounded_nodata = own_nodata.filter(|&value| !options.ignore_file_nodata && may_be_rounded(value));

    // The cells begin at the word after the header, which may stand within a line.
    let (body, lines_above) =
        words.peek().map_or(("", 0), |word| (&text[word.offset_in(text)..], word.number - 1));
    let room = room_for(needed, body.len() + 1);
    let cell_bytes = if memchr::memchr2(b'.', b',', body.as_bytes()).is_some() { 8 } else { 4 };
    options.admit(Need { cells: room, cell_bytes, held: text.len(), scratch: 0 })?;

    let need = || format!("a grid of {rows} by {cols} needs {}", counted(needed, "value"));
    let reader = || NumberReader::new(&nodata, Commas::Decimal);
    let (mut cells, mut numbers) = (Widening::with_room(room)?, reader());
    let body = content(body).map(|line| Line { number: lines_above + line.number, ..line });
    let read = |lines: &[_]| {
        let (mut cells, mut numbers) = (Widening::new(), reader());
        (read_cells(lines, rounded_nodata, &mut numbers, &mut cells), cells, numbers)
    };
    read_in_parts(body.flat_map(in_pieces), options, read, |lines, (outcome, part, part_numbers)| {
        let left = needed - cells.len();
        if part.len() + usize::from(outcome.is_err()) > left
            && let Some(word) = lines.iter().flat_map(|line| line.words()).nth(left)
        {
            return Err(word.fault(format!("{}, but more follow, from {} on", need(), word.quoted())));
        }
        numbers.join(part_numbers);
        outcome.and_then(|()| cells.append(part))
    })?;
    if cells.len() < needed {
        return Err(ParseError::new(format!("{}, but the file ends after {}", need(), cells.len())));
    }

    let messages = Vec::from_iter(title_note(&title).into_iter().chain(numbers.finish()?.map(Message::from)));
    let (rows, cols) = (rows as usize, cols as usize);
    if rows != cols && rows > 1 && options.format.is_none() && is_transposed(text, rows, cols) {
        return Err(ParseError::new(message!(
            "its header says {rows} rows of {cols}, but its values stand in {} of {rows}; swap nrows and ncols, \
             or if the header is right, give {}",
            counted(cols, "line"),
            Format::Asc.mention()
        )));
    }
    let (grid, georeference) =
        (cells.into_grid((rows, cols), &nodata)?, Some(Georeference { transform, epsg: None }));
    Ok(Raster { georeference, messages, ..Raster::new(grid, Format::Asc, "text", nodata) })
}

fn read_cells<'a>(
    lines: &[Line<'a>],
    rounded_nodata: Option<f64>,
    numbers: &mut NumberReader<'a>,
    cells: &mut Widening,
) -> Result<(), ParseError> {
    for word in lines.iter().flat_map(|line| line.words()) {
        let value = numbers.read(word)?;
        let is_nodata = rounded_nodata.is_some_and(|nodata| is_same_f32(value, nodata));
        cells.push(if is_nodata { f64::NAN } else { value })?;
    }
    Ok(())
}

/// Whether every line of cells has `rows` values, and there are `cols` of them.
fn is_transposed(text: &str, rows: usize, cols: usize) -> bool {
    let body = lines(text).filter(|line| !line.is_blank()).skip_while(|line| key_of(line).is_none());
    let body = body.skip_while(|line| key_of(line).is_some());
    body.take_while(|line| line.words().count() == rows).count() == cols
}

/// Writers print a 32-bit NoData value such as -3.4e38 with other digits in the header than in the cells.
fn may_be_rounded(nodata: f64) -> bool {
    (nodata as f32).is_normal() && (nodata.fract() != 0.0 || nodata.abs() > LARGEST_EXACT as f64)
}

fn is_same_f32(a: f64, b: f64) -> bool {
    let stored = |value: f64| f32_limit_near(value).unwrap_or(value) as f32;
    stored(a) == stored(b)
}

fn key_of(line: &Line) -> Option<&'static str> {
    let word = line.words().next()?;
    KEYS.split(' ').find(|key| key.eq_ignore_ascii_case(word.text))
}

struct AscEntry<'a> {
    key: &'static str,
    word: Line<'a>,
    value: f64,
}

struct AscHeader<'a>(Vec<AscEntry<'a>>);

impl<'a> AscHeader<'a> {
    fn read(words: &mut Peekable<impl Iterator<Item = Line<'a>>>) -> Result<Self, ParseError> {
        let mut header = Self(Vec::new());
        while let Some((key, named)) = words.peek().and_then(|word| Some((key_of(word)?, *word))) {
            if header.get(key).is_some() {
                return Err(named.fault(format!("{key} is given twice")));
            }
            let word = words.nth(1).filter(|word| word.number == named.number);
            let word = word.ok_or_else(|| named.fault(format!("{key} has no value")))?;
            let (Number::Exact(value) | Number::Inexact(value)) = Number::parse(&word.text.replace(',', "."))
            else {
                return Err(word.must_be(key, "a number"));
            };
            header.0.push(AscEntry { key, word, value });
        }
        let Some(word) = words.peek().filter(|word| is_name(word.text)) else { return Ok(header) };
        Err(word.fault(format!("{} is neither a key of the ESRI ASCII header nor a number", word.quoted())))
    }

    fn get(&self, key: &str) -> Option<&AscEntry<'a>> {
        self.0.iter().find(|entry| entry.key == key)
    }

    /// The entry for the first of `keys` that has one.
    fn require(&self, keys: &[&str]) -> Result<&AscEntry<'a>, ParseError> {
        let missing = || ParseError::new(format!("the ESRI ASCII header has no {}", keys.join(" or ")));
        let entry = keys.iter().find_map(|key| self.get(key)).ok_or_else(missing)?;
        if entry.value.is_finite() { Ok(entry) } else { Err(entry.word.must_be(entry.key, "a number")) }
    }

    fn count(&self, key: &str) -> Result<u64, ParseError> {
        let entry = self.require(&[key])?;
        let is_count = entry.value >= 1.0 && entry.value.fract() == 0.0;
        if is_count {
            Ok(entry.value as u64)
        } else {
            Err(entry.word.must_be(entry.key, "a whole number from 1 up"))
        }
    }

    /// The low edge of the grid and the size of a cell, along one axis.
    fn axis(&self, corner: &str, centre: &str, size: &str) -> Result<(f64, f64), ParseError> {
        let size = self.require(&["cellsize", size])?;
        if size.value <= 0.0 {
            return Err(size.word.must_be(size.key, "above 0"));
        }
        let origin = self.require(&[corner, centre])?;
        Ok((if origin.key == centre { origin.value - 0.5 * size.value } else { origin.value }, size.value))
    }

    fn transform(&self, rows: u64) -> Result<[f64; 6], ParseError> {
        let (left, width) = self.axis("xllcorner", "xllcenter", "dx")?;
        let (bottom, height) = self.axis("yllcorner", "yllcenter", "dy")?;
        let top = bottom + rows as f64 * height;
        if !(left.is_finite() && top.is_finite()) {
            return Err(ParseError::new("the header's corner and cell size put the grid at infinity"));
        }
        Ok([left, width, 0.0, top, 0.0, -height])
    }
}
