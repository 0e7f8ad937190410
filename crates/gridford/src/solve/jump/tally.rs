//! Each cell's count, kept as the search goes.
//!
//! Writing a frontier into the field would touch a cache line for every few cells. So counts are kept in binary,
//! with a plane of bits for each digit, and the field is written once, in order. Each block counts from when it
//! was first reached, so most need few digits.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, i32x8, prelude::*, u8x32, u32x8, u32x16};

use super::blocks::{BitPlane, BlockBits, BlockLayout, HEIGHT, LIGHT_WORK, WIDTH};
use super::frontier::Frontier;
use crate::runtime::soft::{self, Grow};
use crate::runtime::{interrupt, memory, parallel, vector};
use crate::solve::{UNREACHED, ones};

/// The digits that are added without a branch. They last while a frontier of short jumps passes over a block.
const LOW_DIGITS: usize = 4;

pub(super) enum Tally {
    Unwanted,
    Digits(Digits),
    /// For a grid thinner than a block, whose planes would be mostly margin.
    Field(Vec<i32>),
}

/// A cell's number is 1 for its block's first count, and so on. 0 is unreached.
pub(super) struct Digits {
    /// A block's low digits lie side by side.
    low: BitPlane,
    high: Vec<BitPlane>,
    /// For each block, its first count and its greatest number.
    blocks: Vec<(i32, u32)>,
}

impl Tally {
    pub fn new(layout: BlockLayout) -> Self {
        if layout.shape.rows < HEIGHT || layout.shape.cols < WIDTH {
            return Self::Field(memory::filled(layout.shape.cells(), UNREACHED));
        }
        let low = BitPlane::of_length(LOW_DIGITS * layout.words());
        Self::Digits(Digits {
            low,
            high: Vec::new(),
            blocks: soft::filled(layout.words() / HEIGHT, (i32::MAX, 0)),
        })
    }

    /// Gives the frontier its count, which is greater than any before.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, layout: BlockLayout, frontier: &Frontier, count: i32) {
        for &block in frontier.blocks() {
            match self {
                Self::Unwanted => return,
                Self::Field(counts) => {
                    layout.write(simd, block, frontier.fresh().block(block), count, counts)
                }
                Self::Digits(digits) => digits.add(layout, block, frontier.fresh().load(simd, block), count),
            }
        }
    }

    pub fn into_field(self, layout: BlockLayout) -> Vec<i32> {
        match self {
            Self::Unwanted => Vec::new(),
            Self::Field(counts) => counts,
            Self::Digits(digits) => digits.field(layout),
        }
    }
}

impl Digits {
    #[inline(always)]
    fn add<S: Simd>(&mut self, layout: BlockLayout, block: usize, cells: u32x16<S>, count: i32) {
        let (first, number) = &mut self.blocks[block / HEIGHT];
        *first = count.min(*first);
        *number = (count - *first) as u32 + 1;
        let add =
            |plane: &mut BitPlane, at, cells: u32x16<S>| plane.store(at, plane.load(cells.simd, at) | cells);
        for digit in 0..LOW_DIGITS {
            add(&mut self.low, low_digit(block, digit), cells & (*number >> digit & 1).wrapping_neg());
        }
        for digit in ones(*number >> LOW_DIGITS) {
            while self.high.len() <= digit {
                self.high.push(BitPlane::new(layout));
            }
            add(&mut self.high[digit], block, cells);
        }
    }

    fn field(&self, layout: BlockLayout) -> Vec<i32> {
        let shape = layout.shape;
        let threads = parallel::for_cells(shape.cells() / LIGHT_WORK);
        if threads > 1 {
            let mut field = memory::zeros(shape.cells());
            let parts = shape.bands(HEIGHT).zip(field.chunks_mut(shape.band_height(HEIGHT) * shape.cols));
            parallel::map(threads, parts, |(rows, mut part)| {
                let write = |counts: &[i32]| {
                    part.split_off_mut(..counts.len())
                        .expect("it is as long as its rows")
                        .copy_from_slice(counts)
                };
                dispatch!(vector::level(), simd => self.read_out(simd, layout, rows, write));
            });
            return field;
        }
        // Zeroing memory that is used again would take as long as all the rest.
        let mut field = memory::with_room(shape.cells());
        let write = |counts: &[i32]| field.extend_from_slice(counts);
        dispatch!(vector::level(), simd => self.read_out(simd, layout, 0..shape.rows, write));
        field
    }

