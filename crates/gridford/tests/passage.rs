//! Tide tables, through the public interface, and beside a brute force over fine steps of time.

use std::sync::atomic::{AtomicUsize, Ordering};

use gridford::{Corners, Curve, Field, Grid, Moves, Needs, Passage, Query, Route, Rule, Tide, TideTable};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// The brute force's steps of time in a second, which is also what a step between two cells takes.
const TICKS: usize = 32;

fn table(rows: &[(f64, f64)]) -> TideTable {
    TideTable::new(
        rows.iter().map(|row| row.0).collect(),
        rows.iter().map(|row| row.1).collect(),
        Curve::Linear,
    )
    .unwrap()
}

/// The first tick at which each cell is reached from the first, with four moves. It knows nothing of spells.
fn brute_force(
    bed: &Grid,
    ticks: usize,
    on_foot: bool,
    is_open: impl Fn(f64, usize) -> bool,
) -> Vec<Option<usize>> {
    let (rows, cols) = (bed.rows(), bed.cols());
    // For how many ticks the traveller can have been in each cell without a break.
    let mut stayed: Vec<Option<usize>> = vec![None; rows * cols];
    let mut first = stayed.clone();
    first[0] = (!on_foot).then_some(0);
    for tick in 0..=ticks {
        let is_open =
            |cell: usize| bed.get((cell / cols, cell % cols)).is_some_and(|height| is_open(height, tick));
        for (cell, stayed) in stayed.iter_mut().enumerate() {
            *stayed = stayed.map(|ticks| ticks + 1).filter(|_| is_open(cell));
        }
        for cell in (0..rows * cols).filter(|&cell| is_open(cell)) {
            let is_beside = |other: usize| {
                (other / cols).abs_diff(cell / cols) + (other % cols).abs_diff(cell % cols) == 1
            };
            let sets_out = cell == 0 && (tick == 0 || !on_foot);
            let can_enter =
                sets_out || (0..rows * cols).any(|other| is_beside(other) && stayed[other] >= Some(TICKS));
            if stayed[cell].is_none() && can_enter {
                (stayed[cell], first[cell]) = (Some(0), first[cell].or(Some(tick)));
            }
        }
    }
    first
}

/// The truth lies between a brute force that wants each cell open at the tick, and one that allows a tick either way.
fn assert_agrees_with_brute_force(bed: &Grid, table: &TideTable, depart: f64, on_foot: bool) -> Field {
    let rule = Passage::new(bed, table, depart, 1.0).on_foot(on_foot);
    let field = rule.solve(&Query::new((0, 0)).verify(true)).unwrap().field.unwrap();
    let ticks = ((table.span().1 - depart) * TICKS as f64) as usize;
    let is_open = |height: f64, tick: usize| {
        let depth = table.level_at(depart + tick as f64 / TICKS as f64).map(|level| level - height);
        depth.is_some_and(|depth| if on_foot { depth <= 0.0 } else { depth >= 1.0 })
    };
    let late = brute_force(bed, ticks, on_foot, is_open);
    let early =
        brute_force(bed, ticks, on_foot, |height, tick| is_open(height, tick) || is_open(height, tick + 1));
    for (cell, (early, late)) in early.into_iter().zip(late).enumerate() {
        let found = field
            .get((cell / bed.cols(), cell % bed.cols()))
            .map_or(f64::INFINITY, |time| time * TICKS as f64);
        let [early, late] = [early, late].map(|tick| tick.map_or(f64::INFINITY, |tick| tick as f64));
        assert!(early - 1e-6 <= found && found <= late + 1e-6, "cell {cell}: {early} {found} {late}");
    }
    field
}

fn route(rule: &Passage, goal: (usize, usize)) -> Route {
    rule.solve(&Query::new((0, 0)).to(goal).verify(true).explain(true)).unwrap().route.unwrap()
}

