//! Which cells are ground, for the rule `jump`.

use std::str::FromStr;

use crate::grid::Grid;

/// The values that count as ground. NoData never does.
///
/// It parses from a list such as `41,42,43`, or a comparison such as `>=0.5`. On an `f32` grid its numbers are
/// first rounded to `f32`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ground {
    /// Any value but this one. The default is `Except(0.0)`.
    Except(f64),
    /// Exactly these values.
    Among(Vec<f64>),
    /// This value or more.
    AtLeast(f64),
    /// More than this value.
    Above(f64),
    /// This value or less.
    AtMost(f64),
    /// Less than this value.
    Below(f64),
}

impl Ground {
    #[inline(always)]
    pub(crate) fn contains(&self, value: f64) -> bool {
        match *self {
            Self::Except(other) => value != other && !value.is_nan(),
            Self::Among(ref values) => values.contains(&value),
            Self::AtLeast(bound) => value >= bound,
            Self::Above(bound) => value > bound,
            Self::AtMost(bound) => value <= bound,
            Self::Below(bound) => value < bound,
        }
    }

    pub(super) fn rounded_for(mut self, grid: &Grid) -> Self {
        let numbers = match &mut self {
            Self::Among(numbers) => numbers.as_mut_slice(),
            Self::Except(one)
            | Self::AtLeast(one)
            | Self::Above(one)
            | Self::AtMost(one)
            | Self::Below(one) => std::slice::from_mut(one),
        };
        numbers.iter_mut().for_each(|number| *number = grid.as_stored(*number));
        self
    }
}

/// Text that is no [`Ground`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("ground is a list of values such as 41,42,43, or one of >=, >, <=, < and != before a number")]
#[non_exhaustive]
pub struct ParseGroundError;

impl FromStr for Ground {
    type Err = ParseGroundError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number =
            |text: &str| text.trim().parse().ok().filter(|n: &f64| !n.is_nan()).ok_or(ParseGroundError);
        let operand = text.trim_start().trim_start_matches(['<', '>', '=', '!']);
        match text[..text.len() - operand.len()].trim_start() {
            "" | "=" | "==" => operand.split(',').map(number).collect::<Result<_, _>>().map(Self::Among),
            "!=" => number(operand).map(Self::Except),
            ">=" => number(operand).map(Self::AtLeast),
            ">" => number(operand).map(Self::Above),
            "<=" => number(operand).map(Self::AtMost),
            "<" => number(operand).map(Self::Below),
            _ => Err(ParseGroundError),
        }
    }
}
