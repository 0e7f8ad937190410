//! The search behind `cost` and `tide`: fast sweeping over tiles, with Dijkstra's method to fall back on.
//!
//! The two take turns on one array of labels. `tiles` sweeps squares of cells with vector code, which is several times
//! faster on open ground, but has to come back to a square for each time that a maze winds through it. It has a work
//! budget, and gives up when it falls behind what a heap would have done. `dijkstra` then takes a turn, and a longer
//! one each time.
//!
//! The heap knows no rays. So at any angle `buckets` finishes what the tiles give up, and does the whole of a walk at any
//! angle.
//!
//! All only ever lower a label to what a step gives, and end when no step gives less. That end is the same whatever
//! the order, to the last bit. Time is O(cells × log cells) at worst, and near O(cells) in practice.

mod band;
mod buckets;
mod dijkstra;
mod heuristic;
mod labels;
mod landmarks;
mod medium;
mod padded_tile;
mod priced_tile;
mod ray_sweep;
mod ray_tile;
mod resume;
mod rounds;
mod search;
mod site_bound;
mod stencil;
mod sweeper;
mod threads;
mod tile_buffers;
mod tile_lengths;
mod tile_prices;
mod tile_queue;
mod tiles;
mod trace;
mod work_budget;

pub(super) use dijkstra::UNDERESTIMATE;
pub(super) use heuristic::{Heuristic, Steering};
pub(crate) use labels::CellLabels;
pub(super) use landmarks::{Landmarks, MOST_GROUPS, around_the_rim};
pub(super) use medium::{
    BATCH, BatchSteps, ClosedSteps, LabelBounds, Medium, Offers, Pinches, ROW_VECTORS, SAFE_PRICES, StepRow,
};
pub(super) use padded_tile::{SIDE as TILE_SIDE, layout_of};
pub(super) use stencil::Stencil;

use super::nearest::claim_in_turn;
use crate::answer::{FieldValues, Route};
use crate::grid::Moves;
use crate::real::Real;
use crate::rules::{Arrival, NumberedStart, Task};
use crate::runtime::memory::Pool;
use crate::runtime::{interrupt, soft};
use buckets::Buckets;
use dijkstra::CellQueue;
use search::SweepSearch;
use sweeper::Sweeper;
use tiles::Tiles;

/// The cells that the heap takes in its first turn. Tests keep it short, so that small grids change turns too.
const FIRST_TURN: usize = if cfg!(test) { 20 } else { 20_000 };
/// Handing a cell over costs about as much as taking it, so a turn must be well longer than that.
const TURN_PER_HANDOVER: usize = if cfg!(test) { 0 } else { 4 };

#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Value,
    Route,
}

impl<M: Medium> Stencil<'_, M> {
    fn solve(&self, task: &Task, seeds: &[Arrival]) -> CellLabels {
        let mut labels = CellLabels::new(self.shape);
        SweepSearch::new(self, &mut labels, &Heuristic::new(self, &[], 0.0), task).run(&task.starts, seeds);
        labels
    }

    pub fn field(&self, task: &Task, seeds: &[Arrival]) -> FieldValues {
        FieldValues::F64(self.solve(task, seeds).cells)
    }

    /// A best route to `end`, from a start or a seed.
    pub fn leg(&self, task: &Task, seeds: &[Arrival], end: usize) -> Route {
        let mut labels = self.solve(task, seeds);
        if labels.cells[end].is_nan() {
            return Route::default();
        }
        let unbeaten = seeds.iter().filter(|&&(cell, value)| labels.cells[cell] == value);
        let origins = soft::collect(unbeaten.map(|seed| seed.0).chain(task.starts.iter().copied()));
        trace::route(self, &mut labels, &origins, end)
    }

    pub fn journey(
        &self,
        pool: &Pool<CellLabels>,
        task: &Task,
        goals: &[usize],
        steering: Steering,
        wanted: Wanted,
    ) -> Route {
        pool.lend(
            || CellLabels::new(self.shape),
            |labels| {
                labels.clear();
                let heuristic = Heuristic::new(self, goals, steering.pace).with(steering.landmarks);
                let goal = SweepSearch::new(self, labels, &heuristic, task).run(&task.starts, &[]);
                self.route_to(goal, labels, task, wanted)
            },
        )
    }

    /// As [`Stencil::journey`], to each of `sites`, by one search.
    pub fn journeys(
        &self,
        pool: &Pool<CellLabels>,
        task: &Task,
        sites: &[&[usize]],
        pace: f64,
        wanted: Wanted,
    ) -> Vec<Route> {
        let goals = soft::collect(sites.iter().copied().flatten().copied());
        let search = |labels: &mut CellLabels| {
            labels.clear();
            if !goals.is_empty() {
                let heuristic = Heuristic::new(self, &goals, pace).for_each_site(sites);
                SweepSearch::new(self, labels, &heuristic, task).run(&task.starts, &[]);
            }
            soft::collect(sites.iter().map(|cells| {
                let reached = cells.iter().copied().filter(|&cell| !labels.cells[cell].is_nan());
                let goal = reached.min_by(|&a, &b| labels.cells[a].total_cmp(&labels.cells[b]));
                self.route_to(goal, labels, task, wanted)
            }))
        };
        pool.lend(|| CellLabels::new(self.shape), search)
    }

    fn route_to(&self, goal: Option<usize>, labels: &mut CellLabels, task: &Task, wanted: Wanted) -> Route {
        match (goal, wanted) {
            (Some(goal), Wanted::Route) => trace::route(self, labels, &task.starts, goal),
            _ => Route::bare(goal.map(|goal| labels.cells[goal])),
        }
    }

    pub fn nearest(&self, starts: &[NumberedStart], field: &FieldValues) -> Vec<i32> {
        claim_in_turn(self.shape.cells(), starts, field, |cell, value, claims| {
            self.each_step(self.shape.cell(cell), |step| {
                let is_exact = |there: f64| there >= value && there == step.arrival(value);
                if claims.is_free(step.index) && field.get(step.index).is_some_and(is_exact) {
                    claims.claim(step.index);
                }
            });
        })
    }
}

