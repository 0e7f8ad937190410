//! Least costs where ledges or links change the steps, or a step pays for the cell that it enters.
//!
//! Tiles know only the steps between neighbours, each priced by both of its ends. So this is Dijkstra's method, over
//! steps that the stencil prices. Time is O(cells × log cells).

use crate::answer::{FieldValues, Route};
use crate::cell::{Cell, Shape};
use crate::rules::{Arrival, Charge, Cost, Definition, NumberedStart, RuleSpec, SUM_ROUNDING, Task};
use crate::runtime::memory::Pool;
use crate::runtime::soft::{self, Grow};
use crate::solve::dijkstra::RouteLabels;
use crate::solve::nearest::claim_in_turn;
use crate::solve::sweep::{Medium, Stencil};
use crate::solve::{dijkstra, straight};

/// The steps to a cell's neighbours. There are sixteen at most.
type NearSteps = [Arrival; 16];

pub(super) trait NeighbourSteps {
    /// Lists the steps from a cell and its value, and returns how many there are.
    fn list(&self, rule: &Cost, from: Cell, value: f64, steps: &mut NearSteps) -> usize;
}

impl<M: Medium> NeighbourSteps for Stencil<'_, M> {
    fn list(&self, rule: &Cost, from: Cell, value: f64, steps: &mut NearSteps) -> usize {
        let mut count = 0;
        self.each_step(from, |step| {
            let arrival = match rule.charge {
                Charge::Mean => step.arrival(value),
                Charge::Entered if step.arrival(0.0) == f64::INFINITY => f64::INFINITY,
                Charge::Entered => value + step.price_by_one_end(rule.reverse),
            };
            steps[count] = (step.index, arrival);
            count += usize::from(arrival < f64::INFINITY);
        });
        count
    }
}

pub(super) struct DirectedSteps<'r> {
    pub rule: &'r Cost<'r>,
    pub near: &'r dyn NeighbourSteps,
}

impl Definition for DirectedSteps<'_> {
    fn shape(&self) -> Shape {
        self.rule.grid.shape()
    }

    fn start(&self, cell: usize) -> Option<Arrival> {
        self.rule.start(cell)
    }

    fn steps(&self, (cell, value): Arrival, mut visit: impl FnMut(Arrival)) {
        let (rule, shape, mut steps) = (self.rule, self.shape(), NearSteps::default());
        let (here, ledges) = (shape.cell(cell), rule.ledges.turned(rule.reverse));
        let count = self.near.list(rule, here, value, &mut steps);
        let near = steps[..count].iter().copied();
        match ledges.limited().map(|heights| (heights, heights.value(cell), heights.rounding())) {
            Some((heights, own, rounding)) => near
                .filter(|step| ledges.allow_between(own, heights.value(step.0), rounding))
                .for_each(&mut visit),
            None => near.for_each(&mut visit),
        }
        for way in
            rule.links.from(here, rule.reverse).filter(|way| rule.obstacle(shape.index(way.to)).is_none())
        {
            visit((shape.index(way.to), value + way.cost));
        }
    }
}

impl DirectedSteps<'_> {
    pub fn field(&self, task: &Task) -> FieldValues {
        FieldValues::F64(dijkstra::states(self, task))
    }

    pub fn nearest(&self, starts: &[NumberedStart], field: &FieldValues) -> Vec<i32> {
        claim_in_turn(self.shape().cells(), starts, field, |cell, value, claims| {
            self.steps((cell, value), |(next, arrival)| {
                if claims.is_free(next) && field.get(next) == Some(arrival) {
                    claims.claim(next);
                }
            });
        })
    }

    /// It is straightened between its links, unless rounding would then take it past the task's limit.
    pub fn route(&self, pool: &Pool<RouteLabels>, task: &Task, goals: &[usize]) -> Route {
        let mut route = pool.lend(|| RouteLabels::new(self), |labels| labels.route(self, task, goals));
        let is_by_link = |&at: &usize| {
            let price = self.least_price(route.cells[at], route.cells[at + 1]);
            price.is_none_or(|price| route.values[at] + price != route.values[at + 1])
        };
        let steps = if self.rule.links.is_empty() { 0 } else { route.cells.len().saturating_sub(1) };
        route.by_link = soft::collect((0..steps).filter(is_by_link));
        let most = route.value.map(|value| task.max.min(value * (1.0 + 0.5 * SUM_ROUNDING)));
        self.straightened(&route).filter(|straight| straight.value <= most).unwrap_or(route)
    }

    fn straightened(&self, route: &Route) -> Option<Route> {
        let (rule, mut whole, mut sum) = (self.rule, Route::default(), route.value.and(Some(0.0))?);
        for stretch in route.stretches() {
            let (cells, values) =
                (soft::copy(&route.cells[stretch.clone()]), soft::copy(&route.values[stretch]));
            if let Some(&before) = whole.cells.last() {
                whole.by_link.soft_push(whole.cells.len() - 1);
                sum += rule.links.costs(before, cells[0], rule.reverse).reduce(f64::min)?;
            }
            let part = Route { value: values.last().copied(), cells, values, ..Route::default() };
            let arrival =
                |from, by: usize, value| Some(value + rule.step(from, *rule.moves.offsets().get(by)?)?.1);
            let cells = straight::straightened(part, (self.shape(), rule.moves), f64::MAX, arrival).cells;
            whole.values.soft_push(sum);
            for step in cells.windows(2) {
                sum += self.least_price(step[0], step[1])?;
                whole.values.soft_push(sum);
            }
            whole.cells.soft_extend(cells);
        }
        Some(Route { value: Some(sum), ..whole })
    }

    /// On a narrow grid that wraps, several moves join the same two cells.
    fn least_price(&self, from: Cell, to: Cell) -> Option<f64> {
        let moves =
            self.rule.moves.offsets().iter().filter(|&&by| self.shape().shifted(from, by) == Some(to));
        moves.filter_map(|&offset| Some(self.rule.step(from, offset)?.1)).reduce(f64::min)
    }
}
