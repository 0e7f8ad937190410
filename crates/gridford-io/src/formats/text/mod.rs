//! Grids in plain text: numbers, digits, drawings and JSON.

mod digits;
mod drawing;
mod edge;
mod fields;
mod file;
mod grid;
mod json;
mod labels;
mod line;
mod matrix;
mod number;
mod number_reader;
mod parts;
mod records;
mod size_line;
mod title;
pub(crate) mod write;

pub(crate) use crate::encoding::decode;
pub(crate) use drawing::unknown_symbol;
pub(crate) use file::{admit_records, is_text, read_text};
pub(crate) use json::{below_comments, looks_nested, read as read_nested};
pub(crate) use line::{Line, lines};
pub(crate) use number::{Number, beyond_exact, is_name, is_numeric, not_a_number};
pub(crate) use number_reader::{Commas, NumberReader, RESAVE_ADVICE};
pub(crate) use parts::{in_pieces, read_in_parts};
pub(crate) use records::{Record, records, usual_separator};
pub(crate) use title::{skipped_note, uncommented};

use gridford::internal::soft;

use crate::error::ParseError;
use crate::format::Format;
use crate::formats::cells::Widening;
use crate::limits::{LONGEST_LINE, Need};
use crate::options::ReadOptions;
use crate::raster::Raster;
use crate::words::in_bytes;
pub(crate) use fields::Separator;

/// Enough lines to get past any title, to a header or a row.
pub(crate) const OPENING_LINES: usize = 32;

/// A longer run of digits is a row of cells.
const LONGEST_NUMBER: usize = 16;

pub(crate) const XYZ_REFUSAL: &str = "this is a list of points as x, y and z, which gridford does not read as a grid; \
     convert it to GeoTIFF with gdal_translate, or give --format numbers if it is a grid of three columns";

const FLAGS: [&str; 5] = ["--labels", "--header", "--format", "--legend", "--decimal"];

/// One way to read some lines as a grid.
struct Reading {
    format: Format,
    shape: (usize, usize),
    cells: Widening,
    notes: Vec<String>,
}

impl Reading {
    fn into_raster(self, options: &ReadOptions) -> Result<Raster<'static>, ParseError> {
        let nodata = options.nodata_beside(None);
        let grid = self.cells.into_grid(self.shape, &nodata)?;
        Ok(Raster { notes: self.notes, ..Raster::new(grid, self.format, "text", nodata) })
    }
}

/// Refuses text with a line past the limit, or with more lines than memory can list.
pub(crate) fn admit_lines(text: &str, options: &ReadOptions) -> Result<(), ParseError> {
    let mut count = 0;
    for line in lines(text).filter(|line| !line.text.is_empty()) {
        if line.text.len() > LONGEST_LINE {
            let (found, limit) = (in_bytes(line.text.len() as u64), in_bytes(LONGEST_LINE as u64));
            return Err(
                line.fault(format!("this line has {found}, but the limit is {limit}; give each row a line"))
            );
        }
        count += 1;
    }
    options.admit(Need { held: text.len(), scratch: count * size_of::<Line>() as u64, ..Need::default() })
}

/// The cells to make room for in `lines` of `cols`. Each takes a byte, which bounds it if the rows are uneven.
fn room_for(lines: &[Line], cols: usize) -> usize {
    lines.len().saturating_mul(cols).min(lines.iter().map(|line| line.text.len() + 1).sum())
}

/// Refuses a grid that memory cannot hold. Its size is judged by the middle line, which is no title.
fn admit_cells(
    text: &str,
    lines: &[Line],
    is_drawing: bool,
    options: &ReadOptions,
) -> Result<(), ParseError> {
    let row = lines[lines.len() / 2];
    let is_dense = is_drawing || digits::look_like_rows(&[row]) && row.text.len() > LONGEST_NUMBER;
    let cols = if is_dense { row.text.len() } else { Separator::of(&row).split(row).count() };
    let cell_bytes = if !is_dense && row.text.contains('.') { 8 } else { 4 };
    let cells = room_for(lines, cols);
    options.admit(Need { cells, cell_bytes, held: text.len() + size_of_val(lines), scratch: 0 })
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Raster<'static>, ParseError> {
    read_grid(text, options).map_err(|fault| match options.layer {
        Some(layer) if FLAGS.iter().any(|flag| fault.names(flag)) => fault.with_advice(layer.text_advice),
        _ => fault,
    })
}

fn read_grid(text: &str, options: &ReadOptions) -> Result<Raster<'static>, ParseError> {
    admit_lines(text, options)?;
    // A row of spaces is a row of cells if the legend gives the space a value.
    let spaces_count = options.legend.as_ref().is_some_and(|legend| legend.knows(' '));
    let is_content =
        |line: &Line| !line.is_fence() && line.text.bytes().any(|byte| byte != b' ' || spaces_count);
    let mut lines = soft::collect(lines(text).filter(is_content));
    if lines.iter().all(Line::is_blank) && (lines.is_empty() || !spaces_count) {
        return Err(ParseError::new("the file is empty, but for blank lines"));
    }
    let is_drawing = options.legend.is_some()
        || options.format.map_or_else(|| drawing::looks_drawn(&lines), |format| format == Format::Drawing);
    admit_cells(text, &lines, is_drawing, options)?;
    if is_drawing {
        options.refuse_labels()?;
        return drawing::read(&lines, options);
    }
    refuse_markup(text)?;
    records::join_quoted_breaks(text, &mut lines);
    grid::read(&lines, options)?.into_raster(options)
}

fn refuse_markup(text: &str) -> Result<(), ParseError> {
    let opening = String::from_iter(text.chars().filter(|symbol| !symbol.is_whitespace()).take(2));
    let (what, advice) = match opening.as_str() {
        "[[" => return Err(ParseError::new("this file's format is json; leave out --format")),
        "[{" | "{\"" => ("a JSON object", "save the grid as an array of arrays"),
        "<?" | "<!" | "<h" | "<V" => ("XML or HTML", "save the grid as .csv or .npy"),
        _ => return Ok(()),
    };
    Err(ParseError::new(format!("this is {what}, which gridford does not read; {advice}")))
}
