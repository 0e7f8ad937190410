//! The search over stays: a cell, from the traveller's arrival until it closes.

use super::arrivals::{ArrivalQueue, QueuedArrival};
use super::level_tree::LevelTree;
use super::records::{CellRecords, UNREACHED, UNREACHED_AND_OPEN};
use super::thinning::{self, Use};
use crate::cell::{Cell, Shape};
use crate::grid::{Corners, Moves, NEIGHBOURS, number_of};
use crate::real::Real;
use crate::rules::{Passage, Task};
use crate::runtime::interrupt::{self, ProgressMeter};
use crate::runtime::memory;
use crate::runtime::soft::{self, Grow};
use crate::solve::cell_set::CellSet;
use crate::solve::sweep::{Heuristic, UNDERESTIMATE};

/// How far along a round to look for a cell that is soon to be taken. Memory takes about that long to answer.
const AHEAD: usize = 8;

/// A field is thinned after the time in which the water could rise all its range so often, which is about a tide. It is
/// thinned again whenever the time has grown by that factor, if as much is still to come.
const THINNING: f64 = if cfg!(test) { 1.5 } else { 3.0 };

/// For each move, the number of the opposite one.
const OPPOSITES: [usize; 8] = {
    let (mut opposites, mut by) = ([0; 8], 0);
    while by < opposites.len() {
        opposites[by] = number_of((-NEIGHBOURS[by].0, -NEIGHBOURS[by].1));
        by += 1;
    }
    opposites
};

/// A stay that was taken, for the sake of routes and proofs. They count from 1.
#[derive(Clone, Copy)]
pub(super) struct Stay {
    pub time: f64,
    pub cell: u32,
    pub after: u32,
}

/// A move between two neighbours.
#[derive(Clone, Copy)]
struct NeighbourStep {
    from: Cell,
    to: Cell,
    by: usize,
}

pub(super) struct IntervalSearch<'s> {
    rule: &'s Passage<'s>,
    shape: Shape,
    tree: LevelTree,
    heuristic: Heuristic<'s>,
    task: &'s Task,
    starts: CellSet<'s>,
    /// The time that each move takes from each row. The last row stands for all that follow. There are none
    /// if they vary along a row, or for a journey, which may see few rows.
    durations: Vec<[f64; 8]>,
    arrivals: ArrivalQueue,
    /// Every arrival before this has been taken. A steered search does not know.
    now: f64,
    /// Whether it goes on when no new cell can be reached.
    pub takes_every_stay: bool,
    /// Each cell's use, once a field has been thinned.
    uses: Vec<Use>,
    pub records: CellRecords,
    /// Every stay, if they are kept.
    pub log: Option<Vec<Stay>>,
}

impl<'s> IntervalSearch<'s> {
    pub fn new(
        rule: &'s Passage<'s>,
        tree: LevelTree,
        task: &'s Task,
        goals: &'s [usize],
        keeps_stays: bool,
        spare: Option<CellRecords>,
    ) -> Self {
        let (shape, lengths) = (rule.grid.shape(), rule.grid.lengths());
        let pace = if rule.heuristic && !goals.is_empty() { 1.0 / rule.speed } else { 0.0 };
        let heuristic = Heuristic::over(shape, lengths, rule.moves, goals, pace);
        let of_row = |row: usize| std::array::from_fn(|by| lengths.of_row(row)[by] / rule.speed);
        let rows = match lengths.vary_by_row() {
            true => shape.rows * usize::from(goals.is_empty()),
            false => usize::from(!lengths.vary_by_col()),
        };
        let mut records = CellRecords::new(&rule.grid, &tree.water, spare);
        if keeps_stays && records.numbers.is_empty() {
            records.numbers = memory::zeros(shape.cells());
        }
        let shortest =
            lengths.shortest().into_iter().take(rule.moves.offsets().len()).fold(f64::MAX, f64::min);
        let least_step = if heuristic.is_steered() { 0.0 } else { shortest / rule.speed };
        Self {
            rule,
            shape,
            heuristic,
            task,
            starts: CellSet::new(shape, &task.starts),
            durations: soft::collect((0..rows).map(of_row)),
            arrivals: ArrivalQueue::new(shape.cells(), tree.end(), least_step),
            now: 0.0,
            takes_every_stay: false,
            uses: Vec::new(),
            records,
            log: keeps_stays.then(Vec::new),
            tree,
        }
    }

