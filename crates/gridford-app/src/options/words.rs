//! The values that are words.

use gridford::{Charge, Combine, Corners, Curve, Leads, Moves, Reach};
use gridford_io::internal::Message;
use gridford_io::{Compression, Crs, DateOrder, DecimalMark, Encoding, Format, HeightUnit, Labels, Legend};

use super::{FromValue, Value};

/// Makes a type an option's value, with a word for each choice.
macro_rules! choices {
    ($type:ty: $($word:literal => $choice:expr),*) => {
        impl $crate::options::FromValue for $type {
            const CHOICES: &[&str] = &[$($word),*];

            fn from_value(value: $crate::options::Value) -> Result<Self, gridford_io::internal::Message> {
                match &*value.into_text()? {
                    $($word => Ok($choice),)*
                    _ => Err(format!("the possible values are {}", Self::CHOICES.join(", ")).into()),
                }
            }
        }
    };
}
pub(crate) use choices;

/// Only `cost` has a knight's moves, and any angle.
#[derive(Clone, Copy)]
pub struct MovesOfCost(pub Moves);

choices!(Moves: "4" => Self::Four, "8" => Self::Eight);
choices!(MovesOfCost: "4" => Self(Moves::Four), "8" => Self(Moves::Eight), "16" => Self(Moves::Sixteen), "any" => Self(Moves::Any));
choices!(Charge: "mean" => Self::Mean, "entered" => Self::Entered);
choices!(Combine: "sum" => Self::Sum, "max" => Self::Max);
choices!(Compression: "deflate" => Self::Deflate, "zstd" => Self::Zstd, "none" => Self::None);
choices!(Corners: "any" => Self::Any, "one" => Self::One, "both" => Self::Both);
choices!(Curve: "linear" => Self::Linear, "cosine" => Self::Cosine);
choices!(Labels: "rows" => Self::Rows, "columns" => Self::Columns, "both" => Self::Both, "none" => Self::None);
choices!(Leads: "factor" => Self::Factor, "step" => Self::Step);
choices!(Reach: "diamond" => Self::Diamond, "disc" => Self::Disc, "square" => Self::Square, "line" => Self::Line);

macro_rules! parsed {
    ($($type:ty),*) => {$(
        impl FromValue for $type {
            fn from_value(value: Value) -> Result<Self, Message> {
                value.parsed()
            }
        }
    )*};
}
parsed!(Crs, DateOrder, DecimalMark, Encoding, Format, HeightUnit, Legend, String);

/// The word by which a choice is made.
pub fn word_for<T: FromValue + PartialEq>(choice: T) -> Option<&'static str> {
    let is_it = |word: &&str| T::from_value(Value::Text(word.to_string())).is_ok_and(|it| it == choice);
    T::CHOICES.iter().copied().find(is_it)
}

/// Moves as an answer names them: by their number, or by a word.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(untagged)]
pub enum MovesRecord {
    Count(usize),
    Word(&'static str),
}

impl From<Moves> for MovesRecord {
    fn from(moves: Moves) -> Self {
        match moves {
            Moves::Four => Self::Count(4),
            Moves::Eight => Self::Count(8),
            Moves::Sixteen => Self::Count(16),
            _ => Self::Word("any"),
        }
    }
}
