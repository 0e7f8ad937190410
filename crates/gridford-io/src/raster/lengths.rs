//! Lengths and areas on the ground, also where the rule had no need to measure its grid.

use std::ops::Range;

use gridford::internal::{cell_area, geodesic, soft, spacing, step_length};
use gridford::{Cell, Grid, Spacing};

use super::{ParentGrid, Raster};
use crate::error::{Error, ParseError};

/// Beyond this many metres, the cells halfway no longer stand for all on the globe.
const FARTHEST_ON_GLOBE: f64 = 1e6;

#[doc(hidden)]
impl Raster<'_> {
    /// One column of these rows of a grid of this `size`, which lies where this one does.
    fn column(&self, size: (usize, usize), rows: Range<usize>) -> Result<Raster<'static>, Error> {
        let cells = Grid::new(rows.len(), 1, soft::zeros::<u8>(rows.len()));
        let cells = cells.map_err(|error| ParseError::from(error).in_file(&self.name))?;
        Ok(Raster {
            name: self.name.clone(),
            georeference: self.georeference.clone(),
            srs: self.srs.clone(),
            is_array: self.is_array,
            whole: Some(ParentGrid { size, rows_above: rows.start }),
            ..Raster::new(cells, self.format, "", Vec::new())
        })
    }

    fn measured_column(&self, size: (usize, usize), rows: Range<usize>) -> Result<Grid<'static>, Error> {
        let mut column = self.column(size, rows)?;
        column.measure().map(|_| column.grid)
    }

    /// Whether the unit of its lengths was named. Otherwise it is only taken for the metre.
    fn has_a_unit(&self) -> bool {
        self.srs.system.is_some() || self.srs.cell_size.is_some()
    }

    /// The square metres of a cell in each row, if they are beyond doubt.
    pub fn cell_areas(&self) -> Option<Vec<f64>> {
        let column = self.measured_column(self.size(), 0..self.grid.rows()).ok()?;
        let areas = (0..column.rows()).map(|row| cell_area(&column, row));
        (self.has_a_unit() && spacing(&column).is_some()).then(|| soft::collect(areas))
    }

    /// The metres across a cell in the middle row, if they are beyond doubt.
    pub fn cell_width(&self) -> Option<f64> {
        let middle = self.size().0 / 2;
        let (width, _) = self.measured_column(self.size(), middle..middle + 1).ok()?.cell_size()?;
        self.has_a_unit().then_some(width)
    }
}

/// That of all the grid that `raster` describes, of which it may hold a part. A plain grid has none.
pub fn whole_spacing(raster: &Raster) -> Result<Option<Spacing>, Error> {
    Ok(spacing(&raster.measured_column(raster.size(), 0..raster.size().0)?).cloned())
}

/// The metres along a route, if its grid has a cell size. Only where `raster` lies matters, not its cells.
///
/// `around` is the number of columns, if the sides are joined.
pub fn length_of(raster: &Raster, cells: &[Cell], around: Option<usize>) -> Option<f64> {
    let rows = cells.iter().map(|cell| cell.row).max()? + 1;
    let cols = cells.iter().map(|cell| cell.col).max()? + 1;
    length_on(&raster.measured_column((rows, cols), 0..rows).ok()?, cells, around)
}

/// As [`length_of`], on a grid that has been measured.
pub fn length_on(grid: &Grid, cells: &[Cell], around: Option<usize>) -> Option<f64> {
    grid.cell_size().and(cells.first())?;
    cells.windows(2).try_fold(0.0, |metres, step| {
        let (down, right) =
            (step[1].row as isize - step[0].row as isize, step[1].col as isize - step[0].col as isize);
        let other_way = around.map(|cols| right - right.signum() * cols as isize);
        let right = other_way.filter(|other| other.abs() < right.abs()).unwrap_or(right);
        Some(metres + step_length(grid, step[0].row, (down, right))?)
    })
}

/// From a cell to the one so many rows and columns from it, which need not be on the grid.
pub fn metres_apart(raster: &Raster, cell: Cell, offset: [f64; 2]) -> Option<f64> {
    on_the_earth(raster, cell, offset).or_else(|| on_the_map(raster, cell, offset))
}

/// By the grid's coordinates, unless the user has overruled those.
fn on_the_earth(raster: &Raster, cell: Cell, [rows, cols]: [f64; 2]) -> Option<f64> {
    let georeference = raster.georeference.as_ref().filter(|_| raster.srs.cell_size.is_none())?;
    let (projection, row, col) = (raster.projection().ok()?, cell.row as f64 + 0.5, cell.col as f64 + 0.5);
    let lonlat = |position| projection.to_lonlat(georeference.xy_of(position));
    Some(geodesic(lonlat([row, col])?, lonlat([row + rows, col + cols])?))
}

/// By the size of the cell halfway.
fn on_the_map(raster: &Raster, cell: Cell, [rows, cols]: [f64; 2]) -> Option<f64> {
    let mut halfway = raster.column((1, 1), 0..1).ok().filter(Raster::has_a_unit)?;
    if let Some(place) = &mut halfway.georeference {
        let corner = [cell.row as f64 + 0.5 * rows, cell.col as f64 + 0.5 * cols];
        [place.transform[0], place.transform[3]] = place.xy_of(corner);
    }
    let on_globe = halfway.measure().ok()?.on_globe;
    let (width, height) = halfway.grid.cell_size()?;
    Some(libm::hypot(rows * height, cols * width)).filter(|&metres| !on_globe || metres < FARTHEST_ON_GLOBE)
}
