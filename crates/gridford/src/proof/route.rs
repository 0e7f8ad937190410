//! Proves a journey against a field that is already proven.

use super::Flaw;
use crate::answer::Route;
use crate::rules::{Definition, Task};

/// Checks that a journey has the best value of any goal, and that its cells, if it has any, are a legal way.
pub(crate) fn check_route(
    definition: &impl Definition,
    task: &Task,
    goals: &[usize],
    proven: impl Fn(usize) -> Option<f64>,
    route: &Route,
) -> Result<(), Flaw> {
    let is_goal = definition.shape().flags(goals);
    if let Some((cell, value)) = follow(definition, task, route)?
        && (!is_goal[cell] || Some(value) != route.value)
    {
        return Err(Flaw::BadEnd);
    }

    let at_goals =
        (0..definition.states()).filter(|&state| is_goal[definition.cell(state)]).filter_map(proven);
    let best = definition.best_of(at_goals);
    let agrees = match (route.value, best) {
        (Some(claimed), Some(best)) => {
            claimed <= task.max && (claimed - best).abs() <= definition.tolerance() * best.abs()
        }
        (claimed, best) => claimed == best,
    };
    if agrees { Ok(()) } else { Err(Flaw::NotBest { claimed: route.value, best }) }
}

/// Checks that a route with a line is, in every part, the one that the definition makes of that line.
pub(super) fn check_against_its_line(route: &Route, followed: &Route) -> Result<(), Flaw> {
    if route == followed {
        Ok(())
    } else {
        Err(Flaw::Mispriced { claimed: route.value, cost: followed.value })
    }
}

/// Takes the route's steps, and returns the cell and value at which it ends.
fn follow(definition: &impl Definition, task: &Task, route: &Route) -> Result<Option<(usize, f64)>, Flaw> {
    if route.cells.len() != route.values.len() {
        return Err(Flaw::BadEnd);
    }
    let shape = definition.shape();
    let index = |cell| shape.contains(cell).then(|| shape.index(cell));
    let mut stops = route.cells.iter().copied().zip(route.values.iter().copied());
    let Some((mut from, first_value)) = stops.next() else {
        return Ok(None);
    };

    let start = index(from).filter(|cell| task.starts.contains(cell)).and_then(|cell| definition.start(cell));
    let mut here = start.filter(|start| start.1 == first_value).ok_or(Flaw::BadStart(from))?;
    for (to, value) in stops {
        let state = index(to).and_then(|cell| definition.step_to(here, cell, value));
        here = (state.ok_or(Flaw::IllegalStep { from, to, value })?, value);
        from = to;
    }
    Ok(Some((definition.cell(here.0), here.1)))
}
