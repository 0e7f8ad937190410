//! A search that goes on from a finished field, as that of a chunk does when its neighbours offer better values.
//!
//! Only what the new values improve is touched. Such work reaches no new cell, so it earns nothing for the work budget.
//! It is allowed about as many visits as a whole search makes, before that budget counts.

use super::heuristic::Heuristic;
use super::labels::CellLabels;
use super::medium::Medium;
use super::padded_tile::layout_of;
use super::search::SweepSearch;
use super::stencil::Stencil;
use crate::rules::{Arrival, Task};
use crate::runtime::soft::{self, Grow};

/// A whole search of rough ground visits each tile up to so many times.
const VISITS_PER_TILE: usize = 3;

impl<M: Medium> Stencil<'_, M> {
    /// No step may improve `field`, but for those from the `woken` cells.
    pub fn resumed(&self, task: &Task, field: Vec<f64>, seeds: &[Arrival], woken: &[usize]) -> Vec<f64> {
        let mut labels =
            CellLabels::of_field(self.shape, field, VISITS_PER_TILE * layout_of(self.shape).cells());
        let mut seeds = soft::copy(seeds);
        // A seed is stepped from only if it lowers its cell.
        for &cell in woken {
            let value = std::mem::replace(&mut labels.cells[cell], f64::NAN);
            seeds.soft_extend((!value.is_nan()).then_some((cell, value)));
        }
        SweepSearch::new(self, &mut labels, &Heuristic::new(self, &[], 0.0), task).run(&[], &seeds);
        labels.cells
    }
}
