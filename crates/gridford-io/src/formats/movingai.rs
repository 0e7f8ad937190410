//! The maps of the Moving AI benchmarks: four lines of header, and then a symbol for each cell.

use crate::formats::cells::cell_count;
use crate::formats::text::{
    KeyValues, Line, OPENING_LINES, admit_lines, content, lines, title_note, unknown_symbol,
};
use crate::legend::Legend;
use crate::limits::Usage;
use crate::prelude::*;
use crate::raster::{MarkedCells, grid_of};

const KEYS: [&str; 3] = ["type", "height", "width"];

/// Out of bounds, trees and water. The format's other symbols are those of a drawing.
const OBSTACLES: [char; 4] = ['@', 'O', 'T', 'W'];

/// Stands for NoData among bytes.
const HOLE: u8 = u8::MAX;

pub(crate) fn has_header(text: &str) -> bool {
    let mut entries = lines(text).take(OPENING_LINES).filter_map(entry);
    entries.any(|(key, value)| key == "type" && value.text.eq_ignore_ascii_case("octile"))
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Raster<'static>> {
    admit_lines(text, options)?;
    let lines = soft::collect(content(text));
    let opening = lines.iter().position(|line| line.text.trim_ascii().eq_ignore_ascii_case("map"));
    let opening = opening.ok_or("a Moving AI map needs the line 'map' above its rows")?;
    let title = lines[..opening].iter().take_while(|line| entry(**line).is_none()).count();
    let entries = soft::collect(lines[title..opening].iter().copied().filter_map(entry));
    let header = KeyValues { name: "the Moving AI header", entries };
    let (height, width) = header.shape(["height", "width"])?;
    let count = cell_count(height, width)?;

    let rows = soft::collect(lines[opening + 1..].iter().map(|line| line.part(line.text.trim_ascii())));
    let legend = options.legend.clone().unwrap_or_default();
    legend.refuse_tiles()?;
    let is_unknown = tabled(|symbol| !OBSTACLES.contains(&symbol) && !legend.knows(symbol));
    for row in rows.iter().take(height as usize) {
        if let Some(symbol) = row.text.chars().find(|&symbol| is_unknown(symbol)) {
            return Err(unknown_symbol(row, symbol));
        }
        let found = row.text.chars().count();
        if found as u64 != width {
            bail_at!(row, "this row has {}, but the width is {width}", counted(found, "symbol"));
        }
    }
    if rows.len() as u64 != height {
        let cause = format!("the height is {height}, but the map has {}", counted(rows.len(), "row"));
        return Err(header.require(&["height"])?.1.fault(cause));
    }
    options.admit(Usage { cells: count, cell_bytes: 1, held: text.len(), scratch: 0 })?;
    let nodata = options.nodata_beside(None);
    let grid = cells(&rows, width as usize, &legend, &nodata)?;
    let messages = Vec::from_iter(title_note(&lines[..title]));
    let mut marked = MarkedCells::default();
    for (row, line) in rows.iter().enumerate().filter(|_| options.legend.is_some()) {
        line.text.chars().enumerate().for_each(|(col, symbol)| marked.add(legend.mark(symbol), row, col));
    }
    Ok(Raster { messages, ..Raster::new(grid, Format::MovingAi, "text", nodata).with_marks(marked) })
}

fn entry(line: Line<'_>) -> Option<(&str, Line<'_>)> {
    let (word, value) = line.text.trim_ascii().split_once([' ', '\t'])?;
    Some((KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(word))?, line.part(value.trim_ascii())))
}

/// The same function, worked out once for each symbol of ASCII.
fn tabled<T: Copy>(of: impl Fn(char) -> T) -> impl Fn(char) -> T {
    let table: [T; 128] = std::array::from_fn(|code| of(char::from(code as u8)));
    move |symbol| table.get(symbol as usize).copied().unwrap_or_else(|| of(symbol))
}

/// The cells are bytes, unless the legend has values that do not fit.
fn cells(rows: &[Line], cols: usize, legend: &Legend, nodata: &[f64]) -> Result<Grid<'static>> {
    let shape = (rows.len(), cols);
    let symbols = rows.iter().flat_map(|row| row.text.chars());
    let value = |symbol| legend.value(symbol).unwrap_or(f64::NAN);
    let byte = tabled(|symbol| match (value(symbol), value(symbol) as u8) {
        (value, _) if value.is_nan() => Some(HOLE),
        (value, byte) => (byte != HOLE && f64::from(byte) == value).then_some(byte),
    });
    let mut bytes = soft::with_capacity(rows.len() * cols);
    for row in rows {
        bytes.extend(row.text.chars().map_while(&byte));
    }
    if bytes.len() == rows.len() * cols {
        return Ok(grid_of(shape, bytes, nodata)?.with_nodata(HOLE.into()));
    }
    let mut wide = soft::with_capacity(rows.len() * cols);
    wide.extend(symbols.map(value));
    grid_of(shape, wide, nodata)
}
