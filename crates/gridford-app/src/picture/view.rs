//! Where the cells lie on the canvas, and the rulers that say so.

use super::canvas::*;
use super::scale::{label, round_step};
use crate::prelude::*;

/// The most pixels for the map, across and down, and for one cell.
const LARGEST: Pixel = [1040.0, 860.0];
const LARGEST_CELL: f64 = 72.0;

/// A grid that would be thinner than this is stretched.
const THINNEST: f64 = 36.0;

/// From this many pixels, a cell is a whole number of them, and is drawn as a tile.
const TILE: f64 = 12.0;

#[derive(Clone, Copy)]
pub(super) struct View {
    pub corner: Pixel,
    pub size: Pixel,
    pub rows: usize,
    pub cols: usize,
    /// Whether the last row is at the top, as it is where that is north.
    is_flipped: bool,
    metres_across: Option<f64>,
}

impl View {
    pub fn new(raster: &Raster) -> Self {
        let (rows, cols) = (raster.grid.rows(), raster.grid.cols());
        let (sides, in_metres) = raster.drawn_sides();
        let is_sound = sides.iter().all(|side| side.is_normal());
        let aspect = if is_sound { (sides[1] / sides[0]).clamp(0.05, 20.0) } else { 1.0 };
        let fits = (LARGEST[0] / cols as f64).min(LARGEST[1] / (rows as f64 * aspect));
        let width = fits.min(LARGEST_CELL / aspect.max(1.0));
        let length = |cell: f64, count: usize| {
            (if cell >= TILE { cell.floor() } else { cell } * count as f64).round().max(THINNEST)
        };
        let size = [length(width, cols), length(width * aspect, rows)];
        let is_flipped = raster.georeference.as_ref().is_some_and(|place| place.transform[5] > 0.0);
        let metres_across = (is_sound && in_metres && size[0] > THINNEST).then_some(sides[0] * cols as f64);
        Self { corner: [0.0; 2], size, rows, cols, is_flipped, metres_across }
    }

    /// A cell's width and height in pixels.
    pub fn cell(self) -> Pixel {
        [self.size[0] / self.cols as f64, self.size[1] / self.rows as f64]
    }

    /// The shorter of those.
    pub fn side(self) -> f64 {
        self.cell()[0].min(self.cell()[1])
    }

    pub fn has_tiles(self) -> bool {
        self.side() >= TILE
    }

    pub fn centre(self, cell: Cell) -> Pixel {
        self.pixel([cell.row as f64, cell.col as f64])
    }

    /// Whole rows and columns are the centres of cells.
    pub fn pixel(self, [row, col]: [f64; 2]) -> Pixel {
        let row = if self.is_flipped { (self.rows - 1) as f64 - row } else { row };
        let [width, height] = self.cell();
        [self.corner[0] + (col + 0.5) * width, self.corner[1] + (row + 0.5) * height]
    }

    /// The fractional row and column of a point that is measured from the map's corner.
    pub fn position(self, [x, y]: Pixel) -> [f64; 2] {
        let [width, height] = self.cell();
        [if self.is_flipped { self.size[1] - y } else { y } / height, x / width]
    }

    /// The cell at a position, or the nearest one.
    pub fn cell_at(self, [row, col]: [f64; 2]) -> Cell {
        Cell { row: (row as usize).min(self.rows - 1), col: (col as usize).min(self.cols - 1) }
    }

    /// Draws the border, and numbers the rows and columns. Returns the `y` below them.
    pub fn draw_frame(self, canvas: &mut Canvas) -> f64 {
        canvas.border(self.corner, self.size, FAINT_INK);
        let ([left, top], [width, height]) = (self.corner, self.cell());
        let bottom = top + self.size[1];
        let every = |room: f64, cell: f64| round_step(room / cell).max(1.0) as usize;
        let widest = width_of(&self.cols.to_string(), SMALL);
        for col in (0..self.cols).step_by(every(widest + if self.has_tiles() { 16.0 } else { 50.0 }, width)) {
            canvas.tick([self.centre(Cell { row: 0, col })[0].floor(), bottom], &col.to_string());
        }
        for row in (0..self.rows).step_by(every(if self.has_tiles() { 28.0 } else { 70.0 }, height)) {
            let y = self.centre(Cell { row, col: 0 })[1].floor();
            canvas.rectangle([left - 5.0, y], [5.0, 1.0], FAINT_INK);
            canvas.write(&row.to_string(), [left - 12.0, y + 5.0], 1.0, SMALL, FAINT_INK);
        }
        bottom + 26.0
    }

    /// Draws a bar of a round length on the ground, which ends at `[right, top]`, if lengths are known.
    pub fn draw_ruler(self, canvas: &mut Canvas, [right, top]: Pixel) {
        let Some(per_pixel) = self.metres_across.map(|metres| metres / self.size[0]) else { return };
        let metres = round_step(70.0 * per_pixel);
        let length = (metres / per_pixel).round();
        let text = if metres >= 1000.0 { label(metres / 1000.0) + " km" } else { label(metres) + " m" };
        canvas.write(&text, [right - length / 2.0, top + TEXT], 0.5, TEXT, INK);
        canvas.rectangle([right - length, top + 32.0], [length, 2.0], INK);
        for x in [right - length, right - 2.0] {
            canvas.rectangle([x, top + 26.0], [2.0, 8.0], INK);
        }
    }
}