/// Rows fall on ticks, so that the level turns nowhere between two.
fn scenes() -> impl Strategy<Value = (Grid<'static>, TideTable)> {
    let bed = (1..5_usize, 1..7_usize).prop_flat_map(|(rows, cols)| {
        prop::collection::vec(-1.5..4.0, rows * cols)
            .prop_map(move |heights: Vec<f64>| Grid::new(rows, cols, heights).unwrap())
    });
    let table =
        (prop::collection::vec((1..6_u8, 0.0..5.0), 2..12), any::<bool>()).prop_map(|(rows, is_cosine)| {
            let times =
                rows.iter().scan(0.0, |time, row| Some(std::mem::replace(time, *time + f64::from(row.0))));
            let curve = if is_cosine { Curve::Cosine } else { Curve::Linear };
            TideTable::new(times.collect(), rows.iter().map(|row| row.1).collect(), curve).unwrap()
        });
    (bed, table)
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn fields_agree_with_a_brute_force((bed, table) in scenes(), on_foot: bool, depart in 0..2_u8) {
        assert_agrees_with_brute_force(&bed, &table, depart.into(), on_foot);
    }

    #[test]
    fn a_table_that_only_rises_gives_the_field_of_rising_water(
        (bed, _) in scenes(), on_foot: bool, level in 0.0..3.0_f64, diagonals: bool, both: bool,
    ) {
        let (moves, corners) = (if diagonals { Moves::Eight } else { Moves::Four }, if both { Corners::Both } else { Corners::One });
        let depth = level - bed.get((0, 0)).unwrap();
        let level = if on_foot { level - depth.max(0.0) - 0.3 } else { level + (1.01 - depth).max(0.0) };
        let table = table(&[(0.0, level), (3.0, level + 0.75), (400.0, level + 100.0)]);
        let passage = Passage::new(&bed, &table, 0.0, 0.8).on_foot(on_foot).moves(moves).corners(corners);
        let rising = Tide::new(&bed).level(level).rise(0.25).speed(0.8).on_foot(on_foot).moves(moves).corners(corners);
        let (passage, rising) = (passage.field((0, 0)).unwrap(), rising.field((0, 0)).unwrap());
        for cell in (0..bed.rows()).flat_map(|row| (0..bed.cols()).map(move |col| (row, col))) {
            let [a, b] = [&passage, &rising].map(|field| field.get(cell).unwrap_or(-1.0));
            assert!((a - b).abs() < 1e-9, "{cell:?}: {a} {b}");
        }
    }

    #[test]
    fn windows_are_the_departures_that_need_no_stop((bed, table) in scenes(), on_foot: bool, diagonals: bool, both: bool) {
        let (moves, corners) = (if diagonals { Moves::Eight } else { Moves::Four }, if both { Corners::Both } else { Corners::One });
        let rule = Passage::new(&bed, &table, 0.0, 4.0).on_foot(on_foot).moves(moves).corners(corners);
        let route = route(&rule, (bed.rows() - 1, bed.cols() - 1));
        let windows = rule.windows(&route);
        let is_open = |cell: (usize, usize), time: f64| {
            let depth = table.level_at(time).map(|level| level - bed.get(cell).unwrap());
            depth.is_some_and(|depth| if on_foot { depth <= 0.0 } else { depth >= 1.0 })
        };
        for depart in (0..200).map(|step| f64::from(step) * 0.171).filter(|_| route.cells().len() > 1) {
            let mut time = depart;
            let needs_no_stop = route.cells().windows(2).all(|step| {
                let (a, b, from) = (step[0], step[1], time);
                let is_diagonal = a.row != b.row && a.col != b.col;
                time += if is_diagonal { 2_f64.sqrt() } else { 1.0 } / 4.0;
                let sides = [(a.row, b.col), (b.row, a.col)].iter().filter(|&&side| is_open(side, time)).count();
                let stay = [from, from.ceil().min(time), time];
                stay.iter().all(|&time| is_open((a.row, a.col), time))
                    && is_open((b.row, b.col), time)
                    && (!is_diagonal || sides > usize::from(both))
            });
            assert_eq!(windows.iter().any(|&(first, last)| (first..=last).contains(&depart)), needs_no_stop, "{depart}");
        }
    }

    #[test]
    fn the_latest_departure_is_in_time_and_no_later_one_is((bed, table) in scenes(), on_foot: bool, arrive_by in 0.0..30.0) {
        let goal = (bed.rows() - 1, bed.cols() - 1);
        let rule = |depart| Passage::new(&bed, &table, depart, 2.0).on_foot(on_foot);
        let is_in_time = |depart: f64| {
            depart <= table.span().1 && route(&rule(depart), goal).value().is_some_and(|time| time <= arrive_by - depart)
        };
        match rule(0.0).latest_departure(&Query::new((0, 0)).to(goal), arrive_by).unwrap() {
            Some(depart) if goal == (0, 0) => assert!(depart <= arrive_by),
            Some(depart) => assert!(is_in_time(depart) && (0..40).all(|later| !is_in_time(depart + 0.0011 + f64::from(later)))),
            None => assert!((0..40).all(|depart| !is_in_time(depart.into()))),
        }
    }

    #[test]
    fn the_depth_that_is_needed_is_the_last_that_will_do((bed, table) in scenes(), on_foot: bool) {
        let (rule, goal) = (Passage::new(&bed, &table, 0.0, 2.0).on_foot(on_foot), (bed.rows() - 1, bed.cols() - 1));
        let passes = |rule: Passage| rule.route((0, 0), goal).unwrap().is_reachable();
        match route(&rule, goal).needs() {
            Some(Needs::Draft { draft, .. }) => assert_eq!([0.0, 0.001].map(|more| passes(rule.clone().draft(draft + more))), [true, false]),
            Some(Needs::Wade { wade, .. }) => assert_eq!([0.0, 0.001].map(|less| passes(rule.clone().wade(wade - less))), [true, false]),
            Some(Needs::Depart { depart, .. }) => {
                let departing = |depart| Passage::new(&bed, &table, depart, 2.0).on_foot(true);
                let mut sooner = (0..).map(|tenths| f64::from(tenths) / 10.0).take_while(|&time| time < depart - 1.0);
                assert!(on_foot && passes(departing(depart)) && !sooner.any(|time| passes(departing(time))));
            }
            Some(_) => assert!(!passes(rule.draft(0.0).wade(99.0))),
            None => assert!(passes(rule)),
        }
    }
}

