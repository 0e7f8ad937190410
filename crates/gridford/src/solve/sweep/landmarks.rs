//! Lower bounds from the fields of a few landmarks (Goldberg and Harrelson 2005).
//!
//! No way between two cells costs less than the difference of their costs from a landmark, or of those to it. Each field
//! is cut off at one height and rounded down to 15 bits, which keeps that true but for one level. A cell's levels lie
//! side by side, so a bound takes one look at memory.

use super::medium::SAFE_PRICES;
use crate::cell::{Cell, Shape};
use crate::runtime::{interrupt, memory, soft};
use crate::solve::scattered;

/// The fields that fill a vector.
const GROUP: usize = 8;
pub(in crate::solve) const MOST_GROUPS: usize = 4;
type LevelGroup = [i16; GROUP];

/// The level that rounding down can lose, and far more than the rounding of a field's sums can.
const SLACK: f64 = 1.05;
/// The cells among which landmarks are chosen.
const SAMPLES: usize = 1 << 14;
/// So many cells are tried for one that reaches much of the grid.
const SEEDS: usize = 3;

pub(in crate::solve) struct Landmarks {
    shape: Shape,
    groups: usize,
    levels: Vec<LevelGroup>,
    /// The cost of one level.
    pub(super) unit: f64,
    /// If so, the even fields are from a landmark, and the odd ones to it.
    is_directed: bool,
}

/// What the landmarks know of the way to some goals.
pub(super) struct LandmarkBound<'l> {
    landmarks: &'l Landmarks,
    /// For each field, the least and the greatest level of a goal.
    spans: [[LevelGroup; 2]; MOST_GROUPS],
}

impl Landmarks {
    pub fn bytes(shape: Shape, groups: usize) -> usize {
        shape.cells().saturating_mul(groups * size_of::<LevelGroup>())
    }

    /// `field` gives the costs from a cell that `is_open`, or with `true` those to it. `None` if they are no use.
    pub fn new(
        shape: Shape,
        groups: usize,
        is_directed: bool,
        is_open: &dyn Fn(usize) -> bool,
        field: &dyn Fn(usize, bool) -> Vec<f64>,
    ) -> Option<Self> {
        let (cells, mut costs) = mainland(shape, is_open, field);
        // The few dearest cells may cost any amount, and must not take the precision from all the others.
        costs.sort_unstable_by(f64::total_cmp);
        let unit = 2.5 * costs.get(costs.len() * 19 / 20)? / f64::from(i16::MAX);
        SAFE_PRICES.contains(&unit).then_some(())?;

        let (ways, per_unit) = (1 + usize::from(is_directed), unit.recip());
        let mut levels = memory::zeros::<LevelGroup>(shape.cells() * groups);
        let chosen = around_the_rim(shape, groups * GROUP / ways, &cells);
        for number in 0..groups * GROUP {
            let costs = field(shape.index(cells[chosen[number / ways]]), number % ways == 1);
            for (seen, (levels, cost)) in levels.chunks_exact_mut(groups).zip(costs).enumerate() {
                interrupt::poll_at(seen);
                // An unreached cell is NaN, and takes the highest level.
                levels[number / GROUP][number % GROUP] = (cost * per_unit).min(i16::MAX.into()) as i16;
            }
        }
        Some(Self { shape, groups, levels, unit, is_directed })
    }

    fn of(&self, cell: usize) -> &[LevelGroup] {
        &self.levels[cell * self.groups..][..self.groups]
    }

    pub(super) fn towards(&self, goals: &[usize]) -> LandmarkBound<'_> {
        let mut spans = [[[i16::MAX; GROUP], [0; GROUP]]; MOST_GROUPS];
        for &goal in goals {
            for ([least, greatest], levels) in spans.iter_mut().zip(self.of(goal)) {
                *least = std::array::from_fn(|at| least[at].min(levels[at]));
                *greatest = std::array::from_fn(|at| greatest[at].max(levels[at]));
            }
        }
        // A cost from a landmark bounds only a way that leads away from it, and a cost to it only one that comes nearer.
        for [least, greatest] in spans.iter_mut().filter(|_| self.is_directed) {
            (0..GROUP).step_by(2).for_each(|from| (greatest[from], least[from + 1]) = (i16::MAX, 0));
        }
        LandmarkBound { landmarks: self, spans }
    }
}

impl LandmarkBound<'_> {
    /// No way from `cell` to a goal costs less than so many levels. It may be negative.
    #[inline(never)]
    pub fn levels_from(&self, cell: Cell) -> f64 {
        let mut most = [0; GROUP];
        for (levels, [least, greatest]) in
            self.landmarks.of(self.landmarks.shape.index(cell)).iter().zip(&self.spans)
        {
            for at in 0..GROUP {
                most[at] = (least[at] - levels[at]).max(levels[at] - greatest[at]).max(most[at]);
            }
        }
        f64::from(most.into_iter().fold(0, i16::max)) - SLACK
    }
}

/// Scattered cells that one near the middle reaches, and their costs from it.
fn mainland(
    shape: Shape,
    is_open: &dyn Fn(usize) -> bool,
    field: &dyn Fn(usize, bool) -> Vec<f64>,
) -> (Vec<Cell>, Vec<f64>) {
    let mut left = soft::collect(scattered(shape, SAMPLES).filter(|&cell| is_open(cell)));
    let (middle, mut best) = (Cell { row: shape.rows / 2, col: shape.cols / 2 }, (Vec::new(), Vec::new()));
    for _ in 0..SEEDS {
        let seed = left.iter().min_by_key(|&&cell| apart(shape.cell(cell), middle));
        let Some(&seed) = seed.filter(|_| left.len() > best.0.len()) else { break };
        let costs = field(seed, false);
        let reached = left.extract_if(.., |cell| !costs[*cell].is_nan());
        let found: (Vec<_>, Vec<_>) = reached.map(|cell| (shape.cell(cell), costs[cell])).unzip();
        best = if found.0.len() > best.0.len() { found } else { best };
    }
    best
}

/// Which of some `cells` lie nearest to so many points, spaced evenly around the grid. A landmark serves best the
/// journeys that lead straight towards it or away.
pub(in crate::solve) fn around_the_rim(shape: Shape, count: usize, cells: &[Cell]) -> Vec<usize> {
    let (last_row, last_col, each_side) = (shape.rows - 1, shape.cols - 1, count.div_ceil(4));
    let nearest = |number: usize| {
        let [down, across] = [last_row, last_col].map(|last| last * (number / 4) / each_side);
        let points = [(0, across), (down, last_col), (last_row, last_col - across), (last_row - down, 0)];
        (0..cells.len()).min_by_key(|&at| apart(cells[at], points[number % 4].into()))
    };
    (0..count).filter_map(nearest).collect()
}

/// The square of the distance.
fn apart(one: Cell, other: Cell) -> u64 {
    (one.row.abs_diff(other.row) as u64).pow(2) + (one.col.abs_diff(other.col) as u64).pow(2)
}
