//! Least costs, by sweeps through friction or over heights. A journey over even friction is a jump point search.

mod bit_rows;
mod jump_points;
mod media;
mod steep;

use std::sync::OnceLock;

use super::sweep::{CellLabels, SAFE_PRICES, Stencil, Wanted};
use super::{Seeded, Solver};
use crate::answer::{FieldValues, Route};
use crate::grid::{Moves, NEIGHBOURS};
use crate::rules::slope::{SlopeCost, with_slope_cost};
use crate::rules::{Arrival, Cost, NumberedStart, SUM_ROUNDING, Task};
use crate::runtime::memory::Pool;
use crate::runtime::soft;
use bit_rows::OpenCells;
use jump_points::Nodes;
use media::{FrictionMedium, SlopeMedium};
use steep::SteepSteps;

/// Each start sends out runs over all the open ground around it, so with many starts sweeping is quicker.
const MOST_STARTS: usize = 8;

#[derive(Default)]
pub(crate) struct CostCache {
    map: OnceLock<OpenCells>,
    steep: OnceLock<SteepSteps>,
    values: Pool<CellLabels>,
    nodes: Pool<Nodes>,
}

/// Evaluates `$body` with the stencil for this rule's medium.
macro_rules! with_stencil {
    ($rule:expr, $cache:expr, $stencil:ident => $body:expr) => {{
        let (rule, lengths) = ($rule, $rule.grid.lengths());
        match &rule.slope_model {
            Some(model) => with_slope_cost!(model, slope_cost => {
                let steep = || $cache.steep.get_or_init(|| SteepSteps::new(rule.grid.shape()));
                let medium = SlopeMedium { rule, slope_cost, steep: rule.limits_slopes().then(steep) };
                let $stencil = Stencil::new(medium, lengths, rule.moves, rule.corners);
                $body
            }),
            None => {
                let $stencil = Stencil::new(FrictionMedium(&rule.grid), lengths, rule.moves, rule.corners);
                $body
            }
        }
    }};
}

impl Solver for Cost<'_> {
    type Cache = CostCache;

    fn whole_field(&self, cache: &CostCache, task: &Task) -> FieldValues {
        with_stencil!(self, cache, stencil => stencil.field(task, &[]))
    }

    fn best_route(&self, cache: &CostCache, task: &Task, goals: &[usize]) -> Route {
        self.with_steepest_slope(self.journey(cache, task, goals, Wanted::Route))
    }

    fn best_value(&self, cache: &CostCache, task: &Task, goals: &[usize]) -> Option<f64> {
        self.journey(cache, task, goals, Wanted::Value).value
    }

    fn nearest(
        &self,
        cache: &CostCache,
        _: &Task,
        starts: &[NumberedStart],
        field: &FieldValues,
    ) -> Option<Vec<i32>> {
        Some(with_stencil!(self, cache, stencil => stencil.nearest(starts, field)))
    }
}

impl Seeded for Cost<'_> {
    fn field_from(&self, task: &Task, seeds: &[Arrival]) -> FieldValues {
        let cache = CostCache::default();
        with_stencil!(self, cache, stencil => stencil.field(task, seeds))
    }
}

impl Cost<'_> {
    /// A best route to `end`, from a start or a seed.
    pub(crate) fn leg(&self, task: &Task, seeds: &[Arrival], end: usize) -> Route {
        let cache = CostCache::default();
        self.with_steepest_slope(with_stencil!(self, cache, stencil => stencil.leg(task, seeds, end)))
    }

    fn with_steepest_slope(&self, route: Route) -> Route {
        let steepest_slope =
            (self.is_a_walk() && route.is_reachable()).then(|| self.steepest_slope(&route.cells));
        Route { steepest_slope, ..route }
    }

    fn journey(&self, cache: &CostCache, task: &Task, goals: &[usize], wanted: Wanted) -> Route {
        if let Some(route) = self.heuristic.then(|| self.by_jump_points(cache, task, goals)).flatten() {
            return route;
        }
        let pace = if self.heuristic { self.least_pace() } else { 0.0 };
        with_stencil!(self, cache, stencil => stencil.journey(&cache.values, task, goals, pace, wanted))
    }

    /// No step costs less than this times its length.
    fn least_pace(&self) -> f64 {
        let Some(model) = &self.slope_model else { return self.grid.value_range().least };
        let least_slowdown = self.slowdown.map_or(1.0, |slowdown| slowdown.grid.value_range().least);
        with_slope_cost!(model, cost => cost.least_per_metre()) * least_slowdown
    }

    /// `None` unless all side steps cost the same, all diagonals √2 times that, and a few starts have one goal.
    fn by_jump_points(&self, cache: &CostCache, task: &Task, goals: &[usize]) -> Option<Route> {
        let (shape, lengths, &[goal]) = (self.grid.shape(), self.grid.lengths(), goals) else { return None };
        if self.is_a_walk()
            || self.moves != Moves::Eight
            || shape.wraps
            || !lengths.are_square()
            || task.starts.len() > MOST_STARTS
        {
            return None;
        }
        let value_range = self.grid.value_range();
        let friction = (value_range.least == value_range.greatest_finite).then_some(value_range.least)?;
        let prices = lengths.of_row(0).map(|length| (friction + friction) * (0.5 * length));
        if !(friction == 0.0 || SAFE_PRICES.contains(&prices[0])) {
            return None;
        }

        let map = cache.map.get_or_init(|| OpenCells::new(&self.grid, self.corners));
        let most_steps =
            if friction == 0.0 { f64::INFINITY } else { task.max / prices[0] * (1.0 + SUM_ROUNDING) };
        let found =
            cache.nodes.lend(|| Nodes::new(shape), |nodes| nodes.search(map, &task.starts, goal, most_steps));
        let Some((start, runs)) = found else { return Some(Route::default()) };

        let length = 1 + runs.iter().map(|&(_, steps)| steps).sum::<usize>();
        let (mut cells, mut values) = (soft::with_capacity(length), soft::with_capacity(length));
        let (mut cell, mut value) = (start, 0.0);
        cells.push(cell);
        values.push(value);
        for (by, steps) in runs {
            for _ in 0..steps {
                cell = shape.shifted(cell, NEIGHBOURS[by]).expect("a route stays on the grid");
                value += prices[by];
                cells.push(cell);
                values.push(value);
            }
        }
        (value <= task.max).then_some(Route { value: Some(value), cells, values, ..Route::default() })
    }
}
