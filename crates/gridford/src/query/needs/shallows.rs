//! What would open a route where the water leaves none.
//!
//! The searches here assume that cells which can be stood on join the goals to the starts. Every trial keeps the
//! task's limit, so that a route with the depth that is offered also arrives in time.

use crate::answer::Needs;
use crate::cell::Cell;
use crate::grid::{Grid, Moves};
use crate::rules::{Flood, Passage, Task, Tide};
use crate::runtime::soft;
use crate::solve::{Solver, legs};

/// Depths are tried in steps of one over this.
const STEPS_PER_UNIT: f64 = 1000.0;

/// A boat that must wait days for its tide is tried from at least this many seconds before that one.
/// They hold both of a day's high waters.
const LEAD: f64 = 25.0 * 3600.0;

/// A rule under which a clearance is kept from a shore that moves with the traveller's depth.
pub trait Shored: Solver {
    /// On the grid that it would have with no clearance. It keeps its own, for [`Shored::closed`].
    fn reopened(&self) -> Option<Self>;

    /// With the cells closed that its clearance closes at its present depth.
    fn closed(&self) -> Option<Self>;

    /// The best value of a rule whose depth has changed since its cells were closed.
    fn trial(&self, cache: &Self::Cache, task: &Task, goals: &[usize]) -> Option<f64> {
        match self.kept_distance() == 0.0 {
            true => self.best_value(cache, task, goals),
            false => self.closed()?.best_value(&Default::default(), task, goals),
        }
    }
}

macro_rules! shored {
    ($($rule:ident),*) => {$(
        impl Shored for $rule<'_> {
            fn reopened(&self) -> Option<Self> {
                Some(self.clone().clearance(0.0).keeping_off().ok()?.clearance(self.clearance))
            }

            fn closed(&self) -> Option<Self> {
                self.keeping_off().ok()
            }
        }
    )*};
}
shored!(Tide, Passage);

/// A clearance closes the shallows too, which then look like a `cut`. If they would stop the traveller even with no
/// clearance, the reason is the depth that `offer` finds.
pub fn depth_or_cut<R: Shored>(
    rule: &R,
    cut: Needs,
    (task, goals): (&Task, &[usize]),
    offer: impl Fn(&R, &R::Cache, &Task, &[usize]) -> Option<Needs>,
) -> Needs {
    let cache = R::Cache::default();
    let open = (rule.kept_distance() != 0.0).then(|| rule.reopened()).flatten();
    let stopped = open.filter(|open| open.best_value(&cache, task, goals).is_none());
    let depth = stopped.and_then(|open| offer(&open, &cache, task, goals));
    depth.filter(|depth| matches!(depth, Needs::Draft { .. } | Needs::Wade { .. })).unwrap_or(cut)
}

/// The worst cell of the best way, where it is a depth or a level that is needed.
pub fn sill(needs: &Needs, rule: &impl Shored, moves: Moves, task: &Task, goals: &[usize]) -> Option<Cell> {
    let on_foot = match needs {
        Needs::Draft { .. } | Needs::Level { .. } => false,
        Needs::Wade { .. } => true,
        _ => return None,
    };
    let unlimited = task.unlimited();
    let over = |bed: &Grid| {
        Flood::new(bed).moves(moves).ridge(on_foot).best_route(&Default::default(), &unlimited, goals).pass
    };
    // A clearance may have closed that very cell.
    over(rule.grid()).or_else(|| over(rule.reopened()?.grid()))
}

/// The highest start, if a walker can stand on none at time 0.
pub fn dry_start(rule: &Tide, starts: &[usize]) -> Option<Needs> {
    let depths = starts.iter().map(|&cell| (cell, rule.level - rule.grid.value(cell)));
    let (cell, depth) = depths.min_by(|a, b| a.1.total_cmp(&b.1))?;
    let cell = rule.grid.shape().cell(cell);
    let is_flooded = rule.on_foot && rule.closes.is_none() && rule.safe_interval(cell).is_none();
    is_flooded.then_some(Needs::DryStart { cell, depth })
}

/// The next departure that works, for a walker who cannot wait at the start until a way opens.
pub fn later_departure(
    rule: &Passage,
    cache: &<Passage as Solver>::Cache,
    task: &Task,
    goals: &[usize],
) -> Option<Needs> {
    if rule.sets_out_by() == f64::INFINITY {
        return None;
    }
    let unlimited = task.unlimited();
    let coming_by = |comes_by: f64| Passage { comes_by, ..rule.clone() };
    let openings =
        openings(rule, &task.starts, coming_by(f64::INFINITY).best_value(cache, &unlimited, goals)?);
    let is_too_soon = |&opens: &f64| coming_by(opens).best_value(cache, &unlimited, goals).is_none();
    let opens = *openings.get(openings.partition_point(is_too_soon))?;

    let works = |depart: f64| {
        let later = (depart <= rule.table.span().1).then(|| Passage { depart, ..rule.clone() })?;
        Some(Needs::Depart { depart, value: later.best_value(cache, task, goals)? })
    };
    let soon_after = |seconds: f64| {
        let time = rule.depart + seconds;
        [(time - 1e-7).ceil(), (time * 1e3).ceil() / 1e3].into_iter().find_map(works)
    };
    // A wait at the start counts against a limit, which may then be kept only by coming when it is time to leave.
    soon_after(opens)
        .or_else(|| soon_after(rule.plan(&coming_by(opens).best_route(cache, &unlimited, goals))?.leaves))
}

