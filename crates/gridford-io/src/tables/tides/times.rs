//! Finds the columns of the time, by what they hold, and reads the time of each row.

use super::changes::Changes;
use super::dates::{NOT_A_TIME, WrittenTime, is_half_of_day};
use super::duration::{HOUR, SECOND, TimeUnit};
use super::instants::TimeBasis;
use super::names::{has_word, is_among, is_level, is_time, time_unit, words};
use super::options::DateOrder;
use super::series::{Series, TideRow};
use super::table::{PlainRow, PlainTable, is_reading};
use super::zone::{LOCAL, StatedZone, Zone, instant};
use crate::formats::text::is_numeric;
use crate::prelude::*;

/// The names of columns that each hold one number of a date and time. The first four are needed.
const PARTS: [&str; 6] =
    ["year yr yyyy", "month mon mo", "day dy dd", "hour hr hh", "minute min mn", "second sec ss"];

/// The years 1950 to 2100, as spreadsheets count days.
const DAY_NUMBERS: std::ops::Range<f64> = 18264.0..73051.0;

pub(super) struct TimeColumns<'t> {
    table: &'t PlainTable,
    pub columns: Vec<usize>,
    form: TimeForm,
}

enum TimeForm {
    /// Cells that are a date and a time when they are read together.
    Text,
    /// The numbers of [`PARTS`].
    Parts,
    /// Bare numbers.
    Count(TimeUnit),
}

impl<'t> TimeColumns<'t> {
    pub fn find(table: &'t PlainTable) -> Result<Self> {
        // A printed table has a day on each line. Any one of its columns would give a quarter of the tide.
        if let Some(row) = table.rows.iter().find(|row| has_several_tides(row)) {
            let advice = "give each a row of its own, with its date, time and level";
            bail_at!(row.place, "this row has several tides; {advice}");
        }
        let opens = |name: &String, list| words(name).first().is_some_and(|word| is_among(list, word));
        let named = |list| table.names.iter().position(|name| opens(name, list));
        let parts = Vec::from_iter(PARTS.into_iter().map_while(named));
        let dated = table.time_columns.clone().map(Vec::from_iter).or_else(|| dated_columns(table));
        let (columns, form) = match dated {
            Some(columns) => (columns, TimeForm::Text),
            None if parts.len() >= 4 => (parts, TimeForm::Parts),
            None => counted_column(table).map(|(column, unit)| (vec![column], TimeForm::Count(unit)))?,
        };
        Ok(Self { table, columns, form })
    }

    /// Fills in the times, and an `order` of dates that was not given, if they show it.
    pub fn read(&self, order: &mut Option<DateOrder>, series: &mut Series) -> Result<TimeBasis> {
        if let TimeForm::Count(unit) = self.form {
            let fault = "is not a number, as the times of this table are";
            let (counts, note) = self.table.numbers(self.columns[0], |cell| Some(cell), fault)?;
            series.notes.extend(note);
            series.rows.iter_mut().zip(counts).for_each(|(row, count)| row.time = count * unit.seconds);
            return Ok(TimeBasis::Count(unit));
        }
        let times = self.written_times()?;
        let dates = || times.iter().filter_map(|time| time.date);
        let short = self.table.rows.iter().zip(dates()).find_map(|(row, date)| Some((row, date.short_year?)));
        let note = |(row, year)| message!("took the year of {} for {year}", quoted(&self.text(row)));
        series.notes.extend(short.map(note));
        *order = order.or_else(|| dates().find_map(|date| date.proven_order()));
        for (at, time) in times.iter().enumerate() {
            let wall = time.wall(*order).map_err(|cause| self.fault(at, cause))?;
            series.rows[at].time = time.offset.map_or(wall, |offset| instant(wall, offset));
        }
        Ok(match times[0].offset {
            Some(offset) => {
                let is_shared = times.iter().all(|time| time.offset == Some(offset));
                TimeBasis::Instants(is_shared.then(|| Zone::fixed(offset)))
            }
            None if let Some(basis) = basis_by_abbreviations(&times, &series.rows) => basis,
            None => TimeBasis::Wall(self.stated_zone()?),
        })
    }

