//! Flood levels from basins and the passes between them, with no heap and no sort.
//!
//! A cell drains to a lower neighbour, so its level is the greater of its height and that neighbour's level.
//! Only each basin's level is then unknown. `basins` finds the basins and the passes that join them, and
//! `boruvka` finds their levels. `levels` does that for each band of rows alone, and `bands` joins them.
//!
//! A route is a breadth-first search below the level of the best goal. From the second journey on, that level
//! comes from one merge tree of the whole grid. `outline` and `steps` serve grids that are held in chunks.
//!
//! Time is O(cells + passes × log basins). Ridges are the same problem with the heights negated.

mod bands;
mod basins;
mod boruvka;
mod levels;
mod outline;
mod relief;
mod ring;
mod steps;
mod thin;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use super::bfs::BfsTree;
use super::cell_set::CellSet;
use super::nearest::claim_in_turn;
use super::{Seeded, Solver, read_off};
use crate::answer::{FieldValues, Route};
use crate::grid::{Float, Values};
use crate::rules::{Arrival, Flood, NumberedStart, Task};
use crate::runtime::memory::{self, Pool};
use crate::runtime::soft;
use basins::{Basins, basin_of};
use boruvka::MergeTree;
use levels::BandedLevels;
pub(crate) use outline::{Outline, OutlineGrid};
use relief::Relief;

/// With more pairs of a start and a goal than this, one more solve is faster than a look at each. Tests need both.
const MOST_PAIRS: usize = if cfg!(test) { 4 } else { 4096 };

fn field<F: Float>(relief: Relief, task: &Task) -> Vec<F>
where
    Values<'static>: From<Vec<F>>,
{
    thin::field(relief, task).unwrap_or_else(|| BandedLevels::new(relief, task, &[]).into_field())
}

/// Each cell's link to its basin, and the basins' merge tree.
type Merged<F> = OnceLock<(Vec<u32>, MergeTree<F>)>;

/// The merge tree, in whichever type the grid needs. One journey is quicker without it.
#[derive(Default)]
pub(crate) struct FloodCache {
    was_asked: AtomicBool,
    narrow: Merged<f32>,
    wide: Merged<f64>,
    trees: Pool<BfsTree>,
}

fn lowest_level<F: Float>(
    relief: Relief,
    cache: Option<&Merged<F>>,
    task: &Task,
    goals: &[usize],
) -> Option<f64> {
    let Some(cache) = cache else { return BandedLevels::<F>::new(relief, task, &[]).lowest_of(goals) };
    let (links, tree) = cache.get_or_init(|| {
        let mut links = memory::zeros(relief.shape().cells());
        let Basins { count, passes } = Basins::find(relief, 0..relief.shape().rows, &mut links);
        (links, MergeTree::new(count as usize, passes))
    });
    let level = |ends: [usize; 2]| {
        let between = tree.level_between(ends.map(|cell| basin_of(links[cell])));
        ends.iter().fold(between, |level, &cell| level.max(relief.height(cell)))
    };
    let pairs = task.starts.iter().flat_map(|&start| goals.iter().map(move |&goal| [start, goal]));
    pairs.map(level).reduce(f64::min).filter(|&level| level <= task.max)
}

impl Seeded for Flood<'_> {
    fn field_from(&self, task: &Task, seeds: &[Arrival]) -> FieldValues {
        let relief = Relief(self);
        let mut seeds = soft::collect(seeds.iter().map(|&(cell, level)| (cell, relief.oriented(level))));
        seeds.sort_unstable_by_key(|seed| seed.0);
        match self.grid.fits_f32() {
            true => FieldValues::F32(BandedLevels::new(relief, task, &seeds).into_field()),
            false => FieldValues::F64(BandedLevels::new(relief, task, &seeds).into_field()),
        }
    }
}

impl Solver for Flood<'_> {
    type Cache = FloodCache;

    fn whole_field(&self, _: &FloodCache, task: &Task) -> FieldValues {
        match self.grid.fits_f32() {
            true => FieldValues::F32(field(Relief(self), task)),
            false => FieldValues::F64(field(Relief(self), task)),
        }
    }

    fn best_value(&self, cache: &FloodCache, task: &Task, goals: &[usize]) -> Option<f64> {
        let is_cached = task.starts.len().saturating_mul(goals.len()) <= MOST_PAIRS
            && cache.was_asked.swap(true, Ordering::Relaxed);
        let lowest = match self.grid.fits_f32() {
            true => lowest_level(Relief(self), is_cached.then_some(&cache.narrow), task, goals),
            false => lowest_level(Relief(self), is_cached.then_some(&cache.wide), task, goals),
        };
        lowest.map(|level| Relief(self).oriented(level))
    }

    /// The merge tree answers for a few cells without a field.
    fn values_at(&self, cache: &FloodCache, task: &Task, sites: &[&[usize]]) -> Vec<Option<f64>> {
        let pairs = task.starts.len().saturating_mul(sites.iter().map(|cells| cells.len()).sum());
        if pairs > MOST_PAIRS {
            return read_off(self, &self.whole_field(cache, task), sites);
        }
        let level = |goals: &&[usize]| (!goals.is_empty()).then(|| self.best_value(cache, task, goals))?;
        soft::collect(sites.iter().map(level))
    }

    fn nearest(
        &self,
        _: &FloodCache,
        _: &Task,
        starts: &[NumberedStart],
        field: &FieldValues,
    ) -> Option<Vec<i32>> {
        let (shape, relief) = (self.grid.shape(), Relief(self));
        Some(claim_in_turn(shape.cells(), starts, field, |cell, level, claims| {
            for next in shape.around(cell, self.moves.offsets()) {
                let is_exact =
                    |there: f64| relief.oriented(there) == relief.oriented(level).max(relief.height(next));
                if claims.is_free(next) && field.get(next).is_some_and(is_exact) {
                    claims.claim(next);
                }
            }
        }))
    }

    fn best_route(&self, cache: &FloodCache, task: &Task, goals: &[usize]) -> Route {
        let Some(value) = self.best_value(cache, task, goals) else {
            return Route::default();
        };
        let (shape, relief) = (self.grid.shape(), Relief(self));
        let level = relief.oriented(value);
        let goals = CellSet::new(shape, goals);
        let walk = |tree: &mut BfsTree| {
            tree.reset(shape, self.moves);
            let is_open = |cell| relief.height(cell) <= level;
            tree.shortest_walk(&task.starts, is_open, |cell| goals.contains(shape.index(cell)))
        };
        let from_goal = cache.trees.lend(|| BfsTree::new(shape, self.moves), walk);
        let from_goal = from_goal.expect("a goal is joined to a start at its own level");

        let route = relief.route_back_from(from_goal);
        let pass = route.values.iter().position(|&running| running == value).map(|stop| route.cells[stop]);
        Route { pass, ..route }
    }
}
