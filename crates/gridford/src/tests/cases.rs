//! Random grids, places and options.

use std::fmt::Debug;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRng};

use crate::rules::{NumberedStart, RuleSpec, Task};
use crate::{Corners, Cost, Grid, Ground, Moves, Reach, SlopeModel, SlopeTable, Spacing, WalkUnit};

/// Seeded, so that a failure comes back. `PROPTEST_CASES` asks for a longer run.
pub fn config(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |text| text.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// Small shapes, single rows and columns, and sides around each size at which the solvers change gear.
pub fn shapes() -> impl Strategy<Value = (usize, usize)> {
    let awkward = || select(vec![7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65]);
    prop_oneof![
        4 => (1..7_usize, 1..7_usize),
        1 => (Just(1), 1..140_usize),
        1 => (1..140_usize, Just(1)),
        2 => (1..12_usize, awkward()),
        2 => (awkward(), 1..12_usize),
        1 => (awkward(), awkward()),
    ]
}

fn unit(rng: &mut TestRng) -> f64 {
    f64::from(rng.next_u32()) / 4_294_967_296.0
}

/// Stores `values` in one of the types that can hold them, with NoData as NaN or as a declared value.
fn stored((rows, cols): (usize, usize), values: Vec<f64>, rng: &mut TestRng) -> Grid<'static> {
    let fits = |low: f64, high: f64| {
        values.iter().all(|v| v.is_nan() || (v.fract() == 0.0 && (low..high).contains(v)))
    };
    let marked = |nodata: f64| values.iter().map(move |&value| if value.is_nan() { nodata } else { value });
    let (grid, nodata) = match rng.next_u32() % 7 {
        0 if fits(0.0, 255.0) => {
            (Grid::new(rows, cols, marked(255.0).map(|v| v as u8).collect::<Vec<_>>()), 255.0)
        }
        1 if fits(0.0, 6e4) => {
            (Grid::new(rows, cols, marked(6e4).map(|v| v as u16).collect::<Vec<_>>()), 6e4)
        }
        2 if fits(-3e4, 3e4) => {
            (Grid::new(rows, cols, marked(3e4).map(|v| v as i16).collect::<Vec<_>>()), 3e4)
        }
        3 if fits(-2e9, 2.2e9) => {
            (Grid::new(rows, cols, marked(-2.1e9).map(|v| v as i32).collect::<Vec<_>>()), -2.1e9)
        }
        4 => (Grid::new(rows, cols, marked(-3.4e38).map(|v| v as f32).collect::<Vec<_>>()), -3.4e38),
        5 => (Grid::new(rows, cols, values.iter().map(|&v| v as f32).collect::<Vec<_>>()), f64::NAN),
        _ => (Grid::new(rows, cols, values.clone()), f64::NAN),
    };
    grid.unwrap().with_nodata(nodata)
}

fn filled(
    shape: (usize, usize),
    rng: &mut TestRng,
    value: impl Fn(f64, usize, usize) -> f64,
) -> Grid<'static> {
    let nodata = [0.0, 0.0, 0.05, 0.35][rng.next_u32() as usize % 4];
    let cell = |index| {
        if unit(rng) < nodata { f64::NAN } else { value(unit(rng), index / shape.1, index % shape.1) }
    };
    stored(shape, (0..shape.0 * shape.1).map(cell).collect(), rng)
}

/// Plateaus, noise, hills, both zeros, and the ends of the ranges.
pub fn heights() -> impl Strategy<Value = Grid<'static>> {
    (shapes(), 0..10).prop_perturb(|(shape, kind), mut rng| {
        filled(shape, &mut rng, |chance, row, col| match kind {
            0 => 3.0,
            1 => (chance * 3.0).floor(),
            2 => (chance * 40.0).floor(),
            3 => (chance * 60.0).floor() - 30.0,
            4 => chance * 50.0 - 10.0,
            5 => (row as f64 / 3.0).sin() * 9.0 + (col as f64 / 4.0 + row as f64 / 7.0).cos() * 9.0 + chance,
            6 => [0.0, -0.0, 1.0, -1.0][(chance * 4.0) as usize],
            7 => [0.0, 5.0, 2e9, 2_147_483_646.0, 2_147_483_647.0][(chance * 5.0) as usize],
            8 => [0.0, 0.5, 9.007_199_254_740_99e15, 1e17, 3e38, -3e38][(chance * 6.0) as usize],
            _ => 200.0 - (row + col) as f64 * chance,
        })
    })
}

/// Heights, and perhaps a slowdown or flooding times of their size.
pub fn heights_and_a_layer() -> impl Strategy<Value = (Grid<'static>, Option<Grid<'static>>)> {
    heights().prop_flat_map(|heights| {
        let shape = (heights.rows(), heights.cols());
        (Just(heights), prop::option::of(frictions_of(shape)))
    })
}

/// Even ground, zeros, barriers, walls, hills, and the ends of the ranges.
pub fn frictions() -> impl Strategy<Value = Grid<'static>> {
    shapes().prop_flat_map(frictions_of)
}

