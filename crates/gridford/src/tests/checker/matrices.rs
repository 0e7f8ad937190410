//! Rows of a matrix.

use super::{NONE, row};
use crate::proof::matrix::check_row;
use crate::{Cost, Flood};

const FIELD: [Option<f64>; 4] = [Some(0.0), Some(1000.0), Some(2000.0), None];

#[test]
fn a_row_with_any_wrong_value_is_refused() {
    let grid = row(&[1; 4]);
    let check = |row: [f64; 2]| check_row(&Cost::new(&grid), 2500.0, |it| FIELD[it], &[&[2, 1], &[3]], &row);
    assert_eq!([[1000.0, NONE], [1000.0 + 5e-7, NONE]].map(check), [Ok(()), Ok(())]);
    for wrong in [2000.0, 1000.0 - 2e-6, NONE, f64::INFINITY] {
        assert!(check([wrong, NONE]).is_err(), "{wrong}");
    }
    for wrong in [3000.0, 2000.0, f64::INFINITY] {
        assert!(check([1000.0, wrong]).is_err(), "{wrong}");
    }
}

#[test]
fn at_the_limit_a_sum_may_be_reached_or_not_but_a_level_must_be() {
    let grid = row(&[1; 4]);
    assert_eq!(check_row(&Cost::new(&grid), 2000.0, |it| FIELD[it], &[&[2], &[3]], &[NONE, 2000.0]), Ok(()));
    assert!(check_row(&Flood::new(&grid), 2000.0, |it| FIELD[it], &[&[2]], &[NONE]).is_err());
}
