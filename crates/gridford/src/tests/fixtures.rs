//! Holds walls, ledges, links and charges to the reference solver, alone and together.

use proptest::prelude::*;
use proptest::sample::select;

use super::cases::{self, Ends, config, sometimes};
use super::solvers::{assert_jumps_match_reference, assert_sums_match_reference};
use crate::query::hooks::RuleHooks;
use crate::rules::{Definition, Ledges, Links, RuleSpec, Task};
use crate::solve::{self, Solver};
use crate::{Cell, Charge, Cost, Grid, Jump, Link, Needs, Obstacle};

/// To be fitted to a grid. Each kind may be absent.
#[derive(Clone, Debug)]
struct RandomFixtures {
    seed: u64,
    /// Of each hundred cells.
    walls: Option<u64>,
    limits: Option<[f64; 2]>,
    links: Vec<(usize, usize, f64, bool)>,
    avoids: bool,
}

fn fixtures(costs: &'static [f64]) -> impl Strategy<Value = RandomFixtures> {
    let limit = || select(vec![0.0, 0.1, 0.1, 0.2, f64::INFINITY]);
    let link = (0..1_usize << 30, 0..1_usize << 30, select(costs), any::<bool>());
    let links = prop_oneof![Just(Vec::new()), prop::collection::vec(link, 1..12)];
    let (walls, limits) = (prop::option::of(select(vec![2, 10, 35])), prop::option::of([limit(), limit()]));
    (any::<u64>(), walls, limits, links, prop::bool::weighted(0.2)).prop_map(
        |(seed, walls, limits, links, avoids)| RandomFixtures { seed, walls, limits, links, avoids },
    )
}

const JUMPS: &[f64] = &[0.0, 0.0, 1.0, 1.0, 2.0, 5.0, 300.0];
const SUMS: &[f64] = &[0.0, 0.1, 1.0, 7.5, 1e4];

impl RandomFixtures {
    fn chance(&self, cell: usize, salt: u64) -> u64 {
        let mixed = (cell as u64 ^ self.seed.rotate_left(salt as u32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) % 100
    }

    fn cells(&self, grid: &Grid, salt: u64, share: u64) -> Vec<Cell> {
        let chosen = (0..grid.shape().cells()).filter(|&cell| self.chance(cell, salt) < share);
        chosen.map(|cell| grid.shape().cell(cell)).collect()
    }

    /// Terraces in tenths, with a little noise and NoData.
    fn heights(&self, grid: &Grid) -> Grid<'static> {
        let height = |index: usize| match (self.chance(index, 7), grid.shape().cell(index)) {
            (0, _) if self.seed.is_multiple_of(3) => f32::NAN,
            (chance, cell) => ((cell.row / 5 + cell.col / 7) % 4 + chance as usize / 45) as f32 / 10.0,
        };
        Grid::new(grid.rows(), grid.cols(), Vec::from_iter((0..grid.shape().cells()).map(height))).unwrap()
    }

    fn ledges<'g>(&self, heights: &'g Grid<'g>) -> Ledges<'g> {
        self.limits.map(|[climb, drop]| Ledges::new(heights, climb, drop)).unwrap_or_default()
    }

    fn links(&self, rule: &impl RuleSpec) -> Vec<Link> {
        let shape = rule.grid().shape();
        let usable = Vec::from_iter((0..shape.cells()).filter(|&cell| rule.obstacle(cell).is_none()));
        // Few cells are ends, so that links form chains and circles.
        let end = |number: usize| Some(shape.cell(*usable.get(number % 9 * 7919 % usable.len().max(1))?));
        let link =
            |&(from, to, cost, one_way)| Some(Link::new(end(from)?, end(to)?).cost(cost).one_way(one_way));
        self.links.iter().filter_map(link).collect()
    }

    fn on_jump<'g>(&self, rule: Jump<'g>, heights: &'g Grid<'g>) -> Jump<'g> {
        let walls = self.cells(&rule.grid, 0, self.walls.unwrap_or(0));
        let avoided = self.cells(&rule.grid, 13, 15 * u64::from(self.avoids));
        let rule = Jump { ledges: self.ledges(heights), ..rule.walls(walls) };
        let links = self.links(&rule.keeping_off().unwrap());
        rule.links(links).avoid(avoided).keeping_off().unwrap()
    }

    fn on_cost<'g>(&self, rule: Cost<'g>, heights: &'g Grid<'g>) -> Cost<'g> {
        let avoided = self.cells(&rule.grid, 13, 15 * u64::from(self.avoids));
        let rule = Cost { ledges: self.ledges(heights), ..rule };
        let links = self.links(&rule.keeping_off().unwrap());
        rule.links(links).avoid(avoided).keeping_off().unwrap()
    }
}

fn charges() -> impl Strategy<Value = Charge> {
    select(vec![Charge::Mean, Charge::Entered])
}

