//! Tide tables as they are published.
//!
//! Text or JSON becomes a `sheet` of cells. Its `columns` give `times` and `levels`. The `instants` put the times on
//! one `clock`, the `series` sorts them, and their `shape` gives the curve and the gaps. What a file leaves open is an
//! error that names a flag.

mod changes;
mod clock;
mod columns;
mod duration;
mod flags;
mod frame;
mod instants;
mod json;
mod levels;
mod names;
mod preamble;
mod series;
mod shape;
mod sheet;
mod stamp;
mod times;
mod zone;

use std::path::Path;
use std::str::FromStr;

use gridford::Curve;

pub use clock::{Clock, SLACK, TypedTime};
pub use duration::parse_duration;

use crate::encoding::{Encoding, advised};
use crate::error::{Error, ParseError};
use crate::formats::text::read_text;
use crate::units::HeightUnit;
use crate::words::{Message, name_the_messages, printable, quoted};
use columns::Columns;
use frame::Frame;
use instants::Basis;
use preamble::Preamble;
use series::{Row, Series};
use sheet::Sheet;
use zone::Zone;

/// What a tide table may leave open.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TideOptions {
    /// `--table-column`: the levels' column, by its name, a part of that, or its number from 1. The prediction is
    /// the default.
    pub column: Option<String>,
    /// `--table-unit`. It overrides the file's, with a note.
    pub unit: Option<HeightUnit>,
    /// `--date-order`, for dates such as `01/02/2017`.
    pub date_order: Option<DateOrder>,
    /// `--time-zone`: an IANA name, `UTC`, or an offset such as `-08:00`. Times that name their own zone keep their
    /// instants, and are shown in this one.
    pub time_zone: Option<String>,
    /// The encoding of a table that has no byte order mark. With `None`, it is UTF-8.
    pub encoding: Option<Encoding>,
}

/// How to read a date that ends in its year: `dmy` or `mdy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DateOrder {
    /// `01/02/2017` is in February.
    DayFirst,
    /// `01/02/2017` is in January.
    MonthFirst,
}

impl FromStr for DateOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match &*text.trim().to_ascii_lowercase() {
            "dmy" => Ok(Self::DayFirst),
            "mdy" => Ok(Self::MonthFirst),
            _ => Err(Error::new(format!("{} is not an order of dates; choose dmy or mdy", quoted(text)))),
        }
    }
}

/// What the times given to [`tides_of_rows`] count.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TimeKind {
    /// Bare numbers of seconds.
    Seconds,
    /// Seconds since 1970 on a clock with no zone.
    WallClock,
    /// True instants, in seconds since 1970 UTC. They are shown in [`TideOptions::time_zone`], or else in UTC.
    Unix,
    /// As [`TimeKind::Unix`], from rows with several offsets. A time that names none then needs the zone to be given.
    MixedOffsets,
}

/// The water's level over time. All its text is safe to print.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tides {
    /// The file's path.
    pub name: String,
    /// Seconds on `clock`, which are Unix time where its zone is known. There are two or more, and each is at least a
    /// millisecond after the last.
    pub times: Vec<f64>,
    /// A finite level for each time, in `unit`.
    pub levels: Vec<f64>,
    /// The unit of `levels`.
    pub unit: HeightUnit,
    /// Whether the rows are highs and lows: all are marked so, or they are hours apart and rise and fall in turn.
    pub are_highs_and_lows: bool,
    /// How the level runs between two rows, or `None` if they could be highs and lows or plain readings.
    pub curve: Option<Curve>,
    /// The name of the column that was read.
    pub column: String,
    /// The zero of the levels, such as `MLLW`, if the file names it.
    pub datum: Option<String>,
    /// Reads and prints the times.
    pub clock: Clock,
    /// The pairs of `times` between which the level is not known, in order, as [`gridford::TideTable::with_gaps`] takes
    /// them. No note repeats them.
    pub gaps: Vec<(f64, f64)>,
    /// What the user should be told. Each names the file.
    pub notes: Vec<String>,
    #[doc(hidden)]
    pub messages: Vec<Message>,
}

impl Tides {
    /// Refuses an answer for the time from `from` to `until`, if the rows around that may span a clock change.
    #[doc(hidden)]
    pub fn check_clock(&self, from: f64, until: f64) -> Result<(), Error> {
        let first = self.times.partition_point(|&time| time <= from).saturating_sub(1);
        let last = self.times.partition_point(|&time| time < until).min(self.times.len() - 1);
        match self.clock.doubt(self.times[first], self.times[last]) {
            Some(doubt) => Err(Error::new(format!("{}: {doubt}", self.name))),
            None => Ok(()),
        }
    }
}

/// Reads a tide table: any of NOAA's in text or JSON, or plain columns of times and levels.
///
/// # Errors
/// If a row cannot be read, two rows disagree, or the column, the unit, the order of dates or the zone is in doubt.
/// The zone is in doubt if the file names none, and any of its rows may span a clock change.
pub fn read_tides(path: impl AsRef<Path>, options: &TideOptions) -> Result<Tides, Error> {
    let tides = read_unchecked(path.as_ref(), options)?;
    tides.check_clock(f64::NEG_INFINITY, f64::INFINITY)?;
    Ok(tides)
}

