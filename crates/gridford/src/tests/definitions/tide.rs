//! When a step on rising water ends.

use std::f64::consts::SQRT_2;

use super::{CORNERS, assert_refused, assert_valid, drawn, oblong, starts, steps};
use crate::rules::RuleSpec;
use crate::{Moves, Obstacle, Role, Tide};

#[test]
fn by_default_a_step_ends_a_unit_after_the_later_of_the_time_and_the_height() {
    assert_eq!(steps(&Tide::new(&drawn("0 2 0 / 3 0 7.5 / 0 X 0")), (4, 3.0)), ". 4 . / 4 . 8.5 / . . .");
}

#[test]
fn time_is_in_steps_unless_there_is_a_speed() {
    let bed = oblong("-9 -9 / -9 -9");
    let rule = Tide::new(&bed).moves(Moves::Eight);
    assert_eq!(steps(&rule, (0, 0.0)), format!(". 1 / 1 {SQRT_2}"));
    assert_eq!(steps(&rule.speed(2.0), (0, 10.0)), ". 11.5 / 12 12.5");
}

#[test]
fn a_boat_waits_for_its_draft_and_its_margin() {
    let bed = drawn("5 99 -2");
    let rule = Tide::new(&bed).level(2.0).rise(0.5).draft(3.0).margin(1.5);
    assert_eq!(steps(&rule, (1, 0.0)), "15 . 1");
    assert_eq!(starts(&rule), "0 0 0");
}

#[test]
fn still_water_is_open_for_ever_or_never() {
    let bed = drawn("0.9 1 1.1 X");
    for rise in [0.0, -0.0] {
        let boat = Tide::new(&bed).level(2.0).rise(rise);
        assert!(boat.rise.is_sign_positive());
        assert_eq!(starts(&boat), "0 0 0 .");
        assert_eq!([0, 1].map(|cell| steps(&boat, (cell, 50.0))), [". 51 . .", "51 . . ."]);
        let walker = boat.on_foot(true).wade(1.0);
        assert_eq!(starts(&walker), ". 0 0 .");
        assert_eq!([1, 2].map(|cell| steps(&walker, (cell, 50.0))), [". . 51 .", ". 51 . ."]);
    }
}

#[test]
fn a_walker_starts_in_water_no_deeper_than_the_wade_less_the_margin() {
    let bed = drawn("0.4 0.5 0.6 X");
    assert_eq!(starts(&Tide::new(&bed).on_foot(true).level(2.0).wade(2.0).margin(0.5)), ". 0 0 .");
}

#[test]
fn both_cells_must_be_open_to_a_walker_when_the_step_ends() {
    // They close at 7, 9 and 197.
    let bed = drawn("4 5 99");
    let rule = Tide::new(&bed).on_foot(true).level(2.0).rise(0.5).wade(2.0).margin(0.5);
    let from_the_middle = [6.0, 6.5, 8.0, 8.5].map(|time| steps(&rule, (1, time)));
    assert_eq!(from_the_middle, ["7 . 7", ". . 7.5", ". . 9", ". . ."]);
}

#[test]
fn flooding_times_take_the_place_of_the_water() {
    let (bed, closes) = (drawn("-9 -9 -9 -9 X"), drawn("-0.1 0 4 X 9"));
    let rule = Tide::new(&bed).closes(&closes);
    assert_eq!(starts(&rule), ". 0 0 0 .");
    assert_eq!([3.0, 3.5].map(|time| steps(&rule, (2, time))), [". . . 4 .", ". . . . ."]);
}

#[test]
fn a_diagonal_waits_for_as_many_cells_beside_it_as_its_corners_need() {
    let ends = |text| {
        let bed = oblong(text);
        let rule = Tide::new(&bed).moves(Moves::Eight).speed(1.0);
        CORNERS.map(|corners| steps(&rule.clone().corners(corners), (0, 0.0)))
    };
    assert_eq!(ends("0 19 / 29 0"), [". 20 / 30 5", ". 20 / 30 20", ". 20 / 30 30"]);
    assert_eq!(ends("0 X / 29 0"), [". . / 30 5", ". . / 30 30", ". . / 30 ."]);
    assert_eq!(ends("0 X / X 0"), [". . / . 5", ". . / . .", ". . / . ."]);
}

