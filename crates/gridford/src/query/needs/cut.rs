//! Whether cells that cannot be stood on cut the goals off, and where the cut is narrowest.

use super::closest::closest;
use crate::answer::Needs;
use crate::cell::{Cell, Shape};
use crate::grid::{Corners, Grid, Moves};
use crate::rules::{Task, Tide};
use crate::runtime::soft;
use crate::solve::Solver;

/// For a rule under which every step can be taken back, so that a field from the goals is their side.
pub fn crossing<R: Solver>(rule: &R, cache: &R::Cache, starts: &[usize], goals: &[usize]) -> Option<Needs> {
    let shape = rule.grid().shape();
    let side_of = |cells: &[usize]| {
        let field = rule.whole_field(cache, &Task { starts: soft::copy(cells), max: f64::MAX });
        soft::collect((0..shape.cells()).map(|cell| field.get(cell).is_some()))
    };
    let near = side_of(starts);
    if goals.iter().any(|&goal| near[goal]) {
        return None;
    }
    let (width, height) = rule.grid().lengths().cell_size();
    let aspect = Some(height / width).filter(|aspect| aspect.is_normal()).unwrap_or(1.0);
    let [from, to] = closest(shape, aspect, &near, &side_of(goals))?;
    let over = staircase(shape, from, to).find_map(|cell| rule.obstacle(shape.index(cell)))?;
    Some(Needs::Crossing { from, to, over })
}

/// The same under a tide. With deep water everywhere, only the cells that no one can stand on are in the way.
pub fn crossing_afloat(
    bed: &Grid,
    moves: Moves,
    corners: Corners,
    task: &Task,
    goals: &[usize],
) -> Option<Needs> {
    let afloat = Tide::new(bed).moves(moves).corners(corners).draft(0.0).rise(0.0).level(bed.extremes()?.1);
    crossing(&afloat, &Default::default(), &task.starts, goals)
}

/// The cells along the shortest line between two, by side steps.
fn staircase(shape: Shape, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (down, mut right) = (to.row as i64 - from.row as i64, to.col as i64 - from.col as i64);
    let cols = shape.cols as i64;
    if shape.wraps && 2 * right.abs() > cols {
        right -= right.signum() * cols;
    }
    let steps = down.abs() + right.abs();
    (1..steps).map(move |step| {
        let rows = (step * down.abs() + steps / 2) / steps;
        let col = from.col as i64 + (step - rows) * right.signum();
        Cell { row: (from.row as i64 + rows * down.signum()) as usize, col: col.rem_euclid(cols) as usize }
    })
}
