//! Holds the solvers for tide tables and for last safe moments to the reference solver.

use proptest::prelude::*;
use proptest::sample::select;

use super::cases::{self, config};
use super::dijkstra::assert_dijkstra_finds;
use super::reference;
use crate::proof::route::check_route;
use crate::query::hooks::RuleHooks;
use crate::rules::{LastSafe, Task};
use crate::solve::{self, Solver};
use crate::{Curve, FieldValues, Grid, Passage, Tide, TideTable};

/// Whole levels meet whole heights exactly. Rows come both faster and slower than steps, and some have gaps between.
fn tables() -> impl Strategy<Value = TideTable> {
    let step = select(vec![0.01, 0.5, 1.0, 3.0, 11.0, 0.5, 1.0, 3.0, 4000.0]);
    let row = (step, 0..7, select(vec![0.0, 0.0, 0.37, 1e-9]), prop::bool::weighted(0.2));
    (prop::collection::vec(row, 2..16), select(vec![Curve::Linear, Curve::Cosine])).prop_map(
        |(rows, curve)| {
            let times = rows.iter().scan(100.0, |time, row| Some(std::mem::replace(time, *time + row.0)));
            let (times, levels) = (Vec::from_iter(times), rows.iter().map(|row| f64::from(row.1) + row.2));
            let gaps =
                times.windows(2).zip(&rows).filter(|(_, row)| row.3).map(|(ends, _)| (ends[0], ends[1]));
            TideTable::with_gaps(times.clone(), levels.collect(), curve, &Vec::from_iter(gaps)).unwrap()
        },
    )
}

fn beds() -> impl Strategy<Value = Grid<'static>> {
    let height = prop_oneof![1 => Just(f64::NAN), 12 => (-2..6).prop_map(f64::from), 6 => -2.0..6.0];
    (1..8_usize, 1..8_usize).prop_flat_map(move |(rows, cols)| {
        prop::collection::vec(height.clone(), rows * cols)
            .prop_map(move |heights| Grid::new(rows, cols, heights).unwrap())
    })
}

proptest! {
    #![proptest_config(config(4000))]

    #[test]
    fn passages_match_the_reference(
        bed in beds(), table in tables(), ends in cases::ends(), moves in cases::moves(), corners in cases::corners(),
        (on_foot, heuristic) in any::<(bool, bool)>(), comes_by in select(vec![1e-6, 1e-6, 4.0, f64::INFINITY]),
        share in select(vec![0.0, 0.0, 0.0, 0.3, 1.0]),
        speed in select(vec![0.5, 1.0, 7.0]), depth in select(vec![0.0, 1.0]), spacing in prop::option::of(1..4_usize),
    ) {
        let bed = spacing.into_iter().fold(bed, cases::spaced);
        let (first, last) = table.span();
        let rule = Passage::new(&bed, &table, last.min(first + share * (last - first)), speed).on_foot(on_foot);
        let rule = Passage { comes_by, ..rule }.draft(depth).wade(depth).moves(moves).corners(corners).heuristic(heuristic);
        let Some((task, goals)) = ends.on(&rule) else { return Ok(()) };

        let definition = rule.definition_until(f64::MAX);
        let of_states = reference::solve(&definition, &task);
        let field = rule.whole_field(&Default::default(), &task);
        let of_cells = Vec::from_iter((0..bed.shape().cells()).map(|cell| field.get(cell)));
        assert_eq!(of_cells, reference::of_cells(&definition, &of_states));
        assert_dijkstra_finds(&of_states, &definition, &task, &goals);
        let route = rule.best_route(&Default::default(), &task, &goals);
        assert_eq!(check_route(&definition, &task, &goals, |state| of_states[state], &route), Ok(()));
        assert_eq!(route.is_reachable(), !route.cells().is_empty());
        assert_eq!(rule.best_value(&Default::default(), &task, &goals), route.value());
        assert_eq!(rule.prove(&task, &field, Some((&goals, &route))), Ok(()));
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn escapes_and_last_safe_moments_match_the_reference(
        (bed, closes) in cases::heights_and_a_layer(),
        ends in cases::ends(), moves in cases::moves(), corners in cases::corners(), spacing: Option<usize>,
        rise in select(vec![0.0, 0.3, 1.0]), speed in select(vec![0.7, 40.0]), margin in select(vec![0.0, 0.5]),
    ) {
        let bed = spacing.into_iter().fold(bed, cases::spaced);
        let rule = Tide::new(&bed).on_foot(true).rise(rise).speed(speed).margin(margin).moves(moves).corners(corners);
        let rule = closes.iter().fold(rule, Tide::closes);
        let Some((task, goals)) = ends.on(&rule) else { return Ok(()) };
        let cells = || 0..bed.shape().cells();

        let field = rule.whole_field(&Default::default(), &task);
        assert_eq!(Vec::from_iter(cells().map(|cell| field.get(cell))), reference::solve(&rule, &task));
        let backwards = Task { starts: goals, max: f64::INFINITY };
        let last = FieldValues::F64(solve::last_safe(&rule, &backwards));
        assert_eq!(Vec::from_iter(cells().map(|cell| last.get(cell))), reference::solve(&LastSafe(&rule), &backwards));
    }
}

/// Tides of uneven heights, with a few steps' time in each rise.
fn many_tides() -> impl Strategy<Value = TideTable> {
    let curve = select(vec![Curve::Linear, Curve::Cosine]);
    (prop::collection::vec((8.0..12.0, 0.0..1.0), 20..50), curve).prop_map(|(rows, curve)| {
        let times = rows.iter().scan(0.0, |time, row| Some(std::mem::replace(time, *time + row.0)));
        let level = |(number, row): (usize, &(f64, f64))| {
            let swing = 1.0 + row.1 * number as f64 / 15.0;
            2.0 + if number % 2 == 0 { -swing } else { swing }
        };
        TideTable::new(times.collect(), rows.iter().enumerate().map(level).collect(), curve).unwrap()
    })
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn a_field_that_is_thinned_matches_the_reference(
        bumps in prop::collection::vec(prop_oneof![6 => -1.0..1.0, 3 => Just(0.0), 1 => Just(f64::NAN)], 72),
        table in many_tides(), moves in cases::moves(), corners in cases::corners(), on_foot: bool,
        speed in select(vec![0.4, 1.0, 9.0]),
    ) {
        // A shore that rises from deep water on the left, or for a walker falls from dry land.
        let height = |(index, bump): (usize, &f64)| {
            let above_the_mean = if index == 0 { -9.0 } else { (index % 12) as f64 * 0.8 - 5.0 + bump };
            2.0 + if on_foot { -above_the_mean } else { above_the_mean }
        };
        let bed = Grid::new(6, 12, Vec::from_iter(bumps.iter().enumerate().map(height))).unwrap();
        let rule = Passage::new(&bed, &table, 0.0, speed).on_foot(on_foot).draft(0.0).moves(moves).corners(corners);
        let (task, definition) = (Task { starts: vec![0], max: f64::MAX }, rule.definition_until(f64::MAX));
        let field = rule.whole_field(&Default::default(), &task);
        let of_cells = reference::of_cells(&definition, &reference::solve(&definition, &task));
        assert_eq!(Vec::from_iter((0..72).map(|cell| field.get(cell))), of_cells);
    }
}
