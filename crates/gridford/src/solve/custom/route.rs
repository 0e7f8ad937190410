//! Of the best routes, one with the fewest steps, by breadth-first search.
//!
//! A best sum is made of steps that each give their cell's value. A best maximum may take any step that is no greater.

use super::graph::{BATCH, StepGraph, StepSink, ValuedCell};
use crate::answer::Route;
use crate::rules::Combine;
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::{self, Grow};
use crate::solve::cell_set::CellSet;

/// It is set in the place of a parent from which a link was taken. No grid has so many cells.
const BY_LINK: u32 = 1 << 31;
const NO_PARENT: u32 = !BY_LINK;

/// `values` must be right up to `best`, which is that of the best goal.
pub(super) fn fewest_steps(
    graph: StepGraph,
    values: &[f64],
    starts: &[usize],
    goals: &[usize],
    best: f64,
) -> Option<Route> {
    let shape = graph.rule.grid.shape();
    let mut tree = StepTree {
        values,
        best,
        is_a_sum: graph.rule.combine == Combine::Sum,
        is_entered: soft::zeros(shape.cells()),
        cells: Vec::new(),
        parents: Vec::new(),
        first: 0,
    };
    starts.iter().for_each(|&start| tree.enter(ValuedCell::new(0.0, start, start % shape.cols), NO_PARENT));
    let (goals, mut meter) = (CellSet::new(shape, goals), Meter::default());
    let (mut batch, mut costs) = (Vec::new(), [0.0; BATCH]);
    let end = loop {
        batch.clear();
        batch.extend(tree.cells[tree.first..].iter().take(BATCH).copied());
        batch.first()?;
        if let Some(at) = batch.iter().position(|cell: &ValuedCell| goals.contains(cell.index as usize)) {
            break tree.first + at;
        }
        graph.steps(&batch, &mut costs, &mut tree);
        tree.first += batch.len();
        meter.count(batch.len());
    };
    let parent =
        |&at: &usize| Some(tree.parents[at] & !BY_LINK).filter(|&it| it != NO_PARENT).map(|it| it as usize);
    let mut way = soft::collect(std::iter::successors(Some(end), parent));
    way.reverse();
    let links = soft::collect((0..way.len() - 1).filter(|&step| tree.parents[way[step + 1]] & BY_LINK != 0));
    let stops = way.iter().map(|&at| (tree.cells[at].index as usize, tree.cells[at].value()));
    Some(Route { by_link: links, ..Route::through(shape, stops) })
}

struct StepTree<'v> {
    values: &'v [f64],
    best: f64,
    is_a_sum: bool,
    is_entered: Vec<bool>,
    /// In the order in which they were entered, each with the place of the one before it.
    cells: Vec<ValuedCell>,
    parents: Vec<u32>,
    /// The place of the first that is not yet stepped from.
    first: usize,
}

impl StepTree<'_> {
    fn enter(&mut self, cell: ValuedCell, parent: u32) {
        if !std::mem::replace(&mut self.is_entered[cell.index as usize], true) {
            self.cells.soft_push(cell);
            self.parents.soft_push(parent);
        }
    }
}

impl StepSink for StepTree<'_> {
    fn reserve(&mut self, _: usize) {}

    #[inline(always)]
    fn take(&mut self, from: usize, to: ValuedCell, is_a_link: bool) {
        let known = self.values[to.index as usize];
        if to.value() <= self.best && (if self.is_a_sum { to.value() == known } else { !known.is_nan() }) {
            self.enter(to, (self.first + from) as u32 | if is_a_link { BY_LINK } else { 0 });
        }
    }
}
