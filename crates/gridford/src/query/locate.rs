//! Turns places into cells that can be stood on.

use super::edge;
use super::shore::with_shore;
use super::usable::UsableCells;
use crate::answer::Snap;
use crate::cell::{Cell, Shape};
use crate::error::{Error, Obstacle, bad_option};
use crate::mask::Mask;
use crate::place::{Place, Places, Role};
use crate::rules::{NumberedStart, RuleSpec};
use crate::runtime::interrupt;
use crate::runtime::soft::{self, Grow};

/// The cells of some places, in the order given. There is at least one.
pub(super) struct Located {
    pub cells: Vec<usize>,
    /// For each place, its mask if it is one, and how many of the cells are its own.
    places: Vec<(Option<Mask>, usize)>,
}

impl Located {
    /// Each cell with its place's number, or with its value in a mask. The lowest numbers come first.
    pub fn numbered(&self) -> Result<Vec<NumberedStart>, Error> {
        let mut cells = self.cells.iter();
        let mut numbered = soft::with_capacity(cells.len());
        for (position, (mask, count)) in (0..).zip(&self.places) {
            let (mask, count) = (mask.as_ref(), *count);
            let mut entries = mask.into_iter().flat_map(Mask::entries);
            for &cell in cells.by_ref().take(count) {
                interrupt::poll_at(numbered.len());
                let in_mask = mask.zip(entries.find(|entry| entry.0 == cell));
                let number = in_mask.map_or(Ok(position), |(mask, entry)| number_in(mask, entry))?;
                numbered.push(NumberedStart { number, cell });
            }
        }
        soft::expect(size_of_val(&numbered[..]));
        numbered.sort_by_key(|start| start.number);
        Ok(numbered)
    }
}

fn number_in(mask: &Mask, (cell, value): (usize, f64)) -> Result<i32, Error> {
    if value > 0.0 && f64::from(value as i32) == value {
        return Ok(value as i32);
    }
    let (cell, most) = (mask.shape().cell(cell), i32::MAX);
    bad_option(
        "nearest",
        format!("needs whole numbers from 1 to {most}, but cell {cell} of {mask} holds {value}"),
    )
}

/// All the cells of the places to avoid, whether or not they could be stood on.
pub(super) fn avoided(rule: &impl RuleSpec, places: &Places) -> Result<Vec<usize>, Error> {
    let shape = rule.grid().shape();
    let mut cells = Vec::new();
    for place in places.0.iter().filter(|_| shape.cells() > 0) {
        match PlaceCells::of(place, rule)? {
            PlaceCells::Set(set) => cells.soft_extend(set),
            PlaceCells::Edge => cells.soft_extend(edge::cells(rule.grid(), rule.neighbours(), |_| true)),
            PlaceCells::Point(row, col) => {
                cells.soft_push(index_of(shape, row, col).ok_or_else(|| Error::Unusable {
                    role: Role::Avoid,
                    place: place.clone(),
                    obstacle: Obstacle::Outside,
                    nearest: None,
                })?)
            }
        }
    }
    Ok(cells)
}

/// What a place covers on a grid that is not empty.
enum PlaceCells<'p> {
    Point(i64, i64),
    Edge,
    Set(Box<dyn Iterator<Item = usize> + 'p>),
}

impl<'p> PlaceCells<'p> {
    fn set(cells: impl IntoIterator<Item = usize> + 'p) -> Self {
        let cells = cells.into_iter().enumerate().inspect(|&(seen, _)| interrupt::poll_at(seen));
        Self::Set(Box::new(cells.map(|(_, cell)| cell)))
    }

