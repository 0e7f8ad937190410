//! The lower part of a contraction hierarchy (Geisberger, Sanders, Schultes and Delling 2008).
//!
//! Each round takes out vertices that have few neighbours, no two of them adjacent, and joins the neighbours of each by
//! shortcuts. An edge is then dropped if two others are as short together. Distances among the vertices that are left do
//! not change. So some shortest way climbs in rank from its start, crosses the core that is left in the end, and descends.
//!
//! Rounds end when they no longer repay their time. Each shrinks the graph by a share, so together they take O(edges).

use super::graph::{EdgeLists, FAR, GraphEdge, NO_VERTEX};
use crate::cell::Cell;
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::{self, Grow};

/// A graph whose vertices have more neighbours than this to begin with gains too little from any round.
const SPARSE: usize = 6;
/// The shortcuts for a vertex grow with the square of its neighbours.
const MOST_NEIGHBOURS: usize = 12;
/// A round must take out more than one vertex in so many.
const LEAST_SHARE: usize = 10;

/// Vertices are known by their ranks: those that were taken out first come first, and the core comes last.
pub(super) struct Hierarchy {
    /// The rank of each subgoal.
    pub ranks: Vec<u32>,
    pub cells: Vec<Cell>,
    /// Only the edges that lead to a higher rank, or within the core.
    pub edges: EdgeLists,
    /// The first rank of the core.
    pub core: u32,
}

/// The vertices that are left, numbered anew in each round. An edge's `via` is a rank.
struct Remainder {
    graph: EdgeLists,
    /// Between the two halves of a round.
    joined: EdgeLists,
    subgoals: Vec<u32>,
    meter: Meter,
}

impl Hierarchy {
    pub fn new(graph: EdgeLists, cells: &[Cell]) -> Self {
        let (count, edges) = (graph.vertices(), graph.edges.len());
        let mut all = Self {
            ranks: soft::zeros(count),
            cells: soft::with_capacity(count),
            edges: EdgeLists::with_room(count, edges),
            core: 0,
        };
        let (joined, subgoals) = (EdgeLists::with_room(0, 0), soft::collect(0..count as u32));
        let mut left = Remainder { graph, joined, subgoals, meter: Meter::default() };
        let most_neighbours = if edges <= SPARSE * count { MOST_NEIGHBOURS } else { 0 };
        loop {
            let is_taken = left.choose(most_neighbours);
            let taken = is_taken.iter().filter(|&&is_taken| is_taken).count();
            if taken * LEAST_SHARE <= is_taken.len() {
                break;
            }
            all.rank(&left, cells, |vertex| is_taken[vertex]);
            left.join_around(&is_taken, &all.ranks);
            left.drop_needless_edges();
        }
        all.core = all.cells.len() as u32;
        all.rank(&left, cells, |_| true);
        all.edges.edges.iter_mut().for_each(|edge| edge.to = all.ranks[edge.to as usize]);
        all
    }

    /// Gives some vertices the next ranks. Their edges still lead to the numbers of subgoals.
    fn rank(&mut self, left: &Remainder, cells: &[Cell], is_taken: impl Fn(usize) -> bool) {
        for (vertex, &subgoal) in left.subgoals.iter().enumerate().filter(|it| is_taken(it.0)) {
            self.ranks[subgoal as usize] = self.cells.len() as u32;
            self.cells.push(cells[subgoal as usize]);
            let renamed = |edge: &GraphEdge| GraphEdge { to: left.subgoals[edge.to as usize], ..*edge };
            self.edges.edges.soft_extend(left.graph.of(vertex as u32).iter().map(renamed));
            self.edges.end_vertex();
        }
    }

    /// Adds the cells of a way through these vertices, with all that its shortcuts pass over.
    pub fn unpack(&self, vertices: &[u32], cells: &mut Vec<Cell>) {
        let mut ahead = soft::collect(vertices.iter().rev().copied());
        while let Some(here) = ahead.pop() {
            cells.soft_push(self.cells[here as usize]);
            while let Some(&next) = ahead.last() {
                let edge = self.edges.of(here.min(next)).iter().find(|edge| edge.to == here.max(next));
                match edge.expect("the lower end of an edge lists it").via {
                    NO_VERTEX => break,
                    via => ahead.soft_push(via),
                }
            }
        }
    }
}

