//! Turns the binary numbers of a file, piece by piece, into the smallest storage that holds them.

use bytemuck::Pod;
use gridford::Grid;
use half::f16;

use crate::error::ParseError;
use crate::formats::cells::{LARGEST_EXACT, Widening};
use crate::limits::reserve;
use crate::raster::{f32_limit_near, grid_of, widened_from_f32};

/// A type of binary number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberType {
    Bool,
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    U64,
    I64,
    F16,
    F32,
    F64,
}

impl NumberType {
    /// The type with NumPy's letter for its kind, and this many bytes.
    pub fn of(kind: char, bytes: usize) -> Option<Self> {
        Some(match (kind, bytes) {
            ('b', 1) => Self::Bool,
            ('u', 1) => Self::U8,
            ('i', 1) => Self::I8,
            ('u', 2) => Self::U16,
            ('i', 2) => Self::I16,
            ('u', 4) => Self::U32,
            ('i', 4) => Self::I32,
            ('u', 8) => Self::U64,
            ('i', 8) => Self::I64,
            ('f', 2) => Self::F16,
            ('f', 4) => Self::F32,
            ('f', 8) => Self::F64,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::U8 => "uint8",
            Self::I8 => "int8",
            Self::U16 => "uint16",
            Self::I16 => "int16",
            Self::U32 => "uint32",
            Self::I32 => "int32",
            Self::U64 => "uint64",
            Self::I64 => "int64",
            Self::F16 => "float16",
            Self::F32 => "float32",
            Self::F64 => "float64",
        }
    }

    pub fn bytes(self) -> usize {
        match self {
            Self::Bool | Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 | Self::F16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::U64 | Self::I64 | Self::F64 => 8,
        }
    }

    /// The most bytes that a grid takes for one such number.
    pub fn stored_bytes(self) -> usize {
        match self {
            Self::I8 | Self::F16 | Self::U32 => 2 * self.bytes(),
            _ => self.bytes(),
        }
    }

    pub fn fits_f32(self) -> bool {
        self.bytes() <= 2 || self == Self::F32
    }

    /// The bytes of `value` in this type, in this machine's order, if the type has such a value.
    pub fn encode(self, value: f64) -> Option<Vec<u8>> {
        fn whole<T: Pod + TryFrom<i128>>(value: i128) -> Option<Vec<u8>> {
            Some(bytemuck::bytes_of(&T::try_from(value).ok()?).to_vec())
        }
        match self {
            Self::F16 => Some(f16::from_f64(value).to_ne_bytes().to_vec()),
            Self::F32 => Some((value as f32).to_ne_bytes().to_vec()),
            Self::F64 => Some(value.to_ne_bytes().to_vec()),
            _ if value.fract() != 0.0 => None,
            Self::Bool | Self::U8 => whole::<u8>(value as i128),
            Self::I8 => whole::<i8>(value as i128),
            Self::U16 => whole::<u16>(value as i128),
            Self::I16 => whole::<i16>(value as i128),
            Self::U32 => whole::<u32>(value as i128),
            Self::I32 => whole::<i32>(value as i128),
            // These casts saturate, which undoes the rounding of the largest integer to a power of two.
            Self::U64 => (value >= 0.0).then(|| (value as u64).to_ne_bytes().to_vec()),
            Self::I64 => Some((value as i64).to_ne_bytes().to_vec()),
        }
    }
}

enum Storage {
    U8(Vec<u8>),
    I16(Vec<i16>),
    U16(Vec<u16>),
    I32(Vec<i32>),
    F32(Vec<f32>),
    F64(Vec<f64>),
    Widening(Widening),
}

/// The cells read so far, row after row.
pub(crate) struct Samples<'a> {
    number_type: NumberType,
    nodata: &'a [f64],
    storage: Storage,
}

