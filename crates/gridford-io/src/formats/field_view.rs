//! Fields as the encoders see them, and the threads that encode them.

use std::io;
use std::num::NonZeroUsize;
use std::ops::Range;

use bytemuck::cast_slice;
use gridford::{Field, FieldValues};

use crate::limits::threads::for_each_in_order;

/// Up to this many cells are encoded in about the time that it takes to start threads.
const FEW_CELLS: usize = 1 << 17;

/// Parts are encoded this many at a time, which bounds the memory and the wait after Ctrl-C.
const BATCH: usize = 32;

/// A field's values, row after row. NaN is NoData, and so is -1 among counts.
#[derive(Clone, Copy)]
pub enum FieldSlice<'v> {
    I32(&'v [i32]),
    F32(&'v [f32]),
    F64(&'v [f64]),
}

impl<'v> FieldSlice<'v> {
    /// NaN for NoData.
    #[inline]
    pub fn get(self, index: usize) -> f64 {
        match self {
            Self::I32(counts) if counts[index] == -1 => f64::NAN,
            Self::I32(counts) => counts[index].into(),
            Self::F32(values) => values[index].into(),
            Self::F64(values) => values[index],
        }
    }

    /// How many values of a `part` are not NoData, and pass a test that also gets their index.
    pub fn count(self, part: Range<usize>, passes: impl Fn(usize, f64) -> bool) -> usize {
        /// A loop for each type, with no branch in it, becomes vector code.
        fn count<T: Copy>(values: &[T], part: Range<usize>, passes: impl Fn(usize, T) -> bool) -> usize {
            part.clone().zip(&values[part]).map(|(index, &value)| usize::from(passes(index, value))).sum()
        }
        match self {
            Self::I32(counts) => count(counts, part, |index, it| it != -1 && passes(index, it.into())),
            Self::F32(values) => count(values, part, |index, it| !it.is_nan() && passes(index, it.into())),
            Self::F64(values) => count(values, part, |index, it| !it.is_nan() && passes(index, it)),
        }
    }

    pub(crate) fn bytes(self) -> &'v [u8] {
        match self {
            Self::I32(values) => cast_slice(values),
            Self::F32(values) => cast_slice(values),
            Self::F64(values) => cast_slice(values),
        }
    }

    /// The bytes of one value.
    pub(crate) fn width(self) -> usize {
        if let Self::F64(_) = self { 8 } else { 4 }
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    pub fn len(self) -> usize {
        self.bytes().len() / self.width()
    }
}

/// A field that is borrowed, from the engine or from NumPy.
#[derive(Clone, Copy)]
pub struct FieldView<'v> {
    pub rows: usize,
    pub cols: usize,
    pub cells: FieldSlice<'v>,
}

impl<'v> From<&'v Field> for FieldView<'v> {
    fn from(field: &'v Field) -> Self {
        let cells = match field.values() {
            FieldValues::I32(values) => FieldSlice::I32(values),
            FieldValues::F32(values) => FieldSlice::F32(values),
            FieldValues::F64(values) => FieldSlice::F64(values),
            // A type that is not known here has no values, which no grid's size matches.
            _ => FieldSlice::F64(&[]),
        };
        Self { rows: field.rows(), cols: field.cols(), cells }
    }
}

/// How many threads a write may use, and when it should give up.
#[derive(Clone, Copy)]
pub struct Workers<'e> {
    pub threads: Option<NonZeroUsize>,
    /// It is called only on the thread that asked for the write.
    pub is_stopped: &'e dyn Fn() -> bool,
}

impl Workers<'_> {
    pub fn check_stop(self) -> io::Result<()> {
        if (self.is_stopped)() { Err(io::Error::other("it was interrupted")) } else { Ok(()) }
    }

    /// Encodes the parts `0..count` of a field side by side, and hands them to `put` in order.
    pub(crate) fn stream(
        self,
        field: FieldView,
        count: usize,
        encode: impl Fn(usize) -> io::Result<Vec<u8>> + Send + Sync,
        mut put: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let threads = if field.cells.len() <= FEW_CELLS { Some(NonZeroUsize::MIN) } else { self.threads };
        for_each_in_order(threads, 0..count, BATCH, encode, |part| {
            self.check_stop().and_then(|()| put(&part?))
        })
    }
}
