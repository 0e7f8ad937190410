//! The options of a traveller and of a tide table.

use std::path::PathBuf;

use gridford::Curve;
use gridford_io::internal::{Distance, Message, TypedTime};
use gridford_io::{DateOrder, HeightUnit};

use crate::options::{Declaration, FromValue, Kind, Manifest, TableRows, Value, options};

options! {
    #[derive(Clone, Copy)]
    pub struct Traveller in Rule {
        /// The depth that the boat needs [default: 1]
        #[option(takes = "DEPTH", signed = true)]
        draft: Option<Distance>,
        /// Walk, so that cells close as the water rises
        on_foot: bool,
        /// The depth that a walker can wade [default: 0]
        #[option(takes = "DEPTH", signed = true)]
        wade: Option<Distance>,
        /// The clearance to keep: it is added to the draft, or taken off the wading depth [default: 0]
        #[option(takes = "DEPTH", signed = true)]
        margin: Option<Distance>,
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
        table: Option<TableSource>,
        /// The earliest time to leave, as in '2026-06-01 06:00'. Without a zone, it is on the table's own
        /// clock
        #[option(takes = "TIME", signed = true)]
        depart: Option<GivenTime>,
        /// Find the latest departure that arrives by this time
        #[option(takes = "TIME", signed = true)]
        arrive_by: Option<GivenTime>,
        /// List the spans of departure in which the route can be followed without a stop
        windows: bool,
        /// The height of the table's zero above the grid's zero: level on the grid = table level + offset. It
        /// is needed if the two name different datums [default: 0]
        #[option(takes = "HEIGHT", signed = true)]
        datum_offset: Option<Distance>,
        /// How the level runs between two rows [default: cosine for highs and lows, linear for plain
        /// readings]
        #[option(takes = "CURVE")]
        curve: Option<Curve>,
        /// The column that holds the level [default: the prediction]
        #[option(takes = "NAME")]
        table_column: Option<String>,
        /// The unit of the table's levels, such as m, cm, ft or us-ft [default: the file's]
        #[option(takes = "UNIT")]
        table_unit: Option<HeightUnit>,
        /// Whether the day or the month comes first in a date such as 03/04/2026
        #[option(takes = "dmy|mdy")]
        date_order: Option<DateOrder>,
        /// The zone of the table's times, as in Pacific/Honolulu, UTC or +10:00 [default: the file's]
        #[option(takes = "ZONE", signed = true)]
        time_zone: Option<String>,
    }
}

pub enum TableSource {
    File(PathBuf),
    Rows(TableRows),
}

impl FromValue for TableSource {
    const KIND: Kind = Kind::Table;

    fn from_value(value: Value) -> Result<Self, Message> {
        if let Value::Table(rows) = value { Ok(Self::Rows(rows)) } else { value.into_path().map(Self::File) }
    }

    fn enlist(&self, _: &Declaration, manifest: &mut Manifest) {
        if let Self::File(path) = self {
            manifest.inputs.push(path.clone());
        }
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
