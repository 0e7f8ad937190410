//! Settles waiting tiles in turn, and calls the neighbours that each can improve.

use fearless_simd::{Simd, dispatch};

use super::band::Band;
use super::heuristic::Aim;
use super::labels::Area;
use super::medium::Medium;
use super::padded_tile::{SIDE, WHOLE};
use super::stencil::Course;
use super::tile_buffers::{Desk, HEADINGS};
use super::tile_queue::{Agenda, Call};
use super::work_budget::Account;
use crate::cell::{Cell, Offset, Shape};
use crate::grid::Moves;
use crate::real::Real;
use crate::runtime::interrupt::Progress;
use crate::runtime::soft::{self, Grow};
use crate::runtime::vector;

/// What is left to pay counts for a little more. Of equal routes, the one nearest to the goal then goes on,
/// and crosses open ground in one line. The route found is the best to within this share.
const EAGERNESS: f64 = 1.0 + 1e-10;

/// Slopes slow a sweep down by so many times more than they slow the heap.
const SLOPED_SWEEP: usize = 3;

/// A search, cut into tiles. Threads share it.
pub(super) struct Tiles<'t, M> {
    pub course: &'t Course<'t, M>,
    pub aim: &'t Aim<'t>,
    ceiling: f64,
    /// The tiles, as the cells of a smaller grid.
    pub layout: Shape,
    /// Each goal's tile and cell, sorted.
    goals: Vec<(usize, usize)>,
}

/// What one thread needs to settle tiles.
pub(super) struct Worker {
    desk: Box<Desk>,
    pub account: Account,
    pub progress: Progress,
    pub written: Area,
    /// Calls for tiles of other bands.
    pub outbox: Vec<Call>,
}

/// How far a worker goes at a time.
#[derive(Clone, Copy)]
pub(super) struct Stint {
    pub visits: usize,
    /// The greatest key to take.
    pub horizon: f64,
    /// The tiles that wait in other bands.
    pub elsewhere: usize,
}

impl Worker {
    pub fn new(waiting: usize) -> Self {
        let account = Account::new(waiting);
        Self {
            desk: Desk::new(),
            account,
            progress: Progress::default(),
            written: Area::NONE,
            outbox: Vec::new(),
        }
    }
}

impl<'t, M: Medium> Tiles<'t, M> {
    pub fn new(course: &'t Course<'t, M>, aim: &'t Aim<'t>, ceiling: f64) -> Self {
        let shape = course.shape;
        let layout = Shape::new(shape.rows.div_ceil(SIDE), shape.cols.div_ceil(SIDE));
        let mut goals =
            soft::collect(aim.goals.iter().map(|&goal| (tile_of(layout, shape.cell(goal)), goal)));
        goals.sort_unstable();
        Self { course, aim, ceiling, layout, goals }
    }

    /// The call to a cell's tile for the sake of a new value there.
    pub fn call_for(&self, cell: Cell, value: f64) -> Call {
        Call { tile: tile_of(self.layout, cell), key: self.key(cell, value), heading: 0 }
    }

    /// The cells from which a step can end in a tile.
    pub fn cells_around(&self, tile: usize) -> impl Iterator<Item = Cell> + use<M> {
        let shape = self.course.shape;
        let window = area(shape, self.layout.cell(tile), 1);
        let far_side = [(0, shape.cols - 1), (shape.cols - 1, 0)].map(|(near, far)| {
            let is_joined = shape.wraps && window.cols.contains(&near);
            Area { rows: if is_joined { window.rows.clone() } else { 0..0 }, cols: far..far + 1 }
        });
        far_side.into_iter().chain([window]).flat_map(Area::cells)
    }

    /// Whether no tile of an agenda can matter any more.
    pub fn is_done(&self, agenda: &Agenda) -> bool {
        agenda.best().is_none_or(|call| self.aim.is_met(call.key))
    }

