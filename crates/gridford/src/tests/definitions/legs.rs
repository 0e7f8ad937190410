//! When a leg is in each of its cells.

use super::water::table;
use super::{assert_near, assert_refused, drawn, oblong};
use crate::rules::{RuleSpec, Tidal};
use crate::tests::cases::spaced;
use crate::{Cell, Curve, Moves, Passage, Spacing, Tide};

fn cells<const N: usize>(cells: [(usize, usize); N]) -> [Cell; N] {
    cells.map(Cell::from)
}

#[test]
fn a_leg_is_as_long_as_the_straight_line_on_oblong_and_sheared_cells() {
    let ends = cells([(3, 2), (1, 5)]);
    let length =
        |spacing| Tide::new(&drawn("0").with_spacing(&spacing).unwrap()).leg_rule(0.0).length(ends, ends[0]);
    assert_near(length(Spacing::metres(3.0, 4.0)), f64::hypot(9.0, 8.0));
    assert_near(length(Spacing::skewed([3.0, 0.0], [2.0, 4.0])), f64::hypot(5.0, 8.0));
}

#[test]
fn a_leg_is_in_each_cell_from_side_to_side_and_has_two_beside_each_corner() {
    let bed = oblong("0 0 0 / 0 0 0 / 0 0 0");
    let rule = Tide::new(&bed).speed(0.5);
    let transits = |ends| {
        let legs = rule.leg_rule(0.0);
        Vec::from_iter(legs.transits(cells(ends)).map(|it| (it.cell, it.enters, it.leaves, it.beside)))
    };
    let [a, b, c, right, below] = cells([(0, 0), (0, 1), (1, 1), (0, 2), (1, 0)]);
    assert_eq!(
        transits([(0, 0), (0, 2)]),
        [(a, 0.0, 3.0, None), (b, 3.0, 9.0, None), (right, 9.0, 12.0, None)]
    );
    assert_eq!(transits([(0, 0), (1, 1)]), [(a, 0.0, 5.0, None), (c, 5.0, 10.0, Some([b, below]))]);
}

#[test]
fn where_cells_vary_each_takes_the_time_of_its_own_size() {
    let bed = spaced(drawn("0 0 0 0"), 6);
    let (rule, ends) = (Tide::new(&bed), cells([(0, 0), (0, 3)]));
    let legs = rule.leg_rule(0.0);
    let globe = spaced(drawn("0 0 / 0 0 / 0 0 / 0 0"), 4);
    let (on_the_globe, down) = (Tide::new(&globe), cells([(0, 0), (3, 0)]));
    for (legs, ends) in [(legs, ends), (on_the_globe.leg_rule(0.0), down)] {
        for (transit, share) in legs.transits(ends).zip([1.0, 2.0, 2.0, 1.0]) {
            assert_near(transit.leaves - transit.enters, legs.length(ends, transit.cell) * share / 6.0);
        }
    }
}

#[test]
fn a_route_has_the_times_of_its_corners_and_of_its_nearest_approach_to_each_centre() {
    let bed = drawn("-9 -9 -9 -9 / -9 -9 -9 -9 / -9 -9 -9 -9");
    let rule = Tide::new(&bed).speed(0.5);
    let route = rule.leg_rule(0.0).route_along(&cells([(1, 0), (1, 1), (2, 3)]), &[1.0, 7.0]).unwrap();
    let (line, duration) = (route.line().unwrap(), 2.0 * 5_f64.sqrt());
    assert_eq!(route.cells(), cells([(1, 0), (1, 1), (1, 2), (2, 2), (2, 3)]));
    for (&found, expected) in
        route.values().iter().zip([0.0, 3.0, 7.0 + 0.4 * duration, 7.0 + 0.6 * duration, 7.0 + duration])
    {
        assert_near(found, expected);
    }
    assert_eq!(line.corners, [[1.0, 0.0], [1.0, 1.0], [2.0, 3.0]]);
    assert_eq!((&line.values[..], &line.departures[..]), (&[0.0, 3.0, 7.0 + duration][..], &[1.0, 7.0][..]));
    assert_near(line.length, 1.0 + 5_f64.sqrt());
}

#[test]
fn legs_lie_on_the_grid_go_somewhere_and_each_begins_after_the_last() {
    let bed = drawn("-9 -9 -9");
    let rule = Tide::new(&bed).speed(1.0);
    let is_legal = |cols: &[usize], departures: &[f64]| {
        let waypoints = Vec::from_iter(cols.iter().map(|&col| Cell { row: 0, col }));
        rule.leg_rule(0.0).route_along(&waypoints, departures).is_some()
    };
    assert!(is_legal(&[0], &[]) && is_legal(&[0, 1, 2], &[0.0, 1.0]));
    assert!(!is_legal(&[0, 1, 2], &[0.0, 0.9]) && !is_legal(&[0, 1, 2], &[0.0]));
    assert!(!is_legal(&[0, 0], &[0.0]) && !is_legal(&[0, 3], &[0.0]));
}

#[test]
fn a_walker_cannot_wait_out_a_tide_at_the_start_unless_coming_later() {
    // A height of 2 is dry until 5, and from 15 on.
    let (bed, table) = (drawn("2 9"), table(&[0.0, 4.0, 0.0], Curve::Linear));
    let is_legal = |depart, may_come_later, begins| {
        let rule = Passage::new(&bed, &table, depart, 1.0).on_foot(true).may_come_later(may_come_later);
        rule.leg_rule(99.0).route_along(&cells([(0, 0), (0, 1)]), &[begins]).is_some()
    };
    assert_eq!([4.0, 10.0, 16.0].map(|begins| is_legal(100.0, false, begins)), [true, false, false]);
    assert_eq!([false, true].map(|later| is_legal(110.0, later, 6.0)), [false, true]);
}

#[test]
fn legs_are_pulled_from_steps_of_eight_moves_at_any_pace() {
    let (bed, table) = (drawn("0"), table(&[0.0, 4.0, 0.0], Curve::Linear));
    let (rising, passage) = (
        Tide::new(&bed).speed(2.0).moves(Moves::Any),
        Passage::new(&bed, &table, 105.0, 2.0).moves(Moves::Any),
    );
    assert_eq!([rising.neighbours(), passage.neighbours()], [Moves::Any; 2]);
    assert_eq!([rising.water_ends(), passage.water_ends()], [0.0, 15.0]);
    let passage = Passage { along: Some(Default::default()), ..passage }.in_steps(3.0);
    assert_eq!((passage.neighbours(), passage.speed, passage.along), (Moves::Eight, 6.0, None));
    assert_eq!((rising.in_steps(3.0).neighbours(), rising.in_steps(3.0).speed), (Moves::Eight, Some(6.0)));
    assert_refused(Tide::new(&bed).moves(Moves::Any), "moves any needs a speed");
}
