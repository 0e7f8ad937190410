//! A graph whose edges go both ways, and its lengths.

use crate::cell::Cell;
use crate::runtime::interrupt;
use crate::runtime::soft::{self, Grow};
use crate::solve::cost::octile::octile_length;

/// No fraction of smaller numbers lies between their quotient and √2. So they order ways rightly, as long as those
/// have fewer than `SIDE` diagonals. Tests take a pair for which small grids are too large.
pub(super) const SIDE: u32 = if cfg!(test) { 169 } else { 33_461 };
pub(super) const DIAGONAL: u32 = if cfg!(test) { 239 } else { 47_321 };
/// It stands for every length from there on. A shorter way has fewer than `SIDE` steps, and three add up within a `u32`.
pub(super) const FAR: u32 = if cfg!(test) { 1 << 14 } else { 1 << 30 };

pub(super) const NO_VERTEX: u32 = u32::MAX;

/// The length of an edge between two cells with nothing in the way, up to [`FAR`].
pub(super) fn edge_length(from: Cell, to: Cell) -> u32 {
    octile_length(from, to, SIDE.into(), DIAGONAL.into()).min(FAR.into()) as u32
}

#[derive(Clone, Copy)]
pub(super) struct GraphEdge {
    pub to: u32,
    pub length: u32,
    /// The vertex that a shortcut passes over.
    pub via: u32,
}

/// Each vertex has its edges side by side.
pub(super) struct EdgeLists {
    firsts: Vec<u32>,
    pub edges: Vec<GraphEdge>,
}

impl EdgeLists {
    pub fn with_room(vertices: usize, edges: usize) -> Self {
        let mut firsts = soft::with_capacity(vertices + 1);
        firsts.push(0);
        Self { firsts, edges: soft::with_capacity(edges) }
    }

    pub fn clear(&mut self) {
        self.firsts.truncate(1);
        self.edges.clear();
    }

    /// Gives a new vertex the edges that were pushed since the last.
    pub fn end_vertex(&mut self) {
        interrupt::poll_at(self.firsts.len());
        self.firsts.soft_push(self.edges.len() as u32);
    }

    pub fn vertices(&self) -> usize {
        self.firsts.len() - 1
    }

    #[inline]
    pub fn of(&self, vertex: u32) -> &[GraphEdge] {
        &self.edges[self.firsts[vertex as usize] as usize..self.firsts[vertex as usize + 1] as usize]
    }

    /// For each vertex, the first one of its component.
    pub fn components(&self) -> Vec<u32> {
        let (mut components, mut stack) = (soft::filled(self.vertices(), NO_VERTEX), Vec::new());
        for first in 0..self.vertices() as u32 {
            if components[first as usize] == NO_VERTEX {
                components[first as usize] = first;
                stack.soft_push(first);
            }
            while let Some(vertex) = stack.pop() {
                interrupt::poll_at(vertex as usize);
                for edge in self.of(vertex) {
                    if std::mem::replace(&mut components[edge.to as usize], first) == NO_VERTEX {
                        stack.soft_push(edge.to);
                    }
                }
            }
        }
        components
    }
}
