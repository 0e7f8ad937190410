//! What a step costs.

use super::{CORNERS, assert_refused, assert_valid, drawn, oblong, starts, steps};
use crate::rules::{Definition, RuleSpec, limit};
use crate::{Cost, Grid, Moves, Obstacle, Spacing};

#[test]
fn a_step_costs_the_mean_friction_times_its_length() {
    let friction = oblong("1 2 3 / 4 5 6 / 7 8 9");
    let rule = Cost::new(&friction);
    assert_eq!(steps(&rule, (4, 100.0)), "115 114 120 / 113.5 . 116.5 / 130 126 135");
    assert_eq!(steps(&rule.moves(Moves::Four), (4, 100.0)), ". 114 . / 113.5 . 116.5 / . 126 .");
}

#[test]
fn a_knight_pays_the_mean_of_the_four_cells_that_it_touches() {
    // No two sets of cells have the same sum.
    let friction = Grid::new(5, 5, Vec::from_iter((0..25).map(|cell| 1 << cell))).unwrap();
    let rule = Cost::new(&friction).moves(Moves::Sixteen);
    let ways = [[7, 6, 1], [7, 8, 3], [11, 6, 5], [13, 8, 9]];
    for way in ways.into_iter().chain(ways.map(|way| way.map(|cell| 24 - cell))) {
        let mean = (friction.value(12) + way.map(|cell| friction.value(cell)).iter().sum::<f64>()) / 4.0;
        assert_eq!(rule.step_to((12, 0.0), way[2], mean * 5_f64.sqrt()), Some(way[2]), "{way:?}");
    }
}

#[test]
fn corners_say_how_many_cells_beside_a_diagonal_must_be_passable() {
    let passes = |text| {
        let friction = oblong(text);
        CORNERS.map(|corners| Cost::new(&friction).corners(corners).step_to((0, 0.0), 3, 5.0).is_some())
    };
    assert_eq!(passes("1 X / inf 1"), [true, false, false]);
    assert_eq!(passes("1 X / 9 1"), [true, true, false]);
    assert_eq!(passes("1 9 / inf 1"), [true, true, false]);
    assert_eq!(passes("1 9 / 9 1"), [true, true, true]);
}

#[test]
fn zero_is_a_friction_and_infinity_a_barrier() {
    let friction = drawn("0 0 inf X");
    let rule = Cost::new(&friction);
    assert_eq!(starts(&rule), "0 0 . .");
    assert_eq!(steps(&rule, (1, 7.0)), "7 . . .");
    let obstacles = [1, 2, 3].map(|cell| rule.obstacle(cell));
    assert_eq!(obstacles, [None, Some(Obstacle::Barrier), Some(Obstacle::NoData)]);
}

#[test]
fn a_price_that_overflows_is_no_step() {
    assert_eq!(steps(&Cost::new(&drawn("1e308 1e308")), (0, 0.0)), ". .");
}

#[test]
fn a_step_crosses_the_seam_only_if_the_sides_are_joined() {
    let friction = drawn("1 3 5");
    assert_eq!(steps(&Cost::new(&friction), (0, 0.0)), ". 2 .");
    assert_eq!(steps(&Cost::new(&friction).wrap(true), (0, 0.0)), ". 2 3");
}

#[test]
fn a_walk_takes_toblers_time() {
    let heights = drawn("30 50").with_spacing(&Spacing::metres(100.0, 7.0)).unwrap();
    let assert_takes = |rule: &Cost, factor: f64, slope: f64| {
        let metres_per_second = 6.0 * (-3.5 * (slope + 0.05).abs()).exp() / 3.6;
        let seconds: f64 = steps(rule, (0, 0.0)).trim_start_matches(". ").parse().unwrap();
        assert!((seconds - factor * 100.0 / metres_per_second).abs() < 1e-11, "{seconds} at {slope}");
    };
    let (walk, slowdown) = (Cost::new(&heights).walk(true), drawn("1 4"));
    assert_takes(&walk, 1.0, 0.2);
    assert_takes(&walk.clone().height_unit_metres(0.25), 1.0, 0.05);
    assert_takes(&walk.clone().slowdown(&slowdown), 2.5, 0.2);
    assert_takes(&walk.clone().reverse(true), 1.0, -0.2);
    assert_takes(&walk.reversed().unwrap(), 1.0, -0.2);
    assert_takes(&walk.reverse(true).reversed().unwrap(), 1.0, 0.2);
}

#[test]
fn a_walk_is_barred_by_its_slowdown_and_by_missing_heights() {
    let (heights, slowdown) = (oblong("-5 0 0 X"), drawn("0 X inf 1"));
    assert_eq!(starts(&Cost::new(&heights).walk(true).slowdown(&slowdown)), "0 . . .");
}

#[test]
fn a_friction_is_0_or_more() {
    assert_valid(Cost::new(&drawn("0 -0 1 inf X")));
    assert_refused(
        Cost::new(&drawn("0 1 / -0.5 -2")),
        "cell 1,0 holds -0.5, but a friction cannot be negative",
    );
}

#[test]
fn a_walk_needs_a_cell_size_a_unit_and_finite_heights() {
    assert_refused(Cost::new(&drawn("1")).walk(true), "walk needs the size of a cell");
    assert_refused(Cost::new(&oblong("1 inf")).walk(true), "cell 0,1 holds inf, but a height must be finite");
    let heights = oblong("-3 1");
    assert_valid(Cost::new(&heights).walk(true));
    for unit in [0.0, -1.0, f64::INFINITY, f64::NAN] {
        let message = format!("height_unit must be more than 0 metres, not {unit}");
        assert_refused(Cost::new(&heights).walk(true).height_unit_metres(unit), &message);
    }
}

#[test]
fn a_slowdown_is_for_a_walk_of_its_size_and_is_0_or_more() {
    let heights = oblong("1 1");
    let walk = || Cost::new(&heights).walk(true);
    assert_valid(walk().slowdown(&drawn("0 2")));
    assert_refused(Cost::new(&heights).slowdown(&heights), "slowdown applies to a walk only");
    assert_refused(walk().slowdown(&drawn("1 / 1")), "the slowdown is 2 by 1, but the grid is 1 by 2");
    assert_refused(walk().slowdown(&drawn("1 -2")), "cell 0,1 holds -2, but a slowdown cannot be negative");
}

#[test]
fn a_limit_is_a_number_and_never_infinite() {
    let friction = Grid::new(1, 1, vec![1.0_f32]).unwrap();
    let limit = |max| limit(&Cost::new(&friction), max).map_err(|error| error.to_string());
    assert_eq!([Some(0.1), Some(f64::INFINITY), None].map(limit), [0.1, f64::MAX, f64::MAX].map(Ok));
    assert_eq!(limit(Some(f64::NAN)), Err("max must be a number, not NaN".into()));
}
