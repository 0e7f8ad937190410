//! What a ray brings to a cell, and from where.

use super::tolls::{RIVER, picture};
use super::{assert_near, drawn, oblong};
use crate::grid::SHORTEST;
use crate::rules::any_angle::{Ray, RayArrival, above, turns};
use crate::rules::{bearing, bearing_of_step};
use crate::{Cost, Moves, SlopeModel};

/// Those into a cell, if only these have values.
fn rays(rule: &Cost, cell: usize, known: &[(usize, f64)]) -> Vec<RayArrival> {
    let mut rays = Vec::new();
    let value = |cell| known.iter().find(|it| it.0 == cell).map(|it| it.1);
    rule.rays_into(cell, value, |ray| rays.push(ray));
    rays
}

#[test]
fn a_triangle_has_seven_rays_or_on_a_walk_three() {
    assert_eq!(Vec::from_iter(turns(false)), [0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875]);
    assert_eq!(Vec::from_iter(turns(true)), [0.25, 0.5, 0.75]);
}

#[test]
fn the_middle_ray_halves_the_angle_and_no_ray_is_shorter_than_any_step() {
    let ray = Ray::new([3.0, 5.0, 4.0], 0.5);
    assert_eq!(ray.shares, [5.0 / 8.0, 3.0 / 8.0]);
    assert_near(ray.length, f64::hypot(3.0, 1.5));
    assert_near(Ray::new([1.0, 1.0, 2.0], 0.5).length, SHORTEST);
}

#[test]
fn a_ray_starts_with_the_value_and_the_friction_of_a_point_between_two_neighbours() {
    let friction = oblong("1 2 3 / 4 5 6 / 7 8 9");
    let rule = Cost::new(&friction).moves(Moves::Any);
    let position = |cell: usize| [(cell / 3) as f64 - 1.0, (cell % 3) as f64 - 1.0];
    for (side, diagonal) in [(1, 0), (3, 0), (1, 2), (5, 2), (3, 6), (7, 6), (5, 8), (7, 8)] {
        let found = rays(&rule, 4, &[(side, 12.0), (diagonal, 10.0)]);
        assert_eq!(found.len(), 7);
        for (ray, turn) in found.iter().zip(turns(false)) {
            // Its direction is a mean of the two steps' directions.
            let side_length = if side % 3 == 1 { 4.0 } else { 3.0 };
            let far = (turn / 5.0) / (turn / 5.0 + (1.0 - turn) / side_length);
            let between = |at_side: f64, at_diagonal: f64| at_side + far * (at_diagonal - at_side);
            let [down, right] = [0, 1].map(|axis| between(position(side)[axis], position(diagonal)[axis]));
            let mean_friction = f64::midpoint(5.0, between(friction.value(side), friction.value(diagonal)));
            assert_eq!(ray.from, [side, diagonal]);
            assert_near(ray.value, between(12.0, 10.0) + mean_friction * f64::hypot(4.0 * down, 3.0 * right));
            assert_near(ray.way_back()[0], down);
            assert_near(ray.way_back()[1], right);
        }
    }
}

#[test]
fn a_ray_of_a_walk_climbs_from_the_height_of_its_point() {
    let heights = oblong("0 1 / 0.8 2");
    let rule = Cost::new(&heights).model(SlopeModel::Naismith).height_unit_metres(0.25).moves(Moves::Any);
    let middle = rays(&rule, 3, &[(2, 0.0), (0, 0.0)])[1];
    assert_near(middle.value, 0.72 * f64::hypot(3.0, 1.5) + 6.0 * 0.25 * (2.0 - 0.5));
}

#[test]
fn a_ray_needs_any_angle_both_steps_and_two_values_below_the_cells_own() {
    let (open, barred) = (drawn("1 1 / 1 1"), drawn("1 1 / inf 1"));
    let count =
        |grid, moves, own| rays(&Cost::new(grid).moves(moves), 3, &[(0, 1.0), (2, 2.0), (3, own)]).len();
    assert_eq!([2.1, 2.0].map(|own| count(&open, Moves::Any, own)), [7, 0]);
    assert_eq!([count(&open, Moves::Eight, 9.0), count(&barred, Moves::Any, 9.0)], [0, 0]);
}

#[test]
fn a_ray_pays_its_share_of_a_toll() {
    // The bank is as dear as the river, so both neighbours start level once the toll of 255 is paid.
    let river = picture(RIVER);
    let rule = Cost::new(&river).moves(Moves::Any);
    for ray in rays(&rule, 21, &[(15, 255.0), (14, 0.0)]) {
        let [near, far] = ray.shares;
        assert_near(ray.value, 255.0 + far.hypot(1.0) * f64::midpoint(1.0, 256.0 * near + far));
    }
}

#[test]
fn a_ray_gives_just_more_than_both_its_neighbours_and_the_first_of_equals_is_best() {
    let free = drawn("0 0 / 0 0");
    let known = |cell| [Some(1.0), None, Some(4.0), None][cell];
    let best = Cost::new(&free).moves(Moves::Any).best_ray(3, known).unwrap();
    assert_eq!(
        (best.value, best.shares),
        (4_f64.next_up(), Ray::new([1.0, 2_f64.sqrt(), 1.0], 0.125).shares)
    );
    assert_eq!(above(0.0), f64::MIN_POSITIVE);
}

#[test]
fn the_best_ray_gives_the_least() {
    let even = drawn("1 1 / 1 1");
    let rule = Cost::new(&even).moves(Moves::Any);
    let least = rays(&rule, 3, &[(0, 1.0), (2, 1.4)]).iter().map(|ray| ray.value).reduce(f64::min);
    assert_eq!(rule.best_ray(3, |cell| [Some(1.0), None, Some(1.4), None][cell]).map(|ray| ray.value), least);
}

#[test]
fn a_bearing_is_clockwise_from_up_and_under_360() {
    let steps = [(-1, 0), (-1, 1), (0, 1), (1, 0), (0, -1), (-1, -1)];
    assert_eq!(steps.map(bearing_of_step), [0.0, 45.0, 90.0, 180.0, 270.0, 315.0]);
    assert_eq!(bearing([-1.0, -1e-30]), 0.0);
}
