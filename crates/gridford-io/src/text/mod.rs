//! Grids in plain text: numbers, digits and drawings.

mod digits;
mod drawing;
mod encoding;
mod fields;
mod labels;
mod line;
mod number;
mod number_reader;
mod records;
mod shape_line;
mod table;
mod title;

pub(crate) use encoding::{decode, has_marked_encoding, is_text};
pub(crate) use line::{Line, lines};
pub(crate) use number::{Number, beyond_exact, is_name, not_a_number};
pub(crate) use number_reader::{Commas, NumberReader};
pub(crate) use records::{Record, Records, comments_and_content, is_numeric, left_out_note};
pub(crate) use title::skipped_note;

use crate::cells::Widening;
use crate::error::Fault;
use crate::format::Format;
use crate::options::ReadOptions;
use crate::raster::Raster;

/// Enough lines to get past any title, to a header or a row.
pub(crate) const OPENING_LINES: usize = 32;

/// One way to read some lines as a grid.
struct Reading {
    format: Format,
    shape: (usize, usize),
    cells: Widening,
    notes: Vec<String>,
}

impl Reading {
    fn into_raster(self, options: &ReadOptions) -> Result<Raster<'static>, Fault> {
        let nodata = options.nodata_beside(None);
        let grid = self.cells.into_grid(self.shape, &nodata)?;
        Ok(Raster { notes: self.notes, ..Raster::new(grid, self.format, "text", nodata) })
    }
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Raster<'static>, Fault> {
    // A row of spaces is a row of cells if the legend gives the space a value.
    let spaces_count = options.legend.as_ref().is_some_and(|legend| legend.knows(' '));
    let is_content =
        |line: &Line| !line.is_fence() && line.text.bytes().any(|byte| byte != b' ' || spaces_count);
    let lines = Vec::from_iter(lines(text).filter(is_content));
    if lines.iter().all(Line::is_blank) && (lines.is_empty() || !spaces_count) {
        return Err(Fault::new("the file is empty, but for blank lines"));
    }
    let is_drawing = options.legend.is_some()
        || options.format.map_or_else(|| drawing::looks_drawn(&lines), |format| format == Format::Drawing);
    if is_drawing {
        return drawing::read(&lines, options);
    }
    refuse_markup(text)?;
    let (title, body) = title::split(&lines);
    let mut reading = shape_line::read(title, body, options)?;
    reading.notes.splice(..0, skipped_note(title));
    reading.into_raster(options)
}

fn refuse_markup(text: &str) -> Result<(), Fault> {
    let opening = String::from_iter(text.chars().filter(|symbol| !symbol.is_whitespace()).take(2));
    let what = match opening.as_str() {
        "[[" | "[{" | "{\"" => "JSON or a nested list",
        "<?" | "<!" | "<h" | "<V" => "XML or HTML",
        _ => return Ok(()),
    };
    Err(Fault::new(format!("this is {what}, which gridford does not read; save the grid as .csv or .npy")))
}
