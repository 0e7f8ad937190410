//! The rule `tide`: the earliest arrival on rising water.

use super::refusals::{
    refuse_bad_speed, refuse_infinite_heights, refuse_moves_of_cost, refuse_unless_zero_or_more,
};
use super::water::allowance;
use super::{Arrival, Definition, RuleSpec, SUM_ROUNDING};
use crate::cell::{Cell, Shape};
use crate::error::{Error, Obstacle, bad_option};
use crate::grid::{Corners, Grid, Layer, LayerSpec, Lengths, Moves};
use crate::place::{Places, Role};
use crate::real::Real;

const CLOSES: LayerSpec =
    LayerSpec { option: "closes", name: "the grid of flooding times", nodata: f64::INFINITY, least: None };

/// The earliest arrival over a bed that the water covers as it rises.
///
/// The level at time `t` is `level + rise * t`. A cell is open to a boat while the water over it is at least
/// the draft, and to a walker while it is at most the wading depth. Without a speed, a side step takes 1 and a
/// diagonal √2. Both of its cells must be open when it ends, and the traveller may wait. A boat's start is
/// open whatever its height, unless the boat has a speed and the grid a [`Spacing`](crate::Spacing). A start on
/// which it never floats is then an error. The field is `f64`.
///
/// ```
/// use gridford::{Grid, Rule, Tide};
///
/// // The bar of height 5 floats a draft of 1 at time 6.
/// let bed = Grid::new(1, 3, vec![0, 5, 0])?;
/// assert_eq!(Tide::new(&bed).route((0, 0), (0, 2))?.values(), [0.0, 6.0, 7.0]);
/// # Ok::<(), gridford::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tide<'g> {
    pub(crate) grid: Grid<'g>,
    pub(crate) avoid: Places,
    pub(crate) clearance: f64,
    pub(crate) level: f64,
    pub(crate) rise: f64,
    pub(crate) draft: f64,
    pub(crate) wade: f64,
    pub(crate) margin: f64,
    pub(crate) closes: Option<Layer<'g>>,
    pub(crate) speed: Option<f64>,
    pub(crate) on_foot: bool,
    /// The moves of its steps. Legs are pulled from steps of eight moves.
    pub(crate) moves: Moves,
    pub(crate) in_legs: bool,
    pub(crate) corners: Corners,
    pub(crate) heuristic: bool,
}

impl<'g> Tide<'g> {
    /// The rule over a bed of finite heights: level 0, rise 1, a boat of draft 1, and four moves.
    pub fn new(bed: &'g Grid<'g>) -> Self {
        Self {
            grid: bed.view(),
            avoid: Places::none(),
            clearance: 0.0,
            level: 0.0,
            rise: 1.0,
            draft: 1.0,
            wade: 0.0,
            margin: 0.0,
            closes: None,
            speed: None,
            on_foot: false,
            moves: Moves::Four,
            in_legs: false,
            corners: Corners::One,
            heuristic: true,
        }
    }

    /// Sets the water level at time 0.
    pub fn level(self, level: f64) -> Self {
        Self { level, ..self }
    }

    /// Sets how far the water rises in one unit of time. It may be 0, but not negative.
    pub fn rise(self, rise: f64) -> Self {
        // Adding zero turns -0, which would divide to -∞, into 0.
        Self { rise: rise + 0.0, ..self }
    }

    /// Makes a step take its length over this speed: metres per second, if the grid has a
    /// [`Spacing`](crate::Spacing). Time is then in seconds, for the rise too.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Sets the depth that a boat needs.
    pub fn draft(self, draft: f64) -> Self {
        Self { draft, ..self }
    }

    /// Makes the traveller a walker, for whom cells close as the water rises.
    pub fn on_foot(self, on_foot: bool) -> Self {
        Self { on_foot, ..self }
    }

    /// Sets the depth that a walker can wade. The default is 0.
    pub fn wade(self, wade: f64) -> Self {
        Self { wade, ..self }
    }

    /// Sets a depth to keep in hand: more under a boat, and less around a walker.
    pub fn margin(self, margin: f64) -> Self {
        Self { margin, ..self }
    }

    /// Makes the traveller a walker, for whom each cell is open until its time in `closes`.
    ///
    /// It has the size of the bed, and NoData there never floods. Of the bed only NoData then counts, and of the
    /// water nothing.
    pub fn closes(self, closes: &'g Grid<'g>) -> Self {
        Self { closes: Some(Layer { spec: &CLOSES, grid: closes }), on_foot: true, ..self }
    }

    /// Sets the neighbours. [`Moves::Any`] needs a speed, and gives legs as [`Passage::moves`](crate::Passage::moves) does.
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

    /// Without a speed, time is in steps on any grid.
    pub(crate) fn lengths(&self) -> &Lengths {
        if self.speed.is_some() { self.grid.lengths() } else { Lengths::plain() }
    }

    /// How long the move with this number takes.
    pub(super) fn duration(&self, from: Cell, by: usize) -> f64 {
        self.lengths().of_move(from, by) / self.speed.unwrap_or(1.0)
    }

    /// Whether the traveller is a boat on a map, which cannot leave a start on which it is aground.
    pub(crate) fn must_float(&self) -> bool {
        !self.on_foot && self.speed.is_some() && self.grid.cell_size().is_some()
    }

