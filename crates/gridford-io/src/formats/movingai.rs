//! The maps of the Moving AI benchmarks: four lines of header, and then a symbol for each cell.

use gridford::Grid;
use gridford::internal::soft;

use crate::error::ParseError;
use crate::format::Format;
use crate::formats::cells::cell_count;
use crate::formats::text::{Line, OPENING_LINES, admit_lines, content, lines, title_note, unknown_symbol};
use crate::legend::Legend;
use crate::limits::{Need, reserve};
use crate::options::ReadOptions;
use crate::raster::{Raster, grid_of};
use crate::words::counted;

const KEYS: [&str; 3] = ["type", "height", "width"];

/// Out of bounds, trees and water. The format's other symbols are those of a drawing.
const OBSTACLES: [char; 4] = ['@', 'O', 'T', 'W'];

/// Stands for NoData among bytes.
const HOLE: u8 = u8::MAX;

pub(crate) fn has_header(text: &str) -> bool {
    let is_type =
        |line: Line| value_of(&line, "type").is_some_and(|kind| kind.text.eq_ignore_ascii_case("octile"));
    lines(text).take(OPENING_LINES).any(is_type)
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Raster<'static>, ParseError> {
    admit_lines(text, options)?;
    let lines = soft::collect(content(text));
    let opening = lines.iter().position(|line| line.text.trim_ascii().eq_ignore_ascii_case("map"));
    let opening =
        opening.ok_or_else(|| ParseError::new("a Moving AI map needs the line 'map' above its rows"))?;
    let is_title = |line: &&Line| KEYS.iter().all(|key| value_of(line, key).is_none());
    let (title, header) = lines[..opening].split_at(lines[..opening].iter().take_while(is_title).count());
    let ((height, height_line), (width, _)) = (size(header, "height")?, size(header, "width")?);
    let count = cell_count(height, width).map_err(ParseError::new)?;

    let rows = soft::collect(lines[opening + 1..].iter().map(|line| line.part(line.text.trim_ascii())));
    let legend = options.legend.clone().unwrap_or_default();
    for row in rows.iter().take(height as usize) {
        let is_unknown = |symbol: &char| !OBSTACLES.contains(symbol) && !legend.knows(*symbol);
        if let Some(symbol) = row.text.chars().find(is_unknown) {
            return Err(unknown_symbol(row, symbol));
        }
        let found = row.text.chars().count();
        if found as u64 != width {
            let cause = format!("this row has {}, but the width is {width}", counted(found, "symbol"));
            return Err(row.fault(cause));
        }
    }
    if rows.len() as u64 != height {
        let found = counted(rows.len(), "row");
        return Err(height_line.fault(format!("the height is {height}, but the map has {found}")));
    }
    options.admit(Need { cells: count, cell_bytes: 1, held: text.len(), scratch: 0 })?;
    let nodata = options.nodata_beside(None);
    let grid = cells(&rows, width as usize, &legend, &nodata)?;
    let messages = Vec::from_iter(title_note(title));
    Ok(Raster { messages, ..Raster::new(grid, Format::MovingAi, "text", nodata) })
}

/// The rest of a line that opens with `key`.
fn value_of<'a>(line: &Line<'a>, key: &str) -> Option<Line<'a>> {
    let (word, rest) = line.text.trim_ascii().split_once([' ', '\t'])?;
    word.eq_ignore_ascii_case(key).then(|| line.part(rest.trim_ascii()))
}

fn size<'a>(header: &[Line<'a>], key: &str) -> Result<(u64, Line<'a>), ParseError> {
    let value = header.iter().find_map(|line| value_of(line, key));
    let value = value.ok_or_else(|| ParseError::new(format!("the Moving AI header has no {key}")))?;
    match value.text.parse() {
        Ok(size @ 1..) => Ok((size, value)),
        _ => Err(value.must_be(key, "a whole number from 1 up")),
    }
}

/// The cells are bytes, unless the legend has values that do not fit.
fn cells(rows: &[Line], cols: usize, legend: &Legend, nodata: &[f64]) -> Result<Grid<'static>, ParseError> {
    let shape = (rows.len(), cols);
    let symbols = rows.iter().flat_map(|row| row.text.chars());
    let values = symbols.map(|symbol| legend.value(symbol).unwrap_or(f64::NAN));
    let byte = |value: f64| match value as u8 {
        _ if value.is_nan() => Some(HOLE),
        byte => (byte != HOLE && f64::from(byte) == value).then_some(byte),
    };
    let (mut bytes, mut wide) = (Vec::new(), Vec::new());
    reserve(&mut bytes, rows.len() * cols)?;
    bytes.extend(values.clone().map_while(byte));
    if bytes.len() == rows.len() * cols {
        return Ok(grid_of(shape, bytes, nodata)?.with_nodata(HOLE.into()));
    }
    reserve(&mut wide, rows.len() * cols)?;
    wide.extend(values);
    grid_of(shape, wide, nodata)
}
