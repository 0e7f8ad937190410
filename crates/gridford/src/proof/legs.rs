//! Proves that a journey's legs are safe, and are timed as it says. That no others are earlier is not proven.

use super::route::check_against_its_line;
use super::{ClaimedRoute, Flaw};
use crate::rules::{LegRule, Task, waypoints_of};
use crate::runtime::soft;

pub(crate) fn check(rule: &LegRule, task: &Task, (goals, route): ClaimedRoute) -> Result<(), Flaw> {
    let line = route.line.as_ref().ok_or(Flaw::IllegalLine)?;
    let waypoints = soft::collect(waypoints_of(line));
    let followed = rule.route_along(&waypoints, &line.departures).ok_or(Flaw::IllegalLine)?;
    let (shape, start, end) = (rule.grid.shape(), waypoints[0], waypoints[waypoints.len() - 1]);
    if !task.starts.contains(&shape.index(start)) {
        return Err(Flaw::BadStart(start));
    }
    if !goals.contains(&shape.index(end)) || followed.value > Some(task.max) {
        return Err(Flaw::BadEnd);
    }
    check_against_its_line(route, &followed)
}
