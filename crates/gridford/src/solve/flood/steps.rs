//! The fewest steps to each cell below a level, by a breadth-first search that takes up seeds as their counts fall due.

use super::relief::Relief;
use crate::answer::Route;
use crate::rules::{Arrival, Flood};
use crate::runtime::interrupt::Meter;
use crate::runtime::memory;
use crate::runtime::soft::{self, Grow};

impl Flood<'_> {
    /// It is NaN where there is no such walk from a start or a seed.
    pub(crate) fn steps_below(&self, level: f64, starts: &[usize], seeds: &[Arrival]) -> Vec<f64> {
        let (shape, relief) = (self.grid.shape(), Relief(self));
        let level = relief.oriented(level);
        let mut due = soft::collect(starts.iter().map(|&start| (start, 0.0)).chain(seeds.iter().copied()));
        due.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));

        let mut steps = memory::filled(shape.cells(), f64::NAN);
        let (mut entered, mut count, mut meter) = (Vec::new(), 0.0, Meter::default());
        let mut enter = |cell: usize, count: f64, entered: &mut Vec<usize>| {
            if steps[cell].is_nan() && relief.height(cell) <= level {
                steps[cell] = count;
                entered.soft_push(cell);
            }
        };
        loop {
            if entered.is_empty() {
                let Some(&(_, next)) = due.last() else { return steps };
                count = next;
            }
            while let Some((seed, _)) = due.pop_if(|seed| seed.1 <= count) {
                enter(seed, count, &mut entered);
            }
            count += 1.0;
            for cell in std::mem::take(&mut entered) {
                meter.count(1);
                shape.around(cell, self.moves.offsets()).for_each(|next| enter(next, count, &mut entered));
            }
        }
    }

    /// Such a walk to `end`, with the running value of its own cells.
    pub(crate) fn leg_below(&self, level: f64, starts: &[usize], seeds: &[Arrival], end: usize) -> Route {
        let (shape, relief) = (self.grid.shape(), Relief(self));
        let steps = self.steps_below(level, starts, seeds);
        let before =
            |&cell: &usize| shape.around(cell, self.moves.offsets()).find(|&next| steps[next] < steps[cell]);
        let from_end = soft::collect(std::iter::successors((!steps[end].is_nan()).then_some(end), before));
        relief.route_back_from(from_end)
    }
}
