//! A jump's reach as a table.

use crate::rules::{Gap, Jump, Reach};
use crate::soft;

/// The cells in reach, cut down to the size of the grid. It is symmetric in both axes.
pub(super) struct Footprint {
    /// For each distance in rows, the greatest distance in columns. It never grows.
    pub half_widths: Vec<usize>,
    is_cross: bool,
}

impl Footprint {
    pub fn new(rule: &Jump) -> Self {
        match rule.gap {
            Gap::Cells(gap) => Self::in_cells(rule, gap),
            Gap::Metres(gap) => Self::in_metres(rule, gap),
        }
    }

    fn in_metres(rule: &Jump, gap: f64) -> Self {
        let (shape, (width, height)) = (rule.grid.shape(), rule.grid.lengths().cell_size());
        let clears = |rows: usize, cols: usize| libm::hypot(rows as f64 * height, cols as f64 * width) <= gap;
        // Neighbours touch, so the cells between two are one fewer than their distance.
        let mut between = ((gap / width) as usize).min(shape.cols) + 1;
        let half_width = |rows_apart: usize| {
            while !clears(rows_apart.saturating_sub(1), between) {
                between = between.checked_sub(1)?;
            }
            Some((between + 1).min(shape.cols - 1))
        };
        Self { half_widths: soft::collect((0..shape.rows).map_while(half_width)), is_cross: false }
    }

    fn in_cells(rule: &Jump, gap: usize) -> Self {
        let shape = rule.grid.shape();
        let range = gap.min(shape.rows + shape.cols) + 1;
        let half_width = |rows_apart: usize| match rule.reach {
            Reach::Diamond => range - rows_apart,
            Reach::Disc => (range * range - rows_apart * rows_apart).isqrt(),
            Reach::Square => range,
            Reach::Line if rows_apart == 0 => range,
            Reach::Line => 0,
        };
        let half_widths = (0..=range.min(shape.rows - 1)).map(|rows| half_width(rows).min(shape.cols - 1));
        Self { half_widths: soft::collect(half_widths), is_cross: rule.reach == Reach::Line }
    }

    /// The greatest distance in rows.
    pub fn rows(&self) -> usize {
        self.half_widths.len() - 1
    }

    /// The greatest distance in columns.
    pub fn cols(&self) -> usize {
        self.half_widths[0]
    }

    /// Footprints that together make this one, and that each fill much of the box around them.
    pub fn convex_parts(self) -> Vec<Self> {
        if !self.is_cross {
            return vec![self];
        }
        let arms = [vec![self.cols()], soft::zeros(self.half_widths.len())];
        arms.map(|half_widths| Self { half_widths, is_cross: false }).into()
    }
}
