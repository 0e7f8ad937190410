//! The friction of each class of land, from a list or a table.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::table::{Spellings, Table, names_of, with_notes};
use crate::encoding::Encoding;
use crate::formats::text::{Commas, Line, NumberReader, RESAVE_ADVICE, Record, is_numeric, read_text};
use crate::prelude::*;

/// A column whose name holds one of these has the frictions.
const FRICTION_NAMES: [&str; 8] =
    ["friction", "cost", "resist", "imped", "weight", "slowdown", "factor", "multiplier"];

/// Likewise for the classes, from the surest names to the least sure: a GIS puts its own `OBJECTID` beside `Value`.
const CLASS_NAMES: [Spellings; 3] = [&["class", "code", "cover", "landuse", "category"], &["value"], &["id"]];

/// Each with its friction.
type Classes = Vec<(f64, f64)>;

/// What crossing each class of land costs.
#[derive(Clone, Debug)]
pub struct FrictionTable {
    /// Each class once, in the order given, with its friction. That is 0 or more, and infinite for a barrier.
    pub classes: Vec<(f64, f64)>,
    /// What the user should be told. Each names the file.
    pub notes: Vec<Message>,
}

impl FrictionTable {
    /// From classes and their frictions, where infinity makes a barrier.
    ///
    /// # Errors
    /// As [`read_friction`].
    pub fn new(entries: &[(f64, f64)]) -> Result<Self, Error> {
        let shown = |number| plain(number).to_lowercase();
        let texts = Vec::from_iter(entries.iter().map(|&(class, friction)| [class, friction].map(shown)));
        let fields = texts.iter().map(|entry| entry.each_ref().map(|text| Line { number: 1, text }));
        let classes = checked(entries.iter().copied().zip(fields));
        Ok(Self { classes: classes.map_err(|error| error.in_option(option("friction")))?, notes: Vec::new() })
    }
}

/// Each entry comes with the fields that it was read from.
fn checked<'a>(entries: impl Iterator<Item = ((f64, f64), [Line<'a>; 2])>) -> Result<Classes> {
    let (mut classes, mut seen) = (Vec::new(), HashMap::new());
    for ((class, friction), fields) in entries {
        // Adding 0 makes -0 the same as 0.
        let (class, friction) = (class + 0.0, friction + 0.0);
        if !class.is_finite() {
            return Err(fields[0].must_be("a class", "a number"));
        }
        if friction.is_nan() || friction < 0.0 {
            let what = format!("the friction of class {class}");
            return Err(fields[1].must_be(&what, "a number from 0 up, or inf for a barrier"));
        }
        match seen.insert(class.to_bits(), friction) {
            None => classes.push((class, friction)),
            Some(other) if other == friction => {}
            Some(other) => {
                bail_at!(fields[1], "class {class} is given two frictions, {other} and {friction}")
            }
        }
    }
    let cause = "there are no classes; give each with its friction, as in 11=inf,41=3 or a line of 41,3";
    if classes.is_empty() { Err(ParseError::new(cause)) } else { Ok(classes) }
}

/// Reads a list such as `11=inf,41=3`, or else the table of classes and frictions at that path.
///
/// ```
/// let friction = gridford_io::internal::read_friction("11=inf,41=3", None)?;
/// assert_eq!(friction.classes, [(11.0, f64::INFINITY), (41.0, 3.0)]);
/// # Ok::<(), gridford_io::Error>(())
/// ```
///
/// # Errors
/// If there is no class, a friction is negative or NaN, a class has two frictions, or the columns are in doubt.
pub fn read_friction(argument: &str, encoding: Option<Encoding>) -> Result<FrictionTable, Error> {
    let path = Path::new(argument);
    let opens_as_list = argument.split_once('=').is_some_and(|(class, _)| !class.contains(['/', '\\']));
    let (classes, notes) = if argument.is_empty() || (opens_as_list && !path.exists()) {
        from_list(argument).map_err(|error| error.in_option(option("friction")))?
    } else {
        with_notes(argument, || from_table(path, encoding))?
    };
    Ok(FrictionTable { classes, notes })
}

fn from_list(list: &str) -> Result<(Classes, Vec<Message>)> {
    let entry = |text| {
        let cause = || format!("{} is not a class, '=' and a friction, as in 11=inf,41=2.5", quoted(text));
        let (class, friction) = str::split_once(text, '=').ok_or_else(|| ParseError::new(cause()))?;
        Ok([class, friction].map(|text| Line { number: 1, text: text.trim() }))
    };
    let entries = list.split([',', ';', '\n']).filter(|text| !text.trim().is_empty()).map(entry);
    collect(entries.collect::<Result<_>>()?, NumberReader::new(&[], Commas::Refused), None)
}

