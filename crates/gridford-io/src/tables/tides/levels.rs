//! Finds the column of the levels, by its name, and reads them with their unit, datum, flags and marks.

use super::names::{self, height_units, is_among, is_level, is_prediction, unit_named, unread_unit, words};
use super::series::{Series, Turn};
use super::table::{PlainRow, PlainTable, is_missing, is_reading, split_unit};
use crate::prelude::*;

const COLUMN: Mention = option("table_column");

/// With a 1 in these columns, NOAA marks a reading that is too flat, too sudden, or beyond a limit.
const FLAGS: &str = "F R L T";
/// In its JSON they share one cell, after a number that marks no failure.
const FLAG_LIST: &str = "f";

/// Of a column's number and name.
type ColumnTest<'t> = &'t dyn Fn(usize, &str) -> bool;

pub(super) struct LevelColumn<'t> {
    table: &'t PlainTable,
    pub column: usize,
}

impl<'t> LevelColumn<'t> {
    /// The one that is `wanted`, or else the prediction, or one named as a level, or the one with numbers.
    pub fn find(table: &'t PlainTable, of_time: &[usize], wanted: Option<&str>) -> Result<Self> {
        let others = Vec::from_iter(table.columns().filter(|column| !of_time.contains(column)));
        if others.is_empty() {
            bail_at!(table.rows[0].place, "this row has a time, but no level");
        }
        // The columns that pass the first test that any passes.
        let best = |tests: &[ColumnTest]| {
            let passing =
                |test: &ColumnTest| others.iter().copied().filter(|&at| test(at, table.name(at))).collect();
            tests.iter().map(passing).find(|found: &Vec<_>| !found.is_empty()).unwrap_or_default()
        };
        if let Some(wanted) = wanted {
            let (part, number) = (simplified(wanted), wanted.trim().parse::<usize>().ok());
            let found = best(&[
                &|_, name| name == wanted,
                &|at, _| number == Some(at + 1),
                &|_, name| !part.is_empty() && simplified(name) == part,
                &|_, name| !part.is_empty() && number.is_none() && simplified(name).contains(&part),
            ]);
            let cause = match &found[..] {
                &[column] => return Ok(Self { table, column }),
                [] => format!("is none of the columns beside the time: {}", table.listed(&others)),
                several => format!("fits {}; give more of the name, or a number", table.listed(several)),
            };
            bail!("{} {} {cause}", COLUMN, quoted(wanted));
        }
        let is_filled = |at: usize| table.rows.iter().any(|row| is_reading(row.get(at)));
        let found = best(&[
            &|_, name| is_prediction(name),
            &|at, name| is_level(name) && is_filled(at),
            &|_, name| is_level(name),
            &|at, name| !name.is_empty() && is_filled(at),
            &|at, _| is_filled(at),
            &|_, _| true,
        ]);
        // `Pred(Ft)` and `Pred(cm)` are the same levels.
        let bare =
            |at| Vec::from_iter(words(table.name(at)).into_iter().filter(|word| unit_named(word).is_none()));
        let is_same = |&at: &usize| bare(at) == bare(found[0]) && table.name(at) != table.name(found[0]);
        if !found[1..].iter().all(is_same) {
            bail!("the level could be any of {}; choose one with {}", table.listed(&found), COLUMN);
        }
        Ok(Self { table, column: found[0] })
    }

    /// Fills in the levels and their marks, and gives their unit.
    pub fn read(&self, given: Option<HeightUnit>, series: &mut Series) -> Result<HeightUnit> {
        let &Self { table, column } = self;
        let fault = "is not a level; write a number, or NA if it is missing";
        let (levels, note) =
            table.numbers(column, |cell| (!is_missing(cell)).then(|| split_unit(cell).0), fault)?;
        series.notes.extend(note);
        if levels.iter().all(|level| level.is_nan()) {
            bail!("{} has no readings; choose another with {}", table.listed(&[column]), COLUMN);
        }
        series.rows.iter_mut().zip(levels).for_each(|(row, level)| row.level = level);
        series.drop_placeholders();
        let unit = self.unit(given, &mut series.notes)?;
        mark_suspects(table, column, series);
        mark_turns(table, series)?;
        if unit == HeightUnit::Millimetre {
            series.rows.iter_mut().for_each(|row| row.level /= 1000.0);
            return Ok(HeightUnit::Metre);
        }
        Ok(unit)
    }

