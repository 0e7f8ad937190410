//! Earliest arrivals under a tide table, by a search over safe intervals (Phillips and Likhachev 2011).
//!
//! A state is a cell in one of its open spells, where the earliest arrival is the best, since the traveller can wait.
//! Spells are never listed. Each cell remembers only its latest stay, and asks its neighbours for the next one as
//! soon as that is taken. So a field's memory does not grow with the table, and rows past the limit are not read.
//!
//! Arrivals that are closer in time than the quickest step cannot lead to one another, so a field takes those in any
//! order, as Dinitz (1978) does.
//!
//! Time is O(stays × log). A cell that the tide covers and uncovers has a stay on every tide up to the limit.

mod arrivals;
mod level_tree;
mod records;
mod search;

use super::cell_set::CellSet;
use super::{Solver, flood};
use crate::answer::{FieldValues, Route};
use crate::grid::{Corners, Moves};
use crate::rules::{Passage, Task, Water};
use crate::runtime::soft;
use level_tree::Gauge;
use search::{Search, Stay};

impl Passage<'_> {
    fn gauge(&self, task: &Task) -> Gauge {
        Gauge::new(Water::new(self, task.max))
    }

    fn can_start(&self, gauge: &Gauge, cell: usize) -> bool {
        gauge.opens(self.grid.value(cell), 0.0) <= self.sets_out_by()
    }

    /// The worst height that every route must cross, if there is any route.
    pub(crate) fn sill(&self, kept: &flood::Kept, starts: &[usize], goals: &[usize]) -> Option<f64> {
        // A diagonal that needs a cell beside it opens no way that two side steps would not.
        let moves = if self.corners == Corners::Any { self.moves } else { Moves::Four };
        let rule = crate::Flood::new(&self.grid).moves(moves).ridge(self.on_foot);
        rule.best_value(kept, &Task { starts: soft::copy(starts), max: f64::MAX }, goals)
    }

    fn journey(&self, kept: &flood::Kept, task: &Task, goals: &[usize], wants_cells: bool) -> Route {
        let (shape, gauge) = (self.grid.shape(), self.gauge(task));
        let goal_set = CellSet::new(shape, goals);
        let is_there = |&&start: &&usize| goal_set.contains(start) && self.can_start(&gauge, start);
        if let Some(&start) = task.starts.iter().find(is_there) {
            return Route::through(shape, (task.max >= 0.0).then_some((start, 0.0)));
        }
        // Without this, a goal that no tide floats would be looked for on every tide of the table.
        if !self.sill(kept, &task.starts, goals).is_some_and(|sill| gauge.levels().ever_open(sill)) {
            return Route::default();
        }
        let mut search = Search::new(self, gauge, task, goals, wants_cells);
        let (time, log) = (search.run(), search.log);
        let Some((stays, _)) = log.filter(|_| time.is_some()) else { return Route::bare(time) };
        let before = |stay: &&Stay| stays.get((stay.after as usize).checked_sub(1)?);
        let from_goal = soft::collect(std::iter::successors(stays.last(), before));
        let stop = |stay: &Stay| (stay.cell as usize, if stay.after == 0 { 0.0 } else { stay.time });
        Route::through(shape, from_goal.into_iter().rev().map(stop))
    }
}

impl Solver for Passage<'_> {
    type Kept = flood::Kept;

    fn whole_field(&self, _: &Self::Kept, task: &Task) -> FieldValues {
        let gauge = self.gauge(task);
        let can_start = |&start: &usize| task.max >= 0.0 && self.can_start(&gauge, start);
        let starts = soft::collect(task.starts.iter().copied().filter(can_start));
        let mut search = Search::new(self, gauge, task, &[], false);
        search.run();
        let mut first = search.records.into_field();
        starts.into_iter().for_each(|start| first[start] = 0.0);
        FieldValues::F64(first)
    }

    fn best_route(&self, kept: &Self::Kept, task: &Task, goals: &[usize]) -> Route {
        self.journey(kept, task, goals, true)
    }

    fn best_value(&self, kept: &Self::Kept, task: &Task, goals: &[usize]) -> Option<f64> {
        self.journey(kept, task, goals, false).value
    }

    fn visits(&self, task: &Task) -> Vec<(usize, f64)> {
        let mut search = Search::new(self, self.gauge(task), task, &[], true);
        search.run();
        let stays = search.log.map(|(stays, _)| stays).unwrap_or_default();
        soft::collect(stays.into_iter().map(|stay| (stay.cell as usize, stay.time)))
    }
}
