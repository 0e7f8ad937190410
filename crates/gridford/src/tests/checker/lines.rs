//! At any angle, no wrong field, line or map of nearest starts passes.

use crate::answer::FieldValues;
use crate::proof::Flaw;
use crate::proof::any_angle::{check, check_nearest_starts};
use crate::rules::any_angle::Vertex;
use crate::rules::{NumberedStart, Task};
use crate::tests::reference;
use crate::{Cost, Grid, Moves, Route, Spacing};

const GOAL: usize = 19;

/// Four rows of five cells, with a barrier at 1,2.
fn ground() -> Grid<'static> {
    Grid::new(4, 5, Vec::from_iter((0..20).map(|cell| if cell == 7 { f64::INFINITY } else { 1.0 }))).unwrap()
}

fn solved(rule: &Cost, starts: &[usize]) -> (Task, Vec<f64>) {
    let task = Task { starts: starts.to_vec(), max: f64::MAX };
    let field =
        reference::solve_with_rays(rule, &task).iter().map(|value| value.unwrap_or(f64::NAN)).collect();
    (task, field)
}

#[test]
fn a_field_that_is_off_by_one_bit_in_any_cell_fails() {
    let grid = ground();
    let rule = Cost::new(&grid).moves(Moves::Any);
    let (task, field) = solved(&rule, &[0]);
    assert_eq!(check(&rule, &task, &FieldValues::F64(field.clone()), None), Ok(()));
    for cell in (0..field.len()).filter(|&cell| cell != 7) {
        for wrong in [field[cell].next_up(), field[cell].next_down(), f64::NAN] {
            let mut field = field.clone();
            field[cell] = wrong;
            assert!(check(&rule, &task, &FieldValues::F64(field), None).is_err(), "{cell}");
        }
    }
}

#[test]
fn a_line_must_be_legal_join_the_ends_and_cost_what_is_said() {
    let grid = ground();
    let rule = Cost::new(&grid).moves(Moves::Any);
    let (task, field) = solved(&rule, &[0]);
    let checked =
        |route: &Route| check(&rule, &task, &FieldValues::F64(field.clone()), Some((&[GOAL], route)));
    let along = |corners: &[Vertex]| rule.route_along(corners).unwrap();
    let good = along(&[[0, 0], [1501, 1499], [3000, 4000]]);
    assert_eq!(checked(&good), Ok(()));

    let mut through_the_barrier = good.clone();
    through_the_barrier.line.as_mut().unwrap().corners.remove(1);
    assert_eq!(checked(&through_the_barrier), Err(Flaw::IllegalLine));
    assert!(matches!(checked(&Route { value: Some(4.9), ..good.clone() }), Err(Flaw::Mispriced { .. })));
    assert!(matches!(
        checked(&Route { cells: good.cells[1..].to_vec(), ..good.clone() }),
        Err(Flaw::Mispriced { .. })
    ));
    assert!(matches!(checked(&along(&[[2000, 0], [3000, 4000]])), Err(Flaw::BadStart(_))));
    assert!(matches!(checked(&along(&[[100, 0], [2000, 0], [3000, 4000]])), Err(Flaw::BadStart(_))));
    assert_eq!(checked(&along(&[[0, 0], [3000, 0]])), Err(Flaw::BadEnd));
    assert_eq!(checked(&along(&[[0, 0], [3000, 0], [3000, 3900]])), Err(Flaw::BadEnd));
    assert!(matches!(checked(&Route::default()), Err(Flaw::NotBest { .. })));
}

#[test]
fn a_cell_that_is_given_to_the_farther_start_fails() {
    let grid = Grid::new(2, 5, vec![1; 10]).unwrap();
    let rule = Cost::new(&grid).moves(Moves::Any);
    let field = FieldValues::F64(solved(&rule, &[0, 9]).1);
    let starts = [NumberedStart { number: 0, cell: 0 }, NumberedStart { number: 1, cell: 9 }];
    let right = [0, 0, 0, 1, 1, 0, 0, 1, 1, 1];
    assert_eq!(check_nearest_starts(&rule, &starts, &field, &right), Ok(()));
    for cell in 0..right.len() {
        let mut wrong = right;
        wrong[cell] = 1 - wrong[cell];
        assert!(check_nearest_starts(&rule, &starts, &field, &wrong).is_err());
    }
}

#[test]
fn a_claim_passes_along_rays_and_over_free_ground() {
    let oblong = Grid::new(2, 3, vec![1; 6]).unwrap().with_spacing(&Spacing::metres(3.0, 4.0)).unwrap();
    let free = Grid::new(2, 3, vec![0; 6]).unwrap();
    let starts = [NumberedStart { number: 2, cell: 0 }, NumberedStart { number: 5, cell: 5 }];
    for (grid, starts) in [(&oblong, &starts[..1]), (&free, &starts[..])] {
        let rule = Cost::new(grid).moves(Moves::Any);
        let field = FieldValues::F64(solved(&rule, &Vec::from_iter(starts.iter().map(|it| it.cell))).1);
        assert_eq!(check_nearest_starts(&rule, starts, &field, &[2; 6]), Ok(()));
    }
}
