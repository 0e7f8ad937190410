//! The landings of short jumps, by shifting whole blocks.
//!
//! A block's landings are the frontier's rows above and below it, each spread sideways by the reach's width at
//! that distance. The nearest rows spread furthest, so they go in first, and all are then spread together as
//! each further pair comes in. A block costs a few instructions for each row of the reach.

use fearless_simd::{Simd, prelude::*, u32x16};

use super::blocks::{BlockBits, BlockLayout, BlockSet, HEIGHT, MARGIN, WIDTH, any, rows_in_use};
use super::footprint::Footprint;
use super::frontier::Frontier;
use crate::runtime::soft::Grow;

pub(super) struct Near {
    layout: BlockLayout,
    half_widths: Vec<u32>,
    /// For one block up or down, and then two if a jump goes so far: the rows from which it is in range.
    rows_in_range: Vec<(u32, u32)>,
    in_range: BlockSet,
}

impl Near {
    /// `None` if a jump can pass over a whole strip.
    pub fn new(layout: BlockLayout, footprint: &Footprint) -> Option<Self> {
        let rows_in_range = |between: usize| {
            let rows = (footprint.rows() - between).min(HEIGHT);
            let top = (1 << rows) - 1;
            (top, top << (HEIGHT - rows))
        };
        (footprint.rows() <= MARGIN && footprint.cols() < WIDTH).then(|| Self {
            layout,
            half_widths: footprint.half_widths.iter().map(|&half_width| half_width as u32).collect(),
            rows_in_range: (0..footprint.rows()).step_by(HEIGHT).map(rows_in_range).collect(),
            in_range: BlockSet::new(layout),
        })
    }

    #[inline(always)]
    pub fn find_landings<S: Simd>(
        &mut self,
        simd: S,
        frontier: &Frontier,
        landings: &mut Vec<(usize, BlockBits)>,
    ) {
        for &block in frontier.blocks() {
            self.note_blocks_in_range(block, frontier.fresh().load(simd, block));
        }
        while let Some(block) = self.in_range.pop() {
            let open = frontier.open().load(simd, block);
            if any(open) {
                let landed = self.in_reach(simd, frontier, block) & open;
                if any(landed) {
                    landings.soft_push((block, landed.to_array()));
                }
            }
        }
    }

    #[inline(always)]
    fn note_blocks_in_range<S: Simd>(&mut self, block: usize, fresh: u32x16<S>) {
        let cols = self.half_widths[0];
        let sides = [
            (block - self.layout.stride, fresh & !(u32::MAX << cols)),
            (block, fresh),
            (block + self.layout.stride, fresh & !(u32::MAX >> cols)),
        ];
        for (beside, takeoffs) in sides {
            let in_use = rows_in_use(takeoffs);
            self.in_range.insert_if(in_use != 0, beside);
            for (apart, (top, bottom)) in (HEIGHT..).step_by(HEIGHT).zip(&self.rows_in_range) {
                self.in_range.insert_if(in_use & top != 0, beside - apart);
                self.in_range.insert_if(in_use & bottom != 0, beside + apart);
            }
        }
    }

    #[inline(always)]
    fn in_reach<S: Simd>(&self, simd: S, frontier: &Frontier, block: usize) -> u32x16<S> {
        let fresh = frontier.fresh();
        let (left, own) = (fresh.around(block - self.layout.stride), fresh.around(block));
        let right = fresh.around(block + self.layout.stride);
        let [mut within, mut from_left, mut from_right] = [u32x16::splat(simd, 0); 3];
        let mut to_spread = self.half_widths[0];
        for (apart, &half_width) in (0..MARGIN + 1).zip(&self.half_widths) {
            within = spread(within, to_spread - half_width);
            to_spread = half_width;
            within |= rows_apart(simd, own, apart);
            if half_width > 0 {
                let beyond = WIDTH as u32 - half_width;
                from_left |= rows_apart(simd, left, apart) >> beyond;
                from_right |= rows_apart(simd, right, apart) << beyond;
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

/// For each row of a block, the rows so far above and below it, together.
#[inline(always)]
fn rows_apart<S: Simd>(simd: S, around: &[u32; HEIGHT + 2 * MARGIN], apart: usize) -> u32x16<S> {
    u32x16::from_slice(simd, &around[MARGIN - apart..][..HEIGHT])
        | u32x16::from_slice(simd, &around[MARGIN + apart..][..HEIGHT])
}

#[inline(always)]
fn spread<S: Simd>(mut bits: u32x16<S>, cols: u32) -> u32x16<S> {
    for _ in 0..cols {
        bits |= (bits << 1) | (bits >> 1);
    }
    bits
}
