//! Flood levels from basins and the passes between them, with no heap and no sort.
//!
//! A cell drains to a lower neighbour, so its level is the greater of its height and that neighbour's level.
//! Only each basin's level is then unknown. `basins` finds the basins and the passes that join them, and
//! `boruvka` finds their levels. A route is a breadth-first search below the level of the best goal, which
//! for a few starts and goals comes from one merge tree, kept for all journeys.
//!
//! Time is O(cells + passes × log basins). Ridges are the same problem with the heights negated.

mod basins;
mod boruvka;
mod ring;

use std::sync::OnceLock;

use super::cell_set::CellSet;
use super::nearest::claim_in_turn;
use super::walk::Trail;
use super::{Solver, memory};
use crate::answer::{FieldValues, Route};
use crate::grid::Float;
use crate::rules::{Flood, Numbered, Task};
use basins::Basins;
use boruvka::MergeTree;

/// With more pairs of a start and a goal than this, one more solve is faster than a look at each. Tests need both.
const MOST_PAIRS: usize = if cfg!(test) { 4 } else { 4096 };

/// The heights as the solver sees them, where lower is always better.
#[derive(Clone, Copy)]
struct Relief<'r>(&'r Flood<'r>);

impl Relief<'_> {
    /// Turns a height into the solver's terms, and back. Either way -0 becomes 0.
    #[inline(always)]
    fn turned<F: Float>(self, height: F) -> F {
        if self.0.ridge { F::ZERO - height } else { F::ZERO + height }
    }

    #[inline(always)]
    fn height(self, cell: usize) -> f64 {
        self.turned(self.0.grid.value(cell))
    }

    #[inline(always)]
    fn read_row<F: Float>(self, row: usize, heights: &mut [F]) {
        self.0.grid.read(row * heights.len(), heights);
        heights.iter_mut().for_each(|height| *height = self.turned(*height));
    }
}

/// Each cell's basin, and each basin's level: NaN where no start reaches it within the limit.
struct Levels<'r, F> {
    relief: Relief<'r>,
    basins: Basins,
    of_basin: Vec<F>,
    max: F,
}

impl<'r, F: Float> Levels<'r, F> {
    fn new(relief: Relief<'r>, task: &Task) -> Self {
        let (basins, mut passes) = basins::find::<F>(relief);
        passes.extend(task.starts.iter().map(|&start| boruvka::Pass {
            ends: [boruvka::SOURCE, basins.of(start)],
            height: F::from_number(relief.height(start)),
        }));
        let of_basin = MergeTree::new(basins.count(), passes).levels();
        Self { relief, basins, of_basin, max: F::at_most(task.max) }
    }

    #[inline(always)]
    fn level(&self, height: F, basin: u32) -> F {
        let basin_level = self.of_basin[basin as usize];
        let level = if height > basin_level { height } else { basin_level };
        if level <= self.max { level } else { F::NAN }
    }

    fn field(&self) -> Vec<F> {
        let shape = self.relief.0.grid.shape();
        let mut field = memory::with_room(shape.cells());
        let mut heights = vec![F::ZERO; shape.cols];
        for row in 0..shape.rows {
            self.relief.read_row(row, &mut heights);
            let basins = self.basins.of_each(row * shape.cols..(row + 1) * shape.cols);
            let levels = heights.iter().zip(basins).map(|(&height, basin)| self.level(height, basin));
            field.extend(levels.map(|level| self.relief.turned(level)));
        }
        field
    }

    fn lowest_of(&self, goals: &[usize]) -> Option<f64> {
        let level =
            |&goal: &usize| self.level(F::from_number(self.relief.height(goal)), self.basins.of(goal));
        goals.iter().map(level).filter(|level| !level.is_nan()).map(F::to_f64).reduce(f64::min)
    }
}

/// The basins and their merge tree, in whichever type the grid needs.
#[derive(Default)]
pub(crate) struct Kept(OnceLock<(Basins, MergeTree<f32>)>, OnceLock<(Basins, MergeTree<f64>)>);

fn lowest_level<F: Float>(
    relief: Relief,
    kept: &OnceLock<(Basins, MergeTree<F>)>,
    task: &Task,
    goals: &[usize],
) -> Option<f64> {
    if task.starts.len().saturating_mul(goals.len()) > MOST_PAIRS {
        return Levels::<F>::new(relief, task).lowest_of(goals);
    }
    let (basins, tree) = kept.get_or_init(|| {
        let (basins, passes) = basins::find::<F>(relief);
        let tree = MergeTree::new(basins.count(), passes);
        (basins, tree)
    });
    let level = |ends: [usize; 2]| {
        let between = tree.level_between(ends.map(|cell| basins.of(cell)));
        ends.iter().fold(between, |level, &cell| level.max(relief.height(cell)))
    };
    let pairs = task.starts.iter().flat_map(|&start| goals.iter().map(move |&goal| [start, goal]));
    pairs.map(level).reduce(f64::min).filter(|&level| level <= task.max)
}

impl Solver for Flood<'_> {
    type Kept = Kept;

    fn whole_field(&self, _: &Kept, task: &Task) -> FieldValues {
        match self.grid.fits_f32() {
            true => FieldValues::F32(Levels::new(Relief(self), task).field()),
            false => FieldValues::F64(Levels::new(Relief(self), task).field()),
        }
    }

    fn best_value(&self, kept: &Kept, task: &Task, goals: &[usize]) -> Option<f64> {
        let lowest = match self.grid.fits_f32() {
            true => lowest_level(Relief(self), &kept.0, task, goals),
            false => lowest_level(Relief(self), &kept.1, task, goals),
        };
        lowest.map(|level| Relief(self).turned(level))
    }

    fn nearest(&self, _: &Kept, _: &Task, starts: &[Numbered], field: &FieldValues) -> Option<Vec<i32>> {
        let (shape, relief) = (self.grid.shape(), Relief(self));
        Some(claim_in_turn(shape.cells(), starts, field, |cell, level, claims| {
            for next in shape.around(cell, self.moves.offsets()) {
                let is_exact =
                    |there: f64| relief.turned(there) == relief.turned(level).max(relief.height(next));
                if claims.is_free(next) && field.get(next).is_some_and(is_exact) {
                    claims.claim(next);
                }
            }
        }))
    }

    fn best_route(&self, kept: &Kept, task: &Task, goals: &[usize]) -> Route {
        let Some(value) = self.best_value(kept, task, goals) else {
            return Route::default();
        };
        let (shape, relief) = (self.grid.shape(), Relief(self));
        let level = relief.turned(value);
        let goals = CellSet::new(shape, goals);
        let from_goal = Trail::new(shape, self.moves)
            .shortest_walk(
                &task.starts,
                |cell| relief.height(cell) <= level,
                |cell| goals.contains(shape.index(cell)),
            )
            .expect("a goal is joined to a start at its own level");

        let mut highest = f64::NEG_INFINITY;
        let stops = from_goal.into_iter().rev().map(|cell| {
            highest = highest.max(relief.height(cell));
            (cell, relief.turned(highest))
        });
        let route = Route::through(shape, stops);
        let pass = route.values.iter().position(|&running| running == value).map(|stop| route.cells[stop]);
        Route { pass, ..route }
    }
}
