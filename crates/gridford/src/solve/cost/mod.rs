//! Least costs, by sweeps through friction, or by buckets over heights. A journey over even friction is a jump point
//! search, and one at any angle is traced and then pulled taut.

mod allocation;
mod bit_rows;
mod hull;
mod jump_points;
mod media;
mod patch;
mod pinches;
mod ring;
mod ring_geometry;
mod steep;
mod tables;
mod taut;

use std::sync::OnceLock;

use super::sweep::{CellLabels, SAFE_PRICES, Stencil, Wanted};
use super::{Seeded, Solver};
use crate::answer::{FieldValues, Route};
use crate::cell::Cell;
use crate::grid::{Moves, NEIGHBOURS};
use crate::rules::slope::SlopeCost;
use crate::rules::{Arrival, Cost, NumberedStart, SUM_ROUNDING, Task};
use crate::runtime::memory::Pool;
use crate::runtime::soft;
use bit_rows::OpenCells;
use jump_points::Nodes;
use media::{FrictionMedium, SlopeMedium};
use tables::{TabledCost, TileTables};

/// Each start sends out runs over all the open ground around it, so with many starts sweeping is quicker.
const MOST_STARTS: usize = 8;

#[derive(Default)]
pub(crate) struct CostCache {
    map: OnceLock<OpenCells>,
    tables: TileTables,
    values: Pool<CellLabels>,
    nodes: Pool<Nodes>,
}

/// Evaluates `$body` with the stencil for this rule's medium.
macro_rules! with_stencil {
    ($rule:expr, $cache:expr, $stencil:ident => $body:expr) => {{
        let (rule, cost) = ($rule, TabledCost::new($rule, &$cache.tables));
        let (lengths, moves, corners) = (rule.grid.lengths(), rule.moves, rule.corners);
        match (&rule.slope_model, moves) {
            (Some(model), _) => {
                let $stencil = Stencil::new(SlopeMedium { cost, model }, lengths, moves, corners);
                $body
            }
            (None, Moves::Any) => {
                let $stencil = Stencil::new(FrictionMedium::<true>(cost), lengths, moves, corners);
                $body
            }
            (None, _) => {
                let $stencil = Stencil::new(FrictionMedium::<false>(cost), lengths, moves, corners);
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
        let route = self.journey(cache, task, goals, Wanted::Route);
        match self.moves {
            Moves::Any if route.is_reachable() => self.best_line(cache, task, goals, &route),
            _ => self.with_steepest_slope(route),
        }
    }

    fn best_value(&self, cache: &CostCache, task: &Task, goals: &[usize]) -> Option<f64> {
        self.journey(cache, task, goals, Wanted::Value).value
    }

    fn least_limit(&self, cache: &CostCache, task: &Task, goals: &[usize]) -> Option<f64> {
        self.journey(cache, task, goals, Wanted::Route).value
    }

    fn nearest(
        &self,
        cache: &CostCache,
        _: &Task,
        starts: &[NumberedStart],
        field: &FieldValues,
    ) -> Option<Vec<i32>> {
        Some(match (self.moves, field) {
            (Moves::Any, FieldValues::F64(field)) => {
                allocation::nearest(TabledCost::new(self, &cache.tables), starts, field)
            }
            _ => with_stencil!(self, cache, stencil => stencil.nearest(starts, field)),
        })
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

    /// The line that a route of eight moves makes, if it is pulled taut. There is none if its cost overflows.
    pub(crate) fn pulled_taut(&self, cells: &[Cell]) -> Option<Route> {
        self.route_along(&taut::pulled(self, &taut::centres(self, cells)))
    }

    /// The field may favour the wrong side of an obstacle by a little, so the route of eight moves is tried too.
    fn best_line(&self, cache: &CostCache, task: &Task, goals: &[usize], traced: &Route) -> Route {
        let unlimited = Task { starts: soft::copy(&task.starts), max: f64::MAX };
        let by_eight_moves = self.clone().moves(Moves::Eight).best_route(cache, &unlimited, goals);
        let others = (by_eight_moves.cells != traced.cells).then_some(&by_eight_moves);
        let lines = [traced].into_iter().chain(others).filter_map(|route| self.pulled_taut(&route.cells));
        lines.reduce(|best, other| if other.value < best.value { other } else { best }).unwrap_or_default()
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
        // A ray may lead from a cell that A* would take later, and the least change in that would ripple to the goal.
        let pace = if self.heuristic && self.moves != Moves::Any { self.least_pace() } else { 0.0 };
        with_stencil!(self, cache, stencil => stencil.journey(&cache.values, task, goals, pace, wanted))
    }

    /// No step costs less than this times its length.
    fn least_pace(&self) -> f64 {
        let Some(model) = &self.slope_model else { return self.grid.value_range().least };
        let least_slowdown = self.slowdown.map_or(1.0, |slowdown| slowdown.grid.value_range().least);
        model.least_per_metre() * least_slowdown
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
