//! A journey in a few straight legs, made of the earliest one in steps.
//!
//! Each step is taken as a leg, and the whole is [timed](timing) exactly. That line is then [pulled](pull) straight by
//! changes that never make it arrive later than it first did. So the legs are safe, but others may be earlier.
//!
//! Legs are quicker than steps, and enter a cell half a step sooner, so one may catch a tide that the other misses.
//! Where that may have happened, the steps of a faster traveller are tried too, and those of a slower one.

mod pull;
mod timing;

pub(crate) use timing::TimedLeg;

use super::Solver;
use crate::answer::Route;
use crate::cell::Cell;
use crate::polyline::Polyline;
use crate::rules::{LegRule, Task, Tidal, waypoints_of};
use crate::runtime::soft;
use timing::Track;

/// On square cells, steps are at most this many times as long as the straight line.
const FASTER: f64 = 1.083;
/// At this pace, a side step takes as long as half of one and half of a diagonal do. Such steps are safe as legs.
pub(crate) const SLOWER: f64 = 0.82;
/// Steps are sought this far beyond the limit. On no shape of cell are they longer than the straight line by more.
const BEYOND_THE_LIMIT: f64 = 1.5;
/// An arrival that is sooner by a smaller share than this is not worth another leg, nor another search.
const WORTH_IT: f64 = 0.01;

pub(super) fn best_route<R: Solver + Tidal>(
    rule: &R,
    cache: &R::Cache,
    task: &Task,
    goals: &[usize],
) -> Route {
    let steps = steps_of(&rule.in_steps(1.0), cache, task, goals);
    let mut best = pulled(rule, &steps.cells, task.max);
    let to_beat = |best: &Route| best.value.map_or(task.max, |value| (1.0 - WORTH_IT) * value);
    let better = |best: Route, waypoints: &[Cell]| match pulled(rule, waypoints, to_beat(&best)) {
        other if other.is_reachable() => other,
        _ => best,
    };
    let has_a_wait = |line: &Polyline| line.departures.iter().zip(&line.values).any(|it| it.0 > it.1);
    if best.line().is_none_or(has_a_wait) {
        // The true traveller may not manage these steps, so they are first pulled at the faster one's speed.
        let faster = rule.in_steps(FASTER);
        let line = pulled(&faster, &steps_of(&faster, cache, task, goals).cells, f64::MAX).line;
        best = better(best, &soft::collect(line.iter().flat_map(waypoints_of)));
    }
    if steps.value.is_some_and(|value| value < to_beat(&best)) {
        best = better(best, &steps_of(&rule.in_steps(SLOWER), cache, task, goals).cells);
    }
    best
}

/// The value of the legs that are tried first. If there is one, [`best_route`] is no later.
pub(super) fn first_value<R: Solver + Tidal>(
    rule: &R,
    cache: &R::Cache,
    task: &Task,
    goals: &[usize],
) -> Option<f64> {
    pulled(rule, &steps_of(&rule.in_steps(1.0), cache, task, goals).cells, task.max).value
}

/// The earliest arrival by just these legs.
pub(super) fn route_along(rule: &impl Tidal, waypoints: &[Cell], max: f64) -> Route {
    timed(rule, waypoints, max, |legs, track| track.route(legs))
}

fn steps_of<R: Solver>(rule: &R, cache: &R::Cache, task: &Task, goals: &[usize]) -> Route {
    let max = task.max.max(task.max * BEYOND_THE_LIMIT).min(f64::MAX);
    rule.best_route(cache, &Task { starts: soft::copy(&task.starts), max }, goals)
}

fn pulled(rule: &impl Tidal, waypoints: &[Cell], max: f64) -> Route {
    timed(rule, waypoints, max, |legs, track| pull::pulled(legs, track, WORTH_IT).route(legs))
}

/// Reads ever more of the table, until the legs can be followed within it. `finish` then makes the route.
fn timed(
    rule: &impl Tidal,
    waypoints: &[Cell],
    max: f64,
    finish: impl Fn(&LegRule, Track) -> Option<Route>,
) -> Route {
    let legs = rule.leg_rule(0.0);
    let length: f64 = waypoints.windows(2).map(|ends| legs.length([ends[0], ends[1]], ends[0])).sum();
    let mut until = (2.0 * length / legs.speed).max(1.0);
    while !waypoints.is_empty() {
        let legs = rule.leg_rule(until);
        if let Some(track) = Track::through(&legs, waypoints) {
            let is_in_time = |route: &Route| route.value.is_some_and(|value| value <= max);
            return finish(&legs, track).filter(is_in_time).unwrap_or_default();
        }
        if until >= rule.water_ends().min(max * BEYOND_THE_LIMIT) {
            break;
        }
        until *= 4.0;
    }
    Route::default()
}
