//! How steep the ground is under a walker. A slope is the rise over the run.

use proptest::prelude::*;

use super::{CORNERS, assert_near, assert_refused, assert_valid, drawn, oblong, starts, steps, views};
use crate::rules::{Definition, RuleSpec};
use crate::tests::cases::config;
use crate::{Cell, Cost, Grid, Moves, Obstacle, Spacing};

const TOP_LEFT: Cell = Cell { row: 0, col: 0 };

fn walk<'g>(heights: &'g Grid) -> Cost<'g> {
    Cost::new(heights).walk(true)
}

/// On cells of a metre.
fn terrain(text: &str) -> Grid<'static> {
    drawn(text).with_spacing(&Spacing::metres(1.0, 1.0)).unwrap()
}

/// That of the diagonal step across the middle, which must be alike from every side, and upside down.
#[track_caller]
fn across_the_middle(heights: &Grid) -> f64 {
    let upside_down = Vec::from_iter((0..heights.shape().cells()).map(|cell| 100.0 - heights.value(cell)));
    let upside_down = Grid::new(heights.rows(), heights.cols(), upside_down).unwrap();
    let all = [heights, &upside_down].map(|heights| {
        views(heights).map(|(grid, from, step)| {
            walk(&grid.with_spacing(&Spacing::metres(1.0, 1.0)).unwrap()).steepness(from, step).unwrap()
        })
    });
    assert_eq!(all, [[all[0][0]; 8]; 2]);
    all[0][0]
}

#[test]
fn a_step_may_be_just_as_steep_as_the_limit_up_or_down() {
    let heights = terrain("1 0 1.000001");
    let reached = |rule: Cost, cell| {
        let mut cells = Vec::new();
        rule.steps((cell, 0.0), |arrival| cells.push(arrival.0));
        cells
    };
    for rule in [walk(&heights), walk(&heights).max_slope(45.0)] {
        assert_eq!([0, 1, 2].map(|cell| reached(rule.clone(), cell)), [&[1][..], &[0], &[]]);
    }
    assert_eq!([44.9, 45.1].map(|degrees| reached(walk(&heights).max_slope(degrees), 1).len()), [0, 2]);
    assert_eq!(reached(walk(&heights).height_unit_metres(0.9), 1), [0, 2]);
    assert_eq!(starts(&walk(&terrain("5 5 5")).max_slope(0.0)), "0 0 0");
}

#[test]
fn ninety_degrees_lifts_the_limit_and_friction_has_none() {
    let heights = terrain("0 9");
    let limits = [walk(&heights), walk(&heights).max_slope(90.0), walk(&heights).walk(false)];
    assert_eq!(limits.each_ref().map(Cost::limits_slopes), [true, false, false]);
    assert_eq!(steps(&limits[2], (0, 0.0)), ". 4.5");
    assert_valid(walk(&heights).max_slope(0.0));
    for degrees in [-1.0, 90.5, f64::NAN] {
        assert_refused(
            walk(&heights).max_slope(degrees),
            &format!("max_slope must be from 0 to 90 degrees, not {degrees}"),
        );
    }
}

#[test]
fn a_face_is_the_lesser_slope_where_the_ground_goes_on_rising() {
    let faces = |text| {
        let heights = terrain(text);
        Vec::from_iter((0..heights.cols()).map(|col| walk(&heights).face(Cell { row: 0, col })))
    };
    assert_eq!(faces("0 0 3 5 9 9 2 9"), [0.0, 0.0, 2.0, 2.0, 0.0, 0.0, 0.0, 0.0]);
    assert_eq!(faces("9 7 4 X 1 5 8"), [2.0, 2.0, 2.0, 0.0, 3.0, 3.0, 3.0]);
    let plane = oblong("0 18 36 / 32 50 68 / 64 82 100");
    assert_eq!([0, 1, 2].map(|at| walk(&plane).face(Cell { row: at, col: at })), [10.0; 3]);
    assert_eq!(walk(&plane).height_unit_metres(0.5).face(TOP_LEFT), 5.0);
    assert_eq!(walk(&plane).obstacle(4), Some(Obstacle::TooSteep));
    assert_eq!(walk(&plane).max_slope(90.0).obstacle(4), None);
}

#[test]
fn at_the_edge_a_face_must_come_down_to_the_cells_on_both_sides_too() {
    let face = |text, row, col| walk(&terrain(text)).face(Cell { row, col });
    assert_eq!([face("0 0 0 / 2 5 5 / 4 9 9", 0, 1), face("0 0 0 / 5 5 2 / 9 9 4", 0, 1)], [2.0; 2]);
    assert_eq!([face("0 2 4 / 0 5 9 / 0 5 9", 1, 0), face("0 5 9 / 0 5 9 / 0 2 4", 1, 0)], [2.0; 2]);
}

