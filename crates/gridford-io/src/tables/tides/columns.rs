//! Finds the columns of the time, by what they hold, and that of the level, by its name.

use super::duration::{SECOND, TimeUnit};
use super::levels::is_reading;
use super::names::{has_word, is_level, is_prediction, is_time, time_unit, unit_named, words};
use super::sheet::{Cells, Sheet};
use super::stamp::{Stamp, is_half_of_day};
use crate::error::ParseError;
use crate::formats::text::is_numeric;
use crate::words::{quoted, simplified};

/// The names of columns that each hold one number of a date and time. The first four are needed.
const PARTS: [&[&str]; 6] = [
    &["year", "yr", "yyyy"],
    &["month", "mon", "mo"],
    &["day", "dy", "dd"],
    &["hour", "hr", "hh"],
    &["minute", "min", "mn"],
    &["second", "sec", "ss"],
];

/// The years 1950 to 2100, as spreadsheets count days.
const DAY_NUMBERS: std::ops::Range<f64> = 18264.0..73051.0;

pub(super) enum TimeColumns {
    /// Bare numbers.
    Count(usize, TimeUnit),
    /// Cells that are a date and a time when they are read together.
    Stamp(Vec<usize>),
    /// The year, the month, the day, the hour, and any minute and second.
    Parts(Vec<usize>),
}

impl TimeColumns {
    pub fn all(&self) -> &[usize] {
        match self {
            Self::Count(column, _) => std::slice::from_ref(column),
            Self::Stamp(columns) | Self::Parts(columns) => columns,
        }
    }
}

pub(super) struct Columns {
    pub time: TimeColumns,
    pub level: usize,
}

impl Columns {
    pub fn find(sheet: &Sheet, wanted: Option<&str>) -> Result<Self, ParseError> {
        refuse_several_tides(sheet)?;
        let spread = sheet.spread.clone().map(|spread| TimeColumns::Stamp(spread.collect()));
        let time =
            spread.or_else(|| stamp(sheet)).or_else(|| parts(sheet)).map_or_else(|| count(sheet), Ok)?;
        let others = Vec::from_iter((0..sheet.width()).filter(|column| !time.all().contains(column)));
        if others.is_empty() {
            return Err(sheet.fault(&sheet.rows[0], "this row has a time, but no level".to_owned()));
        }
        let level =
            wanted.map_or_else(|| usual_level(sheet, &others), |name| wanted_level(sheet, &others, name))?;
        Ok(Self { time, level })
    }
}

/// A printed table has a day on each line. Any one of its columns would give a quarter of the tide.
fn refuse_several_tides(sheet: &Sheet) -> Result<(), ParseError> {
    let is_a_tide = |pair: &&[&str]| pair[0].contains(':') && is_time_of_day(pair[0]) && is_reading(pair[1]);
    let has_several = |row: &&Cells| row.cells.windows(2).filter(is_a_tide).count() > 1;
    let Some(row) = sheet.rows.iter().find(has_several) else { return Ok(()) };
    let cause = "this row has several tides; give each a row of its own, with its date, time and level";
    Err(sheet.fault(row, cause.to_owned()))
}

fn is_time_of_day(text: &str) -> bool {
    Stamp::parse(text).is_some_and(|stamp| stamp.day.is_none() && stamp.time.is_some())
}

/// The first cell with a date, and any that add the time of day, `AM` or `PM`, and the zone.
fn stamp(sheet: &Sheet) -> Option<TimeColumns> {
    let row = &sheet.rows[0];
    let find = |fits: &dyn Fn(usize, &str) -> bool| (0..row.cells.len()).find(|&at| fits(at, row.get(at)));
    let read = |text| Stamp::parse(text).unwrap_or_default();
    // Eight digits could be a count of seconds, or a station's number.
    let is_date = |at: usize, text: &str| {
        Stamp::parse(text).is_some_and(|stamp| match stamp.time {
            _ if stamp.day.is_none() => false,
            _ if !is_numeric(text) => true,
            Some(_) => at == 0 || is_time(sheet.name(at)),
            None => has_word(sheet.name(at), &["date"]) || is_time_of_day(row.get(at + 1)),
        })
    };
    let date = find(&is_date)?;
    let mut columns = vec![date];
    if read(row.get(date)).time.is_none() {
        // In a table with two clocks, a date's own time is the one that follows it.
        let after = find(&|at, text| at > date && is_time_of_day(text));
        let named = || find(&|at, _| at != date && has_word(sheet.name(at), &["time", "hhmm"]));
        columns.extend(after.or_else(|| find(&|_, text| is_time_of_day(text))).or_else(named));
    }
    columns.extend(find(&|_, text| is_half_of_day(text)));
    let is_zone = |at: usize, text: &str| {
        let is_named =
            matches!(&*simplified(sheet.name(at)), "timezone" | "zone" | "tz" | "tzcd" | "utcoffset");
        !text.is_empty() && (is_named || matches!(text, "UTC" | "GMT"))
    };
    columns.extend(find(&is_zone));
    Some(TimeColumns::Stamp(columns))
}

