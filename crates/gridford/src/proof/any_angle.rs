//! Proves an answer of `cost` at any angle.
//!
//! A ray always worsens the values that it comes from, so the field is proven as one with leaps is. A line is proven to
//! be legal, and to cost what is said. That no line is cheaper is not proven.

use super::field::check_field;
use super::nearest::check_numbers;
use super::route::check_against_its_line;
use super::{ClaimedRoute, Flaw};
use crate::answer::{FieldValues, Route};
use crate::rules::any_angle::{Claim, UNIT, centre_of};
use crate::rules::{Cost, Definition, NumberedStart, Task};
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::{self, Grow};

pub(crate) fn check(
    rule: &Cost,
    task: &Task,
    field: &FieldValues,
    journey: Option<ClaimedRoute>,
) -> Result<(), Flaw> {
    let recorded = |cell| field.get(cell);
    check_field(rule, task, recorded, |cell| Some(rule.best_ray(cell, recorded)?.value))?;
    let Some((goals, route)) = journey else { return Ok(()) };
    match (route.value, goals.iter().filter_map(|&goal| recorded(goal)).reduce(f64::min)) {
        (Some(_), Some(_)) => check_line(rule, task, goals, route),
        (None, None) => Ok(()),
        (claimed, best) => Err(Flaw::NotBest { claimed, best }),
    }
}

fn check_line(rule: &Cost, task: &Task, goals: &[usize], route: &Route) -> Result<(), Flaw> {
    let corners = &route.line.as_ref().ok_or(Flaw::IllegalLine)?.corners;
    let corners =
        soft::collect(corners.iter().map(|corner| corner.map(|at| (at * UNIT as f64).round() as i64)));
    let followed = rule.route_along(&corners).ok_or(Flaw::IllegalLine)?;
    let (shape, [first, last]) =
        (rule.shape(), [followed.cells[0], followed.cells[followed.cells.len() - 1]]);
    if corners[0] != centre_of(first) || !task.starts.contains(&shape.index(first)) {
        return Err(Flaw::BadStart(first));
    }
    if corners[corners.len() - 1].map(|at| at % UNIT) != [0, 0] || !goals.contains(&shape.index(last)) {
        return Err(Flaw::BadEnd);
    }
    check_against_its_line(route, &followed)
}

/// Checks that each cell has the first of the [`Claim`]s that bring it its exact value, or -1.
pub(crate) fn check_nearest_starts(
    rule: &Cost,
    starts: &[NumberedStart],
    field: &FieldValues,
    nearest: &[i32],
) -> Result<(), Flaw> {
    let (proven, mut meter) = (|cell| field.get(cell), Meter::default());
    let mut claims = soft::filled(nearest.len(), Claim::NONE);
    let offer = |claims: &mut [Claim], cell: usize, claim: Claim| {
        let is_first = claim.rank() < claims[cell].rank();
        claims[cell] = if is_first { claim } else { claims[cell] };
        is_first
    };
    for start in starts.iter().filter(|start| proven(start.cell).is_some()) {
        offer(&mut claims, start.cell, Claim::of_start(start.number));
    }
    let mut ascending = soft::collect((0..nearest.len()).filter_map(|cell| Some((cell, proven(cell)?))));
    ascending.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
    for level in ascending.chunk_by(|a, b| a.1 == b.1) {
        for &(cell, value) in level {
            rule.rays_into(cell, proven, |ray| {
                if ray.value == value {
                    let claim = Claim::mean(ray.from.map(|from| claims[from]), ray.shares);
                    offer(&mut claims, cell, claim);
                }
            });
        }
        // Free steps hand claims on within a level. With the first on top, each cell takes only one.
        let mut stack = soft::copy(level);
        stack.sort_unstable_by_key(|&(cell, _)| std::cmp::Reverse(claims[cell].rank()));
        while let Some((from, value)) = stack.pop() {
            meter.count(1);
            let claim = claims[from];
            rule.steps((from, value), |(cell, reached)| {
                if proven(cell) == Some(reached) && offer(&mut claims, cell, claim) && reached == value {
                    stack.soft_push((cell, value));
                }
            });
        }
    }
    check_numbers(rule.shape(), nearest, |cell| claims[cell].number)
}
