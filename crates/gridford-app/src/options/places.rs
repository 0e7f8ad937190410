//! Places as users give them: cells, names, coordinates, masks, and files of points or masks.

use std::path::{Path, PathBuf};

use gridford_io::internal::Point;

use super::{FromValue, Kind, Value};
use crate::prelude::*;

/// A place that has not yet been found on a grid.
#[derive(Clone)]
pub enum GivenPlace {
    Place(Place),
    Point(Point),
    File(PathBuf),
    /// One of the request's arrays.
    Mask(usize),
    /// Unlike a place that is left out, it has no default.
    Nowhere,
}

impl FromValue for GivenPlace {
    const KIND: Kind = Kind::Place;

    fn from_value(value: Value) -> Result<Self, Message> {
        match value {
            Value::Cell(row, col) => Ok(Self::Place(Place::At(row, col))),
            Value::Array(index) => Ok(Self::Mask(index)),
            Value::Nowhere => Ok(Self::Nowhere),
            Value::Text(text) => Self::of_text(&text),
            _ => value.path().map(Self::File),
        }
    }
}

impl GivenPlace {
    pub(crate) fn file(&self) -> Option<PathBuf> {
        if let Self::File(path) = self { Some(path.clone()) } else { None }
    }

    /// A name such as `left` is a place even if a file has it. `./left` is the file.
    fn of_text(text: &str) -> Result<Self, Message> {
        let error = match (text.parse(), Point::parse(text)) {
            (Ok(place), _) => return Ok(Self::Place(place)),
            (_, Some(point)) => return point.map(Self::Point).map_err(Message::from),
            (Err(_), None) if Path::new(text).exists() => return Ok(Self::File(text.into())),
            (Err(error), None) => error,
        };
        let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
        Err(if text.split_once(',').is_some_and(|(first, second)| is_number(first) && is_number(second)) {
            "a row and a column are whole numbers; write coordinates as lonlat:LON,LAT or xy:X,Y".into()
        } else {
            format!("{error}, or lonlat:LON,LAT, or xy:X,Y, or a file, but there is no such file").into()
        })
    }
}
