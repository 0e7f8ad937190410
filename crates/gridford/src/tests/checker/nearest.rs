//! Maps of nearest starts.

use super::{col, row};
use crate::proof::Flaw;
use crate::query::hooks::RuleHooks;
use crate::rules::NumberedStart;
use crate::{Cost, FieldValues, Flood, Jump};

fn wrong(cell: usize, recorded: i32, right: i32) -> Result<(), Flaw> {
    Err(Flaw::WrongStart { cell: col(cell), recorded, right })
}

#[test]
fn a_cell_given_to_the_wrong_start_is_refused() {
    let starts = [NumberedStart { number: 0, cell: 0 }, NumberedStart { number: 1, cell: 4 }];

    let (friction, costs) = (row(&[1; 5]), FieldValues::F64(vec![0.0, 1.0, 2.0, 1.0, 0.0]));
    let check = |nearest: [i32; 5]| Cost::new(&friction).prove_nearest(&starts, &costs, &nearest);
    assert_eq!(check([0, 0, 0, 1, 1]), Ok(()));
    assert_eq!(check([0, 0, 1, 1, 1]), wrong(2, 1, 0));
    assert_eq!(check([0, 0, 0, 0, 1]), wrong(3, 0, 1));
    assert_eq!(check([0, -1, 0, 1, 1]), wrong(1, -1, 0));

    let (ground, jumps) = (row(&[1, 0, 1, 0, 1]), FieldValues::I32(vec![0, -1, 1, -1, 0]));
    let check = |nearest: [i32; 5]| Jump::new(&ground).prove_nearest(&starts, &jumps, &nearest);
    assert_eq!(check([0, -1, 0, -1, 1]), Ok(()));
    assert_eq!(check([0, -1, 1, -1, 1]), wrong(2, 1, 0));
    assert_eq!(check([0, 0, 0, -1, 1]), wrong(1, 0, -1));
}

#[test]
fn a_plateau_belongs_to_the_lowest_number_in_whatever_order_the_starts_come() {
    let starts = [NumberedStart { number: 8, cell: 0 }, NumberedStart { number: 3, cell: 2 }];
    let (heights, levels) = (row(&[5, 5, 5]), FieldValues::F64(vec![5.0; 3]));
    let check = |nearest: [i32; 3]| Flood::new(&heights).prove_nearest(&starts, &levels, &nearest);
    assert_eq!(check([3, 3, 3]), Ok(()));
    assert_eq!(check([8, 3, 3]), wrong(0, 8, 3));
}

#[test]
fn a_landing_belongs_to_the_fewest_jumps_before_the_lowest_number() {
    let starts = [NumberedStart { number: 7, cell: 0 }, NumberedStart { number: i32::MAX, cell: 8 }];
    let ground = row(&[1, 0, 1, 0, 1, 0, 1, 0, 1]);
    let jumps = FieldValues::I32(vec![0, -1, 1, -1, 2, -1, 1, -1, 0]);
    let check = |[a, b, c]: [i32; 3]| {
        Jump::new(&ground).prove_nearest(&starts, &jumps, &[7, -1, a, -1, b, -1, c, -1, i32::MAX])
    };
    assert_eq!(check([7, 7, i32::MAX]), Ok(()));
    assert_eq!(check([7, 7, 7]), wrong(6, 7, i32::MAX));
    assert_eq!(check([7, i32::MAX, i32::MAX]), wrong(4, i32::MAX, 7));
    assert_eq!(check([2, 2, i32::MAX]), wrong(2, 2, 7));
}
