//! The search over stays: a cell, from the traveller's arrival until it closes.

use super::arrivals::{Arrival, Arrivals};
use super::gauge::Gauge;
use crate::cell::{Cell, Offset, Shape};
use crate::grid::Corners;
use crate::interrupt::Progress;
use crate::rules::{Passage, Task};
use crate::solve::cell_set::CellSet;
use crate::solve::memory;
use crate::solve::spread::{Aim, CAUTION};
use crate::vector;

/// When a cell that has had no stay closed.
const NEVER: f64 = f64::NEG_INFINITY;

/// A stay that was taken, for the sake of routes and proofs. They count from 1.
#[derive(Clone, Copy)]
pub(super) struct Stay {
    pub time: f64,
    pub cell: u32,
    pub after: u32,
}

/// A move between two neighbours.
#[derive(Clone, Copy)]
struct Step {
    from: Cell,
    to: Cell,
    by: usize,
}

pub(super) struct Search<'s> {
    rule: &'s Passage<'s>,
    shape: Shape,
    gauge: Gauge,
    aim: Aim<'s>,
    task: &'s Task,
    starts: CellSet<'s>,
    /// For each move, the number of the opposite one.
    opposites: Vec<usize>,
    arrivals: Arrivals,
    /// For each cell, its first arrival.
    pub first: Vec<f64>,
    /// For each cell, when its latest stay began, when it ends, and the earliest arrival that is on its way.
    latest: Vec<[f64; 3]>,
    /// If they are kept: every stay, and the number of each cell's latest.
    pub log: Option<(Vec<Stay>, Vec<u32>)>,
}

impl<'s> Search<'s> {
    pub fn new(
        rule: &'s Passage<'s>,
        gauge: Gauge,
        task: &'s Task,
        goals: &'s [usize],
        keeps_stays: bool,
    ) -> Self {
        let (shape, offsets) = (rule.grid.shape(), rule.moves.offsets());
        let pace = if rule.heuristic && !goals.is_empty() { 1.0 / rule.speed } else { 0.0 };
        let opposite = |&(down, right): &Offset| offsets.iter().position(|&other| other == (-down, -right));
        let arrivals = Arrivals::new(shape.cells(), gauge.end());
        Self {
            rule,
            shape,
            gauge,
            aim: Aim::over(shape, rule.grid.lengths(), rule.moves, goals, pace),
            task,
            starts: CellSet::new(shape, &task.starts),
            opposites: offsets.iter().filter_map(opposite).collect(),
            arrivals,
            first: memory::filled(shape.cells(), f64::NAN),
            latest: memory::filled(shape.cells(), [NEVER, NEVER, f64::INFINITY]),
            log: keeps_stays.then(|| (Vec::new(), memory::zeros(shape.cells()))),
        }
    }

    /// Returns the time at the first goal reached, whose stay is then the last of the log.
    pub fn run(&mut self) -> Option<f64> {
        let mut progress = Progress::default();
        for &start in &self.task.starts {
            progress.count(1, 0);
            self.set_out(self.shape.cell(start), 0.0);
        }
        while let Some((Arrival { time, after, cell, .. }, soon)) = self.arrivals.pop() {
            if let Some(soon) = soon {
                self.fetch_around(soon as usize);
            }
            let (time, index) = (f64::from_bits(time), cell as usize);
            let closed = self.latest[index][1];
            progress.count(1, usize::from(closed == NEVER));
            if time <= closed {
                continue;
            }
            let here = self.shape.cell(index);
            if closed > NEVER && self.aim.is_steered() {
                self.offer_all_that_is_left(here);
            }
            let closes = self.gauge.closes(self.rule.grid.value(index), time);
            self.latest[index] = [time, closes, f64::INFINITY];
            if closed == NEVER {
                self.first[index] = time;
            }
            if let Some((stays, numbers)) = &mut self.log {
                stays.push(Stay { time, cell, after });
                numbers[index] = stays.len().try_into().expect("memory runs out before the numbers do");
            }
            if self.aim.is_goal(index) {
                return Some(time);
            }
            self.look_around(here, closes);
        }
        None
    }

    #[inline(always)]
    fn fetch_around(&self, cell: usize) {
        vector::prefetch(&self.first[cell..cell + 1]);
        for cell in [cell.wrapping_sub(self.shape.cols), cell, cell + self.shape.cols] {
            if cell < self.first.len() {
                vector::prefetch(&self.latest[cell..cell + 1]);
                self.rule.grid.prefetch(cell..cell + 1);
            }
        }
    }

