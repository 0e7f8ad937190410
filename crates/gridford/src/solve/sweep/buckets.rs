//! Dijkstra's method with a bucket queue (Dial 1969; Dinitz 1978), for a front that is wide.
//!
//! Buckets are as wide as a cheap step, so a cell seldom improves another in its own bucket. The cells of a bucket are
//! then taken in any order, and several at a time, which keeps the vector units and the memory busy. What does fall
//! into the present bucket goes to a heap, and is taken in exact order after it. So does what lies beyond the last.
//!
//! Whatever the width, no cell is taken more than twice. Time is O(cells), and O(cells × log cells) at worst.

use std::cmp::Reverse;

use super::dijkstra::{CellQueue, QueueEntry, cell_of, key_of};
use super::medium::{BATCH, BatchSteps, Medium, Offers};
use super::search::SweepSearch;
use crate::cell::Cell;
use crate::grid::NEIGHBOURS;
use crate::real::Real;
use crate::runtime::soft::Grow;
use crate::runtime::vector;
use crate::solve::ones;

/// A walk's dearest step, under the usual limit on slopes, is a hundred times its cheapest.
const BUCKETS: usize = 256;
/// Two cache lines of entries.
const LOOK_AHEAD: usize = 8;

pub(super) struct Buckets<'b> {
    steps: Box<dyn BatchSteps + 'b>,
    offers: Box<Offers>,
    per_width: f64,
    /// The number of the present bucket.
    now: u64,
    /// Those that follow it, each at its number modulo their count.
    wheel: Box<[Vec<QueueEntry>; BUCKETS]>,
    in_the_wheel: usize,
    /// Emptied buckets. Their memory is still in the cache.
    spare: Vec<Vec<QueueEntry>>,
}

impl<'b> Buckets<'b> {
    pub fn new(steps: Box<dyn BatchSteps + 'b>) -> Self {
        Self {
            offers: Box::new(Offers { values: [[[0.0; 8]; BATCH]; 2], better: [0; 2] }),
            per_width: steps.cheap_step().recip().min(f64::MAX),
            steps,
            now: 0,
            wheel: Box::new([const { Vec::new() }; BUCKETS]),
            in_the_wheel: 0,
            spare: Vec::new(),
        }
    }

    /// Works through the `queue`, until no more than `few` cells wait. It leaves those there.
    pub fn run<M: Medium>(&mut self, search: &mut SweepSearch<M>, queue: &mut CellQueue, few: usize) {
        while self.in_the_wheel + queue.heap.len() > few {
            let in_the_heap = queue.heap.peek().map_or(u64::MAX, |least| self.number_of(least.0));
            let is_filled = |&number: &u64| !self.wheel[number as usize % BUCKETS].is_empty();
            let ahead = if self.in_the_wheel > 0 { self.now..in_the_heap } else { 0..0 };
            self.now = ahead.into_iter().find(is_filled).unwrap_or(in_the_heap);
            let mut bucket = std::mem::take(&mut self.wheel[self.now as usize % BUCKETS]);
            self.in_the_wheel -= bucket.len();
            bucket.soft_extend(std::iter::from_fn(|| self.due(queue)));
            while !bucket.is_empty() {
                self.take(&mut bucket, search, queue);
                bucket.clear();
                bucket.soft_extend(self.due(queue));
            }
            self.spare.extend((self.spare.len() < BUCKETS).then_some(bucket));
        }
        queue.heap.soft_extend(self.wheel.iter_mut().flat_map(|bucket| bucket.drain(..).map(Reverse)));
        self.in_the_wheel = 0;
    }

    /// Adding 2⁵² leaves the nearest whole number in the lowest bits. Beyond that the bits still ascend.
    #[inline(always)]
    fn number_of(&self, entry: QueueEntry) -> u64 {
        (key_of(entry) * self.per_width + (1_u64 << 52) as f64).to_bits()
    }

    /// The least entry of the heap, unless it is beyond the present bucket.
    fn due(&self, queue: &mut CellQueue) -> Option<QueueEntry> {
        queue.heap.peek().filter(|least| self.number_of(least.0) <= self.now)?;
        queue.heap.pop().map(|least| least.0)
    }

    fn take<M: Medium>(
        &mut self,
        bucket: &mut [QueueEntry],
        search: &mut SweepSearch<M>,
        queue: &mut CellQueue,
    ) {
        // About half are stale, so a branch on that would be guessed wrongly.
        let mut kept = 0;
        for at in 0..bucket.len() {
            let entry = bucket[at];
            bucket[kept] = entry;
            kept += usize::from(search.is_current(entry) & !search.heuristic.can_prune(key_of(entry)));
        }
        let mut batches = bucket[..kept].chunks(BATCH).map(|batch| {
            let mut cells = [Cell { row: 0, col: 0 }; BATCH];
            cells.iter_mut().zip(batch).for_each(|(cell, &entry)| *cell = cell_of(entry));
            (cells, batch.len())
        });
        let mut coming = batches.next();
        while let Some((cells, count)) = std::mem::replace(&mut coming, batches.next()) {
            let next = coming.as_ref().map_or(&[][..], |(cells, count)| &cells[..*count]);
            self.steps.offer(&cells[..count], next, &search.labels.cells, search.ceiling, &mut self.offers);
            self.accept_offers(&cells, search, queue);
            queue.progress.count(count, count);
        }
    }

    #[inline(always)]
    fn accept_offers<M>(
        &mut self,
        cells: &[Cell; BATCH],
        search: &mut SweepSearch<M>,
        queue: &mut CellQueue,
    ) {
        let (shape, mut in_the_wheel) = (search.stencil.shape, self.in_the_wheel);
        for (group, better) in self.offers.better.into_iter().enumerate() {
            for (from, by) in ones(better).map(|bit| (bit / 8 % BATCH, bit % 8)) {
                let value = self.offers.values[group][from][by];
                let cell =
                    shape.shifted(cells[from], NEIGHBOURS[8 * group + by]).expect("a step ends on the grid");
                // Another cell of the batch may have done as well. That is too hard to guess for a branch.
                let is_better = value < search.labels.cells[shape.index(cell)].lesser(f64::INFINITY);
                let entry = search.lower(cell, shape.index(cell), value);
                let number = self.number_of(entry);
                if !(1..BUCKETS as u64).contains(&number.wrapping_sub(self.now)) {
                    queue.heap.soft_extend(is_better.then_some(Reverse(entry)));
                    continue;
                }
                let bucket = &mut self.wheel[number as usize % BUCKETS];
                if bucket.capacity() == 0 {
                    *bucket = self.spare.pop().unwrap_or_default();
                }
                // So many buckets grow at once that the processor does not foresee it.
                vector::prefetch(
                    bucket.spare_capacity_mut().get(LOOK_AHEAD..=LOOK_AHEAD).unwrap_or_default(),
                );
                bucket.soft_push(entry);
                bucket.truncate(bucket.len() - usize::from(!is_better));
                in_the_wheel += usize::from(is_better);
            }
        }
        self.in_the_wheel = in_the_wheel;
    }
}
