//! What a caller may say of a tide table.

use std::str::FromStr;

use crate::encoding::Encoding;
use crate::prelude::*;

/// What a tide table may leave open. Messages call `column` and `unit` `table_column` and `table_unit`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TideOptions {
    /// The levels' column, by its name, a part of that, or its number from 1. The prediction is the default.
    pub column: Option<String>,
    /// The unit of the levels. It overrides the file's, with a note.
    pub unit: Option<HeightUnit>,
    /// For dates such as `01/02/2017`.
    pub date_order: Option<DateOrder>,
    /// An IANA name, `UTC`, or an offset such as `-08:00`. Times that name their own zone keep their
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
