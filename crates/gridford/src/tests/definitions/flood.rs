//! What a step does to a flood's level.

use super::{assert_refused, assert_valid, drawn, starts, steps};
use crate::rules::{Definition, RuleSpec, limit};
use crate::{Flood, Grid, Moves};

#[test]
fn a_flood_begins_at_its_cells_height_and_zero_has_no_sign() {
    assert_eq!(starts(&Flood::new(&drawn("-2 -0 X 7"))), "-2 0 . 7");
}

#[test]
fn a_step_raises_the_level_to_the_next_height_and_takes_every_diagonal() {
    let heights = drawn("9 X 3 / X 1 6 / 7 2 X");
    assert_eq!(steps(&Flood::new(&heights), (4, 5.0)), ". . . / . . 6 / . 5 .");
    assert_eq!(steps(&Flood::new(&heights).moves(Moves::Eight), (4, 5.0)), "9 . 5 / . . 6 / 7 5 .");
}

#[test]
fn a_ridge_keeps_its_lowest_height_and_higher_is_better() {
    let heights = drawn("3 9 7");
    assert_eq!(steps(&Flood::new(&heights).ridge(true), (1, 5.0)), "3 . 5");
    let beats_5 =
        |ridge| [4.0, 5.0, 6.0].map(|level| Flood::new(&heights).ridge(ridge).is_better(level, 5.0));
    assert_eq!([false, true].map(beats_5), [[true, false, false], [false, false, true]]);
}

#[test]
fn a_flood_crosses_the_seam_only_if_the_sides_are_joined() {
    let heights = drawn("1 3 5");
    assert_eq!(steps(&Flood::new(&heights), (0, 1.0)), ". 3 .");
    assert_eq!(steps(&Flood::new(&heights).wrap(true), (0, 1.0)), ". 3 5");
}

#[test]
fn a_limit_is_rounded_as_the_heights_are_and_a_ridge_has_none() {
    let heights = Grid::new(1, 1, vec![0.1_f32]).unwrap();
    assert_eq!(limit(&Flood::new(&heights), Some(0.1)), Ok(f64::from(0.1_f32)));
    let error = limit(&Flood::new(&heights).ridge(true), Some(0.1)).unwrap_err();
    assert_eq!(error.to_string(), "max has no meaning on a ridge, where higher is better");
}

#[test]
fn a_flood_has_finite_heights_no_knights_and_no_reverse() {
    let heights = drawn("-1e308 X");
    assert_valid(Flood::new(&heights).moves(Moves::Eight));
    assert_refused(Flood::new(&drawn("1 -inf")), "cell 0,1 holds -inf, but a height must be finite");
    assert_refused(Flood::new(&heights).moves(Moves::Sixteen), "moves 16 is for cost only");
    assert!(Flood::new(&heights).reversed().is_none());
}
