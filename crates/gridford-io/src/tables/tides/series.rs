//! Times and levels, from a file or from arrays: sorted, and rid of repeats and placeholders.

use std::ops::RangeInclusive;

use super::clock::Clock;
use crate::error::ParseError;
use crate::words::{Message, counted, message, option};

/// Rows that are fewer seconds apart are for the same time.
const SHORTEST_STEP: f64 = 1e-3;

/// Fewer levels than these do not show what range is usual.
const FEWEST_FOR_A_RANGE: usize = 4;
/// Beside fewer, a placeholder must also be this many times as large as any.
const FAR_LARGER: f64 = 10.0;
/// Beside one level or none, only -999, 9999 and the like are placeholders.
const USUAL_LEVELS: RangeInclusive<f64> = -998.0..=999.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    High,
    Low,
}

#[derive(Clone, Copy, Default)]
pub(super) struct TideRow {
    /// Its place in the file, from 1.
    pub number: usize,
    pub time: f64,
    /// NaN for a missing reading.
    pub level: f64,
    pub turn: Option<Turn>,
    /// Whether the level failed its publisher's checks.
    pub is_suspect: bool,
}

/// How a message points at a row. JSON is often one line, and arrays have none.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Numbering {
    Lines,
    Rows,
}

impl Numbering {
    pub fn place(self, number: usize) -> String {
        format!("{} {number}", if self == Self::Lines { "line" } else { "row" })
    }

    pub fn fault(self, number: usize, cause: impl Into<Message>) -> ParseError {
        match self {
            Self::Lines => ParseError::at(number, cause),
            Self::Rows => ParseError::new(message!("row {number}: {}", cause)),
        }
    }
}

pub(super) struct Series {
    pub rows: Vec<TideRow>,
    pub numbering: Numbering,
    pub notes: Vec<Message>,
}

impl Series {
    /// With a row to fill in for each number.
    pub fn blank(numbers: impl Iterator<Item = usize>, numbering: Numbering) -> Self {
        let rows = numbers.map(|number| TideRow { number, ..TideRow::default() }).collect();
        Self { rows, numbering, notes: Vec::new() }
    }

    pub fn readings(&self) -> impl Iterator<Item = &TideRow> {
        self.rows.iter().filter(|row| !row.level.is_nan())
    }

    /// Gauges write -999 or so for a missing reading. -99 cm can be real, so it must also lie far out.
    pub fn drop_placeholders(&mut self) {
        let is_doubtful = |level: f64| {
            let is_nines = || level.abs().to_string().bytes().all(|byte| matches!(byte, b'9' | b'.'));
            level.abs() >= 99.0 && (matches!(level.abs(), 32767.0 | 32768.0) || is_nines())
        };
        let sure = Vec::from_iter(self.readings().map(|row| row.level).filter(|&level| !is_doubtful(level)));
        let (low, high) =
            sure.iter().fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        let (near, far) = (high - low, FAR_LARGER * low.abs().max(high.abs()));
        let usual = match sure.len() {
            FEWEST_FOR_A_RANGE.. => low - near..=high + near,
            2.. => -far..=far,
            _ => USUAL_LEVELS,
        };
        let placeholders =
            self.rows.iter_mut().filter(|row| !usual.contains(&row.level) && is_doubtful(row.level));
        let dropped = Vec::from_iter(placeholders.map(|row| std::mem::replace(&mut row.level, f64::NAN)));
        if let Some(mark) = dropped.first() {
            self.notes
                .push(message!("took {mark} for a missing level, in {}", counted(dropped.len(), "row")));
        }
        let mut kept = self.rows.iter().map(|row| row.level).filter(|_| sure.len() < FEWEST_FOR_A_RANGE);
        if let Some(mark) = kept.find(|&level| is_doubtful(level)) {
            self.notes.push(message!("took {mark} for a true level; if it marks a missing one, write NaN"));
        }
    }

    /// Sorts the rows and drops the repeated ones. At least two are left that have a level.
    pub fn put_in_order(&mut self, clock: &Clock) -> Result<(), ParseError> {
        if let Some(row) = self.rows.iter().find(|row| row.level.is_infinite()) {
            return Err(self
                .numbering
                .fault(row.number, "the level is infinite; write a missing one as NaN"));
        }
        self.rows.sort_by(|a, b| a.time.total_cmp(&b.time).then(a.number.cmp(&b.number)));
        if !self.rows.is_sorted_by_key(|row| row.number) {
            self.notes.push("sorted the rows by time".into());
        }
        self.drop_repeats(clock)?;
        let count = self.readings().count();
        if count < self.rows.len() {
            self.notes.push(message!("the level is missing in {}", counted(self.rows.len() - count, "row")));
        }
        let are_all = |turn| self.readings().all(|row| row.turn == Some(turn));
        let (kind, moves, other) = match count {
            ..2 => {
                let count = counted(count, "time");
                return Err(ParseError::new(format!(
                    "it has a level for {count}, but a tide needs two or more"
                )));
            }
            _ if are_all(Turn::High) => ("highs", "falls", "lows"),
            _ if are_all(Turn::Low) => ("lows", "rises", "highs"),
            _ => return Ok(()),
        };
        let cause = format!("it lists only {kind}, so how far the water {moves} is not known");
        Err(ParseError::new(cause).with_advice(format!("give a table with the {other} too")))
    }

    fn drop_repeats(&mut self, clock: &Clock) -> Result<(), ParseError> {
        let mut kept: Vec<TideRow> = Vec::with_capacity(self.rows.len());
        for row in &self.rows {
            match kept.last_mut().filter(|last| row.time - last.time < SHORTEST_STEP) {
                None => kept.push(*row),
                Some(last) if last.level.is_nan() => *last = *row,
                Some(last) if row.level.is_nan() || (row.level, row.turn) == (last.level, last.turn) => {}
                // No answer is given that rests on an hour which may come twice.
                Some(_) if clock.doubt(row.time, row.time).is_some() => {}
                Some(last) => return Err(self.conflict(last, row, clock)),
            }
        }
        if kept.len() < self.rows.len() {
            self.notes.push(message!("dropped {}", counted(self.rows.len() - kept.len(), "repeated row")));
        }
        self.rows = kept;
        Ok(())
    }

    fn conflict(&self, first: &TideRow, second: &TideRow, clock: &Clock) -> ParseError {
        let (time, other) = (clock.show(second.time), self.numbering.place(first.number));
        let cause = if first.level == second.level {
            format!("{time} is marked otherwise on {other}")
        } else {
            format!("{time} has the level {}, but {} on {other}", second.level, first.level)
        };
        let may_go_back = clock.count.is_none() && clock.zone.is_none();
        let or_zone =
            may_go_back.then(|| message!(", or give {} if the clocks went back", option("time_zone")));
        self.numbering.fault(second.number, message!("{cause}; remove one{}", or_zone))
    }
}
