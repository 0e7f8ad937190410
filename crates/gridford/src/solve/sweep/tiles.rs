//! Settles waiting tiles in turn, and enqueues the neighbours that each can improve.

use fearless_simd::{Simd, dispatch};

use super::band::RowBand;
use super::heuristic::Heuristic;
use super::labels::Rect;
use super::medium::Medium;
use super::padded_tile::{HEADINGS, SIDE, WHOLE, WideTile, layout_of};
use super::priced_tile::PricedTile;
use super::stencil::Stencil;
use super::tile_buffers::TileBuffers;
use super::tile_queue::{ANYWHERE, TileEntry, TileQueue};
use super::work_budget::WorkBudget;
use crate::cell::{Cell, Offset, Shape};
use crate::grid::Moves;
use crate::real::Real;
use crate::runtime::interrupt::ProgressMeter;
use crate::runtime::soft::{self, Grow};
use crate::runtime::vector;

/// The heuristic counts for a little more. Of equal routes, the one nearest to the goal then goes on,
/// and crosses open ground in one line. The route found is the best to within this share.
const OVERESTIMATE: f64 = 1.0 + 1e-10;

/// Pricing the steps of a tile takes as long as so many sweeps, by the measure of a heap that must price them too.
const PRICING: usize = 12;

/// A search, cut into tiles. Threads share it.
pub(super) struct Tiles<'t, M> {
    pub stencil: &'t Stencil<'t, M>,
    pub heuristic: &'t Heuristic<'t>,
    ceiling: f64,
    /// The tiles, as the cells of a smaller grid.
    pub layout: Shape,
    /// Each goal's tile and cell, sorted.
    goals: Vec<(usize, usize)>,
}

/// What one thread needs to settle tiles.
pub(super) struct Worker {
    /// Whichever the stencil needs is made for the first visit.
    buffers: Option<Box<TileBuffers>>,
    priced: Option<Box<PricedTile>>,
    pub budget: WorkBudget,
    pub progress: ProgressMeter,
    pub written: Rect,
    /// Entries for tiles of other bands.
    pub outbox: Vec<TileEntry>,
}

/// How far a worker goes at a time.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    pub visits: usize,
    /// The greatest key to take.
    pub horizon: f64,
    /// The tiles that wait in other bands.
    pub elsewhere: usize,
}

impl Worker {
    pub fn new(waiting: usize) -> Self {
        Self {
            buffers: None,
            priced: None,
            budget: WorkBudget::new(waiting),
            progress: ProgressMeter::default(),
            written: Rect::NONE,
            outbox: Vec::new(),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.buffers.take().into_iter().for_each(TileBuffers::put_back);
    }
}

impl<'t, M: Medium> Tiles<'t, M> {
    pub fn new(stencil: &'t Stencil<'t, M>, heuristic: &'t Heuristic<'t>, ceiling: f64) -> Self {
        let (shape, layout) = (stencil.shape, layout_of(stencil.shape));
        let mut goals =
            soft::collect(heuristic.goals.iter().map(|&goal| (tile_of(layout, shape.cell(goal)), goal)));
        goals.sort_unstable();
        Self { stencil, heuristic, ceiling, layout, goals }
    }

    /// The entry that a new value in a cell makes for its tile.
    pub fn entry_for(&self, cell: Cell, value: f64) -> TileEntry {
        TileEntry {
            tile: tile_of(self.layout, cell),
            key: self.key(cell, value),
            heading: 0,
            sides: ANYWHERE,
        }
    }

    /// The cells from which a step can end in a tile.
    pub fn cells_around(&self, tile: usize) -> impl Iterator<Item = Cell> + use<M> {
        let shape = self.stencil.shape;
        let reach = self.stencil.reach();
        let window = area(shape, self.layout.cell(tile), reach);
        let [left, right] = [0..reach.min(shape.cols), shape.cols.saturating_sub(reach)..shape.cols];
        let far_side = [(0, right), (shape.cols - 1, left)].map(|(near, far)| {
            let is_joined = shape.wraps && window.cols.contains(&near);
            Rect { rows: if is_joined { window.rows.clone() } else { 0..0 }, cols: far }
        });
        far_side.into_iter().chain([window]).flat_map(Rect::cells)
    }

    /// Whether no tile of a queue can matter any more.
    pub fn is_done(&self, queue: &TileQueue) -> bool {
        queue.best().is_none_or(|entry| self.heuristic.can_prune(entry.key))
    }

