//! Proves a field, in two halves.
//!
//! If no start and no step improves any state, no value is worse than the truth. If a search from the starts,
//! along steps that give exactly the recorded value, finds every reached state, no value is better than the
//! truth. A local test for a predecessor would not do: a plateau of too-good values passes it.
//!
//! Time is O(states + steps).

use std::collections::VecDeque;

use super::Flaw;
use crate::rules::{Arrival, Definition, Task};
use crate::runtime::interrupt::{self, Meter};
use crate::runtime::soft::{self, Grow};

/// Checks that `recorded` gives every state its best value.
///
/// Steps that always worsen a value may be left out of `definition`, if `best_leap` gives the best value that
/// they bring to each state from the recorded ones. The search may then also begin where such a leap ends. That is
/// sound: if any values are too good, take the best of them. A leap to it begins at a strictly better value, which must
/// be right, so no leap gives it exactly.
pub(crate) fn check_field(
    definition: &impl Definition,
    task: &Task,
    recorded: impl Fn(usize) -> Option<f64>,
    best_leap: impl Fn(usize) -> Option<f64>,
) -> Result<(), Flaw> {
    let origins = || {
        let starts = task.starts.iter().filter_map(|&cell| definition.start(cell));
        starts.chain((0..definition.states()).filter_map(|state| Some((state, best_leap(state)?))))
    };
    let checker = Checker { definition, max: task.max, recorded };
    checker.nothing_improves(origins())?;
    checker.everything_is_supported(origins())
}

struct Checker<'d, D, R> {
    definition: &'d D,
    max: f64,
    recorded: R,
}

impl<D: Definition, R: Fn(usize) -> Option<f64>> Checker<'_, D, R> {
    fn reached(&self) -> impl Iterator<Item = Arrival> {
        let states = (0..self.definition.states()).inspect(|&state| interrupt::poll_at(state));
        states.filter_map(|state| Some((state, (self.recorded)(state)?)))
    }

    fn nothing_improves(&self, origins: impl Iterator<Item = Arrival>) -> Result<(), Flaw> {
        let mut flaw = None;
        let mut compare = |(state, possible): Arrival| {
            let recorded = (self.recorded)(state);
            if possible <= self.max && recorded.is_none_or(|than| self.definition.is_better(possible, than)) {
                let cell = self.definition.shape().cell(self.definition.cell(state));
                flaw.get_or_insert(Flaw::Improvable { cell, recorded, possible });
            }
        };
        origins.for_each(&mut compare);
        self.reached().for_each(|from| self.definition.steps(from, &mut compare));
        flaw.map_or(Ok(()), Err)
    }

    fn everything_is_supported(&self, origins: impl Iterator<Item = Arrival>) -> Result<(), Flaw> {
        let mut supported = soft::zeros::<bool>(self.definition.states());
        let mut support = |(state, value): Arrival, queue: &mut VecDeque<Arrival>| {
            if !supported[state] && value <= self.max && (self.recorded)(state) == Some(value) {
                supported[state] = true;
                queue.soft_push((state, value));
            }
        };
        let (mut queue, mut meter) = (VecDeque::new(), Meter::default());
        for origin in origins {
            support(origin, &mut queue);
            while let Some(from) = queue.pop_front() {
                meter.count(1);
                self.definition.steps(from, |arrival| support(arrival, &mut queue));
            }
        }
        match self.reached().find(|&(state, _)| !supported[state]) {
            Some((state, recorded)) => Err(Flaw::Unsupported {
                cell: self.definition.shape().cell(self.definition.cell(state)),
                recorded,
            }),
            None => Ok(()),
        }
    }
}
