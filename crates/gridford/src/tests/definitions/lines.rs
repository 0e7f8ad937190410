//! What a line at any angle costs, and where it may go.

use std::f64::consts::SQRT_2;

use super::tolls::{RIVER, picture};
use super::{CORNERS, assert_near, drawn, oblong, views};
use crate::rules::any_angle::{Segment, Vertex, centre_of};
use crate::tests::cases::spaced;
use crate::{Cell, Cost, Grid, Moves, SlopeModel, Spacing};

fn any<'g>(grid: &'g Grid) -> Cost<'g> {
    Cost::new(grid).moves(Moves::Any)
}

fn price(rule: &Cost, from: Vertex, to: Vertex) -> f64 {
    rule.price_of(Segment { from, to })
}

#[test]
fn a_line_pays_each_cell_for_the_length_that_lies_in_it() {
    let friction = oblong("1 2 4 / inf 8 16");
    assert_near(
        price(&any(&friction), [0, 0], [1000, 2000]),
        f64::hypot(4.0, 6.0) * (1.0 + 2.0 + 8.0 + 16.0) / 4.0,
    );
    assert_near(price(&any(&friction), [100, 250], [100, 1250]), 3.0 * (0.25 * 1.0 + 0.75 * 2.0));
    assert_eq!(price(&any(&friction), [0, 0], [1000, 100]), f64::INFINITY);
    assert_eq!(price(&any(&friction), [0, 0], [0, -1000]), f64::INFINITY);
    assert_near(price(&any(&friction).wrap(true), [0, 0], [0, -1000]), 3.0 * 2.5);
}

#[test]
fn a_line_between_two_neighbours_costs_what_their_step_does_on_cells_of_any_shape() {
    for kind in 0..7 {
        let grid = spaced(drawn("1 2 3 1 / 4 5 6 2 / 7 9 8 3 / 2 1 4 6"), kind);
        for rule in [any(&grid), any(&grid).walk(true).height_unit_metres(1e-3).max_slope(90.0)] {
            let from = Cell { row: 2, col: 2 };
            for &offset in Moves::Eight.offsets() {
                let (to, _) = rule.step(from, offset).unwrap();
                assert_near(
                    price(&rule, centre_of(from), centre_of(to)),
                    rule.arrival(from, offset, 0.0).unwrap(),
                );
            }
        }
    }
}

#[test]
fn where_cells_vary_a_length_is_linear_between_the_centres() {
    let even = spaced(drawn("1 1 1 / 1 1 1 / 1 1 1"), 6);
    let step = |row, col, offset| even.lengths().of_step(Cell { row, col }, offset).unwrap();
    assert_near(
        price(&any(&even), [1250, 1000], [1250, 2000]),
        0.75 * step(1, 1, (0, 1)) + 0.25 * step(2, 1, (0, 1)),
    );
    assert_near(
        price(&any(&even), [1000, 1250], [2000, 1250]),
        0.75 * step(1, 1, (1, 0)) + 0.25 * step(1, 2, (1, 0)),
    );
}

#[test]
fn on_sheared_cells_a_line_has_its_true_length() {
    let even = drawn("1 1 1 / 1 1 1").with_spacing(&Spacing::skewed([2.0, 0.0], [1.0, 3.0])).unwrap();
    assert_near(price(&any(&even), [0, 0], [1000, 2000]), f64::hypot(5.0, 3.0));
    assert_near(price(&any(&even), [0, 2000], [1000, 0]), f64::hypot(3.0, 3.0));
}

#[test]
fn a_toll_falls_from_the_corner_between_two_dear_cells_to_their_centres() {
    for (river, from, (down, right)) in views(&picture(RIVER)) {
        for aside in [0, 250, -250] {
            let from = [centre_of(from)[0], centre_of(from)[1] + aside];
            let to = [from[0] + 1000 * down as i64, from[1] + 1000 * right as i64];
            let in_the_river = aside.abs() as f64 / 1000.0;
            let by_friction = SQRT_2 * (1.0 + 255.0 * in_the_river);
            assert_near(price(&any(&river), from, to), by_friction + 255.0 * (1.0 - in_the_river));
        }
    }
}

