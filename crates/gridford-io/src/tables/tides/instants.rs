//! Puts a table's times on one clock that runs evenly, through any change to or from daylight saving.

use jiff::tz::AmbiguousOffset;

use super::changes::Changes;
use super::clock::Clock;
use super::duration::TimeUnit;
use super::series::{Series, TideRow};
use super::zone::{CALENDAR, NOAA_LOCAL, StatedZone, ZONE, Zone, instant};
use crate::prelude::*;

/// Beyond this many seconds, an `f64` is too coarse for milliseconds.
const LARGEST_COUNT: f64 = 1e12;

/// What the times of the rows count, as they were read.
pub(super) enum TimeBasis {
    /// Seconds, which were written as bare numbers of this unit.
    Count(TimeUnit),
    /// Seconds since 1970 on a wall clock.
    Wall(Option<StatedZone>),
    /// The same, from rows that have two abbreviations, and so show where the clocks change.
    TwoClocks(String, Changes),
    /// Unix time, with the zone that all the rows share, if they do.
    Instants(Option<Zone>),
}

/// Moves the rows to the clock that it returns. That has yet to be told the order of dates.
pub(super) fn settle(series: &mut Series, basis: TimeBasis, given: Option<Zone>) -> Result<Clock> {
    let range = if matches!(basis, TimeBasis::Count(_)) { -LARGEST_COUNT..=LARGEST_COUNT } else { CALENDAR };
    if let Some(&TideRow { place, time, .. }) = series.rows.iter().find(|row| !range.contains(&row.time)) {
        if time.is_nan() {
            bail!("a row has no time; give {place} one, or leave it out");
        }
        bail_at!(place, "a time of {time:e} seconds is out of range");
    }
    let mut clock = Clock::new();
    let is_fixed = given.as_ref().is_some_and(Zone::is_fixed);
    match (basis, given) {
        (TimeBasis::Count(unit), None) => clock.count = Some(unit),
        (TimeBasis::Count(_), _) => {
            bail!("its times are bare numbers, which have no zone; leave out {}", ZONE)
        }
        (TimeBasis::Instants(None), None) => (clock.zone, clock.needs_offset) = (Some(Zone::utc()), true),
        (TimeBasis::Instants(None), given) => clock.zone = given,
        (TimeBasis::Instants(Some(own)), given) => clock.zone = Some(shown_in(series, own, given)),
        (TimeBasis::TwoClocks(names, changes), None) => {
            (clock.own_name, clock.changes) = (Some(names), changes)
        }
        (TimeBasis::TwoClocks(names, _), _) if is_fixed => {
            bail!("its rows are in {names}; give {} a name such as America/Los_Angeles", ZONE)
        }
        (TimeBasis::TwoClocks(..), Some(given)) => clock.zone = Some(place(series, given)?),
        (TimeBasis::Wall(Some(StatedZone::Known(own))), given) => {
            let own = place(series, own)?;
            clock.zone = Some(shown_in(series, own, given));
        }
        (TimeBasis::Wall(Some(StatedZone::Steady(name))), Some(given)) if !is_fixed => {
            let steady = steady_part(series, &given, &name)?;
            clock.zone = Some(place(series, steady)?);
        }
        (TimeBasis::Wall(stated), given) => {
            let name = stated.as_ref().map(StatedZone::name);
            let may_change = match stated {
                Some(StatedZone::Shifting(_)) => given.is_none() || is_fixed,
                _ => given.is_none() && name.is_none(),
            };
            let times = series.rows.iter().map(|row| row.time);
            if may_change {
                clock.changes = Changes::possible(times, name == Some(NOAA_LOCAL));
            }
            clock.own_name = name.filter(|_| given.is_none()).map(str::to_owned);
            clock.zone = given.map(|given| place(series, given)).transpose()?;
        }
    }
    Ok(clock)
}

fn shown_in(series: &mut Series, own: Zone, given: Option<Zone>) -> Zone {
    let Some(given) = given else { return own };
    if given.name != own.name {
        let shown = format!("its times are in {}; they are shown in {}", own.name, given.name);
        series.notes.push(message!("{shown}, and a time given without a zone is taken there"));
    }
    given
}

/// A table on standard time stays on it all summer, wherever it is.
fn steady_part(series: &mut Series, zone: &Zone, name: &str) -> Result<Zone> {
    let first = series.rows.first().map_or(0.0, |row| row.time);
    let Some(steady) = zone.offset_called(name, first).map(Zone::fixed) else {
        bail!("its times are in {name}, which is no time of {}; {}", &*zone.name, give_an_offset());
    };
    series.notes.push(message!("its times are in {name}, so all are taken and shown in {}", &*steady.name));
    Ok(steady)
}

fn give_an_offset() -> Message {
    message!("give {} an offset such as -08:00", ZONE)
}

/// Turns the times of a zone's wall clocks into instants.
fn place(series: &mut Series, zone: Zone) -> Result<Zone> {
    if series.rows.first().map(|row| row.time) > series.rows.last().map(|row| row.time) {
        series.rows.reverse();
    }
    let (name, advice) = (&zone.name, message!("if the table keeps standard time, {}", give_an_offset()));
    // A row that could be either of two instants gets the first, and is listed with the time to the second.
    let mut doubtful = Vec::new();
    for (at, row) in series.rows.iter_mut().enumerate() {
        let offset = match zone.offsets_showing(row.time) {
            AmbiguousOffset::Unambiguous { offset } => offset,
            AmbiguousOffset::Fold { before, after } => {
                doubtful.push((at, f64::from(before.seconds() - after.seconds())));
                before
            }
            AmbiguousOffset::Gap { .. } => {
                let time = Clock::new().show(row.time);
                bail_at!(row.place, "{time} is skipped when the clocks go forward in {name}; {}", advice);
            }
        };
        row.time = instant(row.time, offset);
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
        let (count, first) = (counted(left_out.len(), "row"), first.place);
        let cause = format!("could be before or after the clocks go back in {name}");
        series.notes.push(message!("left out {count}, from {first} on, that {cause}; {}", advice));
    }
    Ok(zone)
}

/// Where the rows of a repeated hour begin it anew, if they do so just once. A copied row does not.
fn second_pass(rows: &[TideRow]) -> Option<usize> {
    let goes_back = |&at: &usize| {
        let (before, row) = (rows[at - 1], rows[at]);
        row.time < before.time || (row.time == before.time && row.level != before.level)
    };
    let mut turns = (1..rows.len()).filter(goes_back);
    turns.next().filter(|_| turns.next().is_none())
}
