//! Settles tiles on several threads.
//!
//! The grid is cut into bands of rows, each with its own queue. A thread takes a band that is free and near the front
//! of the search, settles a few of its tiles, and sends the bands beside it their new entries. There is no round to
//! wait for and no lock over all. The order of the work differs from run to run, but its end does not.

use std::sync::Mutex;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::band::{Border, RowBand};
use super::labels::CellLabels;
use super::medium::Medium;
use super::padded_tile::SIDE;
use super::tile_queue::{IDLE, TileEntry, TileQueue};
use super::tiles::{Batch, Tiles, Worker};
use super::work_budget::WorkBudget;
use crate::runtime::interrupt;
use crate::runtime::parallel::{self, lock};
use crate::runtime::soft::Grow;

/// With this many tiles waiting, threads have enough to share.
pub(super) const WIDE_FRONT: usize = if cfg!(test) { 1 } else { 24 };
/// With fewer than this, they stop.
const NARROW_FRONT: usize = WIDE_FRONT.div_ceil(4);
/// A front crosses only some of the bands, and each thread needs a choice of those.
const BANDS_PER_THREAD: usize = 8;
/// In rows of tiles. Lower bands spend their time on their borders.
const LOWEST_BAND: usize = if cfg!(test) { 1 } else { 2 };
/// How far a thread may run ahead. With less it keeps changing bands, and with more it settles tiles twice.
const FRONTS_OF_LEAD: usize = 2;
/// The most tiles to settle before the bands beside hear of it.
const BATCH: usize = if cfg!(test) { 2 } else { 32 };

/// A band, and what all threads may know of it. No two share a cache line.
#[repr(align(128))]
struct SharedBand<'p> {
    /// The bits of the least key in the queue and the inbox. It rises only when a batch is over.
    key: AtomicU64,
    waiting: AtomicUsize,
    visits: AtomicUsize,
    is_taken: AtomicBool,
    inbox: Mutex<Vec<TileEntry>>,
    work: CachePadded<Mutex<(RowBand<'p>, TileQueue)>>,
}

/// It changes with every tile, so it keeps off the cache lines that others read.
#[repr(align(128))]
struct CachePadded<T>(T);

/// The state of all the bands.
struct Overview {
    least_key: u64,
    waiting: usize,
    visits: usize,
    /// Among the free bands, the best of this thread's usual ones, and the best of the others.
    free: [(u64, usize); 2],
}

struct ParallelSweep<'t, M> {
    tiles: &'t Tiles<'t, M>,
    threads: usize,
    bands: Vec<SharedBand<'t>>,
    tiles_in_a_band: usize,
    is_over: AtomicBool,
}

/// Whether a grid of so many rows of tiles can be shared out.
pub(super) fn has_room(tile_rows: usize) -> bool {
    tile_rows >= 2 * LOWEST_BAND
}

/// Works through `queue` until the front is narrow, a budget is spent or the search is over.
///
/// Returns each thread's budget.
pub(super) fn settle<M: Medium>(
    tiles: &Tiles<M>,
    labels: &mut CellLabels,
    queue: &mut TileQueue,
    threads: usize,
) -> Vec<WorkBudget> {
    let (layout, cols) = (tiles.layout, tiles.stencil.shape.cols);
    let height = layout.rows.div_ceil(BANDS_PER_THREAD * threads).max(LOWEST_BAND);
    let (tiles_in_a_band, cells_in_a_band) = (height * layout.cols, height * SIDE * cols);
    let threads = threads.min(layout.rows.div_ceil(height));
    let prepared =
        parallel::map(threads, labels.cells.chunks(cells_in_a_band).enumerate(), |(number, cells)| {
            let borders = Border::of(number * height * SIDE, cols, cells);
            (borders, TileQueue::new(number * tiles_in_a_band..(number + 1) * tiles_in_a_band))
        });
    let (borders, mut queues): (Vec<_>, Vec<_>) = prepared.into_iter().unzip();
    let waiting = queue.count();
    queue.drain().for_each(|entry| queues[entry.tile / tiles_in_a_band].add(entry));

    let shared = |(number, (cells, queue)): (usize, (_, _))| {
        let beside = [number.wrapping_sub(1), number + 1];
        let borders = [0, 1].map(|end| Some((&borders[number][end], &borders.get(beside[end])?[1 - end])));
        SharedBand::new(number * height * SIDE, cols, cells, borders, queue)
    };
    let bands = labels.cells.chunks_mut(cells_in_a_band).zip(queues).enumerate().map(shared).collect();
    let sweep = ParallelSweep { tiles, threads, bands, tiles_in_a_band, is_over: AtomicBool::new(false) };
    let workers = parallel::map(threads, 0..threads, |number| sweep.work(number, Worker::new(waiting)));

    for shared in &sweep.bands {
        lock(&shared.work.0)
            .1
            .drain()
            .chain(lock(&shared.inbox).drain(..))
            .for_each(|entry| queue.add(entry));
    }
    workers.iter().for_each(|worker| labels.written.grow(&worker.written));
    workers.iter().map(|worker| worker.budget.clone()).collect()
}