#[test]
fn a_depth_that_is_said_to_do_does_so_within_the_limit() {
    // The second tide is the higher, and the second ebb the lower.
    let table = table(&[(0.0, 0.0), (10.0, 2.0), (20.0, 0.0), (30.0, 4.0), (40.0, -2.0), (50.0, 0.0)]);
    let needs = |rule: &Passage, max: f64| {
        rule.solve(&Query::new((0, 0)).to((0, 2)).max(max).explain(true)).unwrap().route.unwrap().needs()
    };
    let (bar, gully) = (Grid::new(1, 3, vec![-9, 0, -9]).unwrap(), Grid::new(1, 3, vec![9, -3, 9]).unwrap());
    let boat = Passage::new(&bar, &table, 0.0, 1.0).draft(5.0);
    let walker = Passage::new(&gully, &table, 10.0, 1.0).on_foot(true);
    let found = [needs(&boat, 20.0), needs(&walker, 20.0)];
    let [Some(Needs::Draft { draft, .. }), Some(Needs::Wade { wade, .. })] = found else {
        panic!("{found:?}")
    };
    assert!((draft - 1.9).abs() < 0.0011 && (wade - 3.134).abs() < 0.0011, "{found:?}");
    // Two steps take too long for anyone, and more rows would not help.
    assert_eq!([needs(&walker, 1.0), needs(&boat.draft(3.99), 1.0)], [None, None]);
}

#[test]
fn a_cell_is_entered_on_its_second_opening_if_the_first_strands_the_boat() {
    let bed = Grid::new(1, 4, vec![-9, 0, 2, -9]).unwrap();
    let table = table(&[(0.0, 0.0), (8.0, 2.0), (16.0, 0.0), (24.0, 4.0), (32.0, 0.0)]);
    assert_eq!(assert_agrees_with_brute_force(&bed, &table, 0.0, false).get((0, 1)), Some(4.0));
    assert_eq!(route(&Passage::new(&bed, &table, 0.0, 1.0), (0, 3)).values(), [0.0, 18.0, 22.0, 23.0]);
}

#[test]
fn a_boat_waits_in_a_pool_between_two_bars() {
    let bed = Grid::new(1, 7, vec![-9, 0, -9, -9, -9, 0, -9]).unwrap();
    let table = table(&[(0.0, 0.0), (2.0, 2.0), (4.0, 0.0), (20.0, 0.0), (22.0, 2.0), (24.0, 0.0)]);
    assert_eq!(assert_agrees_with_brute_force(&bed, &table, 0.0, false).get((0, 6)), Some(22.0));
    let rule = Passage::new(&bed, &table, 0.0, 1.0);
    let route = route(&rule, (0, 6));
    let plan = rule.plan(&route).unwrap();
    assert_eq!((plan.leaves, plan.arrives), (0.0, 22.0));
    assert_eq!(
        Vec::from_iter(plan.waits.iter().map(|wait| (wait.cell.col, wait.since, wait.until))),
        [(4, 4.0, 20.0)]
    );
    let least = plan.least_clearance.unwrap();
    assert_eq!((least.depth, least.cell.col, least.at), (0.0, 1, 1.0));
    assert_eq!(rule.windows(&route), []);
}

