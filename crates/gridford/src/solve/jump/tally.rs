//! Each cell's count, kept as the search goes.
//!
//! Writing a frontier into the field would touch a cache line for every few cells. So counts are kept in binary,
//! with a plane of bits for each digit, and the field is written once, in order. Each block counts from when it
//! was first reached, so most need few digits.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, i32x16, mask32x16, prelude::*, u32x16};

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
        let write = |rows, part: &mut [i32]| {
            interrupt::poll();
            dispatch!(vector::level(), simd => self.write(simd, layout, rows, part));
        };
        let (bands, threads) = (shape.bands(HEIGHT), parallel::for_cells(shape.cells() / LIGHT_WORK));
        if threads > 1 {
            let mut field = memory::zeros(shape.cells());
            let parts = bands.zip(field.chunks_mut(shape.band_height(HEIGHT) * shape.cols));
            parallel::map(threads, parts, |(rows, part)| write(rows, part));
            return field;
        }
        // Memory that is used again has to be zeroed, which costs least just before it is written.
        let mut field = memory::with_room(shape.cells());
        for rows in bands {
            let cells = shape.cells_of(&rows);
            field.resize(cells.end, 0);
            write(rows, &mut field[cells]);
        }
        field
    }

    #[inline(always)]
    fn write<S: Simd>(&self, simd: S, layout: BlockLayout, rows: Range<usize>, part: &mut [i32]) {
        let cols = layout.shape.cols;
        // For each block of a band: its first count and its digits, the highest first.
        let mut band: Vec<(i32, Vec<BlockBits>)> = soft::filled(layout.strips, Default::default());
        for (row, line) in rows.zip(part.chunks_mut(cols)) {
            // Fetching a whole band at once lets its cache misses overlap.
            for (strip, (first, digits)) in band.iter_mut().enumerate().take_while(|_| row % HEIGHT == 0) {
                let block = layout.word(strip, row);
                let (count, number) = self.blocks[block / HEIGHT];
                let high = (u32::BITS - (number >> LOW_DIGITS).leading_zeros()) as usize;
                *first = count;
                digits.clear();
                digits.soft_extend(self.high[..high].iter().rev().map(|plane| *plane.block(block)));
                digits
                    .soft_extend((0..LOW_DIGITS).rev().map(|digit| *self.low.block(low_digit(block, digit))));
            }
            for ((first, digits), cells) in band.iter().zip(line.chunks_mut(WIDTH)) {
                let mut numbers = [i32x16::splat(simd, 0); 2];
                for bits in digits {
                    for (half, number) in numbers.iter_mut().enumerate() {
                        let is_set = mask32x16::from_bitmask(
                            simd,
                            u64::from(bits[row % HEIGHT] >> (half * WIDTH / 2)),
                        );
                        *number = is_set.select(*number + *number + 1, *number + *number);
                    }
                }
                for (cells, number) in cells.chunks_mut(WIDTH / 2).zip(numbers) {
                    let counts =
                        number.simd_eq(0).select(i32x16::splat(simd, UNREACHED), number + (first - 1));
                    match cells.len() == WIDTH / 2 {
                        true => counts.store_slice(cells),
                        false => cells.copy_from_slice(&counts.to_array()[..cells.len()]),
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn low_digit(block: usize, digit: usize) -> usize {
    block * LOW_DIGITS + digit * HEIGHT
}
