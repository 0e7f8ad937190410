//! The rule `jump`: the fewest jumps over gaps.

use std::sync::Arc;

use super::refusals::refuse_moves_of_cost;
use super::{Arrival, Definition, Ground, Ledges, Links, RuleSpec, Symmetry, Walls};
use crate::cell::{Cell, Offset, Shape};
use crate::error::{Error, Obstacle, bad_option};
use crate::grid::{Grid, Moves};
use crate::place::Places;

/// The fewest jumps from ground to ground.
///
/// Walking to a neighbouring ground cell is free. A jump goes over anything but [walls](Jump::walls), NoData too, and
/// counts 1. Of the routes with the fewest jumps, the one that is given walks the fewest steps in all. The field is `i32`.
///
/// ```
/// use gridford::{Grid, Jump, Rule};
///
/// let ground = Grid::new(1, 5, vec![1, 1, 0, 0, 1])?;
/// assert_eq!(Jump::new(&ground).route((0, 0), (0, 4))?.value(), None);
/// assert_eq!(Jump::new(&ground).gap(2).route((0, 0), (0, 4))?.value(), Some(1.0));
/// # Ok::<(), gridford::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Jump<'g> {
    pub(crate) grid: Grid<'g>,
    pub(crate) avoid: Places,
    pub(crate) clearance: f64,
    pub(crate) ground: Ground,
    pub(crate) gap: JumpGap,
    pub(crate) reach: Reach,
    pub(crate) moves: Moves,
    pub(crate) wall_places: Places,
    /// Their cells, once the rule is prepared.
    pub(crate) walls: Option<Arc<Walls>>,
    pub(crate) ledges: Ledges<'g>,
    pub(crate) links: Links,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum JumpGap {
    Cells(usize),
    Metres(f64),
}

/// A gap in metres is widened by this share, since three cells of 0.1 m come to more than 0.3 m in binary.
pub(super) const ROUNDING: f64 = 1e-9;

/// The most that all links may cost together. With a jump from each cell as well, no count then overflows.
const MOST_FOR_ALL_LINKS: f64 = 1e8;

/// The shape of a jump's range, for a change of `dr` rows and `dc` columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reach {
    /// `|dr| + |dc| <= gap + 1`
    Diamond,
    /// `dr² + dc² <= (gap + 1)²`
    Disc,
    /// `max(|dr|, |dc|) <= gap + 1`
    Square,
    /// As the diamond, but along a row or a column only.
    Line,
}

impl<'g> Jump<'g> {
    /// The rule where every cell but 0 is ground, with a gap of 1, a diamond's reach and four moves.
    pub fn new(grid: &'g Grid<'g>) -> Self {
        Self {
            grid: grid.view(),
            avoid: Places::none(),
            clearance: 0.0,
            ground: Ground::Except(0.0),
            gap: JumpGap::Cells(1),
            reach: Reach::Diamond,
            moves: Moves::Four,
            wall_places: Places::none(),
            walls: None,
            ledges: Ledges::default(),
            links: Links::default(),
        }
    }

    /// Sets how many cells a straight jump clears.
    pub fn gap(self, gap: usize) -> Self {
        Self { gap: JumpGap::Cells(gap), ..self }
    }

    /// Sets the gap as the greatest distance between two cells' nearest edges, in place of a gap and a reach.
    ///
    /// The grid needs a [`Spacing`](crate::Spacing). Where cells vary, each gap is measured where it lies.
    pub fn gap_metres(self, metres: f64) -> Self {
        Self { gap: JumpGap::Metres(metres * (1.0 + ROUNDING)), ..self }
    }