    /// Returns the time at the first goal reached, whose stay is then the last of the log.
    pub fn run(&mut self) -> Option<f64> {
        let (mut progress, mut round) = (ProgressMeter::default(), Vec::new());
        for &start in &self.task.starts {
            progress.count(1, 0);
            self.set_out(self.shape.cell(start));
        }
        // A look at the whole grid costs little beside this many arrivals.
        let (between_looks, mut since_a_look, mut next_chance) = (self.shape.cells() / 2, 0, 0.0);
        let (water, is_a_field) = (&self.tree.water, self.heuristic.goals.is_empty() && self.log.is_none());
        let mut next_thinning = THINNING * (water.extremes[1] - water.extremes[0]) / water.fastest_rise();
        let mut since_thinning = 0;
        let farthest = self.farthest_from_the_goals();
        while let Some(least_key) = self.arrivals.next_round(&mut round) {
            (since_a_look, since_thinning) = (since_a_look + round.len(), since_thinning + round.len());
            if since_a_look > between_looks && least_key - farthest >= next_chance && !self.takes_every_stay {
                (since_a_look, next_chance) = (0, self.next_chance(least_key - farthest)?);
            }
            self.now = if self.heuristic.is_steered() { 0.0 } else { least_key };
            let is_long = self.now > next_thinning && THINNING * self.now < self.tree.end();
            if is_a_field && is_long && since_thinning > between_looks {
                self.thin();
                (since_thinning, next_thinning) = (0, THINNING * self.now);
            }
            if !self.heuristic.goals.is_empty() {
                round.sort_unstable();
            }
            for (number, &arrival) in round.iter().enumerate() {
                if let Some(soon) = round.get(number + AHEAD) {
                    self.records.fetch_around(soon.cell(), &self.rule.grid);
                }
                progress.count(1, usize::from(self.records.closes(arrival.cell()) <= UNREACHED));
                if self.is_its_turn(arrival) && self.stay(arrival) {
                    return Some(arrival.time());
                }
            }
        }
        None
    }

    #[inline(never)]
    fn thin(&mut self) {
        let before = std::mem::take(&mut self.uses);
        self.uses = thinning::uses(self.rule, &self.tree.water, &self.records, self.now, before);
        for index in 0..self.shape.cells() {
            interrupt::poll_at(index);
            match self.uses[index] {
                Use::Idle => self.records.leave_out(index),
                Use::Rim => self.enter_as_it_opens(self.shape.cell(index), self.task.max),
                Use::Followed => {}
            }
        }
    }

    /// No key exceeds its time by more than this.
    fn farthest_from_the_goals(&self) -> f64 {
        let [rows, cols] = [self.shape.rows, self.shape.cols].map(|count| [0, count - 1]);
        let corners = rows.into_iter().flat_map(|row| cols.map(|col| Cell { row, col }));
        corners.map(|corner| self.heuristic.lower_bound(corner)).fold(0.0, f64::max)
    }

    /// A time from `now` on before which no new cell is reached, or `None` if none ever is.
    ///
    /// To reach one, it must be a start, or be open together with a neighbour that has been reached.
    #[inline(never)]
    fn next_chance(&self, now: f64) -> Option<f64> {
        let (Self { rule, shape, records, .. }, sign) = (self, if self.rule.on_foot { -1.0 } else { 1.0 });
        let (offsets, mut easiest) = (rule.moves.that_join(rule.corners).offsets(), f64::INFINITY);
        for row in 0..shape.rows {
            interrupt::poll_over(row * shape.cols, shape.cols);
            for new in
                (0..shape.cols).map(|col| Cell { row, col }).filter(|&it| records.closes(it) <= UNREACHED)
            {
                let around = offsets.iter().filter_map(|&offset| shape.shifted(new, offset));
                let is_a_start = now <= rule.sets_out_by() && self.starts.contains(shape.index(new));
                for from in
                    around.filter(|&it| records.closes(it) > UNREACHED).chain(is_a_start.then_some(new))
                {
                    easiest = easiest.min((sign * self.height(from)).max(sign * self.height(new)));
                }
            }
        }
        Some(self.tree.opens(sign * easiest, now.min(self.tree.end()))).filter(|time| time.is_finite())
    }