#[test]
fn a_boat_that_starts_aground_leaves_at_once_whatever_the_corners() {
    let bed = drawn("99 -9 / -9 X");
    for corners in CORNERS {
        assert_eq!(steps(&Tide::new(&bed).corners(corners), (0, 0.0)), ". 1 / 1 .");
    }
}

#[test]
fn on_a_map_a_boat_with_a_speed_must_float_at_its_start() {
    let bed = oblong("9 -9");
    let rule = Tide::new(&bed).speed(1.0);
    assert_eq!([steps(&rule, (0, 0.0)), steps(&Tide::new(&bed), (0, 0.0))], [". 10", ". 1"]);
    let still = rule.clone().rise(0.0);
    assert_eq!(still.obstacle_as(0, Role::Start), Some(Obstacle::NeverAfloat));
    let others = [
        rule.obstacle_as(0, Role::Start),
        still.obstacle_as(1, Role::Start),
        still.obstacle_as(0, Role::Goal),
        Tide::new(&drawn("9")).speed(1.0).rise(0.0).obstacle_as(0, Role::Start),
    ];
    assert_eq!(others, [None; 4]);
}

#[test]
fn a_depth_may_fall_short_by_rounding_and_by_no_more() {
    let bed = drawn("-1.9 -5 -1.899999");
    assert_eq!(steps(&Tide::new(&bed).rise(0.0).draft(1.6).margin(0.3), (1, 0.0)), "1 . .");
    // In binary, 0.3 / 0.1 is less than 3.
    let bed = drawn("0.3 9 0.299999");
    assert_eq!(steps(&Tide::new(&bed).on_foot(true).rise(0.1), (1, 2.0)), "3 . .");
}

#[test]
fn depths_and_rises_are_finite_and_0_or_more() {
    let bed = drawn("0");
    let rule = || Tide::new(&bed);
    assert_valid(rule().level(-5.0).rise(0.0).draft(0.0));
    assert_refused(rule().level(f64::INFINITY), "level must be finite, not inf");
    assert_refused(rule().rise(-1.0), "rise must be 0 or more, not -1");
    assert_refused(rule().draft(f64::NAN), "draft must be finite, not NaN");
    assert_refused(rule().wade(-0.5), "wade must be 0 or more, not -0.5");
    assert_refused(rule().margin(f64::INFINITY), "margin must be finite, not inf");
}

#[test]
fn a_speed_is_finite_and_more_than_0() {
    let bed = drawn("0");
    assert_valid(Tide::new(&bed).speed(0.1));
    for speed in [0.0, -1.0, f64::INFINITY, f64::NAN] {
        let message = format!("speed must be finite and more than 0, not {speed}");
        assert_refused(Tide::new(&bed).speed(speed), &message);
    }
}

#[test]
fn flooding_times_are_for_a_walker_on_a_grid_of_their_size() {
    let bed = drawn("0 0");
    assert_valid(Tide::new(&bed).closes(&bed));
    assert_refused(Tide::new(&bed).closes(&bed).on_foot(false), "closes is for a walker only");
    let message = "the grid of flooding times is 1 by 1, but the grid is 1 by 2";
    assert_refused(Tide::new(&bed).closes(&drawn("0")), message);
}

#[test]
fn a_tide_has_finite_heights_and_no_knights() {
    assert_refused(Tide::new(&drawn("inf")), "cell 0,0 holds inf, but a height must be finite");
    assert_refused(Tide::new(&drawn("0")).moves(Moves::Sixteen), "moves 16 is for cost only");
}

#[test]
fn the_allowance_is_the_rounding_of_every_number_that_makes_a_depth() {
    let (bed, rounding) = (drawn("0"), f64::from(f32::EPSILON));
    let rule = Tide::new(&bed).level(-7.0).draft(3.0).wade(5.0).margin(2.0);
    assert_eq!([rule.draft_allowance(), rule.wade_allowance(-11.0)], [12.0 * rounding, 25.0 * rounding]);
}

#[test]
fn still_water_that_can_just_be_waded_never_closes_a_cell() {
    let bed = drawn("1 0.9999999 0.999999");
    let rule = Tide::new(&bed).on_foot(true).level(1.0).rise(0.0);
    let closes = [0, 1, 2].map(|col| rule.closing_time((0, col).into(), 0.0));
    assert_eq!(closes, [Some(f64::INFINITY), Some(f64::INFINITY), None]);
}
