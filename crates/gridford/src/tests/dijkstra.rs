//! Dijkstra's method over a definition, which solves a rule that has no solver of its own.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::reference;
use crate::cell::Shape;
use crate::error::Error;
use crate::proof::route::check_route;
use crate::query::checked_rule::CheckedRule;
use crate::query::hooks::RuleHooks;
use crate::rules::{Arrival, Definition, RuleSpec, Task};
use crate::solve::{Solver, dijkstra};
use crate::{Cell, Grid, Moves, Place, Prepared, Query};

/// Compares each state and each cell with the reference solver's, bit for bit, and proves a route against those.
pub fn assert_dijkstra_finds(
    expected: &[Option<f64>],
    definition: &impl Definition,
    task: &Task,
    goals: &[usize],
) {
    let found = |values: Vec<f64>| {
        Vec::from_iter(values.into_iter().map(|it| (!it.is_nan()).then_some(it.to_bits())))
    };
    let bits = |values: &[Option<f64>]| Vec::from_iter(values.iter().map(|value| value.map(f64::to_bits)));
    assert_eq!(found(dijkstra::states(definition, task)), bits(expected));
    if definition.states() > definition.shape().cells() {
        assert_eq!(
            found(dijkstra::field(definition, task)),
            bits(&reference::of_cells(definition, expected))
        );
    }
    let route = dijkstra::route(definition, task, goals);
    assert_eq!(check_route(definition, task, goals, |state| expected[state], &route), Ok(()));
    assert_eq!(route.is_reachable(), !route.cells().is_empty());
}

/// A whole rule: each step costs the height that it gains.
#[derive(Clone, Copy)]
struct Ascent<'g>(&'g Grid<'g>);

impl RuleSpec for Ascent<'_> {
    fn grid(&self) -> &Grid<'_> {
        self.0
    }

    fn neighbours(&self) -> Moves {
        Moves::Four
    }

    fn validate(&self) -> Result<(), Error> {
        Ok(())
    }

    fn definition(&self) -> impl Definition {
        *self
    }
}

impl Definition for Ascent<'_> {
    fn shape(&self) -> Shape {
        self.0.shape()
    }

    fn start(&self, cell: usize) -> Option<Arrival> {
        Some((cell, 0.0))
    }

    fn steps(&self, (cell, ascent): Arrival, mut visit: impl FnMut(Arrival)) {
        for next in
            self.shape().around(cell, Moves::Four.offsets()).filter(|&next| self.obstacle(next).is_none())
        {
            visit((next, ascent + (self.0.value(next) - self.0.value(cell)).max(0.0)));
        }
    }
}

impl Solver for Ascent<'_> {
    type Cache = ();
}

impl RuleHooks for Ascent<'_> {}

fn prepared<'g>(heights: &'g Grid) -> Prepared<'g> {
    CheckedRule::prepare(Ascent(heights), None).unwrap()
}

#[test]
fn a_rule_is_solved_and_proven_by_its_definition_alone() {
    let heights = Grid::new(2, 3, vec![1, 9, 2, 3, 5, 4]).unwrap();
    let query = Query::new(Place::TopLeft).to(Place::TopRight).keep_field(true).verify(true);
    let answer = prepared(&heights).solve(&query).unwrap();
    assert_eq!(answer.field.unwrap().get((0, 1)), Some(8.0));
    let route = answer.route.unwrap();
    assert_eq!(route.cells(), [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)].map(Cell::from));
    assert_eq!(route.values(), [0.0, 2.0, 4.0, 4.0, 4.0]);
    assert_eq!(prepared(&heights).solve(&query.no_route(true)).unwrap().route.unwrap().value(), Some(4.0));
}

#[test]
fn such_a_solve_can_be_stopped_midway() {
    let (heights, polls) = (Grid::new(400, 400, vec![0; 160_000]).unwrap(), AtomicUsize::new(0));
    let prepared = prepared(&heights).interrupt_when(move || polls.fetch_add(1, Ordering::Relaxed) == 3);
    assert_eq!(prepared.field(Place::TopLeft).unwrap_err(), Error::Interrupted);
}