    /// Gives `write` the counts of `rows`, in order. They begin with a block.
    #[inline(always)]
    fn read_out<S: Simd>(
        &self,
        simd: S,
        layout: BlockLayout,
        rows: Range<usize>,
        mut write: impl FnMut(&[i32]),
    ) {
        // For each block of a band: its first count, and which of the `bytes` make its numbers.
        let (mut band, mut bytes) = (soft::filled(layout.strips, (0, 0..0)), Vec::new());
        for first_row in rows.clone().step_by(HEIGHT) {
            interrupt::poll();
            bytes.clear();
            for (strip, entry) in band.iter_mut().enumerate() {
                let block = layout.word(strip, first_row);
                // The blocks of a band lie far apart, so those of the next are asked for early.
                vector::prefetch(&self.low.words()[low_digit(block + HEIGHT, 0)..][..LOW_DIGITS * HEIGHT]);
                let (first, greatest) = self.blocks[block / HEIGHT];
                let digits = LOW_DIGITS.max((u32::BITS - greatest.leading_zeros()) as usize);
                *entry = (first, bytes.len()..bytes.len() + digits.div_ceil(8));
                for lowest in (0..digits).step_by(8).rev() {
                    let mut byte = [u8x32::splat(simd, 0); HEIGHT];
                    for digit in (lowest..digits.min(lowest + 8)).rev() {
                        append_digit(&mut byte, self.digit(block, digit));
                    }
                    bytes.soft_push(byte);
                }
            }
            for row in 0..HEIGHT.min(rows.end - first_row) {
                for (left, (first, own)) in (0..).step_by(WIDTH).zip(&band) {
                    let counts = counts_of_row(simd, &bytes[own.clone()], row, *first);
                    // A copy of a known length needs no call.
                    match layout.shape.cols - left {
                        WIDTH.. => write(&counts),
                        cols => write(&counts[..cols]),
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn digit(&self, block: usize, digit: usize) -> &BlockBits {
        match digit.checked_sub(LOW_DIGITS) {
            Some(high) => self.high[high].block(block),
            None => self.low.block(low_digit(block, digit)),
        }
    }
}

/// A byte for each cell of a block. Byte `j` of lane `k` is that of column `8j + k`, since a word that is copied to
/// each lane has that column's bit there already.
type BlockBytes<S> = [u8x32<S>; HEIGHT];

/// Doubles each cell's byte, and adds its bit.
#[inline(always)]
fn append_digit<S: Simd>(rows: &mut BlockBytes<S>, bits: &BlockBits) {
    const OWN_BITS: [u32; 8] = [
        0x0101_0101,
        0x0202_0202,
        0x0404_0404,
        0x0808_0808,
        0x1010_1010,
        0x2020_2020,
        0x4040_4040,
        0x8080_8080,
    ];

    for (row, &word) in rows.iter_mut().zip(bits) {
        let own: u8x32<S> = (u32x8::load_array(row.simd, OWN_BITS) & word).bitcast();
        *row = *row + *row + own.min(1);
    }
}

/// `bytes` are those of the cells' numbers, the highest first.
#[inline(always)]
fn counts_of_row<S: Simd>(simd: S, bytes: &[BlockBytes<S>], row: usize, first: i32) -> [i32; WIDTH] {
    let mut numbers = [i32x8::splat(simd, 0); 4];
    for rows in bytes {
        let lanes: i32x8<S> = rows[row].bitcast();
        for (shift, number) in (0..).step_by(8).zip(&mut numbers) {
            *number = *number << 8 | lanes >> shift & 0xff;
        }
    }
    let mut counts = [0; WIDTH];
    for (counts, number) in counts.chunks_exact_mut(8).zip(numbers) {
        number.simd_eq(0).select(i32x8::splat(simd, UNREACHED), number + (first - 1)).store_slice(counts);
    }
    counts
}

#[inline(always)]
fn low_digit(block: usize, digit: usize) -> usize {
    block * LOW_DIGITS + digit * HEIGHT
}
