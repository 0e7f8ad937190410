//! Warns of values that files use for missing cells, where they are not declared as NoData.

use gridford::internal::extremes;

use super::{Notice, plain};
use crate::Raster;

/// With either sign.
fn is_a_mark(value: f64) -> bool {
    value.is_finite() && ([9999.0, 32767.0, 32768.0].contains(&value.abs()) || value.abs() >= 99999.0)
}

fn negative_mark(raster: &Raster) -> Option<String> {
    let (least, _) = extremes(&raster.grid)?;
    (least < 0.0 && is_a_mark(least)).then(|| plain(least))
}

fn advise_nodata(raster: &Raster, values: &str, mark: &str, tell: &mut dyn FnMut(Notice)) {
    let doubt = format!("it has {values} of {mark}; if those mark missing cells, give --nodata {mark}");
    tell(Notice::Warning(format!("{}: {doubt}", raster.name)));
}

/// Among heights, a mark would be deep water, or a pit that takes for ever to climb out of.
pub(super) fn warn_of_pits(raster: &Raster, tell: &mut dyn FnMut(Notice)) {
    negative_mark(raster).iter().for_each(|mark| advise_nodata(raster, "heights", mark, tell));
}

/// Among depths, it would be a wall or deep water, by its sign.
pub(super) fn warn_of_marked_depths(raster: &Raster, tell: &mut dyn FnMut(Notice)) {
    let Some((least, greatest)) = extremes(&raster.grid) else { return };
    let ends = [Some(least), (greatest != least).then_some(greatest)];
    for mark in ends.into_iter().flatten().filter(|&depth| is_a_mark(depth)) {
        advise_nodata(raster, "depths", &plain(mark), tell);
    }
}

/// Among the times of `--closes`, it reads as a cell that has flooded already.
pub(super) fn warn_of_closing_marks(closes: &Raster, tell: &mut dyn FnMut(Notice)) {
    if let Some(mark) = negative_mark(closes) {
        tell(Notice::Warning(format!(
            "{}: it has times of {mark}, so those cells are flooded from the start; if they never flood, make \
             them NaN, or declare {mark} as that grid's own NoData value",
            closes.name
        )));
    }
}