    /// Each has a date, and either all have an offset or none has.
    fn written_times(&self) -> Result<Vec<WrittenTime>> {
        // Spreadsheets leave out the time at midnight, but only where it shares the date's cell.
        let is_whole = |it: &WrittenTime| it.date.is_some() && (it.time.is_some() || self.columns.len() == 1);
        let mut last = Default::default();
        let parse = |(at, row)| {
            let time = WrittenTime::parse_after(&self.text(row), &mut last);
            time.filter(is_whole).ok_or_else(|| self.fault(at, NOT_A_TIME))
        };
        let times: Vec<_> = self.table.rows.iter().enumerate().map(parse).collect::<Result<_>>()?;
        if times.iter().all(|time| time.time.is_none()) {
            let cause = "has no time of day, and nor has any other row; write it as 2017-01-31 06:30";
            return Err(self.fault(0, cause));
        }
        let has_offset = times[0].offset.is_some();
        let Some(at) = times.iter().position(|time| time.offset.is_some() != has_offset) else {
            return Ok(times);
        };
        let (own, first) = if has_offset { ("no", "one") } else { ("an", "none") };
        Err(self
            .fault(at, format!("has {own} offset from UTC, but the first row has {first}; write all alike")))
    }

    fn text(&self, row: &PlainRow) -> String {
        let cells = Vec::from_iter(self.columns.iter().map(|&column| row.get(column)));
        let TimeForm::Parts = self.form else { return cells.join(" ") };
        let [year, month, day, hour, minute, second] =
            std::array::from_fn(|at| *cells.get(at).unwrap_or(&"0"));
        // Four digits show that the year comes first. An empty cell is not padded, so that it is refused.
        let [minutes, seconds] = [minute, second].map(|part| 2 * part.len().min(1));
        format!("{year:0>4}-{month}-{day} {hour}:{minute:0>minutes$}:{second:0>seconds$}")
    }

    fn fault(&self, at: usize, cause: impl Into<Message>) -> ParseError {
        let row = &self.table.rows[at];
        row.place.fault(message!("{} {}", quoted(&self.text(row)), cause))
    }

    /// The zone that the header names, or else the preamble.
    fn stated_zone(&self) -> Result<Option<StatedZone>> {
        let in_header = self.columns.iter().find_map(|&column| StatedZone::within(self.table.name(column)));
        match (in_header, &self.table.preamble.zones[..]) {
            // A column of `Local time` under `Time Zone: Europe/Paris` is that zone's.
            (Some(StatedZone::Shifting(name)), [zone]) if name == LOCAL => Ok(Some(zone.clone())),
            (None, [first, second, ..]) => {
                let names = format!("{} and {}", first.name(), second.name());
                bail!("it names two time zones, {names}; remove the line that is wrong")
            }
            (own, zones) => Ok(own.or(zones.first().cloned())),
        }
    }
}

fn has_several_tides(row: &PlainRow) -> bool {
    let times = || (0..row.cells.len()).filter(|&at| row.get(at).contains(':'));
    times().count() > 1
        && times().filter(|&at| is_time_of_day(row.get(at)) && is_reading(row.get(at + 1))).count() > 1
}

fn is_time_of_day(text: &str) -> bool {
    WrittenTime::parse(text).is_some_and(|found| found.date.is_none() && found.time.is_some())
}

