//! Holds the solver for any angle to the reference solver, and its lines to the definition.

use proptest::prelude::*;
use proptest::sample::select;

use super::cases::{self, Ends, avoid_some, config, sometimes};
use super::reference;
use super::solvers::{assert_same_bits, at_each_level_with_threads};
use crate::query::hooks::RuleHooks;
use crate::rules::any_angle::centre_of;
use crate::rules::{RuleSpec, Task};
use crate::solve::Solver;
use crate::{Cost, Moves};

fn assert_matches_reference(rule: &Cost, ends: &Ends) {
    let Some((task, goals)) = ends.on(rule) else { return };
    assert_eq!(rule.validate(), Ok(()));
    let (expected, cache) = (reference::solve_with_rays(rule, &task), Default::default());
    let route = rule.best_route(&cache, &task, &goals);
    at_each_level_with_threads(task.starts[0] + goals[0], || {
        assert_same_bits(&rule.whole_field(&cache, &task), &expected);
        assert_eq!(rule.best_route(&cache, &task, &goals), route);
    });
    let (field, starts) = (rule.whole_field(&cache, &task), cases::numbered(&task));
    assert_eq!(rule.prove(&task, &field, Some((&goals, &route))), Ok(()));
    let nearest = rule.nearest(&cache, &task, &starts, &field).unwrap();
    assert_eq!(rule.prove_nearest(&starts, &field, &nearest), Ok(()));

    let Some(best) = goals.iter().filter_map(|&goal| expected[goal]).reduce(f64::min) else { return };
    let unlimited = task.unlimited();
    assert_eq!(rule.least_limit(&cache, &unlimited, &goals), Some(best));
    assert!(!rule.best_route(&cache, &Task { max: best.next_down(), ..task }, &goals).is_reachable());
    assert!(route.values().is_sorted() && route.values().last().copied() == route.value());

    let by_eight = rule.clone().moves(Moves::Eight).best_route(&Default::default(), &unlimited, &goals);
    let centres = Vec::from_iter(by_eight.cells().iter().map(|&cell| centre_of(cell)));
    if let Some(priced) = rule.route_along(&centres).filter(|_| !rule.grid.shape().wraps) {
        assert!(route.value().unwrap() <= priced.value().unwrap() * (1.0 + 1e-9) + 1e-300);
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn costs_match_the_reference(
        mut grid in prop_oneof![3 => cases::frictions(), 1 => cases::even_ground()], ends in cases::ends(),
        corners in cases::corners(), wrap in prop::bool::weighted(0.3), spacing: Option<usize>,
        avoided in sometimes(2..19_usize),
    ) {
        avoid_some(&mut grid, avoided);
        let grid = spacing.into_iter().fold(grid, cases::spaced);
        assert_matches_reference(&Cost::new(&grid).moves(Moves::Any).corners(corners).wrap(wrap), &ends);
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn walks_match_the_reference(
        (heights, slowdown) in cases::heights_and_a_layer(),
        ends in cases::ends(), corners in cases::corners(), spacing: usize, (wrap, reverse) in any::<(bool, bool)>(),
        unit in select(vec![1.0, 0.01]), max_slope in select(vec![90.0, 45.0, 45.0, 80.0, 20.0, 3.0, 0.0]),
        avoided in sometimes(2..19_usize), model in cases::models(), speed in sometimes(0.1..9.0),
    ) {
        let mut heights = cases::spaced(heights, spacing);
        avoid_some(&mut heights, avoided);
        let rule = cases::walk(&heights, model, speed).height_unit_metres(unit).moves(Moves::Any).corners(corners);
        let rule = slowdown.iter().fold(rule.wrap(wrap).reverse(reverse).max_slope(max_slope), Cost::slowdown);
        assert_matches_reference(&rule, &ends);
    }
}
