//! Turns the binary numbers of a file, piece by piece, into the smallest storage that holds them.

use std::convert::identity;

use bytemuck::Pod;
use gridford::internal::memory;
use gridford::{Grid, Values};
use half::f16;

use crate::error::{Ambiguity, ParseError, Result};
use crate::formats::cells::{LARGEST_EXACT, Widening};
use crate::raster::{f32_limit_near, grid_of, widened_from_f32};

/// Takes the next numbers of a grid, row after row, as bytes in this machine's order.
pub(crate) type Sink<'s> = &'s mut dyn FnMut(&[u8]) -> Result<()>;

/// Hands all of a grid's numbers to a sink.
type Feed<'f> = &'f mut dyn FnMut(Sink) -> Result<()>;

/// Puts all of a grid's numbers into their bytes, which are zeros until then.
type Fill<'f> = &'f mut dyn FnMut(&mut [u8]) -> Result<()>;

/// A type of binary number, as NumPy describes it.
#[derive(Clone, Copy)]
pub(crate) struct NumberType {
    /// `b` for booleans, `u` and `i` for integers, and `f` for floats.
    kind: char,
    pub bytes: usize,
    pub name: &'static str,
}

impl NumberType {
    pub fn of(kind: char, bytes: usize) -> Option<Self> {
        let width = [1, 2, 4, 8].iter().position(|&known| known == bytes)?;
        let name = match kind {
            'b' => (bytes == 1).then_some("bool")?,
            'u' => ["uint8", "uint16", "uint32", "uint64"][width],
            'i' => ["int8", "int16", "int32", "int64"][width],
            'f' => ["float16", "float32", "float64"][width.checked_sub(1)?],
            _ => return None,
        };
        Some(Self { kind, bytes, name })
    }

    /// The most bytes that a grid takes for one such number.
    pub fn stored_bytes(self) -> usize {
        let is_widened = matches!((self.kind, self.bytes), ('i', 1) | ('f', 2) | ('u', 4));
        if is_widened { 2 * self.bytes } else { self.bytes }
    }

    pub fn fits_f32(self) -> bool {
        self.bytes <= 2 || (self.kind, self.bytes) == ('f', 4)
    }

    /// The bytes of `value` in this type, in this machine's order, if the type has such a value.
    pub fn encode(self, value: f64) -> Option<Vec<u8>> {
        fn whole<T: Pod + TryFrom<i128>>(value: f64) -> Option<Vec<u8>> {
            Some(bytemuck::bytes_of(&T::try_from(value as i128).ok()?).to_vec())
        }
        match (self.kind, self.bytes) {
            ('f', 2) => Some(f16::from_f64(value).to_ne_bytes().to_vec()),
            ('f', 4) => Some((value as f32).to_ne_bytes().to_vec()),
            ('f', _) => Some(value.to_ne_bytes().to_vec()),
            _ if value.fract() != 0.0 => None,
            ('i', 1) => whole::<i8>(value),
            ('i', 2) => whole::<i16>(value),
            ('i', 4) => whole::<i32>(value),
            (_, 1) => whole::<u8>(value),
            (_, 2) => whole::<u16>(value),
            (_, 4) => whole::<u32>(value),
            // These casts saturate, which undoes the rounding of the largest integer to a power of two.
            ('i', _) => Some((value as i64).to_ne_bytes().to_vec()),
            _ => (value >= 0.0).then(|| (value as u64).to_ne_bytes().to_vec()),
        }
    }

