//! Settles tiles on several threads.
//!
//! The grid is cut into bands of rows, each with its own agenda. A thread takes a band that is free and near the
//! front of the search, settles a few of its tiles, and posts the calls for the bands beside it. There is no round
//! to wait for and no lock over all. The order of the work differs from run to run, but its end does not.

use std::sync::Mutex;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::band::{Band, Border};
use super::labels::Values;
use super::medium::Medium;
use super::padded_tile::SIDE;
use super::tile_queue::{Agenda, Call, IDLE};
use super::tiles::{Stint, Tiles, Worker};
use super::work_budget::Account;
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
const STINT: usize = if cfg!(test) { 2 } else { 32 };

/// A band, and what all threads may know of it. No two share a cache line.
#[repr(align(128))]
struct Post<'p> {
    /// The bits of the least key in the agenda and the inbox. It rises only when a stint is over.
    key: AtomicU64,
    waiting: AtomicUsize,
    visits: AtomicUsize,
    is_taken: AtomicBool,
    inbox: Mutex<Vec<Call>>,
    work: Apart<Mutex<(Band<'p>, Agenda)>>,
}

/// It changes with every tile, so it keeps off the cache lines that others read.
#[repr(align(128))]
struct Apart<T>(T);

/// All the posts at a glance.
struct Glance {
    least_key: u64,
    waiting: usize,
    visits: usize,
    /// Among the free bands, the best of this thread's usual ones, and the best of the others.
    free: [(u64, usize); 2],
}

struct Team<'t, M> {
    tiles: &'t Tiles<'t, M>,
    threads: usize,
    posts: Vec<Post<'t>>,
    tiles_in_a_band: usize,
    is_over: AtomicBool,
}

/// Whether a grid of so many rows of tiles can be shared out.
pub(super) fn has_room(tile_rows: usize) -> bool {
    tile_rows >= 2 * LOWEST_BAND
}

/// Works through `agenda` until the front is narrow, an account is spent or the search is over.
///
/// Returns each thread's account.
pub(super) fn settle<M: Medium>(
    tiles: &Tiles<M>,
    values: &mut Values,
    agenda: &mut Agenda,
    threads: usize,
) -> Vec<Account> {
    let (layout, cols) = (tiles.layout, tiles.course.shape.cols);
    let height = layout.rows.div_ceil(BANDS_PER_THREAD * threads).max(LOWEST_BAND);
    let (tiles_in_a_band, cells_in_a_band) = (height * layout.cols, height * SIDE * cols);
    let threads = threads.min(layout.rows.div_ceil(height));
    let prepared =
        parallel::map(threads, values.cells.chunks(cells_in_a_band).enumerate(), |(number, cells)| {
            let borders = [0, cells.len() - cols].map(|first| Border::of(&cells[first..][..cols]));
            (borders, Agenda::new(number * tiles_in_a_band..(number + 1) * tiles_in_a_band))
        });
    let (borders, mut agendas): (Vec<_>, Vec<_>) = prepared.into_iter().unzip();
    let waiting = agenda.count();
    agenda.drain().for_each(|call| agendas[call.tile / tiles_in_a_band].add(call));

    let post = |(number, (cells, agenda)): (usize, (_, _))| {
        let beside = [number.wrapping_sub(1), number + 1];
        let borders = [0, 1].map(|end| Some((&borders[number][end], &borders.get(beside[end])?[1 - end])));
        Post::new(number * height * SIDE, cols, cells, borders, agenda)
    };
    let posts = values.cells.chunks_mut(cells_in_a_band).zip(agendas).enumerate().map(post).collect();
    let team = Team { tiles, threads, posts, tiles_in_a_band, is_over: AtomicBool::new(false) };
    let workers = parallel::map(threads, 0..threads, |number| team.work(number, Worker::new(waiting)));

    for post in &team.posts {
        lock(&post.work.0).1.drain().chain(lock(&post.inbox).drain(..)).for_each(|call| agenda.add(call));
    }
    workers.iter().for_each(|worker| values.written.grow(&worker.written));
    workers.into_iter().map(|worker| worker.account).collect()
}

