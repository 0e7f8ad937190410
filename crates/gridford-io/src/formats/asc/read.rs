//! Reads an ESRI ASCII grid, in parts on several threads.

use crate::formats::cells::{LARGEST_EXACT, Widening, cell_count};
use crate::formats::text::{
    Commas, KeyValues, Line, NumberReader, OPENING_LINES, content, in_pieces, is_name, lines, read_in_parts,
    title_note,
};
use crate::limits::Usage;
use crate::prelude::*;
use crate::raster::f32_limit_near;

const KEYS: &str = "ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy nodata_value";

pub(crate) fn has_header(text: &str) -> bool {
    let mut keys = lines(text).take(OPENING_LINES).filter_map(|line| key_of(&line));
    keys.any(|key| key == "ncols" || key == "nrows")
}

/// Refuses a grid that memory cannot hold, by the `head` of its file, before the rest of its `size` is read.
pub(crate) fn admit_by_header(head: &str, size: u64, options: &ReadOptions) -> Result<()> {
    let whole_lines = &head[..head.rfind(['\n', '\r']).unwrap_or(0)];
    let shape = split(whole_lines).and_then(|(header, _)| header.shape(["nrows", "ncols"]));
    let (None | Some(Format::Asc), Ok((rows, cols))) = (options.format, shape) else { return Ok(()) };
    let cells = room_for(cell_count(rows, cols)?, size as usize);
    options.admit(Usage { cells, cell_bytes: 4, held: 0, scratch: size })
}

/// A value and its space take two bytes, which bounds the room whatever the header claims.
fn room_for(claimed: usize, text_bytes: usize) -> usize {
    claimed.min(text_bytes / 2)
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Raster<'static>> {
    let (header, body) = split(text)?;
    let (rows, cols) = header.shape(["nrows", "ncols"])?;
    let needed = cell_count(rows, cols)?;
    let transform = transform(&header, rows)?;
    let own_nodata = header.number(&["nodata_value"], "a number", |_| true).ok();
    let nodata = options.nodata_beside(own_nodata);
    let rounded_nodata = own_nodata.filter(|&value| !options.ignore_file_nodata && may_be_rounded(value));
    let room = room_for(needed, body.text.len() + 1);
    let cell_bytes = if memchr::memchr2(b'.', b',', body.text.as_bytes()).is_some() { 8 } else { 4 };
    options.admit(Usage { cells: room, cell_bytes, held: text.len(), scratch: 0 })?;

    let need = || format!("a grid of {rows} by {cols} needs {}", counted(needed, "value"));
    let reader = || NumberReader::new(&nodata, Commas::Decimal);
    let (mut cells, mut numbers) = (Widening::with_room(room)?, reader());
    let body = || content(body.text).map(|line| Line { number: body.number + line.number - 1, ..line });
    let is_nodata = |value| rounded_nodata.is_some_and(|nodata| is_same_f32(value, nodata));
    let read = |lines: &[_]| {
        let (mut cells, mut numbers) = (Widening::new(), reader());
        let outcome = lines.iter().copied().flat_map(Line::words).try_for_each(|word| {
            let value = numbers.read(word)?;
            cells.push(if is_nodata(value) { f64::NAN } else { value })
        });
        (outcome, cells, numbers)
    };
    read_in_parts(body().flat_map(in_pieces), options, read, |lines, (outcome, part, part_numbers)| {
        let left = needed - cells.len();
        if part.len() + usize::from(outcome.is_err()) > left
            && let Some(word) = lines.iter().flat_map(|line| line.words()).nth(left)
        {
            bail_at!(word, "{}, but more follow, from {} on", need(), word.quoted());
        }
        numbers.join(part_numbers);
        outcome.and_then(|()| cells.append(part))
    })?;
    if cells.len() < needed {
        bail!("{}, but the file ends after {}", need(), cells.len().to_string());
    }

    let title = Vec::from_iter(content(text).take_while(|line| key_of(line).is_none()));
    let messages = Vec::from_iter(title_note(&title).into_iter().chain(numbers.finish()?));
    let (rows, cols) = (rows as usize, cols as usize);
    let is_transposed = || body().take_while(|line| line.words().count() == rows).count() == cols;
    if rows != cols && rows > 1 && options.format.is_none() && is_transposed() {
        let (found, format) = (counted(cols, "line"), Format::Asc.mention());
        let cause =
            format!("its header says {rows} rows of {cols}, but its values stand in {found} of {rows}");
        bail!("{cause}; swap nrows and ncols, or if the header is right, give {}", format);
    }
    let (grid, georeference) =
        (cells.into_grid((rows, cols), &nodata)?, Some(Georeference { transform, epsg: None }));
    Ok(Raster { georeference, messages, ..Raster::new(grid, Format::Asc, "text", nodata) })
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

/// The header, and the rest of the text, which may begin within a line.
fn split(text: &str) -> Result<(KeyValues<'_>, Line<'_>)> {
    let mut words = content(text).skip_while(|line| key_of(line).is_none()).flat_map(Line::words);
    let mut header = KeyValues { name: "the ESRI ASCII header", entries: Vec::new() };
    while let Some(word) = words.next() {
        let key = match key_of(&word) {
            Some(key) if header.get(key).is_some() => bail_at!(word, "{key} is given twice"),
            Some(key) => key,
            None if is_name(word.text) => {
                bail_at!(word, "{} is neither a key of the ESRI ASCII header nor a number", word.quoted())
            }
            None => return Ok((header, word.part(&text[word.offset_in(text)..]))),
        };
        let value = words.next().filter(|value| value.number == word.number);
        header.entries.push((key, value.ok_or_else(|| word.fault(format!("{key} has no value")))?));
        header.number(&[key], "a number", |_| true)?;
    }
    Ok((header, Line { number: 1, text: "" }))
}

fn transform(header: &KeyValues, rows: u64) -> Result<[f64; 6]> {
    // The low edge of the grid, and the size of a cell.
    let axis = |corner, centre, size| {
        let size = header.number(&["cellsize", size], "above 0", |size| size > 0.0 && size.is_finite())?;
        let origin = header.number(&[corner, centre], "a number", f64::is_finite)?;
        Ok::<_, ParseError>((if header.get(corner).is_some() { origin } else { origin - 0.5 * size }, size))
    };
    let (left, width) = axis("xllcorner", "xllcenter", "dx")?;
    let (bottom, height) = axis("yllcorner", "yllcenter", "dy")?;
    let top = bottom + rows as f64 * height;
    if !(left.is_finite() && top.is_finite()) {
        bail!("the header's corner and cell size put the grid at infinity");
    }
    Ok([left, width, 0.0, top, 0.0, -height])
}
