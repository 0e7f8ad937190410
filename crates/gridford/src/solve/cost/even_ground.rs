//! A journey over even friction, by the subgoal graph if one is prepared, and otherwise by jump point search.

use std::sync::OnceLock;

use super::bit_rows::OpenCells;
use super::jump_points::Nodes;
use super::subgoals::SubgoalGraph;
use crate::answer::Route;
use crate::cell::{Cell, Shape};
use crate::grid::{Moves, NEIGHBOURS};
use crate::rules::{Cost, SUM_ROUNDING, Task};
use crate::runtime::memory::Pool;
use crate::runtime::soft;
use crate::solve::straight::{self, Steps};
use crate::solve::sweep::{SAFE_PRICES, Wanted};

/// Each start sends out runs over all the open ground around it, so with many starts sweeping is quicker.
const MOST_STARTS: usize = 8;

#[derive(Default)]
pub(super) struct EvenGroundCache {
    map: OnceLock<OpenCells>,
    nodes: Pool<Nodes>,
}

impl Cost<'_> {
    pub(super) fn open_cells<'c>(&self, cache: &'c EvenGroundCache) -> &'c OpenCells {
        cache.map.get_or_init(|| OpenCells::new(&self.grid, self.corners))
    }

    /// The one friction, if all side steps cost the same, and all diagonals √2 times that.
    pub(super) fn even_friction(&self) -> Option<f64> {
        let is_plain = !self.is_a_walk() && self.moves == Moves::Eight && !self.grid.shape().wraps;
        let range = (is_plain && self.grid.lengths().are_square()).then(|| self.grid.value_range())?;
        (range.least == range.greatest_finite).then_some(range.least)
    }

    /// `None` unless the friction is even, and a few starts have one goal.
    pub(super) fn over_even_ground(
        &self,
        cache: &EvenGroundCache,
        subgoals: Option<&SubgoalGraph>,
        task: &Task,
        goals: &[usize],
        wanted: Wanted,
    ) -> Option<Route> {
        let (shape, lengths, &[goal]) = (self.grid.shape(), self.grid.lengths(), goals) else { return None };
        let friction = (task.starts.len() <= MOST_STARTS).then(|| self.even_friction())??;
        let prices = lengths.of_row(0).map(|length| (friction + friction) * (0.5 * length));
        if !(friction == 0.0 || SAFE_PRICES.contains(&prices[0])) {
            return None;
        }

        let map = self.open_cells(cache);
        let most_steps =
            if friction == 0.0 { f64::INFINITY } else { task.max / prices[0] * (1.0 + SUM_ROUNDING) };
        let by_subgoals = subgoals.filter(|_| task.starts.len() == 1).and_then(|graph| {
            let ends = [task.starts[0], goal].map(|cell| shape.cell(cell));
            Some(graph.way(map, ends).ok()?.map(|runs| (ends[0], runs)))
        });
        let found = by_subgoals.unwrap_or_else(|| {
            cache.nodes.lend(|| Nodes::new(shape), |nodes| nodes.search(map, &task.starts, goal, most_steps))
        });
        let Some((start, runs)) = found else { return Some(Route::default()) };

        // It is summed step by step, so that it works as a limit. Just beyond the limit, only the field can decide.
        let value =
            runs.iter().fold(0.0, |sum, &(by, steps)| (0..steps).fold(sum, |sum, _| sum + prices[by]));
        if value > task.max * (1.0 + 2.0 * SUM_ROUNDING) {
            return Some(Route::default());
        }
        if let Wanted::Value = wanted {
            return (value <= task.max).then(|| Route::bare(Some(value)));
        }
        let mut moves = soft::with_capacity(runs.iter().map(|&(_, steps)| steps).sum());
        runs.into_iter().for_each(|(by, steps)| moves.resize(moves.len() + steps, by as u8));
        let is_within_max = |route: &Route| route.value <= Some(task.max);
        // A line has the moves of its stretch, so it is as good if it is open. Each step may as well cost 1.
        let is_open = |from: Cell, by: usize| {
            map.rows.is_open(map.rows.at(from.row, from.col))
                && map.moves_on(from, OpenCells::NO_MOVE) >> by & 1 == 1
        };
        let arrival = |from, by, count| is_open(from, by).then_some(count + 1.0);
        let steps = Steps { shape, moves: Moves::Eight, arrival };
        let straight = straight::straight_moves(&steps, start, &moves, |count| f64::from(count as u32));
        [straight, moves].iter().map(|moves| route_by(shape, start, moves, &prices)).find(is_within_max)
    }
}

/// Over even ground, where each move has its price.
fn route_by(shape: Shape, start: Cell, moves: &[u8], prices: &[f64]) -> Route {
    let (mut cells, mut values) = (soft::filled(moves.len() + 1, start), soft::zeros(moves.len() + 1));
    let (mut here, mut sum) = (start, 0.0);
    for ((cell, value), &by) in cells.iter_mut().zip(&mut values).skip(1).zip(moves) {
        here = shape.shifted(here, NEIGHBOURS[usize::from(by)]).expect("a route stays on the grid");
        sum += prices[usize::from(by)];
        (*cell, *value) = (here, sum);
    }
    Route { value: Some(sum), cells, values, ..Route::default() }
}
