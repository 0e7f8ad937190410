//! The grid of numbers, and the moves across it.

mod classes;
mod extremes;
pub(crate) mod geodesic;
mod lattice;
mod layer;
mod lengths;
mod marked;
mod moves;
mod parallelogram;
mod read;
mod spacing;
mod value_range;
mod values;
mod vantage;

pub(crate) use layer::{Layer, LayerSpec};
pub(crate) use lengths::Lengths;
pub use moves::{Corners, Moves};
pub(crate) use moves::{EAST, MoveLengths, NEIGHBOURS, SHORTEST, SOUTH, number_of};
pub use parallelogram::Parallelogram;
pub(crate) use read::around;
pub use spacing::Spacing;
use value_range::ValueRange;
pub use values::Values;
use values::with_slice;
pub(crate) use values::{Float, StoredNumber};
pub use vantage::{Vantage, runs};

use std::sync::{Arc, OnceLock};

use crate::cell::{Cell, Shape};
use crate::error::{Error, Obstacle};
use crate::runtime::soft;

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
    storage: Values<'a>,
    /// The value of each stored byte, if those number classes.
    classes: Option<Arc<[f64; 256]>>,
    /// Only values that the storage type holds exactly.
    nodata: Vec<f64>,
    /// The lengths of its steps are worked out when they are first needed, which on the globe takes a while.
    spacing: Option<Arc<(Spacing, OnceLock<Lengths>)>>,
    /// Why each cell is closed, if it is. Only a rule's own view of a grid has these.
    avoided: Option<Arc<Vec<Option<Obstacle>>>>,
    /// Whatever changes a value must forget it.
    value_range: OnceLock<ValueRange>,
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
        let storage = values.into();
        let found = with_slice!(&storage, slice => slice.len());
        if rows.max(1).saturating_mul(cols.max(1)) > Self::MAX_CELLS {
            return Err(Error::TooLarge { rows, cols, limit: Self::MAX_CELLS });
        }
        if rows * cols != found {
            return Err(Error::WrongLength { rows, cols, found });
        }
        let (shape, value_range) = (Shape::new(rows, cols), OnceLock::new());
        Ok(Self {
            shape,
            storage,
            classes: None,
            nodata: Vec::new(),
            spacing: None,
            avoided: None,
            value_range,
        })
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
            self.value_range.take();
        }
        self
    }

    /// Gives the cells a size on the ground, so that steps are measured in metres. Without one, a side is 1.
    ///
    /// # Errors
    /// If no grid of this size can have that spacing.
    pub fn with_spacing(self, spacing: &Spacing) -> Result<Self, Error> {
        spacing.check(self.shape)?;
        Ok(Self { spacing: Some(Arc::new((spacing.clone(), OnceLock::new()))), ..self })
    }

    /// A cell's width and height in metres, if the grid has a spacing. Where they vary, those in the middle.
    pub fn cell_size(&self) -> Option<(f64, f64)> {
        self.spacing().map(|_| self.lengths().cell_size())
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

    /// The numbers, with no copy, and the values among them that are NoData beside NaN.
    pub fn into_values(self) -> (Values<'a>, Vec<f64>) {
        if self.classes.is_none() {
            return (self.storage, self.nodata);
        }
        (soft::collect((0..self.shape.cells()).map(|cell| self.value(cell))).into(), Vec::new())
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

    pub(crate) fn lengths(&self) -> &Lengths {
        match self.spacing.as_deref() {
            Some((spacing, lengths)) => lengths.get_or_init(|| Lengths::new(spacing)),
            None => Lengths::plain(),
        }
    }

    pub(crate) fn spacing(&self) -> Option<&Spacing> {
        self.spacing.as_deref().map(|(spacing, _)| spacing)
    }

    /// The same grid, with no copy of its numbers.
    pub(crate) fn view(&self) -> Grid<'_> {
        Grid {
            shape: self.shape,
            storage: with_slice!(&self.storage, slice => Values::from(&slice[..])),
            classes: self.classes.clone(),
            nodata: self.nodata.clone(),
            spacing: self.spacing.clone(),
            avoided: self.avoided.clone(),
            value_range: self.value_range.clone(),
        }
    }

    pub(crate) fn wrapped(self, wraps: bool) -> Self {
        Self { shape: Shape { wraps, ..self.shape }, ..self }
    }

    /// Makes these cells read as NaN.
    pub(crate) fn avoid(&mut self, cells: &[usize]) {
        self.close((!cells.is_empty()).then(|| {
            let mut obstacles = soft::filled(self.shape.cells(), None);
            cells.iter().for_each(|&cell| obstacles[cell] = Some(Obstacle::Avoided));
            obstacles
        }));
    }

    /// The same for each cell that has an obstacle. Those that were closed before are opened.
    pub(crate) fn close(&mut self, obstacles: Option<Vec<Option<Obstacle>>>) {
        if obstacles.is_some() || self.avoided.is_some() {
            self.value_range.take();
        }
        self.avoided = obstacles.map(Arc::new);
    }

    pub(crate) fn avoids_any(&self) -> bool {
        self.avoided.is_some()
    }

    /// The same grid, in which only NoData reads as NaN.
    pub(crate) fn avoiding_nothing(&self) -> Grid<'_> {
        let mut grid = self.view();
        grid.avoid(&[]);
        grid
    }

    /// Why no rule can stand on a cell.
    pub(crate) fn obstacle(&self, cell: usize) -> Option<Obstacle> {
        let why = || self.avoided.as_ref().and_then(|avoided| avoided[cell]);
        self.value(cell).is_nan().then(|| why().unwrap_or(Obstacle::NoData))
    }
}
