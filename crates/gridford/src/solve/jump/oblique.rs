//! The landings of jumps where cells are sheared, or vary along a row.
//!
//! The other methods find the jumps that are in reach all over the grid. This one adds the rest: from each
//! takeoff it tries the open cells of each block that its reach meets. Time is O(cells × blocks of the
//! reach).

use super::blocks::{BitPlane, BlockBits, BlockLayout, HEIGHT, WIDTH};
use super::footprint::Footprint;
use super::frontier::Frontier;
use crate::cell::Cell;
use crate::rules::Jump;
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::Grow;
use crate::solve::ones;

pub(super) struct Oblique<'r> {
    rule: &'r Jump<'r>,
    layout: BlockLayout,
    /// What has been found for this count.
    landed: BitPlane,
    meter: Meter,
}

impl<'r> Oblique<'r> {
    /// `None` if the other methods find all.
    pub fn new(layout: BlockLayout, rule: &'r Jump<'r>) -> Option<Self> {
        let is_needed = !rule.is_upright()
            && Footprint::new(rule).half_widths != Footprint::widest(rule, layout.shape).half_widths;
        is_needed.then(|| Self { rule, layout, landed: BitPlane::new(layout), meter: Meter::default() })
    }

    /// Adds to the `landings` that the others have found.
    #[inline(never)]
    pub fn find_landings(&mut self, frontier: &Frontier, landings: &mut Vec<(usize, BlockBits)>) {
        landings.iter().for_each(|(block, bits)| self.landed.add(*block, bits));
        for &block in frontier.blocks() {
            let (strip, first_row) = self.layout.place(block);
            for (row, &word) in (first_row..).zip(frontier.fresh().block(block)) {
                for col in ones(word) {
                    self.jump_from(Cell { row, col: strip * WIDTH + col }, frontier.open(), landings);
                }
            }
        }
        landings.iter().for_each(|&(block, _)| self.landed.words_mut()[block..][..HEIGHT].fill(0));
    }

    fn jump_from(&mut self, from: Cell, open: &BitPlane, landings: &mut Vec<(usize, BlockBits)>) {
        let outer = self.rule.outer_reach(from).expect("a reach that is not upright has one");
        for strip in outer.cols.start / WIDTH..outer.cols.end.div_ceil(WIDTH) {
            let left = strip * WIDTH;
            let in_cols = u32::MAX << outer.cols.start.saturating_sub(left)
                & u32::MAX >> (left + WIDTH).saturating_sub(outer.cols.end);
            for top in (outer.rows.start / HEIGHT * HEIGHT..outer.rows.end).step_by(HEIGHT) {
                self.meter.count(1);
                let block = self.layout.word(strip, top);
                let (open, landed) = (open.block(block), self.landed.block(block));
                let left_over: BlockBits = std::array::from_fn(|row| open[row] & !landed[row] & in_cols);
                let last = Cell { row: top + HEIGHT - 1, col: left + WIDTH - 1 };
                if left_over == [0; HEIGHT] || !outer.meets(Cell { row: top, col: left }, last) {
                    continue;
                }
                let mut bits = [0; HEIGHT];
                for row in top.max(outer.rows.start)..outer.rows.end.min(top + HEIGHT) {
                    for to in ones(left_over[row - top]).map(|col| Cell { row, col: left + col }) {
                        let lands = outer.meets(to, to) && self.rule.reaches(from, to);
                        bits[row - top] |= u32::from(lands) << (to.col - left);
                    }
                }
                if bits != [0; HEIGHT] {
                    self.landed.add(block, &bits);
                    landings.soft_push((block, bits));
                }
            }
        }
    }
}
