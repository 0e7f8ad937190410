//! Proves a field, and then a journey against it.

use super::Flaw;
use super::field::check_field;
use super::route::check_route;
use crate::answer::Route;
use crate::rules::{Definition, Task};

/// Some goals, and the route that is said to be the best to any of them.
pub(crate) type ClaimedRoute<'j> = (&'j [usize], &'j Route);

/// `recorded` gives the value of each state.
pub(crate) fn check_answer(
    definition: &impl Definition,
    task: &Task,
    recorded: impl Fn(usize) -> Option<f64> + Copy,
    journey: Option<ClaimedRoute>,
) -> Result<(), Flaw> {
    check_field(definition, task, recorded, |_| None)?;
    journey.map_or(Ok(()), |(goals, route)| check_route(definition, task, goals, recorded, route))
}
