//! Lower bounds on the distance from a vertex of the core to a goal (Goldberg and Harrelson 2005).
//!
//! A cell has a row of potentials, none of which changes along a way by more than its length. So the greatest difference
//! between two rows is a bound. Most are distances from landmarks. Four are linear in the cell's row and column, and
//! together give the distance with nothing in the way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::contraction::Hierarchy;
use super::graph::{DIAGONAL, FAR, SIDE};
use crate::cell::{Cell, Shape};
use crate::runtime::interrupt::Meter;
use crate::runtime::parallel;
use crate::runtime::soft::{self, Grow};
use crate::solve::sweep::around_the_rim;

/// A row fills a cache line.
const LANDMARKS: usize = 12;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Potentials([u32; LANDMARKS + 4]);

impl Potentials {
    /// For a cell that no landmark is known to reach. The linear ones may wrap, which only lessens a difference.
    pub fn of(Cell { row, col }: Cell) -> Self {
        let mut all = [FAR; LANDMARKS + 4];
        for (pair, [along, across]) in all[LANDMARKS..].chunks_mut(2).zip([[row, col], [col, row]]) {
            let (along, across) =
                ((along as u32).wrapping_mul(SIDE), (across as u32).wrapping_mul(DIAGONAL - SIDE));
            pair.copy_from_slice(&[along.wrapping_add(across), along.wrapping_sub(across)]);
        }
        Self(all)
    }

    /// Takes note that the cell is so far from one with `other` potentials.
    #[inline(always)]
    pub fn lower_by(&mut self, other: &Self, length: u32) {
        self.0
            .iter_mut()
            .zip(other.0)
            .take(LANDMARKS)
            .for_each(|(own, other)| *own = (other + length).min(*own));
    }

    #[inline(always)]
    pub fn bound_to(&self, goal: &Self) -> u32 {
        let differences = self.0.iter().zip(goal.0).map(|(own, goal)| own.wrapping_sub(goal) as i32);
        differences.map(i32::unsigned_abs).fold(0, u32::max)
    }
}

/// For each vertex of the core.
pub(super) struct CoreBounds(pub Vec<Potentials>);

impl CoreBounds {
    /// The landmarks lie in the component that has most of the core. `components` has those of the subgoals.
    pub fn new(hierarchy: &Hierarchy, shape: Shape, components: &[u32]) -> Self {
        let core = || hierarchy.ranks.iter().zip(components).filter(|(rank, _)| **rank >= hierarchy.core);
        let mut sizes = soft::zeros::<u32>(components.len());
        core().for_each(|(_, &component)| sizes[component as usize] += 1);
        let largest = (0..sizes.len() as u32).max_by_key(|&component| sizes[component as usize]);
        let members = soft::collect(core().filter(|it| Some(*it.1) == largest).map(|it| *it.0));
        let cells = soft::collect(members.iter().map(|&rank| hierarchy.cells[rank as usize]));

        let landmarks = around_the_rim(shape, LANDMARKS, &cells).into_iter().map(|at| members[at]);
        let threads = parallel::for_cells(16 * members.len());
        let fields = parallel::map(threads, landmarks, |landmark| distances(hierarchy, landmark));
        let row = |(vertex, &cell): (usize, &Cell)| {
            let mut row = Potentials::of(cell);
            row.0.iter_mut().zip(&fields).for_each(|(potential, field)| *potential = field[vertex]);
            row
        };
        Self(soft::collect(hierarchy.cells[hierarchy.core as usize..].iter().enumerate().map(row)))
    }
}

/// To each vertex of the core, by Dijkstra's method.
fn distances(Hierarchy { edges, core, .. }: &Hierarchy, landmark: u32) -> Vec<u32> {
    let (mut lengths, mut meter) = (soft::filled(edges.vertices() - *core as usize, FAR), Meter::default());
    let mut heap = BinaryHeap::from([Reverse(u64::from(landmark))]);
    lengths[(landmark - core) as usize] = 0;
    while let Some(Reverse(entry)) = heap.pop() {
        let (length, vertex) = ((entry >> u32::BITS) as u32, entry as u32);
        meter.count(1);
        if length > lengths[(vertex - core) as usize] {
            continue;
        }
        for edge in edges.of(vertex) {
            let known = &mut lengths[(edge.to - core) as usize];
            if length + edge.length < *known {
                *known = length + edge.length;
                heap.soft_push(Reverse(u64::from(*known) << u32::BITS | u64::from(edge.to)));
            }
        }
    }
    lengths
}
