//! The grid of numbers, and the moves across it.

mod geodesic;
mod moves;
mod spacing;
mod values;

pub use moves::{Corners, Moves};
pub(crate) use spacing::Lengths;
pub use spacing::Spacing;
pub use values::Values;
pub(crate) use values::{Float, Number};
use values::{Storage, with_slice};

use std::sync::Arc;

use crate::cell::{Cell, Shape};
use crate::error::Error;

/// A rectangle of numbers, some of which may be NoData.
///
/// ```
/// use gridford::Grid;
///
/// let grid = Grid::new(2, 2, vec![3, 5, -9999, 4])?.with_nodata(-9999.0);
/// assert_eq!(grid.get((0, 1)), Some(5.0));
/// assert_eq!(grid.get((1, 0)), None);
/// # Ok::<(), gridford::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grid<'a> {
    shape: Shape,
    storage: Storage<'a>,
    /// Only values that the storage type holds exactly.
    nodata: Vec<f64>,
    lengths: Option<Arc<Lengths>>,
}

/// The cells of a grid that are not NoData, in figures.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// How many there are.
    pub valid: usize,
    /// The least value, if there is any.
    pub min: Option<f64>,
    /// The greatest value, if there is any.
    pub max: Option<f64>,
    /// The values, added row by row.
    pub sum: f64,
}

impl<'a> Grid<'a> {
    /// The most cells that a grid may have. Counts and indices then fit in 32 bits.
    pub const MAX_CELLS: usize = 2_000_000_000;

    /// Makes a grid of `values`, given row after row. NaN is always NoData.
    ///
    /// # Errors
    /// If there are not `rows * cols` values, or more than [`Grid::MAX_CELLS`].
    pub fn new(rows: usize, cols: usize, values: impl Into<Values<'a>>) -> Result<Self, Error> {
        let storage = values.into().0;
        let found = with_slice!(&storage, slice => slice.len());
        if rows.max(1).saturating_mul(cols.max(1)) > Self::MAX_CELLS {
            return Err(Error::TooLarge { rows, cols, limit: Self::MAX_CELLS });
        }
        if rows * cols != found {
            return Err(Error::WrongLength { rows, cols, found });
        }
        Ok(Self { shape: Shape { rows, cols }, storage, nodata: Vec::new(), lengths: None })
    }

    /// Makes the cells that hold `value` NoData, beside those that already are.
    ///
    /// On an `f32` grid the value is first rounded to `f32`, so that `-3.4e38` finds its cells.
    #[must_use]
    pub fn with_nodata(mut self, value: f64) -> Self {
        let stored = self.as_stored(value);
        let can_occur = !self.fits_f32() || stored == f64::from(stored as f32);
        if can_occur && !stored.is_nan() && !self.nodata.contains(&stored) {
            self.nodata.push(stored);
        }
        self
    }

    /// Gives the cells a size on the ground, so that steps are measured in metres. Without one, a side is 1.
    ///
    /// # Errors
    /// If no grid of this many rows can have that spacing.
    pub fn with_spacing(self, spacing: &Spacing) -> Result<Self, Error> {
        Ok(Self { lengths: Some(Arc::new(spacing.lengths(self.rows())?)), ..self })
    }

    /// A cell's width and height in metres, if the grid has a spacing. On the globe, those of the middle row.
    pub fn cell_size(&self) -> Option<(f64, f64)> {
        self.lengths.as_ref().map(|lengths| lengths.cell_size())
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.shape.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.shape.cols
    }

    /// A cell's value, or `None` if it is NoData or outside the grid.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<f64> {
        let cell = cell.into();
        self.shape.contains(cell).then(|| self.value(self.shape.index(cell))).filter(|value| !value.is_nan())
    }

    /// Counts and sums the cells that are not NoData.
    pub fn summary(&self) -> Summary {
        let mut summary = Summary { valid: 0, min: None, max: None, sum: 0.0 };
        for value in (0..self.shape.cells()).map(|index| self.value(index)).filter(|value| !value.is_nan()) {
            summary.valid += 1;
            summary.min = Some(summary.min.map_or(value, |min| min.min(value)));
            summary.max = Some(summary.max.map_or(value, |max| max.max(value)));
            summary.sum += value;
        }
        summary
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    /// A user's number as an `f32` grid would hold it, so that `0.7` equals the cells that show 0.7.
    pub(crate) fn as_stored(&self, value: f64) -> f64 {
        let rounded = f64::from(value as f32);
        if matches!(self.storage, Storage::F32(_)) && rounded.is_finite() { rounded } else { value }
    }

    /// Whether `f32` holds every value of the storage type.
    pub(crate) fn fits_f32(&self) -> bool {
        !matches!(self.storage, Storage::I32(_) | Storage::F64(_))
    }

    /// The first cell that is not NoData and whose value is `odd`. No whole number may be.
    pub(crate) fn find_odd(&self, odd: impl Fn(f64) -> bool) -> Option<Cell> {
        /// Long enough to be tested with vector code, short enough to go through again.
        const CHUNK: usize = 1024;

        if !matches!(self.storage, Storage::F32(_) | Storage::F64(_)) {
            return None;
        }
        let mut buffer = [0.0; CHUNK];
        (0..self.shape.cells()).step_by(CHUNK).find_map(|first| {
            let chunk = &mut buffer[..CHUNK.min(self.shape.cells() - first)];
            self.read::<f64>(first, chunk);
            let counts = |value: f64| odd(value) & !value.is_nan();
            let any = chunk.iter().fold(false, |any, &value| any | counts(value));
            let place = any.then(|| chunk.iter().position(|&value| counts(value)))??;
            Some(self.shape.cell(first + place))
        })
    }

    /// The value at an index, with NaN for NoData.
    #[inline(always)]
    pub(crate) fn value(&self, index: usize) -> f64 {
        let value = with_slice!(&self.storage, slice => slice[index].to_f64());
        self.nodata.iter().fold(value, |value, &nodata| if value == nodata { f64::NAN } else { value })
    }

    /// Fills `out` with the values from index `first` on, with NaN for NoData.
    ///
    /// `F` may be `f32` only if the grid [fits it](Self::fits_f32).
    #[inline(always)]
    pub(crate) fn read<F: Float>(&self, first: usize, out: &mut [F]) {
        let range = first..first + out.len();
        with_slice!(&self.storage, slice => {
            for (out, &value) in out.iter_mut().zip(&slice[range]) {
                *out = F::from_number(value);
            }
        });
        for &nodata in &self.nodata {
            let nodata = F::from_number(nodata);
            for value in out.iter_mut() {
                *value = if *value == nodata { F::NAN } else { *value };
            }
        }
    }
}
