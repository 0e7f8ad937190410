//! Dijkstra's method with a binary heap, over any definition (Dijkstra 1959).
//!
//! No step improves a value, so the best state in the heap is final. A state that improves is pushed again, and its
//! older entry is passed over.
//!
//! Time is O(steps × log steps).

use std::collections::BinaryHeap;
use std::ops::IndexMut;

use super::cell_set::CellSet;
use super::sparse::SparseArray;
use crate::answer::Route;
use crate::rules::{Arrival, Definition, Task};
use crate::runtime::interrupt::ProgressMeter;
use crate::runtime::memory;
use crate::runtime::soft::{self, Grow};

/// The best value of each state, or NaN where it is unreached.
pub(crate) fn states(definition: &impl Definition, task: &Task) -> Vec<f64> {
    let mut best = memory::filled(definition.states(), f64::NAN);
    let mut search = Dijkstra::new(definition, task, &mut best);
    while let Some(from) = search.settle_next() {
        definition.steps(from, |arrival| _ = search.relax(arrival));
    }
    best
}

/// The best value of any state in each cell, or NaN where it is unreached.
pub(crate) fn field(definition: &impl Definition, task: &Task) -> Vec<f64> {
    let of_states = states(definition, task);
    let mut field = memory::filled(definition.shape().cells(), f64::NAN);
    for (state, value) in of_states.into_iter().enumerate() {
        let best = &mut field[definition.cell(state)];
        if best.is_nan() || definition.is_better(value, *best) {
            *best = value;
        }
    }
    field
}

/// A best route to any of `goals`.
pub(crate) fn route(definition: &impl Definition, task: &Task, goals: &[usize]) -> Route {
    RouteLabels::new(definition).route(definition, task, goals)
}

/// For each state, its best value so far, and the state before. It serves one journey after another.
pub(crate) struct RouteLabels {
    best: SparseArray<f64>,
    before: SparseArray<u32>,
}

impl RouteLabels {
    const NO_STATE: u32 = u32::MAX;

    pub fn new(definition: &impl Definition) -> Self {
        let states = definition.states();
        assert!(
            states < Self::NO_STATE as usize,
            "a rule with several states for a cell has a solver of its own"
        );
        Self { best: SparseArray::new(states, f64::NAN), before: SparseArray::new(states, Self::NO_STATE) }
    }

    /// The search ends at the first goal that is settled.
    pub fn route(&mut self, definition: &impl Definition, task: &Task, goals: &[usize]) -> Route {
        let Self { best, before } = self;
        best.clear();
        before.clear();
        let (goals, mut search) =
            (CellSet::new(definition.shape(), goals), Dijkstra::new(definition, task, best));
        while let Some(from @ (state, _)) = search.settle_next() {
            if goals.contains(definition.cell(state)) {
                let earlier =
                    |&state: &usize| (before[state] != Self::NO_STATE).then(|| before[state] as usize);
                let back = std::iter::successors(Some(state), earlier);
                let stops = soft::collect(back.map(|state| (definition.cell(state), search.best[state])));
                return Route::through(definition.shape(), stops.into_iter().rev());
            }
            definition.steps(from, |arrival| {
                if search.relax(arrival) {
                    before[arrival.0] = state as u32;
                }
            });
        }
        Route::default()
    }
}

struct Dijkstra<'d, D, V> {
    definition: &'d D,
    max: f64,
    /// For each state, so far. NaN is unreached.
    best: &'d mut V,
    /// Priorities and states.
    heap: BinaryHeap<(u64, usize)>,
    progress: ProgressMeter,
}

impl<'d, D: Definition, V: IndexMut<usize, Output = f64>> Dijkstra<'d, D, V> {
    fn new(definition: &'d D, task: &Task, best: &'d mut V) -> Self {
        let progress = ProgressMeter::default();
        let mut search = Self { definition, max: task.max, best, heap: BinaryHeap::new(), progress };
        for start in task.starts.iter().filter_map(|&cell| definition.start(cell)) {
            search.progress.count(1, 0);
            search.relax(start);
        }
        search
    }

    /// Tells whether the arrival is the best so far in its state.
    #[inline(always)]
    fn relax(&mut self, (state, value): Arrival) -> bool {
        let known = self.best[state];
        let improves = value <= self.max && (known.is_nan() || self.definition.is_better(value, known));
        if improves {
            self.best[state] = value;
            self.heap.soft_push((self.priority(value), state));
        }
        improves
    }

    /// The best state that is not yet final, which now is.
    #[inline(always)]
    fn settle_next(&mut self) -> Option<Arrival> {
        loop {
            let (priority, state) = self.heap.pop()?;
            let is_current = priority == self.priority(self.best[state]);
            self.progress.count(1, usize::from(is_current));
            if is_current {
                return Some((state, self.best[state]));
            }
        }
    }

    /// A whole number that is greater for a better value, since those are quicker to compare.
    #[inline(always)]
    fn priority(&self, value: f64) -> u64 {
        // The bits of a float ascend with its size, whatever its sign.
        let ascending = if value.is_sign_negative() { !value.to_bits() } else { (-value).to_bits() };
        if self.definition.is_better(1.0, 0.0) { ascending } else { !ascending }
    }
}
