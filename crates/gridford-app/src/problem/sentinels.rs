//! Values that files use for missing cells, where they are not declared as NoData.

use gridford::internal::extremes;

use crate::prelude::*;

/// With either sign. Each may be a true height, in some unit.
const SENTINELS: [f64; 7] = [9999.0, 32767.0, 32768.0, 65535.0, 99_999.0, 999_999.0, 1e6];

/// Any value is a sentinel from here on. Even in millimetres, only trenches are deeper.
const FAR_OUT: f64 = 9_999_999.0;

/// Not even a wall that is drawn into a map is this high.
const ABOVE_ANY_WALL: f64 = 1e30;

fn is_a_sentinel(value: f64) -> bool {
    value.is_finite() && (SENTINELS.contains(&value.abs()) || value.abs() >= FAR_OUT)
}

/// The least and the greatest value, if they may be sentinels.
fn sentinels_of(raster: &Raster) -> [Option<f64>; 2] {
    let ends = extremes(&raster.grid).filter(|_| !raster.band.has_no_marks);
    let (least, greatest) = ends.unzip();
    [least.filter(|&it| it < 0.0 && is_a_sentinel(it)), greatest.filter(|&it| it > 0.0 && is_a_sentinel(it))]
}

/// Each has a note of its own, so that the chunks of a grid say the same as the whole.
pub(crate) fn hide_voids(raster: &mut Raster, diagnostics: &dyn Diagnostics) {
    for void in raster.voids() {
        raster.add_nodata(void);
        let reading = format!("{}: read {} as NoData", raster.name, plain(void));
        let none = option("nodata").word("none");
        diagnostics.note(message!("{reading}, since it declares no NoData value; {} keeps it", none));
    }
}

/// No one marks a mask's cells with such a value.
pub fn hide_voids_of_mask(mask: &mut Raster, diagnostics: &dyn Diagnostics) {
    for void in mask.usual_voids() {
        mask.add_nodata(void);
        diagnostics.note(format!("{}: read {} as NoData, which marks no cell", mask.name, plain(void)));
    }
}

/// Among frictions, the greatest float would be dear ground that a route can still cross. For a jump, it would be ground.
pub(crate) fn refuse_greatest_float(raster: &Raster) -> RunResult {
    refuse_greatest(raster, || {
        let (nodata, none) = (option("nodata"), option("nodata").word("none"));
        message!("if they do, give that value to {}, and if not, {}", nodata, none)
    })
}

pub(crate) fn refuse_greatest_float_in_layer(layer: &Raster) -> RunResult {
    refuse_greatest(layer, || {
        "make them NaN or infinite, or declare them as that grid's own NoData value".into()
    })
}

fn refuse_greatest(raster: &Raster, advice: impl FnOnce() -> Message) -> RunResult {
    let void = raster.voids().into_iter().find(|void| void.is_finite() && *void > ABOVE_ANY_WALL);
    let Some(void) = void.map(plain) else { return Ok(()) };
    let cause = message!("it has values of {void}, which may mark missing cells; {}", advice());
    Err(RunError::about(raster, cause))
}

/// Among heights, a sentinel would be deep water, or a pit. Among depths it would be that or a wall, by its sign.
pub(super) fn refuse_sentinels(raster: &Raster) -> RunResult {
    let [low, high] = sentinels_of(raster);
    let is_no_wall = |&high: &f64| raster.positive_down() || (raster.is_map() && high >= ABOVE_ANY_WALL);
    let Some(sentinel) = low.or(high.filter(is_no_wall)) else { return Ok(()) };
    let values = if raster.positive_down() { "depths" } else { "heights" };
    let cause = message!(
        "it has {values} of {}, which may mark missing cells; if they do, give {}, and if not, {}{}",
        plain(sentinel),
        option("nodata").number(raster.as_stored(sentinel)),
        option("nodata").word("none"),
        raster.band.declares_nodata.then_some(", and then its own NoData value too"),
    );
    Err(RunError::about(raster, cause))
}

/// Among the heights of ledges, a sentinel would be a pit or a pillar.
pub(super) fn refuse_sentinel_heights(heights: &Raster) -> RunResult {
    let Some(sentinel) = sentinels_of(heights)[0].or(heights.voids().into_iter().next()) else {
        return Ok(());
    };
    let advice = "make them NaN, or declare them as that grid's own NoData value";
    let cause = format!("it has heights of {}, which may mark missing cells; {advice}", plain(sentinel));
    Err(RunError::about(heights, cause))
}

/// Among the times at which cells flood, a sentinel would be a cell that has flooded already.
pub(crate) fn refuse_sentinel_times(closes: &Raster) -> RunResult {
    let [Some(sentinel), _] = sentinels_of(closes) else { return Ok(()) };
    let cause = format!(
        "it has times of {}, which may mark cells that never flood; if they do, make them NaN or declare \
         them as that grid's own NoData value, and if they are flooded from the start, make them 0",
        plain(sentinel)
    );
    Err(RunError::about(closes, cause))
}
