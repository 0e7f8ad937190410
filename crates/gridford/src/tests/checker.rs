//! Corrupts right answers, and sees the checker refuse them.

use proptest::prelude::*;
use proptest::sample::Index;

use super::cases::{self, Ends, config};
use crate::cell::Shape;
use crate::proof::{Flaw, Provable, check_field, check_route, reference};
use crate::rules::{Arrival, Definition, Numbered, Task, Terms};
use crate::solve::Solver;
use crate::{Cell, Cost, FieldValues, Flood, Grid, Jump, Route, Teleport, Tide};

const NONE: f64 = f64::NAN;

fn row(values: &[i32]) -> Grid<'_> {
    Grid::new(1, values.len(), values).unwrap()
}

fn from_left() -> Task {
    Task { starts: vec![0], max: f64::MAX }
}

fn col(col: usize) -> Cell {
    Cell { row: 0, col }
}

fn check(rule: &impl Provable, values: &[f64]) -> Result<(), Flaw> {
    rule.prove(&from_left(), &[], &FieldValues::F64(values.to_vec()), None)
}

/// Checks a route along one row to its last cell, against the right field.
fn check_stops(rule: &(impl Provable + Solver), route: &Route) -> Result<(), Flaw> {
    let goals = [rule.grid().cols() - 1];
    rule.prove(&from_left(), &[], &rule.whole_field(&Default::default(), &from_left()), Some((&goals, route)))
}

fn stops(stops: &[(usize, f64)]) -> Route {
    Route::through(Shape::new(1, 100), stops.iter().copied())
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
    let prove = |values| {
        Tide::new(&bed).prove(&Task { max: 1.0, ..from_left() }, &[], &FieldValues::F64(values), None)
    };
    assert_eq!(prove(vec![0.0, 1.0, NONE]), Ok(()));
    assert_eq!(prove(vec![0.0, 1.0, 2.0]), Err(Flaw::Unsupported { cell: col(2), recorded: 2.0 }));
}

#[test]
fn an_illegal_step_is_refused() {
    let ground = row(&[1, 1, 0, 1]);
    let rule = Jump::new(&ground);
    let illegal = |from, to, value| Err(Flaw::IllegalStep { from: col(from), to: col(to), value });
    assert_eq!(check_stops(&rule, &stops(&[(0, 0.0), (1, 0.0), (3, 1.0)])), Ok(()));
    assert_eq!(check_stops(&rule, &stops(&[(0, 0.0), (3, 1.0)])), illegal(0, 3, 1.0));
    assert_eq!(check_stops(&rule, &stops(&[(0, 0.0), (2, 1.0), (3, 1.0)])), illegal(0, 2, 1.0));
    assert_eq!(check_stops(&rule, &stops(&[(0, 0.0), (1, 0.0), (3, 0.0)])), illegal(1, 3, 0.0));
    assert_eq!(check_stops(&rule, &stops(&[(0, 0.0), (7, 1.0)])), illegal(0, 7, 1.0));

    let heights = row(&[0, 5, 2]);
    assert_eq!(check_stops(&Flood::new(&heights), &stops(&[(0, 0.0), (2, 5.0)])), illegal(0, 2, 5.0));
    assert_eq!(
        check_stops(&Flood::new(&heights), &stops(&[(0, 0.0), (1, 4.0), (2, 5.0)])),
        illegal(0, 1, 4.0)
    );
}

#[test]
fn a_route_must_join_a_start_to_a_goal() {
    let heights = row(&[5, 5, 5]);
    let rule = Flood::new(&heights);
    assert_eq!(check_stops(&rule, &stops(&[(1, 5.0), (2, 5.0)])), Err(Flaw::BadStart(col(1))));
    assert_eq!(check_stops(&rule, &stops(&[(0, 4.0), (1, 5.0), (2, 5.0)])), Err(Flaw::BadStart(col(0))));
    assert_eq!(check_stops(&rule, &stops(&[(0, 5.0), (1, 5.0)])), Err(Flaw::BadEnd));
}

#[test]
fn a_legal_route_that_is_not_the_best_is_refused() {
    let ground = row(&[1, 1, 1]);
    let flaw = Flaw::NotBest { claimed: Some(1.0), best: Some(0.0) };
    assert_eq!(check_stops(&Jump::new(&ground), &stops(&[(0, 0.0), (2, 1.0)])), Err(flaw));
    let understated = Route { value: Some(0.0), ..stops(&[(0, 0.0), (2, 1.0)]) };
    assert_eq!(check_stops(&Jump::new(&ground), &understated), Err(Flaw::BadEnd));
}

#[test]
fn a_false_no_route_is_refused_and_so_is_a_false_route() {
    let flaw = Flaw::NotBest { claimed: None, best: Some(1.0) };
    assert_eq!(check_stops(&Jump::new(&row(&[1, 0, 1])), &Route::default()), Err(flaw));
    let flaw = Flaw::NotBest { claimed: Some(1.0), best: None };
    assert_eq!(check_stops(&Jump::new(&row(&[1, 0, 0, 1])), &Route::bare(Some(1.0))), Err(flaw));
}

