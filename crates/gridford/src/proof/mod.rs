//! The checker, which knows only a rule's definition.

pub(crate) mod chunk;
mod field;
mod flaw;
pub(crate) mod jumps;
mod nearest;
mod passage;
mod route;

pub(crate) use field::check_field;
pub(crate) use flaw::Flaw;
use nearest::check_nearest;
pub(crate) use route::check_route;

use crate::answer::{FieldValues, Route};
use crate::rules::{
    Arrival, Cost, Definition, Flood, Jump, NumberedStart, Passage, RuleSpec, Task, Teleport, Tide,
};
use crate::runtime::soft::{self, Grow};

/// A rule whose answers can be proven.
pub(crate) trait Provable: RuleSpec {
    fn prove_field(&self, task: &Task, values: &FieldValues) -> Result<(), Flaw> {
        check_field(&self.definition(), task, |state| values.get(state), |_| None)
    }

    /// Proves a field, and then against it a journey to some goals.
    ///
    /// A rule with several states in a cell is given the values of those too, as `visits`.
    fn prove(
        &self,
        task: &Task,
        _visits: &[(usize, f64)],
        values: &FieldValues,
        journey: Option<(&[usize], &Route)>,
    ) -> Result<(), Flaw> {
        self.prove_field(task, values)?;
        journey.map_or(Ok(()), |(goals, route)| {
            check_route(&self.definition(), task, goals, |state| values.get(state), route)
        })
    }

    /// Proves a map of nearest starts against a proven field.
    fn prove_nearest(
        &self,
        starts: &[NumberedStart],
        values: &FieldValues,
        nearest: &[i32],
    ) -> Result<(), Flaw> {
        let definition = self.definition();
        check_nearest(&definition, beginnings(&definition, starts), |cell| values.get(cell), nearest)
    }
}

fn beginnings(definition: &impl Definition, starts: &[NumberedStart]) -> Vec<(i32, Arrival)> {
    soft::collect(starts.iter().filter_map(|start| Some((start.number, definition.start(start.cell)?))))
}

impl Provable for Cost<'_> {}
impl Provable for Flood<'_> {}
impl Provable for Teleport<'_> {}
impl Provable for Tide<'_> {}

impl Provable for Passage<'_> {
    fn prove(
        &self,
        task: &Task,
        visits: &[(usize, f64)],
        values: &FieldValues,
        journey: Option<(&[usize], &Route)>,
    ) -> Result<(), Flaw> {
        passage::check(self, task, visits, values, journey)
    }
}

/// A wide gap has too many jumps to try one by one, so the best jump into each cell is found in bulk.
impl Provable for Jump<'_> {
    fn prove_field(&self, task: &Task, values: &FieldValues) -> Result<(), Flaw> {
        let best_jump = jumps::best_into_each_cell(self, |cell| values.get(cell));
        check_field(&self.walks(), task, |cell| values.get(cell), best_jump)
    }

    /// A landing takes its number from the map itself. That is sound, count by count, from the starts on.
    fn prove_nearest(
        &self,
        starts: &[NumberedStart],
        values: &FieldValues,
        nearest: &[i32],
    ) -> Result<(), Flaw> {
        let count_and_number =
            |cell| Some((values.get(cell)? as u64) << u32::BITS | u64::from(nearest[cell] as u32));
        let takeoffs = jumps::least_in_reach(self, u64::MAX, count_and_number);
        let landings = takeoffs.into_iter().enumerate().filter_map(|(cell, takeoff)| {
            let jumps = (takeoff >> u32::BITS) as f64 + 1.0;
            (values.get(cell) == Some(jumps)).then_some((takeoff as i32, (cell, jumps)))
        });
        let mut origins = beginnings(&self.walks(), starts);
        origins.soft_extend(landings);
        check_nearest(&self.walks(), origins, |cell| values.get(cell), nearest)
    }
}
