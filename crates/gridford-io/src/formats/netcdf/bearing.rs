//! Whether a dimension or a coordinate runs along x or y, by its names.

use super::file::Variable;
use crate::prelude::*;

/// What a dimension or a coordinate runs along.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bearing {
    X,
    Y,
    Longitude,
    Latitude,
}

impl Bearing {
    /// By the `name` of a dimension, or by that of its coordinate, or that one's `axis`, `standard_name` or `units`.
    pub fn of(name: &str, coordinate: Option<&Variable>) -> Option<Self> {
        let of = |label: &str| match &*simplified(label) {
            "lon" | "long" | "longitude" | "degreee" | "degreese" | "degreeeast" | "degreeseast" => {
                Some(Self::Longitude)
            }
            "lat" | "latitude" | "degreen" | "degreesn" | "degreenorth" | "degreesnorth" => {
                Some(Self::Latitude)
            }
            "x" | "easting" | "projectionxcoordinate" | "rlon" | "gridlongitude" => Some(Self::X),
            "y" | "northing" | "projectionycoordinate" | "rlat" | "gridlatitude" => Some(Self::Y),
            _ => None,
        };
        let mut labels = vec![name.to_owned()];
        labels.extend(coordinate.map(|it| it.about.name.clone()));
        labels.extend(["axis", "standard_name", "units"].into_iter().filter_map(|key| coordinate?.text(key)));
        // The degrees about a rotated pole are no longitudes or latitudes.
        let is_rotated = labels
            .iter()
            .any(|label| ["rlon", "rlat", "grid_longitude", "grid_latitude"].contains(&&**label));
        labels.iter().filter_map(|label| of(label)).max_by_key(|bearing| bearing.is_angle() != is_rotated)
    }

    pub fn is_angle(self) -> bool {
        matches!(self, Self::Longitude | Self::Latitude)
    }

    pub fn is_x(self) -> bool {
        matches!(self, Self::X | Self::Longitude)
    }
}
