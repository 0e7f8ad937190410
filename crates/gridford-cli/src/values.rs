//! Parsers for the values of flags.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridford::{Corners, Moves};

/// One of a few words, each of which stands for a value. The help lists the words.
pub fn one_of<T: Copy + Send + Sync>(choices: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0))
        .map(|word| choices.iter().find(|choice| choice.0 == word).expect("the word was checked").1)
}

pub fn moves() -> impl TypedValueParser<Value = Moves> {
    one_of(&[("4", Moves::Four), ("8", Moves::Eight)])
}

pub fn corners() -> impl TypedValueParser<Value = Corners> {
    one_of(&[("any", Corners::Any), ("one", Corners::One), ("both", Corners::Both)])
}

pub fn number(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|number: &f64| !number.is_nan()).ok_or("this is not a number")
}
