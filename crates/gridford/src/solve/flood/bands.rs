//! Joins bands of rows that were solved apart (after Barnes 2016).
//!
//! Water enters a band at a start, or through its first or last row. The basins there are its *ports*, and a few
//! passes between them say all that other bands need to know of it. Several such outlines, with the passes across
//! their borders, make a taller band, whose nodes are their ports. When one band is left, levels flow back down.

use std::ops::Range;

use super::boruvka::{FIRST_BASIN, MergeTree, Pass, SOURCE};
use super::relief::Relief;
use crate::cell::Cell;
use crate::grid::Float;
use crate::runtime::parallel;
use crate::runtime::soft::{self, Grow};

/// The bands that are joined in one step.
const JOINED: usize = if cfg!(test) { 3 } else { 8 };

/// Rows, as a graph whose nodes are merged.
pub(super) struct BandGraph<F> {
    tree: MergeTree<F>,
    /// The node of each port. The first are those that are no basins.
    ports: Vec<u32>,
}

/// A band, as its neighbours see it.
pub(super) struct BandOutline<F> {
    rows: Range<usize>,
    ports: usize,
    passes: Vec<Pass<F>>,
    /// The port of each cell of the first row, and of the last.
    borders: [Vec<u32>; 2],
}

impl<F: Float> BandGraph<F> {
    /// `borders` gives the node of each cell of the first row and of the last. It is not asked if the band is the
    /// whole grid.
    pub fn new(
        relief: Relief,
        rows: Range<usize>,
        nodes: usize,
        passes: Vec<Pass<F>>,
        borders: impl FnOnce() -> [Vec<u32>; 2],
    ) -> (Self, BandOutline<F>) {
        let tree = MergeTree::new(nodes, passes);
        let mut ports = Vec::from_iter(0..FIRST_BASIN);
        let mut outline = BandOutline { rows, ports: 0, passes: Vec::new(), borders: Default::default() };
        if outline.rows.len() < relief.shape().rows {
            outline.borders = borders();
            ports = into_ports(nodes, outline.borders.iter_mut().flatten());
            outline.passes = tree.passes_between(&ports);
        }
        outline.ports = ports.len();
        (Self { tree, ports }, outline)
    }

    /// The level of each node, given that of each port. It is +∞ where no water comes.
    pub fn levels(&self, of_ports: &[F]) -> Vec<F> {
        self.tree.levels(self.ports.iter().copied().zip(of_ports.iter().copied()))
    }
}

/// Replaces the node of each cell on a `border` by its port, and returns the node of each port.
pub(super) fn into_ports<'b>(nodes: usize, border: impl Iterator<Item = &'b mut u32>) -> Vec<u32> {
    let mut ports = Vec::from_iter(0..FIRST_BASIN);
    let mut port_of = soft::filled(nodes, u32::MAX);
    port_of[..ports.len()].copy_from_slice(&ports);
    for node in border {
        if port_of[*node as usize] == u32::MAX {
            port_of[*node as usize] = ports.len() as u32;
            ports.soft_push(*node);
        }
        *node = port_of[*node as usize];
    }
    ports
}

/// The level of each port of each of the bands that make up the grid.
pub(super) fn levels_of_ports<F: Float>(relief: Relief, outlines: &[BandOutline<F>]) -> Vec<Vec<F>> {
    if let [whole] = outlines {
        let mut levels = soft::filled(whole.ports, F::INFINITY);
        levels[SOURCE as usize] = F::NEG_INFINITY;
        return vec![levels];
    }
    let threads = parallel::for_cells(relief.shape().cells());
    let joined = parallel::map(threads, outlines.chunks(JOINED), |parts| join(relief, parts));
    let (bands, taller): (Vec<_>, Vec<_>) = joined.into_iter().unzip();
    let jobs = bands.iter().zip(levels_of_ports(relief, &taller)).zip(outlines.chunks(JOINED));
    let levels = parallel::map(threads, jobs, |((band, of_ports), parts)| {
        let mut levels = band.levels(&of_ports).into_iter();
        Vec::from_iter(parts.iter().map(|part| soft::collect(levels.by_ref().take(part.ports))))
    });
    levels.into_iter().flatten().collect()
}

fn join<F: Float>(relief: Relief, parts: &[BandOutline<F>]) -> (BandGraph<F>, BandOutline<F>) {
    let (mut nodes, mut passes) = (0, Vec::new());
    let (mut top, mut bottom) = (Vec::new(), Vec::new());
    for part in parts {
        let [first_row, last_row] =
            part.borders.each_ref().map(|ports| soft::collect(ports.iter().map(|port| nodes + port)));
        passes.soft_extend(
            part.passes.iter().map(|pass| Pass { ends: pass.ends.map(|end| nodes + end), ..*pass }),
        );
        if nodes == 0 {
            top = first_row;
        } else {
            passes.soft_push(Pass { ends: [SOURCE, nodes + SOURCE], height: F::NEG_INFINITY });
            cross_a_border(relief, part.rows.start, [&bottom, &first_row], &mut passes);
        }
        bottom = last_row;
        nodes += part.ports as u32;
    }
    let rows = parts[0].rows.start..parts[parts.len() - 1].rows.end;
    BandGraph::new(relief, rows, nodes as usize, passes, || [top, bottom])
}

/// Adds the moves into `row` from the one above. Of a run between the same two nodes, it keeps the lowest.
fn cross_a_border<F: Float>(relief: Relief, row: usize, nodes: [&[u32]; 2], passes: &mut Vec<Pass<F>>) {
    let shape = relief.shape();
    let [mut above, mut below] = [(); 2].map(|()| soft::filled(shape.cols, F::ZERO));
    relief.read_row(row - 1, &mut above);
    relief.read_row(row, &mut below);
    for (col, &from) in above.iter().enumerate().filter(|(_, height)| !height.is_nan()) {
        for &offset in relief.0.moves.offsets().iter().filter(|offset| offset.0 == 1) {
            let next = shape.shifted(Cell { row: row - 1, col }, offset);
            let Some(next) = next.filter(|next| !below[next.col].is_nan()) else { continue };
            let pass =
                Pass { ends: [nodes[0][col], nodes[1][next.col]], height: from.higher(below[next.col]) };
            match passes.last_mut() {
                Some(last) if last.ends == pass.ends => last.height = last.height.lower(pass.height),
                _ => passes.soft_push(pass),
            }
        }
    }
}
