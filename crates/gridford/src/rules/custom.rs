//! The rule `custom`: steps of the user's own.

use std::fmt;
use std::sync::Arc;

use super::{Arrival, Definition, Links, RuleSpec};
use crate::cell::{Cell, Offset, Shape};
use crate::error::{Error, bad_option};
use crate::grid::{Grid, Moves};
use crate::link::Link;
use crate::place::Places;
use crate::runtime::interrupt;

/// The best route by steps of your own, which come from grids of their costs, from a closure, or from links.
///
/// A start has the value 0. No cost may be negative, and infinity or NoData forbids a step. A step off the grid does
/// not exist. The field is `f64`. Of equal routes, it gives one with the fewest steps.
///
/// ```
/// use gridford::{Custom, Grid, Rule};
///
/// // One can go right or down, and pays for the cell that one leaves.
/// let tolls = Grid::new(2, 3, vec![1, 9, 1, 2, 2, 1])?;
/// let rule = Custom::new(&tolls).step((0, 1), &tolls).step((1, 0), &tolls);
/// assert_eq!(rule.route((0, 0), (1, 2))?.value(), Some(5.0));
/// assert!(!rule.route((1, 2), (0, 0))?.is_reachable());
/// # Ok::<(), gridford::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Custom<'g> {
    pub(crate) grid: Grid<'g>,
    pub(crate) avoid: Places,
    /// Each move, with its cost from each cell.
    pub(crate) moves: Vec<(Offset, &'g Grid<'g>)>,
    pub(crate) closures: Vec<StepClosure<'g>>,
    pub(crate) links: Links,
    pub(crate) combine: Combine,
}

/// How the costs of a route's steps make its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Combine {
    /// Their sum.
    Sum,
    /// The greatest of them.
    Max,
}

type VisitSteps<'g> = dyn Fn(Cell, &mut dyn FnMut(Cell, f64)) + Send + Sync + 'g;

/// Tells the end and the cost of each step from a cell.
#[derive(Clone)]
pub(crate) struct StepClosure<'g>(pub Arc<VisitSteps<'g>>);

impl fmt::Debug for StepClosure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a closure")
    }
}

impl<'g> Custom<'g> {
    /// The rule, as yet with no steps, on the cells of a grid. Its NoData cannot be stood on, and its other values do
    /// not matter.
    pub fn new(cells: &'g Grid<'g>) -> Self {
        Self {
            grid: cells.view(),
            avoid: Places::none(),
            moves: Vec::new(),
            closures: Vec::new(),
            links: Links::default(),
            combine: Combine::Sum,
        }
    }

    /// Adds the move by so many rows down and columns right. `costs` holds what it costs *from* each cell.
    pub fn step(mut self, (down, right): (isize, isize), costs: &'g Grid<'g>) -> Self {
        self.moves.push(((down, right), costs));
        self
    }

    /// Adds the steps that a closure lists for each cell: where each ends, and what it costs.
    ///
    /// It is asked about every cell that can be stood on, more than once, and must always say the same.
    ///
    /// ```
    /// use gridford::{Cell, Custom, Grid, Rule};
    ///
    /// let board = Grid::new(8, 8, vec![true; 64])?;
    /// let leaps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    /// let knight = Custom::new(&board).steps_from(|Cell { row, col }| {
    ///     leaps.map(|(down, right)| ((row.wrapping_add_signed(down), col.wrapping_add_signed(right)), 1.0))
    /// });
    /// assert_eq!(knight.route((0, 0), (7, 7))?.value(), Some(6.0));
    /// # Ok::<(), gridford::Error>(())
    /// ```
    pub fn steps_from<C: Into<Cell>, I: IntoIterator<Item = (C, f64)>>(
        mut self,
        steps: impl Fn(Cell) -> I + Send + Sync + 'g,
    ) -> Self {
        self.closures.push(StepClosure(Arc::new(move |from, visit| {
            steps(from).into_iter().for_each(|(to, cost)| visit(to.into(), cost));
        })));
        self
    }

    /// Sets further steps, each between two cells. One with an end that cannot be stood on is closed.
    pub fn links(self, links: impl IntoIterator<Item = Link>) -> Self {
        Self { links: Links::new(links), ..self }
    }

    /// Sets how the costs of steps make a value. The default is their sum.
    pub fn combine(self, combine: Combine) -> Self {
        Self { combine, ..self }
    }

    fn validate_move(&self, (down, right): Offset, costs: &Grid) -> Result<(), Error> {
        self.grid
            .shape()
            .must_match(costs.shape(), format_args!("the grid of the move ({down}, {right})"))?;
        // The grid keeps its range, so a second call reads no cell.
        let negative = (costs.is_signed() && costs.value_range().least < 0.0).then(|| costs.first_negative());
        let problem = match negative.flatten() {
            Some((cell, cost)) => format!("costs {cost} from cell {cell}, but a cost cannot be negative"),
            None if costs.holds_booleans() => "holds booleans, which are no costs".into(),
            None => return Ok(()),
        };
        bad_option("steps", format!("has a move ({down}, {right}) that {problem}"))
    }

    fn validate_closure(&self, closure: &StepClosure) -> Result<(), Error> {
        let (shape, mut negative) = (self.grid.shape(), None);
        for index in (0..shape.cells()).filter(|&index| self.obstacle(index).is_none()) {
            interrupt::poll_at(index);
            let from = shape.cell(index);
            closure.0(from, &mut |to, cost| {
                if cost < 0.0 && shape.contains(to) {
                    negative = Some((to, cost));
                }
            });
            if let Some((to, cost)) = negative {
                let problem = format!("gives {cost} from {from} to {to}, but a cost cannot be negative");
                return bad_option("steps_from", problem);
            }
        }
        Ok(())
    }
}

impl RuleSpec for Custom<'_> {
    fn grid(&self) -> &Grid<'_> {
        &self.grid
    }

    fn neighbours(&self) -> Moves {
        Moves::Four
    }

    fn validate(&self) -> Result<(), Error> {
        self.moves.iter().try_for_each(|&(offset, costs)| self.validate_move(offset, costs))?;
        self.links.validate(self.grid.shape())?;
        self.closures.iter().try_for_each(|closure| self.validate_closure(closure))
    }

    fn definition(&self) -> impl Definition {
        self.clone()
    }
}

impl Definition for Custom<'_> {
    fn shape(&self) -> Shape {
        self.grid.shape()
    }

    fn start(&self, cell: usize) -> Option<Arrival> {
        self.obstacle(cell).is_none().then_some((cell, 0.0))
    }

    fn steps(&self, (cell, value): Arrival, mut visit: impl FnMut(Arrival)) {
        let shape = self.shape();
        let here = shape.cell(cell);
        let mut step = |to: Cell, cost: f64| {
            if cost.is_finite() && shape.contains(to) && self.obstacle(shape.index(to)).is_none() {
                let reached = match self.combine {
                    Combine::Sum => value + cost,
                    Combine::Max if cost > value => cost,
                    Combine::Max => value,
                };
                visit((shape.index(to), reached));
            }
        };
        for &(offset, costs) in &self.moves {
            if let Some((to, cost)) = shape.shifted(here, offset).zip(costs.get(here)) {
                step(to, cost);
            }
        }
        self.closures.iter().for_each(|closure| closure.0(here, &mut step));
        self.links.from(here, false).for_each(|way| step(way.to, way.cost));
    }
}
