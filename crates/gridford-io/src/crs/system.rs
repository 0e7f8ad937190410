//! A coordinate system, as far as lengths depend on it.

use super::mercator::Mercator;
use crate::units::is_a_foot;

/// Files round their units. The two usual feet still differ by four times this.
const SAME_UNIT: f64 = 5e-7;

pub(crate) const METRES_PER_DEGREE: f64 = 111_320.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum System {
    /// Longitude and latitude, in a unit of this many degrees.
    Angles {
        degrees: f64,
    },
    /// Any other map than Mercator's, in a unit of this many metres.
    Plane {
        metres: f64,
    },
    Mercator {
        metres: f64,
        projection: Mercator,
    },
}

impl System {
    pub const DEGREES: Self = Self::Angles { degrees: 1.0 };

    pub fn plane(metres: f64) -> Self {
        Self::Plane { metres }
    }

    /// Angles in a unit of this many radians. Files round the degree, which would move the poles.
    pub fn angles(radians: f64) -> Self {
        let degrees = radians.to_degrees();
        let exact = [1.0, 0.9].into_iter().find(|exact| (degrees / exact - 1.0).abs() < 1e-5);
        Self::Angles { degrees: exact.unwrap_or(degrees) }
    }

    /// The metres in its unit, unless that is an angle.
    pub fn metres(self) -> Option<f64> {
        match self {
            Self::Angles { .. } => None,
            Self::Plane { metres } | Self::Mercator { metres, .. } => Some(metres),
        }
    }

    /// The same map, in another linear unit.
    pub fn in_unit(mut self, unit: f64) -> Self {
        if let Self::Plane { metres } | Self::Mercator { metres, .. } = &mut self {
            *metres = unit;
        }
        self
    }

    pub fn is_in_feet(self) -> bool {
        self.metres().is_some_and(is_a_foot)
    }

    /// Whether both are of one kind and have one unit.
    pub fn is_like(self, other: Self) -> bool {
        let (a, b) = match (self, other) {
            (Self::Angles { degrees: a }, Self::Angles { degrees: b })
            | (Self::Plane { metres: a, .. }, Self::Plane { metres: b, .. })
            | (Self::Mercator { metres: a, .. }, Self::Mercator { metres: b, .. }) => (a, b),
            _ => return false,
        };
        (a / b - 1.0).abs() < SAME_UNIT
    }

    /// The longitude that a step of `x` spans, in degrees, where that is the same all over the map.
    pub fn longitude_across(self, x: f64) -> Option<f64> {
        match self {
            Self::Angles { degrees } => Some(x * degrees),
            Self::Plane { .. } => None,
            Self::Mercator { metres, projection } => Some(projection.longitude_across(x * metres)),
        }
    }

    /// Where the map repeats from west to east, the `x` that a whole turn spans.
    pub fn period(self) -> Option<f64> {
        self.longitude_across(1.0).map(|degrees| 360.0 / degrees)
    }

    /// The `x` of the same meridian that is nearest to `near`.
    pub fn nearest_turn(self, x: f64, near: f64) -> f64 {
        // A tie goes west, where a grid of the whole world has a cell.
        self.period().map_or(x, |period| x - period * ((x - near) / period + 0.5).floor())
    }

    /// The metres in its unit. For an angle, they are those along the equator.
    pub fn rough_metres(self) -> f64 {
        match self {
            Self::Angles { degrees } => degrees * METRES_PER_DEGREE,
            Self::Plane { metres } | Self::Mercator { metres, .. } => metres,
        }
    }

    /// The latitude at `y`, in degrees, where that does not depend on `x`.
    pub fn latitude_at(self, y: f64) -> Option<f64> {
        match self {
            Self::Angles { degrees } => Some(y * degrees),
            Self::Plane { .. } => None,
            Self::Mercator { metres, projection } => Some(projection.latitude_at(y * metres)),
        }
    }

    /// Completes "its coordinates are".
    pub fn in_words(self) -> String {
        match self {
            Self::Angles { degrees: 1.0 } => "in degrees".into(),
            Self::Angles { .. } => "angles".into(),
            Self::Mercator { .. } => "in a Mercator projection".into(),
            Self::Plane { metres: 1.0, .. } => "in metres".into(),
            Self::Plane { metres } => format!("in units of {metres:.7} m"),
        }
    }
}
