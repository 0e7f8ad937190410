//! Journeys.

use super::{NONE, col, from_left, row};
use crate::cell::Shape;
use crate::proof::Flaw;
use crate::proof::field::check_field;
use crate::proof::route::check_route;
use crate::query::hooks::RuleHooks;
use crate::rules::{Arrival, Definition, Task};
use crate::tests::reference;
use crate::{Cost, Curve, FieldValues, Flood, Jump, Passage, Route, Tide, TideTable};

/// Checks a route along one row to its last cell, against the right field.
fn check_stops(rule: &impl RuleHooks, route: &Route) -> Result<(), Flaw> {
    let best = reference::solve(&rule.definition(), &from_left());
    let field = FieldValues::F64(best.iter().map(|value| value.unwrap_or(NONE)).collect());
    rule.prove(&from_left(), &field, Some((&[best.len() - 1], route)))
}

fn stops(stops: &[(usize, f64)]) -> Route {
    Route::through(Shape::new(1, 100), stops.iter().copied())
}

#[test]
fn an_illegal_step_is_refused() {
    let ground = row(&[1, 1, 0, 1]);
    let rule = Jump::new(&ground);
    let illegal = |from, to, value| Err(Flaw::IllegalStep { from: col(from), to: col(to), value });
    assert_eq!(check_stops(&rule, &stops(&[(0, 0.0), (1, 0.0), (3, 1.0)])), Ok(()));
    assert_eq!(check_stops(&rule, &stops(&[(0, 0.0), (3, 1.0)])), illegal(0, 3, 1.0));
    assert_eq!(check_stops(&rule, &stops(&[(0, 0.0), (2, 1.0), (3, 1.0)])), illegal(0, 2, 1.0));
    assert_eq!(check_stops(&rule, &stops(&[(0, 0.0), (1, 0.0), (3, 0.0)])), illegal(1, 3, 0.0));
    assert_eq!(check_stops(&rule, &stops(&[(0, 0.0), (7, 1.0)])), illegal(0, 7, 1.0));

    let heights = row(&[0, 5, 2]);
    assert_eq!(check_stops(&Flood::new(&heights), &stops(&[(0, 0.0), (2, 5.0)])), illegal(0, 2, 5.0));
    assert_eq!(
        check_stops(&Flood::new(&heights), &stops(&[(0, 0.0), (1, 4.0), (2, 5.0)])),
        illegal(0, 1, 4.0)
    );
}

#[test]
fn a_route_must_join_a_start_to_a_goal() {
    let heights = row(&[5, 5, 5]);
    let rule = Flood::new(&heights);
    assert_eq!(check_stops(&rule, &stops(&[(1, 5.0), (2, 5.0)])), Err(Flaw::BadStart(col(1))));
    assert_eq!(check_stops(&rule, &stops(&[(0, 4.0), (1, 5.0), (2, 5.0)])), Err(Flaw::BadStart(col(0))));
    assert_eq!(check_stops(&rule, &stops(&[(0, 5.0), (1, 5.0)])), Err(Flaw::BadEnd));
}

#[test]
fn a_legal_route_that_is_not_the_best_is_refused() {
    let ground = row(&[1, 1, 1]);
    let flaw = Flaw::NotBest { claimed: Some(1.0), best: Some(0.0) };
    assert_eq!(check_stops(&Jump::new(&ground), &stops(&[(0, 0.0), (2, 1.0)])), Err(flaw));
    let understated = Route { value: Some(0.0), ..stops(&[(0, 0.0), (2, 1.0)]) };
    assert_eq!(check_stops(&Jump::new(&ground), &understated), Err(Flaw::BadEnd));
}

#[test]
fn a_false_no_route_is_refused_and_so_is_a_false_route() {
    let flaw = Flaw::NotBest { claimed: None, best: Some(1.0) };
    assert_eq!(check_stops(&Jump::new(&row(&[1, 0, 1])), &Route::default()), Err(flaw));
    let flaw = Flaw::NotBest { claimed: Some(1.0), best: None };
    assert_eq!(check_stops(&Jump::new(&row(&[1, 0, 0, 1])), &Route::bare(Some(1.0))), Err(flaw));
}

