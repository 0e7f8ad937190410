//! Arrivals that are yet to be taken, the least key first.
//!
//! Steps of one length that need no wait come in the order of their keys. Those are most, and they skip the heap.
//! Long waits are filed by period, and sorted when that begins.

use std::cmp::{Ordering, Reverse};
use std::collections::{BinaryHeap, VecDeque};

/// Times and keys are not negative, so they are ordered as their bits are.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub key: u64,
    pub time: u64,
    /// The number of the stay that it comes from, or 0 from a mooring.
    pub after: u32,
    pub cell: u32,
}

impl Arrival {
    /// One number is compared without a branch. Of equal keys, the one from a mooring comes first.
    #[inline(always)]
    fn rank(&self) -> u128 {
        u128::from(self.key) << u64::BITS | u128::from(self.after)
    }
}

impl Ord for Arrival {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Arrival {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Arrival {
    fn eq(&self, other: &Self) -> bool {
        self.rank() == other.rank()
    }
}

impl Eq for Arrival {}

/// How far along a lane to look for a cell that is soon to be taken. Memory takes about that long to answer.
const AHEAD: usize = 3;

/// The spans of time into which later arrivals are sorted, at most.
const PERIODS: usize = 4096;
/// The lane of the period that has begun.
const WAITED: usize = 3;

pub(super) struct Arrivals {
    /// For steps along a row, along a column and along a diagonal, and then the lane [`WAITED`].
    lanes: [VecDeque<Arrival>; 4],
    /// Those of the period that has begun that fit in no lane.
    heap: BinaryHeap<Reverse<Arrival>>,
    /// For each period, in no order. The last has no end.
    later: Vec<Vec<Arrival>>,
    period: usize,
    periods_per_second: f64,
}

impl Arrivals {
    /// Most keys will be under `end`.
    pub fn new(cells: usize, end: f64) -> Self {
        let periods = cells.min(PERIODS);
        let (later, periods_per_second) = (vec![Vec::new(); periods], periods as f64 / end.max(1.0));
        Self { lanes: Default::default(), heap: BinaryHeap::new(), later, period: 0, periods_per_second }
    }

    #[inline(always)]
    fn period_of(&self, key: u64) -> usize {
        ((f64::from_bits(key) * self.periods_per_second) as u32 as usize).min(self.later.len() - 1)
    }

    #[inline(always)]
    pub fn push(&mut self, arrival: Arrival, lane: Option<usize>) {
        let period = self.period_of(arrival.key);
        match lane.map(|lane| &mut self.lanes[lane]) {
            _ if period > self.period => self.later[period].push(arrival),
            Some(lane) if lane.back().is_none_or(|last| last.key <= arrival.key) => lane.push_back(arrival),
            _ => self.heap.push(Reverse(arrival)),
        }
    }

    /// It also tells a cell that comes soon after.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Arrival, Option<u32>)> {
        loop {
            let (mut least, mut best) = (self.heap.peek().map_or(u128::MAX, |top| top.0.rank()), None);
            for (number, lane) in self.lanes.iter().enumerate() {
                if let Some(first) = lane.front().filter(|first| first.rank() < least) {
                    (least, best) = (first.rank(), Some(number));
                }
            }
            if let Some(lane) = best.map(|lane| &mut self.lanes[lane]) {
                return Some((lane.pop_front()?, lane.get(AHEAD).map(|soon| soon.cell)));
            }
            if let Some(Reverse(top)) = self.heap.pop() {
                return Some((top, self.heap.peek().map(|soon| soon.0.cell)));
            }
            self.begin_the_next_period()?;
        }
    }

    #[inline(never)]
    fn begin_the_next_period(&mut self) -> Option<()> {
        self.period = (self.period + 1..self.later.len()).find(|&period| !self.later[period].is_empty())?;
        let mut waited = std::mem::take(&mut self.later[self.period]);
        waited.sort_by_key(Arrival::rank);
        self.lanes[WAITED] = waited.into();
        Some(())
    }
}
