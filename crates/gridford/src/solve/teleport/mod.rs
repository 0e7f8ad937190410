//! The fewest teleports, by breadth-first search.

mod graph;
mod products;
mod steps;

use std::sync::OnceLock;

use super::{Solver, max_count};
use crate::answer::{FieldValues, Route};
use crate::rules::{Leads, Task, Teleport};
use graph::Graph;

/// A search that is over.
trait Searched {
    fn counts(self) -> Vec<i32>;

    fn at_goal(&self) -> Option<i32>;

    /// The cells from the goal that it found back to a start.
    fn back_from_goal(&self) -> Option<Vec<usize>>;
}

/// Evaluates `$body` with the search that suits the rule, once it is over.
macro_rules! searched {
    ($rule:expr, $kept:expr, $task:expr, $goals:expr, $search:ident => $body:expr) => {{
        let (room, starts, max) = (&$rule.grid, &$task.starts, max_count($task));
        match $rule.leads {
            Leads::Factor => {
                let $search =
                    products::search(room, $kept.get_or_init(|| Graph::new(room)), starts, max, $goals);
                $body
            }
            Leads::Step => {
                let $search = steps::search(room, starts, max, $goals);
                $body
            }
        }
    }};
}

impl Solver for Teleport<'_> {
    type Kept = OnceLock<Graph>;

    fn whole_field(&self, kept: &Self::Kept, task: &Task) -> FieldValues {
        FieldValues::I32(searched!(self, kept, task, &[], search => search.counts()))
    }

    fn best_value(&self, kept: &Self::Kept, task: &Task, goals: &[usize]) -> Option<f64> {
        searched!(self, kept, task, goals, search => search.at_goal()).map(f64::from)
    }

    fn best_route(&self, kept: &Self::Kept, task: &Task, goals: &[usize]) -> Route {
        let from_goal = searched!(self, kept, task, goals, search => search.back_from_goal());
        Route::through(self.grid.shape(), from_goal.into_iter().flatten().rev().zip((0..).map(f64::from)))
    }
}
