//! Places as users give them: cells, names, coordinates, masks, files of features or masks, and Python's geometries.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridford_io::internal::{Geometries, Point, Selection, quoted};

use super::{FromValue, Kind, Value};
use crate::prelude::*;

const OUTLINE: &str = "outline:";

/// A place that has not yet been found on a grid.
#[derive(Clone)]
pub enum GivenPlace {
    Place(Place),
    Point(Point),
    File(PathBuf, Box<Selection>),
    Geometries(Arc<Geometries>),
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
            Value::Geometries(geometries) => Ok(Self::Geometries(geometries)),
            _ => value.path().map(|path| Self::File(path, Box::default())),
        }
    }
}

impl GivenPlace {
    pub(crate) fn file(&self) -> Option<PathBuf> {
        if let Self::File(path, _) = self { Some(path.clone()) } else { None }
    }

    /// A name such as `left` is a place even if a file has it. `./left` is the file.
    fn of_text(text: &str) -> Result<Self, Message> {
        // A file may be named after its corner, as `12N34E` is.
        let point = Point::parse(text).filter(|_| text.contains(':') || !Path::new(text).is_file());
        let error = match (text.parse(), point) {
            (Ok(place), _) => return Ok(Self::Place(place)),
            (_, Some(point)) => return point.map(Self::Point).map_err(Message::from),
            (Err(error), None) => error,
        };
        let outlined = text.strip_prefix(OUTLINE);
        if let Some(file) = Self::of_file(text, false).or_else(|| Self::of_file(outlined?, true)) {
            return Ok(file);
        }
        let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
        Err(if text.split_once(',').is_some_and(|(first, second)| is_number(first) && is_number(second)) {
            "a row and a column are whole numbers; write coordinates as lonlat:LON,LAT or xy:X,Y".into()
        } else if text.contains('°') {
            "write degrees and minutes as in 48°42.8'N 11°43.1'W, with minutes below 60".into()
        } else if outlined.is_some() {
            format!("{OUTLINE} takes a file of polygons, but there is no such file").into()
        } else {
            format!("{error}, or lonlat:LON,LAT, or xy:X,Y, or a file, but there is no such file").into()
        })
    }

    /// From `FILE`, which `:LAYER` and then `:COLUMN=VALUE` may follow. The longest name that is a file's counts.
    fn of_file(text: &str, is_outline: bool) -> Option<Self> {
        let mut ends = [text.len()].into_iter().chain(text.rmatch_indices(':').map(|colon| colon.0));
        let end = ends.find(|&end| Path::new(&text[..end]).exists())?;
        let rest = text.get(end + 1..).unwrap_or_default();
        let (layer, filter) = match rest.split_once('=') {
            Some((head, value)) => {
                let (layer, column) = head.split_once(':').unwrap_or(("", head));
                (layer, Some((column.to_owned(), value.to_owned())))
            }
            None => (rest, None),
        };
        let layer = (!layer.is_empty()).then(|| layer.to_owned());
        Some(Self::File(
            text[..end].into(),
            Selection { layer, filter, is_outline, ..Selection::default() }.into(),
        ))
    }
}

/// A place, and what its cells are to hold.
pub struct Burn {
    pub place: GivenPlace,
    pub value: BurnValue,
}

pub enum BurnValue {
    /// From 0 up, and infinite for a barrier.
    Number(f64),
    Column(String),
}

impl BurnValue {
    /// It is `None` for text that is no value, and so may be a column's name.
    pub(crate) fn number_in(text: &str) -> Option<Result<f64, &'static str>> {
        let number = if text.trim().eq_ignore_ascii_case("missing") {
            f64::INFINITY
        } else {
            text.trim().parse().ok()?
        };
        Some(if number >= 0.0 { Ok(number + 0.0) } else { Err(Self::NEED) })
    }

    pub(crate) const NEED: &str = "a value to burn is a number from 0 up, or missing for a barrier";
}

impl FromValue for Burn {
    const KIND: Kind = Kind::Burn;

    fn from_value(value: Value) -> Result<Self, Message> {
        let (place, text) = match value {
            Value::Burn(place, text) => (*place, text),
            _ => match value.into_text()?.rsplit_once('=').filter(|parts| !parts.1.is_empty()) {
                Some((place, text)) => (Value::Text(place.into()), text.to_owned()),
                None => return Err("write PLACE=VALUE, as in roads.gpkg=0.5 or lakes.shp=missing".into()),
            },
        };
        let mut place = GivenPlace::from_value(place)?;
        if let GivenPlace::File(_, selection) = &mut place {
            selection.is_burnt = true;
        }
        let value = match (BurnValue::number_in(&text), &place) {
            (Some(number), _) => BurnValue::Number(number?),
            (None, GivenPlace::File(..) | GivenPlace::Geometries(_)) => BurnValue::Column(text),
            (None, _) => {
                return Err(
                    format!("{}, and this place has no column {}", BurnValue::NEED, quoted(&text)).into()
                );
            }
        };
        Ok(Self { place, value })
    }
}
