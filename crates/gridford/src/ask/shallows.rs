//! What would open a route where a tide table leaves none.

use crate::answer::Needs;
use crate::rules::{Passage, Task};
use crate::solve::Solver;

/// Depths are tried in steps of one over this.
const STEPS_PER_UNIT: f64 = 1000.0;

/// It is asked only when the goals are joined to the starts by cells that can be stood on.
pub(super) fn remedy(
    rule: &Passage,
    kept: &<Passage as Solver>::Kept,
    task: &Task,
    goals: &[usize],
) -> Option<Needs> {
    let task = Task { starts: task.starts.clone(), max: f64::MAX };
    let passes = |rule: Passage| rule.best_value(kept, &task, goals).is_some();
    let sill = rule.sill(kept, &task.starts, goals)?;
    let highest = rule.table.levels.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    if rule.on_foot {
        let never_too_deep = highest - rule.grid.summary().min? + rule.margin;
        let with = |steps: f64| passes(rule.clone().wade(steps / STEPS_PER_UNIT));
        let enough = (never_too_deep * STEPS_PER_UNIT).ceil().clamp(0.0, f64::MAX) + 1.0;
        let least = with(enough).then(|| boundary(enough, (rule.wade * STEPS_PER_UNIT).floor(), with));
        return Some(least.map_or(Needs::LongerTable, |steps| Needs::Wade { wade: steps / STEPS_PER_UNIT }));
    }
    let with = |steps: f64| passes(rule.clone().draft(steps / STEPS_PER_UNIT));
    if with(0.0) {
        let too_deep = (rule.draft.min(highest - sill) * STEPS_PER_UNIT).floor().min(f64::MAX) + 1.0;
        return Some(Needs::Draft { draft: boundary(0.0, too_deep, with) / STEPS_PER_UNIT });
    }
    let level = sill + rule.need();
    Some(if level <= highest { Needs::LongerTable } else { Needs::Level { level } })
}

/// The whole number nearest to `bad` that `is_good`, between a `good` one and that.
fn boundary(mut good: f64, mut bad: f64, is_good: impl Fn(f64) -> bool) -> f64 {
    loop {
        let middle = good.midpoint(bad).floor();
        if middle == good || middle == bad {
            return good;
        }
        *if is_good(middle) { &mut good } else { &mut bad } = middle;
    }
}
