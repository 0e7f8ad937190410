//! The rule `teleport`: the fewest teleports.

use super::{Arrival, Definition, RuleSpec};
use crate::cell::Shape;
use crate::error::Error;
use crate::grid::{Grid, Moves};
use crate::place::Places;
use crate::runtime::soft::Grow;

/// The fewest teleports through a room in which each cell's number says where it leads.
///
/// A number that leads nowhere is a dead end. The field is `i32`.
///
/// ```
/// use gridford::{Grid, Place, Rule, Teleport};
///
/// // 3 leads to row 1, column 3 counted from one. That holds 6, which leads to row 2, column 3.
/// let room = Grid::new(2, 3, vec![3, 1, 6, 1, 1, 1])?;
/// let route = Teleport::new(&room).route(Place::TopLeft, Place::BottomRight)?;
/// assert_eq!(route.value(), Some(2.0));
/// # Ok::<(), gridford::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Teleport<'g> {
    pub(crate) grid: Grid<'g>,
    pub(crate) avoid: Places,
    pub(crate) leads: Leads,
}

/// Where a cell's number leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Leads {
    /// `x` leads to every cell with `(row + 1) * (col + 1) == x`.
    Factor,
    /// `k > 0` leads exactly `k` cells up, down, left or right.
    Step,
}

impl<'g> Teleport<'g> {
    /// The rule over a grid of whole numbers, with [`Leads::Factor`].
    pub fn new(room: &'g Grid<'g>) -> Self {
        Self { grid: room.view(), avoid: Places::none(), leads: Leads::Factor }
    }

    /// Sets where a number leads.
    pub fn leads(self, leads: Leads) -> Self {
        Self { leads, ..self }
    }
}

impl RuleSpec for Teleport<'_> {
    fn grid(&self) -> &Grid<'_> {
        &self.grid
    }

    fn neighbours(&self) -> Moves {
        Moves::Four
    }

    fn validate(&self) -> Result<(), Error> {
        if self.grid.is_integral() {
            return Ok(());
        }
        self.grid.refuse_values(None, |value| value.fract() != 0.0, "a teleport needs a whole number")
    }

    fn definition(&self) -> impl Definition {
        let shape = self.grid.shape();
        let with_product = |index: usize| {
            let cell = shape.cell(index);
            (((cell.row + 1) * (cell.col + 1)) as u32, index as u32)
        };
        let mut by_product = Vec::new();
        if self.leads == Leads::Factor {
            by_product.soft_extend((0..shape.cells()).map(with_product));
            by_product.sort_unstable();
        }
        TeleportSteps { rule: self, by_product }
    }
}

struct TeleportSteps<'r> {
    rule: &'r Teleport<'r>,
    /// Each cell's product and index, sorted.
    by_product: Vec<(u32, u32)>,
}

impl Definition for TeleportSteps<'_> {
    fn shape(&self) -> Shape {
        self.rule.grid.shape()
    }

    fn start(&self, cell: usize) -> Option<Arrival> {
        self.rule.obstacle(cell).is_none().then_some((cell, 0.0))
    }

    fn steps(&self, (cell, teleports): Arrival, mut visit: impl FnMut(Arrival)) {
        let number = self.rule.grid.value(cell);
        let arrive = |next: usize| {
            if self.rule.obstacle(next).is_none() {
                visit((next, teleports + 1.0));
            }
        };
        match self.rule.leads {
            Leads::Factor => {
                let first = self.by_product.partition_point(|&(product, _)| f64::from(product) < number);
                let group = self.by_product[first..].iter().take_while(|entry| f64::from(entry.0) == number);
                group.map(|&(_, next)| next as usize).for_each(arrive);
            }
            Leads::Step if number > 0.0 => {
                let k = number as isize;
                self.shape().around(cell, &[(-k, 0), (k, 0), (0, -k), (0, k)]).for_each(arrive);
            }
            Leads::Step => {}
        }
    }
}