    /// Offers each neighbour its next stay, and asks those that outlast this one for the next here.
    #[inline(always)]
    fn look_around(&mut self, here: Cell, closes: f64) {
        for (by, &offset) in self.rule.moves.offsets().iter().enumerate() {
            let Some(there) = self.shape.shifted(here, offset) else { continue };
            let [_, closes_there, _] = self.latest[self.shape.index(there)];
            if closes_there < closes {
                self.offer(Step { from: here, to: there, by }, closes_there);
            } else if closes_there > closes {
                self.offer(Step { from: there, to: here, by: self.opposites[by] }, closes);
            }
        }
        if self.starts.contains(self.shape.index(here)) {
            self.set_out(here, closes.next_up());
        }
    }

    /// Leaves the mooring at a start when it first floats from `time` on.
    fn set_out(&mut self, start: Cell, time: f64) {
        if time <= self.gauge.end() {
            let time = self.gauge.opens(self.height(start), time);
            if time <= self.task.max {
                self.push(start, time, 0, None);
            }
        }
    }

    /// Offers the first arrival by `step` that is later than `closed`.
    #[inline(always)]
    fn offer(&mut self, step: Step, closed: f64) {
        let (index, soonest) = (self.shape.index(step.to), self.soonest(step));
        let due = self.latest[index][2];
        if soonest >= due {
            return;
        }
        // One that is later than the one that is due will be asked for again when that is taken.
        let time = self.first_end(step, if soonest > closed { soonest } else { closed.next_up() });
        let Some(time) = time.filter(|&time| time < due) else { return };
        self.latest[index][2] = time;
        let (down, right) = self.rule.moves.offsets()[step.by];
        let lane = (time == soonest && !self.aim.is_steered())
            .then(|| 2 * down.unsigned_abs() + right.unsigned_abs() - 1);
        self.push(step.to, time, self.number(step.from), lane);
    }

    /// A steered search can come back to a cell before its neighbours have asked all that they will of its last stay.
    #[inline(never)]
    fn offer_all_that_is_left(&mut self, from: Cell) {
        for (by, &offset) in self.rule.moves.offsets().iter().enumerate() {
            let Some(to) = self.shape.shifted(from, offset) else { continue };
            let step = Step { from, to, by };
            let mut earliest = self.soonest(step).max(self.latest[self.shape.index(to)][1].next_up());
            while let Some(time) = self.first_end(step, earliest) {
                self.push(to, time, self.number(from), None);
                earliest = self.gauge.closes(self.height(to), time).next_up();
            }
        }
    }

    #[inline(always)]
    fn soonest(&self, Step { from, by, .. }: Step) -> f64 {
        self.latest[self.shape.index(from)][0]
            + self.rule.grid.lengths().of_row(from.row)[by] / self.rule.speed
    }

    /// The first moment from `time` on at which a step can end, within the latest stay where it begins.
    #[inline(always)]
    fn first_end(&self, Step { from, to, .. }: Step, mut time: f64) -> Option<f64> {
        let last = self.latest[self.shape.index(from)][1].min(self.task.max);
        let is_plain = from.row == to.row || from.col == to.col || self.rule.corners == Corners::Any;
        while time <= last {
            time = self.gauge.opens(self.height(to), time);
            if is_plain || time > last {
                break;
            }
            let sides = [Cell { col: to.col, ..from }, Cell { row: to.row, ..from }];
            let [one, other] = sides.map(|side| self.gauge.opens(self.height(side), time));
            let clear = if self.rule.corners == Corners::Both { one.max(other) } else { one.min(other) };
            if std::mem::replace(&mut time, clear) == clear {
                break;
            }
        }
        (time <= last).then_some(time)
    }

    #[inline(always)]
    fn push(&mut self, cell: Cell, time: f64, after: u32, lane: Option<usize>) {
        let key = (time + CAUTION * self.aim.left_to_pay(cell)).to_bits();
        self.arrivals
            .push(Arrival { key, time: time.to_bits(), after, cell: self.shape.index(cell) as u32 }, lane);
    }

    #[inline(always)]
    fn height(&self, cell: Cell) -> f64 {
        self.rule.grid.value(self.shape.index(cell))
    }

    /// That of a cell's latest stay. It is never 0.
    #[inline(always)]
    fn number(&self, cell: Cell) -> u32 {
        self.log.as_ref().map_or(1, |(_, numbers)| numbers[self.shape.index(cell)])
    }
}
