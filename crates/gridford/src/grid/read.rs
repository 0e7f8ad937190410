//! A grid's values as the engine sees them: floats, with NaN wherever no one can stand.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::values::with_slice;
use super::{Float, Grid, NEIGHBOURS, StoredNumber, Values};
use crate::cell::Cell;
use crate::error::Error;
use crate::runtime::{interrupt, parallel, vector};

/// Long enough to be tested with vector code, short enough to stay in the fastest cache.
const CHUNK: usize = 1024;

impl Grid<'_> {
    /// The value at an index.
    #[inline(always)]
    pub(crate) fn value(&self, index: usize) -> f64 {
        let mut value = [with_slice!(&self.storage, slice => slice[index].to_f64())];
        self.interpret(index, &mut value);
        value[0]
    }

    /// The same, but NaN only for NoData.
    #[inline]
    pub(crate) fn value_even_if_avoided(&self, index: usize) -> f64 {
        let mut value = [with_slice!(&self.storage, slice => slice[index].to_f64())];
        self.decode(&mut value);
        value[0]
    }

    /// Fills `out` with the values from index `first` on.
    ///
    /// `F` may be `f32` only if the grid [fits it](Self::fits_f32).
    #[inline(always)]
    pub(crate) fn read<F: Float>(&self, first: usize, out: &mut [F]) {
        interrupt::poll_over(first, out.len());
        with_slice!(&self.storage, slice => convert(&slice[first..], out));
        self.interpret(first, out);
    }

    /// Fills `out` with the values of some cells, even if they are avoided.
    #[inline(always)]
    pub(crate) fn gather(&self, cells: impl Iterator<Item = usize>, out: &mut [f64]) {
        with_slice!(&self.storage, slice => {
            let numbers = &slice[..];
            out.iter_mut().zip(cells).for_each(|(out, cell)| *out = numbers[cell].to_f64());
        });
        self.decode(out);
    }

    /// Reads a rectangle, whose top left is at index `first`, into the first `width` places of `rows`.
    #[inline(always)]
    pub(crate) fn read_rows<const N: usize>(&self, first: usize, width: usize, rows: &mut [[f64; N]]) {
        let cols = self.cols();
        with_slice!(&self.storage, slice => {
            for (row, out) in rows.iter_mut().enumerate() {
                // A copy cannot overlap `out`, which lets a short row be converted by vector code.
                let mut numbers = [Default::default(); N];
                numbers[..width].copy_from_slice(&slice[first + row * cols..][..width]);
                convert(&numbers, &mut out[..width]);
            }
        });
        if self.classes.is_some() || !self.nodata.is_empty() || self.avoided.is_some() {
            for (row, out) in rows.iter_mut().enumerate() {
                self.interpret(first + row * cols, &mut out[..width]);
            }
        }
    }

    /// Reads the values of the eight neighbours of each of some cells, which must all be on the grid.
    #[inline(always)]
    pub(crate) fn read_around<S: Simd>(&self, simd: S, cells: &[usize], out: &mut [[f64; 8]]) {
        let cols = self.cols();
        with_slice!(&self.storage, slice => {
            for (values, &cell) in out.iter_mut().zip(cells) {
                *values = around(simd, slice, cols, cell).to_array();
            }
        });
        self.decode(out.as_flattened_mut());
        let Some(avoided) = &self.avoided else { return };
        for (values, &cell) in out.iter_mut().zip(cells) {
            for (value, (down, right)) in values.iter_mut().zip(NEIGHBOURS) {
                let is_avoided = avoided[cell.wrapping_add_signed(down * cols as isize + right)].is_some();
                *value = if is_avoided { f64::NAN } else { *value };
            }
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, cells: Range<usize>) {
        with_slice!(&self.storage, slice => vector::prefetch(&slice[cells]));
    }

    /// Turns stored numbers into values.
    #[inline(always)]
    fn interpret<F: Float>(&self, first: usize, values: &mut [F]) {
        self.decode(values);
        if let Some(avoided) = &self.avoided {
            for (value, &avoided) in values.iter_mut().zip(&avoided[first..]) {
                *value = if avoided.is_some() { F::NAN } else { *value };
            }
        }
    }

    #[inline(always)]
    fn decode<F: Float>(&self, values: &mut [F]) {
        if let Some(classes) = &self.classes {
            for value in values.iter_mut() {
                *value = F::from_number(classes[usize::from(value.to_f64() as u8)]);
            }
        }
        for &nodata in &self.nodata {
            let nodata = F::from_number(nodata);
            for value in values.iter_mut() {
                *value = if *value == nodata { F::NAN } else { *value };
            }
        }
    }

    /// Hands `visit` all the values, a chunk at a time and each with its first index, until it finds something.
    #[inline(always)]
    pub(crate) fn scan<T>(&self, visit: impl FnMut(usize, &[f64]) -> Option<T>) -> Option<T> {
        self.scan_run(0..self.shape.cells(), visit)
    }

    #[inline(always)]
    pub(crate) fn scan_run<T>(
        &self,
        cells: Range<usize>,
        mut visit: impl FnMut(usize, &[f64]) -> Option<T>,
    ) -> Option<T> {
        let mut buffer = [0.0; CHUNK];
        for first in cells.clone().step_by(CHUNK) {
            let chunk = &mut buffer[..CHUNK.min(cells.end - first)];
            self.read(first, chunk);
            if let Some(found) = visit(first, chunk) {
                return Some(found);
            }
        }
        None
    }

    /// Shares the cells out among threads, and returns what `work` makes of each run of them, in order.
    pub(crate) fn in_runs<T: Send>(&self, work: impl Fn(Range<usize>) -> T + Sync) -> Vec<T> {
        let runs = self.shape.bands(1).map(|rows| self.shape.cells_of(&rows));
        parallel::map(parallel::for_cells(self.shape.cells()), runs, work)
    }

    /// The first cell that can be stood on and whose value is `odd`.
    pub(crate) fn find(&self, odd: impl Fn(f64) -> bool + Sync) -> Option<Cell> {
        let counts = |value: f64| odd(value) & !value.is_nan();
        let found = self.in_runs(|cells| {
            dispatch!(vector::level(), _ => self.scan_run(cells, #[inline(always)] |first, chunk| {
                let any = chunk.iter().fold(false, |any, &value| any | counts(value));
                Some(first + any.then(|| chunk.iter().position(|&value| counts(value)))??)
            }))
        });
        found.into_iter().flatten().next().map(|cell| self.shape.cell(cell))
    }

    /// The first cell that holds less than 0, and its value.
    pub(crate) fn first_negative(&self) -> Option<(Cell, f64)> {
        let cell = self.is_signed().then(|| self.find(|value| value < 0.0))??;
        Some((cell, self.get(cell)?))
    }

    /// Refuses a value that is `odd`, saying what the rule would `need`. A layer is named by its `option`.
    pub(crate) fn refuse_values(
        &self,
        option: Option<&'static str>,
        odd: impl Fn(f64) -> bool + Sync,
        need: &'static str,
    ) -> Result<(), Error> {
        let Some(cell) = self.find(odd) else { return Ok(()) };
        Err(Error::BadValue { option, cell, value: self.value(self.shape.index(cell)), need })
    }

    /// The stored numbers, if they are bytes that stand for themselves.
    pub(crate) fn plain_bytes(&self) -> Option<&[u8]> {
        match &self.storage {
            _ if self.may_hold_nan() => None,
            Values::U8(bytes) => Some(bytes),
            Values::Bool(flags) => Some(bytemuck::cast_slice(flags)),
            _ => None,
        }
    }

    /// True could be a wall as well as open ground, and false would be free. So they are no costs.
    pub(crate) fn holds_booleans(&self) -> bool {
        matches!(self.storage, Values::Bool(_))
    }

    /// Whether any cell can read as NaN.
    pub(crate) fn may_hold_nan(&self) -> bool {
        !self.is_integral() || !self.nodata.is_empty() || self.avoided.is_some()
    }

    /// Whether the storage type holds whole numbers only.
    pub(crate) fn is_integral(&self) -> bool {
        self.classes.is_none() && !matches!(self.storage, Values::F32(_) | Values::F64(_))
    }

    /// Whether any cell can be negative.
    pub(crate) fn is_signed(&self) -> bool {
        self.classes.is_some()
            || !matches!(self.storage, Values::Bool(_) | Values::U8(_) | Values::U16(_) | Values::U32(_))
    }

    /// Whether `f32` holds every value of the storage type.
    pub(crate) fn fits_f32(&self) -> bool {
        self.classes.is_none() && !matches!(self.storage, Values::I32(_) | Values::U32(_) | Values::F64(_))
    }

    /// The share by which a value may differ from the decimal number that it stands for.
    #[inline(always)]
    pub(crate) fn rounding(&self) -> f64 {
        if matches!(self.storage, Values::F32(_)) { f64::from(f32::EPSILON) } else { f64::EPSILON }
    }

    /// A user's number as an `f32` grid would hold it, so that `0.7` equals the cells that show 0.7.
    pub(crate) fn as_stored(&self, value: f64) -> f64 {
        let rounded = f64::from(value as f32);
        if matches!(self.storage, Values::F32(_)) && rounded.is_finite() { rounded } else { value }
    }
}

/// The numbers of a cell's eight neighbours. Each row has its bounds checked once.
#[inline(always)]
pub(crate) fn around<S: Simd>(simd: S, numbers: &[impl StoredNumber], cols: usize, cell: usize) -> f64x8<S> {
    f64x8::from_fn(
        simd,
        #[inline(always)]
        |lane| {
            let (down, right) = NEIGHBOURS[lane];
            let row = &numbers[cell.wrapping_add_signed(down * cols as isize) - 1..][..3];
            row[(1 + right) as usize].to_f64()
        },
    )
}

#[inline(always)]
fn convert<F: Float>(numbers: &[impl StoredNumber], out: &mut [F]) {
    let numbers = &numbers[..out.len()];
    out.iter_mut().zip(numbers).for_each(|(out, &number)| *out = F::from_number(number));
}
