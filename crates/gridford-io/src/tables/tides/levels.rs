//! Reads the level of each row, its unit, and the marks of highs and lows.

use std::ops::RangeInclusive;

use super::names::{height_units, unit_named, unread_unit};
use super::preamble::Preamble;
use super::series::Turn;
use super::sheet::Sheet;
use crate::error::ParseError;
use crate::formats::text::{Commas, Line, Number, NumberReader, is_numeric};
use crate::units::HeightUnit;
use crate::words::{counted, quoted, simplified};

/// Fewer levels than these do not show what range is usual.
const FEWEST_FOR_A_RANGE: usize = 4;
/// Beside fewer, a placeholder must also be this many times as large as any.
const FAR_LARGER: f64 = 10.0;
/// Beside one level or none, only -999, 9999 and the like are placeholders.
const USUAL_LEVELS: RangeInclusive<f64> = -998.0..=999.0;

pub(super) fn no_unit() -> ParseError {
    ParseError::new("the unit of its levels is not named; give --table-unit m, cm or ft")
}

pub(super) fn is_missing(cell: &str) -> bool {
    cell.chars().all(|symbol| "-\u{2013}\u{2014}".contains(symbol))
        || matches!(Number::parse(cell), Number::Exact(value) if value.is_nan())
}

/// A number, and any unit that follows it.
fn split_unit(cell: &str) -> (&str, Option<HeightUnit>) {
    let number = cell.trim_end_matches(char::is_alphabetic);
    let unit = Some(&cell[number.len()..]).filter(|name| !name.is_empty()).and_then(unit_named);
    (if unit.is_some() { number.trim_end() } else { cell }, unit)
}

pub(super) fn is_reading(cell: &str) -> bool {
    cell.contains(|symbol: char| symbol.is_ascii_digit()) && is_numeric(split_unit(cell).0)
}

/// The levels, with NaN for the missing ones, and their unit.
pub(super) fn read(
    sheet: &Sheet,
    column: usize,
    preamble: &Preamble,
    given: Option<HeightUnit>,
    notes: &mut Vec<String>,
) -> Result<(Vec<f64>, HeightUnit), ParseError> {
    if let Some(unit) = unread_unit(sheet.name(column)) {
        let name = sheet.listed(&[column]);
        let Some(given) = given else {
            let cause = format!("{name} is in {unit}, which are not read");
            return Err(ParseError::new(cause).with_advice("convert the levels to m, cm, mm or ft"));
        };
        notes.push(overridden(given, unit));
    }
    let mut numbers = NumberReader::new(&[], sheet.commas);
    let (mut levels, mut own_units) =
        (Vec::with_capacity(sheet.rows.len()), height_units(sheet.name(column)));
    for row in &sheet.rows {
        let cell = row.get(column);
        if is_missing(cell) {
            levels.push(f64::NAN);
            continue;
        }
        let (text, unit) = split_unit(cell);
        let level = numbers.read(Line { number: row.number, text }).ok().filter(|_| is_reading(cell));
        let cause = || format!("{} is not a level; write a number, or NA if it is missing", quoted(cell));
        levels.push(level.ok_or_else(|| sheet.fault(row, cause()))?);
        match (unit, own_units.first()) {
            (Some(unit), None) => own_units.push(unit),
            (Some(unit), Some(&own)) if unit != own => {
                let cause = format!("{} is not in {own}, as its column is", quoted(cell));
                return Err(sheet.fault(row, cause));
            }
            _ => {}
        }
    }
    if sheet.commas != Commas::Refused {
        notes.extend(numbers.finish()?.map(|note| note.in_rust()));
    }
    if levels.iter().all(|level| level.is_nan()) {
        let name = sheet.listed(&[column]);
        return Err(ParseError::new(format!("{name} has no readings; choose another with --table-column")));
    }
    notes.extend(drop_placeholders(&mut levels));
    let unit = unit_among(&own_units, &preamble.units, given, notes)?;
    if unit == HeightUnit::Millimetre {
        levels.iter_mut().for_each(|level| *level /= 1000.0);
        return Ok((levels, HeightUnit::Metre));
    }
    Ok((levels, unit))
}

fn overridden(given: HeightUnit, named: &str) -> String {
    format!("took the levels for {given}, as --table-unit says, though the file says {named}")
}

