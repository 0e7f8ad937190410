//! Proves a field one window at a time, where windows overlap by a step.
//!
//! No value is too bad if no step improves a cell, and each window shows that alone.
//!
//! Suppose that some values are too good, and take the best of them. It is not a start's value. Nor does a step from a
//! strictly better value give it exactly, since that value would be too good as well. So a cell that passes either test
//! is *supported*, and so is all that exact steps lead to from it. The cells that are left *in doubt* lie on plateaus,
//! whose support may come from another window. The field is proven when no window has a doubt left.

use super::Flaw;
use crate::rules::{Arrival, Definition, Task};
use crate::runtime::soft::{self, Grow};

/// Checks that nothing improves a cell, and flags those in doubt. `recorded` is NaN where unreached.
///
/// `best_leap` is as for [`check_field`](super::field::check_field).
pub(crate) fn doubts(
    definition: &impl Definition,
    task: &Task,
    recorded: &[f64],
    best_leap: impl Fn(usize) -> Option<f64>,
) -> Result<Vec<bool>, Flaw> {
    let flawed = |cell| definition.shape().cell(cell);
    if let Some(cell) = recorded.iter().position(|&value| value > task.max) {
        return Err(Flaw::Unsupported { cell: flawed(cell), recorded: recorded[cell] });
    }
    let mut in_doubt = soft::collect(recorded.iter().map(|value| !value.is_nan()));
    let mut flaw = None;
    // It tells whether the arrival is exact.
    let mut compare = |(cell, possible): Arrival| {
        let given = Some(recorded[cell]).filter(|value| !value.is_nan());
        if possible <= task.max && given.is_none_or(|than| definition.is_better(possible, than)) {
            flaw.get_or_insert(Flaw::Improvable { cell: flawed(cell), recorded: given, possible });
        }
        given == Some(possible)
    };

    let starts = task.starts.iter().filter_map(|&cell| definition.start(cell));
    for origin in starts.chain((0..recorded.len()).filter_map(|cell| Some((cell, best_leap(cell)?)))) {
        in_doubt[origin.0] &= !compare(origin);
    }
    let mut on_plateaus = Vec::new();
    for (cell, &value) in recorded.iter().enumerate().filter(|(_, value)| !value.is_nan()) {
        let mut has_level_step = false;
        definition.steps((cell, value), |arrival| match compare(arrival) {
            true if arrival.1 == value => has_level_step = true,
            is_exact => in_doubt[arrival.0] &= !is_exact,
        });
        on_plateaus.soft_extend(has_level_step.then_some(cell));
    }
    if let Some(flaw) = flaw {
        return Err(flaw);
    }
    dispel(definition, recorded, on_plateaus, &mut in_doubt);
    Ok(in_doubt)
}

/// Supports all that exact steps lead to from those of `origins` that are not in doubt.
pub(crate) fn dispel(
    definition: &impl Definition,
    recorded: &[f64],
    mut origins: Vec<usize>,
    in_doubt: &mut [bool],
) {
    origins.retain(|&cell| !in_doubt[cell] && !recorded[cell].is_nan());
    while let Some(from) = origins.pop() {
        definition.steps((from, recorded[from]), |(cell, value)| {
            if in_doubt[cell] && recorded[cell] == value {
                in_doubt[cell] = false;
                origins.soft_push(cell);
            }
        });
    }
}
