//! Least costs, by sweeps through friction or over heights. A journey over even friction goes to
//! `even_ground`, and one at any angle is traced and then pulled `taut`. Any other route is straightened. Ledges,
//! links and a charge for the cell that is entered go to `directed`. Many journeys repay a `preparation`.

mod allocation;
mod bit_rows;
mod directed;
mod directions;
mod even_ground;
mod hull;
mod jump_points;
mod margin;
mod media;
mod octile;
mod pinches;
mod preparation;
mod ring;
mod ring_geometry;
mod slopes;
mod steep;
mod subgoals;
mod successors;
mod tables;
mod taut;
mod triangles;

use std::sync::OnceLock;

use super::dijkstra::RouteLabels;
use super::sweep::{CellLabels, Landmarks, Steering, Stencil, Wanted};
use super::{FEWEST_TO_SHARE, Seeded, Solver, read_off, straight};
use crate::answer::{FieldValues, Route};
use crate::cell::Cell;
use crate::grid::{Moves, NEIGHBOURS};
use crate::rules::{Arrival, Cost, NumberedStart, RuleSpec, Task};
use crate::runtime::memory::Pool;
use crate::runtime::{parallel, soft};
pub use allocation::WindowClaims;
pub(crate) use allocation::claims_in_window;
use directed::DirectedSteps;
pub(crate) use directions::directions;
use even_ground::EvenGroundCache;
use media::{FrictionMedium, SlopeMedium};
use preparation::{Preparation, REPAYS_ANYTHING, REPAYS_SUBGOALS, groups_of_landmarks};
use subgoals::SubgoalGraph;
use tables::{TabledCost, TileTables};

/// A sweep of a map takes as long as so many searches by jump points.
const FEWEST_TO_SHARE_ON_EVEN_GROUND: usize = 32;

