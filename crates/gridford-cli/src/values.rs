//! Parsers for the values of flags.

use std::num::NonZeroUsize;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridford_io::internal::Choices;

/// One of a few words, each of which stands for a value. The help lists the words.
pub fn one_of<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0))
        .map(|word| choices.iter().find(|choice| choice.0 == word).expect("the word was checked").1)
}

pub fn band(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.trim().parse().map_err(|_| "bands are numbered from 1")
}

pub fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.trim().parse().map_err(|_| "this is not a whole number from 1 up")
}
