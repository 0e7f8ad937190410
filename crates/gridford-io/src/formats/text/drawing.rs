//! Rows of symbols, one for each cell.

use super::line::{Line, title_note};
use super::number::has_letter;
use super::parsed::{TextGrid, room_for, uneven_row};
use super::size_line::{missing_shape, opening_shape, wrong_shape};
use crate::formats::cells::Widening;
use crate::legend::Legend;
use crate::prelude::*;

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
    let (title, body) = lines.split_at(title_length(lines, &legend));
    let is_no_row = || !body[0].text.chars().all(|symbol| legend.knows(symbol));
    let header = opening_shape(body).filter(|_| options.header.unwrap_or_else(is_no_row));
    if options.header == Some(true) && header.is_none() {
        return Err(missing_shape(&body[0]));
    }
    let rows = trimmed(header.map_or(body, |(_, rest)| rest), &legend);
    let step = if is_spaced(&rows, &legend) { 2 } else { 1 };
    let cols = rows.first().map_or(0, |row| row.text.chars().step_by(step).count());
    let (mut cells, mut starts, mut goals) =
        (Widening::with_room(room_for(&rows, cols))?, Vec::new(), Vec::new());
    for (row, line) in rows.iter().enumerate() {
        for (col, symbol) in line.text.chars().step_by(step).enumerate() {
            cells.push(legend.value(symbol).ok_or_else(|| unknown_symbol(line, symbol))?)?;
            match symbol {
                'S' => starts.soft_push(Cell { row, col }),
                'G' => goals.soft_push(Cell { row, col }),
                _ => {}
            }
        }
        if cells.len() != (row + 1) * cols {
            return Err(uneven_row(line, cells.len() - row * cols, cols, "symbol"));
        }
    }
    let (shape, notes) = ((rows.len(), cols), Vec::from_iter(title_note(title)));
    if let Some((said, _)) = header.filter(|(said, _)| *said != shape) {
        return Err(wrong_shape(&body[0], said, shape));
    }
    let raster = TextGrid { format: Format::Drawing, shape, cells, notes }.into_raster(options)?;
    Ok(Raster { starts, goals, ..raster })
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
        return soft::copy(lines);
    }
    let rows = lines.iter().filter(|line| !line.is_blank());
    let indent =
        rows.clone().map(|row| row.text.len() - row.text.trim_ascii_start().len()).min().unwrap_or(0);
    soft::collect(rows.map(|row| row.part(row.text[indent..].trim_ascii_end())))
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
