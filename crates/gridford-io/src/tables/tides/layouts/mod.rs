//! The known layouts of a file. Each turns its own into plain columns, and nothing else knows of it.

mod json;
mod text;

use super::table::PlainTable;
use crate::error::ParseError;

struct Layout {
    /// Tells a file of this layout by its opening.
    fits: fn(&str) -> bool,
    read: fn(&str) -> Result<PlainTable, ParseError>,
}

/// The first that fits is read. Any other file is columns of text, as NOAA's text and CSV are.
const LAYOUTS: &[Layout] = &[
    Layout { fits: json::fits, read: json::read },
    Layout { fits: text::is_markup, read: text::refuse_markup },
];

pub(super) fn read(file: &str) -> Result<PlainTable, ParseError> {
    LAYOUTS
        .iter()
        .find(|layout| (layout.fits)(file))
        .map_or_else(|| text::read(file), |layout| (layout.read)(file))
}
