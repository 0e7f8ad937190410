//! What would open a route where there is none.

use super::cut::crossing;
use super::{shallows, slopes};
use crate::answer::{Needs, Route};
use crate::grid::{Corners, Grid, Moves};
use crate::rules::{Cost, Flood, Jump, JumpGap, Passage, Task, Teleport, Tide};
use crate::runtime::soft;
use crate::solve::Solver;

/// A gap in metres that is less by this share admits fewer jumps, even with the rule's allowance for rounding.
const JUST_UNDER: f64 = 1.0 - 1e-8;

/// It is asked only when no goal is reached.
pub(super) fn needs<R: Remedy>(rule: &R, cache: &R::Cache, task: &Task, goals: &[usize]) -> Option<Needs> {
    let unlimited = || Task { starts: soft::copy(&task.starts), max: f64::MAX };
    // A field's value, not a route's, could fall short of the sum that the limit is compared with.
    let beyond = (task.max < f64::MAX).then(|| rule.best_route(cache, &unlimited(), goals).value).flatten();
    beyond.map(|value| Needs::Max { value }).or_else(|| rule.remedy(cache, task, goals))
}

pub(super) trait Remedy: Solver {
    /// It is asked only when no goal is reached, even without the task's limit.
    fn remedy(&self, cache: &Self::Cache, task: &Task, goals: &[usize]) -> Option<Needs>;
}

impl Remedy for Cost<'_> {
    fn remedy(&self, cache: &Self::Cache, task: &Task, goals: &[usize]) -> Option<Needs> {
        match self.limits_slopes().then(|| slopes::least_limit(self, task, goals)).flatten() {
            Some(degrees) => Some(Needs::MaxSlope { degrees }),
            None => crossing(&self.clone().max_slope(90.0), cache, &task.starts, goals),
        }
    }
}

impl Remedy for Flood<'_> {
    fn remedy(&self, cache: &Self::Cache, task: &Task, goals: &[usize]) -> Option<Needs> {
        crossing(self, cache, &task.starts, goals)
    }
}

/// Teleports pay no heed to what lies between two cells.
impl Remedy for Teleport<'_> {
    fn remedy(&self, _: &Self::Cache, _: &Task, _: &[usize]) -> Option<Needs> {
        None
    }
}

impl Remedy for Tide<'_> {
    fn remedy(&self, cache: &Self::Cache, task: &Task, goals: &[usize]) -> Option<Needs> {
        let depths = task.starts.iter().map(|&cell| (cell, self.level - self.grid.value(cell)));
        let (cell, depth) = depths.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let cell = self.grid.shape().cell(cell);
        if self.on_foot && self.closes.is_none() && self.safe_interval(cell).is_none() {
            return Some(Needs::DryStart { cell, depth });
        }
        cut_off(&self.grid, self.moves, self.corners, task, goals)
            .or_else(|| shallows::on_rising_water(self, cache, task, goals))
    }
}

impl Remedy for Passage<'_> {
    fn remedy(&self, cache: &Self::Cache, task: &Task, goals: &[usize]) -> Option<Needs> {
        cut_off(&self.grid, self.moves, self.corners, task, goals)
            .or_else(|| shallows::later_departure(self, cache, task, goals))
            .or_else(|| shallows::under_a_table(self, cache, task, goals))
    }
}

/// With deep water everywhere, only the cells that no one can stand on are in the way.
fn cut_off(bed: &Grid, moves: Moves, corners: Corners, task: &Task, goals: &[usize]) -> Option<Needs> {
    let afloat = Tide::new(bed).moves(moves).corners(corners).draft(0.0).rise(0.0).level(bed.extremes()?.1);
    crossing(&afloat, &Default::default(), &task.starts, goals)
}

/// The gap is doubled until it will do, and then narrowed down by halves.
impl Remedy for Jump<'_> {
    fn remedy(&self, cache: &Self::Cache, task: &Task, goals: &[usize]) -> Option<Needs> {
        let span = self.grid.rows() + self.grid.cols();
        match self.gap {
            JumpGap::Cells(gap) => {
                least_cells(gap, span, |gap| self.clone().gap(gap).best_value(cache, task, goals))
            }
            JumpGap::Metres(gap) => least_metres(self, gap, span, |gap| {
                self.clone().gap_metres(gap).best_route(cache, task, goals)
            }),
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
    rule: &Jump,
    mut too_small: f64,
    span: usize,
    route_with: impl Fn(f64) -> Route,
) -> Option<Needs> {
    let [_, (width, height)] = rule.grid.lengths().extreme_sizes();
    let longest_jump = |route: &Route| {
        let steps = route.cells.windows(2);
        let gaps =
            steps.map(|step| rule.gap_squared([step[0].row, step[1].row], step[0].col.abs_diff(step[1].col)));
        gaps.fold(0.0, f64::max).sqrt()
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
