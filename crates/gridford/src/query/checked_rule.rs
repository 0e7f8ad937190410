//! Takes one query through a rule that is checked: finds its cells, solves, and proves.

use std::num::NonZeroUsize;

use super::hooks::RuleHooks;
use super::locate::{Located, PlaceFinder};
use super::prepared::{AnyRule, FromList, Prepared};
use super::usable::UsableCells;
use super::{Query, between_sites, corridor};
use crate::answer::{Answer, Field, FieldValues, Needs, Route};
use crate::cell::Shape;
use crate::error::{Error, bad_option};
use crate::grid::Moves;
use crate::matrix::Matrix;
use crate::patches::PatchGraph;
use crate::place::{Places, Role};
use crate::proof;
use crate::rules::{NumberedStart, Task, limit};
use crate::runtime::soft;

/// A rule whose options and values make sense, with what its solver keeps between queries.
pub(crate) struct CheckedRule<R: RuleHooks> {
    rule: R,
    cache: R::Cache,
    usable: UsableCells,
}

impl<R: RuleHooks + Send> CheckedRule<R> {
    pub fn prepare<'r>(rule: R, threads: Option<NonZeroUsize>) -> Result<Prepared<'r>, Error>
    where
        R: 'r,
    {
        rule.validate()?;
        if rule.grid().shape().cells() == 0 {
            return Err(Error::EmptyGrid);
        }
        Ok(Prepared::new(Self { rule, cache: R::Cache::default(), usable: UsableCells::default() }, threads))
    }

    /// The value of a line is known, and proven, only by the line.
    fn wants_cells(&self, query: &Query) -> bool {
        !query.no_route || self.rule.neighbours() == Moves::Any
    }

    /// The routes of queries that share a search. One with an unusable end has none, and is refused when it is answered.
    fn shared_routes(&self, queries: &[Query]) -> Option<Vec<Route>> {
        let Self { rule, cache, usable } = self;
        let first = queries.first().filter(|query| self.shares_a_search(query))?;
        let cells = |places: &Option<Places>, role| {
            Some(PlaceFinder::new(rule, usable, first.snap).locate(places.as_ref()?, role).ok()?.cells)
        };
        let task = Task { starts: cells(&first.starts, Role::Start)?, max: limit(rule, first.max).ok()? };
        let goals = soft::collect(queries.iter().map(|query| cells(&query.goals, Role::Goal)));
        let sites = soft::collect(goals.iter().map(|cells| cells.as_deref().unwrap_or_default()));
        Some(match self.wants_cells(first) {
            true => rule.routes_to(cache, &task, &sites),
            false => soft::collect(rule.values_at(cache, &task, &sites).into_iter().map(Route::bare)),
        })
    }

    fn route(
        &self,
        query: &Query,
        task: &Task,
        goals: &[usize],
        FromList { found, workload }: FromList,
    ) -> Route {
        let found = found.or_else(|| {
            self.prepare_for(query, workload?);
            self.rule.one_of_many(&self.cache, task, goals, self.wants_cells(query))
        });
        let route = found.unwrap_or_else(|| match self.wants_cells(query) {
            true => self.rule.best_route(&self.cache, task, goals),
            false => Route::bare(self.rule.best_value(&self.cache, task, goals)),
        });
        let needs = (query.explain && !route.is_reachable()).then(|| self.needs(task, goals));
        let needs = needs.flatten();
        let pass = route.pass.or_else(|| self.rule.pass(needs.as_ref()?, task, goals));
        Route { needs, pass, ..route }
    }

    /// A higher limit, if that is all that it takes to reach a goal, or else what the rule finds.
    fn needs(&self, task: &Task, goals: &[usize]) -> Option<Needs> {
        let Self { rule, cache, .. } = self;
        let beyond =
            (task.max < f64::MAX).then(|| rule.least_limit(cache, &task.unlimited(), goals)).flatten();
        beyond.map(|value| Needs::Max { value }).or_else(|| rule.needs(cache, task, goals))
    }

    fn nearest(
        &self,
        task: &Task,
        starts: &[NumberedStart],
        field: &FieldValues,
        verify: bool,
    ) -> Result<FieldValues, Error> {
        let Some(nearest) = self.rule.nearest(&self.cache, task, starts, field) else {
            return bad_option("nearest", "is for cost, flood and jump only");
        };
        if verify {
            self.rule.prove_nearest(starts, field, &nearest)?;
        }
        Ok(FieldValues::I32(nearest))
    }

    fn corridor(
        &self,
        task: &Task,
        goals: Option<&[usize]>,
        out: &FieldValues,
        verify: bool,
    ) -> Result<FieldValues, Error> {
        let Some(reversed) = self.rule.reversed() else { return bad_option("corridor", "is for cost only") };
        let goals = goals.ok_or(Error::NoPlace(Role::Goal))?;
        let from_goals = Task { starts: soft::copy(goals), max: corridor::with_allowance(task.max) };
        let back = reversed.whole_field(&R::Cache::default(), &from_goals);
        if verify {
            reversed.prove(&from_goals, &back, None)?;
        }
        Ok(corridor::detours(self.rule.grid().shape(), out, &back, goals, task.max))
    }
}

