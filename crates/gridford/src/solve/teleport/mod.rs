//! The fewest teleports, by breadth-first search.

mod products;
mod steps;

use std::sync::OnceLock;

use super::cell_set::CellSet;
use super::{Solver, max_count};
use crate::answer::{FieldValues, Route};
use crate::rules::{Leads, Task, Teleport};
use products::Groups;

/// A search that is over.
trait Searched {
    fn counts(self) -> Vec<i32>;

    /// The cells from the goal that it found back to a start.
    fn back_from_goal(&self) -> Option<Vec<usize>>;
}

impl Solver for Teleport<'_> {
    type Kept = OnceLock<Groups>;

    fn whole_field(&self, kept: &Self::Kept, task: &Task) -> FieldValues {
        let (starts, max) = (&task.starts, max_count(task));
        FieldValues::I32(match self.leads {
            Leads::Factor => products::search(&self.grid, kept, starts, max, |_| false).counts(),
            Leads::Step => steps::search(&self.grid, starts, max, |_| false).counts(),
        })
    }

    fn best_route(&self, kept: &Self::Kept, task: &Task, goals: &[usize]) -> Route {
        let (starts, max) = (&task.starts, max_count(task));
        let goals = CellSet::new(self.grid.shape(), goals);
        let is_goal = |cell: usize| goals.contains(cell);
        let from_goal = match self.leads {
            Leads::Factor => products::search(&self.grid, kept, starts, max, is_goal).back_from_goal(),
            Leads::Step => steps::search(&self.grid, starts, max, is_goal).back_from_goal(),
        };
        Route::through(self.grid.shape(), from_goal.into_iter().flatten().rev().zip((0..).map(f64::from)))
    }
}
