//! Arrivals that are yet to be taken, handed out in rounds.
//!
//! A round is all that comes within so short a time of the least key that none of it can lead to any other. Steps that
//! need no wait are most, and those are never sorted, so a front keeps its order in memory. Long waits are filed by
//! period, and sorted when that begins.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::cell::Cell;
use crate::runtime::soft::{self, Grow};

/// Keys and times are not negative, so they are ordered as their bits are. Of equal keys, one from a mooring is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct QueuedArrival {
    key: u64,
    /// The number of the stay that it comes from, or 0 from a mooring.
    pub after: u32,
    row: u32,
    col: u32,
    time: u64,
}

impl QueuedArrival {
    #[inline(always)]
    pub fn new(key: f64, time: f64, cell: Cell, after: u32) -> Self {
        Self { key: key.to_bits(), after, row: cell.row as u32, col: cell.col as u32, time: time.to_bits() }
    }

    #[inline(always)]
    fn key(&self) -> f64 {
        f64::from_bits(self.key)
    }

    #[inline(always)]
    pub fn time(&self) -> f64 {
        f64::from_bits(self.time)
    }

    #[inline(always)]
    pub fn cell(&self) -> Cell {
        Cell { row: self.row as usize, col: self.col as usize }
    }
}

/// The spans of time into which later arrivals are sorted, at most.
const PERIODS: usize = 4096;
/// How many rounds an arrival may sit out in `soon`, each of which looks at it.
const ROUNDS_AHEAD: f64 = 3.0;

pub(super) struct ArrivalQueue {
    /// No step adds less to a key.
    least_step: f64,
    /// In no order, and with keys under `soon_until`.
    soon: Vec<QueuedArrival>,
    least_soon: u64,
    soon_until: f64,
    /// Arrivals in the periods that have begun: in order if they were filed before that, or else in the heap.
    waited: VecDeque<QueuedArrival>,
    heap: BinaryHeap<Reverse<QueuedArrival>>,
    /// For each period, in no order. The last has no end.
    later: Vec<Vec<QueuedArrival>>,
    period: usize,
    periods_per_second: f64,
}

impl ArrivalQueue {
    /// Most keys will be under `end`.
    pub fn new(cells: usize, end: f64, least_step: f64) -> Self {
        let periods = cells.min(PERIODS);
        Self {
            least_step,
            soon: Vec::new(),
            least_soon: u64::MAX,
            soon_until: 0.0,
            waited: VecDeque::new(),
            heap: BinaryHeap::new(),
            later: soft::filled(periods, Vec::new()),
            period: 0,
            periods_per_second: periods as f64 / end.max(1.0),
        }
    }

    #[inline(always)]
    fn period_of(&self, key: f64) -> usize {
        ((key * self.periods_per_second) as u32 as usize).min(self.later.len() - 1)
    }

    #[inline(always)]
    pub fn push(&mut self, arrival: QueuedArrival) {
        if arrival.key() < self.soon_until {
            self.least_soon = self.least_soon.min(arrival.key);
            return self.soon.soft_push(arrival);
        }
        match self.period_of(arrival.key()) {
            period if period > self.period => self.later[period].soft_push(arrival),
            _ => self.heap.soft_push(Reverse(arrival)),
        }
    }

    /// Puts the next round into `round`, and returns its least key.
    pub fn next_round(&mut self, round: &mut Vec<QueuedArrival>) -> Option<f64> {
        let least = self.least_key()?;
        // A step may be lost in the rounding of a great key.
        let horizon = (least + self.least_step).max(least.next_up());
        let is_due = |arrival: &QueuedArrival| arrival.key() < horizon;
        self.soon_until = least + ROUNDS_AHEAD * self.least_step;

        round.clear();
        std::mem::swap(round, &mut self.soon);
        self.soon.soft_extend(round.extract_if(.., |arrival| !is_due(arrival)));
        self.least_soon = self.soon.iter().map(|arrival| arrival.key).min().unwrap_or(u64::MAX);
        round.soft_extend(std::iter::from_fn(|| self.waited.pop_front_if(|first| is_due(first))));
        while self.heap.peek().is_some_and(|top| is_due(&top.0)) {
            round.soft_extend(self.heap.pop().map(|top| top.0));
        }
        Some(least)
    }

    /// It begins every period that the next round reaches into.
    #[inline(always)]
    fn least_key(&mut self) -> Option<f64> {
        loop {
            let sorted = self.waited.front().into_iter().chain(self.heap.peek().map(|top| &top.0));
            let least = sorted.fold(self.least_soon, |least, first| least.min(first.key));
            let least = (least < u64::MAX).then_some(f64::from_bits(least));
            let last = least.map_or(self.later.len() - 1, |least| self.period_of(least + self.least_step));
            if self.period >= last {
                return least;
            }
            self.begin_a_period_up_to(last);
        }
    }

    #[inline(never)]
    fn begin_a_period_up_to(&mut self, last: usize) {
        self.period = (self.period + 1..last).find(|&period| !self.later[period].is_empty()).unwrap_or(last);
        let mut waited = std::mem::take(&mut self.later[self.period]);
        waited.sort_unstable_by_key(|arrival| arrival.key);
        self.waited.soft_extend(waited);
    }
}
