//! Which tile to settle next, and when to give up.
//!
//! A tile waits while a step from its rim, or within it, would lower one of its cells. The tile with the best such
//! offer goes first. That is Dijkstra's order, roughly, so on open ground few tiles are settled twice.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::{Simd, dispatch};

use super::Search;
use super::medium::{Medium, Real};
use super::queue::Queue;
use super::sheet::SIDE;
use super::sweep::{Desk, HEADINGS};
use super::values::Area;
use crate::cell::{Cell, Offset, Shape};
use crate::grid::Moves;
use crate::interrupt::Meter;
use crate::solve::vector;

/// What is left to pay counts for a little more. Of equal routes, the one nearest to the goal then goes on,
/// and crosses open ground in one line. The route found is the best to within this share.
const EAGERNESS: f64 = 1.0 + 1e-10;

// The account is kept in sweeps.

/// Copying a tile in and out.
const VISIT: f64 = 6.0;
/// What a heap would spend on a cell: this much if it is nearly empty, and more for each doubling of the front.
const CELL: f64 = 0.2;
const CELL_PER_DOUBLING: f64 = 0.1;
/// The most credit that can be saved up, and more for each tile that waits. Tests run out of it sooner.
const SAVINGS: f64 = if cfg!(test) { 30.0 } else { 2000.0 };
const SAVINGS_PER_TILE: f64 = if cfg!(test) { 0.0 } else { 30.0 };

pub(super) struct Tiles {
    /// The tiles, as the cells of a smaller grid.
    layout: Shape,
    /// For each tile that waits, its least offer with what is then left to pay, and that offer's heading.
    waiting: Vec<Option<(f64, u8)>>,
    count: usize,
    /// It also holds older keys, which are passed over.
    heap: BinaryHeap<Reverse<(u64, u32)>>,
    /// Each goal's tile and cell, sorted.
    goals: Vec<(usize, usize)>,
    desk: Box<Desk>,
}

impl Tiles {
    pub fn new<M>(search: &Search<M>) -> Self {
        let shape = search.course.shape;
        let layout = Shape::new(shape.rows.div_ceil(SIDE), shape.cols.div_ceil(SIDE));
        let mut goals =
            Vec::from_iter(search.aim.goals.iter().map(|&goal| (tile_of(layout, shape.cell(goal)), goal)));
        goals.sort_unstable();
        Self {
            layout,
            waiting: vec![None; layout.cells()],
            count: 0,
            heap: BinaryHeap::new(),
            goals,
            desk: Desk::new(),
        }
    }

    /// Makes a tile wait for the sake of a cell that has a new value.
    pub fn wake_for<M>(&mut self, search: &Search<M>, cell: Cell) {
        let value = search.values.cells[search.course.shape.index(cell)];
        self.wake(tile_of(self.layout, cell), key(search, cell, value), 0);
    }

