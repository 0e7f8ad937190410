//! Dijkstra's method with a bucket queue (Dial 1969; Dinitz 1978), for travel at any angle.
//!
//! Buckets are as wide as a cheap step, so a cell seldom improves another in its own bucket. The cells of a bucket are
//! then taken in any order, and several at a time, which keeps the vector units and the memory busy. What does fall
//! into the present bucket goes to a heap, and is taken in exact order after it. So does what lies beyond the last.
//!
//! Whatever the width, no cell is taken more than twice. Time is O(cells), and O(cells × log cells) at worst.

use std::cmp::Reverse;

use super::dijkstra::{CellQueue, QueueEntry, cell_of, entry, key_of};
use super::medium::{BATCH, BatchSteps, LabelBounds, Medium, Offers};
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
    /// The greatest key that has been taken, or +∞ if cells have labels that never wait here.
    horizon: f64,
    /// The number of the present bucket.
    now: u64,
    /// The buckets that follow it, each at its number modulo their count.
    wheel: Box<[Vec<QueueEntry>; BUCKETS]>,
    in_the_wheel: usize,
    /// Emptied buckets. Their memory is still in the cache.
    spare: Vec<Vec<QueueEntry>>,
}

impl<'b> Buckets<'b> {
    /// Rays are priced half as often if `all_wait`: if each cell that has a label is in the queue.
    pub fn new(steps: Box<dyn BatchSteps + 'b>, all_wait: bool) -> Self {
        Self {
            offers: Box::new(Offers { values: [[0.0; 8]; BATCH], better: 0 }),
            per_width: steps.cheap_step().recip().min(f64::MAX),
            steps,
            horizon: if all_wait { 0.0 } else { f64::INFINITY },
            now: 0,
            wheel: Box::new([const { Vec::new() }; BUCKETS]),
            in_the_wheel: 0,
            spare: Vec::new(),
        }
    }

    /// Works through the `queue`, until no cell waits.
    pub fn run<M: Medium>(&mut self, search: &mut SweepSearch<M>, queue: &mut CellQueue) {
        while self.in_the_wheel + queue.heap.len() > 0 {
            let in_the_heap = queue.heap.peek().map_or(u64::MAX, |least| bucket_of(least.0, self.per_width));
            let is_filled = |&number: &u64| !self.wheel[number as usize % BUCKETS].is_empty();
            let ahead = if self.in_the_wheel > 0 { self.now..in_the_heap } else { 0..0 };
            self.now = ahead.into_iter().find(is_filled).unwrap_or(in_the_heap);
            let mut bucket = std::mem::take(&mut self.wheel[self.now as usize % BUCKETS]);
            self.in_the_wheel -= bucket.len();
            bucket.soft_extend(std::iter::from_fn(|| self.due(queue)));
            while !bucket.is_empty() {
                match search.heuristic.goals.is_empty() && !search.stencil.shape.wraps {
                    true => self.take::<M, true>(&mut bucket, search, queue),
                    false => self.take::<M, false>(&mut bucket, search, queue),
                }
                bucket.clear();
                bucket.soft_extend(self.due(queue));
            }
            self.spare.extend((self.spare.len() < BUCKETS).then_some(bucket));
        }
    }

    /// The least entry of the heap, unless it is beyond the present bucket.
    fn due(&self, queue: &mut CellQueue) -> Option<QueueEntry> {
        queue.heap.peek().filter(|least| bucket_of(least.0, self.per_width) <= self.now)?;
        queue.heap.pop().map(|least| least.0)
    }

