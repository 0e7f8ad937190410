//! Rising water, as a medium for the sweeps.
//!
//! A boat's term for a cell is the time at which it opens. A walker's is the time at which it closes, negated, so
//! that for both a greater term is worse.

use super::straight::straightened;
use super::sweep::{CellLabels, Medium, Steering, Stencil, Wanted};
use super::{FEWEST_TO_SHARE, Solver, legs};
use crate::answer::{FieldValues, Route};
use crate::grid::{Grid, NEIGHBOURS};
use crate::real::Real;
use crate::rules::{Task, Tide};
use crate::runtime::memory::Pool;
use crate::runtime::{interrupt, soft};

/// With `FROM_AGROUND`, a boat waits to float on the cell that it leaves. That can matter only at a start.
struct TideMedium<'r, const ON_FOOT: bool, const FROM_AGROUND: bool = false>(&'r Tide<'r>);

impl<const ON_FOOT: bool, const FROM_AGROUND: bool> Medium for TideMedium<'_, ON_FOOT, FROM_AGROUND> {
    const HAS_KNIGHTS: bool = false;

    fn grid(&self) -> &Grid<'_> {
        &self.0.grid
    }

    #[inline(always)]
    fn term<R: Real>(&self, height: R) -> R {
        let Tide { level, rise, draft, wade, margin, closes, .. } = *self.0;
        let (draft, wade) = (draft + margin, wade - margin);
        let (zero, depth) = (height.alike(0.0), height.alike(level) - height);
        if ON_FOOT && closes.is_some() {
            (-height).only_if_at_most(zero, height)
        } else if ON_FOOT {
            let spare = (height.alike(wade) - depth) + self.0.wade_allowance(height);
            let closes = if rise > 0.0 { spare / height.alike(rise) } else { height.alike(f64::INFINITY) };
            (-closes).only_if_at_most(zero, spare)
        } else {
            let lacking = height.alike(draft) - depth;
            let allowance = height.alike(self.0.draft_allowance());
            lacking.if_at_most(allowance, zero, lacking / height.alike(rise)).nan_as_infinity()
        }
    }

    /// With a grid of flooding times, those stand in for the heights.
    #[inline(always)]
    fn read_values<const N: usize>(&self, first: usize, width: usize, rows: &mut [[f64; N]]) {
        self.grid().read_rows(first, width, rows);
        if let Some(closes) = self.0.closes.filter(|_| ON_FOOT) {
            closes.read_over(first, width, rows);
        }
    }

    fn can_start(term: f64) -> bool {
        !ON_FOOT || term < f64::INFINITY
    }

    #[inline(always)]
    fn span(&self, length: f64) -> f64 {
        self.0.speed.map_or(length, |speed| length / speed)
    }

    #[inline(always)]
    fn step<R: Real>(time: R, from: R, to: R, duration: R) -> R {
        Self::past_corner(time + duration, if ON_FOOT || FROM_AGROUND { from.greater(to) } else { to })
    }

    #[inline(always)]
    fn past_corner<R: Real>(time: R, corner: R) -> R {
        if ON_FOOT { time.only_if_at_most(time, -corner) } else { time.greater(corner) }
    }
}

/// When each cell closes for a walker, with no allowance. It is -∞ for one that is never open.
pub(super) fn closing_times(rule: &Tide) -> Vec<f64> {
    let water = TideMedium::<true>(rule);
    let closes = |cell: usize| {
        let value = water.value_at(cell);
        match -water.term(value) {
            closes if closes.is_infinite() || rule.closes.is_some() => closes,
            _ => ((rule.wade - rule.margin) - (rule.level - value)).max(0.0) / rule.rise,
        }
    };
    soft::collect((0..rule.grid.shape().cells()).inspect(|&cell| interrupt::poll_at(cell)).map(closes))
}

/// Evaluates `$body` with the stencil for this rule's traveller.
macro_rules! with_stencil {
    ($rule:expr, $task:expr, $stencil:ident => $body:expr) => {
        if $rule.on_foot {
            let $stencil = $rule.stencil::<true, false>();
            $body
        } else if $rule.starts_aground($task) {
            let $stencil = $rule.stencil::<false, true>();
            $body
        } else {
            let $stencil = $rule.stencil::<false, false>();
            $body
        }
    };
}

impl Tide<'_> {
    fn stencil<const ON_FOOT: bool, const FROM_AGROUND: bool>(
        &self,
    ) -> Stencil<'_, TideMedium<'_, ON_FOOT, FROM_AGROUND>> {
        Stencil::new(TideMedium(self), self.lengths(), self.moves, self.corners)
    }

    fn starts_aground(&self, task: &Task) -> bool {
        let is_aground = |&start: &usize| TideMedium::<false>(self).term(self.grid.value(start)) > 0.0;
        self.must_float() && task.starts.iter().any(is_aground)
    }

    fn pace(&self) -> f64 {
        if self.heuristic { 1.0 / self.speed.unwrap_or(1.0) } else { 0.0 }
    }

    fn journey(&self, pool: &Pool<CellLabels>, task: &Task, goals: &[usize], wanted: Wanted) -> Route {
        let steering = Steering { pace: self.pace(), landmarks: None };
        with_stencil!(self, task, stencil => stencil.journey(pool, task, goals, steering, wanted))
    }

    fn journeys(
        &self,
        pool: &Pool<CellLabels>,
        task: &Task,
        sites: &[&[usize]],
        wanted: Wanted,
    ) -> Vec<Route> {
        with_stencil!(self, task, stencil => stencil.journeys(pool, task, sites, self.pace(), wanted))
    }

    fn straightened(&self, route: Route, max: f64) -> Route {
        let shape = self.grid.shape();
        let arrival =
            |from, by: usize, time| self.arrival(from, shape.shifted(from, NEIGHBOURS[by])?, by, time);
        straightened(route, (shape, self.moves), max, arrival)
    }
}

impl Solver for Tide<'_> {
    type Cache = Pool<CellLabels>;

    fn whole_field(&self, _: &Self::Cache, task: &Task) -> FieldValues {
        with_stencil!(self, task, stencil => stencil.field(task, &[]))
    }

    fn values_at(&self, cache: &Self::Cache, task: &Task, sites: &[&[usize]]) -> Vec<Option<f64>> {
        soft::collect(self.journeys(cache, task, sites, Wanted::Value).iter().map(Route::value))
    }

    fn shares_a_search(&self, journeys: usize, _: bool) -> bool {
        !self.in_legs && journeys >= FEWEST_TO_SHARE
    }

    fn routes_to(&self, cache: &Self::Cache, task: &Task, sites: &[&[usize]]) -> Vec<Route> {
        let traced = self.journeys(cache, task, sites, Wanted::Route);
        soft::collect(traced.into_iter().map(|route| self.straightened(route, task.max)))
    }

    fn best_route(&self, cache: &Self::Cache, task: &Task, goals: &[usize]) -> Route {
        if self.in_legs {
            return legs::best_route(self, cache, task, goals);
        }
        self.straightened(self.journey(cache, task, goals, Wanted::Route), task.max)
    }

    fn best_value(&self, cache: &Self::Cache, task: &Task, goals: &[usize]) -> Option<f64> {
        if self.in_legs {
            return legs::first_value(self, cache, task, goals);
        }
        self.journey(cache, task, goals, Wanted::Value).value
    }
}