    #[inline(always)]
    fn wake(&mut self, tile: usize, key: f64, heading: usize) {
        if self.waiting[tile].is_none_or(|(known, _)| key < known) {
            self.count += usize::from(self.waiting[tile].replace((key, heading as u8)).is_none());
            self.heap.push(Reverse((key.to_bits(), tile as u32)));
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<(usize, f64, usize)> {
        loop {
            let Reverse((bits, tile)) = self.heap.pop()?;
            if let Some((key, heading)) =
                self.waiting[tile as usize].take_if(|(key, _)| key.to_bits() == bits)
            {
                self.count -= 1;
                return Some((tile as usize, key, heading.into()));
            }
        }
    }

    /// The cells of the waiting tiles and their rims. No step from any other cell would lower a value.
    pub fn drain(&mut self, shape: Shape) -> impl Iterator<Item = Cell> {
        let layout = self.layout;
        std::iter::from_fn(|| self.take_best())
            .flat_map(move |(tile, ..)| area(shape, layout.cell(tile), 1).cells())
    }

    /// Settles tiles until the search is over. If it gives up first, it tells how many cells it has reached.
    pub fn run<M: Medium>(&mut self, search: &mut Search<M>) -> Result<(), usize> {
        dispatch!(vector::level(), simd => self.run_with(simd, search))
    }

    #[inline(always)]
    fn run_with<S: Simd, M: Medium>(&mut self, simd: S, search: &mut Search<M>) -> Result<(), usize> {
        let (course, ceiling) = (search.course, search.ceiling);
        let savings = |waiting: usize| SAVINGS + SAVINGS_PER_TILE * waiting as f64;
        let (mut credit, mut reached) = (savings(self.count), 0);
        let mut meter = Meter::default();
        while credit > 0.0 {
            meter.count(SIDE * SIDE);
            let Some((tile, _, heading)) = self.take_best().filter(|&(_, key, _)| !search.aim.is_met(key))
            else {
                return Ok(());
            };
            let place = self.layout.cell(tile);
            let (own, window) = (area(course.shape, place, 0), area(course.shape, place, 1));
            let corner = Cell { row: own.rows.start, col: own.cols.start };
            self.desk.load(course, &search.values.cells, ceiling, corner, &window);
            let sweeps = self.desk.settle(simd, course, heading);
            let fresh = self.desk.store(&mut search.values.cells, course.shape.cols, ceiling, &own);
            search.values.written.grow(&own);

            self.see_goals(search, tile);
            self.wake_neighbours(search, place, corner);
            if course.shape.wraps {
                self.cross_the_seam(search, &own);
            }
            let worth = CELL + CELL_PER_DOUBLING * f64::from((self.count + 1).ilog2());
            credit = (credit + worth * fresh as f64 - VISIT - sweeps as f64).min(savings(self.count));
            reached += fresh;
        }
        Err(reached)
    }

    #[inline(always)]
    fn see_goals<M>(&self, search: &mut Search<M>, tile: usize) {
        let first = self.goals.partition_point(|&(other, _)| other < tile);
        for &(_, goal) in self.goals[first..].iter().take_while(|&&(other, _)| other == tile) {
            search.aim.see(goal, search.values.cells[goal]);
        }
    }

    #[inline(always)]
    fn wake_neighbours<M: Medium>(&mut self, search: &Search<M>, place: Cell, corner: Cell) {
        // The cell of the rim that lies this way. Along a side, it is the one `at` so many cells.
        let rim = |(down, right): Offset, at: usize| {
            let along = |first: usize, towards: isize| match towards {
                0 => first + at,
                1 => first + SIDE,
                _ => first - 1,
            };
            Cell { row: along(corner.row, down), col: along(corner.col, right) }
        };
        for (heading, offset) in HEADINGS.into_iter().enumerate() {
            let Some(next) = self.layout.shifted(place, offset) else { continue };
            let offers = &self.desk.offers[heading];
            let mut best = least(offers);
            if best < f64::INFINITY {
                if search.aim.is_steered() {
                    let made = offers.iter().enumerate().filter(|(_, offer)| offer.is_finite());
                    best = made
                        .map(|(at, &offer)| key(search, rim(offset, at), offer))
                        .fold(f64::INFINITY, f64::lesser);
                }
                self.wake(self.layout.index(next), best, heading);
            }
        }
        for &offset in search.course.moves.offsets().iter().skip(Moves::Four.offsets().len()) {
            if let Some(next) = self.layout.shifted(place, offset)
                && let Some(offer) = self.desk.corner_offer(search.course, offset)
            {
                self.wake(
                    self.layout.index(next),
                    key(search, rim(offset, 0), offer),
                    usize::from(offset.0 < 0),
                );
            }
        }
    }

    /// Sweeps end at the sides of the grid, so the steps across them are taken one by one.
    #[inline(never)]
    fn cross_the_seam<M: Medium>(&mut self, search: &mut Search<M>, own: &Area) {
        let mut lowered = Queue::default();
        for col in [0, search.course.shape.cols - 1].into_iter().filter(|col| own.cols.contains(col)) {
            own.rows.clone().for_each(|row| lowered.step_from(search, Cell { row, col }));
        }
        lowered.drain().for_each(|cell| self.wake_for(search, cell));
    }
}

#[inline(always)]
fn key<M>(search: &Search<M>, cell: Cell, value: f64) -> f64 {
    value + EAGERNESS * search.aim.left_to_pay(cell)
}

/// By halves, which vector code can do.
#[inline(always)]
fn least(offers: &[f64; SIDE]) -> f64 {
    let (mut least, mut half) = (*offers, SIDE / 2);
    while half > 0 {
        (0..half).for_each(|at| least[at] = least[at].lesser(least[at + half]));
        half /= 2;
    }
    least[0]
}

fn tile_of(layout: Shape, cell: Cell) -> usize {
    layout.index(Cell { row: cell.row / SIDE, col: cell.col / SIDE })
}

/// The cells of a tile and of `rim` more on each side, as far as they are on the grid.
#[inline(always)]
fn area(shape: Shape, tile: Cell, rim: usize) -> Area {
    let range = |at: usize, count: usize| (at * SIDE).saturating_sub(rim)..count.min((at + 1) * SIDE + rim);
    Area { rows: range(tile.row, shape.rows), cols: range(tile.col, shape.cols) }
}