    /// A `PLAIN` search has no goal and no seam, which spares half the work on each entry.
    fn take<M: Medium, const PLAIN: bool>(
        &mut self,
        bucket: &mut [QueueEntry],
        search: &mut SweepSearch<M>,
        queue: &mut CellQueue,
    ) {
        // About half are stale, so a branch on that would be guessed wrongly.
        let (mut kept, shape, labels) = (0, search.stencil.shape, &search.labels.cells[..]);
        for at in 0..bucket.len() {
            let entry = bucket[at];
            bucket[kept] = entry;
            kept += usize::from(match PLAIN {
                true => labels[shape.index(cell_of(entry))].to_bits() == key_of(entry).to_bits(),
                false => search.is_current(entry) & !search.heuristic.can_prune(key_of(entry)),
            });
        }
        self.horizon = bucket[..kept].iter().map(|&entry| key_of(entry)).fold(self.horizon, Real::greater);
        let bounds = LabelBounds { horizon: self.horizon, ceiling: search.ceiling };
        let mut batches = bucket[..kept].chunks(BATCH).map(|batch| {
            let mut cells = [Cell { row: 0, col: 0 }; BATCH];
            cells.iter_mut().zip(batch).for_each(|(cell, &entry)| *cell = cell_of(entry));
            (cells, batch.len())
        });
        let mut coming = batches.next();
        while let Some((cells, count)) = std::mem::replace(&mut coming, batches.next()) {
            let next = coming.as_ref().map_or(&[][..], |(cells, count)| &cells[..*count]);
            self.steps.offer(&cells[..count], next, &search.labels.cells, bounds, &mut self.offers);
            self.accept_offers::<M, PLAIN>(&cells, search, queue);
            queue.progress.count(count, count);
        }
    }

    #[inline(always)]
    fn accept_offers<M, const PLAIN: bool>(
        &mut self,
        cells: &[Cell; BATCH],
        search: &mut SweepSearch<M>,
        queue: &mut CellQueue,
    ) {
        let (shape, per_width, now, mut in_the_wheel) =
            (search.stencil.shape, self.per_width, self.now, self.in_the_wheel);
        let (offers, wheel) = (&*self.offers, &mut *self.wheel);
        for (from, by) in ones(offers.better).map(|bit| (bit / 8 % BATCH, bit % 8)) {
            let (value, Cell { row, col }, (down, right)) =
                (offers.values[from][by], cells[from], NEIGHBOURS[by]);
            let cell = match PLAIN {
                true => Cell { row: row.wrapping_add_signed(down), col: col.wrapping_add_signed(right) },
                false => shape.shifted(cells[from], NEIGHBOURS[by]).expect("a step ends on the grid"),
            };
            // Another cell of the batch may have done as well. That is too hard to guess for a branch.
            let label = &mut search.labels.cells[shape.index(cell)];
            let is_better = value < label.lesser(f64::INFINITY);
            let entry = if PLAIN {
                *label = label.lesser(value);
                entry(value, cell)
            } else {
                search.lower(cell, shape.index(cell), value)
            };
            let number = bucket_of(entry, per_width);
            if !(1..BUCKETS as u64).contains(&number.wrapping_sub(now)) {
                std::hint::cold_path();
                queue.heap.soft_extend(is_better.then_some(Reverse(entry)));
                continue;
            }
            let bucket = &mut wheel[number as usize % BUCKETS];
            if bucket.capacity() - bucket.len() <= LOOK_AHEAD {
                make_room(bucket, &mut self.spare);
            }
            // So many buckets grow at once that the processor does not foresee it.
            vector::prefetch(&bucket.spare_capacity_mut()[LOOK_AHEAD..=LOOK_AHEAD]);
            bucket.push(entry);
            bucket.truncate(bucket.len() - usize::from(!is_better));
            in_the_wheel += usize::from(is_better);
        }
        self.in_the_wheel = in_the_wheel;
    }
}

/// Adding 2⁵² leaves the nearest whole number in the lowest bits. Beyond that the bits still ascend.
#[inline(always)]
fn bucket_of(entry: QueueEntry, per_width: f64) -> u64 {
    (key_of(entry) * per_width + (1_u64 << 52) as f64).to_bits()
}

#[cold]
fn make_room(bucket: &mut Vec<QueueEntry>, spare: &mut Vec<Vec<QueueEntry>>) {
    if bucket.is_empty() {
        *bucket = spare.pop().unwrap_or_default();
    }
    bucket.soft_reserve(2 * LOOK_AHEAD);
}
