//! The rule `tide` under a tide table: the earliest arrival on water that rises and falls.

use std::ops::Range;
use std::sync::Arc;

use super::refusals::{
    refuse_bad_speed, refuse_infinite_heights, refuse_moves_of_cost, refuse_unless_zero_or_more,
};
use super::water::{LevelSeries, SafeInterval, allowance, intersection};
use super::{Arrival, Definition, RuleSpec, SUM_ROUNDING};
use crate::cell::{Cell, Shape};
use crate::error::{Error, Obstacle, bad_option};
use crate::grid::{Corners, Grid, Moves};
use crate::place::{Places, Role};
use crate::runtime::interrupt;
use crate::runtime::soft::Grow;
use crate::tide_table::TideTable;

/// A start that opens within this many seconds is open at the departure, but for rounding.
const AT_ONCE: f64 = 1e-6;

/// The earliest arrival under a tide table, with the waits that it takes.
///
/// A cell is open to a boat while the water over it is at least the draft, and to a walker while it is at most the
/// wading depth. A step takes its length over the speed. The cell that it leaves must stay open until it ends, and
/// the cell that it enters must be open then. The traveller may wait only in a cell that is open, but a boat may lie
/// aground at its start. On a grid with a [`Spacing`](crate::Spacing), a start on which it never floats is an error.
/// Nothing is open past the table's end. Values are seconds since the departure, as `f64`.
///
/// ```
/// use gridford::{Curve, Grid, Passage, Rule, TideTable};
///
/// // A boat of draft 1 floats over the bar from 50 seconds to 150.
/// let bed = Grid::new(1, 3, vec![-5, 0, -5])?;
/// let table = TideTable::new(vec![0.0, 100.0, 200.0], vec![0.0, 2.0, 0.0], Curve::Linear)?;
/// let route = Passage::new(&bed, &table, 0.0, 0.1).route((0, 0), (0, 2))?;
/// assert_eq!(route.values(), [0.0, 50.0, 60.0]);
/// assert!(!Passage::new(&bed, &table, 135.0, 0.1).route((0, 0), (0, 2))?.is_reachable());
/// # Ok::<(), gridford::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Passage<'g> {
    pub(crate) grid: Grid<'g>,
    pub(crate) avoid: Places,
    pub(crate) clearance: f64,
    pub(crate) table: &'g TideTable,
    pub(crate) depart: f64,
    pub(crate) speed: f64,
    pub(crate) draft: f64,
    pub(crate) wade: f64,
    pub(crate) margin: f64,
    pub(crate) on_foot: bool,
    /// The seconds after the departure until which a walker may come to the start.
    pub(crate) comes_by: f64,
    /// The moves of its steps. Legs are pulled from steps of eight moves.
    pub(crate) moves: Moves,
    pub(crate) in_legs: bool,
    /// Waypoints to keep to, in place of a search.
    pub(crate) along: Option<Arc<Vec<Cell>>>,
    pub(crate) corners: Corners,
    pub(crate) heuristic: bool,
}

impl<'g> Passage<'g> {
    /// The rule for a boat of draft 1 with four moves, over a bed of finite heights.
    ///
    /// `depart` is a time within the table. `speed` is in lengths per second: metres, if the grid has a
    /// [`Spacing`](crate::Spacing).
    pub fn new(bed: &'g Grid<'g>, table: &'g TideTable, depart: f64, speed: f64) -> Self {
        Self {
            grid: bed.view(),
            avoid: Places::none(),
            clearance: 0.0,
            table,
            depart,
            speed,
            draft: 1.0,
            wade: 0.0,
            margin: 0.0,
            on_foot: false,
            comes_by: AT_ONCE,
            moves: Moves::Four,
            in_legs: false,
            along: None,
            corners: Corners::One,
            heuristic: true,
        }
    }

    /// Sets the depth that a boat needs.
    pub fn draft(self, draft: f64) -> Self {
        Self { draft, ..self }
    }

    /// Makes the traveller a walker, for whom cells close as the water rises.
    pub fn on_foot(self, on_foot: bool) -> Self {
        Self { on_foot, ..self }
    }

    /// Lets a walker come to the start at any time from the departure on, and so keep off it while it is closed.
    ///
    /// By default the walker is there at the departure, and must leave before it closes.
    pub fn may_come_later(self, may_come_later: bool) -> Self {
        Self { comes_by: if may_come_later { f64::INFINITY } else { AT_ONCE }, ..self }
    }

    /// Sets the depth that a walker can wade. The default is 0.
    pub fn wade(self, wade: f64) -> Self {
        Self { wade, ..self }
    }

