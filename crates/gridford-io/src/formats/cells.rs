//! Collects a grid's numbers as they are read.

use crate::limits::reserve;
use crate::prelude::*;
use crate::raster::grid_of;

/// Up to this size, `f64` holds every integer.
pub(crate) const LARGEST_EXACT: u64 = 1 << 53;

/// Less is not worth a call to the allocator.
const FIRST_ROOM: usize = 64;

/// Stands for NaN among whole numbers.
const HOLE: i32 = i32::MIN;

/// The number of cells that a header claims, if a grid may have that many.
pub(crate) fn cell_count(rows: u64, cols: u64) -> Result<usize, String> {
    if rows.max(1).saturating_mul(cols.max(1)) > Grid::MAX_CELLS as u64 {
        let limit =
            format!("{} cells, or chunks of that size from Python (see docs/dask.md)", Grid::MAX_CELLS);
        return Err(format!("a grid of {rows} by {cols} is too large; the limit is {limit}"));
    }
    Ok((rows * cols) as usize)
}

/// As [`reserve`], but with room to spare, so that many calls take little time.
#[inline]
fn grow<T>(values: &mut Vec<T>, count: usize) -> Result<()> {
    if values.capacity() - values.len() >= count {
        return Ok(());
    }
    reserve(values, count.max(values.len() / 2).max(FIRST_ROOM))
}

/// Numbers that are kept as `i32` until one needs `f64`.
pub(crate) enum Widening {
    Whole { values: Vec<i32>, has_holes: bool },
    Wide(Vec<f64>),
}

impl Widening {
    pub fn new() -> Self {
        Self::Whole { values: Vec::new(), has_holes: false }
    }

    pub fn with_room(count: usize) -> Result<Self> {
        Ok(Self::Whole { values: soft::catch(|| soft::with_capacity(count))?, has_holes: false })
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Whole { values, .. } => values.len(),
            Self::Wide(values) => values.len(),
        }
    }

    /// Makes room for `count` more, where growing unasked would end the process if memory ran out.
    #[inline]
    pub fn make_room(&mut self, count: usize) -> Result<()> {
        match self {
            Self::Whole { values, .. } => grow(values, count),
            Self::Wide(values) => grow(values, count),
        }
    }

    /// Adds a value, with NaN for NoData.
    #[inline]
    pub fn push(&mut self, value: f64) -> Result<()> {
        self.make_room(1)?;
        let whole = value as i32;
        match self {
            Self::Whole { values, .. } if f64::from(whole) == value && whole != HOLE => values.push(whole),
            Self::Whole { values, has_holes } if value.is_nan() => {
                values.push(HOLE);
                *has_holes = true;
            }
            Self::Whole { values, .. } => *self = Self::Wide(widened(values, &[value])?),
            Self::Wide(values) => values.push(value),
        }
        Ok(())
    }

    /// Adds a value of at most nine digits, with no test of its range.
    #[inline]
    pub fn push_small(&mut self, value: i32) {
        match self {
            Self::Whole { values, .. } => values.push(value),
            Self::Wide(values) => values.push(value.into()),
        }
    }

    /// Adds all the values of `other`.
    pub fn append(&mut self, other: Self) -> Result<()> {
        self.make_room(other.len())?;
        match (&mut *self, other) {
            (Self::Whole { values, has_holes }, Self::Whole { values: more, has_holes: more_holes }) => {
                values.extend(more);
                *has_holes |= more_holes;
            }
            (Self::Whole { values, .. }, Self::Wide(more)) => *self = Self::Wide(widened(values, &more)?),
            (Self::Wide(values), Self::Whole { values: more, .. }) => {
                values.extend(more.into_iter().map(wide))
            }
            (Self::Wide(values), Self::Wide(more)) => values.extend(more),
        }
        Ok(())
    }

    pub fn into_grid(self, shape: (usize, usize), nodata: &[f64]) -> Result<Grid<'static>> {
        match self {
            Self::Whole { mut values, has_holes } => {
                values.shrink_to_fit();
                let grid = grid_of(shape, values, nodata)?;
                Ok(if has_holes { grid.with_nodata(HOLE.into()) } else { grid })
            }
            Self::Wide(mut values) => {
                values.shrink_to_fit();
                grid_of(shape, values, nodata)
            }
        }
    }
}

/// With `more` after them, for which there is room already.
#[cold]
fn widened(whole: &mut Vec<i32>, more: &[f64]) -> Result<Vec<f64>> {
    let (mut values, room) = (Vec::new(), whole.capacity());
    whole.shrink_to_fit();
    reserve(&mut values, room)?;
    values.extend(whole.drain(..).map(wide));
    values.extend(more);
    Ok(values)
}

fn wide(whole: i32) -> f64 {
    if whole == HOLE { f64::NAN } else { whole.into() }
}
