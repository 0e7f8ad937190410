//! Flood levels from basins and the passes between them, with no heap and no sort.
//!
//! A cell drains to a lower neighbour, so its level is the greater of its height and that neighbour's level.
//! Only each basin's level is then unknown. `basins` finds the basins and the passes that join them, and
//! `boruvka` finds their levels. A route is a breadth-first search below the level of the best goal.
//!
//! Time is O(cells + passes × log basins). Ridges are the same problem with the heights negated.

mod basins;
mod boruvka;
mod ring;

use super::Solver;
use super::walk::{Trail, flags};
use crate::answer::{FieldValues, Route};
use crate::grid::Float;
use crate::rules::{Flood, Task};
use basins::Basins;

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
        let of_basin = boruvka::levels(basins.count(), passes);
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
        let mut field = Vec::with_capacity(shape.cells());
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

impl Solver for Flood<'_> {
    fn whole_field(&self, task: &Task) -> FieldValues {
        match self.grid.fits_f32() {
            true => FieldValues::F32(Levels::new(Relief(self), task).field()),
            false => FieldValues::F64(Levels::new(Relief(self), task).field()),
        }
    }

    fn best_value(&self, task: &Task, goals: &[usize]) -> Option<f64> {
        let lowest = match self.grid.fits_f32() {
            true => Levels::<f32>::new(Relief(self), task).lowest_of(goals),
            false => Levels::<f64>::new(Relief(self), task).lowest_of(goals),
        };
        lowest.map(|level| Relief(self).turned(level))
    }

    fn best_route(&self, task: &Task, goals: &[usize]) -> Route {
        let Some(value) = self.best_value(task, goals) else {
            return Route::default();
        };
        let (shape, relief) = (self.grid.shape(), Relief(self));
        let level = relief.turned(value);
        let is_goal = flags(shape, goals);
        let from_goal = Trail::new(shape, self.moves)
            .shortest_walk(
                &task.starts,
                |cell| relief.height(cell) <= level,
                |cell| is_goal[shape.index(cell)],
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
