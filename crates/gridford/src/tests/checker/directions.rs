//! Maps of directions.

use super::{NONE, col, row};
use crate::proof::Flaw;
use crate::proof::directions::check;
use crate::rules::{Task, bearing};
use crate::tests::reference;
use crate::{Cell, Cost, FieldValues, Grid, Moves};

#[test]
fn directions_that_are_wrong_missing_or_circular_are_refused() {
    let grid = Grid::new(1, 6, vec![1.0, 1.0, 0.0, 0.0, NONE, 1.0]).unwrap();
    let field = FieldValues::F64(vec![0.0, 1.0, 1.5, 1.5, NONE, NONE]);
    let right = [NONE, 270.0, 270.0, 270.0, NONE, NONE];
    assert_eq!(check(&Cost::new(&grid), &[0], &field, &right), Ok(()));
    for (cell, wrong) in [(0, 90.0), (1, 90.0), (1, NONE), (1, 271.0), (2, 90.0), (5, 270.0)] {
        let mut degrees = right;
        degrees[cell] = wrong;
        assert_eq!(check(&Cost::new(&grid), &[0], &field, &degrees), Err(Flaw::BadDirection(col(cell))));
    }
}

#[test]
fn a_direction_leads_to_a_start_by_a_best_step_and_a_start_has_none() {
    let (friction, free) = (row(&[1, 1, 3]), row(&[0, 0]));
    let field = FieldValues::F64(vec![0.0, 1.0, 0.0]);
    let from_the_middle = |degrees| check(&Cost::new(&friction), &[0, 2], &field, &[NONE, degrees, NONE]);
    assert_eq!([270.0, 90.0].map(from_the_middle), [Ok(()), Err(Flaw::BadDirection(col(1)))]);
    let field = FieldValues::F64(vec![0.0; 2]);
    assert_eq!(check(&Cost::new(&free), &[0, 1], &field, &[NONE, 270.0]), Err(Flaw::BadDirection(col(1))));
}

#[test]
fn at_any_angle_a_cell_points_back_along_the_ray_that_gives_its_value() {
    let grid = Grid::new(2, 3, vec![1; 6]).unwrap();
    let rule = Cost::new(&grid).moves(Moves::Any);
    let best = reference::solve_with_rays(&rule, &Task { starts: vec![0], max: f64::MAX });
    let field = FieldValues::F64(best.iter().map(|value| value.unwrap()).collect());
    let mut rays = Vec::new();
    rule.rays_into(5, |cell| best[cell], |ray| rays.push(ray));
    assert_eq!(rays.iter().filter(|ray| Some(ray.value) == best[5]).count(), 1);
    for ray in rays {
        let checked = check(&rule, &[0], &field, &[NONE, 270.0, 270.0, 0.0, 315.0, bearing(ray.way_back())]);
        let wrong = Err(Flaw::BadDirection(Cell { row: 1, col: 2 }));
        assert_eq!(checked, if Some(ray.value) == best[5] { Ok(()) } else { wrong });
    }
}