impl Remainder {
    /// Which to take out. Those with the fewest neighbours have the first choice, and none has many more than most.
    fn choose(&mut self, most_neighbours: usize) -> Vec<bool> {
        let count = self.graph.vertices();
        let mut by_degree = vec![Vec::new(); most_neighbours + 1];
        for vertex in 0..count as u32 {
            by_degree
                .get_mut(self.graph.of(vertex).len())
                .into_iter()
                .for_each(|list| list.soft_push(vertex));
        }
        let (mut is_taken, mut is_kept) = (soft::zeros(count), soft::zeros::<bool>(count));
        let usual = self.graph.edges.len() / count.max(1) + 1;
        for vertex in by_degree.into_iter().take(usual + 1).flatten() {
            self.meter.count(1);
            if !is_kept[vertex as usize] {
                is_taken[vertex as usize] = true;
                self.graph.of(vertex).iter().for_each(|edge| is_kept[edge.to as usize] = true);
            }
        }
        is_taken
    }

    /// Fills `joined` with the vertices that stay, and the shortest edge or shortcut between each two.
    fn join_around(&mut self, is_taken: &[bool], ranks: &[u32]) {
        let Self { graph, joined, subgoals, meter } = self;
        let mut count = 0;
        let numbers = soft::collect(is_taken.iter().map(|&is_taken| {
            count += u32::from(!is_taken);
            count.wrapping_sub(1)
        }));
        // For each vertex, one more than the place of the latest edge to it.
        let mut places = soft::zeros::<u32>(count as usize);
        joined.clear();
        for from in (0..graph.vertices() as u32).filter(|&vertex| !is_taken[vertex as usize]) {
            let first = joined.edges.len();
            let mut add = |to: u32, length: u32, via: u32| {
                let edge = GraphEdge { to: numbers[to as usize], length, via };
                let place = &mut places[edge.to as usize];
                if *place as usize > first {
                    let known = &mut joined.edges[*place as usize - 1];
                    *known = if length < known.length { edge } else { *known };
                } else if length < FAR && to != from {
                    joined.edges.soft_push(edge);
                    *place = joined.edges.len() as u32;
                }
            };
            for edge in graph.of(from) {
                if is_taken[edge.to as usize] {
                    let via = ranks[subgoals[edge.to as usize] as usize];
                    graph.of(edge.to).iter().for_each(|next| add(next.to, edge.length + next.length, via));
                } else {
                    add(edge.to, edge.length, edge.via);
                }
            }
            meter.count(joined.edges.len() - first);
            joined.end_vertex();
        }
        let mut is_taken = is_taken.iter();
        subgoals.retain(|_| is_taken.next() == Some(&false));
    }

    /// Makes the graph of `joined`. Both edges that stand in for one are shorter, so all can be dropped at once.
    fn drop_needless_edges(&mut self) {
        /// The time for a vertex would grow with the square of its neighbours.
        const CROWDED: usize = 64;

        let Self { graph, joined, meter, .. } = self;
        // The shortest way of two edges. It is valid for the neighbours of the vertex in hand.
        let mut detours = soft::zeros::<u32>(joined.vertices());
        graph.clear();
        for from in 0..joined.vertices() as u32 {
            let edges = joined.of(from);
            edges.iter().for_each(|edge| detours[edge.to as usize] = u32::MAX);
            for edge in edges {
                for next in Some(joined.of(edge.to)).filter(|next| next.len() <= CROWDED).unwrap_or_default()
                {
                    let detour = &mut detours[next.to as usize];
                    *detour = (*detour).min(edge.length + next.length);
                }
            }
            meter.count(edges.len());
            graph.edges.soft_reserve(edges.len());
            graph.edges.extend(edges.iter().filter(|edge| edge.length < detours[edge.to as usize]));
            graph.end_vertex();
        }
    }
}
