//! What the sweeps and Dijkstra's method both work on.

use super::heuristic::Heuristic;
use super::labels::CellLabels;
use super::stencil::Stencil;
use crate::rules::Task;

pub(super) struct SweepSearch<'s, M> {
    pub stencil: &'s Stencil<'s, M>,
    pub labels: &'s mut CellLabels,
    pub heuristic: &'s Heuristic<'s>,
    /// The least value that is out of bounds.
    pub ceiling: f64,
}

impl<'s, M> SweepSearch<'s, M> {
    pub fn new(
        stencil: &'s Stencil<'s, M>,
        labels: &'s mut CellLabels,
        heuristic: &'s Heuristic<'s>,
        task: &Task,
    ) -> Self {
        Self { stencil, labels, heuristic, ceiling: task.max.next_up() }
    }
}
