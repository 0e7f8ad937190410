//! Turns places into cells that can be stood on.

use std::collections::BTreeMap;

use super::edge;
use super::point::{PointPlace, no_usable_cell};
use super::shore::with_shore;
use super::usable::UsableCells;
use crate::answer::Snap;
use crate::error::{Error, bad_option};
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
    /// The cells of each place. One line or polygon among others may have none.
    pub fn sites(&self) -> Vec<&[usize]> {
        let mut rest = &self.cells[..];
        soft::collect(self.places.iter().map(|place| rest.split_off(..place.1).expect("they were counted")))
    }

    /// Each cell with its place's number, or with its value in a mask. The lowest numbers come first.
    pub fn numbered(&self) -> Result<Vec<NumberedStart>, Error> {
        let mut cells = self.cells.iter();
        let mut numbered = soft::with_capacity(cells.len());
        for (position, (mask, count)) in (0..).zip(&self.places) {
            let (mask, count) = (mask.as_ref().filter(|mask| mask.layer().is_none()), *count);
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

/// All the cells of some places, whether or not they could be stood on. Errors call the places by their `role`.
pub(crate) fn all_cells(rule: &impl RuleSpec, places: &Places, role: Role) -> Result<Vec<usize>, Error> {
    let shape = rule.grid().shape();
    let mut cells = Vec::new();
    for place in places.0.iter().filter(|_| shape.cells() > 0) {
        match PlaceCells::of(place, role, rule)? {
            PlaceCells::Set(set) => cells.soft_extend(set),
            PlaceCells::Edge => cells.soft_extend(edge::cells(rule.grid(), rule.neighbours(), |_| true)),
            PlaceCells::Point(point) => cells.soft_push(shape.index(point.avoided()?)),
        }
    }
    Ok(cells)
}

/// What a place covers on a grid that is not empty.
enum PlaceCells<'p> {
    Point(PointPlace<'p>),
    Edge,
    Set(Box<dyn Iterator<Item = usize> + 'p>),
}

impl<'p> PlaceCells<'p> {
    fn set(cells: impl IntoIterator<Item = usize> + 'p) -> Self {
        let cells = cells.into_iter().enumerate().inspect(|&(seen, _)| interrupt::poll_at(seen));
        Self::Set(Box::new(cells.map(|(_, cell)| cell)))
    }

    fn of(place: &'p Place, role: Role, rule: &impl RuleSpec) -> Result<Self, Error> {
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
            _ => Self::Point(PointPlace::new(place, role, (shape.rows, cols)).expect("all else is one cell")),
        })
    }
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

    /// Another, whose snaps are not reported with those of this one.
    pub fn with_own_snaps(&self) -> Self {
        Self::new(self.rule, self.usable, self.snap)
    }

    pub fn into_snaps(self) -> Vec<Snap> {
        self.snaps
    }

    pub fn locate(&mut self, places: &Places, role: Role) -> Result<Located, Error> {
        if places.0.is_empty() {
            return Err(Error::NoPlace(role));
        }
        let (rule, mut located) = (self.rule, Located { cells: Vec::new(), places: Vec::new() });
        let is_usable = |cell| rule.obstacle_as(cell, role).is_none();
        // For each layer of sites, the first that has cells, until one of them has a usable cell.
        let mut layers = BTreeMap::new();
        for place in &places.0 {
            let before = located.cells.len();
            let mask = self.mask_of(place)?;
            let of_mask = mask.as_ref().map(|mask| Ok(PlaceCells::set(mask.cells())));
            match of_mask.unwrap_or_else(|| PlaceCells::of(place, role, rule))? {
                PlaceCells::Point(point) => located.cells.soft_push(self.point(&point, role)?),
                PlaceCells::Edge => {
                    let edge = edge::cells(rule.grid(), rule.neighbours(), is_usable);
                    if before == 0 { located.cells = edge } else { located.cells.soft_extend(edge) }
                }
                PlaceCells::Set(set) => located.cells.soft_extend(set.filter(|&cell| is_usable(cell))),
            }
            let has_any = located.cells.len() > before;
            if let Place::Mask(site) = place
                && let Some(layer) = site.layer()
            {
                if site.cells().next().is_some() {
                    layers.entry(layer).or_insert(Some(place)).take_if(|_| has_any);
                }
            } else if !has_any {
                return Err(no_usable_cell(place, role));
            }
            located.places.soft_push((mask, located.cells.len() - before));
        }
        let unusable =
            layers.into_values().flatten().next().or(located.cells.is_empty().then(|| &places.0[0]));
        unusable.map_or(Ok(located), |place| Err(no_usable_cell(place, role)))
    }

    fn mask_of(&self, place: &Place) -> Result<Option<Mask>, Error> {
        let (Place::Mask(mask), grid) = (place, self.rule.grid()) else { return Ok(None) };
        grid.shape().must_match(mask.shape(), mask)?;
        let has_shores = self.rule.has_shores() && grid.may_hold_nan();
        Ok(Some(if has_shores { with_shore(mask, grid, self.rule.neighbours()) } else { mask.clone() }))
    }

    fn point(&mut self, point: &PointPlace, role: Role) -> Result<usize, Error> {
        let (rule, usable, shape) = (self.rule, self.usable, self.rule.grid().shape());
        let obstacle = |cell| rule.obstacle_as(shape.index(cell), role);
        let nearest = |point| Ok(usable.nearest(rule, role, point));
        point.stand(self.snap.then_some(&mut self.snaps), obstacle, nearest).map(|cell| shape.index(cell))
    }
}