impl<'a> Samples<'a> {
    pub fn with_room(count: usize, number_type: NumberType, nodata: &'a [f64]) -> Result<Self, ParseError> {
        fn room<T>(count: usize) -> Result<Vec<T>, ParseError> {
            let mut values = Vec::new();
            reserve(&mut values, count).map(|()| values)
        }
        let storage = match number_type {
            NumberType::Bool | NumberType::U8 => Storage::U8(room(count)?),
            NumberType::I8 | NumberType::I16 => Storage::I16(room(count)?),
            NumberType::U16 => Storage::U16(room(count)?),
            NumberType::I32 => Storage::I32(room(count)?),
            NumberType::F16 | NumberType::F32 => Storage::F32(room(count)?),
            NumberType::F64 => Storage::F64(room(count)?),
            NumberType::U32 | NumberType::U64 | NumberType::I64 => {
                Storage::Widening(Widening::with_room(count)?)
            }
        };
        Ok(Self { number_type, nodata, storage })
    }

    /// Adds the numbers in `bytes`, which are in this machine's order.
    pub fn extend(&mut self, bytes: &[u8]) -> Result<(), ParseError> {
        use NumberType::{Bool, F16, I8, U32, U64};
        match (&mut self.storage, self.number_type) {
            (Storage::U8(values), Bool) => values.extend(bytes.iter().map(|&byte| u8::from(byte != 0))),
            (Storage::U8(values), _) => values.extend_from_slice(bytes),
            (Storage::I16(values), I8) => values.extend(numbers::<i8>(bytes).map(i16::from)),
            (Storage::I16(values), _) => values.extend(numbers::<i16>(bytes)),
            (Storage::U16(values), _) => values.extend(numbers::<u16>(bytes)),
            (Storage::I32(values), _) => values.extend(numbers::<i32>(bytes)),
            (Storage::F32(values), F16) => {
                values.extend(numbers(bytes).map(|bits| f16::from_bits(bits).to_f32()))
            }
            (Storage::F32(values), _) => values.extend(numbers::<f32>(bytes)),
            (Storage::F64(values), _) => values.extend(numbers::<f64>(bytes)),
            (Storage::Widening(values), U32) => extend_wide::<u32>(values, bytes, self.nodata)?,
            (Storage::Widening(values), U64) => extend_wide::<u64>(values, bytes, self.nodata)?,
            (Storage::Widening(values), _) => extend_wide::<i64>(values, bytes, self.nodata)?,
        }
        Ok(())
    }

    pub fn into_grid(self, shape: (usize, usize)) -> Result<Grid<'static>, ParseError> {
        // In 16 bits, a NoData value of -9999 is stored as -10000.
        let as_stored = |&value: &f64| match f16::from_f64(value) {
            rounded if self.number_type == NumberType::F16 && rounded.is_finite() => rounded.to_f64(),
            _ => value,
        };
        let nodata = &Vec::from_iter(self.nodata.iter().map(as_stored));
        match self.storage {
            Storage::U8(values) => grid_of(shape, values, nodata),
            Storage::I16(values) => grid_of(shape, values, nodata),
            Storage::U16(values) => grid_of(shape, values, nodata),
            Storage::I32(values) => grid_of(shape, values, nodata),
            Storage::F32(values) => {
                let limits = nodata.iter().filter_map(|&value| f32_limit_near(value));
                Ok(limits.fold(grid_of(shape, values, nodata)?, Grid::with_nodata))
            }
            Storage::F64(values) => {
                let widened = nodata.iter().filter_map(|&value| widened_from_f32(value));
                Ok(widened.fold(grid_of(shape, values, nodata)?, Grid::with_nodata))
            }
            Storage::Widening(values) => values.into_grid(shape, &[]),
        }
    }
}

fn numbers<T: Pod>(bytes: &[u8]) -> impl Iterator<Item = T> {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned)
}

/// NoData is taken out here, since it is often the one value that would not fit.
fn extend_wide<T: Pod + Into<i128>>(
    values: &mut Widening,
    bytes: &[u8],
    nodata: &[f64],
) -> Result<(), ParseError> {
    for number in numbers::<T>(bytes).map(Into::into) {
        let value = i64::try_from(number).map_or_else(|_| number as u64 as f64, |signed| signed as f64);
        if nodata.contains(&value) {
            values.push(f64::NAN)?;
        } else if number.unsigned_abs() <= LARGEST_EXACT.into() {
            values.push(value)?;
        } else {
            let cause = format!("the integer {number} is beyond 2^53, so it cannot be held exactly");
            return Err(ParseError::new(cause).of_a_possible_mark());
        }
    }
    Ok(())
}
