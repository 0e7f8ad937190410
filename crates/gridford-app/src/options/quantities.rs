//! The values that are numbers. As text they may have a unit.

use std::fmt;
use std::num::NonZeroUsize;

use gridford::Ground;
use gridford_io::CellSize;
use gridford_io::internal::{Distance, Message, Rate, Speed, message, option, plain};

use super::{FromValue, Kind, Value};

/// Each type with the fields that a bare number leaves empty.
macro_rules! quantities {
    ($($type:ty { $($unit:ident),* }),*) => {$(
        impl FromValue for $type {
            const KIND: Kind = Kind::Quantity;

            fn from_value(value: Value) -> Result<Self, Message> {
                value.number().map_or_else(|| value.parsed(), |number| Ok(Self { number, $($unit: None),* }))
            }
        }
    )*};
}
quantities!(Distance { unit }, Speed { unit }, Rate { height, seconds });

/// The note on a bare speed, with a `unit` that may have been meant.
pub(crate) fn doubt_of_speed(speed: Speed, unit: &str) -> Message {
    let example = option("speed").word(format!("{speed}{unit}"));
    message!("a speed of {speed} is in metres per second; for another unit, write it as in {}", example)
}

impl FromValue for NonZeroUsize {
    fn from_value(value: Value) -> Result<Self, Message> {
        value.count().and_then(Self::new).ok_or_else(|| "this is not a whole number from 1 up".into())
    }
}

impl FromValue for CellSize {
    const KIND: Kind = Kind::Numbers;

    fn from_value(value: Value) -> Result<Self, Message> {
        let (width, height) = match value {
            Value::Number(side) => (side, side),
            Value::Numbers(sides) => match sides[..] {
                [side] => (side, side),
                [width, height] => (width, height),
                _ => return Err("a cell has one side, or a width and a height".into()),
            },
            _ => return value.parsed(),
        };
        Self::of_numbers(width, height).map_err(|error| error.message().clone())
    }
}

impl FromValue for Ground {
    const KIND: Kind = Kind::Numbers;

    fn from_value(value: Value) -> Result<Self, Message> {
        let classes = match value {
            Value::Number(class) => vec![class],
            Value::Numbers(classes) => classes,
            _ => return value.parsed(),
        };
        match classes.is_empty() || classes.iter().any(|class| class.is_nan()) {
            true => Err("ground is a list of values such as 41,42,43, of which none is NaN".into()),
            false => Ok(Self::Among(classes)),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Gap {
    Cells(usize),
    Distance(Distance),
}

impl FromValue for Gap {
    const KIND: Kind = Kind::Quantity;

    fn from_value(value: Value) -> Result<Self, Message> {
        let forms = "a gap is a whole number of cells, from 0 up, or a distance such as 150m or 500ft";
        if let Some(cells) = value.count() {
            return Ok(Self::Cells(cells));
        }
        match value.parsed::<Distance>() {
            Ok(gap) if gap.unit.is_some() && gap.number >= 0.0 => Ok(Self::Distance(gap)),
            _ => Err(forms.into()),
        }
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cells(cells) => cells.fmt(f),
            Self::Distance(distance) => distance.fmt(f),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Slope {
    Degrees(f64),
    PerCent(f64),
}

impl Slope {
    pub(crate) fn degrees(self) -> f64 {
        match self {
            Self::Degrees(degrees) => degrees,
            Self::PerCent(share) => libm::atan(share / 100.0).to_degrees(),
        }
    }

    fn of_text(text: &str) -> Option<Self> {
        let number = text.trim_end_matches(|it: char| !it.is_ascii_digit() && it != '.');
        match &*text[number.len()..].trim().to_lowercase() {
            "" | "°" | "deg" | "degree" | "degrees" => number.parse().ok().map(Self::Degrees),
            "%" => number.parse().ok().map(Self::PerCent),
            _ => None,
        }
    }
}

impl FromValue for Slope {
    const KIND: Kind = Kind::Quantity;

    /// A bare number is in degrees, as answers give it.
    fn from_value(value: Value) -> Result<Self, Message> {
        let slope =
            value.number().map(Self::Degrees).or_else(|| Self::of_text(value.into_text().ok()?.trim()));
        slope
            .filter(|slope| (0.0..=90.0).contains(&slope.degrees()))
            .ok_or_else(|| "a slope is an angle from 0deg to 90deg, or a gradient such as 60%".into())
    }
}

impl fmt::Display for Slope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Degrees(degrees) => write!(f, "{}°", plain(degrees)),
            Self::PerCent(share) => write!(f, "{}%", plain(share)),
        }
    }
}
