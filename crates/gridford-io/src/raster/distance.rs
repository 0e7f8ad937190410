//! The metres between two cells that need not be neighbours, nor both on the grid.

use gridford::internal::geodesic;
use gridford::{Cell, Grid};

use super::{Georeference, Raster};

/// Beyond this many metres, the cells halfway no longer stand for all on the globe.
const FARTHEST_ON_GLOBE: f64 = 1e6;

/// From a cell to the one so many rows and columns from it.
pub fn metres_apart(raster: &Raster, cell: Cell, offset: [f64; 2]) -> Option<f64> {
    on_the_earth(raster, cell, offset).or_else(|| on_the_map(raster, cell, offset))
}

/// By the grid's coordinates, unless the user has overruled those.
fn on_the_earth(raster: &Raster, cell: Cell, [rows, cols]: [f64; 2]) -> Option<f64> {
    let georeference = raster.georeference.as_ref().filter(|_| raster.survey.cell_size.is_none())?;
    let (projection, row, col) = (raster.projection().ok()?, cell.row as f64 + 0.5, cell.col as f64 + 0.5);
    let lonlat = |position| projection.to_lonlat(georeference.xy_of(position));
    Some(geodesic(lonlat([row, col])?, lonlat([row + rows, col + cols])?))
}

/// By the size of the cell halfway.
fn on_the_map(raster: &Raster, cell: Cell, [rows, cols]: [f64; 2]) -> Option<f64> {
    if raster.survey.system.is_none() && raster.survey.cell_size.is_none() {
        return None;
    }
    let halfway = |whole: &Georeference| {
        let mut part = whole.clone();
        [part.transform[0], part.transform[3]] =
            whole.xy_of([cell.row as f64 + 0.5 * rows, cell.col as f64 + 0.5 * cols]);
        part
    };
    let mut one = Raster {
        georeference: raster.georeference.as_ref().map(halfway),
        survey: raster.survey.clone(),
        ..Raster::new(Grid::new(1, 1, vec![0_u8]).ok()?, raster.format, "", Vec::new())
    };
    let on_globe = one.measure().ok()?.on_globe;
    let (width, height) = one.grid.cell_size()?;
    Some(libm::hypot(rows * height, cols * width)).filter(|&metres| !on_globe || metres < FARTHEST_ON_GLOBE)
}