/// Each step of the reversed rule is one of the rule's own, turned round.
fn assert_reverses(rule: &Cost) {
    let back = rule.reversed().unwrap();
    let [mut steps, mut turned] = [rule, &back].map(|rule| {
        let mut steps = Vec::new();
        for start in (0..rule.states()).filter_map(|cell| rule.start(cell)) {
            rule.steps(start, |(to, price)| steps.push((start.0, to, price)));
        }
        steps
    });
    turned.iter_mut().for_each(|step| *step = (step.1, step.0, step.2));
    for steps in [&mut steps, &mut turned] {
        steps.sort_by(|a, b| a.partial_cmp(b).unwrap());
    }
    assert_eq!(steps, turned);
}

/// `opens` tells whether there is a route with other ledges and links.
fn assert_needs_are_true(
    needs: Option<Needs>,
    (ledges, links): (Ledges, &Links),
    opens: impl Fn([f64; 2], Links) -> bool,
) {
    let (own, lifted) = ([ledges.climb, ledges.drop], [f64::INFINITY; 2]);
    match needs {
        Some(Needs::Ledges { climb, drop }) => {
            let limits = [climb.unwrap_or(own[0]), drop.unwrap_or(own[1])];
            assert!(opens(limits, links.clone()));
            assert!(climb.is_none() || !opens([limits[0] - 0.001, limits[1]], links.clone()));
            assert!(drop.is_none() || !opens([limits[0], limits[1] - 0.001], links.clone()));
        }
        Some(Needs::WayBack { from, to }) => {
            assert!(opens(own, links.both_ways()));
            assert!(links.all().iter().any(|link| link.one_way && (link.from, link.to) == (from, to)));
        }
        Some(Needs::Crossing { .. }) => assert!(!opens(lifted, links.both_ways())),
        _ => assert!(!opens(lifted, links.clone()) && !opens(own, links.both_ways())),
    }
}