pub fn frictions_of(shape: (usize, usize)) -> impl Strategy<Value = Grid<'static>> {
    (0..10).prop_perturb(move |kind, mut rng| {
        filled(shape, &mut rng, |chance, row, col| match kind {
            0 => 0.3,
            1 => 0.0,
            2 => (chance * 3.0).floor(),
            3 => 1.0 + (chance * 9.0).floor(),
            4 => chance * 2.0,
            5 => [1e-6, 1e9][(chance * 2.0) as usize],
            6 => [1.0, -0.0, 2.5, f64::INFINITY][(chance * 4.0) as usize],
            7 => [1.0, 1e17, 1e38, 1e308, 1e-320, 0.0][(chance * 6.0) as usize],
            8 if row % 2 == 1 && (col + row * 5) % 23 != 0 => 500.0,
            _ => 2.0 + (row as f64 / 5.0).sin() * (col as f64 / 7.0).cos() + chance / 9.0,
        })
    })
}

/// Even friction among scattered barriers and long walls, with sides around each word of bits.
pub fn even_ground() -> impl Strategy<Value = Grid<'static>> {
    let side = || select(vec![1, 2, 5, 11, 20, 56, 57, 58, 63, 64, 65, 127, 128, 130]);
    let shape = (side(), side())
        .prop_map(|(rows, cols)| if rows * cols > 4200 { (rows, cols / 8) } else { (rows, cols) });
    (shape, select(vec![0.0, 0.01, 0.1, 0.25, 0.45]), 0..8, select(vec![1.0, 1.0, 0.1, 0.0])).prop_perturb(
        |((rows, cols), share, walls, friction), mut rng| {
            let mut values = Vec::from_iter(
                (0..rows * cols).map(|_| if unit(&mut rng) < share { f64::NAN } else { friction }),
            );
            for _ in 0..walls {
                let (first, stride) =
                    (rng.next_u32() as usize, [1, cols, cols + 1][rng.next_u32() as usize % 3]);
                (0..rng.next_u32() as usize % 40)
                    .for_each(|at| values[(first + at * stride) % (rows * cols)] = f64::INFINITY);
            }
            Grid::new(rows, cols, values).unwrap()
        },
    )
}

/// The grid with square, oblong, rotated or sheared cells, on the globe from the pole down, or with cells
/// that vary: gently, so that tiles lie within zones, or quickly, and up to an edge of the world.
pub fn spaced(grid: Grid<'static>, kind: usize) -> Grid<'static> {
    let spacing = match kind % 7 {
        0 => Spacing::metres(30.0, 30.0),
        1 => Spacing::metres(0.5, 3.0),
        2 => Spacing::skewed([3.0, 4.0], [4.0, -3.0]),
        3 => Spacing::skewed([1.0, 0.0], [0.9, 0.2]),
        4 => Spacing::globe((0..grid.rows()).map(|row| 90.0 - row as f64 * 0.25).collect(), 1e-3),
        5 => Spacing::varying(grid.rows(), grid.cols(), |[row, col]| {
            Some([[3.0 + 6e-5 * col, 0.0], [6e-5 * row, 2.0 + 3e-5 * row]])
        }),
        _ => Spacing::varying(grid.rows(), grid.cols(), |[row, col]| {
            (row + col < 70.0).then_some([[1.0 + 0.02 * row, 0.0], [0.03 * col - 0.5, 1.5 + 0.01 * col]])
        }),
    };
    grid.with_spacing(&spacing).unwrap()
}

/// Classes 1 and 2 among zeros, from a few stones to nearly solid ground.
pub fn grounds() -> impl Strategy<Value = Grid<'static>> {
    (shapes(), select(vec![0.03, 0.15, 0.4, 0.65, 0.9])).prop_perturb(|(shape, share), mut rng| {
        filled(
            shape,
            &mut rng,
            |chance, _, _| if chance < share { 1.0 + (chance / share * 1.3).floor() } else { 0.0 },
        )
    })
}

/// A few stones or small islands, on a grid that is several long jumps across.
pub fn far_flung_grounds() -> impl Strategy<Value = Grid<'static>> {
    let shape = prop_oneof![
        (30..260_usize, 30..260_usize),
        (1..20_usize, 100..700_usize),
        (100..700_usize, 1..20_usize)
    ];
    (shape, 2..40, 1..4_usize, any::<bool>()).prop_perturb(
        |((rows, cols), islands, side, in_line), mut rng| {
            let mut values = vec![0_u8; rows * cols];
            let (mut row, mut col) = (0, 0);
            for _ in 0..islands {
                // Islands that share a row or a column give the reach `line` something to find.
                let change = if in_line { rng.next_u32() % 2 } else { 2 };
                row = if change == 0 { row } else { rng.next_u32() as usize % rows };
                col = if change == 1 { col } else { rng.next_u32() as usize % cols };
                for (down, right) in (0..side).flat_map(|down| (0..side).map(move |right| (down, right))) {
                    values[(row + down).min(rows - 1) * cols + (col + right).min(cols - 1)] = 1;
                }
            }
            Grid::new(rows, cols, values).unwrap()
        },
    )
}

