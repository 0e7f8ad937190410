//! Whether two grids lie cell upon cell.

use crate::error::Error;
use crate::raster::{Raster, corners};

/// The share of a cell by which corners may differ. Text headers round the cell size, which adds up over a row.
const SLACK: f64 = 0.05;

impl Raster<'_> {
    /// Checks that `other` has the same rows and columns, and, where both files say so, lies in the same place.
    ///
    /// # Errors
    /// If the sizes, the EPSG codes or the transforms differ.
    pub fn check_aligned(&self, other: &Raster) -> Result<(), Error> {
        let Some(difference) = difference(other, self) else { return Ok(()) };
        Err(Error::new(format!(
            "{} is not aligned with {}: {difference}; resample it to that grid",
            other.name, self.name
        )))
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
    let t = wanted.transform;
    let slack = SLACK * libm::hypot(t[1], t[4]).min(libm::hypot(t[2], t[5]));
    let pairs = corners(&found.transform, rows, cols).into_iter().zip(corners(&t, rows, cols));
    let mut named = ["top-left", "top-right", "bottom-left", "bottom-right"].into_iter().zip(pairs);
    let (name, (its, ours)) = named.find(|(_, (a, b))| libm::hypot(a[0] - b[0], a[1] - b[1]) > slack)?;
    Some(format!("its {name} corner is at {},{}, not {},{}", its[0], its[1], ours[0], ours[1]))
}
