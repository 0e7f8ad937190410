//! The fewest jumps, one count at a time, on blocks of bits.
//!
//! The cells of one count are the frontier. The next frontier is the unreached ground in reach of it, and all
//! that can be walked to from there. Only the blocks near the frontier are touched. `near` finds the landings
//! of short jumps, and `far` those of long ones at a cost that does not grow with the gap. On the globe, `parallels`
//! adds those that are in reach at some latitudes only.
//!
//! Time on a plane is O(cells) for any gap: a block takes part in a few counts for each cell that it holds, at worst.

mod blocks;
mod far;
mod footprint;
mod frontier;
mod ground;
mod landings;
mod near;
mod nearest;
mod parallels;
mod route;
mod tally;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Simd, dispatch};

use super::{Seeded, Solver, max_count};
use crate::answer::{FieldValues, Route};
use crate::cell::Shape;
use crate::rules::{Arrival, Jump, NumberedStart, Task};
use crate::runtime::soft::{self, Grow};
use crate::runtime::vector;
use blocks::{BitPlane, BlockLayout};
use footprint::Footprint;
use frontier::Frontier;
use landings::Landings;
use tally::Tally;

/// A pass over bits takes so many times less than others do, and so needs more cells to be worth a thread.
const LIGHT_WORK: usize = if cfg!(test) { 1 } else { 8 };

/// A search that is over.
struct Counted {
    layout: BlockLayout,
    /// Empty if only the count at the goal was wanted.
    counts: Vec<i32>,
    /// If there are goals: the starts, and the cells that are in reach of one with a lower count.
    landed: BitPlane,
    /// The count of the first goal reached.
    at_goal: Option<i32>,
}

/// The cells that are ground. A search uses its plane up, so one is kept only from the second search on.
#[derive(Default)]
pub(crate) struct JumpCache {
    was_asked: AtomicBool,
    ground: OnceLock<BitPlane>,
}

impl JumpCache {
    fn ground(&self, rule: &Jump) -> BitPlane {
        let find = || ground::plane(rule);
        if self.was_asked.swap(true, Ordering::Relaxed) {
            self.ground.get_or_init(find).clone()
        } else {
            find()
        }
    }
}

impl Solver for Jump<'_> {
    type Cache = JumpCache;

    fn whole_field(&self, cache: &JumpCache, task: &Task) -> FieldValues {
        FieldValues::I32(count(self, cache, task, &[], &[], true).counts)
    }

    fn best_value(&self, cache: &JumpCache, task: &Task, goals: &[usize]) -> Option<f64> {
        count(self, cache, task, &[], goals, false).at_goal.map(f64::from)
    }

    fn best_route(&self, cache: &JumpCache, task: &Task, goals: &[usize]) -> Route {
        route::trace(self, &count(self, cache, task, &[], goals, true), goals)
    }

    fn nearest(
        &self,
        cache: &JumpCache,
        task: &Task,
        starts: &[NumberedStart],
        _: &FieldValues,
    ) -> Option<Vec<i32>> {
        Some(
            dispatch!(vector::level(), simd => nearest::map(simd, self, cache.ground(self), starts, max_count(task))),
        )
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
    /// The most rows and columns that a jump spans at any latitude of this grid, on one of this `shape`.
    pub(crate) fn widest_reach(&self, shape: Shape) -> (usize, usize) {
        let footprint = Footprint::widest(self, shape);
        (footprint.rows(), footprint.cols())
    }
}

/// `seeds` ascend by count.
fn count(
    rule: &Jump,
    cache: &JumpCache,
    task: &Task,
    seeds: &[Arrival],
    goals: &[usize],
    keep_counts: bool,
) -> Counted {
    let layout = BlockLayout::new(rule.grid.shape());
    let tally = if keep_counts { Tally::new(layout) } else { Tally::Unwanted };
    let frontier = Frontier::new(layout, rule, cache.ground(rule));
    dispatch!(vector::level(), simd => search(simd, rule, frontier, tally, task, seeds, goals))
}

#[inline(always)]
fn search<S: Simd>(
    simd: S,
    rule: &Jump,
    mut frontier: Frontier,
    mut tally: Tally,
    task: &Task,
    mut seeds: &[Arrival],
    goals: &[usize],
) -> Counted {
    let layout = BlockLayout::new(rule.grid.shape());
    let (mut is_goal, mut landed) = (BitPlane::of_length(0), BitPlane::of_length(0));
    if !goals.is_empty() {
        (is_goal, landed) = (BitPlane::of_cells(layout, goals), BitPlane::new(layout));
    }
    let (mut landings, mut at_goal) = (Landings::new(layout, rule), None);
    landings.found = layout.blocks_of(task.starts.iter().copied());
    let mut next = Some(0);
    while let Some(count) = next.filter(|&count| count <= max_count(task)) {
        let due;
        (due, seeds) = seeds.split_at(seeds.partition_point(|seed| seed.1 <= f64::from(count)));
        if !due.is_empty() {
            landings.found.soft_extend(layout.blocks_of(due.iter().map(|seed| seed.0)));
        }
        frontier.advance(simd, &landings.found);
        tally.add(simd, layout, &frontier, count);
        if !goals.is_empty() {
            landings.found.iter().for_each(|(block, bits)| landed.add(*block, bits));
            let holds_goal = |&block: &usize| is_goal.meets(block, frontier.fresh().block(block));
            at_goal = frontier.blocks().iter().any(holds_goal).then_some(count);
        }
        if at_goal.is_some() {
            break;
        }
        next = if frontier.blocks().is_empty() {
            seeds.first().map(|seed| seed.1 as i32)
        } else {
            count.checked_add(1)
        };
        landings.find(simd, &frontier);
    }
    Counted { layout, counts: tally.into_field(layout), landed, at_goal }
}