#[test]
fn a_cell_given_to_the_wrong_start_is_refused() {
    let starts = [Numbered { number: 0, cell: 0 }, Numbered { number: 1, cell: 4 }];
    let wrong = |cell, recorded, right| Err(Flaw::WrongStart { cell: col(cell), recorded, right });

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

/// A row of three, in which the last cell is entered only with a key that lies in the first.
/// State `cell` is without the key, and `cell + 3` with it.
struct LockedDoor;

impl Definition for LockedDoor {
    fn shape(&self) -> Shape {
        Shape::new(1, 3)
    }

    fn states(&self) -> usize {
        6
    }

    fn cell(&self, state: usize) -> usize {
        state % 3
    }

    fn start(&self, cell: usize) -> Option<Arrival> {
        Some((cell, 0.0))
    }

    fn steps(&self, (state, steps): Arrival, mut visit: impl FnMut(Arrival)) {
        let next: &[usize] = [&[][..], &[3], &[], &[4], &[3, 5], &[4]][state];
        next.iter().for_each(|&next| visit((next, steps + 1.0)));
    }
}

#[test]
fn proofs_run_over_states_where_a_cell_has_several() {
    let task = Task { starts: vec![1], max: f64::MAX };
    let best = reference::solve(&LockedDoor, &task);
    assert_eq!(best, [None, Some(0.0), None, Some(1.0), Some(2.0), Some(3.0)]);
    assert_eq!(check_field(&LockedDoor, &task, |state| best[state], |_| None), Ok(()));

    let check = |route: Route| check_route(&LockedDoor, &task, &[2], |state| best[state], &route);
    assert_eq!(check(stops(&[(1, 0.0), (0, 1.0), (1, 2.0), (2, 3.0)])), Ok(()));
    assert_eq!(
        check(stops(&[(1, 0.0), (2, 1.0)])),
        Err(Flaw::IllegalStep { from: col(1), to: col(2), value: 1.0 })
    );
}

/// A change to one cell, or to all the cells that share its value.
#[derive(Clone, Debug)]
struct Corruption {
    cell: Index,
    whole_plateau: bool,
    by: f64,
}

fn corruptions() -> impl Strategy<Value = Corruption> {
    let by = prop::sample::select(vec![-1.0, 1.0, -2.0, 0.5, -1e-9, NONE]);
    (any::<Index>(), any::<bool>(), by).prop_map(|(cell, whole_plateau, by)| Corruption {
        cell,
        whole_plateau,
        by,
    })
}

/// The checker passes a field if and only if it is the reference solver's.
fn assert_only_the_truth_passes(rule: &impl Provable, ends: &Ends, corruption: &Corruption) {
    let Some((task, _)) = ends.on(rule) else { return };
    let truth = reference::solve(&rule.definition(), &task);
    let chosen = corruption.cell.index(truth.len());
    let corrupt = |(cell, value): (usize, &Option<f64>)| {
        let is_hit =
            cell == chosen || (corruption.whole_plateau && value.is_some() && *value == truth[chosen]);
        if is_hit { value.unwrap_or(1.0) + corruption.by } else { value.unwrap_or(NONE) }
    };
    let values = FieldValues::F64(truth.iter().enumerate().map(corrupt).collect());
    let is_true = (0..truth.len()).all(|cell| values.get(cell) == truth[cell]);
    assert_eq!(rule.prove_field(&task, &values).is_ok(), is_true);
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn only_the_true_flood_and_tide_fields_pass(
        grid in cases::heights(), ends in cases::ends(), corruption in corruptions(), moves in cases::moves(), turned: bool,
    ) {
        assert_only_the_truth_passes(&Flood::new(&grid).moves(moves).ridge(turned), &ends, &corruption);
        assert_only_the_truth_passes(&Tide::new(&grid).moves(moves).on_foot(turned), &ends, &corruption);
    }

    #[test]
    fn only_the_true_cost_field_passes(
        grid in cases::frictions(), ends in cases::ends(), corruption in corruptions(), moves in cases::all_moves(),
    ) {
        assert_only_the_truth_passes(&Cost::new(&grid).moves(moves), &ends, &corruption);
    }

    #[test]
    fn only_the_true_teleport_field_passes(grid in cases::rooms(), ends in cases::ends(), corruption in corruptions()) {
        assert_only_the_truth_passes(&Teleport::new(&grid), &ends, &corruption);
    }

    #[test]
    fn only_the_true_jump_field_passes(
        grid in cases::grounds(), ends in cases::ends(), corruption in corruptions(), reach in cases::reaches(),
        moves in cases::moves(), gap in 0..6_usize,
    ) {
        assert_only_the_truth_passes(&Jump::new(&grid).gap(gap).reach(reach).moves(moves), &ends, &corruption);
    }

    #[test]
    fn the_sliding_minimum_finds_the_same_jumps_as_the_definition(
        grid in cases::grounds(), reach in cases::reaches(), seed in 1..1000_usize,
        gap in prop_oneof![8 => 0..8_usize, 2 => 8..70_usize, 1 => Just(usize::MAX)],
    ) {
        let rule = Jump::new(&grid).gap(gap).reach(reach);
        let cells = grid.shape().cells();
        let count = |cell: usize| ((cell + 3) * seed % 101) as f64;
        let recorded = |cell| (rule.obstacle(cell).is_none() && count(cell + 1) < 1500.0 / cells as f64).then(|| count(cell));
        let mut expected: Vec<_> = (0..cells).map(|cell| recorded(cell).map(|own| own + 1.0)).collect();
        for from in (0..cells).filter_map(|cell| Some((cell, recorded(cell)?))) {
            rule.definition().steps(from, |(cell, value)| {
                if value > from.1 {
                    expected[cell] = Some(expected[cell].map_or(value, |best| best.min(value)));
                }
            });
        }
        let found = crate::proof::jumps::best_into_each_cell(&rule, recorded);
        assert_eq!((0..cells).map(found).collect::<Vec<_>>(), expected);
    }
}
