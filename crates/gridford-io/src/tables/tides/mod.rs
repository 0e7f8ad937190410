//! Tide tables as they are published.
//!
//! One of the known [`layouts`] turns a file into a [`table`] of plain columns. Their [`times`] and [`levels`]
//! fill a [`series`], whose [`instants`] are then put on one [`clock`]. What a file leaves open is an error that
//! names the option that settles it.

mod changes;
mod clock;
mod curve;
mod dates;
mod instants;
mod json;
mod layouts;
mod levels;
mod names;
mod options;
mod preamble;
mod series;
mod table;
mod text;
mod times;
mod zone;

use std::path::Path;

use gridford::Curve;

pub use clock::{Clock, SLACK, TypedTime};
pub use options::{DateOrder, TideOptions};

use crate::encoding::advised;
use crate::error::reading;
use crate::formats::text::read_text;
use crate::prelude::*;
use crate::words::name_the_messages;
use series::{RowPlace, Series};
use zone::Zone;

/// What the times given to [`tides_of_rows`] count.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TimeKind {
    /// Bare numbers of seconds.
    Seconds,
    /// Seconds since 1970 on a clock with no zone.
    WallClock,
    /// Seconds since 1970 UTC. They are shown in [`TideOptions::time_zone`], or else in UTC.
    Unix,
    /// As [`TimeKind::Unix`], from rows with several offsets. A time that names none then needs a zone.
    MixedOffsets,
}

/// The water's level over time. All its text is safe to print.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tides {
    /// The file's path.
    pub name: String,
    /// Seconds on `clock`, which are Unix time where its zone is known. There are two or more, and each is at
    /// least a millisecond after the last.
    pub times: Vec<f64>,
    /// A finite level for each time, in `unit`.
    pub levels: Vec<f64>,
    /// The unit of `levels`.
    pub unit: HeightUnit,
    /// Whether the rows are highs and lows: all marked so, or hours apart and rising and falling in turn.
    pub are_highs_and_lows: bool,
    /// How the level runs between two rows, or `None` if they could be highs and lows or plain readings.
    pub curve: Option<Curve>,
    /// The name of the column that was read.
    pub column: String,
    /// The zero of the levels, such as `MLLW`, if the file names it.
    pub datum: Option<String>,
    /// Reads and prints the times.
    pub clock: Clock,
    /// The pairs of `times` between which the level is not known, in order, as
    /// [`gridford::TideTable::with_gaps`] takes them. No note repeats them.
    pub gaps: Vec<(f64, f64)>,
    /// What the user should be told. Each names the file.
    pub notes: Vec<String>,
    #[doc(hidden)]
    pub messages: Vec<Message>,
}

impl Tides {
    fn new(name: &str, mut series: Series, unit: HeightUnit, own: Clock, zone: Option<Zone>) -> Result<Self> {
        let clock = instants::settle(&mut series, own, zone)?;
        series.put_in_order(&clock)?;
        let (curve, gaps) = curve::curve_and_gaps(&series.rows);
        let (times, levels) = series.readings().map(|row| (row.time, row.level)).unzip();
        Ok(Self {
            name: printable(name),
            times,
            levels,
            unit,
            are_highs_and_lows: curve == Some(Curve::Cosine),
            curve,
            column: "level".to_owned(),
            datum: None,
            clock,
            gaps,
            notes: name_the_messages(&mut series.notes, name),
            messages: series.notes,
        })
    }

    /// Refuses an answer for the time from `from` to `until`, if its rows may span a clock change.
    #[doc(hidden)]
    pub fn check_clock(&self, from: f64, until: f64) -> Result<(), Error> {
        let first = self.times.partition_point(|&time| time <= from).saturating_sub(1);
        let last = self.times.partition_point(|&time| time < until).min(self.times.len() - 1);
        let doubt = self.clock.doubt(self.times[first], self.times[last]);
        doubt.map_or(Ok(()), |doubt| Err(Error::new(message!("{}: {}", &*self.name, doubt))))
    }
}

/// Reads a tide table: one of NOAA, LINZ, the BSH, the UK Hydrographic Office or BODC, or plain columns of times
/// and levels.
///
/// # Errors
/// If a row cannot be read, two rows disagree, or the column, the unit, the order of dates or the zone is in
/// doubt. The zone is in doubt if the file names none, and any of its rows may span a clock change.
pub fn read_tides(path: impl AsRef<Path>, options: &TideOptions) -> Result<Tides, Error> {
    let tides = read_unchecked(path.as_ref(), options)?;
    tides.check_clock(f64::NEG_INFINITY, f64::INFINITY)?;
    Ok(tides)
}

/// For a caller that gives [`Tides::check_clock`] the time on which its answer rests.
pub fn read_unchecked(path: &Path, options: &TideOptions) -> Result<Tides, Error> {
    let (name, zone) = (path.to_string_lossy(), Zone::given(options)?);
    let read = || {
        let table = layouts::read(&read_text(path, options.encoding)?)?;
        let mut series = Series::blank(table.places.iter().copied(), options.date_order);
        series.notes.clone_from(&table.preamble.notes);
        let (clock, others) = times::read(&table, &mut series)?;
        let column = levels::find(&others, options.column.as_deref())?;
        levels::read(&table, column, &mut series)?;
        let mut unit = levels::unit(&table, column, options.unit, &mut series.notes)?;
        if unit == HeightUnit::Millimetre {
            series.rows.iter_mut().for_each(|row| row.level /= 1000.0);
            unit = HeightUnit::Metre;
        }
        let tides = Tides::new(&name, series, unit, clock, zone)?;
        let title = if column.name.is_empty() { column.title() } else { printable(&column.name) };
        Ok(Tides { column: title, datum: levels::datum(&table, column), ..tides })
    };
    reading(&name, || read().map_err(advised))
}

/// A table from two arrays, in any order. A NaN level is a missing reading, and leaves a gap.
///
/// # Errors
/// If `options` has no unit, the lengths differ, a time is not finite, a level is infinite, two rows
/// disagree, or fewer than two have a level.
pub fn tides_of_rows(
    name: &str,
    times: Vec<f64>,
    levels: Vec<f64>,
    kind: TimeKind,
    options: &TideOptions,
) -> Result<Tides, Error> {
    let zone = Zone::given(options)?;
    let build = || {
        let unit = options.unit.ok_or_else(levels::no_unit)?;
        if times.len() != levels.len() {
            bail!("it has {}, but {}", counted(times.len(), "time"), counted(levels.len(), "level"));
        }
        let mut series = Series::blank((1..=times.len()).map(RowPlace::Row), options.date_order);
        for (row, (time, level)) in series.rows.iter_mut().zip(times.into_iter().zip(levels)) {
            (row.time, row.level) = (time, level);
        }
        series.drop_placeholders();
        let clock = match kind {
            TimeKind::Seconds => Clock { count: Some(1.0), ..Clock::new() },
            TimeKind::WallClock => instants::wall_clock(&mut series, None),
            TimeKind::Unix => Clock::in_zone(Some(zone.clone().unwrap_or_else(Zone::utc))),
            TimeKind::MixedOffsets => Clock::in_zone(None),
        };
        Tides::new(name, series, unit, clock, zone)
    };
    reading(name, build)
}
