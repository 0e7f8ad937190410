//! A jump's reach as a table.

use crate::cell::Shape;
use crate::rules::{Jump, JumpGap, Reach};
use crate::runtime::soft;

/// The cells in reach, cut down to the size of the grid. It is symmetric in both axes.
pub(super) struct Footprint {
    /// For each distance in rows, the greatest distance in columns. It never grows.
    pub half_widths: Vec<usize>,
    is_cross: bool,
}

impl Footprint {
    /// What is in reach all over the grid.
    pub fn new(rule: &Jump) -> Self {
        match rule.gap {
            JumpGap::Cells(gap) => Self::in_cells(rule, rule.grid.shape(), gap),
            JumpGap::Metres(gap) => {
                Self::in_metres(rule.grid.shape(), gap, rule.grid.lengths().extreme_sizes()[1])
            }
        }
    }

    /// What is in reach anywhere on it, on a grid of this `shape`.
    pub fn widest(rule: &Jump, shape: Shape) -> Self {
        match rule.gap {
            JumpGap::Cells(gap) => Self::in_cells(rule, shape, gap),
            JumpGap::Metres(gap) => Self::in_metres(shape, gap, rule.grid.lengths().extreme_sizes()[0]),
        }
    }

    fn in_metres(shape: Shape, gap: f64, (width, height): (f64, f64)) -> Self {
        // Neighbours touch, so the cells between two are one fewer than their distance.
        let half_width = |rows_apart: usize| {
            half_width(gap, rows_apart.saturating_sub(1) as f64 * height, width * width, shape.cols)
        };
        Self { half_widths: soft::collect((0..shape.rows).map_while(half_width)), is_cross: false }
    }

    fn in_cells(rule: &Jump, shape: Shape, gap: usize) -> Self {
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

    /// The greatest distance in columns of a jump between two rows. This must be the widest footprint.
    pub fn half_width_between(&self, rule: &Jump, rows: [usize; 2]) -> Option<usize> {
        let lengths = rule.grid.lengths();
        match rule.gap {
            JumpGap::Cells(_) => self.half_widths.get(rows[0].abs_diff(rows[1])).copied(),
            JumpGap::Metres(gap) => {
                half_width(gap, lengths.between_rows(rows), lengths.width_squared(rows), rule.grid.cols())
            }
        }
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

/// The greatest distance in columns, on a grid of `cols`, of a jump that also clears so many metres `down`.
fn half_width(gap: f64, down: f64, width_squared: f64, cols: usize) -> Option<usize> {
    let clears = |between: usize| down * down + between as f64 * between as f64 * width_squared <= gap * gap;
    // The root is right but for rounding.
    let mut between = (((gap * gap - down * down) / width_squared).sqrt() as usize).min(cols);
    while between < cols && clears(between + 1) {
        between += 1;
    }
    while !clears(between) {
        between = between.checked_sub(1)?;
    }
    Some((between + 1).min(cols - 1))
}