#[derive(Default)]
pub(crate) struct CostCache {
    even_ground: EvenGroundCache,
    tables: TileTables,
    values: Pool<CellLabels>,
    directed: Pool<RouteLabels>,
    /// Unlike the rest, it holds only for the very rule that made it.
    preparation: OnceLock<Option<Preparation>>,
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
        let directed = self.directed(cache, |steps| steps.field(task));
        directed.unwrap_or_else(|| with_stencil!(self, cache, stencil => stencil.field(task, &[])))
    }

    fn best_route(&self, cache: &CostCache, task: &Task, goals: &[usize]) -> Route {
        let route = self.journey(cache, None, task, goals, Wanted::Route);
        match self.moves {
            Moves::Any if route.is_reachable() => {
                let by_eight_moves =
                    self.clone().moves(Moves::Eight).best_route(cache, &task.unlimited(), goals);
                self.best_line(&route, &by_eight_moves)
            }
            _ => self.with_slopes(route),
        }
    }

    fn best_value(&self, cache: &CostCache, task: &Task, goals: &[usize]) -> Option<f64> {
        self.journey(cache, None, task, goals, Wanted::Value).value
    }

    /// Without the memory for it, the journeys go unaided.
    fn prepare_for(&self, cache: &CostCache, workload: f64, max: f64) {
        // A short list leaves the choice open for a longer one.
        if workload >= REPAYS_ANYTHING {
            cache.preparation.get_or_init(|| soft::catch(|| self.preparation(cache, workload, max)).ok()?);
        }
    }

    fn one_of_many(
        &self,
        cache: &CostCache,
        task: &Task,
        goals: &[usize],
        wants_cells: bool,
    ) -> Option<Route> {
        let preparation = Some(cache.preparation.get()?.as_ref()?);
        Some(match wants_cells {
            true => self.with_slopes(self.journey(cache, preparation, task, goals, Wanted::Route)),
            false => self.journey(cache, preparation, task, goals, Wanted::Value),
        })
    }

    fn values_at(&self, cache: &CostCache, task: &Task, sites: &[&[usize]]) -> Vec<Option<f64>> {
        if self.further_option().is_some() {
            return read_off(self, &self.whole_field(cache, task), sites);
        }
        soft::collect(self.journeys(cache, task, sites, Wanted::Value).iter().map(Route::value))
    }

    fn shares_a_search(&self, journeys: usize, wants_cells: bool) -> bool {
        if self.further_option().is_some() {
            return journeys >= FEWEST_TO_SHARE && !wants_cells;
        }
        journeys >= self.even_friction().map_or(FEWEST_TO_SHARE, |_| FEWEST_TO_SHARE_ON_EVEN_GROUND)
    }

    fn routes_to(&self, cache: &CostCache, task: &Task, sites: &[&[usize]]) -> Vec<Route> {
        if self.further_option().is_some() {
            return soft::collect(sites.iter().map(|goals| self.best_route(cache, task, goals)));
        }
        let (traced, threads) =
            (self.journeys(cache, task, sites, Wanted::Route), parallel::up_to(sites.len()));
        if self.moves != Moves::Any {
            let finish = |route| self.with_slopes(self.straightened(route, task.max));
            return parallel::map(threads, traced.into_iter(), finish);
        }
        let reached =
            sites.iter().zip(&traced).map(|(&it, route)| if route.is_reachable() { it } else { &[] });
        let by_eight_moves =
            self.clone().moves(Moves::Eight).routes_to(cache, &task.unlimited(), &soft::collect(reached));
        parallel::map(threads, traced.into_iter().zip(by_eight_moves), |(route, other)| {
            if route.is_reachable() { self.best_line(&route, &other) } else { route }
        })
    }

    fn least_limit(&self, cache: &CostCache, task: &Task, goals: &[usize]) -> Option<f64> {
        self.journey(cache, None, task, goals, Wanted::Route).value
    }

    fn nearest(
        &self,
        cache: &CostCache,
        _: &Task,
        starts: &[NumberedStart],
        field: &FieldValues,
    ) -> Option<Vec<i32>> {
        if let directed @ Some(_) = self.directed(cache, |steps| steps.nearest(starts, field)) {
            return directed;
        }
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
    /// `None` if the sweeps can solve the rule.
    fn directed<T>(&self, cache: &CostCache, solve: impl FnOnce(DirectedSteps) -> T) -> Option<T> {
        self.further_option()?;
        let (cost, lengths) = (TabledCost::new(self, &cache.tables), self.grid.lengths());
        let near: &dyn directed::NeighbourSteps = match &self.slope_model {
            Some(model) => &Stencil::new(SlopeMedium { cost, model }, lengths, self.moves, self.corners),
            None => &Stencil::new(FrictionMedium::<false>(cost), lengths, self.moves, self.corners),
        };
        Some(solve(DirectedSteps { rule: self, near }))
    }

    /// The field that follows from a finished one, from further `seeds`, and from new steps of the `woken` cells.
    pub(crate) fn resumed(
        &self,
        task: &Task,
        field: Vec<f64>,
        seeds: &[Arrival],
        woken: &[usize],
    ) -> Vec<f64> {
        let cache = CostCache::default();
        with_stencil!(self, cache, stencil => stencil.resumed(task, field, seeds, woken))
    }

    /// A best route to `end`, from a start or a seed.
    pub(crate) fn leg(&self, task: &Task, seeds: &[Arrival], end: usize) -> Route {
        let cache = CostCache::default();
        self.with_slopes(with_stencil!(self, cache, stencil => stencil.leg(task, seeds, end)))
    }

    /// The straightened route through these cells, whose first has `value`. There is none if a step cannot be made.
    pub(crate) fn straightened_from(&self, cells: Vec<Cell>, mut value: f64) -> Option<Route> {
        let mut values = soft::filled(cells.len(), value);
        for (step, sum) in cells.windows(2).zip(values.iter_mut().skip(1)) {
            let offset =
                (step[1].row as isize - step[0].row as isize, step[1].col as isize - step[0].col as isize);
            value += self.step(step[0], offset)?.1;
            *sum = value;
        }
        let route = Route { value: Some(value), cells, values, ..Route::default() };
        Some(self.with_slopes(self.straightened(route, f64::MAX)))
    }

    fn with_slopes(&self, route: Route) -> Route {
        if !(self.is_a_walk() && route.is_reachable()) {
            return route;
        }
        let on_foot = || route.stretches().map(|stretch| &route.cells[stretch]);
        let steepest_slope = on_foot().map(|cells| self.steepest_slope(cells)).reduce(f64::max);
        let climbs = on_foot().filter_map(|cells| self.up_and_down(cells));
        let climb = climbs.reduce(|[up, down], more| [up + more[0], down + more[1]]);
        Route { steepest_slope, climb, ..route }
    }

    fn preparation(&self, cache: &CostCache, workload: f64, max: f64) -> Option<Preparation> {
        let (shape, shortest) = (self.grid.shape(), self.grid.lengths().shortest());
        // Preparing covers the whole grid, and a low limit keeps each search to a small part of it.
        let most_steps = max / (self.least_pace() * shortest.into_iter().fold(f64::MAX, f64::min));
        let is_confined = 16.0 * most_steps * most_steps < shape.cells() as f64;
        if !self.heuristic || self.moves == Moves::Any || self.further_option().is_some() || is_confined {
            return None;
        }
        if self.even_friction().is_some() {
            let map = (workload >= REPAYS_SUBGOALS).then(|| self.open_cells(&cache.even_ground))?;
            let graph = SubgoalGraph::new(map, shape, self.corners, workload)?;
            return Some(Preparation::Subgoals(Box::new(graph)));
        }
        let groups = Some(groups_of_landmarks(shape, workload)).filter(|&groups| groups > 0)?;
        // They must leave room for the searches.
        soft::expect(4 * Landmarks::bytes(shape, groups));
        let (back, back_cache) = (self.reversed()?, CostCache::default());
        let field = |cell: usize, is_to_it: bool| {
            let (rule, cache) = if is_to_it { (&back, &back_cache) } else { (self, cache) };
            let field = rule.whole_field(cache, &Task { starts: vec![cell], max: f64::MAX });
            let FieldValues::F64(costs) = field else { unreachable!("a field of costs is f64") };
            costs
        };
        let is_open = |cell: usize| self.obstacle(cell).is_none();
        Landmarks::new(shape, groups, self.is_a_walk(), &is_open, &field).map(Preparation::Landmarks)
    }

    fn journey(
        &self,
        cache: &CostCache,
        preparation: Option<&Preparation>,
        task: &Task,
        goals: &[usize],
        wanted: Wanted,
    ) -> Route {
        if let Some(route) = self.directed(cache, |steps| steps.route(&cache.directed, task, goals)) {
            return route;
        }
        let subgoals = preparation.and_then(Preparation::subgoals);
        if self.heuristic
            && let Some(route) = self.over_even_ground(&cache.even_ground, subgoals, task, goals, wanted)
        {
            return route;
        }
        let steering =
            Steering { pace: self.steering_pace(), landmarks: preparation.and_then(Preparation::landmarks) };
        let route = with_stencil!(self, cache, stencil => stencil.journey(&cache.values, task, goals, steering, wanted));
        self.straightened(route, task.max)
    }

    fn journeys(&self, cache: &CostCache, task: &Task, sites: &[&[usize]], wanted: Wanted) -> Vec<Route> {
        let pace = self.steering_pace();
        with_stencil!(self, cache, stencil => stencil.journeys(&cache.values, task, sites, pace, wanted))
    }

    /// A ray may lead from a cell that A* would take later, and the least change in that would ripple to the goal.
    fn steering_pace(&self) -> f64 {
        if self.heuristic && self.moves != Moves::Any { self.least_pace() } else { 0.0 }
    }

    fn straightened(&self, route: Route, max: f64) -> Route {
        let arrival = |from, by: usize, value| Some(value + self.step(from, NEIGHBOURS[by])?.1);
        straight::straightened(route, (self.grid.shape(), self.moves), max, arrival)
    }

    /// No step costs less than this times its length.
    fn least_pace(&self) -> f64 {
        let Some(model) = &self.slope_model else { return self.grid.value_range().least };
        let least_slowdown = self.slowdown.map_or(1.0, |slowdown| slowdown.grid.value_range().least);
        model.least_per_metre() * least_slowdown
    }
}
