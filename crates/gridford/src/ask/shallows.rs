//! What would open a route where the water leaves none.
//!
//! It is asked only when the goals are joined to the starts by cells that can be stood on. Every trial keeps the
//! task's limit, so that a depth which is said to do will do in time.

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
    let passes = |rule: Passage| rule.best_value(kept, task, goals).is_some();
    let sill = rule.sill(kept, &task.starts, goals)?;
    let levels = || rule.table.levels.iter().copied();
    let highest = levels().fold(f64::NEG_INFINITY, f64::max);
    // More rows are of no use to a journey that must be over before they begin.
    let outlasts_table = task.max > rule.table.span().1 - rule.depart;
    let longer_table = outlasts_table.then_some(Needs::LongerTable);
    if rule.on_foot {
        let never_too_deep = highest - rule.grid.extremes()?.0 + rule.margin;
        let with = |steps: f64| passes(rule.clone().wade(steps / STEPS_PER_UNIT));
        let enough = (never_too_deep * STEPS_PER_UNIT).ceil().clamp(0.0, f64::MAX) + 1.0;
        if !with(enough) {
            return longer_table;
        }
        let wade = boundary(enough, (rule.wade * STEPS_PER_UNIT).floor(), with) / STEPS_PER_UNIT;
        let or_longer_table = outlasts_table && levels().any(|level| sill - level >= rule.need());
        return Some(Needs::Wade { wade, or_longer_table });
    }
    let level = sill + rule.need();
    let with = |steps: f64| passes(rule.clone().draft(steps / STEPS_PER_UNIT));
    if with(0.0) {
        let too_deep = (rule.draft.min(highest - sill) * STEPS_PER_UNIT).floor().min(f64::MAX) + 1.0;
        let draft = boundary(0.0, too_deep, with) / STEPS_PER_UNIT;
        return Some(Needs::Draft { draft, or_longer_table: outlasts_table && level <= highest });
    }
    if level <= highest { longer_table } else { Some(Needs::Level { level }) }
}

pub(super) fn on_rising_water(
    rule: &Tide,
    kept: &<Tide as Solver>::Kept,
    task: &Task,
    goals: &[usize],
) -> Option<Needs> {
    let passes = |rule: Tide| rule.best_value(kept, task, goals).is_some();
    if rule.on_foot {
        let with = |steps: f64| passes(rule.clone().wade(steps / STEPS_PER_UNIT));
        let too_little = (rule.wade * STEPS_PER_UNIT).floor();
        // No one wades 2⁴⁰ steps, and no wading helps against a grid of flooding times.
        let mut trials = (1..=10).map(|power| too_little + f64::from(1 << (2 * power)).powi(2));
        let enough = trials.find(|&steps| rule.closes.is_none() && steps.is_finite() && with(steps))?;
        let wade = boundary(enough, too_little, with) / STEPS_PER_UNIT;
        return Some(Needs::Wade { wade, or_longer_table: false });
    }
    let with = |steps: f64| passes(rule.clone().draft(steps / STEPS_PER_UNIT));
    if with(0.0) {
        let too_deep = (rule.draft * STEPS_PER_UNIT).ceil().min(f64::MAX);
        let draft = boundary(0.0, too_deep, with) / STEPS_PER_UNIT;
        return Some(Needs::Draft { draft, or_longer_table: false });
    }
    let with = |steps: f64| passes(rule.clone().level(steps / STEPS_PER_UNIT));
    let enough = ((rule.grid.extremes()?.1 + rule.draft + rule.margin) * STEPS_PER_UNIT).ceil() + 1.0;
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
