//! Finds the columns of the time, by what they hold, and reads the time of each row.

use super::changes::Changes;
use super::clock::Clock;
use super::dates::{NOT_A_TIME, WrittenTime, is_afternoon, is_time_of_day};
use super::instants::wall_clock;
use super::names::{has_word, is_among, is_level, is_time, time_unit, words};
use super::series::Series;
use super::table::{Column, PlainTable, is_reading};
use super::zone::{LOCAL, StatedZone, Zone, instant};
use crate::formats::text::is_numeric;
use crate::prelude::*;
use crate::units::HOUR;

/// The names of columns that each hold one number of a date and time. The first four are needed.
const PARTS: [&str; 6] =
    ["year yr yyyy", "month mon mo", "day dy dd", "hour hr hh", "minute min mn", "second sec ss"];

/// The years 1950 to 2100, as spreadsheets count days.
const DAY_NUMBERS: std::ops::Range<f64> = 18264.0..73051.0;

/// Fills in the times. Gives their clock, and the columns that are left.
pub(super) fn read<'t>(table: &'t PlainTable, series: &mut Series) -> Result<(Clock, Vec<&'t Column>)> {
    let is_used = |column: &&Column| !column.name.is_empty() || !column.cells.as_slice().is_empty();
    let mut columns = Vec::from_iter(table.columns.iter().filter(is_used));
    refuse_several_tides(table, &columns)?;
    let opens = |name: &str, list| words(name).first().is_some_and(|word| is_among(list, word));
    let named = |list| columns.iter().copied().find(|column| opens(&column.name, list));
    let (clock, own) = match (dated_columns(&columns), Vec::from_iter(PARTS.into_iter().map_while(named))) {
        (Some(own), _) => (read_dates(table, &own, |cells| cells.join(" "), series)?, own),
        (None, own) if own.len() >= 4 => (read_dates(table, &own, text_of_parts, series)?, own),
        _ => read_counts(table, &columns, series)?,
    };
    columns.retain(|column| own.iter().all(|it| it.number != column.number));
    Ok((clock, columns))
}

/// A printed table has a day on each line. Any one of its columns would give a quarter of the tide.
fn refuse_several_tides(table: &PlainTable, columns: &[&Column]) -> Result<()> {
    let is_a_tide =
        |(time, level): (&str, &str)| time.contains(':') && is_reading(level) && is_time_of_day(time);
    let first_tide = |pair: &[&Column]| pair[0].cells.iter().zip(&pair[1].cells).position(is_a_tide);
    let Some(row) = columns.windows(2).filter_map(first_tide).nth(1) else { return Ok(()) };
    let advice = "give each a row of its own, with its date, time and level";
    bail_at!(table.places[row], "this row has several tides; {advice}")
}

/// The first column with a date, and any that add the time of day, `AM` or `PM`, and the zone.
fn dated_columns<'t>(columns: &[&'t Column]) -> Option<Vec<&'t Column>> {
    let find =
        |fits: &dyn Fn(&Column, &str) -> bool| columns.iter().copied().find(|it| fits(it, &it.cells[0]));
    let has_time = |text: &str| WrittenTime::parse(text).is_some_and(|found| found.time.is_some());
    // In a table with two clocks, a date's own time is the one that follows it.
    let time_after = |date: &Column| find(&|it, text| it.number > date.number && is_time_of_day(text));
    let date = find(&|it, text| match WrittenTime::parse(text) {
        // Bare digits could be a count of seconds, or a station's number.
        Some(_) if is_numeric(text) && has_time(text) => it.number == columns[0].number || is_time(&it.name),
        Some(_) if is_numeric(text) => has_word(&it.name, "date") || time_after(it).is_some(),
        found => found.is_some(),
    })?;
    let time = time_after(date)
        .or_else(|| find(&|_, text| is_time_of_day(text)))
        .or_else(|| find(&|it, _| it.number != date.number && has_word(&it.name, "time hhmm")))
        .filter(|_| !has_time(&date.cells[0]));
    let zone = find(&|it, text| {
        let is_named = is_among("timezone zone tz tzcd utcoffset", &simplified(&it.name));
        !text.is_empty() && (is_named || matches!(text, "UTC" | "GMT"))
    });
    let half = find(&|_, text| is_afternoon(text).is_some());
    Some([Some(date), time, half, zone].into_iter().flatten().collect())
}

/// Four digits show that the year comes first. An empty cell is not padded, so that it is refused.
fn text_of_parts(cells: &[&str]) -> String {
    let [year, month, day, hour, minute, second] = std::array::from_fn(|at| *cells.get(at).unwrap_or(&"0"));
    let [minutes, seconds] = [minute, second].map(|part| 2 * part.len().min(1));
    format!("{year:0>4}-{month}-{day} {hour}:{minute:0>minutes$}:{second:0>seconds$}")
}