fn parts(sheet: &Sheet) -> Option<TimeColumns> {
    let named = |names: &[&str]| {
        sheet
            .names
            .iter()
            .position(|name| words(name).first().is_some_and(|word| names.contains(&word.as_str())))
    };
    let columns = Vec::from_iter(PARTS.into_iter().map_while(named));
    (columns.len() >= 4).then_some(TimeColumns::Parts(columns))
}

fn count(sheet: &Sheet) -> Result<TimeColumns, ParseError> {
    let first = |fits: &dyn Fn(&str) -> bool| sheet.names.iter().position(|name| fits(name));
    let named = first(&is_time).or_else(|| first(&|name| time_unit(name).is_some() && !is_level(name)));
    // The row labels of pandas and R have no name.
    let column = named.or_else(|| first(&|name| !name.is_empty())).unwrap_or(0);
    let (row, name) = (&sheet.rows[0], sheet.name(column));
    let cell = quoted(row.get(column));
    let has_date = (0..row.cells.len()).any(|at| {
        let has_time = Stamp::parse(row.get(at)).is_some_and(|stamp| stamp.time.is_some());
        has_word(sheet.name(at), &["date", "datetime", "year", "month"])
            || (has_time && !is_numeric(row.get(at)))
    });
    if has_date || !is_numeric(row.get(column)) {
        return Err(sheet.fault(row, format!("{cell} is not a date and time such as 2017-01-31 06:30")));
    }
    if named.is_none() && is_level(name) {
        return Err(ParseError::new(
            "no column is named for the time; call it time, seconds, minutes or hours",
        ));
    }
    let unit = time_unit(name);
    // What stands in brackets is a unit, and must not pass for seconds because it is not known.
    if unit.is_none() && (name.contains(['(', '[']) || has_word(name, &["m", "week", "weeks", "years"])) {
        let name = quoted(name);
        return Err(ParseError::new(format!(
            "the unit of {name} is not known; call it seconds, minutes or hours"
        )));
    }
    if unit.is_none() && look_like_day_numbers(sheet, column) {
        let cause = format!("{cell} looks like a spreadsheet's number for a date");
        return Err(sheet
            .fault(row, cause)
            .with_advice("format the column as dates, or call it seconds or days"));
    }
    Ok(TimeColumns::Count(column, unit.unwrap_or(SECOND)))
}

/// No tide is tabled in fractions of a second, so many hours after its start.
fn look_like_day_numbers(sheet: &Sheet, column: usize) -> bool {
    let mut numbers = sheet.rows.iter().map(|row| row.get(column).replace(',', ".").parse().unwrap_or(0.0));
    numbers.clone().all(|number| DAY_NUMBERS.contains(&number)) && numbers.any(|number| number.fract() != 0.0)
}

fn wanted_level(sheet: &Sheet, others: &[usize], wanted: &str) -> Result<usize, ParseError> {
    let part = simplified(wanted);
    let among = |fits: &dyn Fn(usize) -> bool| Vec::from_iter(others.iter().copied().filter(|&at| fits(at)));
    let number = wanted.trim().parse::<usize>().ok();
    let found = [
        among(&|at| sheet.name(at) == wanted),
        among(&|at| number == Some(at + 1)),
        among(&|at| !part.is_empty() && simplified(sheet.name(at)) == part),
        among(&|at| number.is_none() && !part.is_empty() && simplified(sheet.name(at)).contains(&part)),
    ];
    let cause = match found.iter().find(|found| !found.is_empty()).map(Vec::as_slice) {
        Some(&[column]) => return Ok(column),
        Some(several) => format!("fits {}; give more of the name, or a number", sheet.listed(several)),
        None => format!("is none of the columns beside the time: {}", sheet.listed(others)),
    };
    Err(ParseError::new(format!("--table-column {} {cause}", quoted(wanted))))
}

/// The prediction, or else the one column that is named as a level, or else the one that has numbers.
fn usual_level(sheet: &Sheet, others: &[usize]) -> Result<usize, ParseError> {
    let has_readings = |&at: &usize| sheet.rows.iter().any(|row| is_reading(row.get(at)));
    let among = |columns: &[usize], fits: fn(&str) -> bool| {
        Vec::from_iter(columns.iter().copied().filter(|&at| fits(sheet.name(at))))
    };
    let filled = Vec::from_iter(others.iter().copied().filter(has_readings));
    let found = [
        among(others, is_prediction),
        among(&filled, is_level),
        among(others, is_level),
        among(&filled, |name| !name.is_empty()),
        filled.clone(),
    ];
    let found = found.iter().find(|found| !found.is_empty()).map_or(others, Vec::as_slice);
    // `Pred(Ft)` and `Pred(cm)` are the same levels.
    let bare = |at: usize| {
        Vec::from_iter(words(sheet.name(at)).into_iter().filter(|word| unit_named(word).is_none()))
    };
    let is_same = |&at: &usize| bare(at) == bare(found[0]) && sheet.name(at) != sheet.name(found[0]);
    if found[1..].iter().all(is_same) {
        return Ok(found[0]);
    }
    Err(ParseError::new(format!(
        "the level could be any of {}; choose one with --table-column",
        sheet.listed(found)
    )))
}