#[test]
fn a_flat_is_crossed_only_by_leaving_later() {
    // On the first tide, a boat that sets out is left dry half way over.
    let bed = Grid::new(1, 7, vec![0, 0, 0, 0, 0, 0, -9]).unwrap();
    let table = table(&[(0.0, 2.0), (4.0, 0.0), (10.0, 0.0), (14.0, 4.0), (30.0, 0.0)]);
    assert_eq!(assert_agrees_with_brute_force(&bed, &table, 0.0, false).get((0, 6)), Some(17.0));
    let rule = Passage::new(&bed, &table, 0.0, 1.0);
    let route = route(&rule, (0, 6));
    assert_eq!(rule.plan(&route).unwrap().leaves, 11.0);
    assert_eq!(rule.windows(&route), [(11.0, 20.0)]);
}

#[test]
fn no_route_says_whether_the_table_is_too_short_or_too_low() {
    let table = table(&[(0.0, 0.0), (3.0, 2.0)]);
    let needs = |heights: Vec<i32>| {
        route(&Passage::new(&Grid::new(1, 5, heights).unwrap(), &table, 0.0, 1.0), (0, 4)).needs()
    };
    assert!(matches!(needs(vec![-9; 5]), Some(Needs::LongerTable { .. })));
    assert!(matches!(needs(vec![-9, 7, -9, -9, -9]), Some(Needs::Level { level: 8.0, .. })));
}

#[test]
fn the_last_safe_moment_is_infinite_on_dry_land_and_missing_where_it_is_too_late() {
    let bed = Grid::new(1, 6, vec![0; 6]).unwrap();
    let closes = Grid::new(1, 6, vec![99.0, 99.0, 1.5, 9.0, f64::NAN, f64::NAN]).unwrap();
    let rule = Tide::new(&bed).speed(1.0).closes(&closes);
    let answer = rule.solve(&Query::new((0, 2)).to((0, 5)).last_safe(true).verify(true)).unwrap();
    let (last, never) = (answer.last_safe.unwrap(), Some(f64::INFINITY));
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(|col| last.get((0, col))),
        [None, None, Some(0.5), Some(8.0), never, never]
    );
    assert_eq!(answer.route.unwrap().value(), Some(3.0));
}

#[test]
fn last_safe_moments_need_no_start() {
    let bed = Grid::new(1, 4, vec![9.0, 5.0, 9.0, f64::NAN]).unwrap();
    let rule = Tide::new(&bed).on_foot(true);
    let query = Query::without_start().to((0, 3)).last_safe(true).verify(true).keep_ends(true);
    let refusal = rule.solve(&query).unwrap_err().to_string();
    assert_eq!(refusal, "the goal 0,3 is NoData; the nearest usable cell is 0,2");

    let answer = rule.solve(&query.clone().snap(true)).unwrap();
    assert!(answer.verified && answer.route.is_none() && answer.field.is_none() && answer.starts.is_empty());
    assert_eq!(answer.goals, [(0, 2).into()]);
    assert_eq!(Vec::from_iter(answer.snaps.iter().map(|snap| snap.role)), [gridford::Role::Goal]);
    assert_eq!(answer.last_safe.unwrap().get((0, 0)), Some(3.0));
    let asked = gridford::internal::asked_by(&query);
    assert!(asked.last_safe && asked.proof && !asked.journey && !asked.field);
}

#[test]
fn all_else_needs_a_start() {
    let bed = Grid::new(1, 3, vec![9, 5, 9]).unwrap();
    let refusal = |query| Tide::new(&bed).on_foot(true).solve(&query).unwrap_err().to_string();
    let escape = || Query::without_start().to((0, 2)).last_safe(true);
    assert_eq!(refusal(Query::without_start()), "no start was given");
    assert_eq!(refusal(escape().last_safe(false)), "no start was given");
    assert_eq!(refusal(Query::without_start().last_safe(true)), "no goal was given");
    assert_eq!(refusal(escape().keep_field(true)), "keep_field needs a start");
    assert_eq!(refusal(escape().nearest(true)), "nearest needs a start");
    assert_eq!(refusal(escape().corridor(true)), "corridor needs a start");
    assert_eq!(refusal(escape().depth(true)), "depth needs a start");
    assert_eq!(refusal(escape().max(1.0)), "max needs a start");
}

