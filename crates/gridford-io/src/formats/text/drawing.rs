//! Rows of symbols, one for each cell.

use super::line::{Line, title_note};
use super::number::has_letter;
use super::parsed::{TextGrid, room_for, uneven_row};
use super::size_line::{missing_shape, opening_shape, wrong_shape};
use crate::formats::cells::{Widening, cell_count};
use crate::legend::{CellMark, Legend};
use crate::limits::Usage;
use crate::prelude::*;
use crate::raster::MarkedCells;

/// Numbers may have a banner of `#` above them, so it is the last line that decides.
pub(super) fn looks_drawn(lines: &[Line]) -> bool {
    let legend = Legend::default();
    let is_drawn = |line: &Line| is_mostly_known(line, &legend);
    let has_digit = |line: &Line| line.text.bytes().any(|byte| byte.is_ascii_digit());
    let last = lines.iter().rfind(|line| !line.is_blank());
    last.is_some_and(|last| (is_drawn(last) || is_drawn(&lines[0])) && !has_digit(last))
}

fn is_mostly_known(line: &Line, legend: &Legend) -> bool {
    let symbols = line.text.chars().filter(|&symbol| legend.knows(symbol) || !is_spacer(symbol));
    2 * symbols.clone().filter(|&symbol| legend.knows(symbol)).count() > symbols.count()
}

fn is_spacer(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';')
}

pub(super) fn read(lines: &[Line], options: &ReadOptions) -> Result<Raster<'static>> {
    options.refuse_labels()?;
    let legend = options.legend.clone().unwrap_or_default();
    legend.refuse_tiles()?;
    let (title, body) = lines.split_at(title_length(lines, &legend));
    let is_no_row = || !body[0].text.chars().all(|symbol| legend.knows(symbol));
    let header = opening_shape(body).filter(|_| options.header.unwrap_or_else(is_no_row));
    if options.header == Some(true) && header.is_none() {
        return Err(missing_shape(&body[0]));
    }
    let rows = trimmed(header.map_or(body, |(_, rest)| rest), &legend);
    let step = if is_spaced(&rows, &legend) { 2 } else { 1 };
    let width = |row: &Line| row.text.chars().step_by(step).count();
    // Editors trim the spaces that end a line, so where those are cells they are put back.
    let is_padded = legend.knows(' ');
    let cols = if is_padded {
        rows.iter().map(width).chain(header.map(|(said, _)| said.1)).max()
    } else {
        rows.first().map(width)
    };
    let cols = cols.unwrap_or(0);
    let room = if is_padded { cell_count(rows.len() as u64, cols as u64)? } else { room_for(&rows, cols) };
    options.admit(Usage { cells: room, cell_bytes: 4, ..Usage::default() })?;
    let (mut cells, mut marked) = (Widening::with_room(room)?, MarkedCells::default());
    for (row, line) in rows.iter().enumerate() {
        let padding = std::iter::repeat_n(' ', if is_padded { cols - width(line) } else { 0 });
        for (col, symbol) in line.text.chars().step_by(step).chain(padding).enumerate() {
            cells.push(legend.value(symbol).ok_or_else(|| unknown_symbol(line, symbol))?)?;
            marked.add(legend.mark(symbol).or(usual_mark(symbol)), row, col);
        }
        if cells.len() != (row + 1) * cols {
            return Err(uneven_row(line, cells.len() - row * cols, cols, "symbol"));
        }
    }
    let (shape, notes) = ((rows.len(), cols), Vec::from_iter(title_note(title)));
    if let Some((said, _)) = header.filter(|(said, _)| *said != shape) {
        return Err(wrong_shape(&body[0], said, shape));
    }
    marked.marks.has_usual_floor =
        options.legend.is_none() || (!legend.names('.') && rows.iter().any(|row| row.text.contains('.')));
    let raster = TextGrid { format: Format::Drawing, shape, cells, notes }.into_raster(options)?;
    Ok(raster.with_marks(marked))
}

/// These hold whatever number the legend gives them.
fn usual_mark(symbol: char) -> Option<CellMark> {
    match symbol {
        'S' => Some(CellMark::Start),
        'G' => Some(CellMark::Goal),
        _ => None,
    }
}

/// A line of letters that is as long as the rows is one of them, with symbols that the legend lacks.
fn title_length(lines: &[Line], legend: &Legend) -> usize {
    let length = |line: &Line| line.text.trim_ascii_end().chars().count();
    let width = lines.iter().find(|line| is_mostly_known(line, legend)).map(length);
    let is_title = |line: &&Line| {
        width.is_some_and(|width| width != length(line))
            && !is_mostly_known(line, legend)
            && line.text.split(|symbol| legend.knows(symbol)).any(has_letter)
    };
    lines.iter().take_while(is_title).count()
}

/// Takes off the white space after each row, and the indentation that all share.
fn trimmed<'a>(lines: &[Line<'a>], legend: &Legend) -> Vec<Line<'a>> {
    if legend.knows(' ') {
        return with_empty_rows(lines);
    }
    let rows = lines.iter().filter(|line| !line.is_blank());
    let indent =
        rows.clone().map(|row| row.text.len() - row.text.trim_ascii_start().len()).min().unwrap_or(0);
    soft::collect(rows.map(|row| row.part(row.text[indent..].trim_ascii_end())))
}

/// An empty line between two rows is a row of spaces that has been trimmed.
fn with_empty_rows<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let mut rows: Vec<Line> = Vec::new();
    for &line in lines {
        let first = rows.last().map_or(line.number, |above| above.number + 1);
        rows.soft_extend((first..line.number).map(|number| Line { number, text: "" }).chain([line]));
    }
    rows
}

/// Whether every second symbol only sets the cells apart, as in `# . #`. Among walls alone, it may be floor.
fn is_spaced(rows: &[Line], legend: &Legend) -> bool {
    let only_spaces = |symbol| is_spacer(symbol) && !legend.knows(symbol);
    rows.iter().all(|row| row.text.chars().skip(1).step_by(2).all(only_spaces))
        && rows.iter().any(|row| row.text.contains(|symbol| symbol != '#' && symbol != ' '))
}

pub(crate) fn unknown_symbol(line: &Line, symbol: char) -> ParseError {
    let [shown, open, closed] = ["", "=1", "=nodata"].map(|value| quoted(&format!("{symbol}{value}")));
    let advice = message!("give it one, as in {} {open} or {closed}", option("legend"));
    let undecoded = line.part(&symbol.to_string()).refuse_undecoded().err();
    undecoded
        .unwrap_or_else(|| line.fault(format!("{shown} has no value in this drawing")).with_advice(advice))
}
