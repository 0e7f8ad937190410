//! The grid, its cells and their neighbours.

mod moves;
mod shape;
mod values;

pub use moves::{Corners, Moves};
pub use shape::Cell;
pub(crate) use shape::{Offset, Shape};
pub use values::Values;
pub(crate) use values::{Float, Number, Storage, with_slice};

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
        Ok(Self { shape: Shape { rows, cols }, storage, nodata: Vec::new() })
    }

    /// Makes the cells that hold `value` NoData, beside those that already are.
    ///
    /// On an `f32` grid the value is first rounded to `f32`, so that `-3.4e38` finds its cells.
    #[must_use]
    pub fn with_nodata(mut self, value: f64) -> Self {
        let rounded = f64::from(value as f32);
        let is_f32 = matches!(self.storage, Storage::F32(_));
        let stored = if is_f32 && rounded.is_finite() { rounded } else { value };
        if !self.nodata.contains(&stored) && !stored.is_nan() && (stored == rounded || !self.fits_f32()) {
            self.nodata.push(stored);
        }
        self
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

    pub(crate) fn storage(&self) -> &Storage<'a> {
        &self.storage
    }

    /// Whether `f32` holds every value of the storage type.
    pub(crate) fn fits_f32(&self) -> bool {
        !matches!(self.storage, Storage::I32(_) | Storage::F64(_))
    }

    /// Whether the cells are of a type that holds only whole numbers.
    pub(crate) fn is_integer(&self) -> bool {
        !matches!(self.storage, Storage::F32(_) | Storage::F64(_))
    }

    pub(crate) fn may_have_nodata(&self) -> bool {
        !self.is_integer() || !self.nodata.is_empty()
    }

    /// The value at an index, with NaN for NoData.
    #[inline(always)]
    pub(crate) fn value(&self, index: usize) -> f64 {
        let value = with_slice!(&self.storage, slice => slice[index].to_f64());
        if self.nodata.iter().any(|&nodata| nodata == value) { f64::NAN } else { value }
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
