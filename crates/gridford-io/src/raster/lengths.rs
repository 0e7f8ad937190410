//! Lengths and areas on the ground, also where the rule had no need to measure its grid.

use gridford::internal::{area_from, geodesic, part_of, soft, spacing, step_length};
use gridford::{Cell, Grid, Spacing};

use super::distortion::Distortion;
use super::{Measured, Raster, as_part_of, no_cells};
use crate::crs::System;
use crate::error::Error;

/// Beyond this many metres, the cells halfway no longer stand for all on the globe.
const FARTHEST_ON_GLOBE: f64 = 1e6;

#[doc(hidden)]
impl Raster<'_> {
    /// A grid of this `size` that lies where this one does, without its cells.
    fn stand_in(&self, size: (usize, usize)) -> Raster<'static> {
        let (georeference, srs) = (self.georeference.clone(), self.srs.clone());
        as_part_of(
            Raster { georeference, srs, ..Raster::new(no_cells(), self.format, "", Vec::new()) },
            size,
            (0, 0),
        )
    }

    /// A grid of one column, that has the lengths of all that this one describes.
    fn measured_column(&self) -> Option<Grid<'static>> {
        let rows = self.size().0;
        let spacing = part_of(&whole_spacing(self).ok()??, 0..rows, 0);
        Grid::new(rows, 1, soft::zeros::<u8>(rows)).ok()?.with_spacing(&spacing).ok()
    }

    /// Whether the unit of its lengths was named. Otherwise it is only taken for the metre.
    fn has_a_unit(&self) -> bool {
        self.srs.system.is_some() || self.srs.cell_size.is_some()
    }

    /// If areas are beyond doubt, what gives the square metres of a cell, and how many cells in a row have as
    /// many.
    pub fn cell_areas(&self) -> Option<impl Fn(Cell) -> (f64, usize)> {
        self.has_a_unit().then_some(())?;
        let is_measured = spacing(&self.grid).is_some() && !self.is_a_chunk();
        let column = if is_measured { None } else { Some(self.measured_column()?) };
        // Near the poles of a cylindrical map, a row's height is far from the step to the next.
        let cylinder = match self.srs.cell_size.is_none().then(|| self.distortion()) {
            Some(Ok(Distortion::Uneven(ground))) if ground.by_rows().is_some() => Some(ground),
            _ => None,
        };
        Some(move |cell: Cell| {
            let (area, cells) = area_from(column.as_ref().unwrap_or(&self.grid), cell);
            let shape = cylinder.as_ref().and_then(|ground| ground.at([cell.row as f64, cell.col as f64]));
            (shape.map_or(area, |shape| shape.area()), cells)
        })
    }

    /// The metres across a cell in the middle, if they are beyond doubt.
    pub fn cell_width(&self) -> Option<f64> {
        let middle = [self.size().0 / 2, self.size().1 / 2].map(|at| at as f64);
        self.size_of_the_cell_at(middle).filter(|_| self.has_a_unit()).map(|[width, _]| width)
    }

    /// The width and the height of the cell in the middle, if a map's own metres are not kept.
    pub fn size_on_the_ground(&self) -> Option<[f64; 2]> {
        let is_a_map = matches!(self.srs.system, Some(System::Plane { .. })) && self.srs.cell_size.is_none();
        (is_a_map && !matches!(self.distortion().ok()?, Distortion::Slight)).then_some(())?;
        self.size_of_the_cell_at([self.size().0, self.size().1].map(|cells| 0.5 * (cells as f64 - 1.0)))
    }

    /// As if it were a grid by itself.
    fn size_of_the_cell_at(&self, position: [f64; 2]) -> Option<[f64; 2]> {
        let mut cell = self.stand_in((1, 1));
        if let Some(place) = &mut cell.georeference {
            [place.transform[0], place.transform[3]] = place.xy_of(position);
        }
        cell.measured_column()?.cell_size().map(<[f64; 2]>::from)
    }
}

/// That of all the grid that `raster` describes, of which it may hold a part. A plain grid has none.
pub fn whole_spacing(raster: &Raster) -> Result<Option<Spacing>, Error> {
    raster.spacing(&mut Measured::default()).map_err(|fault| fault.in_file(&raster.name))
}

/// The metres along a route over a grid of this `size`, if that has a cell size. Only where `raster` lies
/// matters.
///
/// `around` is the number of columns, if the sides are joined.
pub fn length_of(
    raster: &Raster,
    size: (usize, usize),
    cells: &[Cell],
    around: Option<usize>,
) -> Option<f64> {
    length_on(&raster.stand_in(size).measured_column()?, cells, around)
}

/// As [`length_of`], on a grid that has been measured.
pub fn length_on(grid: &Grid, cells: &[Cell], around: Option<usize>) -> Option<f64> {
    grid.cell_size().and(cells.first())?;
    cells.windows(2).try_fold(0.0, |metres, step| {
        let (down, right) =
            (step[1].row as isize - step[0].row as isize, step[1].col as isize - step[0].col as isize);
        let other_way = around.map(|cols| right - right.signum() * cols as isize);
        let right = other_way.filter(|other| other.abs() < right.abs()).unwrap_or(right);
        Some(metres + step_length(grid, step[0], (down, right))?)
    })
}

/// From a cell to the one so many rows and columns from it, which need not be on the grid.
pub fn metres_apart(raster: &Raster, cell: Cell, offset: [f64; 2]) -> Option<f64> {
    on_the_earth(raster, cell, offset).or_else(|| on_the_map(raster, cell, offset))
}

/// By the grid's coordinates, unless the user has overruled those.
fn on_the_earth(raster: &Raster, cell: Cell, [rows, cols]: [f64; 2]) -> Option<f64> {
    let georeference = raster.georeference.as_ref().filter(|_| raster.srs.cell_size.is_none())?;
    let projection = raster.ground_shapes().ok()??.projection;
    let (row, col) = (cell.row as f64 + 0.5, cell.col as f64 + 0.5);
    let lonlat = |position| projection.to_lonlat(georeference.xy_of(position));
    Some(geodesic(lonlat([row, col])?, lonlat([row + rows, col + cols])?))
}

/// By the size of the cell halfway.
fn on_the_map(raster: &Raster, cell: Cell, [rows, cols]: [f64; 2]) -> Option<f64> {
    let halfway = [cell.row as f64 + 0.5 * rows, cell.col as f64 + 0.5 * cols];
    let [width, height] = raster.size_of_the_cell_at(halfway).filter(|_| raster.has_a_unit())?;
    let is_flat = raster.srs.cell_size.is_some() || matches!(raster.srs.system, Some(System::Plane { .. }));
    Some(libm::hypot(rows * height, cols * width)).filter(|&metres| is_flat || metres < FARTHEST_ON_GLOBE)
}