/// The moments after the departure at which any of `starts` opens, in order, as far as `until` or a little further.
fn openings(rule: &Passage, starts: &[usize], until: f64) -> Vec<f64> {
    let water = rule.water(until);
    let intervals = starts.iter().flat_map(|&start| water.safe_intervals(rule.grid.value(start)));
    let mut openings = soft::collect(intervals.map(|interval| interval.0).filter(|&opens| opens > 0.0));
    openings.sort_by(f64::total_cmp);
    openings.dedup();
    openings
}

pub fn under_a_table(
    rule: &Passage,
    cache: &<Passage as Solver>::Cache,
    task: &Task,
    goals: &[usize],
) -> Option<Needs> {
    let passes = |rule: Passage| rule.trial(cache, task, goals).is_some();
    let sill = rule.sill(cache, &task.starts, goals)?;
    let [lowest, highest] = rule.table.extremes;
    // More rows are of no use to a journey that must be over before they begin.
    let outlasts_table = task.max > rule.table.span().1 - rule.depart;
    let longer_table = outlasts_table.then_some(Needs::LongerTable);
    // No one passes who needs more than the best water in time gives over the sill. Most who need a little less do.
    let best_level = rule.water(task.max).extremes[1];
    if rule.on_foot {
        let never_too_deep = highest - rule.grid.extremes()?.0 + rule.margin;
        let with = |steps: f64| passes(rule.clone().wade(steps / STEPS_PER_UNIT));
        let enough = (never_too_deep * STEPS_PER_UNIT).ceil().clamp(0.0, f64::MAX) + 1.0;
        if !with(enough) {
            return longer_table;
        }
        let too_little = ((rule.margin - best_level - sill) * STEPS_PER_UNIT).round() - 1.0;
        let too_little = too_little.max((rule.wade * STEPS_PER_UNIT).floor()).min(enough - 1.0);
        let wade = boundary_near(enough, too_little, with) / STEPS_PER_UNIT;
        let or_longer_table = outlasts_table && sill - lowest >= rule.least_depth();
        return Some(Needs::Wade { wade, or_longer_table });
    }
    let ever_floats = highest - sill >= rule.least_depth();
    let no_draft = rule.clone().draft(0.0);
    let seconds = Passage { in_legs: false, ..roughly(no_draft.clone()) }.trial(cache, task, goals);
    if let Some(seconds) = seconds.or_else(|| no_draft.trial(cache, task, goals)) {
        let with = |steps: f64| {
            let (rule, wait) =
                leaving_for_its_tide(rule.clone().draft(steps / STEPS_PER_UNIT), sill, seconds);
            rule.trial(cache, &Task { starts: soft::copy(&task.starts), max: task.max - wait }, goals)
                .is_some()
        };
        let too_deep =
            (rule.draft.min(best_level - sill - rule.margin) * STEPS_PER_UNIT).round().clamp(0.0, f64::MAX);
        let draft = boundary_near(0.0, too_deep + 1.0, with) / STEPS_PER_UNIT;
        if draft > 0.0 || passes(no_draft) {
            return Some(Needs::Draft { draft, or_longer_table: outlasts_table && ever_floats });
        }
    }
    if ever_floats { longer_table } else { still_level(rule, sill, task, goals) }
}

/// The same boat after a wait at its start, and the seconds of that. It skips the tides that are long before the first
/// to float it over `sill`, which a search would take one by one. `seconds` are what its journey takes with no draft.
fn leaving_for_its_tide(rule: Passage<'_>, sill: f64, seconds: f64) -> (Passage<'_>, f64) {
    let opens = rule.water(f64::MAX).safe_intervals(sill).first().map_or(0.0, |interval| interval.0);
    match opens - LEAD.max(seconds / legs::SLOWER) {
        wait if wait > 0.0 => (Passage { depart: rule.depart + wait, ..roughly(rule) }, wait),
        _ => (rule, 0.0),
    }
}

/// A traveller who is several times as quick to search for, through a whole tide, and passes only where this one does.
fn roughly(rule: Passage<'_>) -> Passage<'_> {
    // The true search finds other steps. Those of a slower traveller make legs.
    let speed = rule.speed * if rule.in_legs { legs::SLOWER } else { 1.0 };
    Passage { speed, moves: rule.moves.that_join(rule.corners), heuristic: false, ..rule }
}

/// The level that floats a boat over `sill`, if it would then keep the limit.
fn still_level(rule: &Passage, sill: f64, task: &Task, goals: &[usize]) -> Option<Needs> {
    let boat = Tide::new(&rule.grid).rise(0.0).speed(rule.speed).draft(rule.draft).margin(rule.margin);
    let boat = Tide { in_legs: rule.in_legs, ..boat.moves(rule.moves).corners(rule.corners) };
    let passes =
        |&level: &f64| boat.clone().level(level).best_value(&Default::default(), task, goals).is_some();
    let steps = (sill + rule.need()) * STEPS_PER_UNIT;
    let level = [steps.round(), steps.ceil()].map(|steps| steps / STEPS_PER_UNIT).into_iter().find(passes)?;
    Some(Needs::Level { level })
}

pub fn on_rising_water(
    rule: &Tide,
    cache: &<Tide as Solver>::Cache,
    task: &Task,
    goals: &[usize],
) -> Option<Needs> {
    let passes = |rule: Tide| rule.trial(cache, task, goals).is_some();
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

/// As [`boundary`], where that is likely to be close to `bad`.
fn boundary_near(good: f64, mut bad: f64, is_good: impl Fn(f64) -> bool) -> f64 {
    let mut step = (good - bad).signum();
    while (good - bad).abs() > step.abs() {
        if is_good(bad + step) {
            return boundary(bad + step, bad, is_good);
        }
        (bad, step) = (bad + step, 4.0 * step);
    }
    boundary(good, bad, is_good)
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
