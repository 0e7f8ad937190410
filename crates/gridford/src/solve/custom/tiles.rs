//! Values under moves between neighbours, by sweeps over tiles.
//!
//! The front of a search crosses every row of every move's grid, so each of its cells lies on other pages of memory. Here a
//! square is settled at a time, in the cache. Its rows that have changed are stepped from, downwards and upwards in turn, with
//! vector code. What it gives the cells around it makes their tiles wait, by the least such value.
//!
//! Time is near O(cells) on open ground. A maze brings tiles back many times, so the sweeps have a budget, and then give up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::dispatch;

use super::graph::{CLOSED, ValuedCell, greater};
use crate::cell::{Offset, Shape};
use crate::grid::Grid;
use crate::rules::{Combine, Custom};
use crate::runtime::interrupt::ProgressMeter;
use crate::runtime::soft::{self, Grow};
use crate::runtime::vector;
use crate::solve::ones;

/// A word has a bit for each of a tile's rows. Tests keep it small, so that small grids have many tiles.
const SIDE: usize = if cfg!(test) { 4 } else { 32 };
/// With the ring of cells around it.
const WIDE: usize = SIDE + 2;

/// Each tile that is reached pays for stepping from so many rows, which takes about as long as the bucket queue would.
const ROWS_FOR_A_TILE: isize = if cfg!(test) { 24 } else { 40 * SIDE as isize };
/// Reading and writing a tile takes as long as so many rows.
const ROWS_OF_A_VISIT: isize = SIDE as isize / 2;
/// So many tiles pay in advance, so that a hard place at the start does not decide for the whole grid.
const TILES_IN_ADVANCE: isize = if cfg!(test) { 1 } else { 16 };

/// Lowers `values` from the `starts` on, and returns the cells that are still to be stepped from. It ends early once
/// the best of any `goals` is known.
///
/// That is all the starts, if the rule has steps that are not between neighbours.
pub(super) fn sweep(
    rule: &Custom,
    starts: Vec<ValuedCell>,
    goals: &[usize],
    values: &mut [f64],
    max: f64,
) -> Vec<ValuedCell> {
    let is_near = |&((down, right), _): &(Offset, _)| down.unsigned_abs().max(right.unsigned_abs()) <= 1;
    if !(rule.closures.is_empty() && rule.links.is_empty() && rule.moves.iter().all(is_near)) {
        return starts;
    }
    let shape = rule.grid.shape();
    let (mut queue, mut tile) = (WaitingTiles::new(shape), SweptTile::new(&rule.moves));
    for start in starts {
        let cell = shape.cell(start.index as usize);
        let number = queue.mark(cell.row, cell.col);
        queue.heap.soft_push(Reverse((0, number)));
    }
    let mut is_reached = soft::zeros::<bool>(queue.changed_rows.len());
    let (mut budget, mut progress) = (TILES_IN_ADVANCE * ROWS_FOR_A_TILE, ProgressMeter::default());
    for turn in 0_usize.. {
        let Some(Reverse((least, number))) = queue.heap.pop() else { break };
        // Many goals are looked at seldom, so that this takes less time than the tiles do.
        if turn.is_multiple_of(1 + goals.len() / SIDE)
            && goals.iter().any(|&goal| values[goal] < f64::from_bits(least))
        {
            break;
        }
        if queue.changed_rows[number] == 0 {
            continue;
        }
        let is_new = !std::mem::replace(&mut is_reached[number], true);
        budget += isize::from(is_new) * ROWS_FOR_A_TILE;
        if budget < 0 {
            return queue.cells(values, max);
        }
        let (corner, rows) = (queue.corner(number), std::mem::take(&mut queue.changed_rows[number]));
        budget -= ROWS_OF_A_VISIT;
        if is_new {
            tile.prefetch(shape, corner);
        }
        dispatch!(vector::level(), _ => {
            tile.read(shape, corner, values);
            budget -= match rule.combine {
                Combine::Sum => tile.settle(shape, corner, rows, #[inline(always)] |value, cost| value + cost),
                Combine::Max => tile.settle(shape, corner, rows, greater),
            };
            tile.write(corner, values, &mut queue);
        });
        progress.count(SIDE * SIDE, usize::from(is_new) * SIDE * SIDE);
    }
    Vec::new()
}

struct WaitingTiles {
    shape: Shape,
    across: usize,
    /// For each tile, a bit for each row that has not been stepped from since it changed.
    changed_rows: Vec<u32>,
    /// The bits of a value that a tile was given, and its number.
    heap: BinaryHeap<Reverse<(u64, usize)>>,
}

impl WaitingTiles {
    fn new(shape: Shape) -> Self {
        let across = shape.cols.div_ceil(SIDE);
        Self {
            shape,
            across,
            changed_rows: soft::zeros(shape.rows.div_ceil(SIDE) * across),
            heap: BinaryHeap::new(),
        }
    }

    fn corner(&self, number: usize) -> [usize; 2] {
        [number / self.across * SIDE, number % self.across * SIDE]
    }

    /// Takes note that a cell has changed, and returns the number of its tile.
    #[inline(always)]
    fn mark(&mut self, row: usize, col: usize) -> usize {
        let number = row / SIDE * self.across + col / SIDE;
        self.changed_rows[number] |= 1 << (row % SIDE);
        number
    }

    /// The reached cells of all the changed rows.
    fn cells(&self, values: &[f64], max: f64) -> Vec<ValuedCell> {
        let (cols, mut cells) = (self.shape.cols, Vec::new());
        for (number, &rows) in self.changed_rows.iter().enumerate() {
            let [top, left] = self.corner(number);
            for first in ones(rows).map(|row| (top + row) * cols) {
                let row = (left..cols.min(left + SIDE))
                    .map(|col| ValuedCell::new(values[first + col], first + col, col));
                cells.soft_extend(row.filter(|cell| (0.0..=max).contains(&cell.value())));
            }
        }
        cells
    }
}

struct SweptTile<'r> {
    moves: &'r [(Offset, &'r Grid<'r>)],
    /// With the ring around it. What lies off the grid is closed.
    values: [[f64; WIDE]; WIDE],
    /// For each row, each move's costs. They are NaN from a closed cell.
    costs: Vec<[f64; SIDE]>,
    /// A bit for each row whose costs have been read, and so which has been stepped from.
    priced_rows: u32,
}

