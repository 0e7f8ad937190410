//! The tiles that wait to be settled.
//!
//! A tile waits while a step from its halo, or within it, would lower one of its cells. The tile with the best such
//! offer goes first. That is Dijkstra's order, roughly, so on open ground few tiles are settled twice.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::runtime::soft::{self, Grow};

/// A reason to settle a tile.
#[derive(Clone, Copy)]
pub(super) struct TileEntry {
    pub tile: usize,
    /// The least offer, plus the heuristic. It is not negative, so keys are ordered as their bits are.
    pub key: f64,
    /// The direction in which that offer comes, and so that of the first sweep.
    pub heading: usize,
    /// A bit for each heading in which any offer comes, or [`ANYWHERE`].
    pub sides: u8,
}

/// The tile's own cells may have changed too.
pub(super) const ANYWHERE: u8 = u8::MAX;

/// The key of a tile that does not wait. It is greater than the bits of any number.
pub(super) const IDLE: u64 = u64::MAX;

pub(super) struct TileQueue {
    tiles: Range<usize>,
    /// The bits of each tile's key.
    keys: Vec<u64>,
    /// For each tile, the sides of all its entries since it was last taken.
    sides: Vec<u8>,
    count: usize,
    /// Keys, tiles and headings. It also holds older keys, but never at the top.
    heap: BinaryHeap<Reverse<u128>>,
}

impl TileQueue {
    pub fn new(tiles: Range<usize>) -> Self {
        let (keys, sides) = (soft::filled(tiles.len(), IDLE), soft::zeros(tiles.len()));
        Self { keys, sides, tiles, count: 0, heap: BinaryHeap::new() }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn is_for(&self, tile: usize) -> bool {
        self.tiles.contains(&tile)
    }

    #[inline(always)]
    pub fn add(&mut self, TileEntry { tile, key, heading, sides }: TileEntry) {
        self.sides[tile - self.tiles.start] |= sides;
        let (known, key) = (&mut self.keys[tile - self.tiles.start], key.to_bits());
        if key < *known {
            self.count += usize::from(std::mem::replace(known, key) == IDLE);
            self.heap.soft_push(Reverse(
                u128::from(key) << u64::BITS | (tile as u128) << u8::BITS | heading as u128,
            ));
        }
    }

    #[inline(always)]
    pub fn best(&self) -> Option<TileEntry> {
        let Reverse(entry) = *self.heap.peek()?;
        let (key, tile) = ((entry >> u64::BITS) as u64, (entry as u64 >> u8::BITS) as usize);
        let (heading, sides) = (usize::from(entry as u8), self.sides[tile - self.tiles.start]);
        let entry = TileEntry { tile, key: f64::from_bits(key), heading, sides };
        (self.keys[tile - self.tiles.start] == key).then_some(entry)
    }

    #[inline(always)]
    pub fn take_best(&mut self) -> Option<TileEntry> {
        let best = self.best()?;
        self.keys[best.tile - self.tiles.start] = IDLE;
        self.sides[best.tile - self.tiles.start] = 0;
        self.count -= 1;
        while self.heap.pop().is_some() && self.best().is_none() {}
        Some(best)
    }

    pub fn clear(&mut self) {
        for Reverse(entry) in self.heap.drain() {
            let at = (entry as u64 >> u8::BITS) as usize - self.tiles.start;
            (self.keys[at], self.sides[at]) = (IDLE, 0);
        }
        self.count = 0;
    }

    pub fn drain(&mut self) -> impl Iterator<Item = TileEntry> {
        std::iter::from_fn(|| self.take_best())
    }
}
