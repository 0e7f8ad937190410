//! The frontier, and the walks that complete it.

use fearless_simd::{Simd, prelude::*, u32x16};

use super::blocks::{BitPlane, BlockBits, BlockLayout, BlockSet, HEIGHT, WIDTH, any};
use crate::grid::Moves;
use crate::rules::Jump;
use crate::runtime::interrupt::ProgressMeter;
use crate::runtime::soft;

const LAST_COL: u32 = WIDTH as u32 - 1;

pub(super) struct Frontier {
    layout: BlockLayout,
    diagonals: bool,
    /// The ground that is not yet reached.
    open: BitPlane,
    /// The cells of the latest count, and their blocks.
    fresh: BitPlane,
    blocks: BlockSet,
    /// Blocks with fresh cells that have not yet been walked from.
    to_walk: BlockSet,
    /// For each block. Progress is counted in whole ones.
    was_walked: Vec<bool>,
    progress: ProgressMeter,
}

impl Frontier {
    pub fn new(layout: BlockLayout, rule: &Jump, ground: BitPlane) -> Self {
        Self {
            layout,
            diagonals: rule.moves == Moves::Eight,
            open: ground,
            fresh: BitPlane::new(layout),
            blocks: BlockSet::new(layout),
            to_walk: BlockSet::new(layout),
            was_walked: soft::zeros(layout.words() / HEIGHT),
            progress: ProgressMeter::default(),
        }
    }

    pub fn open(&self) -> &BitPlane {
        &self.open
    }

    pub fn fresh(&self) -> &BitPlane {
        &self.fresh
    }

    pub fn blocks(&self) -> &[usize] {
        self.blocks.as_slice()
    }

    /// Makes the frontier these cells, which were one before.
    #[inline(always)]
    pub fn resume<S: Simd>(&mut self, simd: S, cells: &[(usize, BlockBits)]) {
        while let Some(block) = self.blocks.pop() {
            self.fresh.store(block, u32x16::splat(simd, 0));
        }
        for (block, bits) in cells {
            self.fresh.add(*block, bits);
            self.blocks.insert(*block);
        }
    }

    /// Makes the frontier these landings, and all the open ground that can be walked to from them.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, landings: &[(usize, BlockBits)]) {
        self.resume(simd, &[]);
        for (block, bits) in landings {
            self.enter(*block, u32x16::load_array_ref(simd, bits));
        }
        while let Some(block) = self.to_walk.pop() {
            let fresh = self.walk_within(simd, block);
            let is_first_walk = !std::mem::replace(&mut self.was_walked[block / HEIGHT], true);
            self.progress.count(HEIGHT, usize::from(is_first_walk) * WIDTH * HEIGHT);
            self.walk_out(block, fresh);
        }
    }

    #[inline(always)]
    fn enter<S: Simd>(&mut self, block: usize, bits: u32x16<S>) {
        let open = self.open.load(bits.simd, block);
        if any(bits & open) {
            self.open.store(block, open & !bits);
            self.fresh.store(block, self.fresh.load(bits.simd, block) | (bits & open));
            self.blocks.insert(block);
            self.to_walk.insert(block);
        }
    }

    #[inline(always)]
    fn walk_within<S: Simd>(&mut self, simd: S, block: usize) -> u32x16<S> {
        let (mut fresh, mut open) = (self.fresh.load(simd, block), self.open.load(simd, block));
        loop {
            let wide = fresh | (fresh << 1) | (fresh >> 1);
            let entered = (wide | above_and_below(if self.diagonals { wide } else { fresh })) & open;
            if !any(entered) {
                break;
            }
            (fresh, open) = (fresh | entered, open & !entered);
        }
        self.fresh.store(block, fresh);
        self.open.store(block, open);
        fresh
    }

    #[inline(always)]
    fn walk_out<S: Simd>(&mut self, block: usize, fresh: u32x16<S>) {
        let (left, right) = (block - self.layout.stride, block + self.layout.stride);
        let (to_left, to_right) = (fresh << LAST_COL, fresh >> LAST_COL);
        if self.diagonals {
            let wide = fresh | (fresh << 1) | (fresh >> 1);
            for (beside, bits) in [(left, to_left), (block, wide), (right, to_right)] {
                self.enter(beside, bits | above_and_below(bits));
                self.enter_above_and_below(beside, bits);
            }
        } else {
            self.enter(left, to_left);
            self.enter(right, to_right);
            self.enter_above_and_below(block, fresh);
        }
    }

    #[inline(always)]
    fn enter_above_and_below<S: Simd>(&mut self, block: usize, bits: u32x16<S>) {
        self.enter(block - HEIGHT, bits.shift_elements_right::<{ HEIGHT - 1 }>(0));
        self.enter(block + HEIGHT, bits.shift_elements_left::<{ HEIGHT - 1 }>(0));
    }
}

#[inline(always)]
fn above_and_below<S: Simd>(bits: u32x16<S>) -> u32x16<S> {
    bits.shift_elements_left::<1>(0) | bits.shift_elements_right::<1>(0)
}