    pub fn decode(self, shape: (usize, usize), nodata: &[f64], feed: Feed) -> Result<Grid<'static>> {
        let count = shape.0 * shape.1;
        let values = match (self.kind, self.bytes) {
            ('b', _) => converted(count, feed, |byte: u8| u8::from(byte != 0)),
            ('u', 1) => converted(count, feed, identity::<u8>),
            ('u', 2) => converted(count, feed, identity::<u16>),
            ('u', 4) => return narrowed::<u32>(count, feed, nodata)?.into_grid(shape, &[]),
            ('u', _) => return narrowed::<u64>(count, feed, nodata)?.into_grid(shape, &[]),
            ('i', 1) => converted(count, feed, |number: i8| i16::from(number)),
            ('i', 2) => converted(count, feed, identity::<i16>),
            ('i', 4) => converted(count, feed, identity::<i32>),
            ('i', _) => return narrowed::<i64>(count, feed, nodata)?.into_grid(shape, &[]),
            (_, 2) => converted(count, feed, |bits| f16::from_bits(bits).to_f32()),
            (_, 4) => converted(count, feed, identity::<f32>),
            _ => converted(count, feed, identity::<f64>),
        }?;
        self.with_nodata(shape, values, nodata)
    }

    /// As [`decode`](Self::decode) but with no copy, if a grid stores this type as it is.
    pub fn decode_in_place(
        self,
        shape: (usize, usize),
        nodata: &[f64],
        fill: Fill,
    ) -> Option<Result<Grid<'static>>> {
        let filled = match (self.kind, self.bytes) {
            ('u', 1) => filled::<u8>,
            ('u', 2) => filled::<u16>,
            ('i', 2) => filled::<i16>,
            ('i', 4) => filled::<i32>,
            ('f', 4) => filled::<f32>,
            ('f', 8) => filled::<f64>,
            _ => return None,
        };
        Some(filled(shape.0 * shape.1, fill).and_then(|values| self.with_nodata(shape, values, nodata)))
    }

    fn with_nodata(
        self,
        shape: (usize, usize),
        values: Values<'static>,
        nodata: &[f64],
    ) -> Result<Grid<'static>> {
        // In 16 bits, a NoData value of -9999 is stored as -10000.
        let as_stored = |&value: &f64| match f16::from_f64(value) {
            rounded if (self.kind, self.bytes) == ('f', 2) && rounded.is_finite() => rounded.to_f64(),
            _ => value,
        };
        let nodata = Vec::from_iter(nodata.iter().map(as_stored));
        let alike = Vec::from_iter(nodata.iter().filter_map(|&value| match values {
            Values::F32(_) => f32_limit_near(value),
            Values::F64(_) => widened_from_f32(value),
            _ => None,
        }));
        grid_of(shape, values, &[nodata, alike].concat())
    }
}

fn numbers<T: Pod>(bytes: &[u8]) -> impl Iterator<Item = T> {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned)
}

fn converted<T: Pod, U>(count: usize, feed: Feed, convert: impl Fn(T) -> U) -> Result<Values<'static>>
where
    Vec<U>: Into<Values<'static>>,
{
    let mut values = memory::with_room(count);
    feed(&mut |bytes| {
        values.extend(numbers(bytes).map(&convert));
        Ok(())
    })?;
    Ok(values.into())
}

fn filled<T: Pod>(count: usize, fill: Fill) -> Result<Values<'static>>
where
    Vec<T>: Into<Values<'static>>,
{
    let mut values = memory::zeros::<T>(count);
    fill(bytemuck::cast_slice_mut(&mut values)).map(|()| values.into())
}

/// For integers that no grid stores. NoData is taken out here, since it is often the one value that would not fit.
fn narrowed<T: Pod + Into<i128>>(count: usize, feed: Feed, nodata: &[f64]) -> Result<Widening> {
    let mut values = Widening::with_room(count)?;
    let mut push = |number: i128| {
        let value = i64::try_from(number).map_or_else(|_| number as u64 as f64, |signed| signed as f64);
        if nodata.contains(&value) {
            values.push(f64::NAN)
        } else if number.unsigned_abs() <= LARGEST_EXACT.into() {
            values.push(value)
        } else {
            let cause = format!("the integer {number} is beyond 2^53, so it cannot be held exactly");
            Err(ParseError::new(cause).of(Ambiguity::NoData))
        }
    };
    feed(&mut |bytes| numbers::<T>(bytes).try_for_each(|number| push(number.into())))?;
    Ok(values)
}
