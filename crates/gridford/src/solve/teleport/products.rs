//! Teleports to every cell of a product, by breadth-first search over the `graph` of products.
//!
//! Time is O(cells).

use std::hint::black_box;

use super::finished::FinishedSearch;
use super::graph::{self, NOWHERE, ProductGraph};
use crate::grid::Grid;
use crate::runtime::memory::Pool;
use crate::runtime::soft::{self, Grow};
use crate::runtime::{interrupt, memory};
use crate::solve::UNREACHED;
use crate::solve::cell_set::CellSet;

/// A search that has counted this far is following a chain, where each hop would wait for the memory.
const CHAIN: i32 = if cfg!(test) { 3 } else { 10_000 };
/// A graph smaller than this is in the cache anyway.
const CACHED_EDGES: usize = if cfg!(test) { 0 } else { 1 << 18 };
/// A chain is then read 2³ hops ahead.
const DOUBLINGS: usize = 3;

/// A teleport that the search took.
#[derive(Clone, Copy)]
struct Hop {
    to: u32,
    /// The edge taken. For a first hop, it is the start's cell.
    by: u32,
    /// The hop before, unless the count is 1.
    after: u32,
    count: i32,
}

pub(super) struct ProductSearch<'a> {
    room: &'a Grid<'a>,
    graph: &'a ProductGraph,
    starts: &'a [usize],
    /// In the order taken. It is also the search's queue.
    hops: Vec<Hop>,
    /// The goal that was found, and the hop to it, unless it is a start.
    goal: Option<(usize, Option<Hop>)>,
}

/// One bit for each node, which stays in the cache.
struct NodeSet(Vec<u8>);

/// Between searches they hold no node that leads anywhere.
pub(super) struct NodeMarks {
    reached: NodeSet,
    goals: NodeSet,
}

impl NodeSet {
    fn new(graph: &ProductGraph) -> Self {
        Self(soft::zeros(graph.size().div_ceil(8)))
    }

    /// `nodes` must be all that it holds.
    fn clear(&mut self, nodes: impl ExactSizeIterator<Item = u32>) {
        match nodes.len() < self.0.len() / 8 {
            true => nodes.for_each(|node| self.0[node as usize / 8] = 0),
            false => self.0.fill(0),
        }
    }

    #[inline(always)]
    fn insert(&mut self, node: u32) {
        self.0[node as usize / 8] |= 1 << (node % 8);
    }

    #[inline(always)]
    fn contains(&self, node: u32) -> bool {
        self.0[node as usize / 8] >> (node % 8) & 1 == 1
    }
}

pub(super) fn search<'a>(
    room: &'a Grid,
    graph: &'a ProductGraph,
    marks: &Pool<NodeMarks>,
    starts: &'a [usize],
    max: i32,
    goals: &[usize],
) -> ProductSearch<'a> {
    let mut search = ProductSearch {
        room,
        graph,
        starts: if max < 0 { &[] } else { starts },
        hops: Vec::new(),
        goal: None,
    };
    let is_start = CellSet::new(room.shape(), search.starts);
    search.goal = goals.iter().find(|&&goal| is_start.contains(goal)).map(|&goal| (goal, None));
    if search.goal.is_none() && max > 0 {
        let node = |&goal: &usize| {
            let cell = room.shape().cell(goal);
            graph.node((cell.row + 1) * (cell.col + 1))
        };
        let new = || NodeMarks { reached: NodeSet::new(graph), goals: NodeSet::new(graph) };
        let last = marks.lend(new, |marks| {
            goals.iter().for_each(|goal| marks.goals.insert(node(goal)));
            let last = search.run(max, marks);
            marks.goals.clear(goals.iter().map(node));
            marks.reached.clear(search.hops.iter().map(|hop| hop.to));
            last
        });
        search.goal =
            last.and_then(|hop| Some((*goals.iter().find(|goal| node(goal) == hop.to)?, Some(hop))));
    }
    search
}

impl ProductSearch<'_> {
    /// Returns the first hop to a goal.
    fn run(&mut self, max: i32, NodeMarks { reached, goals }: &mut NodeMarks) -> Option<Hop> {
        let (graph, hops) = (self.graph, &mut self.hops);
        reached.insert(NOWHERE);
        let mut take = |hop: Hop, hops: &mut Vec<Hop>| {
            if !reached.contains(hop.to) {
                reached.insert(hop.to);
                hops.soft_push(hop);
            }
        };
        for &start in self.starts {
            let to = graph.node(graph::as_product(self.room.value(start), self.room.shape()) as usize);
            take(Hop { to, by: start as u32, after: 0, count: 1 }, hops);
        }
        let mut ahead = Vec::new();
        for next in 0.. {
            interrupt::poll_at(next);
            let hop = *hops.get(next)?;
            if goals.contains(hop.to) {
                return Some(hop);
            }
            if hop.count == CHAIN && ahead.is_empty() && graph.size() > CACHED_EDGES {
                ahead = hops_ahead(graph);
            }
            // Nothing waits for these two reads, so they only bring what a later hop needs into the cache.
            if let Some(&later) = ahead.get(hop.to as usize) {
                black_box((ahead[later as usize], graph.follow(later)));
            }
            for edge in (hop.to..).take_while(|_| hop.count < max) {
                let (to, is_last) = graph.follow(edge);
                take(Hop { to, by: edge, after: next as u32, count: hop.count + 1 }, hops);
                if is_last {
                    break;
                }
            }
        }
        None
    }
}

/// For each node, where its first edges lead after some hops. These reads do not wait for each other.
fn hops_ahead(graph: &ProductGraph) -> Vec<u32> {
    let mut ahead = soft::collect((0..graph.size() as u32).map(|edge| graph.follow(edge).0));
    for _ in 0..DOUBLINGS {
        interrupt::poll();
        ahead = soft::collect(ahead.iter().map(|&node| ahead[node as usize]));
    }
    ahead
}

impl FinishedSearch for ProductSearch<'_> {
    fn counts(&self) -> Vec<i32> {
        let shape = self.room.shape();
        let mut of_node = soft::filled(self.graph.size(), UNREACHED);
        self.hops.iter().for_each(|hop| of_node[hop.to as usize] = hop.count);
        let (mut counts, mut numbers) = (memory::filled(shape.cells(), UNREACHED), Vec::new());
        for run in graph::windows(shape).flat_map(|window| graph::runs(shape, window)) {
            for (cell, product, _) in run.read(self.room, &mut numbers).filter(|cell| !cell.2.is_nan()) {
                counts[cell] = of_node[self.graph.node(product) as usize];
            }
        }
        self.starts.iter().for_each(|&start| counts[start] = 0);
        counts
    }

    fn at_goal(&self) -> Option<i32> {
        self.goal.map(|(_, hop)| hop.map_or(0, |hop| hop.count))
    }

    fn back_from_goal(&self) -> Option<Vec<usize>> {
        let (goal, last) = self.goal?;
        let hops = std::iter::successors(last, |hop| (hop.count > 1).then(|| self.hops[hop.after as usize]));
        let left_from = |hop: Hop| if hop.count == 1 { hop.by as usize } else { self.graph.cell(hop.by) };
        Some(soft::collect(std::iter::once(goal).chain(hops.map(left_from))))
    }
}
