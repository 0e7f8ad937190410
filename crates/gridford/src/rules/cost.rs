//! The rule `cost`: the cheapest route.

use super::refusals::{refuse_bad_speed, refuse_infinite_heights};
use super::slope::{SLOPE_ROUNDING, SlopeModel, WalkUnit, Walker};
use super::{Arrival, Definition, Ledges, Links, RuleSpec, SUM_ROUNDING, Symmetry};
use crate::cell::{Cell, Offset, Shape};
use crate::error::{Error, Obstacle, bad_option};
use crate::grid::{Corners, Grid, Layer, LayerSpec, Moves};
use crate::place::Places;

const SLOWDOWN: LayerSpec = LayerSpec {
    option: "slowdown",
    name: "the slowdown",
    nodata: f64::NAN,
    least: Some((0.0, "a slowdown cannot be negative")),
};

/// The least sum of steps over a grid of friction, or the cheapest walk over one of heights.
///
/// A step costs the mean of its two cells' friction times its length, which is in metres if the grid has a
/// [`Spacing`](crate::Spacing). Zero is a valid friction, and infinity is a barrier. The field is `f64`.
///
/// ```
/// use gridford::{Cost, Grid, Moves, Rule};
///
/// let friction = Grid::new(2, 3, vec![1, 9, 1, 1, 1, 1])?;
/// let route = Cost::new(&friction).moves(Moves::Four).route((0, 0), (0, 2))?;
/// assert_eq!(route.value(), Some(4.0));
/// # Ok::<(), gridford::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Cost<'g> {
    pub(crate) grid: Grid<'g>,
    pub(crate) avoid: Places,
    pub(crate) clearance: f64,
    pub(crate) moves: Moves,
    pub(crate) corners: Corners,
    /// With one, the grid holds heights, and the rule is a walk.
    pub(crate) slope_model: Option<Walker>,
    pub(crate) speed: Option<f64>,
    pub(crate) height_unit: f64,
    pub(crate) max_degrees: f64,
    /// The same as the rise over the run.
    pub(crate) max_slope: f64,
    pub(crate) slowdown: Option<Layer<'g>>,
    pub(crate) reverse: bool,
    pub(crate) heuristic: bool,
    pub(crate) charge: Charge,
    pub(crate) ledges: Ledges<'g>,
    pub(crate) links: Links,
}

/// Whose friction a step of [`Cost`] pays, for each unit of its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Charge {
    /// The mean of its cells', as on the ground.
    Mean,
    /// That of the cell that it enters, as in games and contests. The start is free.
    Entered,
}

impl<'g> Cost<'g> {
    /// The rule over a grid with no negative friction, with eight moves.
    pub fn new(friction: &'g Grid<'g>) -> Self {
        Self {
            grid: friction.view(),
            avoid: Places::none(),
            clearance: 0.0,
            moves: Moves::Eight,
            corners: Corners::One,
            slope_model: None,
            speed: None,
            height_unit: 1.0,
            max_degrees: 45.0,
            max_slope: 1.0 + SLOPE_ROUNDING,
            slowdown: None,
            reverse: false,
            heuristic: true,
            charge: Charge::Mean,
            ledges: Ledges::default(),
            links: Links::default(),
        }
    }

    /// Sets the neighbours. A knight's step takes the mean of the four cells that it touches.
    ///
    /// Under [`Moves::Any`], a route is a line that is pulled taut, and its value is what that line costs.
    ///
    /// ```
    /// use gridford::{Cost, Grid, Moves, Rule};
    ///
    /// let even = Grid::new(4, 5, vec![1; 20])?;
    /// let route = Cost::new(&even).moves(Moves::Any).route((0, 0), (3, 4))?;
    /// assert_eq!(route.line().unwrap().corners, [[0.0, 0.0], [3.0, 4.0]]);
    /// assert!((route.value().unwrap() - 5.0).abs() < 1e-12);
    /// # Ok::<(), gridford::Error>(())
    /// ```
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Sets how many of the cells beside a diagonal step must not be barriers. The default is one.
    pub fn corners(self, corners: Corners) -> Self {
        Self { corners, ..self }
    }

