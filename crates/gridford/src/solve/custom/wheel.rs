//! A bucket queue (Dial 1969) for values of any size: a ring of buckets, and a heap for what it cannot hold.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::ValuedCell;
use crate::runtime::soft::Grow;

/// Tests keep it small, so that small grids go round it, and beyond it.
const BUCKETS: u64 = if cfg!(test) { 8 } else { 256 };

/// Gives the cells of a bucket in any order. What then falls into that same bucket is given in exact order.
pub(super) struct Wheel {
    per_width: f64,
    /// The number of the present bucket.
    now: u64,
    /// The buckets that follow it, each at its number modulo their count.
    ring: Box<[Vec<ValuedCell>; BUCKETS as usize]>,
    in_the_ring: usize,
    /// What is in the present bucket, or beyond the last.
    heap: BinaryHeap<Reverse<ValuedCell>>,
    /// While cells are given in exact order, the bits of their value, and the further cells that have it.
    plateau: (Option<u64>, Vec<ValuedCell>),
}

impl Wheel {
    pub fn new(width: f64) -> Self {
        Self {
            per_width: width.recip(),
            now: 0,
            ring: Box::new([const { Vec::new() }; BUCKETS as usize]),
            in_the_ring: 0,
            heap: BinaryHeap::new(),
            plateau: (Some(0), Vec::new()),
        }
    }

    /// Adding 2⁵² leaves the nearest whole number in the lowest bits. Beyond that the bits still ascend.
    #[inline(always)]
    fn bucket_of(&self, cell: ValuedCell) -> u64 {
        const SHIFT: f64 = (1_u64 << 52) as f64;
        (cell.value() * self.per_width + SHIFT).to_bits() - SHIFT.to_bits()
    }

    /// None may be in a bucket before the present one.
    #[inline(always)]
    pub fn extend(&mut self, cells: &[ValuedCell]) {
        let (now, mut in_the_ring) = (self.now, self.in_the_ring);
        for &cell in cells {
            let number = self.bucket_of(cell);
            if (1..BUCKETS).contains(&(number - now)) {
                self.ring[(number % BUCKETS) as usize].soft_push(cell);
                in_the_ring += 1;
            } else if self.plateau.0 == Some(cell.bits) {
                self.plateau.1.soft_push(cell);
            } else {
                self.heap.soft_push(Reverse(cell));
            }
        }
        self.in_the_ring = in_the_ring;
    }

    /// Replaces `cells` by the next to be stepped from, and tells whether there are any.
    pub fn next(&mut self, cells: &mut Vec<ValuedCell>) -> bool {
        cells.clear();
        if !self.plateau.1.is_empty() {
            std::mem::swap(cells, &mut self.plateau.1);
            return true;
        }
        let least = self.heap.peek().map(|least| least.0);
        let in_the_heap = least.map_or(u64::MAX, |least| self.bucket_of(least));
        self.plateau.0 = least.filter(|_| in_the_heap == self.now).map(|least| least.bits);
        if self.plateau.0.is_none() {
            let ahead = if self.in_the_ring > 0 { self.now..in_the_heap } else { 0..0 };
            let is_filled = |number: &u64| !self.ring[(number % BUCKETS) as usize].is_empty();
            self.now = ahead.into_iter().find(is_filled).unwrap_or(in_the_heap);
            std::mem::swap(cells, &mut self.ring[(self.now % BUCKETS) as usize]);
            self.in_the_ring -= cells.len();
        }
        while let Some(&Reverse(cell)) = self.heap.peek()
            && self.plateau.0.map_or(self.bucket_of(cell) == self.now, |bits| cell.bits == bits)
        {
            cells.soft_push(cell);
            self.heap.pop();
        }
        !cells.is_empty()
    }
}
