//! The landings of short jumps, by shifting whole blocks.
//!
//! A block's landings are the frontier's rows above and below it, each spread sideways by the reach's width at
//! that distance. The nearest rows spread furthest, so they go in first, and all are then spread together as
//! each further pair comes in. A block costs a few instructions for each row of the reach.

use fearless_simd::{Simd, prelude::*, u32x16};

use super::blocks::{Bits, BlockSet, HEIGHT, Layout, MARGIN, WIDTH, any, rows_in_use};
use super::footprint::Footprint;
use super::front::Front;

pub(super) struct Near {
    layout: Layout,
    half_widths: Vec<u32>,
    in_range: BlockSet,
}

impl Near {
    /// `None` if a jump can pass over a whole strip.
    pub fn new(layout: Layout, footprint: &Footprint) -> Option<Self> {
        (footprint.rows() <= MARGIN && footprint.cols() < WIDTH).then(|| Self {
            layout,
            half_widths: footprint.half_widths.iter().map(|&half_width| half_width as u32).collect(),
            in_range: BlockSet::new(layout),
        })
    }

    #[inline(always)]
    pub fn find_landings<S: Simd>(&mut self, simd: S, front: &Front, landings: &mut Vec<(usize, Bits)>) {
        for &block in front.blocks() {
            self.note_blocks_in_range(block, front.fresh().load(simd, block));
        }
        while let Some(block) = self.in_range.pop() {
            let open = front.open().load(simd, block);
            if any(open) {
                let landed = self.in_reach(simd, front, block) & open;
                if any(landed) {
                    landings.push((block, landed.to_array()));
                }
            }
        }
    }

    #[inline(always)]
    fn note_blocks_in_range<S: Simd>(&mut self, block: usize, fresh: u32x16<S>) {
        let (rows, cols) = (self.half_widths.len() - 1, self.half_widths[0]);
        let sides = [
            (block - self.layout.stride, fresh & !(u32::MAX << cols)),
            (block, fresh),
            (block + self.layout.stride, fresh & !(u32::MAX >> cols)),
        ];
        for (beside, takeoffs) in sides {
            let in_use = rows_in_use(takeoffs);
            if in_use != 0 {
                let first = (beside + in_use.trailing_zeros() as usize - rows) / HEIGHT;
                let last = (beside + in_use.ilog2() as usize + rows) / HEIGHT;
                for number in first..last + 1 {
                    self.in_range.insert(number * HEIGHT);
                }
            }
        }
    }

    #[inline(always)]
    fn in_reach<S: Simd>(&self, simd: S, front: &Front, block: usize) -> u32x16<S> {
        let fresh = front.fresh();
        let (left, right) = (block - self.layout.stride, block + self.layout.stride);
        let [mut within, mut from_left, mut from_right] = [u32x16::splat(simd, 0); 3];
        let mut to_spread = self.half_widths[0];
        for (apart, &half_width) in self.half_widths.iter().enumerate() {
            within = spread(within, to_spread - half_width);
            to_spread = half_width;
            within |= fresh.load(simd, block - apart) | fresh.load(simd, block + apart);
            if half_width > 0 {
                let beyond = WIDTH as u32 - half_width;
                from_left |= (fresh.load(simd, left - apart) | fresh.load(simd, left + apart)) >> beyond;
                from_right |= (fresh.load(simd, right - apart) | fresh.load(simd, right + apart)) << beyond;
            }
        }
        // The strips beside have marked how far they reach. All that lies before that is in reach too.
        for shift in [1, 2, 4, 8, 16] {
            from_left |= from_left >> shift;
            from_right |= from_right << shift;
        }
        spread(within, to_spread) | from_left | from_right
    }
}

#[inline(always)]
fn spread<S: Simd>(mut bits: u32x16<S>, cols: u32) -> u32x16<S> {
    for _ in 0..cols {
        bits |= (bits << 1) | (bits >> 1);
    }
    bits
}