#[test]
fn a_proof_is_announced_once() {
    static ANNOUNCED: AtomicUsize = AtomicUsize::new(0);
    let bed = Grid::new(1, 3, vec![9, 5, 9]).unwrap();
    let rule = Tide::new(&bed).on_foot(true);
    let announce = || _ = ANNOUNCED.fetch_add(1, Ordering::Relaxed);
    let prepared = gridford::internal::before_proof(rule.prepare().unwrap(), announce);
    for query in [Query::new((0, 0)), Query::without_start()] {
        for verify in [false, true] {
            prepared.solve(&query.clone().to((0, 2)).last_safe(true).verify(verify)).unwrap();
            assert_eq!(ANNOUNCED.swap(0, Ordering::Relaxed), usize::from(verify));
        }
    }
}

#[test]
fn flooding_times_of_another_size_are_refused() {
    let (bed, closes) = (Grid::new(1, 3, vec![0; 3]).unwrap(), Grid::new(1, 2, vec![9; 2]).unwrap());
    let error = Tide::new(&bed).closes(&closes).field((0, 0)).unwrap_err();
    assert_eq!(error.to_string(), "the grid of flooding times is 1 by 2, but the grid is 1 by 3");
}

#[test]
fn windows_count_no_avoided_cell_beside_a_diagonal() {
    let bed = Grid::new(2, 2, vec![-9, -9, 0, -9]).unwrap();
    let table = table(&[(0.0, 0.0), (10.0, 2.0), (20.0, 0.0)]);
    let rule = Passage::new(&bed, &table, 0.0, 2_f64.sqrt()).moves(Moves::Eight);
    let windows = |rule: Passage| rule.windows(&route(&rule, (1, 1)));
    assert_eq!(windows(rule.clone()), [(0.0, 19.0)]);
    assert_eq!(windows(rule.avoid((0, 1))), [(4.0, 14.0)]);
}

#[test]
fn a_depth_that_is_exactly_enough_in_decimals_is_enough_in_either_type() {
    for (level, depth, margin) in (0..40).map(|n| (n * n * n * 5 - 70, 30 + 7 * n, n % 4 * 10)) {
        let metres = |cm: i32| f64::from(cm) / 100.0;
        let table = table(&[(0.0, metres(level)), (9.0, metres(level))]);
        for (on_foot, worse) in [(false, 0), (false, 1), (true, 0), (true, 1)] {
            let height =
                metres(if on_foot { level - depth + margin - worse } else { level - depth - margin + worse });
            for bed in [Grid::new(1, 3, vec![height; 3]), Grid::new(1, 3, vec![height as f32; 3])] {
                let (bed, depth, margin) = (bed.unwrap(), metres(depth), metres(margin));
                let still = Tide::new(&bed).level(metres(level)).rise(0.0).on_foot(on_foot);
                let passage = Passage::new(&bed, &table, 0.0, 1.0).on_foot(on_foot);
                let query = Query::new((0, 0)).to((0, 2)).verify(true);
                let answers = [
                    still.draft(depth).wade(depth).margin(margin).solve(&query),
                    passage.draft(depth).wade(depth).margin(margin).solve(&query),
                ];
                let values = answers.map(|answer| answer.unwrap().route.unwrap().value());
                assert_eq!(values, [(worse == 0).then_some(2.0); 2], "{level} {depth} {margin} {on_foot}");
            }
        }
    }
}

#[test]
fn the_level_that_is_needed_heeds_the_corners() {
    let (bed, table) = (Grid::new(2, 2, vec![-9, 7, 8, -9]).unwrap(), table(&[(0.0, 0.0), (9.0, 2.0)]));
    let needs = route(&Passage::new(&bed, &table, 0.0, 1.0).moves(Moves::Eight), (1, 1)).needs();
    assert!(matches!(needs, Some(Needs::Level { level: 8.0, .. })), "{needs:?}");
}

#[test]
fn a_gap_runs_between_rows_in_order() {
    let with =
        |gaps: &[(f64, f64)]| TideTable::with_gaps(vec![0.0, 1.0, 2.0], vec![0.0; 3], Curve::Linear, gaps);
    assert!(with(&[(0.0, 1.0), (1.0, 2.0)]).is_ok());
    for gaps in [&[(0.0, 1.5)][..], &[(1.0, 1.0)], &[(0.0, f64::NAN)], &[(0.0, 2.0), (1.0, 2.0)]] {
        assert!(with(gaps).unwrap_err().to_string().contains("cannot have a gap from"));
    }
}
