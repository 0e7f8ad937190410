//! How far apart a grid's cells are, and so how long each step is.

use std::sync::LazyLock;

use super::geodesic;
use super::moves::{EAST, NEIGHBOURS, SOUTH, number_of};
use crate::cell::Offset;
use crate::error::Error;
use crate::runtime::soft;

/// No step is shorter, not even along a pole. A barrier's infinite friction times 0 would be no number.
pub(crate) const SHORTEST: f64 = 1e-9;
/// No step is longer. It keeps the square of a length finite.
const LONGEST: f64 = 1e100;

/// Heights of rows are rounded to this many metres, so that their sums are exact, and the same in any chunk.
const GRAIN: f64 = 1.0 / (1 << 24) as f64;

/// The size of a grid's cells on the ground. [`Grid::with_spacing`](crate::Grid::with_spacing) takes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Spacing(Surface);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Surface {
    Plane { per_col: [f64; 2], per_row: [f64; 2] },
    Globe { latitudes: Vec<f64>, degrees_per_col: f64 },
}

impl Spacing {
    /// Rectangles of this width and height, in metres.
    pub fn metres(width: f64, height: f64) -> Self {
        Self::skewed([width, 0.0], [0.0, height])
    }

    /// Cells that may be rotated or sheared: how far one column and one row lead in `[x, y]`, in metres.
    pub fn skewed(per_col: [f64; 2], per_row: [f64; 2]) -> Self {
        Self(Surface::Plane { per_col, per_row })
    }

    /// Rows that follow parallels of the WGS 84 ellipsoid: the latitude of each row's centre, and the
    /// longitude from one column to the next, in degrees.
    pub fn globe(latitudes: Vec<f64>, degrees_per_col: f64) -> Self {
        Self(Surface::Globe { latitudes, degrees_per_col })
    }

    pub(super) fn surface(&self) -> &Surface {
        &self.0
    }

    pub(super) fn lengths(&self) -> Lengths {
        match self.0 {
            Surface::Plane { per_col, per_row } => Lengths::on_a_plane(per_col, per_row),
            Surface::Globe { ref latitudes, degrees_per_col } => {
                Lengths::on_the_globe(latitudes, degrees_per_col)
            }
        }
    }

    pub(super) fn check(&self, rows: usize) -> Result<(), Error> {
        let refuse = |problem: String| Err(Error::BadSpacing(problem));
        match self.0 {
            Surface::Plane { per_col, per_row } => {
                let sides = [per_col, per_row].map(|[x, y]| libm::hypot(x, y));
                if let Some(side) = sides.iter().find(|side| !(SHORTEST..=LONGEST).contains(side)) {
                    return refuse(format!(
                        "a cell's side must be from {SHORTEST:e} to {LONGEST:e} m, not {side:e}"
                    ));
                }
                if per_col[0] * per_row[1] == per_col[1] * per_row[0] {
                    return refuse("rows and columns run the same way, so cells have no area".into());
                }
                Ok(())
            }
            Surface::Globe { ref latitudes, degrees_per_col } => {
                if latitudes.len() != rows {
                    return refuse(format!("there are {} latitudes for {rows} rows", latitudes.len()));
                }
                if let Some(row) = latitudes.iter().position(|latitude| !(-90.0..=90.0).contains(latitude)) {
                    return refuse(format!("row {row} lies at latitude {}, beyond a pole", latitudes[row]));
                }
                if !(f64::MIN_POSITIVE..=360.0).contains(&degrees_per_col.abs()) {
                    return refuse(format!("a column cannot be {degrees_per_col} degrees wide"));
                }
                Ok(())
            }
        }
    }
}

/// The length of each move, in the order of [`Moves::offsets`](super::Moves::offsets).
pub(crate) type MoveLengths = [f64; NEIGHBOURS.len()];

/// The lengths of the moves from each row. A step is as long one way as the other, to the last bit.
#[derive(Clone, Debug)]
pub(crate) struct Lengths {
    /// One entry stands for all rows.
    of_row: Vec<MoveLengths>,
    /// On the globe, the metres from the first row to each.
    down_to: Vec<f64>,
}