impl<'p> SharedBand<'p> {
    fn new(
        first_row: usize,
        cols: usize,
        cells: &'p mut [f64],
        borders: [Option<(&'p Border, &'p Border)>; 2],
        queue: TileQueue,
    ) -> Self {
        let band = RowBand { rows: first_row..first_row + cells.len() / cols, cols, cells, borders };
        Self {
            key: AtomicU64::new(least_key(&queue)),
            waiting: AtomicUsize::new(queue.count()),
            visits: AtomicUsize::new(0),
            is_taken: AtomicBool::new(false),
            inbox: Mutex::default(),
            work: CachePadded(Mutex::new((band, queue))),
        }
    }

    fn send(&self, entries: &[TileEntry]) {
        let mut inbox = lock(&self.inbox);
        inbox.soft_extend(entries.iter().copied());
        self.key.fetch_min(entries.iter().fold(IDLE, |least, entry| least.min(entry.key.to_bits())), SeqCst);
    }

    fn take_in(&self, queue: &mut TileQueue) {
        let mut inbox = lock(&self.inbox);
        inbox.drain(..).for_each(|entry| queue.add(entry));
        self.waiting.store(queue.count(), Relaxed);
        self.key.store(least_key(queue), SeqCst);
    }
}

fn least_key(queue: &TileQueue) -> u64 {
    queue.best().map_or(IDLE, |entry| entry.key.to_bits())
}

impl<M: Medium> ParallelSweep<'_, M> {
    /// A tile far ahead of the least key would have to be settled again, so a thread keeps within a `lead` of that key.
    /// The lead suits the ground, since it is how much the key rose while the last few fronts were settled.
    fn work(&self, number: usize, mut worker: Worker) -> Worker {
        /// Ends the others' work if this thread unwinds, since they might wait for its band.
        struct StopOnDrop<'e>(&'e AtomicBool);
        impl Drop for StopOnDrop<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        let _stop = StopOnDrop(&self.is_over);

        let (mut lead, mut measured) = (0.0, None);
        while !self.is_over.load(Relaxed) && !worker.budget.is_spent() {
            let Overview { least_key, waiting, visits, free } = self.overview(number);
            let least = f64::from_bits(least_key);
            if least_key == IDLE || waiting < NARROW_FRONT || self.tiles.heuristic.can_prune(least) {
                break;
            }
            let (least_then, visits_then) = *measured.get_or_insert((least, visits));
            if visits > visits_then + FRONTS_OF_LEAD * waiting {
                (lead, measured) = ((least - least_then).max(0.0), Some((least, visits)));
            }
            let horizon = least + lead;
            let chosen = free.into_iter().find(|&(key, _)| key <= horizon.to_bits());
            match chosen.map(|(_, band)| &self.bands[band]) {
                Some(shared) if !shared.is_taken.swap(true, Relaxed) => {
                    self.work_in(shared, &mut worker, horizon, waiting);
                    shared.is_taken.store(false, Relaxed);
                }
                Some(_) => {}
                None => {
                    interrupt::poll();
                    std::thread::yield_now();
                }
            }
        }
        worker.progress.tell();
        worker
    }

    fn overview(&self, thread: usize) -> Overview {
        let mut overview = Overview { least_key: IDLE, waiting: 0, visits: 0, free: [(IDLE, 0); 2] };
        for ((band, shared), usual) in self.bands.iter().enumerate().zip((0..self.threads).cycle()) {
            let key = shared.key.load(SeqCst);
            overview.least_key = overview.least_key.min(key);
            overview.waiting += shared.waiting.load(Relaxed);
            overview.visits += shared.visits.load(Relaxed);
            if !shared.is_taken.load(Relaxed) {
                // A thread that keeps to the same bands finds their fronts in its own cache.
                let best = &mut overview.free[usize::from(usual != thread)];
                *best = (key, band).min(*best);
            }
        }
        overview
    }

    fn work_in(&self, shared: &SharedBand, worker: &mut Worker, horizon: f64, waiting: usize) {
        let (band, queue) = &mut *lock(&shared.work.0);
        shared.take_in(queue);
        let visits_before = worker.budget.visits;
        let batch = Batch { visits: BATCH, horizon, elsewhere: waiting.saturating_sub(queue.count()) };
        self.tiles.settle(worker, band, queue, batch);
        shared.visits.fetch_add(worker.budget.visits - visits_before, Relaxed);

        let band_of = |entry: &TileEntry| entry.tile / self.tiles_in_a_band;
        worker.outbox.sort_unstable_by_key(|entry| entry.tile);
        for entries in worker.outbox.chunk_by(|a, b| band_of(a) == band_of(b)) {
            self.bands[band_of(&entries[0])].send(entries);
        }
        worker.outbox.clear();
        shared.take_in(queue);
    }
}
