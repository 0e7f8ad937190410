//! The jumps that the checker finds in bulk.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::row;
use crate::proof::Flaw;
use crate::proof::jumps::best_into_each_cell;
use crate::proof::route::check_route;
use crate::query::hooks::RuleHooks;
use crate::rules::{RuleSpec, Task};
use crate::runtime::interrupt::{self, Watch};
use crate::solve::Solver;
use crate::{Error, Grid, Jump, Link, Reach, Rule};

#[test]
fn from_any_one_cell_the_jumps_land_on_just_its_reach() {
    let ground = Grid::new(4, 13, vec![1; 52]).unwrap();
    let shape = ground.shape();
    for (reach, gap) in [(Reach::Diamond, 1), (Reach::Disc, 4), (Reach::Square, 6), (Reach::Line, 99)] {
        let rule = Jump::new(&ground).reach(reach).gap(gap);
        for from in 0..shape.cells() {
            let best = best_into_each_cell(&rule, |cell| (cell == from).then_some(4.0));
            for to in 0..shape.cells() {
                let (a, b) = (shape.cell(from), shape.cell(to));
                let expected = rule.in_reach([a.row, b.row], a.col.abs_diff(b.col)).then_some(5.0);
                assert_eq!(best(to), expected, "{reach:?} from {a} to {b}");
            }
        }
    }
}

#[test]
fn a_jump_comes_from_the_least_count_in_reach_and_lands_on_ground() {
    let ground = row(&[1, 0, 1, 0, 1, 0, 0, 1]);
    let recorded = [Some(0.0), None, Some(9.0), None, Some(3.0), None, None, Some(-2.0)];
    let rule = Jump::new(&ground);
    let best = best_into_each_cell(&rule, |cell| recorded[cell]);
    assert_eq!([0, 1, 2, 4, 7].map(best), [Some(1.0), None, Some(1.0), Some(4.0), None]);
}

#[test]
fn a_wide_gap_on_few_cells_is_enough_work_to_ask_whether_to_stop() {
    // Each of the 32 rows is handed to all of them, so the work is 32 times the cells.
    let cols = 2 * interrupt::CELLS / (32 * 32);
    let ground = Grid::new(32, cols, vec![1; 32 * cols]).unwrap();
    // The first question comes before any work.
    let asked = AtomicUsize::new(0);
    let watch =
        Watch { stop: Some(Arc::new(move || asked.fetch_add(1, Ordering::Relaxed) > 0)), solved: None };
    let found = watch.over(|| Ok(best_into_each_cell(&Jump::new(&ground).gap(99), |_| Some(0.0))(0)));
    assert_eq!(found, Err(Error::Interrupted));
}

#[test]
fn an_answer_that_ignores_a_wall_a_ledge_or_a_link_is_refused() {
    let (ground, heights) = (row(&[1, 0, 1, 0, 1]), row(&[0, 0, 0, 0, 9]));
    let (plain, task) = (Jump::new(&ground), Task { starts: vec![0], max: f64::MAX });
    let (field, route) =
        (plain.whole_field(&Default::default(), &task), plain.route((0, 0), (0, 4)).unwrap());
    let barred = [plain.clone().walls((0, 3)), plain.clone().heights(&heights).climb(8.0)];
    for rule in barred.map(|rule| rule.keeping_off().unwrap()) {
        assert!(matches!(rule.prove(&task, &field, None), Err(Flaw::Unsupported { .. })));
        let followed = check_route(&rule.definition(), &task, &[4], |cell| field.get(cell), &route);
        assert!(matches!(followed, Err(Flaw::IllegalStep { .. })));
    }
    let linked = plain.links([Link::new((0, 0), (0, 4))]);
    assert!(matches!(linked.prove(&task, &field, None), Err(Flaw::Improvable { .. })));
}

#[test]
fn among_walls_a_jump_comes_from_the_least_count_that_is_in_sight() {
    let ground = Grid::new(2, 3, vec![1; 6]).unwrap();
    let rule = Jump::new(&ground).walls((0, 1)).keeping_off().unwrap();
    let recorded = [Some(0.0), None, None, Some(5.0), Some(3.0), None];
    let best = best_into_each_cell(&rule, |cell| recorded[cell]);
    assert_eq!([0, 1, 2, 3, 4, 5].map(best), [Some(4.0), None, Some(4.0), Some(1.0), Some(1.0), Some(4.0)]);
}
