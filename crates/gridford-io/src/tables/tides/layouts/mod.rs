//! The known layouts of a file. Each turns its own into plain columns, and nothing else knows of it.

mod json;
mod text;

use super::table::PlainTable;
use crate::error::{Result, bail_at};
use crate::formats::text::below_comments;

struct Layout {
    /// Tells a file of this layout by its opening.
    fits: fn(&str) -> bool,
    read: fn(&str) -> Result<PlainTable>,
}

/// The first that fits is read. Any other file is columns of text, as NOAA's text and CSV are.
const LAYOUTS: &[Layout] = &[Layout { fits: json::fits, read: json::read }];

pub(super) fn read(file: &str) -> Result<PlainTable> {
    if let Some(line) = below_comments(file).next().filter(|line| line.text.trim_start().starts_with('<')) {
        bail_at!(line, "this is XML or HTML; save the table as CSV, text or JSON");
    }
    let layout = LAYOUTS.iter().find(|layout| (layout.fits)(file));
    layout.map_or_else(|| text::read(file), |layout| (layout.read)(file))
}
