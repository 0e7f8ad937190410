//! What a grid's values stand for, as far as its file or its user says.

use super::{Raster, Scaling};
use crate::crs::Vertical;
use crate::units::HeightUnit;
use crate::words::{Message, simplified};

#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Meaning {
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

impl Raster<'_> {
    /// The zero from which its heights or depths count, such as `MSL` or `NAVD88`, if its system names one.
    ///
    /// A datum that is known only by the code of its system is named so, as in `EPSG:5759`.
    pub fn vertical_datum(&self) -> Option<&str> {
        self.meaning.datum.as_deref()
    }

    /// Whether its vertical system says that its values count downwards.
    pub fn holds_depths(&self) -> bool {
        self.meaning.points_down
    }

    /// Gives its values the unit of this name, in place of any other. A blank or a word such as "unknown" says nothing.
    pub(crate) fn name_the_unit(&mut self, name: &str) {
        if !["", "unknown", "unspecified", "undefined", "none"].contains(&&*simplified(name)) {
            self.height_unit = HeightUnit::in_label(name);
            self.meaning.unknown_unit = self.height_unit.is_none().then(|| name.trim().to_owned());
        }
    }

    /// Gives its values a vertical system. A unit that they have already counts before that of the system.
    pub(crate) fn set_vertical(&mut self, vertical: &Vertical) {
        if !self.meaning.has_own_direction {
            self.meaning.points_down = vertical.points_down;
        }
        self.meaning.datum = vertical.datum.clone().or(self.meaning.datum.take());
        if let (Some(metres), None, None) = (vertical.unit, self.height_unit, &self.meaning.unknown_unit) {
            self.height_unit = HeightUnit::of_size(metres);
            self.meaning.unknown_unit = self.height_unit.is_none().then(|| format!("{metres} m"));
        }
    }
}