#[test]
fn a_step_along_a_face_is_as_steep_as_the_face() {
    let heights = terrain("0 0 / 3 3 / 6 6");
    assert_eq!(walk(&heights).steepness(Cell { row: 1, col: 0 }, (0, 1)), Some(3.0));
}

#[test]
fn a_knight_is_as_steep_as_the_side_steps_through_its_cells() {
    for (text, (down, right), last) in
        [("0 4 9 / 9 1 0", (1, 2), (1, 2)), ("0 9 / 4 1 / 9 0", (2, 1), (2, 1))]
    {
        let heights = terrain(text);
        let rule = walk(&heights);
        assert_eq!(
            [rule.steepness(TOP_LEFT, (down, right)), rule.steepness(last.into(), (-down, -right))],
            [Some(4.0); 2]
        );
    }
}

#[test]
fn a_diagonal_is_as_steep_as_the_easier_way_round_that_is_open() {
    let (heights, slowdown) = (terrain("0 2 / -7 0"), drawn("1 inf / 1 1"));
    assert_eq!(across_the_middle(&heights), 2.0);
    let barred = CORNERS
        .map(|corners| walk(&heights).slowdown(&slowdown).corners(corners).steepness(TOP_LEFT, (1, 1)));
    assert_eq!(barred, [Some(2.0), Some(7.0), Some(7.0)]);
    assert_eq!(walk(&terrain("0 X / X 0")).steepness(TOP_LEFT, (1, 1)), Some(0.0));
}

#[test]
fn a_diagonal_valley_is_followed_but_a_diagonal_wall_is_not_crossed() {
    let steepness = |text| across_the_middle(&drawn(text));
    assert_eq!(steepness("0 8 8 8 / 8 0 8 8 / 8 8 0 8 / 8 8 8 0"), 0.0);
    assert_eq!(steepness("0 0 0 8 / 0 0 8 0 / 0 8 0 0 / 8 0 0 0"), 8.0);
    // Most of the ring must be like the corners, which is more than half as high.
    assert_eq!(steepness("0 0 8 8 / 0 0 8 8 / 5 8 0 0 / 8 8 0 5"), 0.0);
    assert_eq!(steepness("0 0 8 8 / 0 0 8 8 / 5 8 0 0 / 8 8 0 4"), 8.0);
    // One bank will do. With none, the corners are a wall across an alley.
    assert_eq!(steepness("8 8 8 8 / 8 0 8 8 / 0 8 0 8 / 8 0 8 8"), 0.0);
    assert_eq!(steepness("8 8 0 8 / 8 0 8 8 / 0 8 0 8 / 8 8 8 8"), 8.0);
}

#[test]
fn the_banks_of_a_sloping_valley_count_from_its_floor() {
    for (bank, is_followed) in [(4.0625, true), (4.0, false)] {
        let above = drawn(&format!("0 0 8 8 / 0 0 8 8 / 8 8 0 0 / 8 8 0 {bank}"));
        let heights = (0..16).map(|cell| above.value(cell) + 0.25 * (cell / 4 + cell % 4) as f64);
        assert_eq!(across_the_middle(&Grid::new(4, 4, Vec::from_iter(heights)).unwrap()) < 1.0, is_followed);
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn no_side_of_the_grid_and_neither_up_nor_down_is_special(mut heights in prop::collection::vec(0..9, 16)) {
        [heights[5], heights[10]] = [heights[5] / 4, heights[10] / 4];
        across_the_middle(&Grid::new(4, 4, heights).unwrap());
    }
}

#[test]
fn a_route_has_the_slope_of_its_steepest_step_and_climbs_as_one_travels_it() {
    let heights = terrain("0 4 1 3");
    let route = [0, 1, 2, 3].map(|col| Cell { row: 0, col });
    let rule = walk(&heights).height_unit_metres(0.25).moves(Moves::Four);
    assert_near(rule.steepest_slope(&route), 45.0);
    assert_near(rule.steepest_slope(&route[2..]), 0.5_f64.atan().to_degrees());
    assert_eq!(rule.up_and_down(&route), Some([1.5, 0.75]));
    assert_eq!(rule.reverse(true).up_and_down(&route), Some([0.75, 1.5]));
    assert_eq!(Cost::new(&heights).up_and_down(&route), None);
}
