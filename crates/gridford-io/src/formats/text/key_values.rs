//! The keys and values of a header.

use super::line::Line;
use super::number::Number;
use crate::prelude::*;

pub(crate) struct KeyValues<'a> {
    /// What a message calls them.
    pub name: &'static str,
    pub entries: Vec<(&'a str, Line<'a>)>,
}

impl<'a> KeyValues<'a> {
    pub fn get(&self, key: &str) -> Option<Line<'a>> {
        self.entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    /// A key may be repeated only with the same value.
    pub fn add(&mut self, key: &'a str, value: Line<'a>) -> Result<()> {
        match self.get(key) {
            Some(earlier) if earlier.text != value.text => bail_at!(value, "{key} is given twice"),
            Some(_) => {}
            None => self.entries.push((key, value)),
        }
        Ok(())
    }

    /// The first of `keys` that has a value, and that value.
    pub fn require<'k>(&self, keys: &[&'k str]) -> Result<(&'k str, Line<'a>)> {
        let missing = || ParseError::new(format!("{} has no {}", self.name, keys.join(" or ")));
        keys.iter().find_map(|&key| Some((key, self.get(key)?))).ok_or_else(missing)
    }

    /// A number with either decimal mark, which `fits` if it is as `wanted`.
    pub fn number(&self, keys: &[&str], wanted: &str, fits: fn(f64) -> bool) -> Result<f64> {
        let (key, value) = self.require(keys)?;
        match Number::parse(&value.text.replace(',', ".")) {
            Number::Exact(number) | Number::Inexact(number) if fits(number) => Ok(number),
            _ => Err(value.must_be(key, wanted)),
        }
    }

    /// The numbers of rows and of columns.
    pub fn shape(&self, keys: [&str; 2]) -> Result<(u64, u64)> {
        let is_count = |count: f64| count >= 1.0 && count.fract() == 0.0;
        let [rows, cols] = keys.map(|key| self.number(&[key], "a whole number from 1 up", is_count));
        Ok((rows? as u64, cols? as u64))
    }
}