/// One that has no route, even with no limit.
fn hopeless(rule: &impl Solver, ends: &Ends) -> Option<(Task, Vec<usize>)> {
    let (task, goals) = ends.on(rule)?;
    let task = task.unlimited();
    rule.best_value(&Default::default(), &task, &goals).is_none().then_some((task, goals))
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn short_jumps_among_fixtures_match_the_reference(
        grid in cases::grounds(), fixtures in fixtures(JUMPS), ends in cases::ends(), moves in cases::moves(),
        reach in cases::reaches(), gap in prop_oneof![9 => 0..4_usize, 1 => 4..7_usize],
    ) {
        let heights = fixtures.heights(&grid);
        let rule = fixtures.on_jump(Jump::new(&grid).gap(gap).reach(reach).moves(moves), &heights);
        assert_jumps_match_reference(&rule, &ends);
    }

    #[test]
    fn costs_among_fixtures_match_the_reference(
        grid in cases::frictions(), fixtures in fixtures(SUMS), ends in cases::ends(), moves in cases::all_moves(),
        corners in cases::corners(), (wrap, reverse) in any::<(bool, bool)>(), spacing in sometimes(0..7_usize),
        charge in charges(),
    ) {
        let (heights, grid) = (fixtures.heights(&grid), spacing.into_iter().fold(grid, cases::spaced));
        let rule = Cost::new(&grid).moves(moves).corners(corners).wrap(wrap).reverse(reverse).charge(charge);
        let rule = fixtures.on_cost(rule, &heights);
        assert_sums_match_reference(&rule, &ends);
        if spacing.is_none() {
            assert_reverses(&rule);
        }
    }

    #[test]
    fn what_a_jump_needs_among_fixtures_will_do(
        grid in cases::grounds(), fixtures in fixtures(JUMPS), ends in cases::ends(), moves in cases::moves(),
        gap in 0..2_usize,
    ) {
        let heights = fixtures.heights(&grid);
        let rule = fixtures.on_jump(Jump::new(&grid).gap(gap).moves(moves), &heights);
        let Some((task, goals)) = hopeless(&rule, &ends) else { return Ok(()) };
        let opens = |rule: Jump| rule.best_value(&Default::default(), &task, &goals).is_some();
        let needs = rule.needs(&Default::default(), &task, &goals);
        let widest = rule.clone().gap(usize::MAX);
        match needs {
            Some(Needs::Gap { gap, .. }) => assert_eq!([gap - 1, gap].map(|it| opens(rule.clone().gap(it))), [false, true]),
            Some(Needs::Crossing { over, .. }) => assert!(over == Obstacle::Wall && !opens(widest)),
            None => assert!(!opens(widest)),
            _ => {}
        }
        assert_needs_are_true(needs, (rule.ledges, &rule.links), |[climb, drop], links| {
            opens(Jump { links, ..rule.clone().climb(climb).drop(drop) })
        });
    }

    #[test]
    fn what_a_cost_needs_among_fixtures_will_do(
        grid in cases::even_ground(), fixtures in fixtures(SUMS), ends in cases::ends(), moves in cases::all_moves(),
        reverse: bool,
    ) {
        let heights = fixtures.heights(&grid);
        let rule = fixtures.on_cost(Cost::new(&grid).moves(moves).reverse(reverse), &heights);
        let Some((task, goals)) = hopeless(&rule, &ends) else { return Ok(()) };
        let needs = rule.needs(&Default::default(), &task, &goals);
        assert_needs_are_true(needs, (rule.ledges, &rule.links), |[climb, drop], links| {
            let rule = Cost { links, ..rule.clone().climb(climb).drop(drop) };
            rule.best_value(&Default::default(), &task, &goals).is_some()
        });
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn long_jumps_among_fixtures_match_the_reference(
        grid in cases::far_flung_grounds(), fixtures in fixtures(JUMPS), ends in cases::ends(),
        moves in cases::moves(), reach in cases::reaches(), gap in prop_oneof![4 => 10..36_usize, 1 => 36..70_usize],
    ) {
        let (heights, fixtures) = (fixtures.heights(&grid), RandomFixtures { walls: Some(1), ..fixtures });
        let rule = fixtures.on_jump(Jump::new(&grid).gap(gap).reach(reach).moves(moves), &heights);
        assert_jumps_match_reference(&rule, &ends);
    }

    #[test]
    fn gaps_in_metres_among_fixtures_match_the_reference(
        grid in cases::grounds(), fixtures in fixtures(JUMPS), ends in cases::ends(), spacing: usize,
        cells in select(vec![0.0, 1.0, 2.0, 3.3]),
    ) {
        let (heights, grid) = (fixtures.heights(&grid), cases::spaced(grid, spacing));
        let rule = fixtures.on_jump(Jump::new(&grid).gap_metres(cells * grid.cell_size().unwrap().0), &heights);
        assert_jumps_match_reference(&rule, &ends);
    }

    #[test]
    fn walks_among_fixtures_match_the_reference(
        (grid, slowdown) in cases::heights_and_a_layer(),
        fixtures in fixtures(SUMS), ends in cases::ends(), moves in cases::all_moves(), spacing: usize,
        (wrap, reverse) in any::<(bool, bool)>(), charge in charges(), model in cases::models(),
        max_slope in select(vec![90.0, 45.0, 20.0]),
    ) {
        let (heights, grid) = (fixtures.heights(&grid), cases::spaced(grid, spacing));
        let rule = Cost::new(&grid).model(model).moves(moves).wrap(wrap).reverse(reverse).max_slope(max_slope);
        let rule = slowdown.iter().fold(rule.charge(charge), Cost::slowdown);
        assert_sums_match_reference(&fixtures.on_cost(rule, &heights), &ends);
    }

    #[test]
    fn patches_and_gaps_are_those_that_walls_leave(
        grid in cases::grounds(), fixtures in fixtures(JUMPS), moves in cases::moves(), reach in cases::reaches(),
        gap in 0..4_usize,
    ) {
        let walls = fixtures.cells(&grid, 0, fixtures.walls.unwrap_or(20));
        let rule = Jump::new(&grid).gap(gap).reach(reach).moves(moves).walls(walls).keeping_off().unwrap();
        let (graph, shape) = (solve::patch_graph(&rule), grid.shape());
        let mut patches = vec![None; shape.cells()];
        for run in &graph.runs {
            patches[run.row as usize * shape.cols..][run.cols()].fill(Some(run.patch));
        }
        let mut joined = Vec::new();
        for (cell, &patch) in patches.iter().enumerate() {
            assert_eq!(patch.is_some(), rule.obstacle(cell).is_none());
            let Some(own) = patch else { continue };
            rule.definition().steps((cell, 0.0), |(to, jumps)| match patches[to].unwrap() {
                other if jumps == 0.0 => assert_eq!(own, other),
                other => joined.extend((own < other).then_some([own, other])),
            });
        }
        joined.sort_unstable();
        joined.dedup();
        assert_eq!(Vec::from_iter(graph.gaps.iter().map(|gap| gap.patches)), joined);
        assert!(graph.gaps.iter().all(|gap| rule.can_jump(gap.ends[0], gap.ends[1])));
        for runs in graph.runs.chunk_by(|a, b| a.patch == b.patch).take(20) {
            let start = Task { starts: vec![shape.index(runs[0].cell(runs[0].start))], max: 0.0 };
            let walked = rule.whole_field(&Default::default(), &start);
            assert!((0..shape.cells()).all(|cell| walked.get(cell).is_some() == (patches[cell] == Some(runs[0].patch))));
        }
    }
}
