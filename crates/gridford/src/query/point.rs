//! Whether a start or goal stays, is moved or is refused. Grids in memory and in chunks both ask this.

use crate::answer::Snap;
use crate::cell::Cell;
use crate::error::{Error, Obstacle};
use crate::place::{Place, Role};
use crate::runtime::soft::Grow;

/// A place that is one cell.
pub struct PointPlace<'p> {
    place: &'p Place,
    role: Role,
    /// Its row and column, which may lie outside the grid.
    point: (i64, i64),
    size: (usize, usize),
}

impl<'p> PointPlace<'p> {
    /// On a grid of this size. It is `None` for a set of cells.
    pub fn new(place: &'p Place, role: Role, size: (usize, usize)) -> Option<Self> {
        Some(Self { place, role, point: place.cell_in(size.0, size.1)?, size })
    }

    /// Its own cell, unless that is outside the grid.
    pub fn cell(&self) -> Option<Cell> {
        let cell = Cell { row: self.point.0.try_into().ok()?, col: self.point.1.try_into().ok()? };
        (cell.row < self.size.0 && cell.col < self.size.1).then_some(cell)
    }

    /// The same for a place to avoid, which is never moved.
    pub fn avoided(&self) -> Result<Cell, Error> {
        self.cell().ok_or_else(|| self.refusal(Obstacle::Outside, None))
    }

    /// Its own cell if that has no `obstacle`. Otherwise, if there are `snaps` to add to, the `nearest` usable one.
    pub fn stand<E: From<Error>>(
        &self,
        snaps: Option<&mut Vec<Snap>>,
        obstacle: impl FnOnce(Cell) -> Option<Obstacle>,
        nearest: impl FnOnce((i64, i64)) -> Result<Option<Cell>, E>,
    ) -> Result<Cell, E> {
        let obstacle = match self.cell().map(|cell| (cell, obstacle(cell))) {
            Some((cell, None)) => return Ok(cell),
            Some((_, Some(obstacle))) => obstacle,
            None => Obstacle::Outside,
        };
        match (nearest(self.point)?, snaps) {
            (Some(cell), Some(snaps)) => {
                snaps.soft_push(Snap { role: self.role, place: self.place.clone(), cell });
                Ok(cell)
            }
            (nearest, _) => Err(self.refusal(obstacle, nearest).into()),
        }
    }

    fn refusal(&self, obstacle: Obstacle, nearest: Option<Cell>) -> Error {
        Error::Unusable { role: self.role, place: self.place.clone(), obstacle, nearest }
    }
}

/// The refusal of a set of cells, none of which can be stood on.
pub fn no_usable_cell(place: &Place, role: Role) -> Error {
    Error::Unusable { role, place: place.clone(), obstacle: Obstacle::NoUsableCell, nearest: None }
}