    /// Sets whose friction a step pays, or on a walk whose slowdown. The default is the mean.
    ///
    /// Like ledges and links, [`Charge::Entered`] does not go with [`Moves::Any`].
    ///
    /// ```
    /// use gridford::{Charge, Cost, Grid, Rule};
    ///
    /// let friction = Grid::new(1, 3, vec![9, 2, 4])?;
    /// let route = Cost::new(&friction).charge(Charge::Entered).route((0, 0), (0, 2))?;
    /// assert_eq!(route.value(), Some(6.0));
    /// # Ok::<(), gridford::Error>(())
    /// ```
    pub fn charge(self, charge: Charge) -> Self {
        Self { charge, ..self }
    }

    /// Joins the left and right sides.
    pub fn wrap(self, wrap: bool) -> Self {
        Self { grid: self.grid.wrapped(wrap), ..self }
    }

    /// Reads the grid as heights. Unless another [model](Cost::model) is chosen, a step then costs its seconds at
    /// Tobler's hiking speed, which is `6 * exp(-3.5 * abs(slope + 0.05))` km/h. The grid needs a
    /// [`Spacing`](crate::Spacing).
    pub fn walk(self, walk: bool) -> Self {
        match (walk, self.is_a_walk()) {
            (true, true) => self,
            (true, false) => self.model(SlopeModel::default()),
            (false, _) => Self { slope_model: None, ..self },
        }
    }

    /// Makes it a walk, and sets what a slope costs. Values are then in the model's [unit](SlopeModel::unit).
    ///
    /// ```
    /// use gridford::{Cost, Grid, Rule, SlopeModel, Spacing};
    ///
    /// let hill = Grid::new(1, 2, vec![0, 25])?.with_spacing(&Spacing::metres(100.0, 100.0))?;
    /// let route = Cost::new(&hill).model(SlopeModel::Naismith).route((0, 0), (0, 1))?;
    /// assert_eq!((route.value().map(f64::round), route.ascent()), (Some(222.0), Some(25.0)));
    /// # Ok::<(), gridford::Error>(())
    /// ```
    pub fn model(self, model: SlopeModel) -> Self {
        Self { slope_model: Some(Walker::new(model, self.speed)), ..self }
    }

    /// Sets the metres a second on the flat, for a walk that is timed in seconds. Other slopes keep their proportion.
    pub fn speed(self, speed: f64) -> Self {
        let slope_model = self.slope_model.map(|walker| Walker::new(walker.model, Some(speed)));
        Self { slope_model, speed: Some(speed), ..self }
    }

    /// Sets the metres in one unit of height, for a walk. The default is 1.
    pub fn height_unit_metres(self, metres: f64) -> Self {
        Self { height_unit: metres, ..self }
    }

    /// Sets the steepest step of a walk, and the steepest face that it can cross, in degrees. The default is 45, and
    /// 90 lifts the limit.
    ///
    /// A wall or a trench one cell thick holds at any angle. The foot of a cliff and a narrow valley stay open.
    ///
    /// ```
    /// use gridford::{Cost, Grid, Rule, Spacing};
    ///
    /// let wall = Grid::new(1, 3, vec![0, 12, 0])?.with_spacing(&Spacing::metres(10.0, 10.0))?;
    /// let walk = Cost::new(&wall).walk(true);
    /// assert!(!walk.route((0, 0), (0, 2))?.is_reachable());
    /// assert!(walk.max_slope(55.0).route((0, 0), (0, 2))?.is_reachable());
    /// # Ok::<(), gridford::Error>(())
    /// ```
    pub fn max_slope(self, degrees: f64) -> Self {
        let slope = libm::tan(degrees.to_radians()) * (1.0 + SLOPE_ROUNDING);
        Self { max_degrees: degrees, max_slope: if degrees < 90.0 { slope } else { f64::INFINITY }, ..self }
    }

    /// Multiplies each step of a walk by the mean of this grid, in which NoData and infinity are barriers.
    pub fn slowdown(self, slowdown: &'g Grid<'g>) -> Self {
        Self { slowdown: Some(Layer { spec: &SLOWDOWN, grid: slowdown }), ..self }
    }

    /// Takes every step backwards, so that a cell's value is the cost of travelling from it to a start.
    ///
    /// That differs on a walk, under [`Charge::Entered`], at ledges, and with links that lead one way.
    pub fn reverse(self, reverse: bool) -> Self {
        Self { reverse, ..self }
    }

