//! When a cell is open under a tide table.

use super::Passage;
use crate::tide_table::Curve;

/// The first and the last moment of a time in which a cell is open.
pub(crate) type Spell = (f64, f64);

/// The rows of a table that a journey can meet. For a walker all is upside down, so that higher is always better.
pub(crate) struct Water {
    /// Seconds since the departure. The first is 0 or less.
    pub times: Vec<f64>,
    pub levels: Vec<f64>,
    curve: Curve,
    sign: f64,
    need: f64,
    /// The first row, those at which the level turns, and the last.
    pub turns: Vec<usize>,
}

impl Water {
    /// It goes on beyond `until`, if the table does.
    pub fn new(rule: &Passage, until: f64) -> Self {
        let (table, sign) = (rule.table, if rule.on_foot { -1.0 } else { 1.0 });
        let rows = table.row_before(rule.depart)..=table.row_before(rule.depart + until.max(0.0) + 1.0) + 1;
        let times = Vec::from_iter(table.times[rows.clone()].iter().map(|time| time - rule.depart));
        let levels = Vec::from_iter(table.levels[rows].iter().map(|level| sign * level));
        let rises_after = |row: usize| levels[row + 1] > levels[row];
        let is_a_turn =
            |&row: &usize| row == 0 || row + 1 == levels.len() || rises_after(row - 1) != rises_after(row);
        let turns = (0..levels.len()).filter(is_a_turn).collect();
        Self { times, levels, curve: table.curve, sign, need: rule.need(), turns }
    }

    /// The depth to spare over a cell of `height`, at one of `levels`. The cell is open if it is 0 or more.
    #[inline(always)]
    pub fn spare(&self, level: f64, height: f64) -> f64 {
        (level - self.sign * height) - self.need
    }

    #[inline(always)]
    pub fn is_open(&self, row: usize, height: f64) -> bool {
        self.spare(self.levels[row], height) >= 0.0
    }

    /// The moment at which a cell opens or closes between `row` and the next. It is never that of the closed one.
    #[inline(always)]
    pub fn crossing(&self, row: usize, height: f64) -> f64 {
        let [before, after] = [row, row + 1].map(|row| self.spare(self.levels[row], height));
        let (from, to) = (self.times[row], self.times[row + 1]);
        let time = from + self.curve.time_for(before / (before - after)) * (to - from);
        if before < 0.0 { time.max(from.next_up()).min(to) } else { time.min(to.next_down()).max(from) }
    }

    /// Those that do not end before time 0, in order. NoData has none.
    pub fn spells(&self, height: f64) -> Vec<Spell> {
        let mut spells = Vec::new();
        let mut opened = self.is_open(0, height).then_some(self.times[0]);
        for run in
            self.turns.windows(2).filter(|run| self.is_open(run[0], height) != self.is_open(run[1], height))
        {
            let as_before = |&level: &f64| (self.spare(level, height) >= 0.0) == opened.is_some();
            let time =
                self.crossing(run[0] + self.levels[run[0]..run[1]].partition_point(as_before) - 1, height);
            match opened.take() {
                Some(opened) => spells.push((opened, time)),
                None => opened = Some(time),
            }
        }
        spells.extend(opened.map(|opened| (opened, self.times[self.times.len() - 1])));
        spells.retain(|&(_, closes)| closes >= 0.0);
        spells
    }
}

/// The times that are in both of two ordered lists.
pub(crate) fn both(one: &[Spell], other: &[Spell]) -> Vec<Spell> {
    let mut shared = Vec::new();
    for &(opens, closes) in one {
        let overlapping = other[other.partition_point(|spell| spell.1 < opens)..].iter();
        shared.extend(
            overlapping
                .take_while(|spell| spell.0 <= closes)
                .map(|spell| (opens.max(spell.0), closes.min(spell.1))),
        );
    }
    shared
}
