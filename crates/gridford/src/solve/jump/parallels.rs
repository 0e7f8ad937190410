//! The landings of jumps on the globe, where a gap in metres spans more columns towards the poles.
//!
//! The other methods find the jumps that are in reach at every latitude of the grid. This one adds the rest, for each
//! pair of rows between which the reach is wider than that. Time is O(words × rows of the reach).

use super::blocks::{BitPlane, BlockBits, BlockLayout, HEIGHT, WIDTH};
use super::footprint::Footprint;
use super::frontier::Frontier;
use crate::rules::{Jump, JumpGap};
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::Grow;

pub(super) struct Parallels<'r> {
    rule: &'r Jump<'r>,
    layout: BlockLayout,
    everywhere: Footprint,
    somewhere: Footprint,
    /// The row, the strip and the bits of each word of the frontier.
    takeoffs: Vec<(usize, usize, u32)>,
    landed: BitPlane,
    /// The blocks of `landed` that have bits.
    blocks: Vec<usize>,
    meter: Meter,
}

impl<'r> Parallels<'r> {
    /// `None` if the reach is the same at every latitude.
    pub fn new(layout: BlockLayout, rule: &'r Jump<'r>) -> Option<Self> {
        if matches!(rule.gap, JumpGap::Cells(_)) || !rule.is_upright() {
            return None;
        }
        let (everywhere, somewhere) = (Footprint::new(rule), Footprint::widest(rule, layout.shape));
        (everywhere.half_widths != somewhere.half_widths).then(|| Self {
            rule,
            layout,
            everywhere,
            somewhere,
            takeoffs: Vec::new(),
            landed: BitPlane::new(layout),
            blocks: Vec::new(),
            meter: Meter::default(),
        })
    }

    #[inline(never)]
    pub fn find_landings(&mut self, frontier: &Frontier, landings: &mut Vec<(usize, BlockBits)>) {
        let mut takeoffs = std::mem::take(&mut self.takeoffs);
        takeoffs.clear();
        for &block in frontier.blocks() {
            let (strip, first_row) = self.layout.place(block);
            let words = (first_row..).zip(frontier.fresh().block(block)).filter(|(_, word)| **word != 0);
            takeoffs.soft_extend(words.map(|(row, &word)| (row, strip, word)));
        }
        takeoffs.sort_unstable();
        for words in takeoffs.chunk_by(|a, b| a.0 == b.0) {
            let (from, rows) = (words[0].0, self.somewhere.rows());
            for to in from.saturating_sub(rows)..self.layout.shape.rows.min(from + rows + 1) {
                self.meter.count(words.len());
                let known = self.everywhere.half_widths.get(from.abs_diff(to)).copied();
                let cols = self.somewhere.half_width_between(self.rule, [from, to]);
                if let Some(cols) = cols.filter(|&cols| Some(cols) > known) {
                    self.land(frontier.open(), words, to, cols);
                }
            }
        }
        self.takeoffs = takeoffs;
        for block in self.blocks.drain(..) {
            landings.soft_push((block, *self.landed.block(block)));
            self.landed.words_mut()[block..][..HEIGHT].fill(0);
        }
    }

    /// Marks the open cells of `row` that are at most `cols` from a takeoff's column.
    fn land(&mut self, open: &BitPlane, words: &[(usize, usize, u32)], row: usize, cols: usize) {
        // No strip before this one has a bit left that a later word could add.
        let mut first_unfilled = 0;
        for &(_, strip, word) in words {
            if cols < WIDTH / 2 {
                let mut wide = u128::from(word) << WIDTH;
                (0..cols).for_each(|_| wide |= wide << 1 | wide >> 1);
                for (beside, shift) in [(strip.wrapping_sub(1), 0), (strip, WIDTH), (strip + 1, 2 * WIDTH)] {
                    self.mark(open, beside, row, (wide >> shift) as u32);
                }
                continue;
            }
            // The takeoffs of one word are so close that their reaches join.
            let first = (strip * WIDTH + word.trailing_zeros() as usize).saturating_sub(cols);
            let last = (strip * WIDTH + word.ilog2() as usize + cols).min(self.layout.shape.cols - 1);
            for strip in first_unfilled.max(first / WIDTH)..=last / WIDTH {
                let from_first = u32::MAX << first.saturating_sub(strip * WIDTH);
                let to_last = u32::MAX >> (strip * WIDTH + WIDTH - 1).saturating_sub(last);
                self.mark(open, strip, row, from_first & to_last);
            }
            first_unfilled = last / WIDTH;
        }
    }

    fn mark(&mut self, open: &BitPlane, strip: usize, row: usize, bits: u32) {
        if strip >= self.layout.strips {
            return;
        }
        let word = self.layout.word(strip, row);
        let (block, bits) = (word - row % HEIGHT, bits & open.words()[word]);
        if bits != 0 {
            if *self.landed.block(block) == [0; HEIGHT] {
                self.blocks.soft_push(block);
            }
            self.landed.words_mut()[word] |= bits;
        }
    }
}
