//! The fewest teleports, by breadth-first search.

mod products;
mod steps;

use super::walk::flags;
use super::{Solver, max_count};
use crate::answer::{FieldValues, Route};
use crate::rules::{Leads, Task, Teleport};

/// A search that is over.
trait Searched {
    fn counts(self) -> Vec<i32>;

    /// The cells from the goal that it found back to a start.
    fn back_from_goal(&self) -> Option<Vec<usize>>;
}

impl Solver for Teleport<'_> {
    fn whole_field(&self, task: &Task) -> FieldValues {
        let (starts, max) = (&task.starts, max_count(task));
        FieldValues::I32(match self.leads {
            Leads::Factor => products::search(self.grid, starts, max, |_| false).counts(),
            Leads::Step => steps::search(self.grid, starts, max, |_| false).counts(),
        })
    }

    fn best_route(&self, task: &Task, goals: &[usize]) -> Route {
        let (starts, max) = (&task.starts, max_count(task));
        let flags = flags(self.grid.shape(), goals);
        // Most cells are told from the goals without a look at the flags, which would miss the cache.
        let span = goals.iter().min().copied().unwrap_or(0)..=goals.iter().max().copied().unwrap_or(0);
        let is_goal = |cell: usize| span.contains(&cell) && flags[cell];
        let from_goal = match self.leads {
            Leads::Factor => products::search(self.grid, starts, max, is_goal).back_from_goal(),
            Leads::Step => steps::search(self.grid, starts, max, is_goal).back_from_goal(),
        };
        Route::through(self.grid.shape(), from_goal.into_iter().flatten().rev().zip((0..).map(f64::from)))
    }
}