    /// Sets a depth to keep in hand: more under a boat, and less around a walker.
    pub fn margin(self, margin: f64) -> Self {
        Self { margin, ..self }
    }

    /// Sets the neighbours.
    ///
    /// Under [`Moves::Any`], a route is a few straight legs, and every cell that one passes through is open while the
    /// traveller is in it. They arrive no later than the route of eight moves does when it is timed in that way, but are
    /// not proven to be the earliest. Where leaving later arrives as soon, they wait at the start while that is open. A
    /// field keeps eight moves.
    ///
    /// ```
    /// use gridford::{Curve, Grid, Moves, Passage, Rule, TideTable};
    ///
    /// let bed = Grid::new(4, 5, vec![-5; 20])?;
    /// let table = TideTable::new(vec![0.0, 100.0], vec![0.0, 2.0], Curve::Linear)?;
    /// let rule = Passage::new(&bed, &table, 0.0, 1.0).moves(Moves::Any);
    /// let plan = rule.plan(&rule.route((0, 0), (3, 4))?).unwrap();
    /// assert_eq!((plan.legs.len(), plan.arrives), (1, 5.0));
    /// # Ok::<(), gridford::Error>(())
    /// ```
    pub fn moves(self, moves: Moves) -> Self {
        let in_legs = moves == Moves::Any;
        Self { moves: if in_legs { Moves::Eight } else { moves }, in_legs, ..self }
    }

    /// Sets how many of the cells beside a diagonal step must be open when it ends. The default is one.
    pub fn corners(self, corners: Corners) -> Self {
        Self { corners, ..self }
    }

    /// Sets whether a single journey is steered towards its goal by A*. It is, by default.
    pub fn heuristic(self, heuristic: bool) -> Self {
        Self { heuristic, ..self }
    }

    /// The least depth for a boat, or minus the greatest depth for a walker.
    pub(crate) fn need(&self) -> f64 {
        if self.on_foot { -(self.wade - self.margin) } else { self.draft + self.margin }
    }

    /// The same, less the allowance for rounding.
    pub(crate) fn least_depth(&self) -> f64 {
        let ([lowest, highest], depth) =
            (self.table.extremes, if self.on_foot { self.wade } else { self.draft });
        self.need() - allowance(lowest.abs().max(highest.abs()) + depth + self.margin)
    }

    /// The traveller can set out in any interval of a start that begins within this many seconds.
    pub(crate) fn sets_out_by(&self) -> f64 {
        if self.on_foot { self.comes_by } else { f64::INFINITY }
    }

    /// The water that the traveller meets in the first `until` seconds.
    pub(crate) fn water(&self, until: f64) -> LevelSeries {
        LevelSeries::new(self.table, self.depart, until, self.on_foot, [self.need(), self.least_depth()])
    }

    /// The definition, with the intervals that begin by `until`.
    pub(crate) fn definition_until(&self, until: f64) -> SafeIntervalGraph<'_> {
        let (water, cells) = (self.water(until), self.grid.shape().cells());
        let (mut firsts, mut intervals) = (vec![0], Vec::new());
        for cell in 0..cells {
            interrupt::poll_at(cell);
            intervals.soft_extend(water.safe_intervals(self.grid.value(cell)));
            firsts.soft_push(intervals.len());
        }
        SafeIntervalGraph { rule: self, firsts, intervals }
    }
}

impl RuleSpec for Passage<'_> {
    fn grid(&self) -> &Grid<'_> {
        &self.grid
    }

    fn neighbours(&self) -> Moves {
        if self.in_legs { Moves::Any } else { self.moves }
    }

    fn kept_distance(&self) -> f64 {
        self.clearance
    }

    fn validate(&self) -> Result<(), Error> {
        refuse_unless_zero_or_more([("draft", self.draft), ("wade", self.wade), ("margin", self.margin)])?;
        refuse_bad_speed(self.speed)?;
        let (first, last) = self.table.span();
        if !(first..=last).contains(&self.depart) {
            return bad_option("depart", format!("must be within the table, from {first} to {last}"));
        }
        refuse_moves_of_cost(self.moves)?;
        refuse_infinite_heights(&self.grid)
    }

    fn obstacle_as(&self, cell: usize, role: Role) -> Option<Obstacle> {
        let must_float = role == Role::Start && !self.on_foot && self.grid.cell_size().is_some();
        if must_float { self.lasting_obstacle(cell) } else { self.obstacle(cell) }
    }

    fn lasting_obstacle(&self, cell: usize) -> Option<Obstacle> {
        let ([lowest, highest], height) = (self.table.extremes, self.grid.value(cell));
        let never_opens = if self.on_foot { height - lowest } else { highest - height } < self.least_depth();
        self.obstacle(cell).or(never_opens.then_some(Obstacle::never_open(self.on_foot)))
    }

    fn definition(&self) -> impl Definition {
        self.definition_until(f64::MAX)
    }
}

