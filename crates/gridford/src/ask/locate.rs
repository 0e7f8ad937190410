//! Turns places into cells that can be stood on.

use super::edge;
use crate::answer::Snap;
use crate::cell::Cell;
use crate::error::{Error, Obstacle};
use crate::place::{Place, Places, Role};
use crate::rules::Terms;

/// Finds places on a rule's grid, which must not be empty.
pub(super) struct Locator<'r, R> {
    rule: &'r R,
    snap: bool,
    snaps: Vec<Snap>,
}

impl<'r, R: Terms> Locator<'r, R> {
    pub fn new(rule: &'r R, snap: bool) -> Self {
        Self { rule, snap, snaps: Vec::new() }
    }

    pub fn into_snaps(self) -> Vec<Snap> {
        self.snaps
    }

    /// The cells of `places`, in the order given. There is at least one.
    pub fn cells(&mut self, places: &Places, role: Role) -> Result<Vec<usize>, Error> {
        if places.0.is_empty() {
            return Err(Error::NoPlace(role));
        }
        let mut cells = Vec::new();
        for &place in &places.0 {
            cells.extend(self.cells_of(place, role)?);
        }
        Ok(cells)
    }

    fn cells_of(&mut self, place: Place, role: Role) -> Result<Vec<usize>, Error> {
        let shape = self.rule.grid().shape();
        let (cols, cells) = (shape.cols, shape.cells());
        let (last_row, last_col) = (shape.rows as i64 - 1, cols as i64 - 1);
        let mut point = |row, col| self.point(row, col, place, role).map(|index| vec![index]);
        let mut set: Vec<usize> = match place {
            Place::At(row, col) => return point(row, col),
            Place::TopLeft => return point(0, 0),
            Place::TopRight => return point(0, last_col),
            Place::BottomLeft => return point(last_row, 0),
            Place::BottomRight => return point(last_row, last_col),
            Place::Top => (0..cols).collect(),
            Place::Bottom => (cells - cols..cells).collect(),
            Place::Left => (0..cells).step_by(cols).collect(),
            Place::Right => (cols - 1..cells).step_by(cols).collect(),
            Place::Edge => edge::cells(self.rule.grid(), self.rule.neighbours()),
        };
        set.retain(|&index| self.rule.obstacle(index).is_none());
        if set.is_empty() {
            return Err(Error::Unusable { role, place, obstacle: Obstacle::NoUsableCell, nearest: None });
        }
        Ok(set)
    }

    fn point(&mut self, row: i64, col: i64, place: Place, role: Role) -> Result<usize, Error> {
        let shape = self.rule.grid().shape();
        let inside = (0..shape.rows as i64).contains(&row) && (0..shape.cols as i64).contains(&col);
        let obstacle = if inside {
            let index = shape.index(Cell { row: row as usize, col: col as usize });
            match self.rule.obstacle(index) {
                Some(obstacle) => obstacle,
                None => return Ok(index),
            }
        } else {
            Obstacle::Outside
        };
        match self.nearest_usable(row, col) {
            Some(cell) if self.snap => {
                self.snaps.push(Snap { role, place, cell });
                Ok(shape.index(cell))
            }
            nearest => Err(Error::Unusable { role, place, obstacle, nearest }),
        }
    }

    /// The usable cell nearest in a straight line. Among equals it is the first in reading order.
    fn nearest_usable(&self, row: i64, col: i64) -> Option<Cell> {
        let shape = self.rule.grid().shape();
        let squared = |from: i64, to: usize| u128::from(from.abs_diff(to as i64)).pow(2);
        let mut best: Option<(u128, Cell)> = None;
        for near_row in outwards(row, shape.rows) {
            let cells = outwards(col, shape.cols).map(|col| Cell { row: near_row, col });
            let found = cells
                .map(|cell| (squared(row, cell.row) + squared(col, cell.col), cell))
                .take_while(|&candidate| best.is_none_or(|best| candidate < best))
                .find(|&(_, cell)| self.rule.obstacle(shape.index(cell)).is_none());
            best = found.or(best);
            if best.is_some_and(|(distance, _)| distance < squared(row, near_row)) {
                break;
            }
        }
        best.map(|(_, cell)| cell)
    }
}

/// The numbers `0..count` by their distance from `centre`, the lower of two equals first.
fn outwards(centre: i64, count: usize) -> impl Iterator<Item = usize> {
    let centre = centre.clamp(0, count as i64 - 1) as usize;
    let pairs = (1..count).flat_map(move |away| [centre.wrapping_sub(away), centre + away]);
    std::iter::once(centre).chain(pairs.filter(move |&number| number < count))
}
