//! Fields as the encoders see them, and the threads that encode them.

use std::io;
use std::num::NonZeroUsize;

use bytemuck::cast_slice;
use gridford::{Field, FieldValues};

use crate::limits::threads::for_each_in_order;

/// Up to this many cells are encoded in about the time that it takes to start threads.
const FEW_CELLS: usize = 1 << 17;

/// Parts are encoded this many at a time, which bounds the memory and the wait after Ctrl-C.
const BATCH: usize = 32;

/// A field's values, row after row. NaN is NoData, and so is -1 among counts.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum Cells<'v> {
    I32(&'v [i32]),
    F32(&'v [f32]),
    F64(&'v [f64]),
}

impl<'v> Cells<'v> {
    pub(crate) fn of(values: &'v FieldValues) -> Self {
        match values {
            FieldValues::I32(values) => Self::I32(values),
            FieldValues::F32(values) => Self::F32(values),
            FieldValues::F64(values) => Self::F64(values),
            // A type that is not known here has no values, which no grid's size matches.
            _ => Self::F64(&[]),
        }
    }

    /// NaN for NoData.
    #[doc(hidden)]
    pub fn get(self, index: usize) -> f64 {
        match self {
            Self::I32(counts) if counts[index] == -1 => f64::NAN,
            Self::I32(counts) => counts[index].into(),
            Self::F32(values) => values[index].into(),
            Self::F64(values) => values[index],
        }
    }

    pub(crate) fn bytes(self) -> &'v [u8] {
        match self {
            Self::I32(values) => cast_slice(values),
            Self::F32(values) => cast_slice(values),
            Self::F64(values) => cast_slice(values),
        }
    }

    /// NumPy's name for the type.
    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::I32(_) => "i4",
            Self::F32(_) => "f4",
            Self::F64(_) => "f8",
        }
    }

    /// The bytes of one value.
    pub(crate) fn width(self) -> usize {
        if let Self::F64(_) = self { 8 } else { 4 }
    }

    #[doc(hidden)]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    pub fn len(self) -> usize {
        self.bytes().len() / self.width()
    }
}

/// A field that is borrowed, from the engine or from NumPy.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Sheet<'v> {
    pub rows: usize,
    pub cols: usize,
    pub cells: Cells<'v>,
}

impl<'v> From<&'v Field> for Sheet<'v> {
    fn from(field: &'v Field) -> Self {
        Self { rows: field.rows(), cols: field.cols(), cells: Cells::of(field.values()) }
    }
}

/// How many threads a write may use, and when it should give up.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Effort<'e> {
    pub threads: Option<NonZeroUsize>,
    /// It is called only on the thread that asked for the write.
    pub is_stopped: &'e dyn Fn() -> bool,
}

impl Effort<'_> {
    #[doc(hidden)]
    pub fn go_on(self) -> io::Result<()> {
        if (self.is_stopped)() { Err(io::Error::other("it was interrupted")) } else { Ok(()) }
    }

    /// Encodes the parts `0..count` of a sheet side by side, and hands them to `put` in order.
    pub(crate) fn stream(
        self,
        sheet: Sheet,
        count: usize,
        encode: impl Fn(usize) -> io::Result<Vec<u8>> + Send + Sync,
        mut put: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let threads = if sheet.cells.len() <= FEW_CELLS { Some(NonZeroUsize::MIN) } else { self.threads };
        for_each_in_order(threads, 0..count, BATCH, encode, |part| self.go_on().and_then(|()| put(&part?)))
    }
}
