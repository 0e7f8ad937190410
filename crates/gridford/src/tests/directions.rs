//! Directions lead to a start at the reference's cost, and no others pass the checker.

use proptest::prelude::*;
use proptest::sample::select;

use super::cases::{self, config};
use super::reference;
use crate::proof::directions::check;
use crate::rules::{Definition, Task};
use crate::solve::{Solver, directions};
use crate::{Charge, Cost, FieldValues, Moves};

fn solved(rule: &Cost, task: &Task) -> (FieldValues, Vec<f64>) {
    let field = rule.whole_field(&Default::default(), task);
    let FieldValues::F64(costs) = &field else { unreachable!() };
    let degrees = directions(rule, &task.starts, costs);
    (field, degrees)
}

/// The neighbour that lies at an angle.
fn next(rule: &Cost, cell: usize, degrees: f64) -> Option<usize> {
    let (right, up) = degrees.to_radians().sin_cos();
    let is_that_way = |&&(down, across): &&(isize, isize)| {
        (across as f64 * right - down as f64 * up) / (down as f64).hypot(across as f64) > 1.0 - 1e-9
    };
    rule.shape().around(cell, &[*rule.moves.offsets().iter().find(is_that_way)?]).next()
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn directions_lead_to_a_start_by_best_steps(
        (grid, heights) in cases::shapes().prop_flat_map(|it| (cases::frictions_of(it), cases::frictions_of(it))),
        (moves, corners, ends) in (cases::all_moves(), cases::corners(), cases::ends()),
        charge in select(vec![Charge::Mean, Charge::Entered]),
        [wrap, reverse, has_ledges] in any::<[bool; 3]>(),
    ) {
        let mut rule = Cost::new(&grid).moves(moves).corners(corners).charge(charge).wrap(wrap).reverse(reverse);
        if has_ledges && heights.summary().max < Some(1e9) {
            rule = rule.heights(&heights).climb(1.0).drop(if reverse { 4.0 } else { 1.0 }).keeping_off().unwrap();
        }
        let Some((task, _)) = ends.on(&rule) else { return Ok(()) };
        let (best, (field, degrees)) = (reference::solve(&rule, &task), solved(&rule, &task));
        prop_assert_eq!(check(&rule, &task.starts, &field, &degrees), Ok(()));
        let before = Vec::from_iter((0..best.len()).map(|cell| next(&rule, cell, degrees[cell])));
        for (cell, &value) in best.iter().enumerate() {
            prop_assert_eq!(degrees[cell].is_nan(), value.is_none() || task.starts.contains(&cell));
            if !degrees[cell].is_nan() {
                let from = before[cell].unwrap();
                prop_assert_eq!(rule.step_to((from, best[from].unwrap()), cell, value.unwrap()), Some(cell));
                let end = std::iter::successors(Some(cell), |&it| before[it]).take(best.len()).last();
                prop_assert!(task.starts.contains(&end.unwrap()));
            }
        }
    }

    #[test]
    fn directions_at_any_angle_are_proven(
        (grid, ends) in (cases::frictions(), cases::ends()),
        (kind, wrap) in (0..7_usize, any::<bool>()),
    ) {
        let grid = cases::spaced(grid, kind);
        let rule = Cost::new(&grid).moves(Moves::Any).wrap(wrap);
        let Some((task, _)) = ends.on(&rule).filter(|_| grid.shape().cells() < 600) else { return Ok(()) };
        let (field, degrees) = solved(&rule, &task);
        prop_assert_eq!(check(&rule, &task.starts, &field, &degrees), Ok(()));
        prop_assert!(degrees.iter().all(|it| it.is_nan() || (0.0..360.0).contains(it)));
    }
}
