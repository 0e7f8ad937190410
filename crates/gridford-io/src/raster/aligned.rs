//! Whether two grids lie cell upon cell.

use crate::prelude::*;

/// The share of a cell by which corners may differ. Text headers round the cell size, which adds up over a row.
const SLACK: f64 = 0.05;

impl Raster<'_> {
    /// Checks that `other` has the same rows and columns, and, where both files say so, lies in the same place.
    ///
    /// # Errors
    /// If the sizes, the EPSG codes or the transforms differ.
    pub fn check_aligned(&self, other: &Raster) -> Result<(), Error> {
        let Some(difference) = difference(other, self) else { return Ok(()) };
        let cause = format!("{} is not aligned with {}: {difference}", other.name, self.name);
        Err(Error::new(cause + "; resample it to that grid"))
    }
}

fn difference(found: &Raster, wanted: &Raster) -> Option<String> {
    let ((rows, cols), size) = (wanted.size(), found.size());
    if size != (rows, cols) {
        return Some(format!("it has {} by {} cells, not {rows} by {cols}", size.0, size.1));
    }
    let (found, wanted) = (found.georeference.as_ref()?, wanted.georeference.as_ref()?);
    if let Some((its, ours)) = found.epsg.zip(wanted.epsg).filter(|(its, ours)| its != ours) {
        return Some(format!("it is in EPSG:{its}, not EPSG:{ours}"));
    }
    let [width, height] = wanted.sides();
    let slack = SLACK * width.min(height);
    let pairs = found.corners(rows, cols).into_iter().zip(wanted.corners(rows, cols));
    let mut named = ["top-left", "top-right", "bottom-left", "bottom-right"].into_iter().zip(pairs);
    let (name, (its, ours)) = named.find(|(_, (a, b))| libm::hypot(a[0] - b[0], a[1] - b[1]) > slack)?;
    Some(format!("its {name} corner is at {},{}, not {},{}", its[0], its[1], ours[0], ours[1]))
}