/// A state is a cell in one of its safe intervals. After those, each cell has a *mooring*: the state of a traveller who
/// has not yet set out from it.
pub(crate) struct SafeIntervalGraph<'r> {
    rule: &'r Passage<'r>,
    /// Where each cell's intervals begin, and then where the last one's end.
    firsts: Vec<usize>,
    intervals: Vec<SafeInterval>,
}

impl SafeIntervalGraph<'_> {
    fn states_of(&self, cell: usize) -> Range<usize> {
        self.firsts[cell]..self.firsts[cell + 1]
    }

    fn of(&self, cell: Cell) -> &[SafeInterval] {
        &self.intervals[self.states_of(self.shape().index(cell))]
    }

    /// The state of a traveller who is in `cell` at `time`, if it is open then.
    pub fn state_at(&self, cell: usize, time: f64) -> Option<usize> {
        let states = self.states_of(cell);
        let state =
            states.start + self.intervals[states.clone()].partition_point(|interval| interval.1 < time);
        (states.contains(&state) && self.intervals[state].0 <= time).then_some(state)
    }

    /// The times within `span` at which a step from `a` to `b` may end, as far as the cells ahead allow.
    fn ends(&self, a: Cell, b: Cell, span: SafeInterval) -> Vec<SafeInterval> {
        let open = intersection(&[span], self.of(b));
        let sides =
            [Cell { row: a.row, col: b.col }, Cell { row: b.row, col: a.col }].map(|side| self.of(side));
        match self.rule.corners {
            _ if a.row == b.row || a.col == b.col => open,
            Corners::Both => intersection(&intersection(&open, sides[0]), sides[1]),
            Corners::One => [intersection(&open, sides[0]), intersection(&open, sides[1])].concat(),
            Corners::Any => open,
        }
    }

    fn steps_in_an_interval(&self, (state, time): Arrival, visit: &mut impl FnMut(Arrival)) {
        let (rule, shape) = (self.rule, self.shape());
        let (here, closes) = (shape.cell(self.cell(state)), self.intervals[state].1);
        for (by, &offset) in rule.moves.offsets().iter().enumerate() {
            let soonest = time + rule.grid.lengths().of_move(here, by) / rule.speed;
            let Some(next) = shape.shifted(here, offset).filter(|_| soonest <= closes) else { continue };
            for (end, _) in self.ends(here, next, (soonest, closes)) {
                visit((self.state_at(shape.index(next), end).expect("the cell is open then"), end));
            }
        }
    }
}

impl Definition for SafeIntervalGraph<'_> {
    fn shape(&self) -> Shape {
        self.rule.grid.shape()
    }

    fn states(&self) -> usize {
        self.intervals.len() + self.shape().cells()
    }

    fn cell(&self, state: usize) -> usize {
        state
            .checked_sub(self.intervals.len())
            .unwrap_or_else(|| self.firsts.partition_point(|&first| first <= state) - 1)
    }

    fn tolerance(&self) -> f64 {
        SUM_ROUNDING
    }

    fn start(&self, cell: usize) -> Option<Arrival> {
        let opens = self.intervals[self.states_of(cell)].first().map_or(f64::INFINITY, |interval| interval.0);
        let can_start = !self.rule.grid.value(cell).is_nan() && opens <= self.rule.sets_out_by();
        can_start.then_some((self.intervals.len() + cell, 0.0))
    }

    /// From a mooring, one may set out in any interval that one can wait for.
    ///
    /// A route has no stop for that wait, so each first step counts as a step from the mooring too.
    fn steps(&self, from: Arrival, mut visit: impl FnMut(Arrival)) {
        if from.0 < self.intervals.len() {
            return self.steps_in_an_interval(from, &mut visit);
        }
        let is_in_time = |&state: &usize| self.intervals[state].0 <= self.rule.sets_out_by();
        for state in self.states_of(self.cell(from.0)).filter(is_in_time) {
            let afloat = (state, self.intervals[state].0.max(0.0));
            visit(afloat);
            self.steps_in_an_interval(afloat, &mut visit);
        }
    }
}