    /// Whether an arrival is the next stay in its cell.
    #[inline(always)]
    fn is_its_turn(&mut self, arrival: QueuedArrival) -> bool {
        let (cell, closed) = (arrival.cell(), self.records.closes(arrival.cell()));
        if self.heuristic.is_steered() {
            if UNREACHED < closed && closed < arrival.time() {
                self.offer_all_that_is_left(cell);
            }
            return closed < arrival.time();
        }
        if arrival.time() != self.records.due(cell) {
            return false;
        }
        // A neighbour of this round may yet ask for a step from a stay that ends within it.
        if closed >= self.now {
            self.arrivals.push(arrival);
        }
        closed < self.now
    }

    /// Tells whether it is at a goal.
    #[inline(always)]
    fn stay(&mut self, arrival: QueuedArrival) -> bool {
        let (here, time) = (arrival.cell(), arrival.time());
        let index = self.shape.index(here);
        let shut @ [closes, _] = match self.records.closes(here) {
            UNREACHED_AND_OPEN => [self.tree.end(); 2],
            _ => self.tree.closes(self.height(here), time),
        };
        self.records.begin_a_stay(here, time, closes);
        if let Some(stays) = &mut self.log {
            stays.soft_push(Stay { time, cell: index as u32, after: arrival.after });
            self.records.numbers[index] =
                stays.len().try_into().expect("memory runs out before the numbers do");
        }
        if self.heuristic.is_goal(index) {
            return true;
        }
        // Spelling the sides out makes each offset a constant.
        self.look(here, 0, shut);
        self.look(here, 1, shut);
        self.look(here, 2, shut);
        self.look(here, 3, shut);
        if self.rule.moves != Moves::Four {
            (4..8).for_each(|by| self.look(here, by, shut));
        }
        if self.uses.get(index) == Some(&Use::Rim) {
            self.enter_as_it_opens(here, self.task.max);
        } else if self.starts.contains(index) {
            self.set_out(here);
        }
        false
    }

    /// Offers a neighbour its next stay. If the neighbour's own stay lasts beyond the next turn of the tide, it is asked
    /// for the next stay here instead.
    #[inline(always)]
    fn look(&mut self, here: Cell, by: usize, [closes, shut_until]: [f64; 2]) {
        let Some(there) = self.shape.shifted(here, NEIGHBOURS[by]) else { return };
        let closes_there = self.records.closes(there);
        if closes_there < closes {
            self.offer(NeighbourStep { from: here, to: there, by }, closes_there);
        } else if closes_there > shut_until {
            self.offer(NeighbourStep { from: there, to: here, by: OPPOSITES[by] }, closes);
        }
    }

    /// Sets out from a start when it is next open, if the traveller can wait so long.
    fn set_out(&mut self, start: Cell) {
        self.enter_as_it_opens(start, self.task.max.min(self.rule.sets_out_by()));
    }

    /// Offers a cell its next stay from the first moment of it, unless that is later than `by`.
    fn enter_as_it_opens(&mut self, cell: Cell, by: f64) {
        let time = self.records.closes(cell).next_up().max(self.now);
        if time <= self.tree.end() {
            let time = self.tree.opens(self.height(cell), time);
            if time <= by.min(self.records.due(cell)) {
                self.records.expect(cell, time, false);
                self.push(cell, time, 0);
            }
        }
    }

