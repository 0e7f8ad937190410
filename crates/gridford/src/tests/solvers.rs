//! Holds each tuned solver to the reference solver.

use std::collections::VecDeque;
use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::sample::select;

use super::cases::{self, Ends, avoid_some, config, sometimes};
use super::dijkstra::assert_dijkstra_finds;
use super::reference;
use crate::cell::Shape;
use crate::proof::matrix::check_row;
use crate::proof::route::check_route;
use crate::query::hooks::RuleHooks;
use crate::rules::{Arrival, Definition, NumberedStart, RuleSpec, Symmetry, Task};
use crate::runtime::parallel;
use crate::runtime::vector::forced::at_each_level;
use crate::solve::{Solver, dijkstra};
use crate::{Cost, FieldValues, Flood, Grid, Jump, Leads, Moves, Needs, Query, Route, Rule, Teleport, Tide};

/// Threads are slow to start, so the cases take turns at the pairs of a level and a number of threads.
pub fn at_each_level_with_threads(case: usize, mut test: impl FnMut()) {
    let mut counts = [1, 2, 1, 5].into_iter().cycle().skip(case % 4);
    at_each_level(|| parallel::with_threads(counts.next().and_then(NonZeroUsize::new), &mut test));
}

pub fn assert_same_bits(field: &FieldValues, expected: &[Option<f64>]) {
    for (cell, &expected) in expected.iter().enumerate() {
        let found = field.get(cell);
        assert_eq!(
            found.map(f64::to_bits),
            expected.map(f64::to_bits),
            "cell {cell}: {found:?}, {expected:?}"
        );
    }
}

/// Compares fields bit for bit, proves the route against the reference, and returns the route.
pub fn assert_matches_reference(rule: &impl RuleHooks, task: &Task, goals: &[usize]) -> Route {
    assert_eq!(rule.validate(), Ok(()));
    let definition = rule.definition();
    let expected = reference::solve(&definition, task);
    assert_dijkstra_finds(&expected, &definition, task, goals);
    let route = rule.best_route(&Default::default(), task, goals);
    // What another journey leaves behind changes nothing.
    let cache = Default::default();
    rule.best_route(&cache, &Task { starts: goals.to_vec(), max: f64::MAX }, &task.starts[..1]);
    at_each_level_with_threads(task.starts[0] + goals[0], || {
        assert_same_bits(&rule.whole_field(&cache, task), &expected);
        assert_eq!(rule.best_route(&Default::default(), task, goals), route);
    });
    assert_eq!(rule.best_route(&cache, task, goals), route);
    assert_eq!(check_route(&definition, task, goals, |cell| expected[cell], &route), Ok(()));
    assert_eq!(route.is_reachable(), !route.cells().is_empty());
    let bare = Route::bare(rule.best_value(&cache, task, goals));
    assert_eq!(check_route(&definition, task, goals, |cell| expected[cell], &bare), Ok(()));

    assert_serves_many_sites(rule, task, goals, &expected);

    let field = rule.whole_field(&cache, task);
    assert_eq!(rule.prove(task, &field, Some((goals, &route))), Ok(()));
    let starts = cases::numbered(task);
    if let Some(nearest) = rule.nearest(&cache, task, &starts, &field) {
        assert_eq!(nearest, nearest_by_definition(&definition, &starts, &expected));
        assert_eq!(rule.prove_nearest(&starts, &field, &nearest), Ok(()));
    }
    route
}

/// One search for several sites gives each the reference's value, and a route that does not depend on the others.
fn assert_serves_many_sites(rule: &impl RuleHooks, task: &Task, goals: &[usize], expected: &[Option<f64>]) {
    let (definition, cache) = (rule.definition(), Default::default());
    let sites = Vec::from_iter([goals, &[], &task.starts[..1]].into_iter().chain(goals.chunks(1).take(3)));
    let best = sites.iter().map(|cells| definition.best_of(cells.iter().filter_map(|&cell| expected[cell])));
    let threads = NonZeroUsize::new(if goals[0].is_multiple_of(8) { 3 } else { 1 });
    assert_eq!(
        parallel::with_threads(threads, || rule.values_at(&cache, task, &sites)),
        Vec::from_iter(best)
    );
    if rule.shares_a_search(usize::MAX, true) {
        let routes = rule.routes_to(&cache, task, &sites);
        assert_eq!(check_route(&definition, task, sites[3], |cell| expected[cell], &routes[3]), Ok(()));
        assert_eq!(rule.routes_to(&cache, task, &sites[3..4]), routes[3..4]);
    }
    if rule.symmetry() == Symmetry::Exact {
        let from = |starts: &[usize]| Task { starts: starts.to_vec(), max: f64::MAX };
        let there = rule.values_at(&cache, &from(&task.starts), &[goals])[0].unwrap_or(f64::NAN);
        let back = rule.whole_field(&cache, &from(goals));
        assert_eq!(
            check_row(&definition, f64::MAX, |cell| back.get(cell), &[&task.starts], &[there]),
            Ok(())
        );
    }
}

