//! The length of a route and the area of cells, also where the rule had no need to measure its grid.

use std::ops::Range;

use gridford::internal::{cell_area, soft, spacing, step_length};
use gridford::{Cell, Grid, Spacing};

use super::{Raster, Whole};
use crate::error::{Error, ParseError};

impl Raster<'_> {
    /// One column of these rows of a grid of this `size`, measured.
    fn measured_column(&self, size: (usize, usize), rows: Range<usize>) -> Result<Grid<'static>, Error> {
        let cells = Grid::new(rows.len(), 1, soft::zeros::<u8>(rows.len()));
        let cells = cells.map_err(|error| ParseError::from(error).in_file(&self.name))?;
        let mut column = Raster {
            name: self.name.clone(),
            georeference: self.georeference.clone(),
            survey: self.survey.clone(),
            whole: Some(Whole { size, rows_above: rows.start }),
            ..Raster::new(cells, self.format, "", Vec::new())
        };
        column.measure()?;
        Ok(column.grid)
    }

    /// The same if its cells have a size, and whether that is beyond doubt.
    fn column(&self, size: (usize, usize), rows: Range<usize>) -> Option<(Grid<'static>, bool)> {
        let column = self.measured_column(size, rows).ok().filter(|column| spacing(column).is_some())?;
        Some((column, self.survey.system.is_some() || self.survey.cell_size.is_some()))
    }

    /// The square metres of a cell in each row, if they are beyond doubt.
    #[doc(hidden)]
    pub fn cell_areas(&self) -> Option<Vec<f64>> {
        let (column, is_sure) = self.column(self.size(), 0..self.grid.rows())?;
        is_sure.then(|| soft::collect((0..column.rows()).map(|row| cell_area(&column, row))))
    }

    /// The metres across a cell in the middle row, if they are beyond doubt.
    #[doc(hidden)]
    pub fn cell_width(&self) -> Option<f64> {
        let middle = self.size().0 / 2;
        let (column, is_sure) = self.column(self.size(), middle..middle + 1)?;
        column.cell_size().filter(|_| is_sure).map(|(width, _)| width)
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
    length_on(&raster.column((rows, cols), 0..rows)?.0, cells, around)
}

/// As [`length_of`], on a grid that has been measured.
#[doc(hidden)]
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
