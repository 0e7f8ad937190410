//! Where cells lie on the Earth.

use crate::prelude::*;

/// The longitude and latitude of each cell's centre. Only where `raster` lies matters, not its cells.
///
/// A cell that is not on the Earth gets NaN.
pub fn lonlat_of(raster: &Raster, cells: &[Cell]) -> Option<Vec<[f64; 2]>> {
    let (georeference, projection) = (raster.georeference.as_ref()?, raster.projection().ok()?);
    let lonlat = |&cell| projection.to_lonlat(georeference.centre_of(cell)).unwrap_or([f64::NAN; 2]);
    Some(soft::collect(cells.iter().map(lonlat)))
}

/// A cell as a place that can be typed again, to a tenth of a metre.
fn as_lonlat(raster: &Raster, cell: Cell) -> Option<String> {
    let [lon, lat] = lonlat_of(raster, &[cell])?[0].map(|degrees| (degrees * 1e6).round() / 1e6 + 0.0);
    lon.is_finite().then(|| format!("lonlat:{lon},{lat}"))
}

/// As in "73,10 (lonlat:-84.405,36.671667)", or the cell alone.
pub fn located(raster: &Raster, cell: Cell) -> String {
    as_lonlat(raster, cell).map_or_else(|| cell.to_string(), |lonlat| format!("{cell} ({lonlat})"))
}

/// The first cell and the last, as in "lonlat:-84.4,36.7 to lonlat:-84.1,36.4".
pub fn span_of(raster: &Raster) -> Option<String> {
    let (rows, cols) = raster.size();
    let last = Cell { row: rows.checked_sub(1)?, col: cols.checked_sub(1)? };
    Some(format!("{} to {}", as_lonlat(raster, Cell { row: 0, col: 0 })?, as_lonlat(raster, last)?))
}