    fn of(place: &'p Place, rule: &impl RuleSpec) -> Result<Self, Error> {
        let shape = rule.grid().shape();
        let (cols, cells) = (shape.cols, shape.cells());
        Ok(match place {
            Place::Top => Self::set(0..cols),
            Place::Bottom => Self::set(cells - cols..cells),
            Place::Left => Self::set((0..cells).step_by(cols)),
            Place::Right => Self::set((cols - 1..cells).step_by(cols)),
            Place::Edge => Self::Edge,
            Place::Mask(mask) => {
                shape.must_match(mask.shape(), mask)?;
                Self::set(mask.cells())
            }
            point => {
                let (row, col) = point.cell_in(shape.rows, cols).expect("every other place is one cell");
                Self::Point(row, col)
            }
        })
    }
}

fn index_of(shape: Shape, row: i64, col: i64) -> Option<usize> {
    let cell = Cell { row: row.try_into().ok()?, col: col.try_into().ok()? };
    shape.contains(cell).then(|| shape.index(cell))
}

/// Finds starts and goals on a rule's grid, which must not be empty.
pub(super) struct PlaceFinder<'r, R> {
    rule: &'r R,
    usable: &'r UsableCells,
    snap: bool,
    snaps: Vec<Snap>,
}

impl<'r, R: RuleSpec> PlaceFinder<'r, R> {
    pub fn new(rule: &'r R, usable: &'r UsableCells, snap: bool) -> Self {
        Self { rule, usable, snap, snaps: Vec::new() }
    }

    pub fn into_snaps(self) -> Vec<Snap> {
        self.snaps
    }

    pub fn locate(&mut self, places: &Places, role: Role) -> Result<Located, Error> {
        if places.0.is_empty() {
            return Err(Error::NoPlace(role));
        }
        let mut located = Located { cells: Vec::new(), places: Vec::new() };
        for place in &places.0 {
            let before = located.cells.len();
            let mask = self.mask_of(place)?;
            let extent = mask.as_ref().map(|mask| Ok(PlaceCells::set(mask.cells())));
            match extent.unwrap_or_else(|| PlaceCells::of(place, self.rule))? {
                PlaceCells::Point(row, col) => located.cells.soft_push(self.point(row, col, place, role)?),
                PlaceCells::Edge => {
                    let edge = edge::cells(self.rule.grid(), self.rule.neighbours(), |cell| {
                        self.rule.obstacle_as(cell, role).is_none()
                    });
                    if before == 0 { located.cells = edge } else { located.cells.soft_extend(edge) }
                }
                PlaceCells::Set(set) => {
                    located
                        .cells
                        .soft_extend(set.filter(|&cell| self.rule.obstacle_as(cell, role).is_none()));
                }
            }
            if located.cells.len() == before {
                let obstacle = Obstacle::NoUsableCell;
                return Err(Error::Unusable { role, place: place.clone(), obstacle, nearest: None });
            }
            located.places.soft_push((mask, located.cells.len() - before));
        }
        Ok(located)
    }

    fn mask_of(&self, place: &Place) -> Result<Option<Mask>, Error> {
        let (Place::Mask(mask), grid) = (place, self.rule.grid()) else { return Ok(None) };
        grid.shape().must_match(mask.shape(), mask)?;
        let has_shores = self.rule.has_shores() && grid.may_have_gaps();
        Ok(Some(if has_shores { with_shore(mask, grid, self.rule.neighbours()) } else { mask.clone() }))
    }

    fn point(&mut self, row: i64, col: i64, place: &Place, role: Role) -> Result<usize, Error> {
        let shape = self.rule.grid().shape();
        let obstacle =
            match index_of(shape, row, col).map(|index| (index, self.rule.obstacle_as(index, role))) {
                Some((index, None)) => return Ok(index),
                Some((_, Some(obstacle))) => obstacle,
                None => Obstacle::Outside,
            };
        let place = place.clone();
        match self.usable.nearest(self.rule, role, (row, col)) {
            Some(cell) if self.snap => {
                self.snaps.soft_push(Snap { role, place, cell });
                Ok(shape.index(cell))
            }
            nearest => Err(Error::Unusable { role, place, obstacle, nearest }),
        }
    }
}