    /// Settles tiles until the batch ends, the budget is spent, or none is left that matters.
    pub fn settle(&self, worker: &mut Worker, band: &mut RowBand, queue: &mut TileQueue, batch: Batch) {
        dispatch!(vector::level(), simd => {
            for _ in 0..batch.visits {
                let is_due = |entry: TileEntry| entry.key <= batch.horizon && !self.heuristic.can_prune(entry.key);
                if worker.budget.is_spent() || !queue.best().is_some_and(is_due) {
                    break;
                }
                let (fresh, sweeps) = self.visit_the_best(simd, worker, band, queue);
                worker.budget.record_visit(fresh, sweeps, queue.count() + batch.elsewhere);
                worker.progress.count(SIDE * SIDE, fresh);
            }
        });
    }

    /// Returns the cells that it reached for the first time, and the sweeps that it took.
    #[inline(always)]
    fn visit_the_best<S: Simd>(
        &self,
        simd: S,
        worker: &mut Worker,
        band: &mut RowBand,
        queue: &mut TileQueue,
    ) -> (usize, usize) {
        let Self { stencil, ceiling, .. } = *self;
        let TileEntry { tile, heading, sides, .. } = queue.take_best().expect("one is due");
        let place = self.layout.cell(tile);
        let halo = if stencil.keeps_prices() { WideTile::HALO } else { 1 };
        let (own, window) = (area(stencil.shape, place, 0), area(stencil.shape, place, halo));
        let corner = Cell { row: own.rows.start, col: own.cols.start };
        if stencil.shape.wraps {
            self.pull_across_the_seam(band, &own);
        }
        let mut next =
            queue.best().map_or(Rect::NONE, |next| area(stencil.shape, self.layout.cell(next.tile), halo));
        let mut enqueue = |entry: TileEntry| {
            if queue.is_for(entry.tile) { queue.add(entry) } else { worker.outbox.soft_push(entry) }
        };
        let (fresh, sweeps);
        if const { M::HAS_SLOPES || M::HAS_KNIGHTS } && stencil.keeps_prices() {
            let priced = worker.priced.get_or_insert_with(|| PricedTile::new(stencil.moves));
            vector::in_own_frame(
                simd,
                #[inline(always)]
                || priced.load(simd, stencil, band, ceiling, corner, &window),
            );
            sweeps = PRICING
                + priced.settle(
                    simd,
                    heading,
                    #[inline(always)]
                    || self.fetch_some(band, &mut next),
                );
            fresh = band.write_tile(simd, &own, ceiling, &priced.values[0]);
            self.enqueue_offers(priced, place, &mut enqueue);
        } else {
            let buffers = worker.buffers.get_or_insert_with(TileBuffers::take);
            vector::in_own_frame(
                simd,
                #[inline(always)]
                || buffers.load(simd, stencil, band, ceiling, corner, &window),
            );
            sweeps = buffers.settle(
                simd,
                stencil,
                (heading, sides),
                #[inline(always)]
                || self.fetch_some(band, &mut next),
            );
            fresh = band.write_tile(simd, &own, ceiling, &buffers.values[0]);
            self.enqueue_neighbours(buffers, place, corner, &mut enqueue);
        }
        worker.written.grow(&own);
        self.note_goals(band, tile);
        if stencil.shape.wraps {
            self.enqueue_across_the_seam(band, &own, &mut enqueue);
        }
        (fresh, sweeps)
    }

    /// Asks memory for the next few rows of a window. Waiting for a whole one takes as long as settling a tile.
    #[inline(always)]
    fn fetch_some(&self, band: &RowBand, window: &mut Rect) {
        for row in window.rows.by_ref().take(WHOLE.div_ceil(HEADINGS.len())) {
            if band.rows.contains(&row) {
                vector::prefetch(&band.cells[band.index(row, window.cols.start)..][..window.cols.len()]);
            }
            let first = row * band.cols + window.cols.start;
            self.stencil.medium.grid().prefetch(first..first + window.cols.len());
        }
    }

    #[inline(always)]
    fn note_goals(&self, band: &RowBand, tile: usize) {
        let first = self.goals.partition_point(|&(other, _)| other < tile);
        for &(_, goal) in self.goals[first..].iter().take_while(|&&(other, _)| other == tile) {
            self.heuristic.note_value(goal, band.cells[goal - band.rows.start * band.cols]);
        }
    }

