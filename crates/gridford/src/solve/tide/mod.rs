//! Earliest arrivals on rising water: `buckets` for a field, and `astar` for one journey.

mod astar;
mod buckets;
mod water;

use super::Solver;
use super::walk::{Trail, flags};
use crate::answer::{FieldValues, Route};
use crate::grid::Moves;
use crate::rules::{Task, Tide};
use water::Water;

/// Evaluates `$body` with the [`Water`] that is compiled for this rule's traveller and moves.
macro_rules! with_water {
    ($rule:expr, $task:expr, $water:ident => $body:expr) => {
        match ($rule.on_foot, $rule.moves) {
            (false, Moves::Four) => with_water!(@ false, 4, $rule, $task, $water => $body),
            (false, _) => with_water!(@ false, 8, $rule, $task, $water => $body),
            (true, Moves::Four) => with_water!(@ true, 4, $rule, $task, $water => $body),
            (true, _) => with_water!(@ true, 8, $rule, $task, $water => $body),
        }
    };
    (@ $on_foot:literal, $moves:literal, $rule:expr, $task:expr, $water:ident => $body:expr) => {{
        let $water = Water::<$on_foot, $moves>::new($rule, $task);
        $body
    }};
}

impl Solver for Tide<'_> {
    fn whole_field(&self, task: &Task) -> FieldValues {
        let (times, _) = with_water!(self, task, water => buckets::search(&water, |_, _| (), |_| false));
        FieldValues::F64(times.into_field())
    }

    fn best_route(&self, task: &Task, goals: &[usize]) -> Route {
        let shape = self.grid.shape();
        let is_goal = flags(shape, goals);
        let mut trail = Trail::new(shape, self.moves);
        task.starts.iter().for_each(|&start| trail.begin_at(start));

        let (times, goal) = with_water!(self, task, water => {
            let mut enter = |cell, by_move| trail.enter(cell, by_move);
            let steered = self.heuristic.then(|| astar::search(&water, goals, &mut enter, |cell| is_goal[cell]));
            steered.flatten().unwrap_or_else(|| buckets::search(&water, enter, |cell| is_goal[cell]))
        });
        let from_goal = goal.map(|goal| trail.back_from(goal)).unwrap_or_default();
        Route::through(shape, from_goal.into_iter().rev().map(|cell| (cell, times.get(cell))))
    }
}