    /// The depth that a boat may lack at time 0 through rounding alone.
    #[inline(always)]
    pub(crate) fn draft_allowance(&self) -> f64 {
        allowance(self.level.abs() + self.draft + self.margin)
    }

    /// The depth by which the water on a cell may be too deep to wade through rounding alone.
    #[inline(always)]
    pub(crate) fn wade_allowance<R: Real>(&self, height: R) -> R {
        allowance(height.alike(self.level.abs() + self.wade + self.margin) + height.abs())
    }

    /// The first and last moment at which a cell is open, from time 0 on.
    pub(crate) fn safe_interval(&self, cell: Cell) -> Option<(f64, f64)> {
        let height = self.grid.get(cell)?;
        if self.on_foot {
            return self.closing_time(cell, self.wade_allowance(height)).map(|closes| (0.0, closes));
        }
        match (self.draft + self.margin) - (self.level - height) {
            lacking if lacking <= self.draft_allowance() => Some((0.0, f64::INFINITY)),
            lacking => (self.rise > 0.0).then(|| (lacking / self.rise, f64::INFINITY)),
        }
    }

    /// When a cell that is open at time 0 closes to a walker who wades so much `deeper`.
    pub(crate) fn closing_time(&self, cell: Cell, deeper: f64) -> Option<f64> {
        let height = self.grid.get(cell)?;
        if let Some(closes) = self.closes {
            return Some(closes.get(cell)).filter(|&closes| closes >= 0.0);
        }
        let spare = (self.wade - self.margin) - (self.level - height);
        let closes = if self.rise > 0.0 { (spare + deeper).max(0.0) / self.rise } else { f64::INFINITY };
        (spare + self.wade_allowance(height) >= 0.0).then_some(closes)
    }

    /// The earliest moment from `time` on at which all of `cells` are open.
    fn all_open(&self, cells: &[Cell], time: f64) -> Option<f64> {
        let (mut first, mut last) = (time, f64::INFINITY);
        for &cell in cells {
            let (opens, closes) = self.safe_interval(cell)?;
            (first, last) = (first.max(opens), last.min(closes));
        }
        (first <= last).then_some(first)
    }

    /// The earliest end of a step that leaves `a` no sooner than `time`.
    pub(crate) fn arrival(&self, a: Cell, b: Cell, by: usize, time: f64) -> Option<f64> {
        let (one_side, other_side) = (Cell { row: a.row, col: b.col }, Cell { row: b.row, col: a.col });
        let corners = if a.row != b.row && a.col != b.col { self.corners } else { Corners::Any };
        let soonest = time + self.duration(a, by);
        let end = match corners {
            Corners::Both => self.all_open(&[b, one_side, other_side], soonest),
            Corners::One => {
                let ends = [one_side, other_side].map(|side| self.all_open(&[b, side], soonest));
                ends.into_iter().flatten().reduce(f64::min)
            }
            Corners::Any => self.all_open(&[b], soonest),
        }?;
        // No cell closes behind a boat, and off a map it leaves even a start that is aground.
        if self.on_foot || self.must_float() { self.all_open(&[a], end) } else { Some(end) }
    }
}

impl RuleSpec for Tide<'_> {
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
        if !self.level.is_finite() {
            return bad_option("level", format!("must be finite, not {}", self.level));
        }
        refuse_unless_zero_or_more([
            ("rise", self.rise),
            ("draft", self.draft),
            ("wade", self.wade),
            ("margin", self.margin),
        ])?;
        self.speed.map_or(Ok(()), refuse_bad_speed)?;
        if self.in_legs && self.speed.is_none() {
            return bad_option("moves", "any needs a speed");
        }
        if let Some(closes) = self.closes {
            closes.validate(self.grid.shape())?;
            if !self.on_foot {
                return bad_option("closes", "is for a walker only");
            }
        }
        refuse_moves_of_cost(self.moves)?;
        refuse_infinite_heights(&self.grid)
    }

    fn obstacle_as(&self, cell: usize, role: Role) -> Option<Obstacle> {
        if role == Role::Start && self.must_float() {
            self.lasting_obstacle(cell)
        } else {
            self.obstacle(cell)
        }
    }

    fn lasting_obstacle(&self, cell: usize) -> Option<Obstacle> {
        let never_opens = self.safe_interval(self.shape().cell(cell)).is_none();
        self.obstacle(cell).or(never_opens.then_some(Obstacle::never_open(self.on_foot)))
    }

    fn definition(&self) -> impl Definition {
        self.clone()
    }
}

impl Definition for Tide<'_> {
    fn shape(&self) -> Shape {
        self.grid.shape()
    }

    fn tolerance(&self) -> f64 {
        SUM_ROUNDING
    }

    fn start(&self, cell: usize) -> Option<Arrival> {
        let here = self.shape().cell(cell);
        let can_start =
            if self.on_foot { self.safe_interval(here).is_some() } else { self.grid.get(here).is_some() };
        can_start.then_some((cell, 0.0))
    }

    fn steps(&self, (cell, time): Arrival, mut visit: impl FnMut(Arrival)) {
        let shape = self.shape();
        let here = shape.cell(cell);
        for (by, &offset) in self.moves.offsets().iter().enumerate() {
            let Some(next) = shape.shifted(here, offset) else { continue };
            if let Some(end) = self.arrival(here, next, by, time) {
                visit((shape.index(next), end));
            }
        }
    }
}
