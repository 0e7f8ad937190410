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
use crate::error::ParseError;
use crate::formats::text::is_numeric;
use crate::words::{Message, message, quoted, simplified};

/// The names of columns that each hold one number of a date and time. The first four are needed.
const PARTS: [&str; 6] =
    ["year yr yyyy", "month mon mo", "day dy dd", "hour hr hh", "minute min mn", "second sec ss"];

/// The years 1950 to 2100, as spreadsheets count days.
const DAY_NUMBERS: std::ops::Range<f64> = 18264.0..73051.0;

pub(super) struct TimeColumns {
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

impl TimeColumns {
    pub fn find(table: &PlainTable) -> Result<Self, ParseError> {
        // A printed table has a day on each line. Any one of its columns would give a quarter of the tide.
        if let Some(row) = table.rows.iter().find(|row| has_several_tides(row)) {
            let cause =
                "this row has several tides; give each a row of its own, with its date, time and level";
            return Err(table.fault(row, cause));
        }
        let dated = table.time_columns.clone().map(Vec::from_iter).or_else(|| dated_columns(table));
        let dated = dated.map(|columns| Self { columns, form: TimeForm::Text });
        let opens = |name: &String, list| words(name).first().is_some_and(|word| is_among(list, word));
        let named = |list| table.names.iter().position(|name| opens(name, list));
        let parts = Self { columns: PARTS.into_iter().map_while(named).collect(), form: TimeForm::Parts };
        dated.or((parts.columns.len() >= 4).then_some(parts)).map_or_else(|| counted_column(table), Ok)
    }

    /// Fills in the times. It also gives the order of dates: the one that was given, or that the dates show.
    pub fn read(
        &self,
        table: &PlainTable,
        order: Option<DateOrder>,
        series: &mut Series,
    ) -> Result<(TimeBasis, Option<DateOrder>), ParseError> {
        if let TimeForm::Count(unit) = self.form {
            let complaint = "is not a number, as the times of this table are";
            let counts = table.numbers(self.columns[0], |cell| Some(cell), complaint, &mut series.notes)?;
            series.rows.iter_mut().zip(counts).for_each(|(row, count)| row.time = count * unit.seconds);
            return Ok((TimeBasis::Count(unit), order));
        }
        let times = self.written_times(table)?;
        let dates = || times.iter().filter_map(|time| time.date);
        let short = table.rows.iter().zip(dates()).find_map(|(row, date)| Some((row, date.short_year?)));
        let note = |(row, year)| message!("took the year of {} for {year}", quoted(&self.text(row)));
        series.notes.extend(short.map(note));
        let order = order.or_else(|| dates().find_map(|date| date.proven_order()));
        for (at, time) in times.iter().enumerate() {
            let wall = time.wall(order).map_err(|cause| self.fault(table, at, cause))?;
            series.rows[at].time = time.offset.map_or(wall, |offset| instant(wall, offset));
        }
        let basis = match (times[0].offset, basis_by_abbreviations(&times, &series.rows)) {
            (Some(offset), _) => {
                let is_shared = times.iter().all(|time| time.offset == Some(offset));
                TimeBasis::Instants(is_shared.then(|| Zone::fixed(offset)))
            }
            (None, Some(basis)) => basis,
            (None, None) => TimeBasis::Wall(self.stated_zone(table)?),
        };
        Ok((basis, order))
    }

    /// Each has a date, and either all have an offset or none has.
    fn written_times(&self, table: &PlainTable) -> Result<Vec<WrittenTime>, ParseError> {
        // Spreadsheets leave out the time at midnight, but only where it shares the date's cell.
        let is_whole = |it: &WrittenTime| it.date.is_some() && (it.time.is_some() || self.columns.len() == 1);
        let parse = |(at, row)| {
            WrittenTime::parse(&self.text(row))
                .filter(is_whole)
                .ok_or_else(|| self.fault(table, at, NOT_A_TIME))
        };
        let times: Vec<_> = table.rows.iter().enumerate().map(parse).collect::<Result<_, _>>()?;
        let has_offset = times[0].offset.is_some();
        let (at, cause) = match times.iter().position(|time| time.offset.is_some() != has_offset) {
            _ if times.iter().all(|time| time.time.is_none()) => {
                (0, "has no time of day, and nor has any other row; write it as 2017-01-31 06:30")
            }
            Some(at) if has_offset => {
                (at, "has no offset from UTC, but the first row has one; write all alike")
            }
            Some(at) => (at, "has an offset from UTC, but the first row has none; write all alike"),
            None => return Ok(times),
        };
        Err(self.fault(table, at, cause))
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

    fn fault(&self, table: &PlainTable, at: usize, cause: impl Into<Message>) -> ParseError {
        table.fault(&table.rows[at], message!("{} {}", quoted(&self.text(&table.rows[at])), cause))
    }

    /// The zone that the header names, or else the preamble.
    fn stated_zone(&self, table: &PlainTable) -> Result<Option<StatedZone>, ParseError> {
        let in_header = self.columns.iter().find_map(|&column| StatedZone::within(table.name(column)));
        match (in_header, &table.preamble.zones[..]) {
            // A column of `Local time` under `Time Zone: Europe/Paris` is that zone's.
            (Some(StatedZone::Shifting(name)), [zone]) if name == LOCAL => Ok(Some(zone.clone())),
            (None, [first, second, ..]) => {
                let names = format!("{} and {}", first.name(), second.name());
                Err(ParseError::new(format!(
                    "it names two time zones, {names}; remove the line that is wrong"
                )))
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

fn counted_column(table: &PlainTable) -> Result<TimeColumns, ParseError> {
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
        Err(table.fault(row, format!("{cell} {NOT_A_TIME}")))
    } else if named.is_none() && is_level(name) {
        Err(ParseError::new("no column is named for the time; call it time, seconds, minutes or hours"))
    } else if unit.is_none() && (name.contains(['(', '[']) || has_word(name, "m week weeks years")) {
        // What stands in brackets is a unit, and must not pass for seconds because it is not known.
        let cause = format!("the unit of {} is not known", quoted(name));
        Err(ParseError::new(cause).with_advice("call it seconds, minutes or hours"))
    } else if unit.is_none()
        && numbers.clone().all(|day| DAY_NUMBERS.contains(&day))
        && numbers.any(|day| day.fract() != 0.0)
    {
        // No tide is tabled in fractions of a second, so many hours after its start.
        let fault = table.fault(row, format!("{cell} looks like a spreadsheet's number for a date"));
        Err(fault.with_advice("format the column as dates, or call it seconds or days"))
    } else {
        Ok(TimeColumns { columns: vec![column], form: TimeForm::Count(unit.unwrap_or(SECOND)) })
    }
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