/// The first cell with a date, and any that add the time of day, `AM` or `PM`, and the zone.
fn dated_columns(table: &PlainTable) -> Option<Vec<usize>> {
    let row = &table.rows[0];
    let find = |fits: &dyn Fn(usize, &str) -> bool| (0..row.cells.len()).find(|&at| fits(at, row.get(at)));
    let read = |text: &str| WrittenTime::parse(text).unwrap_or_default();
    // Eight digits could be a count of seconds, or a station's number.
    let date = find(&|at, text| match read(text) {
        WrittenTime { date: None, .. } => false,
        _ if !is_numeric(text) => true,
        WrittenTime { time: Some(_), .. } => at == 0 || is_time(table.name(at)),
        _ => has_word(table.name(at), "date") || is_time_of_day(row.get(at + 1)),
    })?;
    // In a table with two clocks, a date's own time is the one that follows it.
    let time = find(&|at, text| at > date && is_time_of_day(text))
        .or_else(|| find(&|_, text| is_time_of_day(text)))
        .or_else(|| find(&|at, _| at != date && has_word(table.name(at), "time hhmm")))
        .filter(|_| read(row.get(date)).time.is_none());
    let zone = find(&|at, text| {
        let is_named = is_among("timezone zone tz tzcd utcoffset", &simplified(table.name(at)));
        !text.is_empty() && (is_named || matches!(text, "UTC" | "GMT"))
    });
    Some([Some(date), time, find(&|_, text| is_half_of_day(text)), zone].into_iter().flatten().collect())
}

fn counted_column(table: &PlainTable) -> Result<(usize, TimeUnit)> {
    let first = |fits: &dyn Fn(&str) -> bool| table.names.iter().position(|name| fits(name));
    let named = first(&is_time).or_else(|| first(&|name| time_unit(name).is_some() && !is_level(name)));
    // The row labels of pandas and R have no name.
    let column = named.or_else(|| first(&|name| !name.is_empty())).unwrap_or(0);
    let (row, name) = (&table.rows[0], table.name(column));
    let (cell, unit) = (quoted(row.get(column)), time_unit(name));
    let has_date = row.cells.iter().enumerate().any(|(at, text)| {
        has_word(table.name(at), "date datetime year month")
            || (WrittenTime::parse(text).is_some_and(|found| found.time.is_some()) && !is_numeric(text))
    });
    let mut numbers = table.rows.iter().map(|row| row.get(column).replace(',', ".").parse().unwrap_or(0.0));
    if has_date || !is_numeric(row.get(column)) {
        bail_at!(row.place, "{cell} {NOT_A_TIME}");
    } else if named.is_none() && is_level(name) {
        bail!("no column is named for the time; call it time, seconds, minutes or hours");
    } else if let Some(unit) = unit {
        return Ok((column, unit));
    } else if name.contains(['(', '[']) || has_word(name, "m week weeks years") {
        // What stands in brackets is a unit, and must not pass for seconds because it is not known.
        bail!("the unit of {} is not known; call it seconds, minutes or hours", quoted(name));
    } else if numbers.clone().all(|day| DAY_NUMBERS.contains(&day)) && numbers.any(|day| day.fract() != 0.0) {
        // No tide is tabled in fractions of a second, so many hours after its start.
        let advice = "format the column as dates, or call it seconds or days";
        bail_at!(row.place, "{cell} looks like a spreadsheet's number for a date; {advice}");
    }
    Ok((column, SECOND))
}

fn basis_by_abbreviations(times: &[WrittenTime], rows: &[TideRow]) -> Option<TimeBasis> {
    let named =
        times.iter().zip(rows).filter_map(|(time, row)| Some((time.abbreviation.as_deref()?, row.time)));
    let named = Vec::from_iter(named);
    let first = named.first()?.0;
    let Some((other, _)) = named.iter().find(|row| row.0 != first) else {
        return Some(TimeBasis::Wall(Some(StatedZone::Steady(first.to_owned()))));
    };
    // Where the clocks go back, the whole hour that comes twice is in doubt.
    let span = |pair: &[(&str, f64)]| match (pair[0].1, pair[1].1) {
        (before, after) if before < after => (before.next_up(), after),
        (before, after) => (after, before.max(after + HOUR)),
    };
    let changes = named.windows(2).filter(|pair| pair[0].0 != pair[1].0).map(span);
    Some(TimeBasis::TwoClocks(format!("{first}/{other}"), Changes::new(changes.collect())))
}
