//! One journey through the hierarchy: up from both ends, and then across the core by A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::dispatch;

use super::bounds::{CoreBounds, Potentials};
use super::contraction::Hierarchy;
use super::graph::{FAR, NO_VERTEX};
use crate::cell::Cell;
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::{self, Grow};
use crate::runtime::vector;

/// What is known from one end. Only what it has reached is cleared for the next journey.
struct HalfSearch {
    /// For each vertex, the length so far and the vertex before.
    labels: Vec<(u32, u32)>,
    reached: Vec<u32>,
    /// The reached vertices below the core that are yet to be left.
    climbing: BinaryHeap<Reverse<u32>>,
    core: u32,
}

impl HalfSearch {
    #[inline]
    fn length(&self, vertex: u32) -> u32 {
        self.labels[vertex as usize].0
    }

    /// Tells whether that is better than what was known.
    #[inline(always)]
    fn reach(&mut self, vertex: u32, length: u32, before: u32) -> bool {
        let label = &mut self.labels[vertex as usize];
        let known = label.0;
        if length < known {
            *label = (length, before);
            if known == FAR {
                self.reached.soft_push(vertex);
                if vertex < self.core {
                    self.climbing.soft_push(Reverse(vertex));
                }
            }
        }
        length < known
    }

    /// Edges lead up, so in the order of the ranks each length is final when its turn comes.
    fn climb(&mut self, hierarchy: &Hierarchy) {
        while let Some(Reverse(vertex)) = self.climbing.pop() {
            let length = self.length(vertex);
            for edge in hierarchy.edges.of(vertex) {
                self.reach(edge.to, length + edge.length, vertex);
            }
        }
    }

    fn back_from(&self, vertex: u32) -> impl Iterator<Item = u32> {
        let before = |&vertex: &u32| Some(self.labels[vertex as usize].1).filter(|&it| it != NO_VERTEX);
        std::iter::successors(Some(vertex), before)
    }
}

pub(super) struct HierarchySearch {
    /// From the start, and from the goal.
    halves: [HalfSearch; 2],
    /// The length of the best way so far, and where its halves meet.
    best: (u32, u32),
    /// An entry is a length with its bound, and then a vertex.
    heap: BinaryHeap<Reverse<u64>>,
    /// Entries that are as good as the one last taken, and so skip the heap.
    on_course: Vec<u64>,
}

impl HierarchySearch {
    pub fn new(hierarchy: &Hierarchy) -> Self {
        let half = |_| HalfSearch {
            labels: soft::filled(hierarchy.cells.len(), (FAR, NO_VERTEX)),
            reached: Vec::new(),
            climbing: BinaryHeap::new(),
            core: hierarchy.core,
        };
        Self {
            halves: [0, 1].map(half),
            best: (FAR, NO_VERTEX),
            heap: BinaryHeap::new(),
            on_course: Vec::new(),
        }
    }

    pub fn begin(&mut self) {
        for half in &mut self.halves {
            half.reached.drain(..).for_each(|vertex| half.labels[vertex as usize].0 = FAR);
            half.climbing.clear();
        }
        self.heap.clear();
        self.on_course.clear();
    }

    /// Joins the start, which is `end` 0, or the goal to a vertex.
    pub fn enter(&mut self, end: usize, vertex: u32, length: u32) {
        self.halves[end].reach(vertex, length, NO_VERTEX);
    }

    /// The length of a shortest way, unless it is [`FAR`].
    pub fn run(&mut self, hierarchy: &Hierarchy, bounds: &CoreBounds, goal: Cell) -> Option<u32> {
        self.halves.iter_mut().for_each(|half| half.climb(hierarchy));
        let [out, back] = &self.halves;
        let meetings = out.reached.iter().map(|&vertex| (out.length(vertex) + back.length(vertex), vertex));
        self.best = meetings.fold((FAR, NO_VERTEX), Ord::min);
        dispatch!(vector::level(), _ => self.cross_the_core(hierarchy, bounds, goal));
        Some(self.best.0).filter(|&length| length < FAR)
    }

    #[inline(always)]
    fn cross_the_core(&mut self, hierarchy: &Hierarchy, bounds: &CoreBounds, goal: Cell) {
        let Self { halves: [out, back], best, heap, on_course } = self;
        let (core, mut goal, mut meter) = (hierarchy.core, Potentials::of(goal), Meter::default());
        let potentials = |vertex: u32| &bounds.0[(vertex - core) as usize];
        let entry = |key: u32, vertex: u32| u64::from(key) << u32::BITS | u64::from(vertex);
        for &vertex in back.reached.iter().filter(|&&vertex| vertex >= core) {
            goal.lower_by(potentials(vertex), back.length(vertex));
        }
        for &vertex in out.reached.iter().filter(|&&vertex| vertex >= core) {
            heap.soft_push(Reverse(entry(out.length(vertex) + potentials(vertex).bound_to(&goal), vertex)));
        }
        while let Some(taken) = on_course.pop().or_else(|| heap.pop().map(|entry| entry.0)) {
            let (key, vertex) = ((taken >> u32::BITS) as u32, taken as u32);
            if key >= best.0 {
                return;
            }
            let length = out.length(vertex);
            if key != length + potentials(vertex).bound_to(&goal) {
                continue;
            }
            meter.count(1);
            *best = (length + back.length(vertex), vertex).min(*best);
            for edge in hierarchy.edges.of(vertex) {
                if out.reach(edge.to, length + edge.length, vertex) {
                    match length + edge.length + potentials(edge.to).bound_to(&goal) {
                        next if next == key => on_course.soft_push(entry(next, edge.to)),
                        next => heap.soft_push(Reverse(entry(next, edge.to))),
                    }
                }
            }
        }
    }

    /// The vertices of the way that was found, from the start.
    pub fn vertices(&self) -> Vec<u32> {
        let mut vertices = soft::collect(self.halves[0].back_from(self.best.1));
        vertices.reverse();
        vertices.soft_extend(self.halves[1].back_from(self.best.1).skip(1));
        vertices
    }
}
