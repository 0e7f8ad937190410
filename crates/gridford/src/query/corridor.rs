//! What a detour through each cell would add.

use crate::answer::FieldValues;
use crate::cell::Shape;
use crate::rules::SUM_ROUNDING;
use crate::runtime::soft;

/// The two fields add a route's steps in different orders, so their sum may just pass the limit.
pub fn with_allowance(max: f64) -> f64 {
    (max * (1.0 + SUM_ROUNDING)).min(f64::MAX)
}

/// The cost `out` to each cell, plus the cost from it to a goal, less the best. NaN where that exceeds `max`.
pub(super) fn detours(
    shape: Shape,
    out: &FieldValues,
    back: &FieldValues,
    goals: &[usize],
    max: f64,
) -> FieldValues {
    let best = goals.iter().filter_map(|&goal| out.get(goal)).reduce(f64::min);
    let detour = |cell| {
        let total = out.get(cell)? + back.get(cell)?;
        (total <= with_allowance(max)).then_some((total - best?).max(0.0))
    };
    FieldValues::F64(soft::collect((0..shape.cells()).map(|cell| detour(cell).unwrap_or(f64::NAN))))
}