impl<'r> SweptTile<'r> {
    fn new(moves: &'r [(Offset, &'r Grid<'r>)]) -> Self {
        let costs = soft::filled(SIDE * moves.len(), [0.0; SIDE]);
        Self { moves, values: [[CLOSED; WIDE]; WIDE], costs, priced_rows: 0 }
    }

    /// Its costs are read a row at a time, and each would wait for memory in turn.
    fn prefetch(&self, shape: Shape, [top, left]: [usize; 2]) {
        for first in (top..shape.rows.min(top + SIDE)).map(|row| row * shape.cols) {
            self.moves
                .iter()
                .for_each(|(_, grid)| grid.prefetch(first + left..first + shape.cols.min(left + SIDE)));
        }
    }

    #[inline(always)]
    fn read(&mut self, shape: Shape, [top, left]: [usize; 2], values: &[f64]) {
        let cols = left.saturating_sub(1)..shape.cols.min(left + SIDE + 1);
        for (row, own) in self.values.iter_mut().enumerate() {
            let row = (top + row).wrapping_sub(1);
            if row >= shape.rows || cols.len() < WIDE {
                *own = [CLOSED; WIDE];
            }
            if row < shape.rows {
                own[usize::from(left == 0)..][..cols.len()]
                    .copy_from_slice(&values[row * shape.cols..][cols.clone()]);
            }
        }
        self.priced_rows = 0;
    }

    #[inline(always)]
    fn price(&mut self, shape: Shape, [top, left]: [usize; 2], row: usize) {
        for (costs, (_, grid)) in self.costs[row * self.moves.len()..].iter_mut().zip(self.moves) {
            grid.read((top + row) * shape.cols + left, &mut costs[..SIDE.min(shape.cols - left)]);
            for (cost, &value) in costs.iter_mut().zip(&self.values[row + 1][1..]) {
                *cost = if value == CLOSED { f64::NAN } else { *cost };
            }
        }
        self.priced_rows |= 1 << row;
    }