impl Lengths {
    /// A side step is 1.
    pub fn plain() -> &'static Self {
        static PLAIN: LazyLock<Lengths> = LazyLock::new(|| Lengths::on_a_plane([1.0, 0.0], [0.0, 1.0]));
        &PLAIN
    }

    fn on_a_plane(per_col: [f64; 2], per_row: [f64; 2]) -> Self {
        let length = |(down, right): Offset| {
            let [x, y] = [0, 1].map(|axis| down as f64 * per_row[axis] + right as f64 * per_col[axis]);
            (x * x + y * y).sqrt().max(SHORTEST)
        };
        Self { of_row: vec![NEIGHBOURS.map(length)], down_to: Vec::new() }
    }

    fn on_the_globe(latitudes: &[f64], degrees_per_col: f64) -> Self {
        // Sixteen moves need five geodesics for each row: to so many rows below it, and columns beside it.
        let mut known = soft::filled(latitudes.len(), [[f64::NAN; 4]; 3]);
        let mut length = |row: usize, (down, right): Offset| {
            // A move that leaves the grid is never made. Its mirror image keeps the table free of outliers.
            let on_grid = |down| row.checked_add_signed(down).filter(|&row| row < latitudes.len());
            let (other, cols) = match on_grid(down).or(on_grid(-down)) {
                Some(other) => (other, right.abs()),
                None => (row, right.abs() + down.abs()),
            };
            let (upper, lower) = (row.min(other), row.max(other));
            let metres = &mut known[upper][lower - upper][cols as usize];
            if metres.is_nan() {
                let across = cols as f64 * degrees_per_col.abs();
                *metres = geodesic::metres(latitudes[upper], latitudes[lower], across).max(SHORTEST);
            }
            *metres
        };
        let of_row = (0..latitudes.len()).map(|row| NEIGHBOURS.map(|offset| length(row, offset)));
        let of_row = soft::collect(of_row);
        let down_to = of_row
            .iter()
            .scan(0.0, |sum, row| Some(std::mem::replace(sum, *sum + (row[SOUTH] / GRAIN).round() * GRAIN)));
        if latitudes.is_empty() {
            Self::plain().clone()
        } else {
            Self { down_to: soft::collect(down_to), of_row }
        }
    }

    /// Rows past the last have its lengths.
    #[inline(always)]
    pub fn of_row(&self, row: usize) -> &MoveLengths {
        &self.of_row[row.min(self.of_row.len() - 1)]
    }

    /// `None` if no move has this offset.
    pub fn of_step(&self, row: usize, offset: Offset) -> Option<f64> {
        NEIGHBOURS.iter().position(|&known| known == offset).map(|by| self.of_row(row)[by])
    }

    /// That of the parallelogram with a cell's two sides and its diagonal.
    pub fn cell_area(&self, row: usize) -> f64 {
        let [width, height, diagonal] = [EAST, SOUTH, number_of((1, 1))].map(|by| self.of_row(row)[by]);
        let cosine = (diagonal * diagonal - width * width - height * height) / (2.0 * width * height);
        width * height * (1.0 - cosine * cosine).max(0.0).sqrt()
    }

    /// The distance between the nearest edges of two rows.
    pub fn between_rows(&self, [a, b]: [usize; 2]) -> f64 {
        let (upper, lower) = (a.min(b), a.max(b));
        if !self.vary_by_row() || upper == lower {
            return (lower - upper).saturating_sub(1) as f64 * self.of_row(0)[SOUTH];
        }
        let edge_above = |row: usize| 0.5 * (self.down_to[row - 1] + self.down_to[row]);
        edge_above(lower) - edge_above(upper + 1)
    }

    /// The square of a column's width between two rows. As in the haversine formula, it is the product of theirs.
    pub fn width_squared(&self, [a, b]: [usize; 2]) -> f64 {
        self.of_row(a)[EAST] * self.of_row(b)[EAST]
    }

    /// The least width and height of a cell, and the greatest, as [`Lengths::between_rows`] counts heights.
    pub fn extreme_sizes(&self) -> [(f64, f64); 2] {
        let widths = self.of_row.iter().map(|row| row[EAST]);
        let heights = self.down_to.windows(2).map(|rows| rows[1] - rows[0]);
        let (width, height) = self.cell_size();
        [f64::min, f64::max]
            .map(|pick| (widths.clone().fold(width, pick), heights.clone().reduce(pick).unwrap_or(height)))
    }

    pub fn vary_by_row(&self) -> bool {
        self.of_row.len() > 1
    }

    /// Whether all cells are equal squares, but for rounding.
    pub fn are_square(&self) -> bool {
        let (lengths, plain) = (self.of_row(0), Self::plain().of_row(0));
        let is_in_scale = |by: usize| (lengths[by] / lengths[EAST] - plain[by]).abs() < 1e-11;
        !self.vary_by_row() && (0..lengths.len()).all(is_in_scale)
    }

    /// Each move's length in the row where it is shortest.
    pub fn shortest(&self) -> MoveLengths {
        std::array::from_fn(|by| self.of_row.iter().map(|row| row[by]).fold(f64::INFINITY, f64::min))
    }

    /// A cell's width and height, in the middle row.
    pub fn cell_size(&self) -> (f64, f64) {
        let middle = self.of_row(self.of_row.len() / 2);
        (middle[EAST], middle[SOUTH])
    }
}
