//! Fields of grids whose rows are too short, or too few, for the work on each row to pay.

use super::levels::BandedLevels;
use super::relief::Relief;
use crate::grid::{Float, Grid, Values};
use crate::rules::{Flood, Task};
use crate::runtime::{interrupt, memory, soft};

/// Beginning a row takes as long as this many of its cells.
const SHORT_ROW: usize = if cfg!(test) { 3 } else { 8 };

/// `None` if the grid is not such a one.
pub(super) fn field<F: Float>(relief: Relief, task: &Task) -> Option<Vec<F>>
where
    Values<'static>: From<Vec<F>>,
{
    let shape = relief.shape();
    match shape.rows.min(shape.cols) {
        _ if shape.wraps => None,
        1 => Some(along_a_line(relief, task)),
        _ => (shape.cols < SHORT_ROW && shape.rows > SHORT_ROW).then(|| on_its_side(relief, task)),
    }
}

/// Water comes from one side or the other, so a pass each way finds every level.
fn along_a_line<F: Float>(relief: Relief, task: &Task) -> Vec<F> {
    let (cells, max) = (relief.shape().cells(), F::at_most(task.max));
    let (mut heights, mut levels) = (memory::zeros::<F>(cells), memory::filled(cells, F::INFINITY));
    relief.read_row(0, &mut heights);
    task.starts.iter().for_each(|&start| levels[start] = heights[start]);
    let flow = |behind: F, (level, &height): (&mut F, &F)| {
        *level = if height.is_nan() { F::INFINITY } else { behind.higher(height).lower(*level) };
        *level
    };
    levels.iter_mut().zip(&heights).fold(F::INFINITY, flow);
    interrupt::poll();
    levels.iter_mut().zip(&heights).rev().fold(F::INFINITY, flow);
    levels.iter_mut().for_each(|level| *level = if *level <= max { relief.oriented(*level) } else { F::NAN });
    levels
}

fn on_its_side<F: Float>(relief: Relief, task: &Task) -> Vec<F>
where
    Values<'static>: From<Vec<F>>,
{
    let shape = relief.shape();
    let mut heights = memory::zeros::<F>(shape.cells());
    relief.0.grid.read(0, &mut heights);
    let heights = transposed(heights, shape.cols);
    let grid = Grid::new(shape.cols, shape.rows, heights).expect("it has as many cells");
    let starts =
        task.starts.iter().map(|&start| shape.cell(start)).map(|start| start.col * shape.rows + start.row);
    let rule = Flood::new(&grid).moves(relief.0.moves).ridge(relief.0.ridge);
    let levels =
        BandedLevels::new(Relief(&rule), &Task { starts: soft::collect(starts), max: task.max }, &[]);
    transposed(levels.into_field(), shape.rows)
}

fn transposed<F: Float>(values: Vec<F>, cols: usize) -> Vec<F> {
    let rows = values.len() / cols;
    let mut turned = memory::zeros(values.len());
    for (row, values) in values.chunks(cols).enumerate() {
        interrupt::poll_over(row * cols, cols);
        values.iter().enumerate().for_each(|(col, &value)| turned[col * rows + row] = value);
    }
    turned
}
