//! Each cell's count, kept as the search goes.
//!
//! Writing a frontier into the field would touch a cache line for every few cells. So counts are kept in binary,
//! with a plane of bits for each digit, and the field is written once, in order.

use fearless_simd::{Simd, i32x16, mask32x16, prelude::*};

use super::blocks::{HEIGHT, Layout, Plane, WIDTH, ones};
use super::front::Front;
use crate::solve::{UNREACHED, memory};

pub(super) enum Tally {
    Unwanted,
    /// The digits of one more than the count, so that 0 is unreached.
    Digits(Vec<Plane>),
    /// For a grid thinner than a block, whose planes would be mostly margin.
    Field(Vec<i32>),
}

impl Tally {
    pub fn new(layout: Layout) -> Self {
        match layout.shape.rows < HEIGHT || layout.shape.cols < WIDTH {
            true => Self::Field(memory::filled(layout.shape.cells(), UNREACHED)),
            false => Self::Digits(Vec::new()),
        }
    }

    /// Gives the frontier its count, which is one more than the last.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, layout: Layout, front: &Front, count: i32) {
        match self {
            Self::Unwanted => {}
            Self::Field(counts) => {
                for &block in front.blocks() {
                    layout.write(simd, block, front.fresh().block(block), count, counts);
                }
            }
            Self::Digits(planes) => {
                let number = count as u32 + 1;
                if number.is_power_of_two() {
                    planes.push(Plane::new(layout));
                }
                for digit in ones(number) {
                    let plane = &mut planes[digit];
                    for &block in front.blocks() {
                        plane.store(block, plane.load(simd, block) | front.fresh().load(simd, block));
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub fn into_field<S: Simd>(self, simd: S, layout: Layout) -> Vec<i32> {
        let planes = match self {
            Self::Unwanted => return Vec::new(),
            Self::Field(counts) => return counts,
            Self::Digits(planes) => planes,
        };
        let (rows, cols) = (layout.shape.rows, layout.shape.cols);
        let mut field = memory::with_room(rows * cols);
        // One band of blocks, which is whole strips wide.
        let width = layout.strips * WIDTH;
        let mut band = vec![0; HEIGHT * width];
        let mut digits = vec![[0; HEIGHT]; planes.len()];
        for first_row in (0..rows).step_by(HEIGHT) {
            for strip in 0..layout.strips {
                let block = layout.word(strip, first_row);
                digits.iter_mut().zip(&planes).for_each(|(bits, plane)| *bits = *plane.block(block));
                for lane in 0..HEIGHT {
                    let mut counts = [i32x16::splat(simd, UNREACHED); 2];
                    let mut worth = i32x16::splat(simd, 1);
                    for bits in &digits {
                        for (half, counts) in counts.iter_mut().enumerate() {
                            let is_set =
                                mask32x16::from_bitmask(simd, u64::from(bits[lane] >> (half * WIDTH / 2)));
                            *counts = is_set.select(*counts + worth, *counts);
                        }
                        worth += worth;
                    }
                    let cells = band[lane * width + strip * WIDTH..][..WIDTH].chunks_exact_mut(WIDTH / 2);
                    cells.zip(counts).for_each(|(cells, counts)| counts.store_slice(cells));
                }
            }
            band.chunks(width).take(rows - first_row).for_each(|row| field.extend_from_slice(&row[..cols]));
        }
        field
    }
}
