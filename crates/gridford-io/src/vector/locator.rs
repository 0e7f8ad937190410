//! Finds the cell of a point, and for a point outside the grid, what may have been meant.

use std::cell::OnceCell;

use gridford::Place;
use gridford::internal::NamedCell;

use super::lonlat::span_of;
use super::point::{Axes, Point};
use crate::crs::Projection;
use crate::prelude::*;

const INSIDE: &str = "it would be inside";

/// A point on the grid's outer edge is inside, though rounding may put it this share of a cell beyond.
const EDGE_SLACK: f64 = 1e-6;

/// Any cell beyond this is outside too, and differences of this still fit 64 bits.
const FAR: f64 = 1e18;

pub struct Locator<'r> {
    raster: &'r Raster<'r>,
    projection: OnceCell<Result<Projection, Error>>,
}

impl<'r> Locator<'r> {
    pub fn new(raster: &'r Raster<'r>) -> Self {
        Self { raster, projection: OnceCell::new() }
    }

    fn projection(&self) -> Result<&Projection, &Error> {
        self.projection.get_or_init(|| self.raster.projection()).as_ref()
    }

    /// The point's cell, which may be outside the grid. `name` stands for the point in messages.
    pub fn place(&self, point: Point, name: String) -> Result<Place, Error> {
        let refusal = |cause: String| ParseError::new(cause).in_file(&self.raster.name);
        if point.axes == Axes::Xy && self.raster.georeference.is_none() {
            let cause = format!("it has no coordinates, so {name} cannot be found on it; give ROW,COL");
            return Err(refusal(cause));
        }
        if point.axes == Axes::LonLat {
            self.projection().map_err(|error| Error::new(error.message()))?;
        }
        let advice = self.advice(point);
        let Some([row, col]) = self.cell(point) else {
            let advice = advice.map(|advice| format!("; {advice}")).unwrap_or_default();
            return Err(refusal(format!("{name} is outside the grid, and nowhere on its map{advice}")));
        };
        let mut cell = NamedCell::new(row, col, name);
        cell.advice = advice;
        Ok(Place::Named(cell.into()))
    }

    /// For a row and a column outside the grid, which may have been meant as coordinates.
    pub fn advice_for_cell(&self, row: i64, col: i64) -> Option<String> {
        self.advice(Point::of_cell((row, col)))
    }

    /// A point inside the grid gets none.
    fn advice(&self, point: Point) -> Option<String> {
        let [first, second] = Some(point).filter(|&point| !self.is_inside(point))?.numbers;
        let swapped = Point { numbers: [second, first], ..point };
        if self.is_inside(swapped) {
            return Some(format!("with its two numbers swapped {INSIDE}, as {swapped}"));
        }
        let inside_as = |axes| {
            [point, swapped].map(|point| Point { axes, ..point }).into_iter().find(|&it| self.is_inside(it))
        };
        let in_degrees = || Some(("as a longitude and a latitude", inside_as(Axes::LonLat)?));
        let in_its_own = || Some(("in the grid's own coordinates", inside_as(Axes::Xy)?));
        let with_other_signs = || {
            let signed = |Point { axes, numbers: [a, b] }| {
                [[-a, b], [a, -b], [-a, -b]].map(|numbers| Point { axes, numbers })
            };
            let among = |point| signed(point).into_iter().find(|&it| self.is_inside(it));
            let as_given = among(point).map(|it| ("with a sign changed", it));
            as_given.or_else(|| Some(("swapped, and with a sign changed,", among(swapped)?)))
        };
        // A point just outside was meant as it is.
        let is_far = !self.is_within(point, 1);
        let slip = match point.axes {
            Axes::RowCol => in_its_own().filter(|_| is_far),
            Axes::Xy => in_degrees(),
            Axes::LonLat => in_its_own().or_else(|| with_other_signs().filter(|_| is_far)),
        };
        match slip {
            Some((words, other)) => Some(format!("{words} {INSIDE}, as {other}")),
            None if is_far && point.axes == Axes::LonLat => {
                span_of(self.raster).map(|span| format!("the grid runs from {span}"))
            }
            None => None,
        }
    }

    pub fn cell_inside(&self, point: Point) -> Option<[i64; 2]> {
        self.cell(point).filter(|_| self.is_inside(point))
    }

    /// Whether a `rival` that should be the same point lies in another cell of the grid.
    pub(crate) fn disagrees(&self, point: Point, rival: Point) -> bool {
        self.cell_inside(rival).is_some_and(|cell| Some(cell) != self.cell_inside(point))
    }

    pub(super) fn is_near_or_mistyped(&self, point: Point) -> bool {
        self.is_within(point, 1) || self.advice(point).is_some_and(|advice| advice.contains(INSIDE))
    }

    fn is_inside(&self, point: Point) -> bool {
        self.is_within(point, 0)
    }

    /// Whether it lies within so many times the grid's own size of the grid.
    fn is_within(&self, point: Point, sizes: i64) -> bool {
        let (rows, cols) = self.raster.size();
        let is_near =
            |index, count: usize| (-sizes * count as i64..(sizes + 1) * count as i64).contains(&index);
        self.cell(point).is_some_and(|[row, col]| is_near(row, rows) && is_near(col, cols))
    }

    fn cell(&self, point: Point) -> Option<[i64; 2]> {
        let xy = match point.axes {
            Axes::RowCol => return Some(point.numbers.map(|number| number.clamp(-FAR, FAR) as i64)),
            Axes::Xy => point.numbers,
            Axes::LonLat => self.projection().ok()?.to_xy(point.numbers)?,
        };
        let [row, col] = self.raster.georeference.as_ref()?.position_of(xy)?;
        let (rows, cols) = self.raster.size();
        Some([index(row, rows), index(col, cols)])
    }
}

/// Whether a place is far outside the grid, and has this `advice` because another reading of it is inside.
pub fn is_typo(place: &Place, advice: &str, raster: &Raster) -> bool {
    let (rows, cols) = raster.size();
    let point = place.cell_in(rows, cols).map(Point::of_cell);
    advice.contains(INSIDE) && point.is_some_and(|point| !Locator::new(raster).is_within(point, 1))
}

/// The row or column of a position, which may be outside the grid.
pub(super) fn index(position: f64, count: usize) -> i64 {
    if count > 0 && (-EDGE_SLACK..=count as f64 + EDGE_SLACK).contains(&position) {
        (position as i64).min(count as i64 - 1)
    } else {
        position.floor().clamp(-FAR, FAR) as i64
    }
}
