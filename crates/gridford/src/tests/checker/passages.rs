//! Fields and journeys under a tide table, where a cell may be visited in several intervals.

use super::{NONE, col, from_left, row};
use crate::cell::Shape;
use crate::proof::{Flaw, passage};
use crate::rules::Task;
use crate::{Corners, Curve, FieldValues, Grid, Moves, Passage, Route, TideTable};

const VISITS: [(usize, f64); 4] = [(0, 0.0), (1, 5.0), (2, 6.0), (1, 25.0)];
const FIELD: [f64; 4] = [0.0, 5.0, 6.0, NONE];

/// Two pools, the bar between them that is open from 5 to 15 and from 25 to 30, and then dry land.
fn check(max: f64, visits: &[(usize, f64)], field: [f64; 4], route: Option<&Route>) -> Result<(), Flaw> {
    let bed = row(&[-5, 0, -5, 9]);
    let table = TideTable::new(vec![0.0, 10.0, 20.0, 30.0], vec![0.0, 2.0, 0.0, 2.0], Curve::Linear).unwrap();
    let (task, journey) = (Task { max, ..from_left() }, route.map(|route| (&[2][..], route)));
    passage::check(
        &Passage::new(&bed, &table, 0.0, 1.0),
        &task,
        visits,
        &FieldValues::F64(field.into()),
        journey,
    )
}

fn improvable(cell: usize, recorded: Option<f64>, possible: f64) -> Result<(), Flaw> {
    Err(Flaw::Improvable { cell: col(cell), recorded, possible })
}

fn unsupported(cell: usize, recorded: f64) -> Result<(), Flaw> {
    Err(Flaw::Unsupported { cell: col(cell), recorded })
}

#[test]
fn every_visit_is_needed_and_must_be_the_earliest_in_its_interval() {
    let check = |visits: &[(usize, f64)]| check(f64::MAX, visits, FIELD, None);
    assert_eq!(check(&VISITS), Ok(()));
    assert_eq!(check(&VISITS[..3]), improvable(1, None, 25.0));
    assert_eq!(check(&[(0, 0.0), (1, 5.0), (2, 6.0), (1, 26.0)]), improvable(1, Some(26.0), 25.0));
    assert_eq!(check(&[(0, 0.0), (1, 5.0), (2, 5.5), (1, 25.0)]), unsupported(2, 5.5));
    assert_eq!(check(&[(0, 0.0), (1, 4.0), (2, 5.0), (1, 25.0)]), unsupported(1, 4.0));
}

#[test]
fn the_field_must_hold_the_first_visit_to_each_cell() {
    let check = |field| check(f64::MAX, &VISITS, field, None);
    assert_eq!(check([0.0, 25.0, 6.0, NONE]), improvable(1, Some(25.0), 5.0));
    assert_eq!(check([0.0, 5.0, NONE, NONE]), improvable(2, None, 6.0));
    assert_eq!(check([0.0, 5.0, 5.5, NONE]), unsupported(2, 5.5));
    assert_eq!(check([0.0, 5.0, 6.0, 7.0]), unsupported(3, 7.0));
}

#[test]
fn the_start_is_within_a_limit_of_0_and_nothing_within_less() {
    assert_eq!(check(0.0, &VISITS[..1], [0.0, NONE, NONE, NONE], None), Ok(()));
    assert_eq!(check(-1.0, &[], [NONE; 4], None), Ok(()));
    assert_eq!(check(-1.0, &[], [0.0, NONE, NONE, NONE], None), unsupported(0, 0.0));
}

#[test]
fn a_journey_on_the_second_tide_is_legal_but_not_the_best() {
    let check = |times: [f64; 3]| {
        check(f64::MAX, &VISITS, FIELD, Some(&Route::through(Shape::new(1, 4), (0..).zip(times))))
    };
    assert_eq!(check([0.0, 5.0, 6.0]), Ok(()));
    assert_eq!(check([0.0, 25.0, 26.0]), Err(Flaw::NotBest { claimed: Some(26.0), best: Some(6.0) }));
    assert_eq!(check([0.0, 4.0, 6.0]), Err(Flaw::IllegalStep { from: col(0), to: col(1), value: 4.0 }));
}

#[test]
fn only_ground_that_never_opens_in_time_proves_a_goal_cut_off() {
    let table =
        TideTable::new(vec![0.0, 100.0, 200.0, 300.0], vec![0.0, 0.5, 0.0, 2.0], Curve::Linear).unwrap();
    let is_cut_off = |bar: i32, corners: Corners, max: f64| {
        let bed = Grid::new(2, 2, vec![-5, bar, 9, -5]).unwrap();
        let rule = Passage::new(&bed, &table, 0.0, 1.0).moves(Moves::Eight).corners(corners);
        passage::is_cut_off(&rule, &Task { max, ..from_left() }, &[3])
    };
    assert!(is_cut_off(2, Corners::One, f64::MAX) && is_cut_off(0, Corners::One, 50.0));
    assert!(!is_cut_off(0, Corners::One, f64::MAX) && !is_cut_off(2, Corners::Any, f64::MAX));
}
