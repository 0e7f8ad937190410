//! The steps from many cells at once.
//!
//! Each move's costs lie in a grid of their own, so one cell's steps miss the cache once for each move. Here one move is
//! read for a whole batch of cells, in a loop with no branch, and the processor waits for all those misses together.

use crate::cell::Cell;
use crate::rules::{Combine, Custom};
use crate::runtime::soft::{self, Grow};
use crate::solve::scattered;

/// The cells that are stepped from at a time. Tests keep it small, so that small grids have several batches too.
pub(super) const BATCH: usize = if cfg!(test) { 4 } else { 128 };

/// So many cells are looked at, to tell what steps cost.
const SAMPLES: usize = 64;
/// One step in so many may be cheaper than a bucket is wide.
const CHEAP_ONE_IN: usize = 16;
/// Under [`Combine::Max`], values range no further than costs do. That range is cut into so many buckets.
const LEVELS: f64 = 200.0;

/// What a cell that cannot be stood on holds during a search. No step improves on it.
pub(super) const CLOSED: f64 = f64::NEG_INFINITY;

/// The value after a step under [`Combine::Max`]. It is NaN if the cost is.
#[inline(always)]
pub(super) fn greater(value: f64, cost: f64) -> f64 {
    if cost <= value { value } else { cost }
}

/// A cell, and a value with which it is reached.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ValuedCell {
    /// No value is negative, so its bits ascend with it.
    pub bits: u64,
    pub index: u32,
    pub col: u32,
}

impl ValuedCell {
    #[inline(always)]
    pub fn new(value: f64, index: usize, col: usize) -> Self {
        Self { bits: value.to_bits(), index: index as u32, col: col as u32 }
    }

    #[inline(always)]
    pub fn value(self) -> f64 {
        f64::from_bits(self.bits)
    }
}

/// What is worked out once for a rule.
pub(super) struct StepTables {
    /// For each cell, whether a link leaves it. It is empty if there are none.
    has_links: Vec<bool>,
    /// The width of a bucket. It is more than 0, and changes only the speed.
    pub width: f64,
}

impl StepTables {
    pub fn new(rule: &Custom) -> Self {
        let shape = rule.grid.shape();
        let links = rule.links.ways(false);
        let mut has_links = soft::zeros(if links.is_empty() { 0 } else { shape.cells() });
        links.iter().for_each(|link| has_links[shape.index(link.from)] = true);
        Self { has_links, width: bucket_width(rule).unwrap_or(1.0) }
    }
}

fn bucket_width(rule: &Custom) -> Option<f64> {
    let (shape, mut costs) = (rule.grid.shape(), Vec::new());
    for index in scattered(shape, SAMPLES).filter(|&index| !rule.grid.value(index).is_nan()) {
        costs.soft_extend(rule.moves.iter().map(|(_, costs)| costs.value(index)));
        rule.closures.iter().for_each(|it| it.0(shape.cell(index), &mut |_, cost| costs.soft_push(cost)));
    }
    costs.retain(|&cost| cost > 0.0 && cost.is_finite());
    costs.sort_unstable_by(f64::total_cmp);
    let width = match rule.combine {
        Combine::Sum => *costs.get(costs.len() / CHEAP_ONE_IN)?,
        Combine::Max => costs.last()? / LEVELS,
    };
    Some(width.max(f64::MIN_POSITIVE))
}

#[derive(Clone, Copy)]
pub(super) struct StepGraph<'r> {
    pub rule: &'r Custom<'r>,
    pub tables: &'r StepTables,
}

/// Takes steps. Each comes with the place of its first cell in the batch.
pub(super) trait StepSink {
    /// Makes room for so many more.
    fn reserve(&mut self, steps: usize);

    /// A step that is forbidden arrives with infinity or NaN. It may end on a cell that cannot be stood on.
    fn take(&mut self, from: usize, to: ValuedCell, is_a_link: bool);
}

impl StepGraph<'_> {
    /// Hands `sink` every step from a `batch` of cells. `costs` is room to work in.
    #[inline(always)]
    pub fn steps(self, batch: &[ValuedCell], costs: &mut [f64; BATCH], sink: &mut impl StepSink) {
        match self.rule.combine {
            Combine::Sum => self.steps_by(batch, costs, sink, |value, cost| value + cost),
            Combine::Max => self.steps_by(batch, costs, sink, greater),
        }
    }

    #[inline(always)]
    fn steps_by(
        self,
        batch: &[ValuedCell],
        costs: &mut [f64; BATCH],
        sink: &mut impl StepSink,
        combine: impl Fn(f64, f64) -> f64,
    ) {
        let (Self { rule, tables }, shape, costs) = (self, self.rule.grid.shape(), &mut costs[..batch.len()]);
        let (cols, cells) = (shape.cols, shape.cells());
        for &((down, right), grid) in &rule.moves {
            if down.unsigned_abs() >= shape.rows || right.unsigned_abs() >= cols {
                continue;
            }
            grid.gather(batch.iter().map(|from| from.index as usize), costs);
            sink.reserve(batch.len());
            let stride = down * cols as isize + right;
            for (at, (from, &cost)) in batch.iter().zip(&*costs).enumerate() {
                let index = (from.index as usize).wrapping_add_signed(stride);
                let col = (from.col as usize).wrapping_add_signed(right);
                if index < cells && col < cols {
                    sink.take(at, ValuedCell::new(combine(from.value(), cost), index, col), false);
                }
            }
        }
        if rule.closures.is_empty() && tables.has_links.is_empty() {
            return;
        }
        for (at, from) in batch.iter().enumerate() {
            let index = from.index as usize;
            // A closure that changes its mind, and gives a negative cost, could keep a search going for ever.
            let mut step = |to: Cell, cost: f64, is_a_link| {
                if shape.contains(to) && cost >= 0.0 {
                    sink.reserve(1);
                    sink.take(
                        at,
                        ValuedCell::new(combine(from.value(), cost), shape.index(to), to.col),
                        is_a_link,
                    );
                }
            };
            let here = shape.cell(index);
            rule.closures.iter().for_each(|closure| closure.0(here, &mut |to, cost| step(to, cost, false)));
            if tables.has_links.get(index) == Some(&true) {
                rule.links.from(here, false).for_each(|way| step(way.to, way.cost, true));
            }
        }
    }
}
