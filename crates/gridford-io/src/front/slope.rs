//! `--max-slope`: an angle, or a gradient in per cent.

use std::fmt;
use std::str::FromStr;

use super::plain;

#[derive(Clone, Copy)]
pub enum Slope {
    Degrees(f64),
    PerCent(f64),
}

impl Slope {
    pub(crate) const USUAL: Self = Self::Degrees(45.0);

    pub(super) fn degrees(self) -> f64 {
        match self {
            Self::Degrees(degrees) => degrees,
            Self::PerCent(share) => libm::atan(share / 100.0).to_degrees(),
        }
    }
}

impl FromStr for Slope {
    type Err = &'static str;

    /// A bare number is in degrees, as answers give it.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = text.trim().trim_end_matches(|it: char| !it.is_ascii_digit() && it != '.');
        let slope =
            number.parse().ok().and_then(|value| match &*text.trim()[number.len()..].trim().to_lowercase() {
                "" | "°" | "deg" | "degree" | "degrees" => Some(Self::Degrees(value)),
                "%" => Some(Self::PerCent(value)),
                _ => None,
            });
        slope
            .filter(|slope| (0.0..=90.0).contains(&slope.degrees()))
            .ok_or("a slope is an angle from 0deg to 90deg, or a gradient such as 60%")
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
