//! The subgoals of a map, and which of them are neighbours.
//!
//! A subgoal is a cell at which jump point search could turn. Of the shortest ways between two cells, take one that passes
//! the most subgoals. Between two of those its moves can be made in any order, and no order meets a further subgoal. So
//! two cells are neighbours if the whole parallelogram between them is open, and holds no other subgoal.

use super::graph::{EdgeLists, GraphEdge, NO_VERTEX, edge_length};
use crate::cell::Cell;
use crate::grid::{Corners, NEIGHBOURS, number_of};
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::{self, Grow};
use crate::solve::cost::bit_rows::{BitLines, OpenCells, WORD};
use crate::solve::cost::octile::{moved, runs_between};
use crate::solve::ones;

/// These keep the memory of a graph, while it is contracted, to about 300 MB.
const MOST_SUBGOALS: usize = 1 << 20;
const MOST_EDGES: usize = 8 << 20;

/// For each diagonal move, the side moves that it is made of.
const PARTS: [[usize; 2]; 4] = {
    let (mut parts, mut at) = ([[0; 2]; 4], 0);
    while at < parts.len() {
        let (down, right) = NEIGHBOURS[4 + at];
        parts[at] = [number_of((down, 0)), number_of((0, right))];
        at += 1;
    }
    parts
};

pub(super) struct CornerMap {
    /// Their runs stop at barriers and at subgoals.
    rows: BitLines,
    cols: BitLines,
    /// For each word of the rows, its subgoals, and how many come before them. That numbers them.
    words: Vec<(u64, u32)>,
}

impl CornerMap {
    pub fn new(map: &OpenCells, corners: Corners) -> Self {
        let [rows, cols] = [&map.rows, &map.cols].map(|lines| lines.stopping_at_corners(corners));
        let mut count = 0;
        let words = soft::collect(rows.open_stops().map(|word| {
            count += word.count_ones();
            (word, count - word.count_ones())
        }));
        Self { rows, cols, words }
    }

    /// About how many edges a subgoal has, from a sample.
    pub fn usual_degree(&self, map: &OpenCells) -> f64 {
        const SAMPLES: usize = 64;

        let (mut subgoals, mut edges) = (0, 0);
        for cell in self.cells().step_by(1 + self.count() / SAMPLES) {
            subgoals += 1;
            self.each_neighbour(map, cell, &mut |_, _| edges += 1);
        }
        f64::from(edges) / f64::from(subgoals.max(1))
    }

    /// The last word is margin, and holds none.
    fn count(&self) -> usize {
        self.words.last().map_or(0, |word| word.1 as usize)
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        let places =
            self.words.iter().enumerate().flat_map(|(at, word)| ones(word.0).map(move |bit| at * WORD + bit));
        places.map(|at| self.rows.cell_at(at))
    }

    /// Each subgoal's cell and edges, unless there are too many.
    pub fn graph(&self, map: &OpenCells) -> Option<(Vec<Cell>, EdgeLists)> {
        let count = Some(self.count()).filter(|&count| count <= MOST_SUBGOALS)?;
        let cells = soft::collect(self.cells());
        let (mut graph, mut meter) = (EdgeLists::with_room(count, 8 * count), Meter::default());
        for &cell in &cells {
            let steps = self.each_neighbour(map, cell, &mut |to, there| {
                graph.edges.soft_push(GraphEdge { to, length: edge_length(cell, there), via: NO_VERTEX });
            });
            graph.end_vertex();
            meter.count(steps);
            if graph.edges.len() > MOST_EDGES {
                return None;
            }
        }
        Some((cells, graph))
    }

    /// Visits the subgoals by which a way from `cell` enters the graph, with their cells.
    pub fn each_entrance(&self, map: &OpenCells, cell: Cell, visit: &mut dyn FnMut(u32, Cell)) {
        match self.subgoal(cell) {
            Some(subgoal) => visit(subgoal, cell),
            None => _ = self.each_neighbour(map, cell, visit),
        }
    }

    /// Whether diagonals and then a straight run lead there. It may say no if they pass a subgoal.
    pub fn is_in_plain_sight(&self, map: &OpenCells, mut from: Cell, to: Cell) -> bool {
        let [(diagonal, diagonals), (side, sides)] = runs_between(from, to);
        for _ in 0..diagonals {
            if map.moves_on(from, OpenCells::NO_MOVE) >> diagonal & 1 == 0 {
                return false;
            }
            from = moved(from, diagonal, 1);
        }
        sides == 0 || self.run(from, side, sides) >= sides
    }

    #[inline]
    fn subgoal(&self, cell: Cell) -> Option<u32> {
        let at = self.rows.at(cell.row, cell.col);
        let (word, before) = self.words[at / WORD];
        (word >> (at % WORD) & 1 == 1).then(|| before + (word & !(u64::MAX << (at % WORD))).count_ones())
    }

    /// The steps to the next barrier or subgoal, or more than `most`.
    #[inline(always)]
    fn run(&self, from: Cell, by: usize, most: usize) -> usize {
        match NEIGHBOURS[by] {
            (0, right) => self.rows.run(self.rows.at(from.row, from.col), right < 0, most),
            (down, _) => self.cols.run(self.cols.at(from.col, from.row), down < 0, most),
        }
    }

    /// Returns the number of diagonal steps that it took.
    fn each_neighbour(&self, map: &OpenCells, from: Cell, visit: &mut dyn FnMut(u32, Cell)) -> usize {
        let mut arrive = |cell: Cell| self.subgoal(cell).map(|subgoal| visit(subgoal, cell)).is_some();
        let mut clear = [0; 4];
        for (by, clear) in clear.iter_mut().enumerate() {
            *clear = self.run(from, by, usize::MAX) - 1;
            arrive(moved(from, by, *clear + 1));
        }
        let (first_moves, mut steps) = (map.moves_on(from, OpenCells::NO_MOVE), 0);
        for (diagonal, sides) in (4..).zip(PARTS) {
            // A parallelogram is no wider than any of its lines is clear.
            let (mut cell, mut moves, mut widths) = (from, first_moves, sides.map(|side| clear[side]));
            while moves >> diagonal & 1 == 1 {
                (cell, steps) = (moved(cell, diagonal, 1), steps + 1);
                if arrive(cell) {
                    break;
                }
                for (side, width) in sides.into_iter().zip(&mut widths) {
                    let run = self.run(cell, side, *width);
                    if run <= *width {
                        arrive(moved(cell, side, run));
                        *width = run - 1;
                    }
                }
                moves = map.moves_on(cell, OpenCells::NO_MOVE);
            }
        }
        steps
    }
}
