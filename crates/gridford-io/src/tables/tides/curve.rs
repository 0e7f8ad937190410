//! What the rows say of the water between them: the curve that joins them, and where there are gaps.

use gridford::Curve;

use super::series::TideRow;
use crate::units::{DAY, HOUR};

/// Among even steps, one lost row doubles a step. So does a lost high or low.
const ONE_LOST: f64 = 1.5;

/// Among uneven plain readings, only a step this much longer than most is a gap.
const UNEVEN: f64 = 2.5;

/// From one high to the next, where there are two a day.
const TIDE: f64 = 12.42 * HOUR;

/// A lost high and low add a whole tide to a step, so that it lasts at least this many.
const TWO_LOST: f64 = 1.25;

/// The tide turns about every six hours. Rows that are mostly closer than this are plain readings.
const SHORTEST_TURN: f64 = 4.0 * HOUR;

/// But a quick flood, or a double high, may be this short if every row is a turn.
const QUICKEST_TURN: f64 = 3.0 * HOUR;

/// Rows that are usually further apart than this may be highs alone, which also rise and fall in turn.
const LONGEST_SURE_TURN: f64 = 9.0 * HOUR;

/// Even a tide with one high a day has it again within this time.
const LONGEST_TIDE: f64 = 26.0 * HOUR;

/// There must be two rows or more, in order, with those whose level is missing.
pub(super) fn curve_and_gaps(rows: &[TideRow]) -> (Option<Curve>, Vec<(f64, f64)>) {
    let steps = Vec::from_iter(rows.windows(2).map(|pair| pair[1].time - pair[0].time));
    let usual = *steps.clone().select_nth_unstable_by((steps.len() - 1) / 2, f64::total_cmp).1;
    let is_marked = rows.iter().all(|row| row.level.is_nan() || row.turn.is_some());
    let sampling = Sampling { rows, steps, usual, is_marked };
    (sampling.curve(), sampling.gaps())
}

struct Sampling<'r> {
    rows: &'r [TideRow],
    /// The time from each row to the next.
    steps: Vec<f64>,
    /// The median step.
    usual: f64,
    /// Whether each reading is marked as a high or a low.
    is_marked: bool,
}

impl Sampling<'_> {
    /// A cosine for highs and lows, a line for plain readings, and `None` if they could be either.
    fn curve(&self) -> Option<Curve> {
        if self.is_marked {
            return Some(Curve::Cosine);
        }
        let levels = Vec::from_iter(self.rows.iter().map(|row| row.level).filter(|level| !level.is_nan()));
        let (only_rises, only_falls) = (levels.is_sorted(), levels.iter().rev().is_sorted());
        let (is_level, is_one_way) = (only_rises && only_falls, only_rises || only_falls);
        // One level is still water, unless it comes once a tide, as equal highs do.
        let is_still = is_level && (self.usual / TIDE - 1.0).abs() > 0.02;
        if !self.may_be_turns() || is_still || (is_one_way && self.usual > LONGEST_TIDE) {
            return Some(Curve::Linear);
        }
        if self.turns().next().is_none() || self.usual > LONGEST_SURE_TURN {
            None
        } else if self.turns().all(|turns| turns) {
            Some(Curve::Cosine)
        } else {
            is_one_way.then_some(Curve::Linear)
        }
    }

    /// The steps between readings that hold a missing or suspect one, are too long, or lack a high or low.
    fn gaps(&self) -> Vec<(f64, f64)> {
        let readings = Vec::from_iter((0..self.rows.len()).filter(|&row| !self.rows[row].level.is_nan()));
        let is_an_end = |row: &usize| [readings.first(), readings.last()].contains(&Some(row));
        let bounds = readings.iter().copied().filter(|row| !self.rows[*row].is_suspect || is_an_end(row));
        let (longest, may_lack_a_turn) = (self.longest_step(), !self.is_marked && self.may_be_turns());
        let gap = |(from, to): (usize, usize)| {
            let (a, b) = (self.rows[from], self.rows[to]);
            let is_gap = to > from + 1
                || a.is_suspect
                || b.is_suspect
                || b.time - a.time > longest
                || (a.turn.is_some() && a.turn == b.turn)
                || (may_lack_a_turn && self.lacks_a_turn_after(from));
            is_gap.then_some((a.time, b.time))
        };
        bounds.clone().zip(bounds.skip(1)).filter_map(gap).collect()
    }

    /// Whether the rows are hours apart. A flood may be very short, so a third of the steps will do.
    fn may_be_turns(&self) -> bool {
        let are_apart = |least: f64| {
            let long = self.steps.iter().filter(|&&step| step >= least).count();
            long >= 2 && 3 * long >= self.steps.len()
        };
        self.usual >= SHORTEST_TURN
            || are_apart(SHORTEST_TURN)
            || (are_apart(QUICKEST_TURN) && self.turns().all(|turns| turns))
    }

    fn turns(&self) -> impl Iterator<Item = bool> {
        (1..self.rows.len()).filter_map(|row| self.turns_at(row))
    }

    /// Whether the level turns at a row, if it and its neighbours have one. Two equal levels are a turn.
    fn turns_at(&self, row: usize) -> Option<bool> {
        let [before, level, after] =
            [row.checked_sub(1)?, row, row + 1].map(|row| self.rows.get(row).map(|it| it.level));
        let product = (level? - before?) * (after? - level?);
        (!product.is_nan()).then_some(product <= 0.0)
    }

    /// Whether a step between unmarked rows is long, and is not shown to join a high and a low.
    fn lacks_a_turn_after(&self, row: usize) -> bool {
        let (a, b) = (self.rows[row], self.rows[row + 1]);
        let turns_twice =
            a.level != b.level && [row, row + 1].map(|row| self.turns_at(row)) == [Some(true); 2];
        b.time - a.time > ONE_LOST * self.usual.max(0.5 * TIDE) && !turns_twice
    }

    fn longest_step(&self) -> f64 {
        let even = self.steps.iter().filter(|&step| (step / self.usual - 1.0).abs() < 0.01).count();
        if self.is_marked {
            (TWO_LOST * self.period()).min(DAY)
        } else if 3 * even >= 2 * self.steps.len() {
            ONE_LOST * self.usual
        } else if self.may_be_turns() {
            TWO_LOST * self.period()
        } else {
            UNEVEN * self.usual
        }
    }

    /// The time from high to high, or low to low. Gaps lengthen many of those, so it is the lower quartile.
    fn period(&self) -> f64 {
        let mut periods = Vec::from_iter(self.rows.windows(3).map(|rows| rows[2].time - rows[0].time));
        periods.sort_unstable_by(f64::total_cmp);
        // A double high is no tide of its own. But a table in seconds may be of a tank.
        let least = if self.may_be_turns() { TIDE } else { 0.0 };
        periods.get(periods.len().saturating_sub(1) / 4).map_or(TIDE, |period| period.max(least))
    }
}