    /// Steps from the `changed` rows until none is left, and returns how many there were in all.
    #[inline(always)]
    fn settle(
        &mut self,
        shape: Shape,
        corner: [usize; 2],
        mut changed: u32,
        combine: impl Fn(f64, f64) -> f64,
    ) -> isize {
        let (mut count, mut row, mut downwards) = (0, 0, true);
        while changed != 0 {
            let ahead = changed & if downwards { u32::MAX << row } else { u32::MAX >> (31 - row) };
            if ahead == 0 {
                downwards = !downwards;
                continue;
            }
            row = if downwards { ahead.trailing_zeros() } else { ahead.ilog2() } as usize;
            if self.priced_rows >> row & 1 == 0 {
                self.price(shape, corner, row);
            }
            changed = changed & !(1 << row) | self.step_from(row, &combine);
            count += 1;
        }
        count
    }

    /// Returns a bit for each of the tile's rows that must be stepped from again.
    #[inline(always)]
    fn step_from(&mut self, row: usize, combine: impl Fn(f64, f64) -> f64) -> u32 {
        let moves = self.moves.iter().map(|it| it.0).zip(&self.costs[row * self.moves.len()..]);
        let (own, mut changed) = (&mut self.values[row + 1], 0_u64);
        for ((_, right), costs) in moves.clone().filter(|&((down, right), _)| down == 0 && right != 0) {
            let next = &own[1_usize.wrapping_add_signed(right)..][..SIDE];
            let improves =
                (0..SIDE).fold(false, |any, at| any | (combine(own[at + 1], costs[at]) < next[at]));
            if !improves {
                continue;
            }
            // To turn back gains nothing, but two moves that go one way can help each other.
            changed |= u64::from(self.moves.iter().filter(|it| it.0 == (0, right)).count() > 1) << (row + 1);
            match right > 0 {
                true => run_along(own[1..].iter_mut(), costs.iter(), &combine),
                false => run_along(own[..=SIDE].iter_mut().rev(), costs.iter().rev(), &combine),
            }
        }
        let own = *own;
        for ((down, right), costs) in moves.filter(|&((down, _), _)| down != 0) {
            let (other, mut any) = ((row + 1).wrapping_add_signed(down), false);
            let next = &mut self.values[other][1_usize.wrapping_add_signed(right)..][..SIDE];
            for at in 0..SIDE {
                let value = combine(own[at + 1], costs[at]);
                any |= value < next[at];
                next[at] = if value < next[at] { value } else { next[at] };
            }
            changed |= u64::from(any) << other;
        }
        (changed >> 1 & ((1 << SIDE) - 1)) as u32
    }

    /// Every row that has changed has been stepped from. The tiles of the ring's cells that have changed must wait.
    #[inline(always)]
    fn write(&self, [top, left]: [usize; 2], values: &mut [f64], queue: &mut WaitingTiles) {
        let (shape, mut least) = (queue.shape, [[(u64::MAX, 0); 3]; 3]);
        let width = SIDE.min(shape.cols - left);
        for row in ones(self.priced_rows) {
            values[(top + row) * shape.cols + left..][..width]
                .copy_from_slice(&self.values[row + 1][1..=width]);
        }
        let third = |at: usize| usize::from(at > 0) + usize::from(at > SIDE);
        let ring = (0..WIDE).flat_map(|at| [[0, at], [WIDE - 1, at], [at, 0], [at, WIDE - 1]]);
        for [down, right] in ring.filter(|&[down, right]| self.values[down][right] != CLOSED) {
            let (value, row, col) = (self.values[down][right], top + down - 1, left + right - 1);
            if value < values[row * shape.cols + col] {
                values[row * shape.cols + col] = value;
                let least = &mut least[third(down)][third(right)];
                *least = (least.0.min(value.to_bits()), queue.mark(row, col));
            }
        }
        queue.heap.soft_extend(least.into_iter().flatten().filter(|it| it.0 != u64::MAX).map(Reverse));
    }
}

/// Steps from each cell to the next.
#[inline(always)]
fn run_along<'v>(
    mut cells: impl Iterator<Item = &'v mut f64>,
    costs: impl Iterator<Item = &'v f64>,
    combine: impl Fn(f64, f64) -> f64,
) {
    let mut last = cells.next().map_or(CLOSED, |first| *first);
    for (cell, &cost) in cells.zip(costs) {
        let value = combine(last, cost);
        last = if value < *cell { value } else { *cell };
        *cell = last;
    }
}
