//! Holds each rule's definition to values that are worked out from the manual, with no solver.
//!
//! The solvers are tested against the definitions, so a slip that both share would show nowhere else.

mod claims;
mod cost;
mod custom;
mod fixtures;
mod flood;
mod ground;
mod jump;
mod last_safe;
mod legs;
mod lines;
pub mod models;
mod options;
mod passage;
mod rays;
mod reach;
mod segments;
mod teleport;
mod terrain;
mod tide;
mod tolls;
mod water;

use crate::cell::Offset;
use crate::rules::{Arrival, Definition, RuleSpec};
use crate::{Cell, Corners, Grid, Spacing};

/// Rows are split by `/`, and `X` is NoData.
fn drawn(text: &str) -> Grid<'static> {
    let number = |word: &str| if word == "X" { f64::NAN } else { word.parse().unwrap() };
    let values = Vec::from_iter(text.replace('/', " ").split_whitespace().map(number));
    let rows = text.split('/').count();
    Grid::new(rows, values.len() / rows, values).unwrap()
}

/// Its cells are 3 wide and 4 high, so that a diagonal is 5 long.
fn oblong(text: &str) -> Grid<'static> {
    drawn(text).with_spacing(&Spacing::metres(3.0, 4.0)).unwrap()
}

/// A square grid in its eight turns and reflections, each with the step that was across its middle from the top left.
fn views(grid: &Grid) -> [(Grid<'static>, Cell, Offset); 8] {
    let (shape, side) = (grid.shape(), grid.rows());
    std::array::from_fn(|view| {
        let flips = [view & 1 != 0, view & 2 != 0];
        let flipped = |axis: usize, at: usize| if flips[axis] { side - 1 - at } else { at };
        let values = (0..shape.cells()).map(|cell| shape.cell(cell)).map(|Cell { row, col }| {
            let (row, col) = (flipped(0, row), flipped(1, col));
            grid.value(if view < 4 { row * side + col } else { col * side + row })
        });
        let from = Cell { row: flipped(0, side / 2 - 1), col: flipped(1, side / 2 - 1) };
        let step = flips.map(|is_flipped| if is_flipped { -1 } else { 1 });
        (Grid::new(side, side, Vec::from_iter(values)).unwrap(), from, step.into())
    })
}

/// Draws the values with which each cell is arrived at, or `.` if there is none.
fn drawing(definition: &impl Definition, arrivals: &[Arrival]) -> String {
    let in_cell = |cell: usize| {
        let here = arrivals.iter().filter(|arrival| definition.cell(arrival.0) == cell);
        let mut values = Vec::from_iter(here.map(|arrival| arrival.1));
        values.sort_by(f64::total_cmp);
        values.dedup();
        let words = Vec::from_iter(values.iter().map(f64::to_string));
        if words.is_empty() { ".".to_owned() } else { words.join(",") }
    };
    let shape = definition.shape();
    let words = Vec::from_iter((0..shape.cells()).map(in_cell));
    Vec::from_iter(words.chunks(shape.cols).map(|row| row.join(" "))).join(" / ")
}

/// Draws how a journey begins in each cell.
fn starts(definition: &impl Definition) -> String {
    let cells = 0..definition.shape().cells();
    drawing(definition, &Vec::from_iter(cells.filter_map(|cell| definition.start(cell))))
}

/// Draws the ends of all steps from a state. In most rules that is a cell's index, which is 4 amid three by three.
fn steps(definition: &impl Definition, from: Arrival) -> String {
    let mut arrivals = Vec::new();
    definition.steps(from, |arrival| arrivals.push(arrival));
    drawing(definition, &arrivals)
}

/// The three ways to treat corners, from the loosest to the strictest.
const CORNERS: [Corners; 3] = [Corners::Any, Corners::One, Corners::Both];

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-12 * expected.abs(), "{found} is not {expected}");
}

#[track_caller]
fn assert_valid(rule: impl RuleSpec) {
    assert_eq!(rule.validate(), Ok(()));
}

#[track_caller]
fn assert_refused(rule: impl RuleSpec, message: &str) {
    assert_eq!(rule.validate().map_err(|error| error.to_string()), Err(message.to_owned()));
}
