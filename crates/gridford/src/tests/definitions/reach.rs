//! How far a jump reaches on cells that are no rectangles.

use super::steps;
use crate::rules::RuleSpec;
use crate::{Cell, Grid, Jump, Spacing};

const MIDDLE: Cell = Cell { row: 10, col: 10 };

fn ground(spacing: &Spacing) -> Grid<'static> {
    Grid::new(21, 21, vec![1; 21 * 21]).unwrap().with_spacing(spacing).unwrap()
}

#[test]
fn on_sheared_cells_a_gap_lies_between_the_nearest_edges() {
    // Each row is half a cell further right. A row is 4 across, and a column 4.8.
    let grid =
        Grid::new(3, 7, vec![1; 21]).unwrap().with_spacing(&Spacing::skewed([6.0, 0.0], [3.0, 4.0])).unwrap();
    let jumps = |metres| steps(&Jump::new(&grid).gap_metres(metres).definition(), (3, 0.0));
    assert_eq!(jumps(3.9), ". . 0,1 . 0,1 . . / . . 1 0,1 1 . . / . . . . . . .");
    assert_eq!(jumps(4.0), ". . 0,1 . 0,1 . . / . . 1 0,1 1 . . / . . 1 1 . . .");
    assert_eq!(jumps(4.8), ". 1 0,1 . 0,1 1 . / . 1 1 0,1 1 . . / . . 1 1 . . .");
    assert_eq!([Jump::new(&grid).is_upright(), Jump::new(&grid).gap_metres(1.0).is_upright()], [true, false]);
}

#[test]
fn where_cells_vary_a_gap_is_measured_halfway_but_is_nearly_what_either_end_makes_of_it() {
    let gap = |growth: f64| {
        let width = move |col: f64| 10.0 + growth * col;
        let grid = ground(&Spacing::varying(21, 21, move |[_, col]| Some([[width(col), 0.0], [0.0, 10.0]])));
        let width = |col| grid.lengths().shape(Cell { col, ..MIDDLE }, (0, 0)).unwrap().width;
        Jump::new(&grid).gap_squared(Cell { col: 0, ..MIDDLE }, Cell { col: 20, ..MIDDLE }).sqrt()
            / (19.0 * width(if growth < 0.1 { 10 } else { 20 }))
    };
    assert!((gap(0.01) - 1.0).abs() < 1e-3 && (gap(0.5) - 0.97).abs() < 1e-3, "{} {}", gap(0.01), gap(0.5));
}

#[test]
fn the_outer_reach_holds_a_gap_that_is_3_percent_wider_and_no_more() {
    let grid = ground(&Spacing::skewed([6.0, 0.0], [3.0, 4.0]));
    let outer = |metres, from| Jump::new(&grid).gap_metres(metres).outer_reach(from).unwrap();
    // Three rows lie between the middle and the row that is four below it.
    let meets = |metres| outer(metres, MIDDLE).meets(Cell { row: 14, col: 0 }, Cell { row: 20, col: 20 });
    assert_eq!([0.969, 0.97 - 1.5e-9].map(|share| meets(share * 12.0)), [false, true]);
    let (amid, in_a_corner) = (outer(12.0, MIDDLE), outer(12.0, Cell { row: 1, col: 19 }));
    assert_eq!([amid.rows, amid.cols, in_a_corner.rows, in_a_corner.cols], [6..15, 7..14, 0..6, 16..21]);
}
