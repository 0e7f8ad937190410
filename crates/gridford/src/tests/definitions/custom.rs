//! Where steps of the user's own lead.

use super::{assert_refused, assert_valid, drawn, starts, steps};
use crate::{Cell, Combine, Custom, Grid, Link};

#[test]
fn a_move_costs_what_its_grid_holds_in_the_cell_that_is_left() {
    let (cells, right, left) = (drawn("1 1 X 1"), drawn("2 3 4 5"), drawn("6 inf 8 X"));
    let rule = Custom::new(&cells).step((0, 1), &right).step((0, -1), &left).step((0, -3), &right);
    assert_eq!(starts(&rule), "0 0 . 0");
    assert_eq!([0, 1, 3].map(|cell| steps(&rule, (cell, 10.0))), [". 12 . .", ". . . .", "15 . . ."]);
}

#[test]
fn closures_and_links_add_their_steps_within_the_grid() {
    let cells = drawn("1 1 X 1 / 1 1 1 1");
    let rule = Custom::new(&cells)
        .steps_from(|from: Cell| [1, 2, 4].map(|right| ((from.row, from.col + right), 3.0)))
        .links([Link::new((0, 3), (0, 0)).cost(7.0)]);
    assert_eq!(steps(&rule, (0, 5.0)), ". 8 . 12 / . . . .");
    assert_eq!(steps(&rule.combine(Combine::Max), (0, 5.0)), ". 5 . 7 / . . . .");
}

#[test]
fn a_greatest_cost_of_zero_has_no_sign() {
    let (cells, costs) = (drawn("1 1"), drawn("-0 0"));
    assert_eq!(steps(&Custom::new(&cells).step((0, 1), &costs).combine(Combine::Max), (0, 0.0)), ". 0");
}

#[test]
fn a_grid_of_costs_has_the_size_of_the_grid_and_numbers_from_0_up() {
    let (cells, flags) = (drawn("-1 1"), Grid::new(1, 2, vec![true; 2]).unwrap());
    let rule = || Custom::new(&cells);
    assert_valid(rule().step((0, 1), &drawn("0 X")));
    assert_refused(
        rule().step((0, 1), &drawn("1")),
        "the grid of the move (0, 1) is 1 by 1, but the grid is 1 by 2",
    );
    let negative = "steps has a move (0, 1) that costs -2 from cell 0,1, but a cost cannot be negative";
    assert_refused(rule().step((0, 1), &drawn("0 -2")), negative);
    assert_refused(
        rule().step((0, 1), &flags),
        "steps has a move (0, 1) that holds booleans, which are no costs",
    );
}

#[test]
fn a_closure_may_give_a_negative_cost_only_to_a_step_that_does_not_exist() {
    let cells = drawn("X 1 1");
    let rule = |costs: [f64; 3]| {
        Custom::new(&cells).steps_from(move |from: Cell| [((0, from.col + 1), costs[from.col])])
    };
    assert_valid(rule([-1.0, 0.0, -1.0]));
    assert_refused(
        rule([1.0, -2.0, 1.0]),
        "steps_from gives -2 from 0,1 to 0,2, but a cost cannot be negative",
    );
    assert!(format!("{:?}", rule([1.0; 3])).contains("a closure"));
}
