//! Whole fields.

use super::{NONE, col, from_left, row};
use crate::proof::Flaw;
use crate::query::hooks::RuleHooks;
use crate::rules::Task;
use crate::{Cell, Error, FieldValues, Flood, Jump, Teleport, Tide};

fn check(rule: &impl RuleHooks, values: &[f64]) -> Result<(), Flaw> {
    rule.prove(&from_left(), &FieldValues::F64(values.to_vec()), None)
}

#[test]
fn a_value_too_low_is_refused() {
    let bed = row(&[0, 5, 0]);
    assert_eq!(check(&Tide::new(&bed), &[0.0, 6.0, 7.0]), Ok(()));
    assert_eq!(
        check(&Tide::new(&bed), &[0.0, 6.0, 6.5]),
        Err(Flaw::Unsupported { cell: col(2), recorded: 6.5 })
    );
}

#[test]
fn a_value_too_high_is_refused() {
    let flaw = Flaw::Improvable { cell: col(2), recorded: Some(8.0), possible: 7.0 };
    assert_eq!(check(&Tide::new(&row(&[0, 5, 0])), &[0.0, 6.0, 8.0]), Err(flaw));
}

#[test]
fn a_plateau_too_low_is_refused_though_each_of_its_cells_has_a_predecessor() {
    let heights = row(&[0, 9, 1, 1]);
    assert_eq!(check(&Flood::new(&heights), &[0.0, 9.0, 9.0, 9.0]), Ok(()));
    let flaw = Flaw::Unsupported { cell: col(2), recorded: 4.0 };
    assert_eq!(check(&Flood::new(&heights), &[0.0, 9.0, 4.0, 4.0]), Err(flaw));

    let ground = row(&[1, 0, 1, 1]);
    assert_eq!(check(&Jump::new(&ground), &[0.0, NONE, 1.0, 1.0]), Ok(()));
    let flaw = Flaw::Unsupported { cell: col(2), recorded: 0.0 };
    assert_eq!(check(&Jump::new(&ground), &[0.0, NONE, 0.0, 0.0]), Err(flaw));
}

#[test]
fn islands_out_of_reach_cannot_vouch_for_each_other() {
    let ground = row(&[1, 0, 0, 1, 0, 1]);
    let flaw = Flaw::Unsupported { cell: col(3), recorded: 1.0 };
    assert_eq!(check(&Jump::new(&ground), &[0.0, NONE, NONE, 1.0, NONE, 2.0]), Err(flaw));
}

#[test]
fn a_cell_wrongly_unreached_is_refused() {
    let flaw = Flaw::Improvable { cell: col(2), recorded: None, possible: 1.0 };
    assert_eq!(check(&Teleport::new(&row(&[3, 1, 9])), &[0.0, NONE, NONE]), Err(flaw));
}

#[test]
fn a_value_beyond_the_limit_is_refused() {
    let bed = row(&[0, 0, 0]);
    let prove =
        |values| Tide::new(&bed).prove(&Task { max: 1.0, ..from_left() }, &FieldValues::F64(values), None);
    assert_eq!(prove(vec![0.0, 1.0, NONE]), Ok(()));
    assert_eq!(prove(vec![0.0, 1.0, 2.0]), Err(Flaw::Unsupported { cell: col(2), recorded: 2.0 }));
}

#[test]
fn a_cell_left_out_at_the_limit_is_refused() {
    let (task, values) = (Task { max: 1.0, ..from_left() }, FieldValues::F64(vec![0.0, NONE]));
    let flaw = Flaw::Improvable { cell: col(1), recorded: None, possible: 1.0 };
    assert_eq!(Tide::new(&row(&[0, 0])).prove(&task, &values, None), Err(flaw));
}

#[test]
fn a_field_that_leaves_out_its_start_is_refused() {
    let flaw = Flaw::Improvable { cell: col(0), recorded: None, possible: 3.0 };
    assert_eq!(check(&Flood::new(&row(&[3, 0])), &[NONE, NONE]), Err(flaw));
}

#[test]
fn on_a_ridge_it_is_a_value_too_high_that_has_no_support() {
    let heights = row(&[9, 4, 7]);
    let rule = Flood::new(&heights).ridge(true);
    assert_eq!(check(&rule, &[9.0, 4.0, 4.0]), Ok(()));
    assert_eq!(check(&rule, &[9.0, 4.0, 7.0]), Err(Flaw::Unsupported { cell: col(2), recorded: 7.0 }));
    let flaw = Flaw::Improvable { cell: col(2), recorded: Some(3.0), possible: 4.0 };
    assert_eq!(check(&rule, &[9.0, 4.0, 3.0]), Err(flaw));
}

#[test]
fn a_flaw_is_told_with_its_cell_and_its_values() {
    let told = |recorded| {
        Error::from(Flaw::Improvable { cell: Cell { row: 1, col: 2 }, recorded, possible: 7.0 }).to_string()
    };
    assert_eq!(
        told(Some(7.5)),
        "the answer failed its proof: cell 1,2 is given 7.5, but can be reached with 7"
    );
    assert_eq!(
        told(None),
        "the answer failed its proof: cell 1,2 is given no value, but can be reached with 7"
    );
}