#[test]
fn a_route_has_a_value_for_each_cell() {
    let heights = row(&[5, 5]);
    let route = Route { values: vec![5.0; 3], ..stops(&[(0, 5.0), (1, 5.0)]) };
    assert_eq!(check_stops(&Flood::new(&heights), &route), Err(Flaw::BadEnd));
}

#[test]
fn a_true_no_route_passes() {
    assert_eq!(check_stops(&Jump::new(&row(&[1, 0, 0, 1])), &Route::default()), Ok(()));
}

/// Whether a journey may claim a value, if the field has `best` in every state.
fn may_claim(rule: &impl RuleHooks, claimed: f64, best: f64, max: f64) -> bool {
    let task = Task { max, ..from_left() };
    check_route(&rule.definition(), &task, &[0], |_| Some(best), &Route::bare(Some(claimed))).is_ok()
}

#[test]
fn a_sum_may_be_off_by_a_billionth_and_a_level_not_at_all() {
    fn passes(rule: &impl RuleHooks) -> [bool; 5] {
        [-2e-6, -5e-7, 0.0, 5e-7, 2e-6].map(|off| may_claim(rule, 1000.0 + off, 1000.0, f64::MAX))
    }
    let (grid, table) = (row(&[1]), TideTable::new(vec![0.0, 1.0], vec![0.0, 0.0], Curve::Linear).unwrap());
    assert_eq!(passes(&Cost::new(&grid)), [false, true, true, true, false]);
    assert_eq!(passes(&Tide::new(&grid)), [false, true, true, true, false]);
    assert_eq!(passes(&Passage::new(&grid, &table, 0.0, 1.0)), [false, true, true, true, false]);
    assert_eq!(passes(&Flood::new(&grid)), [false, false, true, false, false]);
}

#[test]
fn not_even_rounding_takes_a_journey_past_the_limit() {
    let friction = row(&[1]);
    let passes = [1.0, 1_f64.next_up()].map(|claimed| may_claim(&Cost::new(&friction), claimed, 1.0, 1.0));
    assert_eq!(passes, [true, false]);
}

#[test]
fn a_journey_is_held_to_the_best_of_its_goals() {
    let (heights, proven) = (row(&[0; 4]), [1.0, 5.0, 3.0, 7.0]);
    let check = |ridge, claimed| {
        let (rule, route) = (Flood::new(&heights).ridge(ridge), Route::bare(Some(claimed)));
        check_route(&rule, &from_left(), &[1, 2, 3], |cell| Some(proven[cell]), &route)
    };
    assert_eq!([check(false, 3.0), check(true, 7.0)], [Ok(()), Ok(())]);
    assert_eq!(check(false, 5.0), Err(Flaw::NotBest { claimed: Some(5.0), best: Some(3.0) }));
}

/// A row of three, in which the last cell is entered only with a key that lies in the first.
/// State `cell` is without the key, and `cell + 3` with it.
struct LockedDoor;

impl Definition for LockedDoor {
    fn shape(&self) -> Shape {
        Shape::new(1, 3)
    }

    fn states(&self) -> usize {
        6
    }

    fn cell(&self, state: usize) -> usize {
        state % 3
    }

    fn start(&self, cell: usize) -> Option<Arrival> {
        Some((cell, 0.0))
    }

    fn steps(&self, (state, steps): Arrival, mut visit: impl FnMut(Arrival)) {
        let next: &[usize] = [&[][..], &[3], &[], &[4], &[3, 5], &[4]][state];
        next.iter().for_each(|&next| visit((next, steps + 1.0)));
    }
}

#[test]
fn proofs_run_over_states_where_a_cell_has_several() {
    let task = Task { starts: vec![1], max: f64::MAX };
    let best = reference::solve(&LockedDoor, &task);
    assert_eq!(best, [None, Some(0.0), None, Some(1.0), Some(2.0), Some(3.0)]);
    assert_eq!(check_field(&LockedDoor, &task, |state| best[state], |_| None), Ok(()));

    let check = |route: Route| check_route(&LockedDoor, &task, &[2], |state| best[state], &route);
    assert_eq!(check(stops(&[(1, 0.0), (0, 1.0), (1, 2.0), (2, 3.0)])), Ok(()));
    assert_eq!(
        check(stops(&[(1, 0.0), (2, 1.0)])),
        Err(Flaw::IllegalStep { from: col(1), to: col(2), value: 1.0 })
    );
}
