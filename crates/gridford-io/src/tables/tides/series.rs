//! Sorts the rows, and drops the repeated ones.

use gridford::Curve;

use super::Tides;
use super::clock::{Clock, Face};
use super::shape::Shape;
use crate::error::ParseError;
use crate::units::HeightUnit;
use crate::words::counted;

/// Rows that are fewer seconds apart are for the same time.
const SHORTEST_STEP: f64 = 1e-3;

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
    /// Whether the level failed its publisher's checks.
    pub is_suspect: bool,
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

    pub fn fault(self, number: usize, cause: String) -> ParseError {
        match self {
            Self::Lines => ParseError::at(number, cause),
            Self::Rows => ParseError::new(format!("row {number}: {cause}")),
        }
    }
}

pub(super) struct Series {
    pub rows: Vec<Row>,
    pub counting: Counting,
    pub notes: Vec<String>,
}

impl Series {
    pub fn of_arrays(times: &[f64], levels: &[f64]) -> Result<Self, ParseError> {
        if times.len() != levels.len() {
            let (times, levels) = (counted(times.len(), "time"), counted(levels.len(), "level"));
            return Err(ParseError::new(format!("it has {times}, but {levels}")));
        }
        let row = |at: usize| Row {
            number: at + 1,
            time: times[at],
            level: levels[at],
            turn: None,
            is_suspect: false,
        };
        let rows = Vec::from_iter((0..times.len()).map(row));
        Ok(Self { rows, counting: Counting::Rows, notes: Vec::new() })
    }

    pub fn fault(&self, row: &Row, cause: String) -> ParseError {
        self.counting.fault(row.number, cause)
    }

    pub fn into_tides(mut self, unit: HeightUnit, clock: Clock) -> Result<Tides, ParseError> {
        if let Some(row) = self.rows.iter().find(|row| row.level.is_infinite()) {
            return Err(self.fault(row, "the level is infinite; write a missing one as NaN".to_owned()));
        }
        self.sort();
        self.drop_repeats(&clock)?;
        let readings = Vec::from_iter(self.rows.iter().filter(|row| !row.level.is_nan()));
        refuse_half_a_tide(&readings)?;
        if readings.len() < self.rows.len() {
            let missing = counted(self.rows.len() - readings.len(), "row");
            self.notes.push(format!("the level is missing in {missing}"));
        }
        let shape = Shape::of(&self.rows);
        let (curve, (times, levels)) =
            (shape.curve(), readings.iter().map(|row| (row.time, row.level)).unzip());
        Ok(Tides {
            name: String::new(),
            times,
            levels,
            unit,
            are_highs_and_lows: curve == Some(Curve::Cosine),
            curve,
            column: "level".to_owned(),
            datum: None,
            clock,
            gaps: shape.gaps(),
            notes: self.notes,
            messages: Vec::new(),
        })
    }

    fn sort(&mut self) {
        self.rows.sort_by(|a, b| a.time.total_cmp(&b.time).then(a.number.cmp(&b.number)));
        if !self.rows.is_sorted_by_key(|row| row.number) {
            self.notes.push("sorted the rows by time".to_owned());
        }
    }

    fn drop_repeats(&mut self, clock: &Clock) -> Result<(), ParseError> {
        let mut kept: Vec<Row> = Vec::with_capacity(self.rows.len());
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
            self.notes.push(format!("dropped {}", counted(self.rows.len() - kept.len(), "repeated row")));
        }
        self.rows = kept;
        Ok(())
    }

    fn conflict(&self, first: &Row, second: &Row, clock: &Clock) -> ParseError {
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

fn refuse_half_a_tide(readings: &[&Row]) -> Result<(), ParseError> {
    let cause = match readings {
        [] | [_] => {
            format!("it has a level for {}, but a tide needs two or more", counted(readings.len(), "time"))
        }
        _ if readings.iter().all(|row| row.turn == Some(Turn::High)) => {
            "it lists only highs, so how far the water falls is not known; give a table with the lows too"
                .into()
        }
        _ if readings.iter().all(|row| row.turn == Some(Turn::Low)) => {
            "it lists only lows, so how far the water rises is not known; give a table with the highs too"
                .into()
        }
        _ => return Ok(()),
    };
    Err(ParseError::new(cause))
}
