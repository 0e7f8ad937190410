//! The fewest jumps, one count at a time, on blocks of bits.
//!
//! The cells of one count are the frontier. The next frontier is the unreached ground in reach of it, and all
//! that can be walked to from there. Only the blocks near the frontier are touched. `near` finds the landings
//! of short jumps, and `far` those of long ones at a cost that does not grow with the gap. On the globe, `parallels`
//! adds those that are in reach at some latitudes only. `oblique` does so where cells are sheared, or vary
//! along a row. `sight` then strikes out those that walls or ledges forbid, and `exits` adds where links lead. A short
//! journey is first tried in a `window`.
//!
//! Time on a plane with no walls or ledges is O(cells) for any gap: a block takes part in a few counts for each cell that it holds, at worst.

mod adjacency;
mod barriers;
mod blocks;
mod cache;
mod exits;
mod far;
mod footprint;
mod frontier;
mod ground;
mod landings;
mod near;
mod nearest;
mod oblique;
mod parallels;
mod patches;
mod route;
mod search;
mod sight;
mod tally;
mod walked;
mod window;

use fearless_simd::dispatch;

use super::{Seeded, Solver, max_count};
use crate::answer::{FieldValues, Route};
use crate::cell::Shape;
use crate::rules::{Arrival, Jump, NumberedStart, Task};
use crate::runtime::{soft, vector};
use cache::JumpCache;
use exits::LinkArrivals;
use footprint::Footprint;
pub(crate) use patches::patch_graph;
use search::{count, count_to_each};
use walked::Walking;

impl Solver for Jump<'_> {
    type Cache = JumpCache;

    fn whole_field(&self, cache: &JumpCache, task: &Task) -> FieldValues {
        FieldValues::I32(count(self, cache, task, &[], &[], true).counts)
    }

    fn best_value(&self, cache: &JumpCache, task: &Task, goals: &[usize]) -> Option<f64> {
        if let Some(route) = window::journey(self, cache, task, goals, false) {
            return route.value;
        }
        count(self, cache, task, &[], goals, false).at_goal.map(f64::from)
    }

    fn values_at(&self, cache: &JumpCache, task: &Task, sites: &[&[usize]]) -> Vec<Option<f64>> {
        count_to_each(self, cache, task, sites)
    }

    fn shares_a_search(&self, journeys: usize, wants_cells: bool) -> bool {
        journeys > 1 && !wants_cells
    }

    fn best_route(&self, cache: &JumpCache, task: &Task, goals: &[usize]) -> Route {
        window::journey(self, cache, task, goals, true)
            .unwrap_or_else(|| route::find(self, cache, task, goals, Walking::Least))
    }

    fn nearest(
        &self,
        cache: &JumpCache,
        task: &Task,
        starts: &[NumberedStart],
        _: &FieldValues,
    ) -> Option<Vec<i32>> {
        Some(self.nearest_from(cache, task, starts, &[]))
    }
}

impl Seeded for Jump<'_> {
    fn field_from(&self, task: &Task, seeds: &[Arrival]) -> FieldValues {
        let mut seeds = soft::copy(seeds);
        seeds.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        FieldValues::I32(count(self, &JumpCache::default(), task, &seeds, &[], true).counts)
    }
}

impl Jump<'_> {
    /// Each cell's nearest start, where the `seeds` are reached from other starts with these counts.
    pub(crate) fn nearest_from(
        &self,
        cache: &JumpCache,
        task: &Task,
        starts: &[NumberedStart],
        seeds: &[(i32, NumberedStart)],
    ) -> Vec<i32> {
        let mut arrivals = LinkArrivals::default();
        seeds.iter().for_each(|&(count, seed)| arrivals.add((count, seed.number), seed.cell));
        dispatch!(vector::level(), simd => nearest::map(simd, self, cache, starts, arrivals, max_count(task)))
    }

    /// A route with the fewest jumps, which may walk further than it needs to.
    pub(crate) fn any_route(&self, cache: &JumpCache, task: &Task, goals: &[usize]) -> Route {
        route::find(self, cache, task, goals, Walking::Any)
    }

    /// The most rows and columns that a jump spans anywhere on this grid, on one of this `shape`.
    pub(crate) fn widest_reach(&self, shape: Shape) -> (usize, usize) {
        let footprint = Footprint::widest(self, shape);
        (footprint.rows(), footprint.cols())
    }
}
