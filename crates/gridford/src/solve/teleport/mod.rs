//! The fewest teleports, by breadth-first search.

mod finished;
mod graph;
mod products;
mod steps;

use std::sync::OnceLock;

use super::{Solver, max_count};
use crate::answer::{FieldValues, Route};
use crate::rules::{Leads, Task, Teleport};
use crate::runtime::memory::Pool;
use finished::FinishedSearch;
use graph::ProductGraph;

#[derive(Default)]
pub(crate) struct TeleportCache {
    graph: OnceLock<ProductGraph>,
    marks: Pool<products::NodeMarks>,
    steps: Pool<steps::StepSearch>,
}

impl Teleport<'_> {
    /// What `read` makes of the search that suits the rule, once it is over.
    fn search<T>(
        &self,
        cache: &TeleportCache,
        task: &Task,
        goals: &[usize],
        read: impl FnOnce(&dyn FinishedSearch) -> T,
    ) -> T {
        let (room, starts, max) = (&self.grid, &task.starts, max_count(task));
        match self.leads {
            Leads::Factor => {
                let graph = cache.graph.get_or_init(|| ProductGraph::new(room));
                read(&products::search(room, graph, &cache.marks, starts, max, goals))
            }
            Leads::Step => cache.steps.lend(
                || steps::StepSearch::new(room),
                |search| {
                    search.run(room, starts, max, goals);
                    read(search)
                },
            ),
        }
    }
}

impl Solver for Teleport<'_> {
    type Cache = TeleportCache;

    fn whole_field(&self, cache: &TeleportCache, task: &Task) -> FieldValues {
        FieldValues::I32(self.search(cache, task, &[], |search| search.counts()))
    }

    fn best_value(&self, cache: &TeleportCache, task: &Task, goals: &[usize]) -> Option<f64> {
        self.search(cache, task, goals, |search| search.at_goal()).map(f64::from)
    }

    fn best_route(&self, cache: &TeleportCache, task: &Task, goals: &[usize]) -> Route {
        let from_goal = self.search(cache, task, goals, |search| search.back_from_goal());
        Route::through(self.grid.shape(), from_goal.into_iter().flatten().rev().zip((0..).map(f64::from)))
    }
}