impl<R: RuleHooks + Send> AnyRule for CheckedRule<R> {
    fn shape(&self) -> Shape {
        self.rule.grid().shape()
    }

    fn matrix(&self, query: &Query, before_proof: &dyn Fn()) -> Result<Matrix, Error> {
        let Self { rule, cache, usable } = self;
        between_sites::matrix(rule, cache, PlaceFinder::new(rule, usable, query.snap), query, before_proof)
    }

    fn patch_graph(&self) -> Result<PatchGraph, Error> {
        self.rule.patch_graph()
    }

    fn shares_a_search(&self, query: &Query) -> bool {
        query.company > 1 && self.rule.shares_a_search(query.company, self.wants_cells(query))
    }

    fn prepare_for(&self, query: &Query, workload: f64) {
        self.rule.prepare_for(&self.cache, workload, query.max.unwrap_or(f64::MAX));
    }

    fn routes(&self, queries: &[Query]) -> Vec<Route> {
        self.shared_routes(queries).unwrap_or_default()
    }

    fn answer(&self, query: &Query, from_list: FromList, before_proof: &dyn Fn()) -> Result<Answer, Error> {
        let Self { rule, cache, usable } = self;
        let max = limit(rule, query.max)?;
        query.validate()?;
        let mut finder = PlaceFinder::new(rule, usable, query.snap);
        let located = query.starts.as_ref().map(|starts| finder.locate(starts, Role::Start)).transpose()?;
        let numbered = located.as_ref().filter(|_| query.nearest).map(Located::numbered).transpose()?;
        let has_start = located.is_some();
        let task = Task { starts: located.map(|starts| starts.cells).unwrap_or_default(), max };
        let goals = query.goals.as_ref().map(|goals| finder.locate(goals, Role::Goal)).transpose()?;
        let goals = goals.as_ref().map(|goals| goals.cells.as_slice());

        let as_field = |values| Field { shape: rule.grid().shape(), values };
        if query.verify && !has_start {
            before_proof();
        }
        let last_safe =
            query.last_safe.then(|| rule.last_safe(goals.ok_or(Error::NoPlace(Role::Goal))?, query.verify));
        let last_safe = last_safe.transpose()?.map(as_field);
        let route = goals.filter(|_| has_start).map(|goals| self.route(query, &task, goals, from_list));
        let ends = |cells: &[usize]| match query.keep_ends {
            true => soft::collect(cells.iter().map(|&cell| rule.grid().shape().cell(cell))),
            false => Vec::new(),
        };
        let mut answer = Answer {
            route,
            last_safe,
            starts: ends(&task.starts),
            goals: ends(goals.unwrap_or_default()),
            verified: query.verify,
            snaps: finder.into_snaps(),
            ..Answer::default()
        };
        if !query.solves_the_field() {
            return Ok(as_asked(answer, query));
        }

        let journey = goals.zip(answer.route.as_ref());
        let value = journey.and_then(|journey| journey.1.value);
        let until = |limit: f64| Task { starts: soft::copy(&task.starts), max: max.min(limit) };
        if let Some(least) = query.backdrop() {
            answer.field = Some(as_field(rule.whole_field(cache, &until(least.max(value.unwrap_or(0.0))))));
        }
        let legs = query.verify.then(|| rule.legs(value.unwrap_or(0.0))).flatten();
        let found_legs = legs.as_ref().zip(journey).filter(|_| value.is_some());
        if let Some((legs, journey)) = found_legs {
            proof::legs::check(legs, &task, journey)?;
        }
        let task = match value {
            _ if query.uses_the_field() => task,
            _ if !query.verify || found_legs.is_some() => return Ok(as_asked(answer, query)),
            Some(value) => until(rule.limit_of_proof(value)),
            None if goals.is_some_and(|goals| rule.is_cut_off(&task, goals)) => {
                return Ok(as_asked(answer, query));
            }
            None => task,
        };

        let values = rule.whole_field(cache, &task);
        if query.verify {
            before_proof();
            rule.prove(&task, &values, journey.filter(|_| legs.is_none()))?;
            // That there are no legs is not proven where there are steps.
            let reaches_a_goal = || goals.into_iter().flatten().any(|&goal| values.get(goal).is_some());
            answer.verified = legs.is_none() || value.is_some() || !reaches_a_goal();
        }
        if let Some(starts) = numbered {
            answer.nearest = Some(as_field(self.nearest(&task, &starts, &values, query.verify)?));
        }
        if query.corridor {
            answer.corridor = Some(as_field(self.corridor(&task, goals, &values, query.verify)?));
        }
        if query.directions {
            answer.directions = Some(as_field(rule.directions(&task, &values, query.verify)?));
        }
        if query.depth {
            answer.depth = Some(as_field(rule.depths(&values, max)?));
        }
        if query.keep_field || goals.is_none() {
            answer.field.get_or_insert_with(|| as_field(values));
        }
        Ok(as_asked(answer, query))
    }
}

/// Without any line that was found only for its value.
fn as_asked(answer: Answer, query: &Query) -> Answer {
    let is_wanted = |route: &Route| !query.no_route || route.line.is_none();
    let route = answer.route.map(|route| if is_wanted(&route) { route } else { Route::bare(route.value) });
    Answer { route, ..answer }
}
