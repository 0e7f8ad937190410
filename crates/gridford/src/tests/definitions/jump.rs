//! Where a walk and a jump lead.

use super::{assert_refused, assert_valid, drawn, oblong, steps};
use crate::rules::{Definition, RuleSpec};
use crate::{Grid, Jump, Moves, Reach, Spacing};

fn solid(rows: usize, cols: usize) -> Grid<'static> {
    Grid::new(rows, cols, vec![1; rows * cols]).unwrap()
}

/// How many cells of each row a journey can be in, one step from the top left.
fn widths(rule: Jump) -> Vec<usize> {
    let drawing = steps(&rule.definition(), (0, 0.0)).replacen('.', "0", 1);
    drawing.split(" / ").map(|row| row.split(' ').filter(|&word| word != ".").count()).collect()
}

#[test]
fn a_walk_is_free_and_a_jump_over_anything_counts_1() {
    let ground = drawn("1 1 1 1 1 / 1 1 X 1 1 / 1 0 1 1 0 / 1 1 1 X 1 / 1 1 1 1 1");
    let rule = Jump::new(&ground);
    let expected = ". . 6 . . / . 6 . 6 . / 6 . . 5,6 . / . 6 5,6 . . / . . 6 . .";
    assert_eq!(steps(&rule.definition(), (12, 5.0)), expected);
    let expected = ". . . . . / . 5 . 5 . / . . . 5 . / . 5 5 . . / . . . . .";
    assert_eq!(steps(&rule.moves(Moves::Eight).walks(), (12, 5.0)), expected);
}

#[test]
fn each_reach_has_its_shape() {
    let ground = solid(7, 7);
    let widths = |reach| widths(Jump::new(&ground).gap(4).reach(reach));
    assert_eq!(widths(Reach::Diamond), [6, 5, 4, 3, 2, 1, 0]);
    assert_eq!(widths(Reach::Disc), [6, 5, 5, 5, 4, 1, 0]);
    assert_eq!(widths(Reach::Square), [6, 6, 6, 6, 6, 6, 0]);
    assert_eq!(widths(Reach::Line), [6, 1, 1, 1, 1, 1, 0]);
}

#[test]
fn the_widest_gap_does_not_overflow() {
    assert_eq!(widths(Jump::new(&solid(2, 3)).gap(usize::MAX).reach(Reach::Disc)), [3, 3]);
}

#[test]
fn a_gap_in_metres_lies_between_the_nearest_edges() {
    let ground = solid(4, 5).with_spacing(&Spacing::metres(3.0, 4.0)).unwrap();
    let widths = |metres| widths(Jump::new(&ground).gap_metres(metres));
    assert_eq!(widths(0.0), [2, 2, 0, 0]);
    assert_eq!(widths(4.999_999), [3, 3, 2, 0]);
    assert_eq!(widths(5.0), [3, 3, 3, 0]);
    assert_eq!(widths(9.0), [5, 5, 4, 3]);
}

#[test]
fn three_cells_of_a_tenth_are_a_gap_of_three_tenths() {
    let ground = solid(1, 6).with_spacing(&Spacing::metres(0.1, 0.1)).unwrap();
    assert_eq!(widths(Jump::new(&ground).gap_metres(0.3)), [5]);
}

#[test]
fn a_single_step_is_allowed_just_if_it_is_among_all_steps() {
    let ground = drawn("1 1 0 1 / 1 X 1 1 / 0 1 1 1");
    let rule = Jump::new(&ground);
    fn assert_agrees(definition: impl Definition) {
        for from in (0..12).map(|cell| (cell, 3.0)) {
            let mut listed = Vec::new();
            definition.steps(from, |arrival| listed.push(arrival));
            for to in (0..12).flat_map(|cell| [2.0, 3.0, 4.0, 5.0].map(|jumps| (cell, jumps))) {
                let expected = listed.contains(&to).then_some(to.0);
                assert_eq!(definition.step_to(from, to.0, to.1), expected, "{from:?} to {to:?}");
            }
        }
    }
    assert_agrees(rule.definition());
    assert_agrees(rule.walks());
}

#[test]
fn a_gap_in_metres_is_0_or_more_and_needs_a_cell_size() {
    let (plain, spaced) = (drawn("1"), oblong("1"));
    assert_valid(Jump::new(&plain));
    assert_valid(Jump::new(&spaced).gap_metres(0.0));
    assert_valid(Jump::new(&spaced).gap_metres(2.0));
    assert_refused(Jump::new(&plain).gap_metres(2.0), "gap needs the size of a cell");
    assert_refused(Jump::new(&spaced).gap_metres(-0.1), "gap must be 0 metres or more");
    assert_refused(Jump::new(&spaced).gap_metres(f64::NAN), "gap must be 0 metres or more");
    assert_refused(Jump::new(&spaced).gap_metres(2.0).moves(Moves::Sixteen), "moves 16 is for cost only");
}
