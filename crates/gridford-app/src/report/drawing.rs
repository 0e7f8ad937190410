//! Small grids as text. Every mark reads without colour too.

use std::collections::{HashMap, HashSet};

use anstyle::{AnsiColor, Style};
use gridford::Field;

use super::FixtureMap;
use crate::prelude::*;
use crate::problem::Problem;

/// A drawing must leave the answer above it on the screen, and must not wrap.
const MOST_ROWS: usize = 40;
const MOST_CHARACTERS: usize = 100;

const ENDS: Style = AnsiColor::Cyan.on_default().bold();
const WALK: Style = AnsiColor::Green.on_default().bold();
const CRUX: Style = AnsiColor::Magenta.on_default().bold();
const FIXTURE: Style = AnsiColor::Yellow.on_default();
const FAINT: Style = Style::new().dimmed();
const PLAIN: Style = Style::new();

type Glyph = (String, Style);

/// The walls, ledges and links of a grid that is small enough to draw.
struct FixtureGlyphs<'p> {
    map: FixtureMap<'p>,
    link_ends: HashSet<Cell>,
}

impl<'p> FixtureGlyphs<'p> {
    fn of(problem: &'p Problem) -> Option<Self> {
        let map = may_fit(&problem.raster().grid).then(|| FixtureMap::of(problem))?;
        Some(Self { link_ends: map.links.iter().flat_map(|link| [link.from, link.to]).collect(), map })
    }

    fn at(&self, cell: Cell) -> Option<char> {
        match cell {
            _ if self.map.is_a_wall(cell) => Some('W'),
            _ if self.link_ends.contains(&cell) => Some('@'),
            _ => self.map.tops_a_ledge(cell).then_some('='),
        }
    }

    /// What follows the usual legend. With a route, it says how one leaves by a link.
    fn legend(&self, route: Option<&Route>) -> String {
        let entries = [
            (self.map.has_walls(), "W wall"),
            (self.map.has_ledges(), "= top of a ledge"),
            (!self.link_ends.is_empty(), "@ end of a link"),
            (route.is_some_and(|route| !route.by_link().is_empty()), "> link taken"),
        ];
        let line = Vec::from_iter(entries.iter().filter(|entry| entry.0).map(|entry| entry.1)).join(", ");
        if line.is_empty() { line } else { format!("\n{line}") }
    }
}

/// Ground and gaps, two characters to a cell. The second says whether a jump or a link leaves from it.
pub fn jumps(problem: &Problem, is_ground: impl Fn(Cell) -> bool, route: &Route) -> Option<String> {
    let grid = &problem.raster().grid;
    let (stops, fixtures, jumps) = (stops(grid, route)?, FixtureGlyphs::of(problem)?, route.values());
    let drawing = table(grid, |cell| match (stops.get(&cell), fixtures.at(cell)) {
        (Some(&stop), _) => {
            let leaves = match jumps.get(stop + 1) {
                _ if route.by_link().contains(&stop) => ">",
                Some(&next) if next > jumps[stop] => "^",
                _ => " ",
            };
            let (symbol, style) = match stop {
                0 => ("S".into(), ENDS),
                _ if stop + 1 == jumps.len() => ("G".into(), ENDS),
                _ if jumps[stop] > jumps[stop - 1] || route.by_link().contains(&(stop - 1)) => {
                    ((jumps[stop] % 10.0).to_string(), CRUX)
                }
                _ => ("o".into(), if leaves == " " { WALK } else { CRUX }),
            };
            (symbol + leaves, style)
        }
        (None, Some(fixture)) => (format!("{fixture} "), FIXTURE),
        _ if is_ground(cell) => (". ".into(), PLAIN),
        _ if grid.get(cell).is_some() || problem.raster().marks.is_a_gap(cell) => ("~ ".into(), FAINT),
        _ => ("# ".into(), FAINT),
    })?;
    let legend = "\nS start, G goal, o walk, ^ jump, 1 2 3 landings, . ground, ~ gap, # NoData";
    Some(drawing + legend + &fixtures.legend(Some(route)))
}

/// The grid's numbers, with the route's cells in brackets.
pub fn numbers(problem: &Problem, route: &Route) -> Option<String> {
    let grid = &problem.raster().grid;
    let (stops, fixtures) = (stops(grid, route)?, FixtureGlyphs::of(problem)?);
    let drawing = table(grid, |cell| match (grid.get(cell).map(plain), stops.get(&cell)) {
        (None, _) if fixtures.map.is_a_wall(cell) => ("W ".into(), FIXTURE),
        (None, _) => (format!("{} ", blank_of(problem, cell)), FAINT),
        (Some(value), None) => match fixtures.at(cell) {
            Some(fixture) => (format!(" {value}{fixture}"), FIXTURE),
            None => (format!(" {value} "), PLAIN),
        },
        (Some(value), _) if route.pass() == Some(cell) => (format!("<{value}>"), CRUX),
        (Some(value), Some(&stop)) => {
            let comes = if stop > 0 && route.by_link().contains(&(stop - 1)) { '>' } else { '[' };
            let leaves = if route.by_link().contains(&stop) { '>' } else { ']' };
            let style = if stop == 0 || stop + 1 == route.cells().len() { ENDS } else { WALK };
            (format!("{comes}{value}{leaves}"), style)
        }
    })?;
    let pass = if route.pass().is_some() { ", < > the pass" } else { "" };
    Some(drawing + "\n[ ] the route" + pass + &fixtures.legend(Some(route)))
}

/// The value of each cell.
pub fn field(problem: &Problem, field: &Field) -> Option<String> {
    let (grid, fixtures) = (&problem.raster().grid, FixtureGlyphs::of(problem)?);
    // Marks take a place after each value, where there can be any.
    let blank = if fixtures.map.has_ledges() || !fixtures.link_ends.is_empty() { " " } else { "" };
    let drawing = table(grid, |cell| {
        let (value, style) = match (field.get(cell), grid.get(cell)) {
            (Some(value), _) => (rounded(value), PLAIN),
            (None, Some(_)) => ("-".into(), FAINT),
            (None, None) => (blank_of(problem, cell).into(), FAINT),
        };
        match fixtures.at(cell) {
            Some('W') => (format!(" W{blank}"), FIXTURE),
            Some(fixture) => (format!(" {value}{fixture}"), FIXTURE),
            None => (format!(" {value}{blank}"), style),
        }
    })?;
    let is_whole = field.reached() == grid.rows() * grid.cols();
    let gaps = if problem.raster().marks.gaps.is_empty() { "" } else { ", ~ gap" };
    let nodata = if problem.raster().has_only_marked_nodata() { "" } else { ", # NoData" };
    let usual = if is_whole { String::new() } else { format!("\n- unreached{gaps}{nodata}") };
    Some((drawing + &usual + &fixtures.legend(None)).trim_end().to_owned())
}

/// For a cell that has no value.
fn blank_of(problem: &Problem, cell: Cell) -> char {
    if problem.raster().marks.is_a_gap(cell) { '~' } else { '#' }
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
