//! Earliest arrivals under a tide table, by a search over safe intervals (Phillips and Likhachev 2011).
//!
//! A state is a cell in one of its safe intervals, where the earliest arrival is the best, since the traveller can wait.
//! The time from that arrival until the cell closes is a *stay*. Intervals are never listed. Each cell remembers only its
//! latest stay, and asks its neighbours for the next one as soon as that is taken. So a field's memory does not grow with
//! the table, and rows past the limit are not read.
//!
//! Arrivals that are closer in time than the quickest step cannot lead to one another, so a field takes those in any
//! order, as Dinitz (1978) does.
//!
//! Time is O(stays × log). A cell that the tide covers and uncovers has a stay on every tide up to the limit, or
//! until no later tide can reach a new cell. After its first tides, a field [follows few cells](thinning).

mod arrivals;
mod level_tree;
mod records;
mod search;
mod thinning;

use super::cell_set::CellSet;
use super::{Solver, flood, legs};
use crate::answer::{FieldValues, Route};
use crate::rules::{Passage, Task};
use crate::runtime::memory::Pool;
use crate::runtime::soft;
use level_tree::LevelTree;
use records::CellRecords;
use search::{IntervalSearch, Stay};

#[derive(Default)]
pub(crate) struct PassageCache {
    sills: flood::FloodCache,
    records: Pool<CellRecords>,
}

impl Passage<'_> {
    fn level_tree(&self, task: &Task) -> LevelTree {
        LevelTree::new(self.water(task.max))
    }

    fn can_start(&self, tree: &LevelTree, cell: usize) -> bool {
        tree.opens(self.grid.value(cell), 0.0) <= self.sets_out_by()
    }

    /// The worst height that every route must cross, if there is any route.
    pub(crate) fn sill(&self, cache: &PassageCache, starts: &[usize], goals: &[usize]) -> Option<f64> {
        let rule =
            crate::Flood::new(&self.grid).moves(self.moves.that_join(self.corners)).ridge(self.on_foot);
        rule.best_value(&cache.sills, &Task { starts: soft::copy(starts), max: f64::MAX }, goals)
    }

    /// The earliest arrival in each safe interval of each cell, as the cell and the time. A proof needs them all.
    pub(crate) fn visits(&self, task: &Task) -> Vec<(usize, f64)> {
        let mut search = IntervalSearch::new(self, self.level_tree(task), task, &[], true, None);
        search.takes_every_stay = true;
        search.run();
        let stays = search.log.unwrap_or_default();
        soft::collect(stays.into_iter().map(|stay| (stay.cell as usize, stay.time)))
    }

    fn journey(&self, cache: &PassageCache, task: &Task, goals: &[usize], wants_cells: bool) -> Route {
        let (shape, tree) = (self.grid.shape(), self.level_tree(task));
        let goal_set = CellSet::new(shape, goals);
        let is_there = |&&start: &&usize| goal_set.contains(start) && self.can_start(&tree, start);
        if let Some(&start) = task.starts.iter().find(is_there) {
            return Route::through(shape, (task.max >= 0.0).then_some((start, 0.0)));
        }
        // Without this, a goal that no tide floats would be looked for on every tide of the table.
        if !self.sill(cache, &task.starts, goals).is_some_and(|sill| tree.water.ever_open(sill)) {
            return Route::default();
        }
        let mut search = IntervalSearch::new(self, tree, task, goals, wants_cells, cache.records.take());
        let (time, log) = (search.run(), search.log);
        // After a long journey they would save nothing, and its route needs the memory.
        if let Some(records) = Some(search.records).filter(|records| records.written.are_few()) {
            cache.records.put(records);
        }
        let Some(stays) = log.filter(|_| time.is_some()) else { return Route::bare(time) };
        let before = |stay: &&Stay| stays.get((stay.after as usize).checked_sub(1)?);
        let from_goal = soft::collect(std::iter::successors(stays.last(), before));
        let stop = |stay: &Stay| (stay.cell as usize, if stay.after == 0 { 0.0 } else { stay.time });
        Route::through(shape, from_goal.into_iter().rev().map(stop))
    }
}

impl Solver for Passage<'_> {
    type Cache = PassageCache;

    fn whole_field(&self, cache: &Self::Cache, task: &Task) -> FieldValues {
        let tree = self.level_tree(task);
        let can_start = |&start: &usize| task.max >= 0.0 && self.can_start(&tree, start);
        let starts = soft::collect(task.starts.iter().copied().filter(can_start));
        // The field is made of the records, so that those of a journey are not held beside it.
        let mut search = IntervalSearch::new(self, tree, task, &[], false, cache.records.take());
        search.run();
        let mut first = search.records.into_field();
        starts.into_iter().for_each(|start| first[start] = 0.0);
        FieldValues::F64(first)
    }

    fn best_route(&self, cache: &Self::Cache, task: &Task, goals: &[usize]) -> Route {
        match &self.along {
            Some(waypoints) => legs::route_along(self, waypoints, task.max),
            None if self.in_legs => legs::best_route(self, cache, task, goals),
            None => self.journey(cache, task, goals, true),
        }
    }

    fn best_value(&self, cache: &Self::Cache, task: &Task, goals: &[usize]) -> Option<f64> {
        match self.in_legs {
            true => legs::first_value(self, cache, task, goals),
            false => self.journey(cache, task, goals, false).value,
        }
    }
}