impl<M: Medium> SweepSearch<'_, M> {
    /// Searches until the best goal is known, and returns it. With no goals, that is until nothing is left.
    fn run(mut self, starts: &[usize], seeds: &[Arrival]) -> Option<usize> {
        let mut heap = CellQueue::default();
        for (seen, &start) in starts.iter().enumerate() {
            interrupt::poll_at(seen);
            if 0.0 < self.ceiling
                && M::can_start(self.stencil.medium.term(self.stencil.medium.value_at(start)))
            {
                let cell = self.stencil.shape.cell(start);
                heap.lower(&mut self, cell, start, 0.0);
            }
        }
        for &(seed, value) in seeds {
            if value < self.labels.cells[seed].lesser(self.ceiling) {
                let cell = self.stencil.shape.cell(seed);
                heap.lower(&mut self, cell, seed, value);
            }
        }
        match self.stencil.moves {
            _ if const { M::SWEEPS_RAYS } => self.at_any_angle(&mut heap),
            Moves::Any if const { M::HAS_SLOPES } => self.at_any_angle(&mut heap),
            _ => self.by_tiles(&mut heap),
        }
        self.heuristic.best_goal(&self.labels.cells)
    }

    fn by_tiles(&mut self, heap: &mut CellQueue) {
        let mut sweeper = Sweeper::new(Tiles::new(self.stencil, self.heuristic, self.ceiling), self.labels);
        let mut turn = FIRST_TURN;
        loop {
            for (seen, cell) in heap.drain().enumerate() {
                interrupt::poll_at(seen);
                sweeper
                    .queue
                    .add(sweeper.tiles.entry_for(cell, self.labels.cells[self.stencil.shape.index(cell)]));
            }
            let Err(settled) = sweeper.run(self.labels) else { break };
            let mut handed_over = 0;
            for cell in sweeper.queue.drain().flat_map(|entry| sweeper.tiles.cells_around(entry.tile)) {
                heap.step_from(self, cell);
                interrupt::poll_at(handed_over);
                handed_over += 1;
            }
            turn = if settled > turn { FIRST_TURN } else { 2 * turn };
            if heap.run(self, turn.max(TURN_PER_HANDOVER * handed_over)) {
                break;
            }
        }
        sweeper.finish(self.labels);
    }

    /// The heap knows no rays, so buckets finish whatever the tiles give up. Nor does a tile's halo cross a seam.
    fn at_any_angle(&mut self, heap: &mut CellQueue) {
        let shape = self.stencil.shape;
        let by_tiles = const { M::SWEEPS_RAYS } && !shape.wraps;
        if by_tiles {
            let mut sweeper =
                Sweeper::new(Tiles::new(self.stencil, self.heuristic, self.ceiling), self.labels);
            for (seen, cell) in heap.drain().enumerate() {
                interrupt::poll_at(seen);
                // A tile tells its neighbours only of what it has lowered itself.
                let around = Moves::Eight.offsets().iter().filter_map(|&offset| shape.shifted(cell, offset));
                for near in around.chain([cell]) {
                    sweeper.queue.add(sweeper.tiles.entry_for(near, self.labels.cells[shape.index(cell)]));
                }
            }
            if sweeper.run(self.labels).is_ok() {
                return sweeper.finish(self.labels);
            }
            let waiting = sweeper.queue.drain().flat_map(|entry| sweeper.tiles.cells_around(entry.tile));
            for (seen, cell) in waiting.enumerate() {
                interrupt::poll_at(seen);
                heap.revisit(self, cell);
            }
            sweeper.finish(self.labels);
        }
        let stencil = self.stencil;
        let steps = stencil.medium.batch_steps().expect("a medium with rays has them");
        Buckets::new(steps, !by_tiles && self.labels.free_visits.is_none()).run(self, heap);
    }
}
