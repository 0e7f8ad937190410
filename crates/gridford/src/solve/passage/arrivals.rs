//! Arrivals that are yet to be taken, the least key first.
//!
//! Steps of one length that need no wait come in the order of their keys. Those are most, and they skip the heap.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// Times and keys are not negative, so they are ordered as their bits are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrival {
    pub key: u64,
    pub time: u64,
    /// The number of the stay that it comes from, or 0 from a mooring.
    pub after: u32,
    pub cell: u32,
}

#[derive(Default)]
pub(super) struct Arrivals {
    heap: BinaryHeap<Reverse<Arrival>>,
    /// For steps along a row, along a column and along a diagonal.
    lanes: [VecDeque<Arrival>; 3],
}

impl Arrivals {
    #[inline(always)]
    pub fn push(&mut self, arrival: Arrival, lane: Option<usize>) {
        match lane.map(|lane| &mut self.lanes[lane]) {
            Some(lane) if lane.back().is_none_or(|last| last.key <= arrival.key) => lane.push_back(arrival),
            _ => self.heap.push(Reverse(arrival)),
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Arrival> {
        let (mut least, mut best) = (self.heap.peek().map_or(u64::MAX, |top| top.0.key), None);
        for (number, lane) in self.lanes.iter().enumerate() {
            if let Some(first) = lane.front().filter(|first| first.key < least) {
                (least, best) = (first.key, Some(number));
            }
        }
        match best {
            Some(lane) => self.lanes[lane].pop_front(),
            None => self.heap.pop().map(|top| top.0),
        }
    }
}