/// For a caller that gives [`Tides::check_clock`] the time on which its answer rests.
pub fn read_unchecked(path: &Path, options: &TideOptions) -> Result<Tides, Error> {
    let name = path.to_string_lossy();
    let zone = Zone::of_flag(options)?;
    named(
        read_text(path, options.encoding).and_then(|text| of_text(&text, zone, options).map_err(advised)),
        &name,
    )
}

fn named(tides: Result<Tides, ParseError>, name: &str) -> Result<Tides, Error> {
    let mut tides = tides.map_err(|fault| fault.in_file(name))?;
    name_the_messages(&mut tides.messages, &mut tides.notes, name);
    Ok(Tides { name: printable(name), ..tides })
}

fn of_text(text: &str, zone: Option<Zone>, options: &TideOptions) -> Result<Tides, ParseError> {
    if json::looks_like(text) {
        let document = json::parse(text)?;
        return of_sheet(&json::sheet(&document)?, &json::preamble(&document), zone, options);
    }
    let frame = Frame::of(text)?;
    of_sheet(&Sheet::split(&frame)?, &Preamble::read(&frame.around), zone, options)
}

fn of_sheet(
    sheet: &Sheet,
    preamble: &Preamble,
    zone: Option<Zone>,
    options: &TideOptions,
) -> Result<Tides, ParseError> {
    let mut notes = [&preamble.notes[..], &sheet.notes].concat();
    let columns = Columns::find(sheet, options.column.as_deref())?;
    let times = times::read(sheet, &columns.time, preamble, options.date_order, &mut notes)?;
    let (levels, unit) = levels::read(sheet, columns.level, preamble, options.unit, &mut notes)?;
    let suspects = flags::suspects(sheet, columns.level, &levels);
    notes.extend(flags::note(sheet, &suspects));
    let turns = levels::turns(sheet, &mut notes)?;
    let row = |at: usize| Row {
        number: sheet.rows[at].number,
        time: times.seconds[at],
        level: levels[at],
        turn: turns.as_ref().and_then(|turns| turns[at]),
        is_suspect: suspects[at],
    };
    let rows = Vec::from_iter((0..levels.len()).map(row));
    let mut series = Series { rows, counting: sheet.counting, notes };
    let clock = instants::settle(&mut series, times.basis, zone)?.with_order(times.order);
    let datum = names::datum(sheet.name(columns.level))
        .or_else(|| datum_in_a_column(sheet))
        .or(preamble.datum.clone());
    Ok(Tides { column: sheet.title(columns.level), datum, ..series.into_tides(unit, clock)? })
}

fn datum_in_a_column(sheet: &Sheet) -> Option<String> {
    let column = (0..sheet.width()).find(|&column| sheet.name(column).eq_ignore_ascii_case("datum"))?;
    names::datum(sheet.rows.first()?.get(column))
}

/// A table from two arrays, in any order. A NaN level is a missing reading, and leaves a gap.
///
/// ```
/// use gridford_io::internal::{TimeKind, tides_of_rows};
/// use gridford_io::{HeightUnit, TideOptions};
///
/// let mut options = TideOptions::default();
/// options.unit = Some(HeightUnit::Metre);
/// let tides = tides_of_rows("gauge", vec![3600.0, 0.0], vec![1.5, 1.0], TimeKind::Unix, &options)?;
/// assert_eq!(tides.levels, [1.0, 1.5]);
/// assert_eq!(tides.clock.show(tides.times[1]), "1970-01-01 01:00");
/// # Ok::<(), gridford_io::Error>(())
/// ```
///
/// # Errors
/// If `options` has no unit, the lengths differ, a time is not finite, a level is infinite, two rows disagree, or
/// fewer than two have a level.
pub fn tides_of_rows(
    name: &str,
    times: Vec<f64>,
    mut levels: Vec<f64>,
    kind: TimeKind,
    options: &TideOptions,
) -> Result<Tides, Error> {
    let zone = Zone::of_flag(options)?;
    let build = || {
        let unit = options.unit.ok_or_else(levels::no_unit)?;
        let placeholders = levels::drop_placeholders(&mut levels);
        let mut series = Series::of_arrays(&times, &levels)?;
        series.notes.extend(placeholders);
        let basis = match kind {
            TimeKind::Seconds => Basis::Count(duration::SECOND),
            TimeKind::WallClock => Basis::Wall(None),
            TimeKind::Unix => Basis::Instants(Some(zone.clone().unwrap_or_else(Zone::utc))),
            TimeKind::MixedOffsets => Basis::Instants(None),
        };
        let clock = instants::settle(&mut series, basis, zone)?.with_order(options.date_order);
        series.into_tides(unit, clock)
    };
    named(build(), name)
}
