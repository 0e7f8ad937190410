//! What a front end gives for an option.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use gridford::Place;
use gridford_io::internal::{
    Geometries, Locator, Message, Point, SlopeRows, TimeKind, TypedTime, message, quoted,
};

/// The command has only the first three. Python's values keep their types.
#[derive(Clone, Debug)]
pub enum Value {
    Switch(bool),
    Text(String),
    Path(PathBuf),
    Number(f64),
    Numbers(Vec<f64>),
    Time(TypedTime),
    Cell(i64, i64),
    /// An empty list of places.
    Nowhere,
    Geometries(Arc<Geometries>),
    /// A place, and the number or the column that is to be burnt into it.
    Burn(Box<Value>, String),
    /// Classes, each with its friction.
    Classes(Vec<(f64, f64)>),
    Pairs(HeldPairs),
    Links(HeldLinks),
    Table(TableRows),
    Slopes(SlopeRows),
    /// One of the request's arrays, by its index.
    Array(usize),
    /// A move by so many rows and columns, and the index of the array of its costs.
    Step((isize, isize), usize),
}

/// A table of pairs that is in memory. An end is a [`Value::Cell`], or coordinates as [`Value::Text`].
#[derive(Clone, Debug)]
pub enum HeldRows<R> {
    Listed(Vec<R>),
    /// A data frame as CSV, so that its columns are found as a file's are.
    Table(String),
}

/// Journeys, each with any name, and its start and goal.
pub type HeldPairs = HeldRows<(Option<String>, [Value; 2])>;
/// Links, each with its ends, its cost, and whether it leads one way only.
pub type HeldLinks = HeldRows<([Value; 2], f64, bool)>;

/// A tide table that is in memory.
#[derive(Clone, Debug)]
pub struct TableRows {
    pub times: Vec<f64>,
    pub levels: Vec<f64>,
    pub kind: TimeKind,
}

#[derive(Clone)]
pub enum FileOr<T> {
    File(PathBuf),
    Held(T),
}

/// A further grid, which lies over the first: a file, or the index of one of the request's arrays.
pub type LayerSource = FileOr<usize>;
pub type PairsSource = FileOr<HeldPairs>;
/// A file, or a switch that asks for the output in the report.
pub type Destination = FileOr<bool>;

impl Value {
    /// A number counts as text where it is a name or a code, as in `4326`.
    pub(crate) fn into_text(self) -> Result<String, Message> {
        match self {
            Self::Text(text) => Ok(text),
            Self::Number(number) => Ok(number.to_string()),
            _ => Err("this is neither a number nor text".into()),
        }
    }

    /// A cell, or coordinates as text.
    pub(crate) fn point(&self, locator: &Locator) -> Result<Place, Message> {
        if let &Self::Cell(row, col) = self {
            return Ok(Place::At(row, col));
        }
        let text = self.clone().into_text()?;
        let point = Point::parse(&text).unwrap_or(Err("give a cell, lonlat:LON,LAT or xy:X,Y"));
        let point = point.map_err(|advice| message!("{} is no point; {advice}", quoted(&text)))?;
        locator.place(point, point.to_string()).map_err(|error| error.message().clone())
    }

    pub(crate) fn as_path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            Self::Text(text) => Some(Path::new(text)),
            _ => None,
        }
    }

    pub(crate) fn path(&self) -> Result<PathBuf, Message> {
        self.as_path().map(PathBuf::from).ok_or_else(|| "this is no path".into())
    }

    pub(crate) fn parsed<T: FromStr<Err: Display>>(self) -> Result<T, Message> {
        self.into_text()?.parse().map_err(|error: T::Err| error.to_string().into())
    }

    /// NaN is left to the parser of text, which refuses it.
    pub(crate) fn number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number).filter(|number| !number.is_nan()) } else { None }
    }

    pub(crate) fn count(&self) -> Option<usize> {
        match *self {
            Self::Text(ref text) => text.trim().parse().ok(),
            Self::Number(number) => Some(number as usize).filter(|&count| count as f64 == number),
            _ => None,
        }
    }
}
