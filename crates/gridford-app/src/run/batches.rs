//! Solves many journeys in batches, and hands each on in its turn.
//!
//! Journeys with a common start may share a search, wherever they stand in the list. The later ones are then solved
//! early, and wait.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use gridford::internal::{among, in_company};
use gridford::{Error, Prepared};

use crate::prelude::*;

/// Journeys are solved at most this many at a time, so that their routes never fill the memory.
const LARGEST_BATCH: usize = 512;

/// Small batches use the same memory again, and fresh memory takes longer than a short journey does.
const LARGEST_PER_CORE: usize = 64;

/// The first batch has this many for each core, which keeps all busy for most of it.
const FIRST_PER_CORE: usize = 8;

/// Batches grow while they take less than this, so that answers appear early and the count moves.
const BRISK: Duration = Duration::from_millis(500);

/// The routes that wait may have about so many cells together, which is 100 MB.
const CELLS_AHEAD: usize = 4 << 20;
/// However short its route, an answer that waits takes some kilobytes.
const ANSWERS_AHEAD: usize = 2048;

/// However many journeys have one start, they take about as long as so many, since they share a search.
const SEARCHES_OF_A_START: f64 = 4.0;

pub(super) struct Batches<'b> {
    /// Gives each journey's query.
    query: &'b dyn Fn(usize) -> Query,
    /// For each journey, the next that has its start, and how many have it.
    fellows: Vec<(Option<usize>, usize)>,
    waiting: HashMap<usize, Result<Answer, Error>>,
    pub done: usize,
    size: usize,
    largest: usize,
    /// The cells of the longest route so far, or of a likely one.
    longest: usize,
    /// About how many times all the searches would cover the grid.
    workload: f64,
}

impl<'b> Batches<'b> {
    /// The most journeys that are solved at once, of so many.
    pub fn at_once(count: usize) -> usize {
        count.min(LARGEST_BATCH)
    }

    /// Journeys whose `starts` are equal have the same one. A route is likely to have so many `cells`.
    pub fn new<K: Ord + Copy>(starts: &[K], query: &'b dyn Fn(usize) -> Query, cells: usize) -> Self {
        let mut by_start = soft::collect(0..starts.len());
        by_start.sort_unstable_by_key(|&index| (starts[index], index));
        let mut fellows = soft::filled(starts.len(), (None, 1));
        for group in by_start.chunk_by(|&a, &b| starts[a] == starts[b]) {
            for (at, &index) in group.iter().enumerate() {
                fellows[index] = (group.get(at + 1).copied(), group.len());
            }
        }
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let (size, longest) = (LARGEST_BATCH.min(FIRST_PER_CORE * cores), cells);
        let (waiting, largest) = (HashMap::new(), LARGEST_BATCH.min(LARGEST_PER_CORE * cores));
        Self { query, fellows, waiting, done: 0, size, largest, longest, workload: 0.0 }
    }

    /// Tells the engine how much work is to come, from the share of the grid that each journey's search would cover.
    pub fn covering(self, share: impl Fn(usize) -> f64) -> Self {
        let own_part = |(index, fellows): (usize, &(_, usize))| {
            share(index) * (SEARCHES_OF_A_START / fellows.1 as f64).min(1.0)
        };
        Self { workload: self.fellows.iter().enumerate().map(own_part).sum(), ..self }
    }

    /// A journey's query. It gives the same answer alone as in a batch.
    pub fn query(&self, index: usize) -> Query {
        among(in_company((self.query)(index), self.fellows[index].1), self.workload)
    }

    pub fn is_over(&self) -> bool {
        self.done == self.fellows.len()
    }

    /// The numbers and answers of the next journeys, in order. There are none if memory ran out and it must try again.
    pub fn next(
        &mut self,
        rule: &Prepared,
    ) -> impl ExactSizeIterator<Item = (usize, Result<Answer, Error>)> + use<> {
        let (first, due) = (self.done, self.solve_a_batch(rule));
        self.done += due.len();
        (first..self.done).zip(due)
    }

    fn solve_a_batch(&mut self, rule: &Prepared) -> Vec<Result<Answer, Error>> {
        let (batch, began) = (self.choose(rule), Instant::now());
        let answers = rule.solve_all(&soft::collect(batch.iter().map(|&index| self.query(index))));
        if batch.len() > 1 && answers.iter().any(|answer| matches!(answer, Err(Error::OutOfMemory { .. }))) {
            // Fewer routes are then held at a time, and none waits.
            self.largest = (self.size.min(batch.len()) / 2).max(1);
            (self.size, self.longest, self.waiting) = (self.largest, usize::MAX / 2, HashMap::new());
            return Vec::new();
        }
        let cells = answers.iter().flatten().flat_map(|it| &it.route).map(|route| route.cells().len());
        self.longest = cells.fold(self.longest, usize::max);
        if began.elapsed() < BRISK {
            self.size = self.largest.min(2 * self.size);
        }
        if self.waiting.is_empty() && batch.iter().copied().eq(self.done..self.done + batch.len()) {
            return answers;
        }
        soft::expect(4 * (self.waiting.len() + answers.len()) * size_of::<Result<Answer, Error>>());
        self.waiting.extend(batch.into_iter().zip(answers));
        soft::collect((self.done..).map_while(|index| self.waiting.remove(&index)))
    }

    /// The first journeys that are unsolved, each followed by those that share its search, as far as there is room.
    fn choose(&self, rule: &Prepared) -> Vec<usize> {
        let mut room =
            (CELLS_AHEAD / self.longest.max(1)).min(ANSWERS_AHEAD).saturating_sub(self.waiting.len());
        let (mut batch, mut chosen, mut searches) = (Vec::new(), std::collections::HashSet::new(), 0);
        let mut is_new = |index: usize| !self.waiting.contains_key(&index) && chosen.insert(index);
        for first in self.done..self.fellows.len() {
            if !is_new(first) {
                continue;
            }
            batch.soft_push(first);
            if gridford::internal::shares_a_search(rule, &self.query(first)) {
                let before = batch.len();
                let later = std::iter::successors(self.fellows[first].0, |&index| self.fellows[index].0);
                batch.soft_extend(later.filter(|&index| is_new(index)).take(room));
                room -= batch.len() - before;
                // The next start would have to be searched from again and again.
                searches = if room == 0 && batch.len() >= self.size { self.size - 1 } else { searches };
            }
            searches += 1;
            if searches >= self.size {
                break;
            }
        }
        batch
    }
}
