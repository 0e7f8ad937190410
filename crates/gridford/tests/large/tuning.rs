//! Holds each solver to the checker, on grids that cross the thresholds at which it changes its method.
//!
//! The engine's own tests lower those thresholds, to cross them on grids that the reference solver can take. Here they
//! are as shipped. The checker shares no code with a solver, and passes only the reference solver's field, to the bit.

use std::num::NonZeroUsize;
use std::ops::Range;

use gridford::{Answer, Cell, Corners, Cost, Curve, Flood, Grid, Jump, Moves, Passage, Place, Query, Reach};
use gridford::{Rule, Spacing, Teleport, Tide, TideTable};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

/// A size, and a random number for each cell.
#[derive(Clone, Copy, Debug)]
struct Noise {
    rows: usize,
    cols: usize,
    seed: u64,
}

fn noise(rows: Range<usize>, cols: Range<usize>) -> impl Strategy<Value = Noise> {
    (rows, cols, any::<u64>()).prop_map(|(rows, cols, seed)| Noise { rows, cols, seed })
}

/// Just enough cells for two threads.
fn square() -> impl Strategy<Value = Noise> {
    noise(513..540, 513..540)
}

impl Noise {
    /// From 0 up to 1.
    fn at(self, row: usize, col: usize) -> f64 {
        let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mix(mix(mix(self.seed ^ (row * self.cols + col) as u64))) >> 40) as f64 / f64::from(1 << 24)
    }

    fn grid(self, value: impl Fn(usize, usize) -> f64) -> Grid<'static> {
        let values = (0..self.rows * self.cols).map(|cell| value(cell / self.cols, cell % self.cols) as f32);
        Grid::new(self.rows, self.cols, Vec::from_iter(values)).unwrap()
    }

    /// Rough hills from 1 to about 30, with specks of NoData.
    fn hills(self) -> Grid<'static> {
        self.grid(|row, col| match self.at(row, col) {
            chance if chance < 0.002 => f64::NAN,
            chance => 13.0 + 12.0 * (row as f64 / 40.0).sin() * (col as f64 / 50.0).cos() + 4.0 * chance,
        })
    }

    /// Corridors one cell wide, which wind up and down through bands of so many rows. The bands join at the left side.
    fn corridors(self, height: usize) -> Grid<'static> {
        self.grid(|row, col| {
            let door = if col % 4 == 1 { 0 } else { height - 2 };
            let is_wall = (col % 2 == 1 && row % height != door) || (col > 0 && row % height == height - 1);
            if is_wall { f64::NAN } else { 1.0 + self.at(row, col) }
        })
    }

    fn middle(self) -> (usize, usize) {
        (self.rows / 2, self.cols / 2)
    }
}

/// Proves the field and the route on every core, and sees that one thread finds the same route.
fn proven(rule: &impl Rule, starts: impl Into<Place>, goals: impl Into<Place>) -> Answer {
    let query = Query::new(starts.into()).to(goals.into()).snap(true).keep_ends(true);
    let answer = rule.solve(&query.clone().verify(true)).unwrap();
    assert!(answer.verified && answer.route.as_ref().unwrap().is_reachable());
    assert_eq!(rule.prepare_on(NonZeroUsize::new(1)).unwrap().solve(&query).unwrap().route, answer.route);
    answer
}

fn moves() -> impl Strategy<Value = Moves> {
    select(vec![Moves::Four, Moves::Eight])
}

fn corners() -> impl Strategy<Value = Corners> {
    select(vec![Corners::Any, Corners::One, Corners::Both])
}

