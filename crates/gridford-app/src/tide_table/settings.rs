//! The options of a traveller and of a tide table.

use gridford::Curve;
use gridford_io::internal::{Distance, TypedTime, read_unchecked, same_datum, tides_of_rows};
use gridford_io::{DateOrder, HeightUnit, TideOptions, Tides};

use crate::options::{FileOr, FromValue, Kind, TableRows, Value, options};
use crate::prelude::*;

options! {
    #[derive(Clone, Copy)]
    pub struct Traveller in Rule {
        /// The depth that the boat needs [default: 1]
        draft: Option<Distance> as "DEPTH",
        /// Walk, so that cells close as the water rises
        on_foot: bool,
        /// The depth that a walker can wade [default: 0]
        wade: Option<Distance> as "DEPTH",
        /// A depth to keep in hand: it is added to the draft, or taken off the wading depth [default: 0]
        margin: Option<Distance> as "DEPTH",
    }
}

impl Traveller {
    /// The draft, the wading depth and the margin.
    pub fn depths(self) -> [Distance; 3] {
        [(self.draft, 1.0), (self.wade, 0.0), (self.margin, 0.0)]
            .map(|(given, number)| given.unwrap_or(Distance { number, unit: None }))
    }
}

options! {
    pub struct TableSettings in TideTable {
        /// The water's level over time, as in NOAA's files or two columns. It needs --speed, and --depart or
        /// --arrive-by. A planning aid, not for navigation
        table: Option<FileOr<TableRows>>,
        /// The earliest time to leave, as in '2026-06-01 06:00'. Without a zone, it is on the table's own
        /// clock
        depart: Option<GivenTime> as "TIME",
        /// Find the latest departure that arrives by this time
        arrive_by: Option<GivenTime> as "TIME",
        /// List the spans of departure in which the route can be followed without a stop
        windows: bool,
        /// The height of the table's zero above the grid's zero: level on the grid = table level + offset. It
        /// is needed if the two name different datums [default: 0]
        datum_offset: Option<Distance> as "HEIGHT",
        /// How the level runs between two rows [default: cosine for highs and lows, linear for plain
        /// readings]
        curve: Option<Curve> as "CURVE",
        /// The column that holds the level [default: the prediction]
        table_column: Option<String> as "NAME",
        /// The unit of the table's levels, such as m, cm, ft or us-ft [default: the file's]
        table_unit: Option<HeightUnit> as "UNIT",
        /// Whether the day or the month comes first in a date such as 03/04/2026
        date_order: Option<DateOrder> as "dmy|mdy",
        /// The zone of the table's times, as in Pacific/Honolulu, UTC or +10:00 [default: the file's]
        #[option(signed = true)]
        time_zone: Option<String> as "ZONE",
    }
}

impl TableSettings {
    pub fn read(&self, source: &FileOr<TableRows>, bed: &Raster) -> Result<Tides, gridford_io::Error> {
        let mut options = TideOptions::default();
        options.column = self.table_column.clone();
        options.unit = self.table_unit;
        options.date_order = self.date_order;
        options.time_zone = self.time_zone.clone();
        options.encoding = bed.encoding;
        match source {
            FileOr::File(path) => read_unchecked(path, &options),
            FileOr::Held(TableRows { times, levels, kind }) => {
                tides_of_rows("table", soft::copy(times), soft::copy(levels), *kind, &options)
            }
        }
    }

    /// Refuses two datums, unless their offset is given.
    pub fn check_datums(&self, tides: &Tides, bed: &Raster) -> RunResult {
        // It lies metres below the lowest water, so a boat would be given a depth that it never has.
        let is_pnp =
            |datum: &str| ["pnp", "pegelnull"].iter().any(|word| datum.to_lowercase().contains(word));
        if tides.datum.as_deref().is_some_and(is_pnp) && self.datum_offset.is_none() {
            return Err(RunError::new(message!(
                "{}: its levels count from PNP, the gauge's zero, from which no chart counts; give {}, the height \
                 of PNP above the grid's zero, which is negative if it lies below",
                &*tides.name,
                option("datum_offset")
            )));
        }
        let datums = tides.datum.as_deref().zip(bed.datum()).filter(|_| self.datum_offset.is_none());
        let Some((of_table, of_grid)) = datums.filter(|it| !same_datum(it.0, it.1)) else { return Ok(()) };
        let (table, grid, of_grid) = (&tides.name, &bed.name, printable(of_grid));
        Err(RunError::new(message!(
            "{table}: its levels count from {of_table}, but the heights of {grid} from {of_grid}; give {}, \
             the height of {of_table} above {of_grid} there, which is negative if it lies below",
            option("datum_offset")
        )))
    }
}

/// Only the table's clock can say when it is.
pub enum GivenTime {
    Text(String),
    Typed(TypedTime),
}

impl FromValue for GivenTime {
    const KIND: Kind = Kind::Time;

    fn from_value(value: Value) -> Result<Self, Message> {
        match value {
            Value::Number(number) => Ok(Self::Typed(TypedTime::Number(number))),
            Value::Time(time) => Ok(Self::Typed(time)),
            _ => value.into_text().map(Self::Text),
        }
    }
}