    /// The unit that was given, or else the column's own, or else that of the preamble.
    fn unit(&self, given: Option<HeightUnit>, notes: &mut Vec<Message>) -> Result<HeightUnit> {
        let &Self { table, column } = self;
        let (mut own, around) = (height_units(table.name(column)), &table.preamble.units);
        for row in &table.rows {
            let (cell, unit) = (row.get(column), split_unit(row.get(column)).1);
            match own.first() {
                None => own.extend(unit),
                Some(&own) if unit.is_none_or(|unit| unit == own) => {}
                Some(own) => bail_at!(row.place, "{} is not in {own}, as its column is", quoted(cell)),
            }
        }
        let (named, unread) = (if own.is_empty() { around } else { &own }, unread_unit(table.name(column)));
        let other =
            |units: &[HeightUnit], unit| Some(units.first().filter(|_| !units.contains(&unit))?.to_string());
        let setting = option("table_unit");
        match (given, unread, &named[..]) {
            (Some(unit), ..) => {
                let took = message!("took the levels for {unit}, as {} says", setting);
                let other = unread.map(str::to_owned).or(other(named, unit));
                notes.extend(other.map(|other| message!("{}, though the file says {other}", took)));
                Ok(unit)
            }
            (_, None, &[unit]) => {
                let took = format!("took the levels for {unit}, as their column says");
                let other = other(around, unit);
                notes.extend(other.map(|other| message!("{took}, though the file also says {other}")));
                Ok(unit)
            }
            (_, None, []) => Err(no_unit()),
            (_, None, [one, other, ..]) => bail!("its levels could be in {one} or {other}; give {}", setting),
            (_, Some(unit), _) => {
                let name = table.listed(&[column]);
                bail!("{name} is in {unit}, which are not read; convert the levels to m, cm, mm or ft")
            }
        }
    }

    /// From the levels' name, or else a column of datums, or else the preamble.
    pub fn datum(&self) -> Option<String> {
        let &Self { table, column } = self;
        let of_datums = table.names.iter().position(|name| name.eq_ignore_ascii_case("datum"));
        let in_column = || names::datum(table.rows[0].get(of_datums?));
        names::datum(table.name(column)).or_else(in_column).or(table.preamble.datum.clone())
    }
}

pub(super) fn no_unit() -> ParseError {
    message!("the unit of its levels is not named; give {}, cm or ft", option("table_unit").word("m")).into()
}

/// A surge may well be real, so a flagged level is kept. In its gap it can only make the water worse.
fn mark_suspects(table: &PlainTable, column: usize, series: &mut Series) {
    // Alone, a small letter is more likely to name something else.
    let is_lower_case = table.names.windows(2).any(|pair| pair == ["f", "r"]);
    let is_flag =
        |name: &str| is_among(FLAGS, name) && (is_lower_case || name.starts_with(char::is_uppercase));
    let flags = Vec::from_iter((column + 1..table.names.len()).filter(|&at| is_flag(table.name(at))));
    let list = table.names.iter().position(|name| name == FLAG_LIST);
    let is_flagged = |row: &PlainRow| {
        let listed = list.into_iter().flat_map(|at| row.get(at).split(',').skip(1));
        flags.iter().map(|&at| row.get(at)).chain(listed).any(|flag| flag == "1")
    };
    for (row, cells) in series.rows.iter_mut().zip(&table.rows) {
        row.is_suspect = !row.level.is_nan() && is_flagged(cells);
    }
    let mut suspects = series.rows.iter().filter(|row| row.is_suspect);
    let Some(first) = suspects.next().map(|row| row.place) else { return };
    let (count, advice) = (counted(1 + suspects.count(), "level"), "write NA for any that is wrong");
    series.notes.push(message!("kept {count} that failed NOAA's checks, from {first} on; {advice}"));
}

/// `HL` is a higher low, and `LH` a lower high.
fn turn(cell: &str) -> Option<Turn> {
    match &*simplified(cell) {
        "h" | "hh" | "lh" | "hw" | "hi" | "high" | "hightide" | "highwater" => Some(Turn::High),
        "l" | "ll" | "hl" | "lw" | "lo" | "low" | "lowtide" | "lowwater" => Some(Turn::Low),
        _ => None,
    }
}

/// Takes the marks of a column of highs and lows, unless a row that has a number lies between them.
fn mark_turns(table: &PlainTable, series: &mut Series) -> Result<()> {
    let cells = |column| table.rows.iter().map(move |row| row.get(column));
    let opens_with_turn =
        |&column: &usize| cells(column).find(|cell| !is_missing(cell)).and_then(turn).is_some();
    let Some(column) = table.columns().find(opens_with_turn) else { return Ok(()) };
    let mut unmarked = table.rows.iter().filter(|row| turn(row.get(column)).is_none());
    if let Some(row) = unmarked.clone().find(|row| !is_missing(row.get(column))) {
        bail_at!(row.place, "{} marks neither a high nor a low; write H or L", quoted(row.get(column)));
    }
    match unmarked.find(|row| row.cells.iter().any(is_reading)).map(|row| row.place) {
        Some(place) => {
            series.notes.push(message!("passed over the marks of highs and lows, since {place} has none"))
        }
        None => series.rows.iter_mut().zip(cells(column)).for_each(|(row, cell)| row.turn = turn(cell)),
    }
    Ok(())
}