    /// Sets whether a single journey is steered towards its goal, by A* or jump points. It is, by default.
    pub fn heuristic(self, heuristic: bool) -> Self {
        Self { heuristic, ..self }
    }

    pub(crate) fn is_a_walk(&self) -> bool {
        self.slope_model.is_some()
    }

    /// The first option, if any, that adds to the steps between neighbours, limits them, or prices them otherwise.
    pub(crate) fn further_option(&self) -> Option<&'static str> {
        let options = [
            ("links", !self.links.is_empty()),
            ("heights", self.ledges.limited().is_some()),
            ("charge", self.charge != Charge::Mean),
        ];
        options.into_iter().find(|option| option.1).map(|option| option.0)
    }

    /// What a step's length or time is multiplied by in a cell, or `None` at a barrier.
    pub(crate) fn friction(&self, cell: Cell) -> Option<f64> {
        let value = self.grid.get(cell)?;
        let friction = match self.slowdown {
            Some(slowdown) => slowdown.get(cell),
            None if self.is_a_walk() => 1.0,
            None => value,
        };
        friction.is_finite().then_some(friction)
    }

    /// What a stretch costs at a friction of 1: its length, or on a walk what its slope makes of that.
    pub(super) fn span(&self, length: f64, slope: f64) -> f64 {
        let slope = if self.reverse { -slope } else { slope };
        self.slope_model.as_ref().map_or(length, |model| model.of_step(length, slope))
    }

    /// How much higher `to` is than `from`, in the unit of the heights. It is 0 unless this is a walk.
    pub(super) fn rise(&self, from: Cell, to: Cell) -> Option<f64> {
        Some(if self.is_a_walk() { self.grid.get(to)? - self.grid.get(from)? } else { 0.0 })
    }

    /// A step's `span` times the mean friction of the cells that it touches, unless a barrier stops it.
    fn mean_price(&self, a: Cell, b: Cell, (down, right): Offset, span: f64) -> Option<f64> {
        let friction_at = |offset| self.friction(self.shape().shifted(a, offset)?);
        let ends = self.friction(a)? + self.friction(b)?;
        match (down.abs(), right.abs()) {
            (1, 2) => Some(
                (ends + (friction_at((0, right / 2))? + friction_at((down, right / 2))?)) * (0.25 * span),
            ),
            (2, 1) => {
                Some((ends + (friction_at((down / 2, 0))? + friction_at((down / 2, right))?)) * (0.25 * span))
            }
            (1, 1) => {
                let open = [(down, 0), (0, right)].into_iter().filter_map(friction_at).count();
                let needed = match self.corners {
                    Corners::Any => 0,
                    Corners::One => 1,
                    Corners::Both => 2,
                };
                (open >= needed).then_some(ends * (0.5 * span))
            }
            _ => Some(ends * (0.5 * span)),
        }
    }

    /// Where a move ends and what it costs, if it can be made.
    pub(crate) fn step(&self, from: Cell, offset: Offset) -> Option<(Cell, f64)> {
        let to = self.shape().shifted(from, offset)?;
        let length = self.grid.lengths().of_step(from, offset)?;
        let span = self.span(length, self.rise(from, to)? * self.height_unit / length);
        let mut price = self.mean_price(from, to, offset, span)?;
        let [left, entered] = if self.reverse { [to, from] } else { [from, to] };
        if self.charge == Charge::Entered && price.is_finite() {
            price = self.friction(entered)? * span;
        }
        let is_gentle =
            || !self.limits_slopes() || self.steepness(from, offset).is_some_and(|it| it <= self.max_slope);
        (price.is_finite() && self.ledges.allow(left, entered) && is_gentle()).then_some((to, price))
    }

    /// The value after a move from a cell that has `value`, if the move can be made.
    pub(crate) fn arrival(&self, from: Cell, offset: Offset, value: f64) -> Option<f64> {
        self.step(from, offset).map(|(_, price)| (value + self.toll(from, offset)) + price)
    }

    fn validate_speed(&self, speed: f64) -> Result<(), Error> {
        refuse_bad_speed(speed)?;
        match self.slope_model.as_ref().filter(|walker| walker.model.unit() == WalkUnit::Seconds) {
            None => bad_option("speed", "applies only to a walk that is timed in seconds"),
            Some(walker) if !walker.model.per_metre(0.0).is_normal() => {
                bad_option("speed", "is that on the flat, where the model has none to scale")
            }
            // Any length times such a factor is finite and more than 0.
            Some(walker) if (1e-100..1e100).contains(&walker.factor) => Ok(()),
            Some(_) => bad_option("speed", format!("cannot be {speed:e} metres a second")),
        }
    }

    fn validate_walk(&self) -> Result<(), Error> {
        if self.grid.cell_size().is_none() {
            return Err(Error::NoCellSize { option: "walk" });
        }
        if !(self.height_unit.is_finite() && self.height_unit > 0.0) {
            return bad_option(
                "height_unit",
                format!("must be more than 0 metres, not {}", self.height_unit),
            );
        }
        if !(0.0..=90.0).contains(&self.max_degrees) {
            return bad_option(
                "max_slope",
                format!("must be from 0 to 90 degrees, not {}", self.max_degrees),
            );
        }
        refuse_infinite_heights(&self.grid)?;
        self.slowdown.map_or(Ok(()), |slowdown| slowdown.validate(self.shape()))
    }
}

