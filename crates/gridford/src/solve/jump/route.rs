//! A route, traced back from the goal through the counts.

use super::footprint::Footprint;
use super::search::Counted;
use crate::answer::Route;
use crate::cell::Cell;
use crate::rules::Jump;
use crate::runtime::soft::{self, Grow};
use crate::solve::bfs::BfsTree;

/// In each count it walks the fewest steps to a cell that was landed on, and takes the shortest jump from there.
pub(super) fn trace(rule: &Jump, counted: &Counted, goals: &[usize]) -> Route {
    let Some(jumps) = counted.at_goal else {
        return Route::default();
    };
    let shape = rule.grid.shape();
    let footprint = Footprint::widest(rule, shape);
    let mut bfs_tree = BfsTree::new(shape, rule.moves);
    let mut stops = Vec::new();
    let mut ends = soft::copy(goals);
    for count in (0..=jumps).rev() {
        let walk = bfs_tree
            .shortest_walk(
                &ends,
                |cell| counted.counts[cell] == count,
                |cell| counted.landed.has(counted.layout, cell),
            )
            .expect("each cell was walked to from a landing or a start");
        stops.soft_extend(walk.iter().rev().map(|&cell| (cell, f64::from(count))));
        if count > 0 {
            ends = vec![nearest_takeoff(rule, counted, &footprint, shape.cell(walk[0]), count - 1)];
        }
    }
    Route::through(shape, stops.into_iter().rev())
}

fn nearest_takeoff(
    rule: &Jump,
    counted: &Counted,
    footprint: &Footprint,
    landing: Cell,
    count: i32,
) -> usize {
    let shape = counted.layout.shape;
    let rows =
        landing.row.saturating_sub(footprint.rows())..shape.rows.min(landing.row + footprint.rows() + 1);
    let lines = rows.filter_map(|row| Some((row, footprint.half_width_between(rule, [row, landing.row])?)));
    let in_reach = lines.flat_map(|(row, half_width)| {
        let cols = landing.col.saturating_sub(half_width)..shape.cols.min(landing.col + half_width + 1);
        cols.map(move |col| Cell { row, col })
    });
    let is_takeoff = |&cell: &Cell| counted.counts[shape.index(cell)] == count;
    let cells_away =
        |cell: &Cell| cell.row.abs_diff(landing.row).pow(2) + cell.col.abs_diff(landing.col).pow(2);
    let takeoff = match rule.outer_reach(landing) {
        Some(outer) => outer
            .cells()
            .filter(is_takeoff)
            .filter(|&cell| rule.reaches(cell, landing))
            .min_by_key(cells_away),
        None => in_reach.filter(is_takeoff).min_by_key(cells_away),
    };
    shape.index(takeoff.expect("a landing is in reach of the count before"))
}
