//! Holds what is prepared for many journeys, and what spares a short one the whole grid, to the reference solver.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::cases::{self, Ends, avoid_some, config, sometimes};
use super::reference;
use crate::proof::route::check_route;
use crate::rules::{RuleSpec, Task};
use crate::solve::Solver;
use crate::{Cost, Grid, Jump};

/// One for each number of groups of landmarks.
fn workloads() -> impl Strategy<Value = f64> {
    select(vec![40.0, 40.0, 200.0, 900.0, 1e6])
}

/// Journeys to cells all over the grid, one after another. Returns whether anything was prepared.
fn assert_prepared_journeys_match(rule: &Cost, ends: &Ends, workload: f64) -> bool {
    let Some((task, goals)) = ends.on(rule) else { return false };
    let (definition, cache) = (rule.definition(), Default::default());
    rule.prepare_for(&cache, workload, f64::MAX);
    let best = reference::solve(&definition, &task);
    let cells = Vec::from_iter((0..best.len()).filter(|&cell| rule.obstacle(cell).is_none()));
    for goals in cells.chunks(1).step_by(1 + cells.len() / 20).chain([&goals[..]]) {
        for wants_cells in [true, false] {
            let Some(route) = rule.one_of_many(&cache, &task, goals, wants_cells) else { return false };
            assert_eq!(check_route(&definition, &task, goals, |cell| best[cell], &route), Ok(()));
            assert_eq!(route.cells().is_empty(), !(wants_cells && route.is_reachable()));
        }
        if let Some(max) = best[goals[0]].filter(|_| goals[0] % 8 == 0) {
            let value =
                |max| rule.one_of_many(&cache, &Task { max, ..task.clone() }, &goals[..1], false)?.value;
            assert_eq!([value(max), value(max.next_down())], [Some(max), None]);
        }
    }
    true
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_way_by_jump_points_does_not_depend_on_the_journeys_before_it(
        grid in cases::even_ground(), corners in cases::corners(),
        journeys in proptest::collection::vec((any::<[Index; 3]>(), sometimes(1.0..40.0)), 12),
    ) {
        let (rule, cache) = (Cost::new(&grid).corners(corners), Default::default());
        let cells = Vec::from_iter((0..grid.shape().cells()).filter(|&cell| rule.obstacle(cell).is_none()));
        for (ends, max) in journeys.into_iter().filter(|_| !cells.is_empty()) {
            let [start, other, goal] = ends.map(|end| *end.get(&cells));
            let starts = if start < other { vec![start, other] } else { vec![start] };
            let task = Task { starts, max: max.unwrap_or(f64::MAX) };
            let [after, alone] = [&cache, &Default::default()].map(|cache| rule.best_route(cache, &task, &[goal]));
            assert_eq!((after.value, after.cells), (alone.value, alone.cells));
        }
    }

    #[test]
    fn subgoal_graphs_match_the_reference_and_give_values_that_work_as_limits(
        grid in cases::even_ground(), ends in cases::ends(), corners in cases::corners(),
    ) {
        let (rule, workload) = (Cost::new(&grid).corners(corners), 1e6);
        let Some((task, goals)) = ends.on(&rule) else { return Ok(()) };
        assert!(assert_prepared_journeys_match(&rule, &ends, workload));
        let cache = Default::default();
        rule.prepare_for(&cache, workload, f64::MAX);
        let among_many = rule.one_of_many(&cache, &task, &goals, false).unwrap().value;
        for max in [among_many, rule.best_value(&Default::default(), &task, &goals)].into_iter().flatten() {
            let task = Task { max, ..task.clone() };
            assert!(rule.best_route(&Default::default(), &task, &goals).is_reachable());
            assert!(rule.one_of_many(&cache, &task, &goals, false).unwrap().is_reachable());
        }
    }

    #[test]
    fn a_window_gives_the_route_of_the_whole_grid(
        grid in cases::grounds(), ends in cases::ends(), moves in cases::moves(), reach in cases::reaches(),
        gap in 0..3_usize, in_metres in sometimes(select(vec![0, 1, 2])),
    ) {
        let grid = in_metres.into_iter().fold(grid, cases::spaced);
        let rule = Jump::new(&grid).gap(gap).reach(reach).moves(moves);
        let rule = grid.cell_size().into_iter().fold(rule, |rule, size| rule.gap_metres(gap as f64 * size.0));
        let Some((task, _)) = ends.on(&rule) else { return Ok(()) };
        let (shape, cache, task) = (grid.shape(), Default::default(), Task { starts: vec![task.starts[0]], ..task });
        let is_near = |cell: usize| {
            let [start, goal] = [task.starts[0], cell].map(|cell| shape.cell(cell));
            start.row.abs_diff(goal.row).max(start.col.abs_diff(goal.col)) < 6 && rule.obstacle(cell).is_none()
        };
        for goal in (0..shape.cells()).filter(|&cell| is_near(cell)).step_by(5) {
            // No window serves two goals.
            let whole = rule.best_route(&cache, &task, &[goal, goal]);
            assert_eq!(rule.best_value(&cache, &task, &[goal]), whole.value);
            assert_eq!(rule.best_route(&cache, &task, &[goal]), whole);
        }
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn landmarks_match_the_reference(
        mut grid in cases::frictions(), ends in cases::ends(), moves in cases::all_moves(), corners in cases::corners(),
        wrap: bool, spacing: Option<usize>, avoided in sometimes(2..9_usize), workload in workloads(),
    ) {
        avoid_some(&mut grid, avoided);
        let grid = spacing.into_iter().fold(grid, cases::spaced);
        assert_prepared_journeys_match(&Cost::new(&grid).moves(moves).corners(corners).wrap(wrap), &ends, workload);
    }

    #[test]
    fn landmarks_match_the_reference_where_the_way_back_costs_more(
        heights in cases::heights(), ends in cases::ends(), moves in cases::all_moves(), spacing: usize,
        reverse: bool, max_slope in select(vec![90.0, 45.0, 20.0]), model in cases::models(),
    ) {
        let heights = cases::spaced(heights, spacing);
        let rule = cases::walk(&heights, model, None).moves(moves).reverse(reverse).max_slope(max_slope);
        assert_prepared_journeys_match(&rule, &ends, 40.0);
    }
}

#[test]
fn only_a_workload_that_repays_it_is_prepared_for() {
    let rough = Vec::from_iter((0..900).map(|cell| 1 + cell * 7 % 5));
    for values in [rough, vec![1; 900]] {
        let grid = Grid::new(30, 30, values).unwrap();
        let is_prepared = |workload, max| {
            let (rule, cache) = (Cost::new(&grid), Default::default());
            rule.prepare_for(&cache, workload, max);
            rule.one_of_many(&cache, &Task { starts: vec![0], max }, &[899], false).is_some()
        };
        assert_eq!(
            [is_prepared(2.0, 1e3), is_prepared(1e3, 3.0), is_prepared(1e3, 1e3)],
            [false, false, true]
        );
    }
}
