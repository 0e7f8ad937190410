//! Flood levels of a grid that is held in chunks, in two passes over its cells (Barnes 2016).
//!
//! An *outline* is all that the rest of the grid needs to know of a rectangle: the cells of its rim, the port that
//! each drains to, and fewer passes than ports, which join those at the right levels. Outlines that lie side by side
//! are joined into that of a larger rectangle, so none is larger than its rim. Levels then flow back down, from the
//! rim of a rectangle to those of its parts. With the levels on its rim, a chunk is finished alone.

use super::bands::into_ports;
use super::basins::basin_of;
use super::boruvka::{MergeTree, Pass, SOURCE};
use super::levels::{BAND_ROWS, graph_of, sorted};
use super::relief::Relief;
use crate::cell::Shape;
use crate::grid::Float;
use crate::rules::{Arrival, Flood};
use crate::runtime::parallel;
use crate::runtime::soft::{self, Grow};

const TOP: usize = 0;
const BOTTOM: usize = 1;
const LEFT: usize = 2;
const RIGHT: usize = 3;

/// The height of a cell that cannot be stood on and yet is no NoData, which is NaN.
const AVOIDED: f64 = f64::INFINITY;

#[derive(Clone, Copy)]
struct RimCell {
    node: u32,
    height: f64,
}

/// Its four sides, each with both of its corners.
type Rim = [Vec<RimCell>; 4];

/// A rectangle as a graph. In the outline of one, all nodes are ports.
pub(crate) struct Outline {
    nodes: usize,
    passes: Vec<Pass<f64>>,
    rim: Rim,
    /// Whether a cell has become a start because NoData lies across a seam from it.
    pub meets_edge: bool,
}

/// The cells of each side of a grid.
fn sides(shape: Shape) -> [std::iter::StepBy<std::ops::Range<usize>>; 4] {
    let (cols, cells) = (shape.cols, shape.cells());
    [
        (0..cols).step_by(1),
        (cells - cols..cells).step_by(1),
        (0..cells).step_by(cols),
        (cols - 1..cells).step_by(cols),
    ]
}

impl Flood<'_> {
    pub(crate) fn outline(&self, starts: &[usize]) -> Outline {
        let bands = match self.grid.fits_f32() {
            true => outlines_of_bands::<f32>(Relief(self), &sorted(starts)),
            false => outlines_of_bands::<f64>(Relief(self), &sorted(starts)),
        };
        let diagonals = self.moves != crate::grid::Moves::Four;
        OutlineGrid { outlines: bands, across: 1, diagonals, from_edge: false }.joined()
    }

    /// The cells of the rim that water reaches, from the `levels` that [`OutlineGrid::levels`] gives this chunk.
    pub(crate) fn seeds_on_rim(&self, levels: &[f64]) -> Vec<Arrival> {
        let cells = sides(self.grid.shape()).into_iter().flatten().zip(levels);
        let reached = cells.filter(|(_, level)| level.is_finite());
        soft::collect(reached.map(|(cell, &level)| (cell, Relief(self).oriented(level))))
    }
}

fn outlines_of_bands<F: Float>(relief: Relief, starts: &[usize]) -> Vec<Outline> {
    let (shape, with_avoided) = (relief.shape(), relief.0.grid.avoiding_nothing());
    let height = |cell: usize| match relief.height(cell) {
        height if height.is_nan() && !with_avoided.value(cell).is_nan() => AVOIDED,
        height => height,
    };
    parallel::map(parallel::for_cells(shape.cells()), shape.bands(BAND_ROWS), |rows| {
        let (band, first) = (Shape::new(rows.len(), shape.cols), rows.start * shape.cols);
        let mut links = soft::zeros(band.cells());
        let basins = graph_of::<F>(relief, &rows, starts, &[], &mut links);
        let rim_cell = |cell: usize| RimCell { node: basin_of(links[cell]), height: height(first + cell) };
        Outline::of(
            basins.count as usize,
            basins.passes,
            sides(band).map(|side| soft::collect(side.map(rim_cell))),
        )
    })
}

impl Outline {
    fn of<F: Float>(nodes: usize, passes: Vec<Pass<F>>, mut rim: Rim) -> Self {
        let ports = into_ports(nodes, rim.iter_mut().flatten().map(|cell| &mut cell.node));
        let passes = MergeTree::new(nodes, passes).passes_between(&ports);
        let widened = |pass: Pass<F>| Pass { ends: pass.ends, height: pass.height.to_f64() };
        Self {
            nodes: ports.len(),
            passes: soft::collect(passes.into_iter().map(widened)),
            rim,
            meets_edge: false,
        }
    }

    /// As numbers, to pass between processes.
    pub fn packed(&self) -> Vec<f64> {
        let counts = [self.nodes, self.rim[TOP].len(), self.rim[LEFT].len(), usize::from(self.meets_edge)];
        let cells = self.rim.iter().flatten().flat_map(|cell| [f64::from(cell.node), cell.height]);
        let passes =
            self.passes.iter().flat_map(|pass| [pass.ends[0].into(), pass.ends[1].into(), pass.height]);
        soft::collect(counts.map(|count| count as f64).into_iter().chain(cells).chain(passes))
    }

