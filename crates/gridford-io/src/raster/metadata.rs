//! What a file or its user says of a grid, beside its cells and its transform.

use super::scaling::Scaling;
use crate::crs::{CellSize, CrsSource, System};
use crate::words::Message;

/// What the file and the user have said that bears on lengths, beside the transform.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpatialReference {
    /// On a grid with no transform, only the user sets it.
    pub system: Option<System>,
    /// The system in full.
    pub source: Option<CrsSource>,
    /// Why there is no system, if the file has one that could not be understood. Without a transform, it is why
    /// there is none of that, and how to get one.
    pub doubt: Option<String>,
    /// Whether an array has coordinates that make no transform.
    pub is_uneven: bool,
    /// The metres in the unit that an array's axes name, which counts before that of any system.
    pub axis_metres: Option<f64>,
    pub cell_size: Option<CellSize>,
}

/// What a grid's values stand for.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct BandMetadata {
    /// Whether they are depths.
    pub points_down: bool,
    /// Whether an array has said so itself, which counts before any system.
    pub has_own_direction: bool,
    pub datum: Option<String>,
    /// Their unit, if it is no [`HeightUnit`].
    pub unknown_unit: Option<String>,
    /// Whether the file has a NoData value of its own.
    pub declares_nodata: bool,
    /// Whether the user has said that no value marks a missing cell, whatever it looks like.
    pub has_no_marks: bool,
    /// The scale and offset that have been applied.
    pub(crate) scaling: Scaling,
    /// Why no rule can take them as they were read, and what to do. They can still be looked at.
    pub ambiguity: Option<Message>,
}
