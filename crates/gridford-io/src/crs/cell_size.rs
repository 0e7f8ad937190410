//! The size of a cell, as a user gives it.

use std::str::FromStr;

use crate::prelude::*;
use crate::units::{Distance, is_a_foot};

/// A cell's size on the ground, written as `30`, `30m` or `100ft`, or as width and height: `10,20` or `10x20ft`.
///
/// A unit on only one of two numbers counts for both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellSize {
    /// Width and height. Both have a unit, or neither.
    sides: [Distance; 2],
}

impl CellSize {
    /// Text that parses to it.
    pub(crate) fn text(self) -> String {
        format!("{},{}", self.sides[0], self.sides[1])
    }

    /// From a bare width and height.
    ///
    /// # Errors
    /// Unless both are finite and above 0.
    #[doc(hidden)]
    pub fn of_numbers(width: f64, height: f64) -> Result<Self, Error> {
        let sides = [width, height].map(|number| Distance { number, unit: None });
        let text = if width == height { plain(width) } else { [width, height].map(plain).join(",") };
        Self::of_sides(sides, &text)
    }

    fn of_sides(sides: [Distance; 2], text: &str) -> Result<Self, Error> {
        if !sides.iter().all(|side| side.number > 0.0 && side.number.is_finite()) {
            let text = quoted(text);
            return Err(Error::new(format!("{text} is not a cell size, which is finite and above 0")));
        }
        let shared = sides[0].unit.or(sides[1].unit);
        Ok(Self { sides: sides.map(|side| Distance { unit: side.unit.or(shared), ..side }) })
    }

    pub(crate) fn is_bare(self) -> bool {
        self.sides[0].unit.is_none()
    }

    pub(crate) fn is_in_feet(self) -> bool {
        self.sides.iter().any(|side| side.unit.is_some_and(is_a_foot))
    }

    pub(crate) fn numbers(self) -> [f64; 2] {
        self.sides.map(|side| side.number)
    }

    /// Width and height in metres, where a bare number counts units of `bare` metres.
    pub(crate) fn metres(self, bare: f64) -> [f64; 2] {
        self.sides.map(|side| side.number * side.unit.unwrap_or(bare))
    }
}

impl FromStr for CellSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height) = text.split_once([',', 'x', 'X', '×']).unwrap_or((text, text));
        Self::of_sides([width.parse()?, height.parse()?], text)
    }
}