/// Follows the exact steps from each start alone, the highest number first.
fn nearest_by_definition(
    definition: &impl Definition,
    starts: &[NumberedStart],
    best: &[Option<f64>],
) -> Vec<i32> {
    let mut nearest = vec![-1; best.len()];
    for start in starts.iter().rev() {
        let mut seen = vec![false; best.len()];
        let mut stack = Vec::from_iter(definition.start(start.cell));
        while let Some((cell, value)) = stack.pop() {
            if best[cell] == Some(value) && !std::mem::replace(&mut seen[cell], true) {
                nearest[cell] = start.number;
                definition.steps((cell, value), |arrival| stack.push(arrival));
            }
        }
    }
    nearest
}

/// With the field's own value as the limit, rounding decides whether the goal is reached.
pub fn assert_sums_match_reference(rule: &impl RuleHooks, ends: &Ends) {
    let Some((task, goals)) = ends.on(rule) else { return };
    assert_matches_reference(rule, &task, &goals);
    let cache = Default::default();
    let field = rule.whole_field(&cache, &task);
    if let Some(max) = goals.iter().filter_map(|&goal| field.get(goal)).reduce(f64::min) {
        assert_eq!(rule.best_route(&cache, &Task { max, ..task.clone() }, &goals).value(), Some(max));
        assert_eq!(rule.best_value(&cache, &Task { max, ..task.clone() }, &goals), Some(max));
        assert_eq!(rule.best_value(&cache, &Task { max: max.next_down(), ..task }, &goals), None);
    }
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

/// Jumps and steps of walking in one number, in which a jump outweighs any walk.
struct JumpsThenSteps<'r>(&'r Jump<'r>);

const PER_JUMP: f64 = 1e6;

impl Definition for JumpsThenSteps<'_> {
    fn shape(&self) -> Shape {
        self.0.grid.shape()
    }

    fn start(&self, cell: usize) -> Option<Arrival> {
        self.0.definition().start(cell)
    }

    fn steps(&self, (cell, value): Arrival, mut visit: impl FnMut(Arrival)) {
        self.0.definition().steps((cell, 0.0), |(next, jumps)| {
            let mut links = self.0.links.costs(self.shape().cell(cell), self.shape().cell(next), false);
            let is_walked = jumps == 0.0 && !links.any(|cost| cost == 0.0);
            visit((next, value + jumps * PER_JUMP + f64::from(is_walked)));
        });
    }
}

