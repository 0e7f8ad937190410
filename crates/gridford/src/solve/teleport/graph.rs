//! A room as a graph of products, with no factorising.
//!
//! All the cells of one product are reached together, so a product is a node, and each of its cells an edge. The
//! products are gone through in windows that fit the cache, and in each window row by row.

use std::ops::Range;

use crate::cell::Shape;
use crate::grid::Grid;
use crate::runtime::memory;
use crate::runtime::soft::Grow;

/// Marks a node's last edge. No index reaches it.
const LAST: u32 = 1 << 31;
/// The node of every number that leads nowhere.
pub(super) const NOWHERE: u32 = 0;
/// The products in a window, unless there are so many rows that most would have none in it.
const WINDOW: usize = if cfg!(test) { 16 } else { 1 << 15 };

/// A node is known by the index of its first edge, so a hop reads memory in one place.
pub(crate) struct ProductGraph {
    node_of_product: Vec<u32>,
    /// The node that each edge leads to.
    edges: Vec<u32>,
    /// The cell that each edge leaves from.
    cells: Vec<u32>,
}

/// A cell of the window, in the list of its product.
#[derive(Clone, Copy, Default)]
struct ListedCell {
    cell: u32,
    leads_to: u32,
    /// 0 ends the list.
    next: u32,
}

impl ProductGraph {
    pub fn new(room: &Grid) -> Self {
        let shape = room.shape();
        let (mut edges, mut cells) =
            (memory::with_room(shape.cells() + 1), memory::with_room(shape.cells() + 1));
        let mut node_of_product = memory::with_room(shape.cells() + 1);
        edges.push(NOWHERE | LAST);
        cells.push(0);
        node_of_product.push(NOWHERE);

        let (mut heads, mut listed, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        for window in windows(shape) {
            heads.clear();
            heads.soft_extend(std::iter::repeat_n(0, window.len()));
            listed.clear();
            listed.soft_push(ListedCell { leads_to: u32::MAX, ..ListedCell::default() });
            for run in runs(shape, window.clone()) {
                for (cell, product, number) in run.read(room, &mut numbers).filter(|cell| !cell.2.is_nan()) {
                    let (head, leads_to) = (&mut heads[product - window.start], as_product(number, shape));
                    // A second edge to the same place would add nothing.
                    if listed[*head as usize].leads_to != leads_to {
                        listed.soft_push(ListedCell { cell: cell as u32, leads_to, next: *head });
                        *head = listed.len() as u32 - 1;
                    }
                }
            }
            for &head in &heads {
                node_of_product.push(if head == 0 { NOWHERE } else { edges.len() as u32 });
                let mut at = head;
                while at != 0 {
                    let ListedCell { cell, leads_to, next } = listed[at as usize];
                    edges.push(if next == 0 { leads_to | LAST } else { leads_to });
                    cells.push(cell);
                    at = next;
                }
            }
        }
        edges.iter_mut().for_each(|edge| *edge = node_of_product[(*edge & !LAST) as usize] | *edge & LAST);
        Self { node_of_product, edges, cells }
    }

    /// One more than the greatest node.
    pub fn size(&self) -> usize {
        self.edges.len()
    }

    #[inline(always)]
    pub fn node(&self, product: usize) -> u32 {
        self.node_of_product[product]
    }

    /// The node that an edge leads to, and whether it is the last edge of its own.
    #[inline(always)]
    pub fn follow(&self, edge: u32) -> (u32, bool) {
        let edge = self.edges[edge as usize];
        (edge & !LAST, edge & LAST != 0)
    }

    pub fn cell(&self, edge: u32) -> usize {
        self.cells[edge as usize] as usize
    }
}

/// 0 for a number that is no cell's product.
#[inline(always)]
pub(super) fn as_product(number: f64, shape: Shape) -> u32 {
    let product = number as u32;
    if product as usize <= shape.cells() { product } else { 0 }
}

pub(super) fn windows(shape: Shape) -> impl Iterator<Item = Range<usize>> {
    let (size, end) = (WINDOW.max(8 * shape.rows), shape.cells() + 1);
    (1..end).step_by(size).map(move |first| first..end.min(first + size))
}

/// Neighbours in one row, counted from 1.
pub(super) struct RowRun {
    row: usize,
    cols: Range<usize>,
}

/// The cells whose products are in `window`.
#[inline(always)]
pub(super) fn runs(shape: Shape, window: Range<usize>) -> impl Iterator<Item = RowRun> {
    let rows = window.start.div_ceil(shape.cols)..window.end.min(shape.rows + 1);
    let runs = rows.map(move |row| RowRun {
        row,
        cols: window.start.div_ceil(row)..window.end.div_ceil(row).min(shape.cols + 1),
    });
    runs.filter(|run| !run.cols.is_empty())
}

impl RowRun {
    /// Each cell's index, product and number.
    #[inline(always)]
    pub fn read(self, room: &Grid, numbers: &mut Vec<f64>) -> impl Iterator<Item = (usize, usize, f64)> {
        let first = (self.row - 1) * room.cols() + self.cols.start - 1;
        numbers.soft_reserve(self.cols.len().saturating_sub(numbers.len()));
        numbers.resize(self.cols.len(), 0.0);
        room.read(first, numbers);
        numbers
            .iter()
            .enumerate()
            .map(move |(at, &number)| (first + at, self.row * (self.cols.start + at), number))
    }
}