    /// `None` if there are too few numbers.
    pub fn unpacked(numbers: &[f64]) -> Option<Self> {
        let (counts, rest) = numbers.split_first_chunk::<4>()?;
        let [nodes, cols, rows, meets_edge] = counts.map(|count| count as usize);
        let (cells, passes) = rest.split_at_checked(4 * (rows + cols))?;
        let mut cells =
            cells.as_chunks().0.iter().map(|&[node, height]| RimCell { node: node as u32, height });
        let pass = |&[a, b, height]: &[f64; 3]| Pass { ends: [a as u32, b as u32], height };
        Some(Self {
            nodes,
            passes: soft::collect(passes.as_chunks().0.iter().map(pass)),
            rim: [cols, cols, rows, rows].map(|length| soft::collect(cells.by_ref().take(length))),
            meets_edge: meets_edge != 0,
        })
    }
}

/// The outlines that make up a rectangle, row after row.
pub(crate) struct OutlineGrid {
    pub outlines: Vec<Outline>,
    /// How many are in a row.
    pub across: usize,
    pub diagonals: bool,
    /// Whether cells next to NoData are starts.
    pub from_edge: bool,
}

impl OutlineGrid {
    pub fn joined(mut self) -> Outline {
        let Outline { nodes, passes, rim, meets_edge } = self.graph();
        Outline { meets_edge, ..Outline::of(nodes, passes, rim) }
    }

    /// The levels on the rim of each part, given those on the rectangle's own. They are +∞ where no water comes.
    pub fn levels(mut self, on_rim: &[f64]) -> Vec<Vec<f64>> {
        let graph = self.graph();
        self.levels_in(graph, on_rim)
    }

    /// The same for the whole grid, and whether any seam [meets an edge](Outline::meets_edge).
    pub fn levels_of_all(mut self, wraps: bool) -> (Vec<Vec<f64>>, bool) {
        let mut graph = self.graph();
        if wraps {
            self.cross([RIGHT, LEFT].map(|side| soft::copy(&graph.rim[side])), &mut graph);
        }
        let meets_edge = graph.meets_edge;
        (self.levels_in(graph, &[]), meets_edge)
    }

    fn levels_in(&self, graph: Outline, on_rim: &[f64]) -> Vec<Vec<f64>> {
        let given = graph.rim.iter().flatten().zip(on_rim).map(|(cell, &level)| (cell.node, level));
        let tree = MergeTree::new(graph.nodes, graph.passes);
        let of_nodes = tree.levels(given.chain([(SOURCE, f64::NEG_INFINITY)]));
        let level = |cell: &RimCell| match cell.height.is_nan() {
            true => f64::INFINITY,
            false => cell.height.max(of_nodes[cell.node as usize]),
        };
        self.outlines.iter().map(|part| soft::collect(part.rim.iter().flatten().map(level))).collect()
    }

    /// One graph of all the parts' ports, whose rims are renumbered to match.
    fn graph(&mut self) -> Outline {
        let mut graph = Outline { nodes: 0, passes: Vec::new(), rim: Rim::default(), meets_edge: false };
        for part in &mut self.outlines {
            let first = graph.nodes as u32;
            part.rim.iter_mut().flatten().for_each(|cell| cell.node += first);
            graph.passes.soft_extend(
                part.passes.iter().map(|pass| Pass { ends: pass.ends.map(|end| first + end), ..*pass }),
            );
            if first > 0 {
                graph.passes.soft_push(Pass { ends: [SOURCE, first + SOURCE], height: f64::NEG_INFINITY });
            }
            graph.nodes += part.nodes;
            graph.meets_edge |= part.meets_edge;
        }
        let (across, down) = (self.across, self.outlines.len() / self.across);
        let of_row = |row: usize, side| line(self.outlines[row * across..][..across].iter(), side);
        let of_column = |col: usize, side| line(self.outlines[col..].iter().step_by(across), side);
        (1..down).for_each(|row| self.cross([of_row(row - 1, BOTTOM), of_row(row, TOP)], &mut graph));
        (1..across).for_each(|col| self.cross([of_column(col - 1, RIGHT), of_column(col, LEFT)], &mut graph));
        let rim =
            [of_row(0, TOP), of_row(down - 1, BOTTOM), of_column(0, LEFT), of_column(across - 1, RIGHT)];
        Outline { rim, ..graph }
    }

    /// Adds the moves between two lines of cells that face each other.
    fn cross(&self, [near, far]: [Vec<RimCell>; 2], graph: &mut Outline) {
        let slant = usize::from(self.diagonals);
        for (at, &one) in near.iter().enumerate() {
            for &other in &far[at.saturating_sub(slant)..far.len().min(at + slant + 1)] {
                let pass = match [one, other].map(|cell| cell.height < AVOIDED) {
                    [true, true] => {
                        Pass { ends: [one.node, other.node], height: one.height.max(other.height) }
                    }
                    [false, false] => continue,
                    [is_first, _] => {
                        let (usable, beyond) = if is_first { (one, other) } else { (other, one) };
                        if !(self.from_edge && beyond.height.is_nan()) {
                            continue;
                        }
                        graph.meets_edge = true;
                        Pass { ends: [SOURCE, usable.node], height: usable.height }
                    }
                };
                match graph.passes.last_mut() {
                    _ if pass.ends[0] == pass.ends[1] => {}
                    Some(last) if last.ends == pass.ends => last.height = last.height.min(pass.height),
                    _ => graph.passes.soft_push(pass),
                }
            }
        }
    }
}

/// One side of each of `parts`, end to end.
fn line<'o>(parts: impl Iterator<Item = &'o Outline>, side: usize) -> Vec<RimCell> {
    soft::collect(parts.flat_map(|part| &part.rim[side]).copied())
}