fn from_table(path: &Path, encoding: Option<Encoding>) -> Result<(Classes, Vec<Message>)> {
    let advice = message!("{} takes a CSV file, or a list such as 11=inf,41=3", option("friction"));
    let text = read_text(path, encoding)
        .map_err(|error| if path.exists() { error } else { error.with_advice(advice) })?;
    let mut table = Table::read(&text, names_a_column)?;
    // A comment of two words may be a mere remark.
    table.header.take_if(|header| header.is_comment() && !names_a_column(header));
    let columns = if table.rows.is_empty() { [0, 1] } else { columns(&table)? };
    let entries = table.rows.iter().map(|row| columns.map(|column| row.get(column)));
    collect(entries.collect(), table.numbers(), table.skipped(&columns)?)
}

fn names_a_column(header: &Record) -> bool {
    header.fields().any(|name| has_part(name, &FRICTION_NAMES) || has_part(name, CLASS_NAMES[0]))
}

fn has_part(name: &str, parts: &[&str]) -> bool {
    let name = simplified(name);
    parts.iter().any(|part| name.contains(part))
}

/// The columns of the class and of its friction.
fn columns(Table { header, rows, .. }: &Table) -> Result<[usize; 2]> {
    // One number is enough to make a column count, so that a slip in it is reported and not passed over.
    let numeric = Vec::from_iter(BTreeSet::from_iter(rows.iter().flat_map(|row| row.columns(is_numeric))));
    let widest = rows.iter().rev().max_by_key(|row| row.columns(is_numeric).len()).unwrap_or(&rows[0]);
    match (header, &numeric[..]) {
        (Some(header), _) => named_columns(header, numeric),
        (None, &[class, friction]) => Ok([class, friction]),
        (None, _) if rows.iter().all(|row| row.len() <= 2) => Ok([0, 1]),
        (None, _) => Err(widest.line.fault(format!(
            "it is not plain which of {} are the class and the friction; add a header that names those two, \
             and write decimal points",
            widest.listed()
        ))),
    }
}

fn named_columns(header: &Record, mut numeric: Vec<usize>) -> Result<[usize; 2]> {
    let cause =
        "do not show which columns hold the class and its friction; name those two class and friction";
    let in_doubt = Err(header.line.fault(format!("the names {} {cause}", header.listed())));
    if header.len() == 2 {
        numeric = vec![0, 1];
    }
    let name = |column| header.get(column).text;
    // The row labels of pandas and R have no name.
    numeric.retain(|&column| !name(column).is_empty());
    let named = |columns: &[usize], parts| {
        Vec::from_iter(columns.iter().copied().filter(|&at| has_part(name(at), parts)))
    };
    let frictions = header.columns(|name| has_part(name, &FRICTION_NAMES));
    let are_class_and_value = |class, value| has_part(class, CLASS_NAMES[0]) && simplified(value) == "value";
    let friction = match (&frictions[..], &named(&numeric, &FRICTION_NAMES)[..], &numeric[..]) {
        (&[friction], ..) | (_, &[friction], _) => friction,
        // Any other name may be that of a speed, or of an area.
        ([], _, &[class, value]) if are_class_and_value(name(class), name(value)) => value,
        _ => return in_doubt,
    };
    numeric.retain(|&column| column != friction);
    let classes = CLASS_NAMES.iter().map(|parts| named(&numeric, parts)).find(|found| !found.is_empty());
    match (classes.as_deref(), &numeric[..]) {
        (Some(&[class]), _) => names_of(header, [class, friction]).and(Ok([class, friction])),
        (None, &[class]) => names_of(header, [friction]).and(Ok([class, friction])),
        _ => in_doubt,
    }
}

fn collect<'a>(
    entries: Vec<[Line<'a>; 2]>,
    mut numbers: NumberReader<'a>,
    skipped: Option<Message>,
) -> Result<(Classes, Vec<Message>)> {
    let read = |&[class, friction]: &[Line<'a>; 2]| {
        let (class, cost) = (numbers.read_or_nan(class)?, numbers.read_or_nan(friction)?);
        // `NA`, `nodata` and Omniscape's `missing` are meant, while NaN is what a calculation leaves when it fails.
        let word = friction.text.to_lowercase();
        let is_barrier =
            word == "missing" || (cost.is_nan() && is_numeric(friction.text) && !word.ends_with("nan"));
        Ok((class, if is_barrier { f64::INFINITY } else { cost }))
    };
    let values = entries.iter().map(read).collect::<Result<Vec<_>>>()?;
    let classes = checked(values.into_iter().zip(entries))?;
    Ok((classes, skipped.into_iter().chain(numbers.finish_beyond_doubt(RESAVE_ADVICE)?).collect()))
}
