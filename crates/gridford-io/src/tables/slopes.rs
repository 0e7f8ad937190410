//! A walker's speed or cost at each slope, from a table.
//!
//! A slope of 10 may be degrees or per cent, and a speed of 4 km/h or mph. So each column has a unit, in its name or
//! after its numbers, and none is ever guessed.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::table::{Spellings, Table, names_of, with_notes};
use crate::encoding::Encoding;
use crate::formats::text::{Line, NumberReader, RESAVE_ADVICE, Record, is_numeric, read_text};
use crate::prelude::*;
use crate::units::{FOOT, HOUR, MILE};

/// Between two angles, rows are added that are at most so many degrees apart. The table is then linear in the angle.
const FINEST_ANGLE: f64 = 0.25;

/// Speeds or costs at ascending slopes, which are the rise over the run.
#[expect(missing_docs)]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SlopeRows {
    pub holds: PerSlope,
    pub rows: Vec<(f64, f64)>,
}

/// What is given for each slope. All but a speed are for a horizontal metre.
#[expect(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PerSlope {
    MetresPerSecond,
    Seconds,
    JoulesPerKilogram,
    Cost,
}

#[derive(Clone, Copy, PartialEq)]
enum SlopeUnit {
    Degrees,
    PerCent,
    RiseOverRun,
}

/// What a column may be called, and what its numbers may be in.
struct ColumnKind<U: 'static> {
    what: &'static str,
    /// Its name holds one of these, and any unit follows the last.
    names: Spellings,
    /// As [`spelled`].
    units: &'static [(Spellings, U)],
    examples: &'static str,
}

const SLOPE: ColumnKind<SlopeUnit> = ColumnKind {
    what: "slope",
    names: &["slope", "gradient", "grade", "angle", "incline"],
    units: &[
        (&["deg", "degree", "degrees"], SlopeUnit::Degrees),
        (&["cent", "centage", "pct"], SlopeUnit::PerCent),
        (&["riserun", "riseoverrun", "ratio", "mm"], SlopeUnit::RiseOverRun),
    ],
    examples: "slope (deg), slope (%) or slope (rise/run)",
};

/// Each unit has a size, in metres and seconds.
const VALUES: [ColumnKind<(PerSlope, f64)>; 3] = [
    ColumnKind {
        what: "speed",
        names: &["speed", "velocity"],
        units: &[
            (&["ms", "mps"], (PerSlope::MetresPerSecond, 1.0)),
            (&["kmh", "kph", "kmhr", "kmhour", "kmph"], (PerSlope::MetresPerSecond, 1e3 / HOUR)),
            (&["mph", "mih"], (PerSlope::MetresPerSecond, MILE / HOUR)),
            (&["fts"], (PerSlope::MetresPerSecond, FOOT)),
        ],
        examples: "speed (km/h), speed (m/s) or speed (mph)",
    },
    ColumnKind {
        what: "pace",
        names: &["pace", "time"],
        units: &[
            (&["sm"], (PerSlope::Seconds, 1.0)),
            (&["minkm"], (PerSlope::Seconds, 60.0 / 1e3)),
            (&["minmi", "minmile"], (PerSlope::Seconds, 60.0 / MILE)),
        ],
        examples: "pace (s/m), pace (min/km) or pace (min/mi)",
    },
    ColumnKind {
        what: "cost",
        names: &["cost", "energy", "factor"],
        units: &[
            (&["", "m", "metre", "meter"], (PerSlope::Cost, 1.0)),
            (&["sm"], (PerSlope::Seconds, 1.0)),
            (&["jkgm"], (PerSlope::JoulesPerKilogram, 1.0)),
        ],
        examples: "cost (s/m) or cost (J/kg/m), or just cost for that of a metre in a unit of your own",
    },
];

/// Reads a table of slopes against speeds or costs. It also returns what the user should be told.
///
/// # Errors
/// If a column or its unit is in doubt, a slope has two values, or the slopes do not go both up and down.
pub fn read_slopes(path: &Path, encoding: Option<Encoding>) -> Result<(SlopeRows, Vec<Message>), Error> {
    with_notes(&path.to_string_lossy(), || from_text(&read_text(path, encoding)?))
}

fn from_text(text: &str) -> Result<(SlopeRows, Vec<Message>)> {
    let table = Table::read(text, |header| SLOPE.columns(header).len() == 1)?;
    let advice = "name two columns, as in slope (deg),speed (km/h) or slope (%),cost";
    let (Some(header), false) = (&table.header, table.rows.is_empty()) else {
        bail!("a table of slopes needs a header, and rows below it; {advice}");
    };
    let values = VALUES.iter().flat_map(|kind| kind.columns(header).into_iter().map(move |at| (kind, at)));
    let values = Vec::from_iter(values);
    let mut slopes = SLOPE.columns(header);
    slopes.retain(|&at| VALUES.iter().all(|kind| kind.after_its_name(header.get(at).text).is_none()));
    let (&[slope_at], &[(kind, value_at)]) = (&slopes[..], &values[..]) else {
        let cause = "do not show which one column holds the slope, and which its speed or cost";
        bail_at!(header.line, "the names {} {cause}; {advice}", header.listed());
    };
    names_of(header, [slope_at, value_at])?;

    let mut numbers = table.numbers();
    let (slopes, slope_unit) = SLOPE.read(header, &table.rows, slope_at, &mut numbers)?;
    let (values, (holds, size)) = kind.read(header, &table.rows, value_at, &mut numbers)?;
    let notes = [table.skipped(&[slope_at, value_at])?, numbers.finish_beyond_doubt(RESAVE_ADVICE)?];

    let mut rows = Vec::new();
    for ((row, slope), value) in table.rows.iter().zip(slopes).zip(values) {
        match slope_unit {
            SlopeUnit::Degrees if slope.abs() > 90.0 => {
                Err(row.get(slope_at).must_be("an angle", "from -90 to 90"))?
            }
            _ if !slope.is_finite() => Err(row.get(slope_at).must_be("a slope", "a number"))?,
            _ => check_value(value, holds, kind.what, row.get(value_at))?,
        }
        rows.push((slope + 0.0, value * size, row.get(slope_at)));
    }
    let rows = as_gradients(&ascending(rows, kind.what)?, slope_unit);
    Ok((SlopeRows { holds, rows }, notes.into_iter().flatten().collect()))
}