/// Seeded, so that a failure comes back. `PROPTEST_CASES` asks for a longer run.
fn config(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |text| text.parse().unwrap());
    let rng_seed = RngSeed::Fixed(2026);
    Config { cases, rng_seed, max_shrink_iters: 0, failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config(3))]

    /// The front grows wide enough for threads, and A* finds no clear way.
    #[test]
    fn costs_over_open_ground(noise in square(), moves in moves(), corners in corners(), wrap: bool) {
        let friction = noise.hills();
        proven(&Cost::new(&friction).moves(moves).corners(corners).wrap(wrap), noise.middle(), Place::TopLeft);
    }

    /// Bands have their least height, or there is no room for two.
    #[test]
    fn costs_over_few_rows(low in noise(49..64, 5400..5500), lower in noise(33..49, 8000..8100)) {
        for noise in [low, lower] {
            proven(&Cost::new(&noise.hills()).moves(Moves::Four), Place::Top, Place::BottomRight);
        }
    }

    /// The sweeps spend their budget, with one tile waiting or with many, and take turns with the heap.
    #[test]
    fn costs_through_corridors(noise in square(), moves in moves()) {
        for (height, starts) in [(noise.rows, Place::TopLeft), (12, Place::Left)] {
            proven(&Cost::new(&noise.corridors(height)).moves(moves), starts, Place::Right);
        }
    }

    /// Threads share the rays, and in corridors the tiles give up for good.
    #[test]
    fn costs_at_any_angle(noise in square(), corners in corners()) {
        proven(&Cost::new(&noise.hills()).moves(Moves::Any).corners(corners), noise.middle(), Place::TopLeft);
        proven(&Cost::new(&noise.corridors(12)).moves(Moves::Any), Place::Left, Place::Right);
    }

    /// The heap grows large, and hands over to the buckets.
    #[test]
    fn costs_with_sixteen_moves(noise in noise(200..220, 200..220), heuristic: bool) {
        let friction = noise.hills();
        proven(&Cost::new(&friction).moves(Moves::Sixteen).heuristic(heuristic), noise.middle(), Place::TopLeft);
    }

    #[test]
    fn boats_on_rising_water(noise in square(), moves in moves(), corners in corners()) {
        let bed = noise.hills();
        proven(&Tide::new(&bed).rise(0.02).moves(moves).corners(corners), noise.middle(), Place::TopLeft);
    }

    /// There are more bands than are joined in one step, and the edge is found in bands too.
    #[test]
    fn floods_from_the_edge(noise in noise(1025..1060, 1024..1050), ridge: bool) {
        let heights = noise.hills();
        let answer = proven(&Flood::new(&heights).ridge(ridge), Place::Edge, noise.middle());
        let cells = (0..noise.rows).flat_map(|row| (0..noise.cols).map(move |col| Cell { row, col }));
        let is_at_the_edge = |&Cell { row, col }: &Cell| {
            let around = [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)];
            heights.get((row, col)).is_some() && around.into_iter().any(|next| heights.get(next).is_none())
        };
        assert!(cells.filter(is_at_the_edge).eq(answer.starts));
    }

    /// Rows are too short to be worked on one by one, or just long enough.
    #[test]
    fn floods_of_narrow_grids(noise in noise(9..3000, 1..2), moves in moves()) {
        for cols in 1..10 {
            let heights = Noise { cols, ..noise }.grid(|row, col| noise.at(row * 10, col));
            proven(&Flood::new(&heights).moves(moves), Place::Top, Place::Bottom);
        }
    }

    /// From its second journey on, a rule looks up each pair of a start and a goal, unless there are too many.
    #[test]
    fn floods_between_many_pairs(noise in noise(50..90, 1..2), moves in moves()) {
        for cols in [64, 65] {
            let noise = Noise { cols, ..noise };
            let heights = noise.grid(|row, col| noise.at(row, col));
            let rule = Flood::new(&heights).moves(moves);
            let (prepared, query) = (rule.prepare().unwrap(), Query::new(Place::Top).to(Place::Bottom).verify(true));
            assert!(prepared.solve_all(&[query.clone(), query]).into_iter().all(|answer| answer.unwrap().verified));
        }
    }

    /// The first pass and the last are shared among threads.
    #[test]
    fn jumps_over_scattered_stones(
        noise in noise(1450..1480, 1450..1480), moves in moves(), reach in select(vec![Reach::Diamond, Reach::Disc]),
    ) {
        let ground = noise.grid(|row, col| f64::from(noise.at(row, col) < 0.2));
        proven(&Jump::new(&ground).gap(4).reach(reach).moves(moves), Place::Top, Place::Bottom);
    }
}

proptest! {
    #![proptest_config(config(2))]

    #[test]
    fn walks_over_steep_ground(noise in square(), reverse: bool) {
        let heights = noise.hills().with_spacing(&Spacing::metres(4.0, 3.0)).unwrap();
        let slowdown = noise.grid(|row, col| 1.0 + noise.at(col, row));
        let rule = Cost::new(&heights).walk(true).moves(Moves::Four).slowdown(&slowdown).reverse(reverse);
        proven(&rule, noise.middle(), Place::Top);
    }

    #[test]
    fn walkers_on_rising_water(noise in square(), corners in corners()) {
        let bed = noise.hills();
        let rule = Tide::new(&bed).on_foot(true).rise(0.02).corners(corners).moves(Moves::Eight);
        proven(&rule, Place::Left, Place::Right);
        assert!(rule.solve(&Query::without_start().to(Place::Right).last_safe(true).verify(true)).unwrap().verified);
    }

    #[test]
    fn boats_under_a_table(noise in square()) {
        let table = TideTable::new(vec![0.0, 300.0, 600.0, 900.0], vec![9.0, 22.0, 9.0, 30.0], Curve::Cosine).unwrap();
        proven(&Passage::new(&noise.hills(), &table, 0.0, 2.0), Place::Left, Place::Right);
    }

    /// The first cell of each product leads to the next product, and the others lead back. That makes one long chain, in
    /// a graph that is too large for the cache and is built in many windows.
    #[test]
    fn teleports_along_a_chain(noise in noise(540..560, 540..560)) {
        let product = |cell: usize| (cell / noise.cols + 1) * (cell % noise.cols + 1);
        let mut cells = Vec::from_iter(0..noise.rows * noise.cols);
        cells.sort_by_key(|&cell| product(cell));
        let mut groups = cells.chunk_by(|&a, &b| product(a) == product(b)).peekable();
        let mut numbers = vec![1; cells.len()];
        while let Some(group) = groups.next() {
            group.iter().for_each(|&cell| numbers[cell] = (noise.at(0, cell) * product(cell) as f64) as i32);
            numbers[group[0]] = groups.peek().map_or(1, |next| product(next[0]) as i32);
        }
        let room = Grid::new(noise.rows, noise.cols, numbers).unwrap();
        let answer = proven(&Teleport::new(&room), Place::TopLeft, Place::BottomRight);
        assert!(answer.route.unwrap().value() > Some(50_000.0));
    }
}
