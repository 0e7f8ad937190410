//! The tuned solvers. They take a rule's options, and share no code for steps with its definition.

mod flood;
mod jump;
mod radix_queue;
mod teleport;
mod tide;
pub(crate) mod vector;
mod walk;

use crate::answer::{FieldValues, Route};
use crate::rules::Task;

/// A rule's fastest way to each kind of answer.
pub(crate) trait Solver {
    fn whole_field(&self, task: &Task) -> FieldValues;

    /// A best route to any of `goals`, of which there is at least one.
    fn best_route(&self, task: &Task, goals: &[usize]) -> Route;

    /// The value of [`Solver::best_route`].
    fn best_value(&self, task: &Task, goals: &[usize]) -> Option<f64> {
        self.best_route(task, goals).value
    }
}

/// What a field of counts holds where it is unreached.
const UNREACHED: i32 = -1;

/// The greatest count that a task allows, which is negative if it allows none.
fn max_count(task: &Task) -> i32 {
    task.max.floor() as i32
}
