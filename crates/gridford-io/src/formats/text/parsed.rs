//! What the readers of numbers, digits, drawings and JSON all give.

use super::line::Line;
use crate::formats::cells::Widening;
use crate::prelude::*;

/// The lines below a title.
#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    pub title: &'a [Line<'a>],
    pub lines: &'a [Line<'a>],
    pub options: &'a ReadOptions,
}

/// One way to read some lines as a grid.
pub(super) struct TextGrid {
    pub format: Format,
    pub shape: (usize, usize),
    pub cells: Widening,
    pub notes: Vec<Message>,
}

impl TextGrid {
    pub fn into_raster(self, options: &ReadOptions) -> Result<Raster<'static>> {
        let nodata = options.nodata_beside(None);
        let grid = self.cells.into_grid(self.shape, &nodata)?;
        Ok(Raster { messages: self.notes, ..Raster::new(grid, self.format, "text", nodata) })
    }
}

/// The cells to make room for in `lines` of `cols`. Each takes a byte, which bounds it if the rows are uneven.
pub(super) fn room_for(lines: &[Line], cols: usize) -> usize {
    lines.len().saturating_mul(cols).min(lines.iter().map(|line| line.text.len() + 1).sum())
}

pub(super) fn uneven_row(row: &Line, found: usize, cols: usize, noun: &str) -> ParseError {
    row.fault(format!("this row has {}, but the rows above have {cols}", counted(found, noun)))
}
