//! How far apart a grid's cells are.

use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::lattice::CurvedSurface;
use super::moves::SHORTEST;
use crate::cell::Shape;
use crate::error::Error;

/// No step is longer than this. It keeps the square of a length finite.
const LONGEST: f64 = 1e100;

/// The size of a grid's cells on the ground. [`Grid::with_spacing`](crate::Grid::with_spacing) takes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Spacing(Surface);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Surface {
    Plane { per_col: [f64; 2], per_row: [f64; 2] },
    Globe { latitudes: Vec<f64>, degrees_per_col: f64 },
    Curved(CurvedSurface),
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

    /// Cells whose size and shape vary smoothly over a grid of so many rows and columns, as on a map of a
    /// continent.
    ///
    /// `sides` is given a `[row, col]`, in which whole numbers are the centres of cells, and which may lie
    /// outside the grid. It returns what [`Spacing::skewed`] takes for a cell there, or `None` off the edge
    /// of the world. It is sampled when lengths are first needed. A step is measured by the cell at its
    /// midpoint, to within 0.4%.
    ///
    /// ```
    /// use gridford::{Cost, Grid, Rule, Spacing};
    ///
    /// let widening = Spacing::varying(1, 101, |[_, col]| Some([[10.0 + 0.1 * col, 0.0], [0.0, 10.0]]));
    /// let ones = Grid::new(1, 101, vec![1; 101])?.with_spacing(&widening)?;
    /// let metres = Cost::new(&ones).route((0, 0), (0, 100))?.value().unwrap();
    /// assert!((metres - 1500.0).abs() < 6.0);
    /// # Ok::<(), gridford::Error>(())
    /// ```
    pub fn varying(
        rows: usize,
        cols: usize,
        sides: impl Fn([f64; 2]) -> Option<[[f64; 2]; 2]> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        let (sampler, whole) = (Arc::new(sides), Shape::new(rows, cols));
        Self(Surface::Curved(CurvedSurface { sampler, whole, rows: 0..rows, first_col: 0, is_a_part: false }))
    }

    /// That of these `rows` of the whole grid, from this column on.
    pub(crate) fn of_part(&self, rows: Range<usize>, first_col: usize) -> Self {
        Self(match &self.0 {
            Surface::Plane { .. } => self.0.clone(),
            &Surface::Globe { ref latitudes, degrees_per_col } => {
                Surface::Globe { latitudes: latitudes[rows].to_vec(), degrees_per_col }
            }
            Surface::Curved(whole) => {
                Surface::Curved(CurvedSurface { rows, first_col, is_a_part: true, ..whole.clone() })
            }
        })
    }

    pub(super) fn surface(&self) -> &Surface {
        &self.0
    }

    pub(super) fn check(&self, Shape { rows, cols, .. }: Shape) -> Result<(), Error> {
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
            Surface::Curved(CurvedSurface { whole, is_a_part: false, .. })
                if (whole.rows, whole.cols) != (rows, cols) =>
            {
                refuse(format!(
                    "the spacing is for {} by {} cells, not {rows} by {cols}",
                    whole.rows, whole.cols
                ))
            }
            Surface::Curved(_) => Ok(()),
        }
    }
}