/// `join` makes one text of a row's cells in these `columns`.
fn read_dates(
    table: &PlainTable,
    columns: &[&Column],
    join: fn(&[&str]) -> String,
    series: &mut Series,
) -> Result<Clock> {
    let text = |row: usize| join(&Vec::from_iter(columns.iter().map(|column| &column.cells[row])));
    let fault = |at: usize, why: Message| table.places[at].fault(message!("{} {}", quoted(&text(at)), why));
    // Spreadsheets leave out the time at midnight, but only where it shares the date's cell.
    let parse = |row| WrittenTime::parse(&text(row)).filter(|it| it.time.is_some() || columns.len() == 1);
    let times = (0..table.places.len()).map(|row| parse(row).ok_or_else(|| fault(row, NOT_A_TIME.into())));
    let times: Vec<_> = times.collect::<Result<_>>()?;
    if times.iter().all(|time| time.time.is_none()) {
        let cause = "has no time of day, and nor has any other row; write it as 2017-01-31 06:30";
        return Err(fault(0, cause.into()));
    }
    if let Some((row, year)) = times.iter().enumerate().find_map(|(row, it)| Some((row, it.short_year?))) {
        series.notes.push(message!("took the year of {} for {year}", quoted(&text(row))));
    }
    series.order = series.order.or_else(|| times.iter().find_map(WrittenTime::proven_order)).or(table.order);
    let offset = times[0].offset;
    for (row, time) in times.iter().enumerate() {
        if time.offset.is_some() != offset.is_some() {
            return Err(fault(row, "is unlike the first row; give every row an offset, or none".into()));
        }
        let wall = time.wall(series.order).map_err(|cause| fault(row, cause))?;
        series.rows[row].time = time.offset.map_or(wall, |offset| instant(wall, offset));
    }
    if let Some(shared) = offset {
        return Ok(Clock::in_zone(times.iter().all(|it| it.offset == offset).then(|| Zone::fixed(shared))));
    }
    by_abbreviations(&times, series).map_or_else(|| Ok(wall_clock(series, stated_zone(table, columns)?)), Ok)
}

/// Rows in `PST` and others in `PDT` show where the clocks change.
fn by_abbreviations(times: &[WrittenTime], series: &Series) -> Option<Clock> {
    let named = times.iter().zip(&series.rows).map(|(it, row)| Some((it.abbreviation.as_ref()?, row.time)));
    let named = Vec::from_iter(named.flatten());
    let first = named.first()?.0;
    let Some((other, _)) = named.iter().find(|row| row.0 != first) else {
        return Some(Clock { own_name: Some(first.clone()), ..Clock::new() });
    };
    // Where the clocks go back, the whole hour that comes twice is in doubt.
    let span = |pair: &[(_, f64)]| match (pair[0].1, pair[1].1) {
        (before, after) if before < after => (before.next_up(), after),
        (before, after) => (after, before.max(after + HOUR)),
    };
    let changes = Changes::new(named.windows(2).filter(|pair| pair[0].0 != pair[1].0).map(span).collect());
    Some(Clock { own_name: Some(format!("{first}/{other}")), changes: Some(changes), ..Clock::new() })
}

/// The zone that the header names, or else the preamble.
fn stated_zone(table: &PlainTable, columns: &[&Column]) -> Result<Option<StatedZone>> {
    let zones = &table.preamble.zones;
    // A column of `Local time` under `Time Zone: Europe/Paris` is that zone's.
    let own = columns.iter().find_map(|column| StatedZone::within(&column.name));
    let own = own.filter(|own| own.name() != LOCAL || zones.is_empty());
    if let (None, Some(other)) = (&own, zones.iter().find(|zone| !zone.agrees_with(&zones[0]))) {
        let [first, second] = [&zones[0], other].map(StatedZone::name);
        bail!("it names two time zones, {first} and {second}; remove the line that is wrong");
    }
    Ok(own.or(zones.first().cloned()))
}

/// Bare numbers, in the unit that their column names.
fn read_counts<'t>(
    table: &PlainTable,
    columns: &[&'t Column],
    series: &mut Series,
) -> Result<(Clock, Vec<&'t Column>)> {
    let first = |fits: &dyn Fn(&str) -> bool| columns.iter().copied().find(|column| fits(&column.name));
    let named = first(&is_time).or_else(|| first(&|name| time_unit(name).is_some() && !is_level(name)));
    // The row labels of pandas and R have no name.
    let column = named.or_else(|| first(&|name| !name.is_empty())).or_else(|| first(&|_| true));
    let column @ Column { name, cells, .. } = column.ok_or("its rows are empty")?;
    let (place, cell, unit) = (table.places[0], quoted(&cells[0]), time_unit(name));
    let is_dated =
        |it: &&Column| has_word(&it.name, "date datetime year month") || is_time_of_day(&it.cells[0]);
    if columns.iter().any(is_dated) || !is_numeric(&cells[0]) {
        bail_at!(place, "{cell} {NOT_A_TIME}");
    }
    let fault = "is not a number, as the times of this table are";
    let (counts, note) = table.numbers(cells.iter().map(Some).collect(), fault)?;
    // No tide is tabled in fractions of a second, so many hours after its start.
    let are_days =
        counts.iter().all(|it| DAY_NUMBERS.contains(it)) && counts.iter().any(|it| it.fract() != 0.0);
    let unit = match unit {
        _ if named.is_none() && is_level(name) => {
            bail!("no column is named for the time; call it time, seconds, minutes or hours")
        }
        Some(unit) => unit,
        // What stands in brackets is a unit, and must not pass for seconds because it is not known.
        None if name.contains(['(', '[']) || has_word(name, "m week weeks years") => {
            bail!("the unit of {} is not known; call it seconds, minutes or hours", quoted(name))
        }
        None if are_days => {
            let advice = "format the column as dates, or call it seconds or days";
            bail_at!(place, "{cell} looks like a spreadsheet's number for a date; {advice}")
        }
        None => 1.0,
    };
    series.notes.extend(note);
    series.rows.iter_mut().zip(counts).for_each(|(row, count)| row.time = count * unit);
    Ok((Clock { count: Some(unit), ..Clock::new() }, vec![column]))
}
