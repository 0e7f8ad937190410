//! The links that a search has yet to take.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::blocks::{BitPlane, BlockBits, BlockLayout, WIDTH};
use crate::cell::Cell;
use crate::rules::Links;
use crate::runtime::soft::{self, Grow};
use crate::solve::ones;

/// The cells from which links lead, until they are reached.
pub(super) struct Exits<'r> {
    links: &'r Links,
    layout: BlockLayout,
    unreached: BitPlane,
    /// Where the links that were taken lead, and what they cost, unless they are free.
    taken: Vec<(usize, i32)>,
}

impl<'r> Exits<'r> {
    /// `None` if there are none.
    pub fn new(layout: BlockLayout, links: &'r Links) -> Option<Self> {
        (!links.is_empty()).then(|| {
            let cells = soft::collect(links.ways(false).iter().map(|way| layout.shape.index(way.from)));
            Self { links, layout, unreached: BitPlane::of_cells(layout, &cells), taken: Vec::new() }
        })
    }

    /// Takes the links from these cells of a block. Returns where the free ones lead.
    #[inline(never)]
    pub fn take(&mut self, block: usize, reached: BlockBits) -> Vec<(usize, BlockBits)> {
        let ((strip, first_row), shape) = (self.layout.place(block), self.layout.shape);
        let mut free = Vec::new();
        for (lane, word) in reached.into_iter().enumerate() {
            let unreached = &mut self.unreached.words_mut()[block + lane];
            let exits = *unreached & word;
            *unreached &= !word;
            for cell in ones(exits).map(|bit| Cell { row: first_row + lane, col: strip * WIDTH + bit }) {
                for way in self.links.from(cell, false) {
                    match way.cost as i32 {
                        0 => free.soft_push(shape.index(way.to)),
                        cost => self.taken.soft_push((shape.index(way.to), cost)),
                    }
                }
            }
        }
        self.layout.blocks_of(free.into_iter())
    }

    /// Moves the links that were taken from cells of this `count`, for the start of this `number`, to `under_way`.
    pub fn send(&mut self, (count, number): (i32, i32), under_way: &mut LinkArrivals) {
        let arrivals = self.taken.drain(..).map(|(cell, cost)| Reverse((count + cost, number, cell)));
        under_way.0.soft_extend(arrivals);
    }
}

/// The cells that links lead to, by their counts, and then by the numbers of their starts.
#[derive(Default)]
pub(super) struct LinkArrivals(BinaryHeap<Reverse<(i32, i32, usize)>>);

impl LinkArrivals {
    pub fn add(&mut self, (count, number): (i32, i32), cell: usize) {
        self.0.soft_push(Reverse((count, number, cell)));
    }

    /// The first count and number.
    pub fn first(&self) -> Option<(i32, i32)> {
        self.0.peek().map(|&Reverse((count, number, _))| (count, number))
    }

    /// Takes the cells of that count and number, if it is the first.
    pub fn take(&mut self, key: (i32, i32)) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || (self.first()? == key).then(|| self.0.pop())?.map(|arrival| arrival.0.2))
    }
}