    /// Sets the shape of a jump's range.
    pub fn reach(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    /// Sets which values are ground.
    pub fn ground(self, ground: Ground) -> Self {
        Self { ground: ground.rounded_for(&self.grid), ..self }
    }

    /// Sets the neighbours that can be walked to.
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Sets cells that cannot be stood on, and that no jump passes.
    ///
    /// The straight line between a jump's two centres may not enter a wall, or squeeze between two that touch at a
    /// corner. Nor may a diagonal step of walking.
    ///
    /// ```
    /// use gridford::{Grid, Jump, Link, Rule};
    ///
    /// let ground = Grid::new(1, 5, vec![1, 1, 0, 1, 1])?;
    /// let sealed = Jump::new(&ground).walls((0, 2));
    /// assert!(!sealed.route((0, 0), (0, 4))?.is_reachable());
    /// let portal = Link::new((0, 1), (0, 4)).cost(0.0);
    /// assert_eq!(sealed.links([portal]).route((0, 0), (0, 4))?.value(), Some(0.0));
    /// # Ok::<(), gridford::Error>(())
    /// ```
    pub fn walls(self, walls: impl Into<Places>) -> Self {
        Self { wall_places: walls.into(), ..self }
    }

    /// Whether a cell is ground.
    pub fn is_ground(&self, cell: impl Into<Cell>) -> bool {
        self.grid.get(cell).is_some_and(|value| self.ground.contains(value))
    }

    pub(crate) fn jumps_over_anything(&self) -> bool {
        self.walls.is_none() && self.ledges.limited().is_none()
    }

    /// Whether walls and ledges allow a step or a jump.
    pub(crate) fn is_clear(&self, from: Cell, to: Cell) -> bool {
        self.ledges.allow(from, to) && self.walls.as_ref().is_none_or(|walls| walls.leave_clear(from, to))
    }

    /// It does not ask whether the two are ground.
    pub(crate) fn can_jump(&self, from: Cell, to: Cell) -> bool {
        from != to && self.reaches(from, to) && self.is_clear(from, to)
    }

    fn validate_links(&self) -> Result<(), Error> {
        self.links.validate(self.grid.shape())?;
        if let Some(link) = self.links.all().iter().find(|link| link.cost.fract() != 0.0) {
            let (from, to, cost) = (link.from, link.to, link.cost);
            return bad_option(
                "links",
                format!("has one from {from} to {to} that costs {cost}, but jumps are whole"),
            );
        }
        if self.links.all().iter().map(|link| link.cost).sum::<f64>() > MOST_FOR_ALL_LINKS {
            return bad_option("links", format!("may cost at most {MOST_FOR_ALL_LINKS} jumps in all"));
        }
        Ok(())
    }

    /// The definition without its jumps.
    pub(crate) fn walks(&self) -> impl Definition {
        JumpSteps { rule: self, jumps: false }
    }
}

pub(super) fn offset_between(from: Cell, to: Cell) -> Offset {
    (to.row as isize - from.row as isize, to.col as isize - from.col as isize)
}

impl RuleSpec for Jump<'_> {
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
        self.ledges.validate(self.grid.shape())?;
        self.validate_links()?;
        match self.gap {
            JumpGap::Metres(_) if self.grid.cell_size().is_none() => Err(Error::NoCellSize { option: "gap" }),
            JumpGap::Metres(gap) if gap.is_nan() || gap < 0.0 => {
                bad_option("gap", "must be 0 metres or more")
            }
            _ => refuse_moves_of_cost(self.moves),
        }
    }

    fn obstacle(&self, cell: usize) -> Option<Obstacle> {
        if self.walls.as_ref().is_some_and(|walls| walls.holds(self.grid.shape().cell(cell))) {
            return Some(Obstacle::Wall);
        }
        let is_ground = self.ground.contains(self.grid.value(cell));
        (!is_ground).then(|| self.grid.obstacle(cell).unwrap_or(Obstacle::NotGround))
    }

    fn symmetry(&self) -> Symmetry {
        let is_alike = self.ledges.are_alike_both_ways() && self.links.are_alike_both_ways();
        if is_alike { Symmetry::Exact } else { Symmetry::Directed }
    }

    fn definition(&self) -> impl Definition {
        JumpSteps { rule: self, jumps: true }
    }
}

struct JumpSteps<'r> {
    rule: &'r Jump<'r>,
    jumps: bool,
}

impl Definition for JumpSteps<'_> {
    fn shape(&self) -> Shape {
        self.rule.grid.shape()
    }

    fn start(&self, cell: usize) -> Option<Arrival> {
        self.rule.obstacle(cell).is_none().then_some((cell, 0.0))
    }

    fn steps(&self, (cell, jumps): Arrival, mut visit: impl FnMut(Arrival)) {
        let (rule, shape) = (self.rule, self.shape());
        let (here, is_ground) = (shape.cell(cell), |cell: Cell| rule.obstacle(shape.index(cell)).is_none());
        let neighbours = rule.moves.offsets().iter().filter_map(|&offset| shape.shifted(here, offset));
        for next in neighbours.filter(|&next| is_ground(next) && rule.is_clear(here, next)) {
            visit((shape.index(next), jumps));
        }
        for way in rule.links.from(here, false).filter(|way| is_ground(way.to)) {
            visit((shape.index(way.to), jumps + way.cost));
        }
        if self.jumps {
            rule.each_near(here, |to| {
                if is_ground(to) && rule.can_jump(here, to) {
                    visit((shape.index(to), jumps + 1.0));
                }
            });
        }
    }

    /// Tests the one offset, since a wide gap has too many to list at each step of a route.
    fn step_to(&self, (from, jumps): Arrival, cell: usize, value: f64) -> Option<usize> {
        let (a, b) = (self.shape().cell(from), self.shape().cell(cell));
        let is_a_move = self.rule.moves.offsets().contains(&offset_between(a, b));
        let walked = value == jumps && is_a_move && self.rule.is_clear(a, b);
        let linked = self.rule.links.costs(a, b, false).any(|cost| value == jumps + cost);
        let jumped = self.jumps && value == jumps + 1.0 && self.rule.can_jump(a, b);
        ((walked || jumped || linked) && self.rule.obstacle(cell).is_none()).then_some(cell)
    }
}
