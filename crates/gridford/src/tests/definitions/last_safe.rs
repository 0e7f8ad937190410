//! The last moment at which a walker can take a step. With the default water, a cell closes at its height.

use super::{CORNERS, drawn, oblong, starts, steps};
use crate::rules::{Definition, LastSafe};
use crate::{Corners, Moves, Spacing, Tide};

#[test]
fn a_goal_is_safe_until_it_closes_and_later_is_better() {
    let (bed, closes) = (drawn("0 0 0 0"), drawn("-1 -0 7 X"));
    let rule = Tide::new(&bed).closes(&closes);
    assert_eq!(starts(&LastSafe(&rule)), ". 0 7 inf");
    assert_eq!([4.0, 5.0, 6.0].map(|time| LastSafe(&rule).is_better(time, 5.0)), [false, false, true]);
}

#[test]
fn a_step_must_begin_at_0_or_later_and_end_while_both_cells_are_safe() {
    let bed = oblong("99 4 99 / 2.5 50 99 / 99 10 X");
    let rule = Tide::new(&bed).on_foot(true).speed(1.0);
    assert_eq!(steps(&LastSafe(&rule), (4, 20.0)), ". 0 . / . . 17 / . 6 .");
}

#[test]
fn no_step_is_quick_enough_from_a_cell_that_is_never_open() {
    let bed = drawn("-1 9 X");
    assert_eq!(steps(&LastSafe(&Tide::new(&bed).on_foot(true).speed(100.0)), (1, 9.0)), ". . .");
}

#[test]
fn a_diagonal_must_end_before_the_cells_beside_it_close() {
    let bed = oblong("99 20 / 30 99");
    let rule = Tide::new(&bed).on_foot(true).speed(1.0).moves(Moves::Eight);
    let leaves = CORNERS.map(|corners| steps(&LastSafe(&rule.clone().corners(corners)), (0, 50.0)));
    assert_eq!(leaves, [". 17 / 26 45", ". 17 / 26 25", ". 17 / 26 15"]);
}

#[test]
fn on_sheared_cells_each_diagonal_takes_its_own_time() {
    // One diagonal is 20 long, and the other 12.
    let spacing = Spacing::skewed([8.0, 0.0], [8.0, 12.0]);
    let bed = drawn("99 X 99 / X 99 X / 99 X 99").with_spacing(&spacing).unwrap();
    let rule = Tide::new(&bed).on_foot(true).speed(1.0).moves(Moves::Eight).corners(Corners::Any);
    assert_eq!(steps(&LastSafe(&rule), (4, 50.0)), "30 . 38 / . . . / 38 . 30");
}

#[test]
fn time_0_is_not_too_late_by_rounding_alone() {
    let bed = drawn("0.3 9 0.2999");
    let rule = Tide::new(&bed).on_foot(true).rise(0.1).speed(1.0 / 3.0);
    assert_eq!(steps(&LastSafe(&rule), (1, 90.0)), "0 . .");
    // Rounding is less than a millionth of the step.
    assert_eq!([999_999.5, 999_999.0].map(|end| Tide::latest_beginning(end, 1e6)), [Some(0.0), None]);
}