/// Products, short steps, and numbers that lead nowhere.
pub fn rooms() -> impl Strategy<Value = Grid<'static>> {
    (shapes(), 0..4).prop_perturb(|((rows, cols), kind), mut rng| {
        filled((rows, cols), &mut rng, |chance, _, _| match kind {
            0 => (chance * 5.0).floor(),
            1 => (chance * (rows * cols + 4) as f64).floor() - 1.0,
            2 => (chance * rows as f64).ceil() * ((chance * 1e3).fract() * cols as f64).ceil(),
            _ => [1.0, 2.0, 3.0, 6.0, -2.0, 4_294_967_298.0, 1e30][(chance * 7.0) as usize],
        })
    })
}

/// Avoids every so many cells.
pub fn avoid_some(grid: &mut Grid, every: Option<usize>) {
    let cells = every.map(|every| Vec::from_iter((1..grid.shape().cells()).step_by(every)));
    grid.avoid(&cells.unwrap_or_default());
}

pub fn sometimes<T: Clone + Debug>(strategy: impl Strategy<Value = T>) -> impl Strategy<Value = Option<T>> {
    prop::option::weighted(0.3, strategy)
}

pub fn moves() -> impl Strategy<Value = Moves> {
    select(vec![Moves::Four, Moves::Eight])
}

pub fn all_moves() -> impl Strategy<Value = Moves> {
    select(vec![Moves::Four, Moves::Eight, Moves::Eight, Moves::Sixteen])
}

pub fn corners() -> impl Strategy<Value = Corners> {
    select(vec![Corners::Any, Corners::One, Corners::Both])
}

/// The named models, and tables with steps that are free, closed, or legal one way only.
pub fn models() -> impl Strategy<Value = SlopeModel> {
    let tables = [
        SlopeTable::of_speeds(&[(-0.05, 0.5), (0.0, 1.3), (0.4, 0.0), (0.6, 0.2)]),
        SlopeTable::of_costs(
            &[(-9.0, 2.0), (-0.1, 0.0), (0.0, 0.0), (0.01, f64::INFINITY), (0.1, 3.0)],
            WalkUnit::Unnamed,
        ),
    ];
    let named = SlopeModel::NAMED.iter().map(|named| named.1.clone());
    let all = Vec::from_iter(named.chain(tables.map(|table| SlopeModel::Table(table.unwrap()))));
    prop_oneof![1 => Just(SlopeModel::Tobler), 3 => select(all)]
}

/// A walk under the model, at some other speed if it is timed.
pub fn walk<'g>(heights: &'g Grid<'g>, model: SlopeModel, speed: Option<f64>) -> Cost<'g> {
    let speed = speed.filter(|_| model.unit() == WalkUnit::Seconds);
    speed.into_iter().fold(Cost::new(heights).model(model), Cost::speed)
}

pub fn reaches() -> impl Strategy<Value = Reach> {
    select(vec![Reach::Diamond, Reach::Disc, Reach::Square, Reach::Line])
}

pub fn ground_tests() -> impl Strategy<Value = Ground> {
    let others = ["1", "2,1", ">=2", ">0", "<=1", "<1", "!=1"].map(|text| text.parse().unwrap());
    prop_oneof![Just(Ground::Except(0.0)), select(others.to_vec())]
}

/// Starts, goals and a limit, to be fitted to a grid.
#[derive(Clone, Debug)]
pub struct Ends {
    starts: Vec<usize>,
    goals: Vec<usize>,
    max: Option<f64>,
}

pub fn ends() -> impl Strategy<Value = Ends> {
    let some = || {
        prop_oneof![3 => Just(1), 1 => 2..6_usize]
            .prop_flat_map(|n| prop::collection::vec(0..1_usize << 30, n))
    };
    let max = prop_oneof![6 => Just(None), 2 => (-2..50).prop_map(|n| Some(f64::from(n) / 2.0))];
    (some(), some(), max).prop_map(|(starts, goals, max)| Ends { starts, goals, max })
}

impl Ends {
    /// The task and its goals, unless no cell is usable.
    pub fn on(&self, rule: &impl RuleSpec) -> Option<(Task, Vec<usize>)> {
        let usable: Vec<_> =
            (0..rule.grid().shape().cells()).filter(|&cell| rule.obstacle(cell).is_none()).collect();
        let pick = |numbers: &[usize]| numbers.iter().map(|number| usable[number % usable.len()]).collect();
        let max = self.max.and_then(|max| rule.limit(max).ok()).unwrap_or(f64::MAX);
        (!usable.is_empty()).then(|| (Task { starts: pick(&self.starts), max }, pick(&self.goals)))
    }
}

/// The task's starts, of which some share a number.
pub fn numbered(task: &Task) -> Vec<NumberedStart> {
    let number = |(at, &cell): (i32, &usize)| NumberedStart { number: at * 2 / 3, cell };
    (0..).zip(&task.starts).map(number).collect()
}
