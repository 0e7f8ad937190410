//! What the rows of a table say of the water between them: the curve that joins them, and where there are gaps.

use gridford::Curve;

use super::duration::{DAY, HOUR};
use super::series::Row;

/// Among even steps, one lost row doubles a step. So does a lost high or low.
const ONE_LOST: f64 = 1.5;

/// Among uneven steps, such as those of highs and lows, a lost high and low triple one.
const TWO_LOST: f64 = 2.5;

/// The tide turns about every six hours. Rows that are usually closer than this are plain readings.
const SHORTEST_TURN: f64 = 4.0 * HOUR;

/// Rows that are usually further apart than this may be highs alone, which also rise and fall in turn.
const LONGEST_SURE_TURN: f64 = 9.0 * HOUR;

/// Even a tide with one high a day has it again within this time.
const LONGEST_TIDE: f64 = 26.0 * HOUR;

/// A table's rows in order, with those whose level is missing.
pub(super) struct Shape<'r> {
    rows: &'r [Row],
    /// The median step.
    usual: f64,
}

impl<'r> Shape<'r> {
    /// There must be two rows or more.
    pub fn of(rows: &'r [Row]) -> Self {
        let mut steps = Vec::from_iter(rows.windows(2).map(|pair| pair[1].time - pair[0].time));
        let middle = (steps.len() - 1) / 2;
        Self { rows, usual: *steps.select_nth_unstable_by(middle, f64::total_cmp).1 }
    }

    /// A cosine for highs and lows, a line for plain readings, and `None` if they could be either.
    pub fn curve(&self) -> Option<Curve> {
        if self.is_marked() {
            return Some(Curve::Cosine);
        }
        let levels = Vec::from_iter(self.readings().map(|row| row.level));
        let (only_rises, only_falls) = (levels.is_sorted(), levels.iter().rev().is_sorted());
        if !self.may_be_turns() || (only_rises && only_falls) {
            return Some(Curve::Linear);
        }
        let turns = Vec::from_iter((1..self.rows.len()).filter_map(|row| self.turns_at(row)));
        if turns.is_empty() || self.usual > LONGEST_SURE_TURN {
            None
        } else if turns.contains(&false) {
            (only_rises || only_falls).then_some(Curve::Linear)
        } else {
            Some(Curve::Cosine)
        }
    }

    /// The spans between neighbouring readings that hold a missing or suspect one, are too long, or lack a high or low.
    pub fn gaps(&self) -> Vec<(f64, f64)> {
        let readings = Vec::from_iter((0..self.rows.len()).filter(|&row| !self.rows[row].level.is_nan()));
        let is_an_end = |row: &usize| [readings.first(), readings.last()].contains(&Some(row));
        let bounds = readings.iter().copied().filter(|row| !self.rows[*row].is_suspect || is_an_end(row));
        let (longest, may_lack_a_turn) = (self.longest_step(), !self.is_marked() && self.may_be_turns());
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

    fn readings(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| !row.level.is_nan())
    }

    fn is_marked(&self) -> bool {
        self.readings().all(|row| row.turn.is_some())
    }

    fn may_be_turns(&self) -> bool {
        (SHORTEST_TURN..=LONGEST_TIDE).contains(&self.usual)
    }

    /// Whether the level turns at a row, if it and both its neighbours have one. Two equal levels count as a turn.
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
        b.time - a.time > ONE_LOST * self.usual && !turns_twice
    }

    fn longest_step(&self) -> f64 {
        if self.is_marked() {
            return (TWO_LOST * self.usual).min(DAY);
        }
        let is_usual = |pair: &&[Row]| ((pair[1].time - pair[0].time) / self.usual - 1.0).abs() < 0.01;
        let is_even = 3 * self.rows.windows(2).filter(is_usual).count() >= 2 * (self.rows.len() - 1);
        self.usual * if is_even { ONE_LOST } else { TWO_LOST }
    }
}
