//! Proves a field one window at a time, where windows overlap by a step.
//!
//! No value is too bad if no step improves a cell, and each window shows that alone.
//!
//! Suppose that some values are too good, and take the best of them. It is not a start's value. Nor does a step from a
//! strictly better value give it exactly, since that value would be too good as well. So a cell that passes either test
//! is *supported*, and so is all that exact steps lead to from it. The cells that are left *in doubt* lie on plateaus,
//! whose support may come from another window. The field is proven when no window has a doubt left.
//!
//! The claims of nearest starts are proven in the same way, over the exact steps of a field that is proven.

use super::Flaw;
use crate::rules::any_angle::Claim;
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
    support_by_steps(definition, (recorded, None), &mut in_doubt, |_, arrival| compare(arrival));
    flaw.map_or(Ok(in_doubt), Err)
}

/// Checks that no exact arrival brings a cell a lower claim than its own, and flags those in doubt.
///
/// `origins` are the starts, and the ends of the steps that `definition` leaves out, which all come from better values.
pub(crate) fn doubted_claims(
    definition: &impl Definition,
    origins: impl Iterator<Item = (Claim, Arrival)>,
    proven: &[f64],
    claims: &[u64],
) -> Result<Vec<bool>, Flaw> {
    let is_claimed = |cell: usize| !proven[cell].is_nan() || claims[cell] != Claim::NONE.packed();
    let (mut in_doubt, mut flaw) = (soft::collect((0..proven.len()).map(is_claimed)), None);
    // It tells whether the arrival is exact, and brings the cell's own claim.
    let mut compare = |claim: u64, (cell, value): Arrival| {
        if proven[cell] == value && claim < claims[cell] {
            let [recorded, right] = [claims[cell], claim].map(|claim| Claim::unpacked(claim).number);
            flaw.get_or_insert(Flaw::WrongStart { cell: definition.shape().cell(cell), recorded, right });
        }
        proven[cell] == value && claim == claims[cell] && claim != Claim::NONE.packed()
    };
    for (claim, origin) in origins {
        in_doubt[origin.0] &= !compare(claim.packed(), origin);
    }
    support_by_steps(definition, (proven, Some(claims)), &mut in_doubt, |from, arrival| {
        compare(claims[from], arrival)
    });
    flaw.map_or(Ok(in_doubt), Err)
}

/// Shows every step to `is_exact`, with the cell that it leaves. An exact one from a better value supports its end, and
/// that support then spreads over plateaus.
fn support_by_steps(
    definition: &impl Definition,
    (recorded, claims): (&[f64], Option<&[u64]>),
    in_doubt: &mut [bool],
    mut is_exact: impl FnMut(usize, Arrival) -> bool,
) {
    let mut on_plateaus = Vec::new();
    for (cell, &value) in recorded.iter().enumerate().filter(|(_, value)| !value.is_nan()) {
        let mut has_level_step = false;
        definition.steps((cell, value), |arrival| match is_exact(cell, arrival) {
            true if arrival.1 == value => has_level_step = true,
            is_exact => in_doubt[arrival.0] &= !is_exact,
        });
        on_plateaus.soft_extend(has_level_step.then_some(cell));
    }
    dispel(definition, (recorded, claims), on_plateaus, in_doubt);
}

/// Supports all that exact steps lead to from those of `origins` that are not in doubt, within any one claim.
pub(crate) fn dispel(
    definition: &impl Definition,
    (recorded, claims): (&[f64], Option<&[u64]>),
    mut origins: Vec<usize>,
    in_doubt: &mut [bool],
) {
    origins.retain(|&cell| !in_doubt[cell] && !recorded[cell].is_nan());
    while let Some(from) = origins.pop() {
        definition.steps((from, recorded[from]), |(cell, value)| {
            if in_doubt[cell] && recorded[cell] == value && claims.is_none_or(|it| it[cell] == it[from]) {
                in_doubt[cell] = false;
                origins.soft_push(cell);
            }
        });
    }
}