pub fn assert_jumps_match_reference(rule: &Jump, ends: &Ends) {
    let Some((task, goals)) = ends.on(rule) else { return };
    let route = assert_matches_reference(rule, &task, &goals);
    let Some(jumps) = route.value() else { return };
    let steps = route.stretches().flat_map(|stretch| route.values[stretch].windows(2));
    let walked = steps.filter(|step| step[0] == step[1]).count();
    let best = dijkstra::route(&JumpsThenSteps(rule), &task.unlimited(), &goals);
    assert_eq!(Some(jumps * PER_JUMP + walked as f64), best.value());
    let any = rule.any_route(&Default::default(), &task, &goals);
    assert_eq!(check_route(&rule.definition(), &task, &goals, |_| Some(jumps), &any), Ok(()));
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn flood_matches_the_reference_in_the_fewest_steps(
        mut grid in cases::heights(), ends in cases::ends(), moves in cases::moves(),
        (ridge, wrap) in any::<(bool, bool)>(), avoided in sometimes(2..9_usize),
    ) {
        avoid_some(&mut grid, avoided);
        let rule = Flood::new(&grid).moves(moves).ridge(ridge).wrap(wrap);
        let Some((task, goals)) = ends.on(&rule) else { return Ok(()) };
        let route = assert_matches_reference(&rule, &task, &goals);
        if let Some(level) = route.value() {
            let open = |cell| if ridge { grid.value(cell) >= level } else { grid.value(cell) <= level };
            assert_eq!(route.cells().len() - 1, fewest_steps(rule.grid.shape(), moves, &task.starts, &goals, open));
            assert_eq!(route.pass(), route.cells().iter().copied().find(|&cell| grid.get(cell) == Some(level)));
        }
    }

    #[test]
    fn teleport_matches_the_reference(
        mut grid in cases::rooms(), ends in cases::ends(), leads in select(vec![Leads::Factor, Leads::Step]),
        avoided in sometimes(2..9_usize),
    ) {
        avoid_some(&mut grid, avoided);
        let rule = Teleport::new(&grid).leads(leads);
        let Some((task, goals)) = ends.on(&rule) else { return Ok(()) };
        assert_matches_reference(&rule, &task, &goals);
    }

    #[test]
    fn short_jumps_match_the_reference(
        mut grid in cases::grounds(), ends in cases::ends(), moves in cases::moves(), reach in cases::reaches(),
        ground in cases::ground_tests(), gap in prop_oneof![4 => 0..4_usize, 1 => 4..10_usize],
        avoided in sometimes(2..9_usize),
    ) {
        avoid_some(&mut grid, avoided);
        assert_jumps_match_reference(&Jump::new(&grid).gap(gap).reach(reach).ground(ground).moves(moves), &ends);
    }

    #[test]
    fn costs_match_the_reference(
        mut grid in cases::frictions(), ends in cases::ends(), moves in cases::all_moves(), corners in cases::corners(),
        (wrap, heuristic) in any::<(bool, bool)>(), spacing: Option<usize>, avoided in sometimes(2..9_usize),
    ) {
        avoid_some(&mut grid, avoided);
        let grid = spacing.into_iter().fold(grid, cases::spaced);
        let rule = Cost::new(&grid).moves(moves).corners(corners).wrap(wrap).heuristic(heuristic);
        assert_sums_match_reference(&rule, &ends);
    }

    #[test]
    fn jump_points_match_the_reference(
        grid in cases::even_ground(), ends in cases::ends(), corners in cases::corners(),
        spacing in sometimes(select(vec![0, 2])),
    ) {
        let grid = spacing.into_iter().fold(grid, cases::spaced);
        let rule = Cost::new(&grid).corners(corners);
        let Some((task, _)) = ends.on(&rule) else { return Ok(()) };
        let (definition, cache) = (rule.definition(), Default::default());
        let best = reference::solve(&definition, &task);
        let cells = (0..best.len()).filter(|&cell| rule.obstacle(cell).is_none());
        for goal in cells.step_by(1 + best.len() / 30) {
            let route = rule.best_route(&cache, &task, &[goal]);
            assert_eq!(check_route(&definition, &task, &[goal], |cell| best[cell], &route), Ok(()));
            if let Some(max) = best[goal].filter(|_| goal % 8 == 0) {
                assert_eq!(rule.best_value(&cache, &Task { max, ..task.clone() }, &[goal]), Some(max));
            }
        }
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
        depth in select(vec![1.0, 0.0, 2.5]), speed in sometimes(select(vec![0.7, 40.0, 1e300])), spacing: Option<usize>,
    ) {
        let grid = spacing.into_iter().fold(grid, cases::spaced);
        let rule = Tide::new(&grid).level(level).rise(rise).draft(depth).wade(depth * 4.0).on_foot(on_foot);
        let rule = speed.into_iter().fold(rule.moves(moves).corners(corners).heuristic(heuristic), Tide::speed);
        assert_sums_match_reference(&rule, &ends);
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

    #[test]
    fn gaps_in_metres_match_the_reference(
        grid in prop_oneof![cases::grounds(), cases::far_flung_grounds()], ends in cases::ends(), spacing: usize,
        cells in select(vec![0.0, 0.5, 1.0, 2.0, 3.3, 7.0, 40.0]),
    ) {
        let grid = cases::spaced(grid, spacing);
        let cells = if grid.rows().max(grid.cols()) < 100 { f64::min(cells, 7.0) } else { cells };
        assert_jumps_match_reference(&Jump::new(&grid).gap_metres(cells * grid.cell_size().unwrap().0), &ends);
    }

    #[test]
    fn walks_match_the_reference(
        (heights, slowdown) in cases::heights_and_a_layer(),
        ends in cases::ends(), moves in cases::all_moves(), corners in cases::corners(), spacing: usize,
        (wrap, reverse, heuristic) in any::<(bool, bool, bool)>(), unit in select(vec![1.0, 0.01]),
        max_slope in select(vec![90.0, 45.0, 45.0, 80.0, 20.0, 3.0, 0.0]), avoided in sometimes(2..19_usize),
        model in cases::models(), speed in sometimes(0.1..9.0),
    ) {
        let mut heights = cases::spaced(heights, spacing);
        avoid_some(&mut heights, avoided);
        let rule = cases::walk(&heights, model, speed).height_unit_metres(unit).moves(moves).corners(corners).wrap(wrap);
        let rule = slowdown.iter().fold(rule.reverse(reverse).heuristic(heuristic).max_slope(max_slope), Cost::slowdown);
        assert_sums_match_reference(&rule, &ends);
    }

    #[test]
    fn the_slope_that_is_needed_is_the_least_that_will_do(
        heights in cases::heights(), ends in cases::ends(), moves in cases::all_moves(), corners in cases::corners(),
        spacing: usize, wrap: bool, max_slope in select(vec![45.0, 10.0, 1.0]), model in cases::models(),
    ) {
        let heights = cases::spaced(heights, spacing);
        let rule = Cost::new(&heights).model(model).moves(moves).corners(corners).wrap(wrap).max_slope(max_slope);
        let Some((task, goals)) = ends.on(&rule) else { return Ok(()) };
        let task = Task { max: (task.max * 40.0).min(f64::MAX), ..task };
        let places = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&cell| heights.shape().cell(cell)));
        let query = Query::new(places(&task.starts)).to(places(&goals)).max(task.max).explain(true);
        let route = rule.solve(&query).unwrap().route.unwrap();
        let opens = |degrees, max| {
            let task = Task { max, ..task.clone() };
            rule.clone().max_slope(degrees).best_value(&Default::default(), &task, &goals).is_some()
        };
        match route.needs() {
            Some(Needs::MaxSlope { degrees }) => {
                assert_eq!([degrees - 0.1, degrees].map(|degrees| opens(degrees, task.max)), [false, true]);
            }
            Some(Needs::Max { .. }) => assert!(opens(max_slope, f64::MAX)),
            Some(Needs::WiderModel) => assert!(!opens(90.0, f64::MAX)),
            _ => assert_eq!(route.is_reachable(), opens(90.0, task.max)),
        }
        assert!(route.steepest_slope().is_none_or(|degrees| degrees <= max_slope + 1e-6));
    }

    #[test]
    fn the_gap_that_is_needed_is_the_least_that_will_do(
        grid in prop_oneof![cases::grounds(), cases::far_flung_grounds()], ends in cases::ends(), spacing: Option<usize>,
        reach in cases::reaches(),
    ) {
        let grid = spacing.into_iter().fold(grid, cases::spaced);
        let rule = Jump::new(&grid).gap(0).reach(reach);
        let rule = if spacing.is_some() { rule.gap_metres(0.0) } else { rule };
        let Some((task, goals)) = ends.on(&rule) else { return Ok(()) };
        let places = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&cell| grid.shape().cell(cell)));
        let query = Query::new(places(&task.starts)).to(places(&goals)).max(task.max).explain(true);
        let route = rule.solve(&query).unwrap().route.unwrap();
        let jumps_with = |rule: Jump| rule.best_value(&Default::default(), &task, &goals).map(|jumps| jumps as usize);
        match route.needs() {
            Some(Needs::Gap { gap, jumps }) => {
                assert_eq!([gap - 1, gap].map(|gap| jumps_with(rule.clone().gap(gap))), [None, Some(jumps)]);
            }
            Some(Needs::GapMetres { metres, jumps }) => {
                let gaps = [metres * 0.999_999, metres];
                assert_eq!(gaps.map(|gap| jumps_with(rule.clone().gap_metres(gap))), [None, Some(jumps)]);
            }
            Some(other) => assert!(matches!(other, Needs::Max { value } if value > task.max)),
            None => {
                let widest = if spacing.is_some() { rule.gap_metres(1e9) } else { rule.gap(usize::MAX) };
                assert!(route.is_reachable() || jumps_with(widest).is_none());
            }
        }
    }

    /// Too slow for the reference solver, so the checker judges. Its own tests hold it to the definition.
    #[test]
    fn long_jumps_over_crowded_ground_are_proven(
        (rows, cols) in (1..300_usize, 1..300_usize), share in select(vec![2, 20, 150]), seed: u32,
        ends in cases::ends(), reach in cases::reaches(), gap in 10..90_usize,
    ) {
        let chance = |cell: usize| (cell as u32 ^ seed).wrapping_mul(0x9e37_79b1).rotate_left(15).wrapping_mul(0x85eb_ca6b) >> 23;
        let values: Vec<u8> = (0..rows * cols).map(|cell| u8::from(chance(cell) < share)).collect();
        let grid = Grid::new(rows, cols, values).unwrap();
        let rule = Jump::new(&grid).gap(gap).reach(reach);
        let Some((task, goals)) = ends.on(&rule) else { return Ok(()) };
        let (cache, starts) = (Default::default(), cases::numbered(&task));
        let (field, route) = (rule.whole_field(&cache, &task), rule.best_route(&cache, &task, &goals));
        assert_eq!(rule.prove(&task, &field, Some((&goals, &route))), Ok(()));
        assert_eq!(rule.prove_nearest(&starts, &field, &rule.nearest(&cache, &task, &starts, &field).unwrap()), Ok(()));
    }
}