impl<'p> Post<'p> {
    fn new(
        first_row: usize,
        cols: usize,
        cells: &'p mut [f64],
        borders: [Option<(&'p Border, &'p Border)>; 2],
        agenda: Agenda,
    ) -> Self {
        let band = Band { rows: first_row..first_row + cells.len() / cols, cols, cells, borders };
        Self {
            key: AtomicU64::new(least_key(&agenda)),
            waiting: AtomicUsize::new(agenda.count()),
            visits: AtomicUsize::new(0),
            is_taken: AtomicBool::new(false),
            inbox: Mutex::default(),
            work: Apart(Mutex::new((band, agenda))),
        }
    }

    fn send(&self, calls: &[Call]) {
        let mut inbox = lock(&self.inbox);
        inbox.soft_extend(calls.iter().copied());
        self.key.fetch_min(calls.iter().fold(IDLE, |least, call| least.min(call.key.to_bits())), SeqCst);
    }

    fn take_in(&self, agenda: &mut Agenda) {
        let mut inbox = lock(&self.inbox);
        inbox.drain(..).for_each(|call| agenda.add(call));
        self.waiting.store(agenda.count(), Relaxed);
        self.key.store(least_key(agenda), SeqCst);
    }
}

fn least_key(agenda: &Agenda) -> u64 {
    agenda.best().map_or(IDLE, |call| call.key.to_bits())
}

impl<M: Medium> Team<'_, M> {
    /// A tile far ahead of the least key would be settled in vain. How far is safe depends on the ground, so it is
    /// measured: it is what the least key rose by while the last few fronts were settled.
    fn work(&self, number: usize, mut worker: Worker) -> Worker {
        /// Ends the others' work if this thread unwinds, since they might wait for its band.
        struct Ender<'e>(&'e AtomicBool);
        impl Drop for Ender<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        let _ender = Ender(&self.is_over);

        let (mut lead, mut measured) = (0.0, None);
        while !self.is_over.load(Relaxed) && !worker.account.is_spent() {
            let Glance { least_key, waiting, visits, free } = self.glance(number);
            let least = f64::from_bits(least_key);
            if least_key == IDLE || waiting < NARROW_FRONT || self.tiles.aim.is_met(least) {
                break;
            }
            let (least_then, visits_then) = *measured.get_or_insert((least, visits));
            if visits > visits_then + FRONTS_OF_LEAD * waiting {
                (lead, measured) = ((least - least_then).max(0.0), Some((least, visits)));
            }
            let horizon = least + lead;
            let chosen = free.into_iter().find(|&(key, _)| key <= horizon.to_bits());
            match chosen.map(|(_, band)| &self.posts[band]) {
                Some(post) if !post.is_taken.swap(true, Relaxed) => {
                    self.work_in(post, &mut worker, horizon, waiting);
                    post.is_taken.store(false, Relaxed);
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

    fn glance(&self, thread: usize) -> Glance {
        let mut glance = Glance { least_key: IDLE, waiting: 0, visits: 0, free: [(IDLE, 0); 2] };
        for ((band, post), usual) in self.posts.iter().enumerate().zip((0..self.threads).cycle()) {
            let key = post.key.load(SeqCst);
            glance.least_key = glance.least_key.min(key);
            glance.waiting += post.waiting.load(Relaxed);
            glance.visits += post.visits.load(Relaxed);
            if !post.is_taken.load(Relaxed) {
                // A thread that keeps to the same bands finds their fronts in its own cache.
                let best = &mut glance.free[usize::from(usual != thread)];
                *best = (key, band).min(*best);
            }
        }
        glance
    }

    fn work_in(&self, post: &Post, worker: &mut Worker, horizon: f64, waiting: usize) {
        let (band, agenda) = &mut *lock(&post.work.0);
        post.take_in(agenda);
        let visits_before = worker.account.visits;
        let stint = Stint { visits: STINT, horizon, elsewhere: waiting.saturating_sub(agenda.count()) };
        self.tiles.settle(worker, band, agenda, stint);
        post.visits.fetch_add(worker.account.visits - visits_before, Relaxed);

        let band_of = |call: &Call| call.tile / self.tiles_in_a_band;
        worker.outbox.sort_unstable_by_key(|call| call.tile);
        for calls in worker.outbox.chunk_by(|a, b| band_of(a) == band_of(b)) {
            self.posts[band_of(&calls[0])].send(calls);
        }
        worker.outbox.clear();
        post.take_in(agenda);
    }
}