    /// Settles tiles until the stint ends, the account is spent, or none is left that matters.
    pub fn settle(&self, worker: &mut Worker, band: &mut Band, agenda: &mut Agenda, stint: Stint) {
        dispatch!(vector::level(), simd => {
            for _ in 0..stint.visits {
                let is_due = |call: Call| call.key <= stint.horizon && !self.aim.is_met(call.key);
                if worker.account.is_spent() || !agenda.best().is_some_and(is_due) {
                    break;
                }
                let (fresh, sweeps) = self.visit_the_best(simd, worker, band, agenda);
                worker.account.enter(fresh, sweeps * if M::HAS_SLOPES { SLOPED_SWEEP } else { 1 }, agenda.count() + stint.elsewhere);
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
        band: &mut Band,
        agenda: &mut Agenda,
    ) -> (usize, usize) {
        let Self { course, ceiling, .. } = *self;
        let Call { tile, heading, .. } = agenda.take_best().expect("one is due");
        let place = self.layout.cell(tile);
        let (own, window) = (area(course.shape, place, 0), area(course.shape, place, 1));
        let corner = Cell { row: own.rows.start, col: own.cols.start };
        if course.shape.wraps {
            self.pull_across_the_seam(band, &own);
        }
        worker.desk.load(simd, course, band, ceiling, corner, &window);
        let mut next =
            agenda.best().map_or(Area::NONE, |next| area(course.shape, self.layout.cell(next.tile), 1));
        let sweeps = worker.desk.settle(
            simd,
            course,
            heading,
            #[inline(always)]
            || self.fetch_some(band, &mut next),
        );
        let fresh = worker.desk.store(simd, band, ceiling, &own);
        band.publish(&own);
        worker.written.grow(&own);

        self.see_goals(band, tile);
        let mut call = |call: Call| {
            if agenda.is_for(call.tile) { agenda.add(call) } else { worker.outbox.soft_push(call) }
        };
        self.call_neighbours(&worker.desk, place, corner, &mut call);
        if course.shape.wraps {
            self.call_across_the_seam(band, &own, &mut call);
        }
        (fresh, sweeps)
    }

    /// Asks memory for the next few rows of a window. Waiting for a whole one takes as long as settling a tile.
    #[inline(always)]
    fn fetch_some(&self, band: &Band, window: &mut Area) {
        for row in window.rows.by_ref().take(WHOLE.div_ceil(HEADINGS.len())) {
            if band.rows.contains(&row) {
                vector::prefetch(&band.cells[band.index(row, window.cols.start)..][..window.cols.len()]);
            }
            let first = row * band.cols + window.cols.start;
            self.course.medium.grid().prefetch(first..first + window.cols.len());
        }
    }

    #[inline(always)]
    fn see_goals(&self, band: &Band, tile: usize) {
        let first = self.goals.partition_point(|&(other, _)| other < tile);
        for &(_, goal) in self.goals[first..].iter().take_while(|&&(other, _)| other == tile) {
            self.aim.see(goal, band.cells[goal - band.rows.start * band.cols]);
        }
    }

    #[inline(always)]
    fn call_neighbours(&self, desk: &Desk, place: Cell, corner: Cell, call: &mut impl FnMut(Call)) {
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
            let offers = &desk.offers[heading];
            let mut key = least(offers);
            if key < f64::INFINITY {
                if self.aim.is_steered() {
                    let made = offers.iter().enumerate().filter(|(_, offer)| offer.is_finite());
                    key = made
                        .map(|(at, &offer)| self.key(rim(offset, at), offer))
                        .fold(f64::INFINITY, f64::lesser);
                }
                call(Call { tile: self.layout.index(next), key, heading });
            }
        }
        for &offset in self.course.moves.offsets().iter().skip(Moves::Four.offsets().len()) {
            if let Some(next) = self.layout.shifted(place, offset)
                && let Some(offer) = desk.corner_offer(self.course, offset)
            {
                let (key, heading) = (self.key(rim(offset, 0), offer), usize::from(offset.0 < 0));
                call(Call { tile: self.layout.index(next), key, heading });
            }
        }
    }

    /// Sweeps end at the sides of the grid, so the steps across them are taken one by one.
    #[inline(never)]
    fn pull_across_the_seam(&self, band: &mut Band, own: &Area) {
        for cell in at_the_seam(self.course.shape, own) {
            let mut best = band.get(cell, self.ceiling);
            self.course.each_neighbour(cell, &mut |step| {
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
    fn call_across_the_seam(&self, band: &Band, own: &Area, call: &mut impl FnMut(Call)) {
        for cell in at_the_seam(self.course.shape, own) {
            let value = band.get(cell, self.ceiling);
            self.course.each_neighbour(cell, &mut |step| {
                let known = band.get(step.to, self.ceiling);
                if value < known && step.arrival(value) < known {
                    call(self.call_for(step.to, step.arrival(value)));
                }
            });
        }
    }

    #[inline(always)]
    fn key(&self, cell: Cell, value: f64) -> f64 {
        value + EAGERNESS * self.aim.left_to_pay(cell)
    }
}

fn at_the_seam(shape: Shape, own: &Area) -> impl Iterator<Item = Cell> {
    let cols = [0, shape.cols - 1].into_iter().filter(|col| own.cols.contains(col));
    cols.flat_map(|col| own.rows.clone().map(move |row| Cell { row, col }))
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
