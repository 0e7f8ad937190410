//! The tuned solvers. They take a rule's options, and share no code for steps with its definition.

mod bfs;
mod cell_set;
mod cost;
mod custom;
pub(crate) mod dijkstra;
mod flood;
mod jump;
mod last_safe;
pub(crate) mod legs;
mod nearest;
mod passage;
mod sparse;
mod straight;
mod sweep;
mod teleport;
mod tide;

pub use cost::WindowClaims;
pub(crate) use cost::{claims_in_window, directions};
pub(crate) use flood::{Outline, OutlineGrid};
pub(crate) use jump::patch_graph;
pub(crate) use last_safe::last_safe;

use crate::answer::{FieldValues, Route};
use crate::cell::Shape;
use crate::rules::{Arrival, Definition, NumberedStart, RuleSpec, Task};
use crate::runtime::soft;

/// A rule's fastest way to each kind of answer. The default is Dijkstra's method over its definition.
pub(crate) trait Solver: RuleSpec {
    /// What one query leaves for the next: tables of the grid, and memory to search in.
    type Cache: Default + Send + Sync;

    fn whole_field(&self, _: &Self::Cache, task: &Task) -> FieldValues {
        FieldValues::F64(dijkstra::field(&self.definition(), task))
    }

    /// A best route to any of `goals`, of which there is at least one.
    fn best_route(&self, _: &Self::Cache, task: &Task, goals: &[usize]) -> Route {
        dijkstra::route(&self.definition(), task, goals)
    }

    /// The field's value at the best goal, but for rounding.
    fn best_value(&self, cache: &Self::Cache, task: &Task, goals: &[usize]) -> Option<f64> {
        self.best_route(cache, task, goals).value
    }

    /// Makes whatever tables repay their time over a [`workload`](crate::internal::among) of journeys, each within `max`.
    fn prepare_for(&self, _: &Self::Cache, _workload: f64, _max: f64) {}

    /// A journey by those tables, if there are any. It is as good as any other, but may be another of equal routes.
    fn one_of_many(&self, _: &Self::Cache, _: &Task, _goals: &[usize], _wants_cells: bool) -> Option<Route> {
        None
    }

    /// The least limit under which there is a route. A route's own sum may round above the field's value.
    fn least_limit(&self, cache: &Self::Cache, task: &Task, goals: &[usize]) -> Option<f64> {
        self.best_route(cache, task, goals).value
    }

    /// The field's value at the best cell of each site. Some sites may have no cell.
    fn values_at(&self, cache: &Self::Cache, task: &Task, sites: &[&[usize]]) -> Vec<Option<f64>> {
        read_off(self, &self.whole_field(cache, task), sites)
    }

    /// Whether so many journeys from one start are quicker by [`Solver::values_at`] or [`Solver::routes_to`] than apart.
    fn shares_a_search(&self, _journeys: usize, _wants_cells: bool) -> bool {
        false
    }

    /// A best route to each site. None depends on which other sites there are.
    fn routes_to(&self, cache: &Self::Cache, task: &Task, sites: &[&[usize]]) -> Vec<Route> {
        soft::collect(sites.iter().map(|goals| self.best_route(cache, task, goals)))
    }

    /// The number of each cell's nearest start, if the rule has such a map. `starts` ascend by number.
    fn nearest(
        &self,
        _: &Self::Cache,
        _: &Task,
        _starts: &[NumberedStart],
        _field: &FieldValues,
    ) -> Option<Vec<i32>> {
        None
    }
}

/// A rule whose search can go on from where another left off, as that of one chunk does from its neighbours'.
pub(crate) trait Seeded {
    /// The field from the starts and from `seeds`: cells that can be stood on, with values that they can have.
    fn field_from(&self, task: &Task, seeds: &[Arrival]) -> FieldValues;
}

fn read_off(rule: &impl RuleSpec, field: &FieldValues, sites: &[&[usize]]) -> Vec<Option<f64>> {
    let definition = rule.definition();
    soft::collect(
        sites.iter().map(|cells| definition.best_of(cells.iter().filter_map(|&cell| field.get(cell)))),
    )
}

/// A search for several goals is hardly steered, so it takes this many to be quicker than A* to each.
const FEWEST_TO_SHARE: usize = 4;

/// What a field of counts holds where it is unreached.
const UNREACHED: i32 = -1;

/// The greatest count that a task allows, which is negative if it allows none.
fn max_count(task: &Task) -> i32 {
    task.max.floor() as i32
}

/// A sample of up to `count` cells. Multiples of a large prime fall in with no pattern of rows or columns.
fn scattered(shape: Shape, count: usize) -> impl Iterator<Item = usize> {
    const STRIDE: u64 = 2_654_435_761;

    (0..count.min(shape.cells()) as u64).map(move |at| (at * STRIDE % shape.cells() as u64) as usize)
}

/// The positions of the set bits, lowest first.
#[inline(always)]
fn ones(word: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}
