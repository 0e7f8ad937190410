//! Values that files use for missing cells, where they are not declared as NoData.

use gridford::internal::extremes;

use super::{Failure, Notice, plain};
use crate::Raster;

/// With either sign. Each may be a true height, in some unit.
const MARKS: [f64; 7] = [9999.0, 32767.0, 32768.0, 65535.0, 99_999.0, 999_999.0, 1e6];

/// Any value is a mark from here on. Even in millimetres, only trenches are deeper.
const FAR_OUT: f64 = 9_999_999.0;

/// Not even a wall that is drawn into a map is this high.
const ABOVE_ANY_WALL: f64 = 1e30;

fn is_a_mark(value: f64) -> bool {
    value.is_finite() && (MARKS.contains(&value.abs()) || value.abs() >= FAR_OUT)
}

/// The least and the greatest value, if they may be marks.
fn marks_of(raster: &Raster) -> [Option<f64>; 2] {
    let ends = extremes(&raster.grid).filter(|_| !raster.meaning.has_no_marks);
    let (least, greatest) = ends.unzip();
    [least.filter(|&it| it < 0.0 && is_a_mark(it)), greatest.filter(|&it| it > 0.0 && is_a_mark(it))]
}

/// Each has a note of its own, so that the chunks of a grid say the same as the whole.
pub(super) fn hide_voids(raster: &mut Raster, tell: &mut dyn FnMut(Notice)) {
    for void in raster.voids() {
        raster.add_nodata(void);
        tell(Notice::Note(format!(
            "{}: read {} as NoData, since it declares no NoData value; --nodata none keeps it",
            raster.name,
            plain(void)
        )));
    }
}

/// No one marks a mask's cells with such a value.
pub fn hide_voids_of_mask(mask: &mut Raster, tell: &mut dyn FnMut(Notice)) {
    for void in mask.usual_voids() {
        mask.add_nodata(void);
        tell(Notice::Note(format!("{}: read {} as NoData, which marks no cell", mask.name, plain(void))));
    }
}

/// Among frictions, the greatest float would be dear ground that a route can still cross. For a jump, it would be ground.
pub(super) fn refuse_greatest_float(raster: &Raster, advice: &str) -> Result<(), Failure> {
    let Some(void) = raster.voids().into_iter().find(|void| void.is_finite() && *void > ABOVE_ANY_WALL)
    else {
        return Ok(());
    };
    Err(Failure::new(format!(
        "{}: it has values of {}, which may mark missing cells; {advice}",
        raster.name,
        plain(void)
    )))
}

/// Among heights, a mark would be deep water, or a pit. Among depths it would be that or a wall, by its sign.
pub(super) fn refuse_marks(raster: &Raster) -> Result<(), Failure> {
    let [low, high] = marks_of(raster);
    let is_no_wall = |&high: &f64| raster.holds_depths() || (raster.is_map() && high >= ABOVE_ANY_WALL);
    let Some(mark) = low.or(high.filter(is_no_wall)) else {
        return Ok(());
    };
    let values = if raster.holds_depths() { "depths" } else { "heights" };
    let own = if raster.meaning.declares_nodata { ", and then its own NoData value too" } else { "" };
    Err(Failure::new(format!(
        "{}: it has {values} of {}, which may mark missing cells; if they do, give --nodata {}, and if not, \
         --nodata none{own}",
        raster.name,
        plain(mark),
        plain(raster.as_stored(mark)),
    )))
}

/// Among the times of `--closes`, a mark would be a cell that has flooded already.
pub(super) fn refuse_closing_marks(closes: &Raster) -> Result<(), Failure> {
    let [Some(mark), _] = marks_of(closes) else { return Ok(()) };
    Err(Failure::new(format!(
        "{}: it has times of {}, which may mark cells that never flood; if they do, make them NaN or declare \
         them as that grid's own NoData value, and if they are flooded from the start, make them 0",
        closes.name,
        plain(mark)
    )))
}
