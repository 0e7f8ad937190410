//! What a map of directions means: for each cell, the way back along the step or the ray that gives it its value.

use super::Cost;
use super::any_angle::RayArrival;
use crate::cell::Offset;
use crate::error::{Error, bad_option};

/// The degrees, clockwise from up, of a way so many rows down and columns right. They are from 0 to under 360.
pub(crate) fn bearing([down, right]: [f64; 2]) -> f64 {
    let degrees = libm::atan2(right, -down).to_degrees();
    if degrees.is_sign_negative() { (degrees + 360.0) % 360.0 } else { degrees }
}

pub(crate) fn bearing_of_step((down, right): Offset) -> f64 {
    bearing([down as f64, right as f64])
}

impl RayArrival {
    /// From its cell to the point that it comes from, in rows and columns.
    pub fn way_back(&self) -> [f64; 2] {
        let ([side, diagonal], [near, far]) = (self.offsets, self.shares);
        [near * side.0 as f64 + far * diagonal.0 as f64, near * side.1 as f64 + far * diagonal.1 as f64]
    }
}

impl Cost<'_> {
    /// Refuses the options under which one could not follow directions.
    pub(crate) fn validate_directions(&self) -> Result<(), Error> {
        if !self.links.is_empty() {
            return bad_option("directions", "point to neighbours, so they cannot show the way along a link");
        }
        if !(self.reverse || self.ledges.are_alike_both_ways()) {
            return bad_option(
                "directions",
                "need reverse, since a ledge may let one out from a start, but not back",
            );
        }
        Ok(())
    }
}
