//! Tells the codes of land cover from slowdowns. Taken for those, they would make every step tens of times too slow.
//!
//! Only the values are judged, since masking, text formats and GIS tools all turn integers into floats.

use crate::prelude::*;

/// The codes of NLCD, WorldCover and CORINE begin here or above, where a slowdown would have some ground near 1.
const LEAST_CODE: f64 = 10.0;

/// The least and the greatest finite value, if all could be codes. It stops at the first that could not.
///
/// Maps of land cover hold 0 where they have no class, and often do not declare it.
pub fn range_of_codes(grid: &Grid) -> Option<(f64, f64)> {
    let values = cells_of(grid.rows(), grid.cols()).filter_map(|cell| grid.get(cell));
    let widen = |(least, greatest): (f64, f64), value: f64| {
        let is_a_code = value == 0.0 || (value >= LEAST_CODE && value.fract() == 0.0);
        is_a_code.then(|| (least.min(value), greatest.max(value)))
    };
    values.filter(|value| value.is_finite()).try_fold((f64::INFINITY, f64::NEG_INFINITY), widen)
}

/// Refuses the slowdown of this `name`, whose codes have that range. One value everywhere is only a factor.
pub fn refuse_codes(name: &str, (least, greatest): (f64, f64)) -> RunResult {
    if least >= greatest {
        return Ok(());
    }
    let greatest = plain(greatest);
    Err(RunError::new(message!(
        "{name}: it holds whole numbers up to {greatest} and no slowdown near 1, so they may be classes; if they \
         are, give each its slowdown with {}, and if not, give each itself there, as {greatest} for {greatest}",
        option("friction")
    )))
}
