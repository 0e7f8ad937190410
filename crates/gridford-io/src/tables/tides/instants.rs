//! Puts a table's times on one clock that runs evenly, through any change to or from daylight saving.

use super::changes::Changes;
use super::clock::{Clock, Face};
use super::duration::TimeUnit;
use super::series::{Row, Series};
use super::zone::{CALENDAR, NOAA_LOCAL, Showing, Stated, Zone};
use crate::error::ParseError;
use crate::words::counted;

/// Beyond this many seconds, an `f64` is too coarse for milliseconds.
const LARGEST_COUNT: f64 = 1e12;

/// What the times of the rows count, as they were read.
pub(super) enum Basis {
    /// Seconds, which were written as bare numbers of this unit.
    Count(TimeUnit),
    /// Seconds since 1970 on a wall clock.
    Wall(Option<Stated>),
    /// Unix time, with the zone that all the rows share, if they do.
    Instants(Option<Zone>),
}

/// Moves the rows to the clock that it returns. `given` is that of `--time-zone`.
pub(super) fn settle(series: &mut Series, basis: Basis, given: Option<Zone>) -> Result<Clock, ParseError> {
    if let Some(row) = series.rows.iter().find(|row| row.time.is_nan()) {
        let place = series.counting.place(row.number);
        return Err(ParseError::new(format!("a row has no time; give {place} one, or leave it out")));
    }
    let range = if matches!(basis, Basis::Count(_)) { -LARGEST_COUNT..=LARGEST_COUNT } else { CALENDAR };
    if let Some(row) = series.rows.iter().find(|row| !range.contains(&row.time)) {
        return Err(series.fault(row, format!("a time of {:e} seconds is out of range", row.time)));
    }
    let mut changes = Changes::default();
    let face = match (basis, given) {
        (Basis::Count(unit), None) => Face::Count(unit),
        (Basis::Count(_), Some(_)) => {
            return Err(ParseError::new(
                "its times are bare numbers, which have no zone; leave out --time-zone",
            ));
        }
        (Basis::Instants(None), given) => given.map_or(Face::Offsets, Face::Zoned),
        (Basis::Instants(Some(own)), given) => shown_in(series, own, given),
        (Basis::Wall(Some(Stated::Known(own))), given) => {
            place(series, &own)?;
            shown_in(series, own, given)
        }
        (Basis::Wall(stated), Some(given)) => {
            let zone = match stated {
                Some(Stated::Steady(name)) if !given.is_fixed() => steady_part(series, &given, &name)?,
                Some(Stated::Changing(names, _)) if given.is_fixed() => return Err(two_clocks(&names)),
                Some(Stated::Shifting(name)) if given.is_fixed() => {
                    changes = possible_changes(series, name == NOAA_LOCAL);
                    given
                }
                _ => given,
            };
            place(series, &zone)?;
            Face::Zoned(zone)
        }
        (Basis::Wall(stated), None) => {
            changes = match &stated {
                Some(Stated::Shifting(name)) => possible_changes(series, name == NOAA_LOCAL),
                Some(Stated::Changing(_, changes)) => changes.clone(),
                Some(_) => changes,
                None => possible_changes(series, false),
            };
            Face::Own(stated.map(|stated| stated.name().to_owned()))
        }
    };
    Ok(Clock::new(face).with_changes(changes))
}

fn shown_in(series: &mut Series, own: Zone, given: Option<Zone>) -> Face {
    if let Some(given) = given.as_ref().filter(|given| given.name != own.name) {
        series.notes.push(format!(
            "its times are in {}; they are shown in {}, and a time given without a zone is taken there",
            own.name, given.name
        ));
    }
    Face::Zoned(given.unwrap_or(own))
}

/// A table on standard time stays on it all summer, wherever it is.
fn steady_part(series: &mut Series, zone: &Zone, name: &str) -> Result<Zone, ParseError> {
    let first = series.rows.first().map_or(0.0, |row| row.time);
    let steady = zone.offset_called(name, first).map(Zone::fixed).ok_or_else(|| {
        ParseError::new(format!(
            "its times are in {name}, which is no time of {}; give --time-zone an offset such as -08:00",
            zone.name
        ))
    })?;
    series.notes.push(format!("its times are in {name}, so all are taken and shown in {}", steady.name));
    Ok(steady)
}

fn as_shown(wall: f64) -> String {
    Clock::new(Face::Own(None)).show(wall)
}

fn two_clocks(names: &str) -> ParseError {
    ParseError::new(format!("its rows are in {names}; give --time-zone a name such as America/Los_Angeles"))
}

fn possible_changes(series: &Series, is_noaa: bool) -> Changes {
    let times = series.rows.iter().map(|row| row.time);
    Changes::possible(times.clone().fold(f64::MAX, f64::min), times.fold(f64::MIN, f64::max), is_noaa)
}

/// Turns the times of a zone's wall clocks into instants.
fn place(series: &mut Series, zone: &Zone) -> Result<(), ParseError> {
    if series.rows.first().map(|row| row.time) > series.rows.last().map(|row| row.time) {
        series.rows.reverse();
    }
    // Each row that could be either of two instants gets the first, and is listed with the wait until the second.
    let mut doubtful = Vec::new();
    for at in 0..series.rows.len() {
        let row = series.rows[at];
        series.rows[at].time = match zone.showing(row.time) {
            Showing::Once(time) => time,
            Showing::Twice(first, second) => {
                doubtful.push((at, second - first));
                first
            }
            Showing::Never => {
                let cause =
                    format!("{} is skipped when the clocks go forward in {}", as_shown(row.time), zone.name);
                let advice = "if the table keeps standard time, give --time-zone an offset such as -08:00";
                return Err(series.fault(&row, cause).with_advice(advice));
            }
        };
    }
    // Only the order of the rows tells the two apart, and so only if the other rows are in order.
    let sure = (0..series.rows.len()).filter(|at| doubtful.binary_search_by_key(at, |it| it.0).is_err());
    let is_in_order = sure.map(|at| series.rows[at].time).is_sorted();
    let mut left_out = Vec::new();
    for run in doubtful.chunk_by(|a, b| a.0 + 1 == b.0) {
        let (start, wait) = run[0];
        let rows = &mut series.rows[start..start + run.len()];
        match second_pass(rows).filter(|_| is_in_order) {
            Some(turn) => rows[turn..].iter_mut().for_each(|row| row.time += wait),
            None => {
                rows.iter_mut().for_each(|row| row.level = f64::NAN);
                left_out.extend_from_slice(rows);
            }
        }
    }
    if let Some(first) = left_out.first() {
        series.notes.push(format!(
            "left out {}, from {} on, that could be before or after the clocks go back in {}; if the table keeps \
             standard time, give --time-zone an offset",
            counted(left_out.len(), "row"),
            series.counting.place(first.number),
            zone.name
        ));
    }
    Ok(())
}

/// Where the rows of a repeated hour begin it anew, if they do so just once. A row that is written twice does not.
fn second_pass(rows: &[Row]) -> Option<usize> {
    let goes_back = |&at: &usize| {
        let (before, row) = (rows[at - 1], rows[at]);
        row.time < before.time || (row.time == before.time && row.level != before.level)
    };
    let mut turns = (1..rows.len()).filter(goes_back);
    turns.next().filter(|_| turns.next().is_none())
}
