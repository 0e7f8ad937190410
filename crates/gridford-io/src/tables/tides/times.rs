//! Reads the time of each row.

use super::DateOrder;
use super::changes::Changes;
use super::columns::TimeColumns;
use super::duration::{HOUR, TimeUnit};
use super::instants::Basis;
use super::preamble::Preamble;
use super::sheet::{Cells, Sheet};
use super::stamp::{Day, Stamp};
use super::zone::{LOCAL, Stated, Zone};
use crate::error::ParseError;
use crate::formats::text::{Commas, Line, NumberReader, is_numeric};
use crate::words::quoted;

pub(super) struct Times {
    /// One for each row.
    pub seconds: Vec<f64>,
    pub basis: Basis,
    /// That of the flag, or the one that the dates show.
    pub order: Option<DateOrder>,
}

pub(super) fn read(
    sheet: &Sheet,
    columns: &TimeColumns,
    preamble: &Preamble,
    order: Option<DateOrder>,
    notes: &mut Vec<String>,
) -> Result<Times, ParseError> {
    if let TimeColumns::Count(column, unit) = *columns {
        return Ok(Times { seconds: counts(sheet, column, unit, notes)?, basis: Basis::Count(unit), order });
    }
    let texts = Vec::from_iter(sheet.rows.iter().map(|row| text_of(row, columns)));
    let fault =
        |at: usize, cause: &str| sheet.fault(&sheet.rows[at], format!("{} {cause}", quoted(&texts[at])));
    // Spreadsheets leave out the time at midnight, but only where it shares the date's cell.
    let needs_time = columns.all().len() > 1;
    let parse = |(at, text)| {
        let stamp = Stamp::parse(text).filter(|stamp| stamp.time.is_some() || !needs_time);
        stamp
            .and_then(|stamp| Some((stamp.day?, stamp)))
            .ok_or_else(|| fault(at, "is not a date and time such as 2017-01-31 06:30"))
    };
    let stamps: Vec<(Day, Stamp)> =
        texts.iter().map(String::as_str).enumerate().map(parse).collect::<Result<_, _>>()?;
    if stamps.iter().all(|(_, stamp)| stamp.time.is_none()) {
        return Err(fault(0, "has no time of day, and nor has any other row; write it as 2017-01-31 06:30"));
    }
    let has_offset = stamps[0].1.offset.is_some();
    if let Some(at) = stamps.iter().position(|(_, stamp)| stamp.offset.is_some() != has_offset) {
        let which = if has_offset {
            "no offset from UTC, but the first row has one"
        } else {
            "an offset from UTC, but the first row has none"
        };
        return Err(fault(at, &format!("has {which}; write all alike")));
    }
    if let Some(at) = stamps.iter().position(|(day, _)| day.has_short_year) {
        notes.push(format!("took the year of {} for {}", quoted(&texts[at]), stamps[at].0.year));
    }
    let order = order.or_else(|| stamps.iter().find_map(|(day, _)| day.proven_order()));
    let time = |(at, (day, stamp)): (usize, &(Day, Stamp))| {
        let wall = day.midnight(order).map_err(|cause| fault(at, cause))? + stamp.time.unwrap_or(0.0);
        Ok(wall - stamp.offset.map_or(0.0, |offset| offset.seconds().into()))
    };
    let seconds: Vec<f64> = stamps.iter().enumerate().map(time).collect::<Result<_, ParseError>>()?;
    let basis = match stamps[0].1.offset {
        Some(offset) => {
            let is_shared = stamps.iter().all(|(_, stamp)| stamp.offset == Some(offset));
            Basis::Instants(is_shared.then(|| Zone::fixed(offset)))
        }
        None => Basis::Wall(match zone_of_rows(&stamps, &seconds) {
            None => stated_zone(sheet, columns, preamble)?,
            stated => stated,
        }),
    };
    Ok(Times { seconds, basis, order })
}

fn text_of(row: &Cells, columns: &TimeColumns) -> String {
    let cells = Vec::from_iter(columns.all().iter().map(|&column| row.get(column)));
    let TimeColumns::Parts(_) = columns else { return cells.join(" ") };
    let part = |at: usize| cells.get(at).copied().unwrap_or("00");
    let two_digits =
        |at: usize| if part(at).len() == 1 { format!("0{}", part(at)) } else { part(at).to_owned() };
    // Four digits show the parser that the year comes first.
    format!("{:0>4}-{}-{} {}:{}:{}", part(0), part(1), part(2), part(3), two_digits(4), two_digits(5))
}

fn counts(
    sheet: &Sheet,
    column: usize,
    unit: TimeUnit,
    notes: &mut Vec<String>,
) -> Result<Vec<f64>, ParseError> {
    let mut numbers = NumberReader::new(&[], sheet.commas);
    let mut seconds = Vec::with_capacity(sheet.rows.len());
    for row in &sheet.rows {
        let text = row.get(column);
        let is_number = is_numeric(text) && text.contains(|symbol: char| symbol.is_ascii_digit());
        let count = numbers.read(Line { number: row.number, text }).ok().filter(|_| is_number);
        let fault =
            || sheet.fault(row, format!("{} is not a number, as the times of this table are", quoted(text)));
        seconds.push(count.ok_or_else(fault)? * unit.seconds);
    }
    if sheet.commas != Commas::Refused {
        notes.extend(numbers.finish()?.map(|note| note.in_rust()));
    }
    Ok(seconds)
}

/// The zone that the rows name by its abbreviations.
fn zone_of_rows(stamps: &[(Day, Stamp)], walls: &[f64]) -> Option<Stated> {
    let named = stamps.iter().zip(walls).filter_map(|((_, stamp), &wall)| Some((stamp.abbreviation?, wall)));
    let named = Vec::from_iter(named);
    let first = named.first()?.0;
    let Some((other, _)) = named.iter().find(|row| row.0 != first) else {
        return Some(Stated::Steady(first.to_owned()));
    };
    // Where the clocks go back, the whole hour that comes twice is in doubt.
    let span = |pair: &[(&str, f64)]| match (pair[0].1, pair[1].1) {
        (before, after) if before < after => (before.next_up(), after),
        (before, after) => (after, before.max(after + HOUR)),
    };
    let changes = named.windows(2).filter(|pair| pair[0].0 != pair[1].0).map(span);
    Some(Stated::Changing(format!("{first}/{other}"), Changes::new(changes.collect())))
}

/// The zone that the header names, or else the preamble.
fn stated_zone(
    sheet: &Sheet,
    columns: &TimeColumns,
    preamble: &Preamble,
) -> Result<Option<Stated>, ParseError> {
    let in_header = columns.all().iter().find_map(|&column| Stated::within(sheet.name(column)));
    match (in_header, &preamble.zones[..]) {
        // A column of `Local time` under `Time Zone: Europe/Paris` is that zone's.
        (Some(Stated::Shifting(name)), [zone]) if name == LOCAL => Ok(Some(zone.clone())),
        (Some(zone), _) => Ok(Some(zone)),
        (None, [first, second, ..]) => Err(ParseError::new(format!(
            "it names two time zones, {} and {}; remove the line that is wrong",
            first.name(),
            second.name()
        ))),
        (None, zones) => Ok(zones.first().cloned()),
    }
}
