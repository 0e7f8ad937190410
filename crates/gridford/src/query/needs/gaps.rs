//! The least gap that opens a route of jumps. It is doubled until it will do, and then narrowed down by halves.

use crate::answer::{Needs, Route};
use crate::rules::{Jump, JumpGap, Task};
use crate::solve::Solver;

/// A gap in metres that is less by this share admits fewer jumps, even with the rule's allowance for rounding.
const JUST_UNDER: f64 = 1.0 - 1e-8;

/// Among walls or ledges, a search takes longer with the square of the gap. So the doubling ends once that times the
/// cells is this much, which is some seconds at worst, but never before a gap that a game might have.
const MOST_WORK: usize = 1 << 30;
const ALWAYS_TRIED: usize = 16;

pub fn least_gap(
    rule: &Jump,
    cache: &<Jump as Solver>::Cache,
    task: &Task,
    goals: &[usize],
) -> Option<Needs> {
    let mut span = rule.grid.rows() + rule.grid.cols();
    if !rule.jumps_over_anything() {
        span = span.min((MOST_WORK / rule.grid.shape().cells()).isqrt().max(ALWAYS_TRIED));
    }
    match rule.gap {
        JumpGap::Cells(gap) => {
            least_cells(gap, span, |gap| rule.clone().gap(gap).best_value(cache, task, goals))
        }
        JumpGap::Metres(gap) => {
            least_metres(rule, gap, span, |gap| rule.clone().gap_metres(gap).any_route(cache, task, goals))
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
        route.steps().map(|step| rule.gap_squared(step[0], step[1])).fold(0.0, f64::max).sqrt()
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