impl RuleSpec for Cost<'_> {
    fn grid(&self) -> &Grid<'_> {
        &self.grid
    }

    fn neighbours(&self) -> Moves {
        self.moves
    }

    fn kept_distance(&self) -> f64 {
        self.clearance
    }

    fn validate(&self) -> Result<(), Error> {
        self.speed.map_or(Ok(()), |speed| self.validate_speed(speed))?;
        self.ledges.validate(self.shape())?;
        self.links.validate(self.shape())?;
        if let Some(option) = self.further_option().filter(|_| self.moves == Moves::Any) {
            return bad_option(option, "needs steps from cell to cell, so 4, 8 or 16 moves");
        }
        if self.grid.holds_booleans() || self.slowdown.is_some_and(|layer| layer.grid.holds_booleans()) {
            return bad_option(
                "friction",
                "cannot be booleans, since false would be free; Grid::reclassed gives each a cost",
            );
        }
        match (self.is_a_walk(), self.slowdown) {
            (true, _) => self.validate_walk(),
            (false, Some(_)) => bad_option("slowdown", "applies to a walk only"),
            (false, None) if self.grid.value_range().least >= 0.0 => Ok(()),
            (false, None) => {
                self.grid.refuse_values(None, |friction| friction < 0.0, "a friction cannot be negative")
            }
        }
    }

    fn obstacle(&self, cell: usize) -> Option<Obstacle> {
        let barrier = || self.friction(self.shape().cell(cell)).is_none().then_some(Obstacle::Barrier);
        let is_on_a_face = || self.limits_slopes() && self.face(self.shape().cell(cell)) > self.max_slope;
        self.grid.obstacle(cell).or_else(barrier).or_else(|| is_on_a_face().then_some(Obstacle::TooSteep))
    }

    fn reversed(&self) -> Option<Self> {
        Some(self.clone().reverse(!self.reverse))
    }

    fn symmetry(&self) -> Symmetry {
        match self.moves {
            _ if self.is_a_walk() || self.charge == Charge::Entered => Symmetry::Directed,
            _ if !(self.ledges.are_alike_both_ways() && self.links.are_alike_both_ways()) => {
                Symmetry::Directed
            }
            Moves::Any => Symmetry::Rough,
            _ => Symmetry::Exact,
        }
    }

    fn definition(&self) -> impl Definition {
        self.clone()
    }
}

impl Definition for Cost<'_> {
    fn shape(&self) -> Shape {
        self.grid.shape()
    }

    fn tolerance(&self) -> f64 {
        SUM_ROUNDING
    }

    fn start(&self, cell: usize) -> Option<Arrival> {
        self.obstacle(cell).is_none().then_some((cell, 0.0))
    }

    fn steps(&self, (cell, cost): Arrival, mut visit: impl FnMut(Arrival)) {
        let shape = self.shape();
        let here = shape.cell(cell);
        for &offset in self.moves.offsets() {
            if let Some((next, reached)) = shape.shifted(here, offset).zip(self.arrival(here, offset, cost)) {
                visit((shape.index(next), reached));
            }
        }
        for way in self.links.from(here, self.reverse) {
            if self.obstacle(shape.index(way.to)).is_none() {
                visit((shape.index(way.to), cost + way.cost));
            }
        }
    }
}
