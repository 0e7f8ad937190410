//! The best values, a bucket at a time (Dinitz 1978).
//!
//! Buckets are as wide as a cheap step, so a cell seldom improves another in its own bucket, and they can be stepped from
//! together. One that is improved is stepped from again, in exact order. So no cell is taken more than twice, and the end,
//! at which no step improves any cell, is the same to the last bit whatever the width.
//!
//! Time is O(steps), and O(steps × log steps) at worst.

use super::graph::{BATCH, CLOSED, StepGraph, StepSink, ValuedCell};
use super::tiles;
use super::wheel::Wheel;
use crate::rules::Task;
use crate::runtime::interrupt::ProgressMeter;
use crate::runtime::memory;
use crate::runtime::soft::{self, Grow};
use crate::solve::cell_set::CellSet;

/// The field, with NaN where it is unreached. If there are `goals`, it is right only up to the value of the best.
pub(super) fn values(graph: StepGraph, task: &Task, goals: &[usize]) -> Vec<f64> {
    let (grid, shape) = (&graph.rule.grid, graph.rule.grid.shape());
    // Whatever improves on this is within the limit.
    let unreached = task.max.next_up();
    let mut values = memory::filled(shape.cells(), unreached);
    if grid.may_hold_nan() {
        grid.read(0, &mut values);
        values.iter_mut().for_each(|value| *value = if value.is_nan() { CLOSED } else { unreached });
    }
    let mut offers = Improvements { values: &mut values, ceiling: task.max, cells: Vec::new(), count: 0 };
    for &start in &task.starts {
        offers.reserve(1);
        offers.take(0, ValuedCell::new(0.0, start, start % shape.cols), false);
    }
    let waiting = tiles::sweep(graph.rule, soft::copy(offers.drain()), goals, offers.values, task.max);
    let (mut wheel, goals) = (Wheel::new(graph.tables.width), CellSet::new(shape, goals));
    wheel.extend(&waiting);

    let (mut bucket, mut costs, mut progress) = (Vec::new(), [0.0; BATCH], ProgressMeter::default());
    while wheel.next(&mut bucket) {
        for batch in bucket.chunks_mut(BATCH) {
            let batch = offers.current(batch);
            for goal in batch.iter().filter(|cell| goals.contains(cell.index as usize)) {
                offers.ceiling = offers.ceiling.min(goal.value());
            }
            graph.steps(batch, &mut costs, &mut offers);
            wheel.extend(offers.drain());
            progress.count(1 + batch.len(), batch.len());
        }
    }
    values
        .iter_mut()
        .for_each(|value| *value = if *value == CLOSED || *value == unreached { f64::NAN } else { *value });
    values
}

/// Lowers values, and lists the cells of those. Whether a step does so is too hard to guess for a branch.
struct Improvements<'v> {
    values: &'v mut [f64],
    ceiling: f64,
    /// The first `count` of them. The rest is room.
    cells: Vec<ValuedCell>,
    count: usize,
}

impl Improvements<'_> {
    #[inline(always)]
    fn drain(&mut self) -> &[ValuedCell] {
        &self.cells[..std::mem::take(&mut self.count)]
    }

    /// The cells of a batch that have not been improved since they were listed.
    #[inline(always)]
    fn current<'b>(&self, batch: &'b mut [ValuedCell]) -> &'b [ValuedCell] {
        let mut kept = 0;
        for at in 0..batch.len() {
            let cell = batch[at];
            batch[kept] = cell;
            kept += usize::from(self.values[cell.index as usize].to_bits() == cell.bits);
        }
        &batch[..kept]
    }
}

impl StepSink for Improvements<'_> {
    #[inline(always)]
    fn reserve(&mut self, steps: usize) {
        if self.cells.len() < self.count + steps {
            self.cells.soft_extend(std::iter::repeat_n(ValuedCell::default(), steps));
        }
    }

    #[inline(always)]
    fn take(&mut self, _: usize, to: ValuedCell, _: bool) {
        let known = &mut self.values[to.index as usize];
        let is_better = (to.value() <= self.ceiling) & (to.value() < *known);
        *known = f64::from_bits(std::hint::select_unpredictable(is_better, to.bits, known.to_bits()));
        self.cells[self.count] = to;
        self.count += usize::from(is_better);
    }
}