    #[inline(always)]
    fn enqueue_neighbours(
        &self,
        buffers: &TileBuffers,
        place: Cell,
        corner: Cell,
        enqueue: &mut impl FnMut(TileEntry),
    ) {
        // The cell of the halo that lies this way. Along a side, it is the one `at` so many cells.
        let halo = |(down, right): Offset, at: usize| {
            let along = |first: usize, towards: isize| match towards {
                0 => first + at,
                1 => first + SIDE,
                _ => first - 1,
            };
            Cell { row: along(corner.row, down), col: along(corner.col, right) }
        };
        for (heading, offset) in HEADINGS.into_iter().enumerate() {
            let Some(next) = self.layout.shifted(place, offset) else { continue };
            let offers = &buffers.offers[heading];
            let mut key = least(offers);
            if key < f64::INFINITY {
                if self.heuristic.is_steered() {
                    let made = offers.iter().enumerate().filter(|(_, offer)| offer.is_finite());
                    key = made
                        .map(|(at, &offer)| self.key(halo(offset, at), offer))
                        .fold(f64::INFINITY, f64::lesser);
                }
                enqueue(TileEntry { tile: self.layout.index(next), key, heading, sides: 1 << heading });
            }
        }
        for &offset in self.stencil.moves.offsets().iter().skip(Moves::Four.offsets().len()) {
            if let Some(next) = self.layout.shifted(place, offset)
                && let Some(offer) = buffers.corner_offer(self.stencil, offset)
            {
                let (key, heading) = (self.key(halo(offset, 0), offer), usize::from(offset.0 < 0));
                let sides = 1 << heading | 1 << (2 + usize::from(offset.1 < 0));
                enqueue(TileEntry { tile: self.layout.index(next), key, heading, sides });
            }
        }
    }

    #[inline(always)]
    fn enqueue_offers(&self, priced: &PricedTile, place: Cell, enqueue: &mut impl FnMut(TileEntry)) {
        // For the tiles above, beside and below, from left to right.
        let mut keys = [[f64::INFINITY; 3]; 3];
        priced.each_offer(
            #[inline(always)]
            |(line, at), offer| {
                let cell = Cell {
                    row: place.row * SIDE + line - WideTile::HALO,
                    col: place.col * SIDE + at - WideTile::HALO,
                };
                let key = &mut keys[cell.row / SIDE + 1 - place.row][cell.col / SIDE + 1 - place.col];
                *key = key.lesser(if self.heuristic.is_steered() { self.key(cell, offer) } else { offer });
            },
        );
        for &(down, right) in Moves::Eight.offsets() {
            let key = keys[(1 + down) as usize][(1 + right) as usize];
            if let Some(next) = self.layout.shifted(place, (down, right)).filter(|_| key < f64::INFINITY) {
                let heading = if down == 0 { 2 + usize::from(right < 0) } else { usize::from(down < 0) };
                enqueue(TileEntry { tile: self.layout.index(next), key, heading, sides: ANYWHERE });
            }
        }
    }

    /// Sweeps end at the sides of the grid, so the steps across them are taken one by one.
    #[inline(never)]
    fn pull_across_the_seam(&self, band: &mut RowBand, own: &Rect) {
        for cell in self.at_the_seam(own) {
            let mut best = band.get(cell, self.ceiling);
            self.stencil.each_neighbour(cell, &mut |step| {
                let before = band.get(step.to, self.ceiling);
                if before < best {
                    best = step.arrival_back(before).lesser(best);
                }
            });
            if best < self.ceiling {
                band.cells[band.index(cell.row, cell.col)] = best;
            }
        }
    }

    #[inline(never)]
    fn enqueue_across_the_seam(&self, band: &RowBand, own: &Rect, enqueue: &mut impl FnMut(TileEntry)) {
        for cell in self.at_the_seam(own) {
            let value = band.get(cell, self.ceiling);
            self.stencil.each_neighbour(cell, &mut |step| {
                let known = band.get(step.to, self.ceiling);
                if value < known && step.arrival(value) < known {
                    enqueue(self.entry_for(step.to, step.arrival(value)));
                }
            });
        }
    }

    fn at_the_seam(&self, own: &Rect) -> impl Iterator<Item = Cell> {
        let (last, reach) = (self.stencil.shape.cols - 1, self.stencil.reach());
        let cols = own.cols.clone().filter(move |&col| col.min(last - col) < reach);
        cols.flat_map(|col| own.rows.clone().map(move |row| Cell { row, col }))
    }

    #[inline(always)]
    fn key(&self, cell: Cell, value: f64) -> f64 {
        value + OVERESTIMATE * self.heuristic.tight_bound(cell)
    }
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

/// The cells of a tile and of `halo` more on each side, as far as they are on the grid.
#[inline(always)]
fn area(shape: Shape, tile: Cell, halo: usize) -> Rect {
    let range = |at: usize, count: usize| (at * SIDE).saturating_sub(halo)..count.min((at + 1) * SIDE + halo);
    Rect { rows: range(tile.row, shape.rows), cols: range(tile.col, shape.cols) }
}
