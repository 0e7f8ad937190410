//! Of equal routes, a straight one is given. That it is legal and best is tested with each solver.

use proptest::prelude::*;
use proptest::sample::select;

use super::cases::{self, config};
use crate::{Cell, Corners, Cost, Grid, Query, Rule, Tide};

const SIDE: usize = 70;

fn cells_of(rule: &impl Rule, start: (usize, usize), goal: (usize, usize)) -> Vec<Cell> {
    rule.solve(&Query::new(start).to(goal).verify(true)).unwrap().route.unwrap().cells
}

/// Within a cell and a half of the line between its ends.
#[track_caller]
fn assert_straight(cells: &[Cell]) {
    let from_first =
        |cell: &Cell| [cell.row as f64 - cells[0].row as f64, cell.col as f64 - cells[0].col as f64];
    let [down, right] = from_first(&cells[cells.len() - 1]);
    for [row, col] in cells.iter().map(from_first) {
        assert!((row * right - col * down).abs() <= 1.5 * down.hypot(right), "{cells:?}");
    }
}

fn even(value: f64) -> Grid<'static> {
    Grid::new(SIDE, SIDE, vec![value; SIDE * SIDE]).unwrap()
}

fn cells() -> impl Strategy<Value = (usize, usize)> {
    let place = || prop_oneof![4 => 0..SIDE, 1 => select(vec![0, SIDE - 1])];
    (place(), place())
}

proptest! {
    #![proptest_config(config(300))]

    /// Cells are square, oblong, rotated or sheared.
    #[test]
    fn a_route_over_even_ground_is_straight(
        friction in select(vec![1.0, 0.3, 0.0, 7e20]), spacing in prop::option::of(0..4_usize), start in cells(),
        goal in cells(), moves in cases::all_moves(), corners in cases::corners(), (walk, heuristic) in any::<(bool, bool)>(),
    ) {
        let grid = spacing.into_iter().fold(even(friction), cases::spaced);
        let rule = Cost::new(&grid).walk(walk && spacing.is_some()).moves(moves).corners(corners).heuristic(heuristic);
        assert_straight(&cells_of(&rule, start, goal));
    }

    #[test]
    fn a_route_over_open_water_is_straight(
        spacing in 0..4_usize, start in cells(), goal in cells(), moves in cases::moves(), speed in prop::option::of(0.1..9.0),
    ) {
        let bed = cases::spaced(even(-5.0), spacing);
        assert_straight(&cells_of(&speed.into_iter().fold(Tide::new(&bed).moves(moves), Tide::speed), start, goal));
    }

    #[test]
    fn a_route_is_straight_across_the_seam(
        friction in select(vec![0.3, 0.0]), rows in (0..SIDE, 0..SIDE), cols in (0..15_usize, 55..SIDE),
        moves in cases::all_moves(),
    ) {
        let cells = cells_of(&Cost::new(&even(friction)).moves(moves).wrap(true), (rows.0, cols.0), (rows.1, cols.1));
        // Over zero friction, the long way round is as good.
        let unrolled = Vec::from_iter(cells.iter().map(|cell| Cell { col: (cell.col + SIDE / 2) % SIDE, ..*cell }));
        assert_straight(if cells.iter().any(|cell| cell.col == SIDE / 2) { &cells } else { &unrolled });
    }

    #[test]
    fn a_route_through_a_door_is_straight_on_both_sides(
        door in 1..SIDE - 1, rows in (0..SIDE, 0..SIDE), cols in (0..25_usize, 45..SIDE), moves in cases::moves(),
        (is_turned, heuristic) in any::<(bool, bool)>(), wall in select(vec![f64::INFINITY, 1e6]),
    ) {
        let turned = |row, col| if is_turned { (col, row) } else { (row, col) };
        let is_wall = |(row, col)| col == SIDE / 2 && row != door;
        let values = (0..SIDE * SIDE).map(|at| if is_wall(turned(at / SIDE, at % SIDE)) { wall } else { 1.0 });
        let grid = Grid::new(SIDE, SIDE, Vec::from_iter(values)).unwrap();
        let rule = Cost::new(&grid).moves(moves).corners(Corners::One).heuristic(heuristic);
        let cells = cells_of(&rule, turned(rows.0, cols.0), turned(rows.1, cols.1));
        let at = cells.iter().position(|&cell| cell == turned(door, SIDE / 2).into()).unwrap();
        assert_straight(&cells[..at]);
        assert_straight(&cells[at + 1..]);
    }
}
