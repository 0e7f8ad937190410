//! Many journeys over even ground, on a subgoal graph (Uras, Koenig and Hernández 2013).
//!
//! A shortest way turns only at the corners of barriers, so those are the vertices, and `corners` finds the edges.
//! `contraction` takes out the vertices that have few neighbours, which is all of a maze. `search` climbs from both ends
//! of a journey to the core that is left, and crosses it by A*, with the bounds of `bounds`.
//!
//! Lengths are whole numbers of 30 bits, in which equal ways are exactly equal. A journey of over 32,000 steps does not
//! fit, and is left to jump point search. Preparing takes O(cells) time and memory.

mod bounds;
mod contraction;
mod corners;
mod graph;
mod search;

use super::bit_rows::OpenCells;
use super::octile::{MoveRun, runs_between};
use crate::cell::{Cell, Shape};
use crate::grid::Corners;
use crate::runtime::memory::Pool;
use crate::runtime::soft::{self, Grow};
use bounds::CoreBounds;
use contraction::Hierarchy;
use corners::CornerMap;
use graph::edge_length;
use search::HierarchySearch;

pub(super) struct SubgoalGraph {
    corners: CornerMap,
    /// For each subgoal, the number that it shares with all those that it is connected to.
    components: Vec<u32>,
    hierarchy: Hierarchy,
    bounds: CoreBounds,
    searches: Pool<HierarchySearch>,
}

/// The graph cannot measure this journey.
pub(super) struct TooLong;

impl SubgoalGraph {
    /// `None` if the map has too many corners, or the `workload` would not repay it.
    pub fn new(map: &OpenCells, shape: Shape, corners: Corners, workload: f64) -> Option<Self> {
        let corners = CornerMap::new(map, corners);
        // Where corners see many others, the ground is open, and that suits jump point search.
        let degree = corners.usual_degree(map);
        if workload < 2.0 * degree * degree {
            return None;
        }
        let (cells, graph) = corners.graph(map)?;
        let components = graph.components();
        let hierarchy = Hierarchy::new(graph, &cells);
        let bounds = CoreBounds::new(&hierarchy, shape, &components);
        Some(Self { corners, components, hierarchy, bounds, searches: Pool::default() })
    }

    /// The runs of a shortest way, if there is one.
    pub fn way(&self, map: &OpenCells, [start, goal]: [Cell; 2]) -> Result<Option<Vec<MoveRun>>, TooLong> {
        if self.corners.is_in_plain_sight(map, start, goal) {
            return Ok(Some(runs_between(start, goal).into()));
        }
        let new = || HierarchySearch::new(&self.hierarchy);
        self.searches.lend(new, |search| {
            search.begin();
            let mut components = [None; 2];
            for (end, cell) in [start, goal].into_iter().enumerate() {
                self.corners.each_entrance(map, cell, &mut |subgoal, there| {
                    components[end] = Some(self.components[subgoal as usize]);
                    search.enter(end, self.hierarchy.ranks[subgoal as usize], edge_length(cell, there));
                });
            }
            if components[0].is_none() || components[0] != components[1] {
                return Ok(None);
            }
            search.run(&self.hierarchy, &self.bounds, goal).ok_or(TooLong)?;
            let mut turns = vec![start];
            self.hierarchy.unpack(&search.vertices(), &mut turns);
            turns.soft_push(goal);
            Ok(Some(soft::collect(turns.windows(2).flat_map(|ends| runs_between(ends[0], ends[1])))))
        })
    }
}