impl<U: Copy + PartialEq> ColumnKind<U> {
    fn columns(&self, header: &Record) -> Vec<usize> {
        header.columns(|name| self.after_its_name(name).is_some())
    }

    fn after_its_name(&self, name: &str) -> Option<String> {
        let name = spelled(name);
        let end = self.names.iter().filter_map(|part| Some(name.rfind(part)? + part.len())).max()?;
        Some(name[end..].to_owned())
    }

    /// The numbers of a column, with NaN for a word, and their one unit.
    fn read<'t>(
        &self,
        header: &Record,
        rows: &'t [Record],
        at: usize,
        numbers: &mut NumberReader<'t>,
    ) -> Result<(Vec<f64>, U)> {
        let (name, &Self { what, examples, .. }) = (header.get(at), self);
        let find =
            |spelling: &str| self.units.iter().find(|unit| unit.0.contains(&spelling)).map(|unit| unit.1);
        let in_the_name = self.after_its_name(name.text).unwrap_or_default();
        let named = find(&in_the_name).or_else(|| find(in_the_name.strip_prefix("in")?));
        let no_unit = || {
            let lacks = if in_the_name.is_empty() { "no unit" } else { "no unit that is known" };
            name.fault(format!("the column {} has {lacks}; name it {examples}", name.quoted()))
        };
        if named.is_none() && !in_the_name.is_empty() {
            return Err(no_unit());
        }
        let (mut unit, mut values) = (named, Vec::new());
        for field in rows.iter().map(|row| row.get(at)) {
            let (number, spelling) = with_unit(field);
            let own = match &*spelling {
                "" => named.or(unit.filter(|_| !is_numeric(number.text))).ok_or_else(no_unit)?,
                _ => find(&spelling).ok_or_else(|| field.must_be(&format!("a {what}"), "a number"))?,
            };
            if *unit.get_or_insert(own) != own {
                let shown = field.quoted();
                bail_at!(field, "{shown} is not in the unit of its column; give every {what} in one");
            }
            values.push(numbers.read_or_nan(number)?);
        }
        Ok((values, unit.ok_or_else(no_unit)?))
    }
}

/// A name or a unit in lower-case letters, with no "per", so that `km per h` equals `km/h`.
fn spelled(text: &str) -> String {
    simplified(&text.replace('%', "cent").replace(['°', 'º'], "deg")).replace("per", "")
}

/// A field's number, and the [`spelled`] unit after it, as in `10%`.
fn with_unit(field: Line<'_>) -> (Line<'_>, String) {
    let number = field.text.trim_end_matches(|symbol: char| !symbol.is_ascii_digit());
    let unit = spelled(&field.text[number.len()..]);
    if is_numeric(number) && !unit.is_empty() { (field.part(number), unit) } else { (field, String::new()) }
}

fn check_value(value: f64, holds: PerSlope, what: &str, field: Line) -> Result<()> {
    let (greatest, barrier) =
        if holds == PerSlope::MetresPerSecond { (f64::MAX, "0") } else { (f64::INFINITY, "inf") };
    if (0.0..=greatest).contains(&value) {
        return Ok(());
    }
    Err(field.must_be(&format!("a {what}"), &format!("a number from 0 up, with {barrier} for a barrier")))
}

/// Each slope once. A table of one half might mean the other to be its mirror image, or to be closed.
fn ascending(mut rows: Vec<(f64, f64, Line)>, what: &str) -> Result<Vec<(f64, f64)>> {
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    if let Some([first, second]) = rows.windows(2).find(|two| two[0].0 == two[1].0 && two[0].1 != two[1].1) {
        let number = first.2.number;
        bail_at!(second.2, "the slope {} has another {what} on line {number}", second.2.quoted());
    }
    let (way, sign) = if rows[0].0 >= 0.0 { ("downhill", "negative") } else { ("uphill", "positive") };
    if rows[0].0 >= 0.0 || rows[rows.len() - 1].0 <= 0.0 {
        let advice = format!("add rows with {sign} slopes, even if they cost the same, or are barriers");
        bail!("no row says what it is to go {way}; {advice}");
    }
    Ok(rows.into_iter().map(|(slope, value, _)| (slope, value)).collect())
}

fn as_gradients(rows: &[(f64, f64)], unit: SlopeUnit) -> Vec<(f64, f64)> {
    let mut all = vec![rows[0]];
    for (&(from, first), &(to, second)) in rows.iter().zip(&rows[1..]) {
        let parts = if unit == SlopeUnit::Degrees { ((to - from) / FINEST_ANGLE).ceil() as u32 } else { 1 };
        let shares = (1..parts).map(|part| f64::from(part) / f64::from(parts));
        all.extend(shares.map(|share| (from + share * (to - from), (1.0 - share) * first + share * second)));
        all.push((to, second));
    }
    for (slope, _) in &mut all {
        *slope = match unit {
            SlopeUnit::Degrees => libm::tan(slope.to_radians()),
            SlopeUnit::PerCent => *slope / 100.0,
            SlopeUnit::RiseOverRun => *slope,
        };
    }
    all.dedup_by_key(|row| row.0);
    all
}
