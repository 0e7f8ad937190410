//! Fields that are proven a window at a time.

use super::{NONE, col, from_left, row};
use crate::proof::{Flaw, chunk, jumps};
use crate::rules::any_angle::Claim;
use crate::rules::{Definition, Task};
use crate::{Cell, Flood, Jump, Tide};

/// Draws `?` for each cell in doubt.
fn drawing(doubts: &[bool]) -> String {
    doubts.iter().map(|&in_doubt| if in_doubt { '?' } else { '.' }).collect()
}

fn doubts(definition: &impl Definition, task: &Task, field: &[f64]) -> Result<String, Flaw> {
    chunk::doubts(definition, task, field, |_| None).map(|doubts| drawing(&doubts))
}

fn no_start() -> Task {
    Task { starts: Vec::new(), ..from_left() }
}

#[test]
fn a_true_field_leaves_no_doubt_in_a_window_that_has_its_start() {
    let (heights, field) = (row(&[5, 1, 1, 7, 2, 2]), [5.0, 5.0, 5.0, 7.0, 7.0, 7.0]);
    assert_eq!(doubts(&Flood::new(&heights), &from_left(), &field).unwrap(), "......");
}

#[test]
fn without_a_start_only_the_best_plateau_is_in_doubt() {
    let (heights, field) = (row(&[5, 1, 1, 7, 2, 2]), [5.0, 5.0, 5.0, 7.0, 7.0, 7.0]);
    assert_eq!(doubts(&Flood::new(&heights), &no_start(), &field).unwrap(), "???...");
}

#[test]
fn a_value_too_good_stays_in_doubt_alone_or_on_a_plateau() {
    assert_eq!(doubts(&Tide::new(&row(&[0, 5, 0])), &from_left(), &[0.0, 6.0, 6.5]).unwrap(), "..?");
    assert_eq!(
        doubts(&Flood::new(&row(&[0, 9, 1, 1])), &from_left(), &[0.0, 9.0, 4.0, 4.0]).unwrap(),
        "..??"
    );
    assert_eq!(doubts(&Flood::new(&row(&[3, 9])), &from_left(), &[2.0, 9.0]).unwrap(), "?.");
}

#[test]
fn the_first_cell_that_a_start_or_a_step_improves_is_refused() {
    let bed = row(&[0, 5, 0]);
    let check = |field: [f64; 3]| doubts(&Tide::new(&bed), &from_left(), &field);
    let improvable = |cell, recorded, possible| Err(Flaw::Improvable { cell: col(cell), recorded, possible });
    assert_eq!(check([NONE; 3]), improvable(0, None, 0.0));
    assert_eq!(check([0.0, 6.0, NONE]), improvable(2, None, 7.0));
    assert_eq!(check([0.0, 6.5, 9.0]), improvable(1, Some(6.5), 6.0));
}

#[test]
fn a_window_reaches_the_limit_and_nothing_beyond_it() {
    let bed = row(&[0, 0, 0]);
    let check = |field: [f64; 3]| doubts(&Tide::new(&bed), &Task { max: 1.0, ..from_left() }, &field);
    assert_eq!(check([0.0, 1.0, NONE]).unwrap(), "...");
    assert_eq!(check([0.0, 1.0, 2.0]), Err(Flaw::Unsupported { cell: col(2), recorded: 2.0 }));
    assert_eq!(
        check([0.0, NONE, NONE]),
        Err(Flaw::Improvable { cell: col(1), recorded: None, possible: 1.0 })
    );
}

#[test]
fn a_jump_supports_the_island_that_it_lands_on() {
    let ground = row(&[1, 0, 1, 1, 1]);
    let rule = Jump::new(&ground);
    let check = |jumps: f64| {
        let field = [0.0, NONE, jumps, jumps, jumps];
        let leaps = jumps::best_into_each_cell(&rule, |cell| Some(field[cell]).filter(|it| !it.is_nan()));
        chunk::doubts(&rule.walks(), &no_start(), &field, leaps).map(|doubts| drawing(&doubts))
    };
    assert_eq!(check(1.0).unwrap(), "?....");
    assert_eq!(check(0.0).unwrap(), "?.???");
    assert_eq!(check(2.0), Err(Flaw::Improvable { cell: col(2), recorded: Some(2.0), possible: 1.0 }));
}

#[test]
fn support_from_another_window_spreads_by_exact_steps_from_cells_that_have_it() {
    let (heights, field) = (row(&[1, 1, 1, 1, 1, 1]), [5.0, 5.0, 5.0, 4.0, NONE, 1.0]);
    let dispelled = |origins: &[usize]| {
        let mut doubts = [false, true, true, true, false, true];
        chunk::dispel(&Flood::new(&heights), (&field, None), origins.to_vec(), &mut doubts);
        drawing(&doubts)
    };
    assert_eq!(dispelled(&[0]), "...?.?");
    assert_eq!(dispelled(&[1, 2, 4]), ".???.?");
}

#[test]
fn a_claim_is_supported_only_by_an_equal_one_and_refused_if_a_lower_one_comes() {
    let (heights, field) = (row(&[1, 1, 1, 2, 2]), [1.0, 1.0, 1.0, 2.0, 2.0]);
    let check = |numbers: [i32; 5]| {
        let claims = numbers.map(|number| Claim::of_start(number).packed());
        let start = [(Claim::of_start(5), (0, 1.0))].into_iter();
        chunk::doubted_claims(&Flood::new(&heights), start, &field, &claims).map(|doubts| drawing(&doubts))
    };
    assert_eq!(check([5; 5]).unwrap(), ".....");
    assert_eq!(check([5, 5, 5, 4, 4]).unwrap(), "...??");
    assert_eq!(check([4; 5]).unwrap(), "???..");
    assert_eq!(check([5, 5, 5, 6, 6]), Err(Flaw::WrongStart { cell: col(3), recorded: 6, right: 5 }));
    assert_eq!(check([6; 5]), Err(Flaw::WrongStart { cell: col(0), recorded: 6, right: 5 }));
}

#[test]
fn a_flaw_in_a_window_is_told_by_its_cell_in_the_whole_grid() {
    let in_whole = |cell: Cell| col(cell.col + 100);
    let improvable = |cell| Flaw::Improvable { cell: col(cell), recorded: None, possible: 1.0 };
    let unsupported = |cell| Flaw::Unsupported { cell: col(cell), recorded: 1.0 };
    assert_eq!(improvable(2).renamed(in_whole), improvable(102));
    assert_eq!(unsupported(2).renamed(in_whole), unsupported(102));
}

#[test]
fn a_cell_is_in_doubt_if_it_has_a_value_and_no_claim_or_a_claim_and_no_value() {
    let (heights, field) = (row(&[1; 4]), [1.0, NONE, NONE, NONE]);
    let claims = [Claim::NONE, Claim::NONE, Claim::of_start(0), Claim::NONE].map(Claim::packed);
    let doubts = chunk::doubted_claims(&Flood::new(&heights), [].into_iter(), &field, &claims);
    assert_eq!(drawing(&doubts.unwrap()), "?.?.");
}