#[test]
fn a_line_passes_a_corner_as_a_diagonal_step_does_and_turns_within_a_cell() {
    let allows = |rule: &Cost, from, to| rule.allows(Segment { from, to });
    let (one_barrier, level) = (drawn("1 inf / 1 1"), oblong("0 0 / 0 0"));
    let past_it = CORNERS.map(|corners| allows(&any(&one_barrier).corners(corners), [0, 0], [1000, 1000]));
    assert_eq!(past_it, [true, true, false]);
    for (corner, expected) in
        [([499, 1], [true, false]), ([499, 0], [true, true]), ([500, 0], [false, false])]
    {
        let rules = [any(&level), any(&level).walk(true)];
        assert_eq!(rules.each_ref().map(|rule| allows(rule, [0, 0], corner)), expected);
        assert_eq!(rules.each_ref().map(|rule| allows(rule, corner, [0, 0])), expected);
    }
}

#[test]
fn no_part_of_a_line_is_steeper_than_the_limit() {
    let heights = oblong("0 3.1");
    let allows =
        |degrees| any(&heights).walk(true).max_slope(degrees).allows(Segment { from: [0, 400], to: [0, 0] });
    assert_eq!([45.0, 46.0].map(allows), [false, true]);
}

#[test]
fn a_route_has_its_lines_running_cost_at_its_corners_and_at_the_centres_that_it_passes() {
    let friction = oblong("1 2 4 / 9 9 8");
    let route = any(&friction).route_along(&[[0, 0], [0, 2000], [1000, 2000]]).unwrap();
    assert_eq!(route.cells(), [(0, 0), (0, 1), (0, 2), (1, 2)].map(Cell::from));
    assert_eq!((route.values(), route.value()), (&[0.0, 4.5, 13.5, 37.5][..], Some(37.5)));
    let line = route.line().unwrap();
    assert_eq!(line.corners, [[0.0, 0.0], [0.0, 2.0], [1.0, 2.0]]);
    assert_eq!((&line.values[..], line.length, line.heights.len()), (&[0.0, 13.5, 37.5][..], 10.0, 0));
    assert_eq!((route.steepest_slope(), route.ascent()), (None, None));
}

#[test]
fn a_cell_has_the_value_of_the_first_point_that_is_nearest_to_its_centre() {
    let even = drawn("1 1 1 / 1 1 1 / 1 1 1");
    for (second, nearest) in [([1250, 1125], 1), ([1000, 1300], 1), ([1300, 1000], 1), ([1125, 1200], 2)] {
        let route = any(&even).route_along(&[[2000, 2000], [1125, 1250], second, [2000, 2000]]).unwrap();
        let in_the_middle = route.cells().iter().position(|&cell| cell == (1, 1).into()).unwrap();
        assert_eq!(route.values()[in_the_middle], route.line().unwrap().values[nearest]);
    }
}

#[test]
fn a_walk_takes_its_heights_where_it_crosses_a_row_or_a_column_of_centres() {
    let heights = oblong("10 14 10 / 10 10 11");
    let rule = any(&heights).model(SlopeModel::Naismith).height_unit_metres(0.25);
    // Halfway, it is at a height of 12.
    let route = rule.route_along(&[[0, 0], [1000, 2000]]).unwrap();
    assert_near(route.value().unwrap(), 0.72 * f64::hypot(4.0, 6.0) + 6.0 * 0.5 - 1.9998 * 0.25);
    assert_near(route.ascent().unwrap(), 0.5);
    assert_near(route.descent().unwrap(), 0.25);
    // It counts as passing over the side step from 10 to 14.
    assert_near(route.steepest_slope().unwrap(), (1_f64 / 3.0).atan().to_degrees());

    let heights_at =
        |rule: &Cost, corners: &[Vertex]| rule.route_along(corners).unwrap().line.unwrap().heights;
    assert_eq!(heights_at(&rule, &[[0, 1250], [250, 1000], [750, 2000]]), [13.0, 13.0, 10.75]);
    assert_eq!(heights_at(&any(&oblong("7 X")).walk(true), &[[0, 0], [0, 250]]), [7.0, 7.0]);
}

#[test]
fn a_height_comes_from_the_cells_that_have_one_and_have_a_share_in_the_point() {
    let price = |text, from, to| price(&any(&oblong(text)).model(SlopeModel::Naismith), from, to);
    assert_near(price("0 5 / 5 X", [0, 0], [250, 250]), 0.72 * 1.25 + 6.0 * 2.0);
    assert_near(price("1e17 2 / 1 0", [1000, 0], [0, 1000]), 0.72 * 5.0 + 6.0);
    assert_eq!(price("0 5", [0, 0], [0, 0]), 0.0);
}

#[test]
fn even_a_toll_that_overflows_is_nothing_at_a_centre() {
    let river = oblong("1 1 1 1e308 / 1 1 1e308 1 / 1 1e308 1 1 / 1e308 1 1 1");
    assert_near(price(&any(&river), [1000, 1999], [1000, 2001]), 0.006 * 1e308);
}
