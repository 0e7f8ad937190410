//! Where a number leads.

use super::{assert_refused, assert_valid, drawn, starts, steps};
use crate::rules::RuleSpec;
use crate::{Grid, Leads, Teleport};

#[test]
fn a_number_leads_to_every_cell_whose_row_and_column_have_that_product() {
    let from = |number: &str| {
        let room = drawn(&format!("{number} 1 1 1 / 1 1 1 1 / X 1 1 1"));
        steps(&Teleport::new(&room).definition(), (0, 5.0))
    };
    assert_eq!(from("1"), "6 . . . / . . . . / . . . .");
    assert_eq!(from("3"), ". . 6 . / . . . . / . . . .");
    assert_eq!(from("4"), ". . . 6 / . 6 . . / . . . .");
    assert_eq!(from("6"), ". . . . / . . 6 . / . 6 . .");
    assert_eq!(from("12"), ". . . . / . . . . / . . . 6");
    for dead_end in ["0", "-4", "5", "13", "4294967298"] {
        assert_eq!(from(dead_end), ". . . . / . . . . / . . . .");
    }
}

#[test]
fn a_step_leads_exactly_so_far_in_each_direction() {
    let from = |text, cell| steps(&Teleport::new(&drawn(text)).leads(Leads::Step).definition(), (cell, 5.0));
    assert_eq!(from("0 0 0 / 0 1 0 / 0 0 0", 4), ". 6 . / 6 . 6 / . 6 .");
    assert_eq!(from("2 0 X / X 0 0 / 0 0 0", 0), ". . . / . . . / 6 . .");
    for dead_end in ["1 0 1", "1 -1 1", "1 2 1", "1 1e30 1"] {
        assert_eq!(from(dead_end, 1), ". . .");
    }
}

#[test]
fn a_dead_end_can_be_a_start_but_nodata_cannot() {
    assert_eq!(starts(&Teleport::new(&drawn("0 X -3")).definition()), "0 . 0");
}

#[test]
fn a_teleport_needs_whole_numbers() {
    assert_valid(Teleport::new(&Grid::new(1, 1, vec![3]).unwrap()));
    assert_valid(Teleport::new(&drawn("-2 X 1e30")));
    assert_refused(Teleport::new(&drawn("1 2.5")), "cell 0,1 holds 2.5, but a teleport needs a whole number");
    assert_refused(Teleport::new(&drawn("inf")), "cell 0,0 holds inf, but a teleport needs a whole number");
}
