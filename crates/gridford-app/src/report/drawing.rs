//! Small grids as text. Every mark reads without colour too.

use std::collections::HashMap;

use anstyle::{AnsiColor, Style};
use gridford::Field;

use crate::prelude::*;

/// A drawing must leave the answer above it on the screen, and must not wrap.
const MOST_ROWS: usize = 40;
const MOST_CHARACTERS: usize = 100;

const ENDS: Style = AnsiColor::Cyan.on_default().bold();
const WALK: Style = AnsiColor::Green.on_default().bold();
const CRUX: Style = AnsiColor::Magenta.on_default().bold();
const FAINT: Style = Style::new().dimmed();
const PLAIN: Style = Style::new();

type Glyph = (String, Style);

/// Ground and gaps, two characters to a cell. The second says whether a jump leaves from it.
pub fn jumps(grid: &Grid, is_ground: impl Fn(Cell) -> bool, route: &Route) -> Option<String> {
    let stops = stops(grid, route)?;
    let jumps = route.values();
    let drawing = table(grid, |cell| match stops.get(&cell) {
        Some(&stop) => {
            let leaves = jumps.get(stop + 1).is_some_and(|&next| next > jumps[stop]);
            let (symbol, style) = match stop {
                0 => ("S".into(), ENDS),
                _ if stop + 1 == jumps.len() => ("G".into(), ENDS),
                _ if jumps[stop] > jumps[stop - 1] => ((jumps[stop] % 10.0).to_string(), CRUX),
                _ => ("o".into(), if leaves { CRUX } else { WALK }),
            };
            (symbol + if leaves { "^" } else { " " }, style)
        }
        None if is_ground(cell) => (". ".into(), PLAIN),
        None if grid.get(cell).is_some() => ("~ ".into(), FAINT),
        None => ("# ".into(), FAINT),
    })?;
    Some(drawing + "\nS start, G goal, o walk, ^ jump, 1 2 3 landings, . ground, ~ gap, # NoData")
}

/// The grid's numbers, with the route's cells in brackets.
pub fn numbers(grid: &Grid, route: &Route) -> Option<String> {
    let stops = stops(grid, route)?;
    let drawing = table(grid, |cell| match (grid.get(cell).map(plain), stops.get(&cell)) {
        (None, _) => ("# ".into(), FAINT),
        (Some(value), None) => (format!(" {value} "), PLAIN),
        (Some(value), _) if route.pass() == Some(cell) => (format!("<{value}>"), CRUX),
        (Some(value), Some(&stop)) => {
            (format!("[{value}]"), if stop == 0 || stop + 1 == route.cells().len() { ENDS } else { WALK })
        }
    })?;
    Some(drawing + "\n[ ] the route" + if route.pass().is_some() { ", < > the pass" } else { "" })
}

/// The value of each cell.
pub fn field(grid: &Grid, field: &Field) -> Option<String> {
    let drawing = table(grid, |cell| match (field.get(cell), grid.get(cell)) {
        (Some(value), _) => (format!(" {}", rounded(value)), PLAIN),
        (None, Some(_)) => (" -".into(), FAINT),
        (None, None) => (" #".into(), FAINT),
    })?;
    let is_whole = field.reached() == grid.rows() * grid.cols();
    Some(if is_whole { drawing.trim_end().to_owned() } else { drawing + "\n- unreached, # NoData" })
}

/// Each cell's place in the route.
fn stops(grid: &Grid, route: &Route) -> Option<HashMap<Cell, usize>> {
    may_fit(grid).then(|| route.cells().iter().copied().zip(0..).collect())
}

fn may_fit(grid: &Grid) -> bool {
    grid.rows() <= MOST_ROWS && grid.cols() <= MOST_CHARACTERS
}

/// Lines of marks, which are aligned to the right.
fn table(grid: &Grid, mark: impl Fn(Cell) -> Glyph) -> Option<String> {
    let marks: Vec<Glyph> = may_fit(grid).then(|| cells_of(grid.rows(), grid.cols()).map(mark).collect())?;
    let width = marks.iter().map(|(text, _)| text.len()).max()?;
    let line = |row: &[Glyph]| {
        let mut line = String::new();
        for (text, style) in row {
            // Spaces stay outside the colour, so that the line's last ones can be trimmed.
            let (before, shown) = (width - text.len(), text.trim_end());
            line += &format!("{:before$}{style}{shown}{style:#}{}", "", &text[shown.len()..]);
        }
        line.trim_end().to_owned() + "\n"
    };
    (width * grid.cols() <= MOST_CHARACTERS).then(|| marks.chunks(grid.cols()).map(line).collect())
}
