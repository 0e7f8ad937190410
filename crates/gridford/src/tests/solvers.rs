//! Holds each tuned solver to the reference solver.

use std::collections::VecDeque;

use proptest::prelude::*;
use proptest::sample::select;

use super::cases::{self, Ends, config};
use crate::cell::Shape;
use crate::proof::{Provable, check_route, reference};
use crate::rules::{Task, Terms};
use crate::solve::Solver;
use crate::solve::vector::forced::at_each_level;
use crate::{Flood, Jump, Leads, Moves, Route, Teleport, Tide};

/// Compares fields bit for bit, proves the route against the reference, and returns the route.
fn assert_matches_reference(rule: &(impl Solver + Provable), task: &Task, goals: &[usize]) -> Route {
    let definition = rule.definition();
    let expected = reference::solve(&definition, task);
    let route = rule.best_route(task, goals);
    at_each_level(|| {
        let field = rule.whole_field(task);
        for (cell, &expected) in expected.iter().enumerate() {
            let found = field.get(cell);
            assert_eq!(
                found.map(f64::to_bits),
                expected.map(f64::to_bits),
                "cell {cell}: {found:?}, {expected:?}"
            );
        }
        assert_eq!(rule.best_route(task, goals), route);
    });
    assert_eq!(check_route(&definition, task, goals, |cell| expected[cell], &route), Ok(()));
    assert_eq!(route.is_reachable(), !route.cells().is_empty());
    assert_eq!(rule.best_value(task, goals), route.value());
    assert_eq!(rule.prove(task, &rule.whole_field(task), Some((goals, &route))), Ok(()));
    route
}

fn fewest_steps(
    shape: Shape,
    moves: Moves,
    from: &[usize],
    to: &[usize],
    open: impl Fn(usize) -> bool,
) -> usize {
    let mut seen = vec![false; shape.cells()];
    let mut queue: VecDeque<_> = from.iter().map(|&cell| (cell, 0)).collect();
    loop {
        let (cell, steps) = queue.pop_front().unwrap();
        if open(cell) && !std::mem::replace(&mut seen[cell], true) {
            if to.contains(&cell) {
                return steps;
            }
            queue.extend(shape.around(cell, moves.offsets()).map(|next| (next, steps + 1)));
        }
    }
}

fn assert_jumps_match_reference(rule: &Jump, ends: &Ends) {
    let Some((task, goals)) = ends.on(rule) else { return };
    let route = assert_matches_reference(rule, &task, &goals);
    let shape = rule.grid.shape();
    let stops: Vec<_> = route.cells().iter().map(|&cell| shape.index(cell)).zip(route.values()).collect();
    for walk in stops.chunk_by(|a, b| a.1 == b.1) {
        let (first, last) = (walk[0].0, walk[walk.len() - 1].0);
        let fewest = fewest_steps(shape, rule.moves, &[first], &[last], |cell| rule.obstacle(cell).is_none());
        assert_eq!(walk.len() - 1, fewest);
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn flood_matches_the_reference_in_the_fewest_steps(
        grid in cases::heights(), ends in cases::ends(), moves in cases::moves(), ridge: bool,
    ) {
        let rule = Flood::new(&grid).moves(moves).ridge(ridge);
        let Some((task, goals)) = ends.on(&rule) else { return Ok(()) };
        let route = assert_matches_reference(&rule, &task, &goals);
        if let Some(level) = route.value() {
            let open = |cell| if ridge { grid.value(cell) >= level } else { grid.value(cell) <= level };
            assert_eq!(route.cells().len() - 1, fewest_steps(grid.shape(), moves, &task.starts, &goals, open));
            assert_eq!(route.pass(), route.cells().iter().copied().find(|&cell| grid.get(cell) == Some(level)));
        }
    }

    #[test]
    fn teleport_matches_the_reference(
        grid in cases::rooms(), ends in cases::ends(), leads in select(vec![Leads::Factor, Leads::Step]),
    ) {
        let rule = Teleport::new(&grid).leads(leads);
        let Some((task, goals)) = ends.on(&rule) else { return Ok(()) };
        assert_matches_reference(&rule, &task, &goals);
    }

    #[test]
    fn short_jumps_match_the_reference(
        grid in cases::grounds(), ends in cases::ends(), moves in cases::moves(), reach in cases::reaches(),
        ground in cases::ground_tests(), gap in prop_oneof![4 => 0..4_usize, 1 => 4..10_usize],
    ) {
        assert_jumps_match_reference(&Jump::new(&grid).gap(gap).reach(reach).ground(ground).moves(moves), &ends);
    }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn tide_matches_the_reference(
        grid in cases::heights(), ends in cases::ends(), moves in cases::moves(), corners in cases::corners(),
        (on_foot, heuristic) in any::<(bool, bool)>(),
        level in select(vec![0.0, 0.0, -25.0, -3.5, 2.0, 12.3]),
        rise in select(vec![1.0, 1.0, 0.0, -0.0, 0.3, 0.01, 7.0, 1e-300]),
        depth in select(vec![1.0, 0.0, 2.5]),
    ) {
        let rule = Tide::new(&grid).level(level).rise(rise).draft(depth).wade(depth * 4.0).on_foot(on_foot);
        let rule = rule.moves(moves).corners(corners).heuristic(heuristic);
        let Some((task, goals)) = ends.on(&rule) else { return Ok(()) };
        let route = assert_matches_reference(&rule, &task, &goals);

        // With the field's own value as the limit, rounding decides whether the goal is reached.
        let field = rule.whole_field(&task);
        if let Some(max) = goals.iter().filter_map(|&goal| field.get(goal)).reduce(f64::min) {
            assert!(heuristic || route.value() == Some(max));
            assert_eq!(rule.best_value(&Task { max, ..task }, &goals), Some(max));
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn long_jumps_match_the_reference(
        grid in cases::far_flung_grounds(), ends in cases::ends(), moves in cases::moves(), reach in cases::reaches(),
        gap in prop_oneof![3 => 10..29_usize, 4 => 29..35_usize, 6 => 35..100_usize, 1 => Just(usize::MAX)],
    ) {
        assert_jumps_match_reference(&Jump::new(&grid).gap(gap).reach(reach).moves(moves), &ends);
    }

    /// Too slow for the reference solver, so the checker judges. Its own tests hold it to the definition.
    #[test]
    fn long_jumps_over_crowded_ground_are_proven(
        (rows, cols) in (1..300_usize, 1..300_usize), share in select(vec![2, 20, 150]), seed: u32,
        ends in cases::ends(), reach in cases::reaches(), gap in 10..90_usize,
    ) {
        let chance = |cell: usize| (cell as u32 ^ seed).wrapping_mul(0x9e37_79b1).rotate_left(15).wrapping_mul(0x85eb_ca6b) >> 23;
        let values: Vec<u8> = (0..rows * cols).map(|cell| u8::from(chance(cell) < share)).collect();
        let grid = crate::Grid::new(rows, cols, values).unwrap();
        let rule = Jump::new(&grid).gap(gap).reach(reach);
        let Some((task, goals)) = ends.on(&rule) else { return Ok(()) };
        let route = rule.best_route(&task, &goals);
        assert_eq!(rule.prove(&task, &rule.whole_field(&task), Some((&goals, &route))), Ok(()));
    }
}
