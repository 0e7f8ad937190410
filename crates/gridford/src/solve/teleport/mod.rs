//! The fewest teleports, by breadth-first search.

mod graph;
mod products;
mod steps;

use std::sync::OnceLock;

use super::{Solver, max_count};
use crate::answer::{FieldValues, Route};
use crate::rules::{Leads, Task, Teleport};
use crate::runtime::memory::Pool;
use graph::Graph;

/// A search that is over.
trait Searched {
    fn counts(&self) -> Vec<i32>;

    fn at_goal(&self) -> Option<i32>;

    /// The cells from the goal that it found back to a start.
    fn back_from_goal(&self) -> Option<Vec<usize>>;
}

#[derive(Default)]
pub(crate) struct Kept {
    graph: OnceLock<Graph>,
    steps: Pool<steps::Search>,
}

impl Teleport<'_> {
    /// What `read` makes of the search that suits the rule, once it is over.
    fn search<T>(
        &self,
        kept: &Kept,
        task: &Task,
        goals: &[usize],
        read: impl FnOnce(&dyn Searched) -> T,
    ) -> T {
        let (room, starts, max) = (&self.grid, &task.starts, max_count(task));
        match self.leads {
            Leads::Factor => {
                read(&products::search(room, kept.graph.get_or_init(|| Graph::new(room)), starts, max, goals))
            }
            Leads::Step => kept.steps.lend(
                || steps::Search::new(room),
                |search| {
                    search.run(room, starts, max, goals);
                    read(search)
                },
            ),
        }
    }
}

impl Solver for Teleport<'_> {
    type Kept = Kept;

    fn whole_field(&self, kept: &Kept, task: &Task) -> FieldValues {
        FieldValues::I32(self.search(kept, task, &[], |search| search.counts()))
    }

    fn best_value(&self, kept: &Kept, task: &Task, goals: &[usize]) -> Option<f64> {
        self.search(kept, task, goals, |search| search.at_goal()).map(f64::from)
    }

    fn best_route(&self, kept: &Kept, task: &Task, goals: &[usize]) -> Route {
        let from_goal = self.search(kept, task, goals, |search| search.back_from_goal());
        Route::through(self.grid.shape(), from_goal.into_iter().flatten().rev().zip((0..).map(f64::from)))
    }
}