/// The flag's unit, or else the column's own, or else that of the preamble.
fn unit_among(
    own: &[HeightUnit],
    around: &[HeightUnit],
    given: Option<HeightUnit>,
    notes: &mut Vec<String>,
) -> Result<HeightUnit, ParseError> {
    match (given, if own.is_empty() { around } else { own }) {
        (Some(given), named) => {
            if let Some(named) = named.first().filter(|_| !named.contains(&given)) {
                notes.push(overridden(given, &named.to_string()));
            }
            Ok(given)
        }
        (None, []) => Err(no_unit()),
        (None, &[unit]) => {
            if let Some(other) = around.first().filter(|_| !around.contains(&unit)) {
                notes.push(format!(
                    "took the levels for {unit}, as their column says, though the file also says {other}"
                ));
            }
            Ok(unit)
        }
        (None, [first, second, ..]) => {
            Err(ParseError::new(format!("its levels could be in {first} or {second}; give --table-unit")))
        }
    }
}

/// Gauges write -999 and the like for a missing reading. -99 cm can be real, so it must lie far from the others too.
pub(super) fn drop_placeholders(levels: &mut [f64]) -> Vec<String> {
    let is_suspect = |level: f64| {
        let is_nines = || level.abs().to_string().bytes().all(|byte| matches!(byte, b'9' | b'.'));
        level.abs() >= 99.0 && (matches!(level.abs(), 32767.0 | 32768.0) || is_nines())
    };
    let others =
        Vec::from_iter(levels.iter().copied().filter(|&level| !level.is_nan() && !is_suspect(level)));
    let (low, high) =
        others.iter().fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it)));
    let (near, far) = (high - low, FAR_LARGER * low.abs().max(high.abs()));
    let usual = match others.len() {
        FEWEST_FOR_A_RANGE.. => low - near..=high + near,
        2.. => -far..=far,
        _ => USUAL_LEVELS,
    };
    let (mut example, mut count) = (None, 0);
    for level in levels.iter_mut().filter(|level| !usual.contains(*level) && is_suspect(**level)) {
        example.get_or_insert(std::mem::replace(level, f64::NAN));
        count += 1;
    }
    let dropped =
        example.map(|mark| format!("took {mark} for a missing level, in {}", counted(count, "row")));
    let in_doubt = levels.iter().find(|&&level| others.len() < FEWEST_FOR_A_RANGE && is_suspect(level));
    let kept =
        in_doubt.map(|mark| format!("took {mark} for a true level; if it marks a missing one, write NaN"));
    dropped.into_iter().chain(kept).collect()
}

/// `HL` is a higher low, and `LH` a lower high.
fn turn(cell: &str) -> Option<Turn> {
    match &*simplified(cell) {
        "h" | "hh" | "lh" | "hw" | "hi" | "high" | "hightide" | "highwater" => Some(Turn::High),
        "l" | "ll" | "hl" | "lw" | "lo" | "low" | "lowtide" | "lowwater" => Some(Turn::Low),
        _ => None,
    }
}

/// The mark of each row, if a column marks the highs and lows and no row that has a number lies between them.
pub(super) fn turns(sheet: &Sheet, notes: &mut Vec<String>) -> Result<Option<Vec<Option<Turn>>>, ParseError> {
    let opens_with_turn = |&column: &usize| {
        sheet.rows.iter().map(|row| row.get(column)).find(|cell| !is_missing(cell)).and_then(turn).is_some()
    };
    let Some(column) = (0..sheet.width()).find(opens_with_turn) else { return Ok(None) };
    let turns = Vec::from_iter(sheet.rows.iter().map(|row| turn(row.get(column))));
    let mut unmarked = sheet.rows.iter().zip(&turns).filter(|(_, turn)| turn.is_none()).map(|(row, _)| row);
    if let Some(row) = unmarked.clone().find(|row| !is_missing(row.get(column))) {
        return Err(sheet.fault(
            row,
            format!("{} marks neither a high nor a low; write H or L", quoted(row.get(column))),
        ));
    }
    let Some(row) = unmarked.find(|row| row.cells.iter().any(|cell| is_reading(cell))) else {
        return Ok(Some(turns));
    };
    let place = sheet.counting.place(row.number);
    notes.push(format!("passed over the marks of highs and lows, since {place} has none"));
    Ok(None)
}
