//! What would open a route where there is none.

use crate::answer::{Needs, Route};
use crate::rules::{Cost, Flood, Gap, Jump, Task, Teleport, Tide};
use crate::solve::Solver;

/// A gap in metres that is less by this share admits fewer jumps, even with the rule's allowance for rounding.
const JUST_UNDER: f64 = 1.0 - 1e-8;

pub(super) trait Remedy: Solver {
    /// It is asked only when no goal is reached.
    fn needs(&self, _: &Self::Kept, _: &Task, _goals: &[usize]) -> Option<Needs> {
        None
    }
}

impl Remedy for Cost<'_> {}
impl Remedy for Flood<'_> {}
impl Remedy for Teleport<'_> {}
impl Remedy for Tide<'_> {}

/// The gap is doubled until it will do, and then narrowed down by halves.
impl Remedy for Jump<'_> {
    fn needs(&self, kept: &Self::Kept, task: &Task, goals: &[usize]) -> Option<Needs> {
        let span = self.grid.rows() + self.grid.cols();
        match self.gap {
            Gap::Cells(gap) => {
                least_cells(gap, span, |gap| self.clone().gap(gap).best_value(kept, task, goals))
            }
            Gap::Metres(gap) => {
                let size = self.grid.cell_size()?;
                least_metres(gap, span, size, |gap| {
                    self.clone().gap_metres(gap).best_route(kept, task, goals)
                })
            }
        }
    }
}

fn least_cells(
    mut too_small: usize,
    span: usize,
    jumps_with: impl Fn(usize) -> Option<f64>,
) -> Option<Needs> {
    let mut enough: Option<(usize, f64)> = None;
    while enough.map_or(too_small < span, |(gap, _)| gap > too_small + 1) {
        let trial = enough.map_or(2 * too_small + 1, |(gap, _)| gap.midpoint(too_small));
        match jumps_with(trial) {
            Some(jumps) => enough = Some((trial, jumps)),
            None => too_small = trial,
        }
    }
    enough.map(|(gap, jumps)| Needs::Gap { gap, jumps: jumps as usize })
}

/// Each route that is found shows a gap that will do exactly: its longest jump.
fn least_metres(
    mut too_small: f64,
    span: usize,
    (width, height): (f64, f64),
    route_with: impl Fn(f64) -> Route,
) -> Option<Needs> {
    let longest_jump = |route: &Route| {
        let between = |a: usize, b: usize, side: f64| a.abs_diff(b).saturating_sub(1) as f64 * side;
        let gaps = route.cells.windows(2).map(|step| {
            libm::hypot(between(step[0].row, step[1].row, height), between(step[0].col, step[1].col, width))
        });
        gaps.fold(0.0, f64::max)
    };
    let mut enough: Option<(f64, f64)> = None;
    let mut was_too_small = true;
    while enough.map_or(too_small < span as f64 * width.max(height), |(gap, _)| too_small < gap * JUST_UNDER)
    {
        let trial = match enough {
            None => 2.0 * too_small + width.min(height),
            Some((gap, _)) if was_too_small => gap * JUST_UNDER,
            Some((gap, _)) => gap.midpoint(too_small).min(gap * JUST_UNDER),
        };
        let route = route_with(trial);
        was_too_small = !route.is_reachable();
        match route.value {
            Some(jumps) => enough = Some((longest_jump(&route), jumps)),
            None => too_small = trial,
        }
    }
    enough.map(|(metres, jumps)| Needs::GapMetres { metres, jumps: jumps as usize })
}
