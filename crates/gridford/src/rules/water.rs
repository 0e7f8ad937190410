//! When a cell is open under a tide table.

use crate::real::Real;
use crate::runtime::soft;
use crate::tide_table::{Curve, TideTable, extremes};

/// No allowance is greater than this, in the unit of the heights. It covers `f32` on the highest lakes.
const GREATEST_ALLOWANCE: f64 = 2.5e-4;

/// By how much a depth that is exactly enough in decimals can fall short in binary, if it comes from numbers that
/// add up to `size`. Any of them may have been an `f32`.
#[inline(always)]
pub(super) fn allowance<R: Real>(size: R) -> R {
    let (allowance, greatest) = (size * size.alike(f32::EPSILON.into()), size.alike(GREATEST_ALLOWANCE));
    allowance.if_at_most(greatest, allowance, greatest)
}

/// The first and the last moment of a span of time in which a cell is open (Phillips and Likhachev 2011).
pub(crate) type SafeInterval = (f64, f64);

/// The rows of a table that a journey can meet. A walker's levels are negated, so that higher is always better.
pub(crate) struct LevelSeries {
    /// Seconds since the departure. The first is 0 or less.
    pub times: Vec<f64>,
    pub levels: Vec<f64>,
    curve: Curve,
    sign: f64,
    /// The depth at which a cell opens, and the one below which it closes. That is less by the allowance.
    need: f64,
    least: f64,
    /// The depth whose passing gives the time at which a cell closes.
    closing: f64,
    /// The first row, those at which the level turns, and the last.
    pub turns: Vec<usize>,
    /// The lowest level and the highest.
    pub extremes: [f64; 2],
}

impl LevelSeries {
    /// The rows from `depart` until more than `until` seconds later, if the table goes so far.
    pub(super) fn new(
        table: &TideTable,
        depart: f64,
        until: f64,
        on_foot: bool,
        [need, least]: [f64; 2],
    ) -> Self {
        let sign = if on_foot { -1.0 } else { 1.0 };
        let rows = table.row_before(depart)..=table.row_before(depart + until.max(0.0) + 1.0) + 1;
        let mut times = soft::collect(table.times[rows.clone()].iter().map(|time| time - depart));
        let levels = soft::collect(table.levels(on_foot)[rows].iter().map(|level| sign * level));
        part_equal_times(&mut times, &levels);
        let rises_after = |row: usize| levels[row + 1] > levels[row];
        let is_a_turn =
            |&row: &usize| row == 0 || row + 1 == levels.len() || rises_after(row - 1) != rises_after(row);
        let turns = soft::collect((0..levels.len()).filter(is_a_turn));
        let extremes = extremes(&levels);
        Self { times, levels, curve: table.curve, sign, need, least, closing: least, turns, extremes }
    }

    /// For times that are shown: cells close when the depth is just what is needed, with no allowance.
    pub fn closing_exactly(self) -> Self {
        Self { closing: self.need, ..self }
    }

    /// Whether a cell of `height` is open at one of `levels`.
    #[inline(always)]
    pub fn is_enough(&self, level: f64, height: f64) -> bool {
        level - self.sign * height >= self.least
    }

    #[inline(always)]
    pub fn ever_open(&self, height: f64) -> bool {
        self.is_enough(self.extremes[1], height)
    }

    #[inline(always)]
    pub fn never_closes(&self, height: f64) -> bool {
        self.is_enough(self.extremes[0], height)
    }

    /// All that [`Self::ever_open`] and [`Self::never_closes`] depend on.
    pub fn range_and_depth(&self) -> [f64; 4] {
        [self.extremes[0], self.extremes[1], self.sign, self.least]
    }

    /// The level below which a cell is closed, and the one from which it is open. They differ by the allowance.
    pub fn levels_that_open(&self, height: f64) -> [f64; 2] {
        [self.least, self.need].map(|depth| self.sign * height + depth)
    }

    /// The most that the level rises in a second. It is enormous if the table has a gap.
    pub fn fastest_rise(&self) -> f64 {
        let slope =
            |row: usize| (self.levels[row] - self.levels[row - 1]) / (self.times[row] - self.times[row - 1]);
        let steepest = if self.curve == Curve::Linear { 1.0 } else { std::f64::consts::FRAC_PI_2 };
        steepest * (1..self.times.len()).map(slope).fold(0.0, f64::max)
    }

    #[inline(always)]
    pub fn is_open(&self, row: usize, height: f64) -> bool {
        self.is_enough(self.levels[row], height)
    }

    /// The moment at which a cell opens between `row` and the next. It is never that of `row`.
    #[inline(always)]
    pub fn opening(&self, row: usize, height: f64) -> f64 {
        self.passing(row, height, self.need).max(self.times[row].next_up()).min(self.times[row + 1])
    }

    /// The moment at which a cell closes between `row` and the next. It is never that of the next.
    #[inline(always)]
    pub fn closing(&self, row: usize, height: f64) -> f64 {
        self.passing(row, height, self.closing).min(self.times[row + 1].next_down()).max(self.times[row])
    }

    /// When the water over a cell passes `depth`, or comes nearest to it, between `row` and the next.
    #[inline(always)]
    fn passing(&self, row: usize, height: f64, depth: f64) -> f64 {
        let [before, after] = [row, row + 1].map(|row| (self.levels[row] - self.sign * height) - depth);
        let change = (before / (before - after)).greater(0.0).lesser(1.0);
        self.times[row] + self.curve.time_for(change) * (self.times[row + 1] - self.times[row])
    }

    /// The intervals of a cell that do not end before time 0, in order. NoData has none.
    pub fn safe_intervals(&self, height: f64) -> Vec<SafeInterval> {
        let mut intervals = Vec::new();
        let mut opened = self.is_open(0, height).then_some(self.times[0]);
        for run in
            self.turns.windows(2).filter(|run| self.is_open(run[0], height) != self.is_open(run[1], height))
        {
            let as_before = |&level: &f64| self.is_enough(level, height) == opened.is_some();
            let row = run[0] + self.levels[run[0]..run[1]].partition_point(as_before) - 1;
            match opened.take() {
                Some(opened) => intervals.push((opened, self.closing(row, height))),
                None => opened = Some(self.opening(row, height)),
            }
        }
        intervals.extend(opened.map(|opened| (opened, self.times[self.times.len() - 1])));
        intervals.retain(|&(_, closes)| closes >= 0.0);
        intervals
    }
}

/// Makes the steps at the ends of gaps into the steepest of slopes. The rows that were read keep their times.
fn part_equal_times(times: &mut [f64], levels: &[f64]) {
    let mut row = 0;
    for run in times.chunk_by_mut(|a, b| a == b) {
        match run {
            [before, _, after] => (*before, *after) = (before.next_down(), after.next_up()),
            [before, _] if levels[row] < levels[row + 1] => *before = before.next_down(),
            [_, after] => *after = after.next_up(),
            _ => {}
        }
        row += run.len();
    }
}

/// The times that are in both of two ordered lists.
pub(crate) fn intersection(one: &[SafeInterval], other: &[SafeInterval]) -> Vec<SafeInterval> {
    let mut shared = Vec::new();
    for &(opens, closes) in one {
        let overlapping = other[other.partition_point(|interval| interval.1 < opens)..].iter();
        shared.extend(
            overlapping
                .take_while(|interval| interval.0 <= closes)
                .map(|interval| (opens.max(interval.0), closes.min(interval.1))),
        );
    }
    shared
}
