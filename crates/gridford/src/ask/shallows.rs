//! What would open a route where the water leaves none.
//!
//! It is asked only when the goals are joined to the starts by cells that can be stood on.

use crate::answer::Needs;
use crate::rules::{Passage, Task, Tide};
use crate::solve::Solver;

/// Depths are tried in steps of one over this.
const STEPS_PER_UNIT: f64 = 1000.0;

pub(super) fn under_a_table(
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

pub(super) fn on_rising_water(
    rule: &Tide,
    kept: &<Tide as Solver>::Kept,
    task: &Task,
    goals: &[usize],
) -> Option<Needs> {
    let task = Task { starts: task.starts.clone(), max: f64::MAX };
    let passes = |rule: Tide| rule.best_value(kept, &task, goals).is_some();
    if rule.on_foot {
        let with = |steps: f64| passes(rule.clone().wade(steps / STEPS_PER_UNIT));
        let too_little = (rule.wade * STEPS_PER_UNIT).floor();
        // No one wades 2⁴⁰ steps, and no wading helps against a grid of flooding times.
        let mut trials = (1..=10).map(|power| too_little + f64::from(1 << (2 * power)).powi(2));
        let enough = trials.find(|&steps| rule.closes.is_none() && steps.is_finite() && with(steps))?;
        return Some(Needs::Wade { wade: boundary(enough, too_little, with) / STEPS_PER_UNIT });
    }
    let with = |steps: f64| passes(rule.clone().draft(steps / STEPS_PER_UNIT));
    if with(0.0) {
        let too_deep = (rule.draft * STEPS_PER_UNIT).ceil().min(f64::MAX);
        return Some(Needs::Draft { draft: boundary(0.0, too_deep, with) / STEPS_PER_UNIT });
    }
    let with = |steps: f64| passes(rule.clone().level(steps / STEPS_PER_UNIT));
    let enough = ((rule.grid.summary().max? + rule.draft + rule.margin) * STEPS_PER_UNIT).ceil() + 1.0;
    let too_low = (rule.level * STEPS_PER_UNIT).floor();
    ((enough - too_low).is_finite() && with(enough))
        .then(|| Needs::Level { level: boundary(enough, too_low, with) / STEPS_PER_UNIT })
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
