//! The checker, and the reference solver that tests compare with. Both know only a rule's definition.

mod field;
mod flaw;
pub(crate) mod jumps;
#[cfg(test)]
pub(crate) mod reference;
mod route;

pub(crate) use field::check_field;
pub(crate) use flaw::Flaw;
pub(crate) use route::check_route;

use crate::answer::{FieldValues, Route};
use crate::rules::{Flood, Jump, Task, Teleport, Terms, Tide};

/// A rule whose answers can be proven.
pub(crate) trait Provable: Terms {
    fn prove_field(&self, task: &Task, values: &FieldValues) -> Result<(), Flaw> {
        check_field(&self.definition(), task, |state| values.get(state), |_| None)
    }

    /// Proves a field, and then against it a journey to some goals.
    fn prove(
        &self,
        task: &Task,
        values: &FieldValues,
        journey: Option<(&[usize], &Route)>,
    ) -> Result<(), Flaw> {
        self.prove_field(task, values)?;
        journey.map_or(Ok(()), |(goals, route)| {
            check_route(&self.definition(), task, goals, |state| values.get(state), route)
        })
    }
}

impl Provable for Flood<'_> {}
impl Provable for Teleport<'_> {}
impl Provable for Tide<'_> {}

/// A wide gap has too many jumps to try one by one, so the best jump into each cell is found in bulk.
impl Provable for Jump<'_> {
    fn prove_field(&self, task: &Task, values: &FieldValues) -> Result<(), Flaw> {
        let best_jump = jumps::best_into_each_cell(self, |cell| values.get(cell));
        check_field(&self.walks(), task, |cell| values.get(cell), best_jump)
    }
}