    /// Offers the first arrival by `step` that is later than `closed`.
    #[inline(always)]
    fn offer(&mut self, step: NeighbourStep, closed: f64) {
        let soonest = self.soonest(step);
        if !self.records.may_be_beaten(step.to, soonest) {
            return;
        }
        let (time, opens) = if closed == UNREACHED_AND_OPEN && self.is_plain(step) {
            ((soonest <= self.last_end(step)).then_some(soonest), self.now)
        } else {
            let opens = self.tree.opens(self.height(step.to), closed.next_up().greater(self.now));
            (self.first_end(step, soonest.greater(opens)), opens)
        };
        // One that is later than the one that is due will be asked for again when that is taken.
        let Some(time) = time.filter(|&time| self.records.may_be_beaten(step.to, time)) else { return };
        self.records.expect(step.to, time, time == opens);
        self.push(step.to, time, self.number(step.from));
    }

    /// Offers every step from the latest stay in a cell, which is about to be replaced. A* does not take stays in the
    /// order of time, so the neighbours may not yet have asked for those steps.
    #[inline(never)]
    fn offer_all_that_is_left(&mut self, from: Cell) {
        for (by, &offset) in self.rule.moves.offsets().iter().enumerate() {
            let Some(to) = self.shape.shifted(from, offset) else { continue };
            let step = NeighbourStep { from, to, by };
            let mut earliest = self.soonest(step).max(self.records.closes(to).next_up());
            while let Some(time) = self.first_end(step, earliest) {
                self.push(to, time, self.number(from));
                earliest = self.tree.closes(self.height(to), time)[0].next_up();
            }
        }
    }

    #[inline(always)]
    fn soonest(&self, NeighbourStep { from, by, .. }: NeighbourStep) -> f64 {
        let duration = match self.durations.get(from.row.min(self.durations.len().wrapping_sub(1))) {
            Some(durations) => durations[by],
            None => self.rule.grid.lengths().of_move(from, by) / self.rule.speed,
        };
        self.records.began(from) + duration
    }

    #[inline(always)]
    fn last_end(&self, step: NeighbourStep) -> f64 {
        self.records.closes(step.from).lesser(self.task.max)
    }

    /// Whether the cells beside a step do not matter.
    #[inline(always)]
    fn is_plain(&self, step: NeighbourStep) -> bool {
        step.by < Moves::Four.offsets().len() || self.rule.corners == Corners::Any
    }

    /// The first moment from `time` on at which a step can end, within the latest stay where it begins.
    #[inline(always)]
    fn first_end(&self, step: NeighbourStep, mut time: f64) -> Option<f64> {
        let (NeighbourStep { from, to, .. }, last, is_plain) =
            (step, self.last_end(step), self.is_plain(step));
        while time <= last {
            time = self.tree.opens(self.height(to), time);
            if is_plain || time > last {
                break;
            }
            let sides = [Cell { col: to.col, ..from }, Cell { row: to.row, ..from }];
            let [one, other] = sides.map(|side| self.tree.opens(self.height(side), time));
            let clear = if self.rule.corners == Corners::Both { one.max(other) } else { one.min(other) };
            if std::mem::replace(&mut time, clear) == clear {
                break;
            }
        }
        (time <= last).then_some(time)
    }

    #[inline(always)]
    fn push(&mut self, cell: Cell, time: f64, after: u32) {
        let key = time + UNDERESTIMATE * self.heuristic.lower_bound(cell);
        if !self.heuristic.goals.is_empty() {
            self.records.written.note(self.shape.index(cell));
        }
        self.arrivals.push(QueuedArrival::new(key, time, cell, after));
    }

    #[inline(always)]
    fn height(&self, cell: Cell) -> f64 {
        self.rule.grid.value(self.shape.index(cell))
    }

    /// The number of a cell's latest stay. It is never 0.
    #[inline(always)]
    fn number(&self, cell: Cell) -> u32 {
        self.log.as_ref().map_or(1, |_| self.records.numbers[self.shape.index(cell)])
    }
}
