//! Sorts the rows, drops the repeated ones, and finds the gaps.

use super::Tides;
use super::clock::{Clock, Face};
use super::duration::HOUR;
use crate::error::Fault;
use crate::units::HeightUnit;
use crate::wording::counted;

/// Rows that are fewer seconds apart are for the same time.
const SHORTEST_STEP: f64 = 1e-3;

/// Among even steps, one lost row doubles a step.
const EVEN_GAP: f64 = 1.5;

/// Among uneven steps, such as those of highs and lows, a lost high and low triple one.
const UNEVEN_GAP: f64 = 2.5;

/// No gauge is read as seldom as this, while the tide turns about every six hours.
const SHORTEST_TURN: f64 = 4.0 * HOUR;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Turn {
    High,
    Low,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    /// Its place in the file, from 1.
    pub number: usize,
    pub time: f64,
    /// NaN for a missing reading.
    pub level: f64,
    pub turn: Option<Turn>,
}

/// How a message points at a row. JSON is often one line, and arrays have none.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Counting {
    Lines,
    Rows,
}

impl Counting {
    pub fn place(self, number: usize) -> String {
        format!("{} {number}", if self == Self::Lines { "line" } else { "row" })
    }

    pub fn fault(self, number: usize, cause: String) -> Fault {
        match self {
            Self::Lines => Fault::at(number, cause),
            Self::Rows => Fault::new(format!("row {number}: {cause}")),
        }
    }
}

pub(super) struct Series {
    pub rows: Vec<Row>,
    pub counting: Counting,
    pub notes: Vec<String>,
}

/// The lower one of two, and NaN of none.
pub(super) fn median(mut values: Vec<f64>) -> f64 {
    let Some(last) = values.len().checked_sub(1) else { return f64::NAN };
    *values.select_nth_unstable_by(last / 2, f64::total_cmp).1
}

impl Series {
    pub fn of_arrays(times: &[f64], levels: &[f64]) -> Result<Self, Fault> {
        if times.len() != levels.len() {
            let (times, levels) = (counted(times.len(), "time"), counted(levels.len(), "level"));
            return Err(Fault::new(format!("it has {times}, but {levels}")));
        }
        let row = |at: usize| Row { number: at + 1, time: times[at], level: levels[at], turn: None };
        let rows = Vec::from_iter((0..times.len()).map(row));
        Ok(Self { rows, counting: Counting::Rows, notes: Vec::new() })
    }

    pub fn fault(&self, row: &Row, cause: String) -> Fault {
        self.counting.fault(row.number, cause)
    }

    pub fn into_tides(mut self, unit: HeightUnit, clock: Clock) -> Result<Tides, Fault> {
        if let Some(row) = self.rows.iter().find(|row| row.level.is_infinite()) {
            return Err(self.fault(row, "the level is infinite; write a missing one as NaN".to_owned()));
        }
        self.sort();
        self.drop_repeats(&clock)?;
        let gaps = gaps(&self.rows);
        let all = self.rows.len();
        self.rows.retain(|row| !row.level.is_nan());
        if self.rows.len() < 2 {
            let found = counted(self.rows.len(), "time");
            return Err(Fault::new(format!("it has a level for {found}, but a tide needs two or more")));
        }
        if self.rows.len() < all {
            self.notes.push(format!("the level is missing in {}", counted(all - self.rows.len(), "row")));
        }
        let are_highs_and_lows = self.rows.iter().all(|row| row.turn.is_some());
        if !are_highs_and_lows && look_like_turns(&self.rows) {
            self.notes.push(
                "its rows look like highs and lows, but are not marked H and L; see --curve".to_owned(),
            );
        }
        let (times, levels) = self.rows.iter().map(|row| (row.time, row.level)).unzip();
        let (name, column, notes) = (String::new(), "level".to_owned(), self.notes);
        Ok(Tides { name, times, levels, unit, are_highs_and_lows, column, datum: None, clock, gaps, notes })
    }

    fn sort(&mut self) {
        self.rows.sort_by(|a, b| a.time.total_cmp(&b.time).then(a.number.cmp(&b.number)));
        if !self.rows.is_sorted_by_key(|row| row.number) {
            self.notes.push("sorted the rows by time".to_owned());
        }
    }

    fn drop_repeats(&mut self, clock: &Clock) -> Result<(), Fault> {
        let mut kept: Vec<Row> = Vec::with_capacity(self.rows.len());
        for row in &self.rows {
            match kept.last_mut().filter(|last| row.time - last.time < SHORTEST_STEP) {
                None => kept.push(*row),
                Some(last) if last.level.is_nan() => *last = *row,
                Some(last) if row.level.is_nan() || (row.level, row.turn) == (last.level, last.turn) => {}
                Some(last) => return Err(self.conflict(last, row, clock)),
            }
        }
        if kept.len() < self.rows.len() {
            self.notes.push(format!("dropped {}", counted(self.rows.len() - kept.len(), "repeated row")));
        }
        self.rows = kept;
        Ok(())
    }

    fn conflict(&self, first: &Row, second: &Row, clock: &Clock) -> Fault {
        let (time, other) = (clock.show(second.time), self.counting.place(first.number));
        let cause = if first.level == second.level {
            format!("{time} is marked otherwise on {other}")
        } else {
            format!("{time} has the level {}, but {} on {other}", second.level, first.level)
        };
        self.fault(second, cause).with_advice(match clock.face {
            Face::Own(_) => "remove one, or give --time-zone if the clocks went back",
            _ => "remove one",
        })
    }
}

/// The spans between neighbouring readings that hold a missing one, are too long, or join two highs or two lows.
fn gaps(rows: &[Row]) -> Vec<(f64, f64)> {
    let steps = Vec::from_iter(rows.windows(2).map(|pair| pair[1].time - pair[0].time));
    let usual = median(steps.clone());
    let usual_ones = steps.iter().filter(|&step| (step / usual - 1.0).abs() < 0.01).count();
    let is_even = 3 * usual_ones >= 2 * steps.len() && rows.iter().all(|row| row.turn.is_none());
    let longest = usual * if is_even { EVEN_GAP } else { UNEVEN_GAP };
    let readings = rows.iter().enumerate().filter(|(_, row)| !row.level.is_nan());
    let gap = |((from, a), (to, b)): ((usize, &Row), (usize, &Row))| {
        let is_gap = to > from + 1 || b.time - a.time > longest || (a.turn.is_some() && a.turn == b.turn);
        is_gap.then_some((a.time, b.time))
    };
    readings.clone().zip(readings.skip(1)).filter_map(gap).collect()
}

fn look_like_turns(rows: &[Row]) -> bool {
    let turns = |three: &[Row]| (three[1].level - three[0].level) * (three[2].level - three[1].level) < 0.0;
    let is_slow = |pair: &[Row]| pair[1].time - pair[0].time >= SHORTEST_TURN;
    rows.len() >= 4
        && rows.windows(3).all(turns)
        && 2 * rows.windows(2).filter(|pair| is_slow(pair)).count() >= rows.len()
}
