//! Many journeys on one grid. They are solved in batches, and the observer takes each as it comes.

use gridford::Error;
use gridford::internal::share_searched;
use gridford_io::internal::{Locator, pairs_of_table};
use gridford_io::read_pairs;

use super::batches::Batches;
use super::links::{LinkKeeper, likely_cells};
use super::{Observer, Stage};
use crate::diagnostics::Diagnostic;
use crate::options::{FileOr, HeldPairs, Output, PairsSource, Value};
use crate::prelude::*;
use crate::problem::{Connections, Inputs, NetworkLink, Problem, check_snaps, is_noted, snap_in_words};
use crate::report::{Finding, PairLabel};

/// What messages call journeys that come from no file.
const HELD: &str = "pairs";

pub(super) struct Journeys {
    /// Safe to print, as the `names` are.
    source: String,
    ends: Vec<(Place, Place)>,
    names: Vec<Option<String>>,
}

impl Journeys {
    pub fn read(source: &PairsSource, raster: &Raster, diagnostics: &dyn Diagnostics) -> RunResult<Self> {
        let (source, mut pairs) = match source {
            FileOr::Held(HeldPairs::Listed(listed)) => return Self::listed(listed, raster),
            FileOr::Held(HeldPairs::Table(csv)) => (HELD.into(), pairs_of_table(HELD, csv, raster)?),
            FileOr::File(path) => (printable(&path.to_string_lossy()), read_pairs(path, raster)?),
        };
        diagnostics.notes(pairs.messages);
        let names = soft::collect(pairs.journeys.iter_mut().map(|pair| pair.name.take()));
        let ends = soft::collect(pairs.journeys.into_iter().map(|pair| (pair.start, pair.goal)));
        Ok(Self { source, ends, names })
    }

    fn listed(listed: &[(Option<String>, [Value; 2])], raster: &Raster) -> RunResult<Self> {
        let (locator, mut ends) = (Locator::new(raster), soft::with_capacity(listed.len()));
        for (index, (_, [start, goal])) in listed.iter().enumerate() {
            let refusal = |cause: Message| RunError::new(message!("{HELD}, journey {index}: {}", cause));
            ends.push((start.point(&locator).map_err(refusal)?, goal.point(&locator).map_err(refusal)?));
        }
        let names = soft::collect(listed.iter().map(|(name, _)| name.as_deref().map(printable)));
        Ok(Self { source: HELD.into(), ends, names })
    }

    pub fn query(&self, index: usize, problem: &Problem) -> RunResult<Query> {
        if index >= self.ends.len() {
            return Err(RunError::new(format!("{}: it has no journey {index}", self.source)));
        }
        Ok(self.batches(&|index| query(&self.ends[index], &problem.inputs), problem).query(index))
    }

    fn batches<'b>(&self, query: &'b dyn Fn(usize) -> Query, problem: &Problem) -> Batches<'b> {
        let (rows, cols) = problem.raster().size();
        let starts = soft::collect(self.ends.iter().map(|(start, _)| start.cell_in(rows, cols)));
        let share = |index: usize| share_searched(&self.ends[index].0, &self.ends[index].1, (rows, cols));
        Batches::new(&starts, query, likely_cells(problem)).covering(share)
    }

    fn link(&self, index: usize) -> NetworkLink {
        let (start, goal) = &self.ends[index];
        NetworkLink {
            ends: [start, goal].map(Place::to_string),
            name: self.names[index].clone(),
            ..NetworkLink::default()
        }
    }
}

fn query((start, goal): &(Place, Place), inputs: &Inputs) -> Query {
    inputs.with_options(Query::new(start.clone()).to(goal.clone()))
}

pub(super) fn answer(
    journeys: &Journeys,
    problem: &Problem,
    observer: &dyn Observer,
) -> RunResult<Connections> {
    let (inputs, all) = (&problem.inputs, journeys.ends.len());
    let typical = query(&(Place::TopLeft, Place::BottomRight), inputs);
    let threads = problem.threads_for(&typical, Batches::at_once(all))?;
    observer.begin(Stage::Solving);
    let rule = problem.rule.engine(inputs);
    let rule = observer.watch(rule.prepare_on(threads).map_err(|error| problem.refusal(error))?);

    let query = |index: usize| query(&journeys.ends[index], inputs);
    let (mut batches, mut keeper) = (journeys.batches(&query, problem), LinkKeeper::new(problem));
    observer.pairs_done(problem, 0, all)?;
    while !(batches.is_over() || observer.is_stopped()) {
        let answers = batches.next(&rule);
        if answers.len() == 0 {
            continue;
        }
        for (index, answer) in answers {
            let label = PairLabel { index, name: journeys.names[index].as_deref(), source: &journeys.source };
            let outcome = About { label, observer }.outcome(problem, answer)?;
            outcome.iter().flat_map(|it| &it.answer.route).for_each(|route| keeper.count(route));
            if inputs.manifest.wants_any(&[Output::Route, Output::Picture]) {
                keeper.keep(journeys.link(index), outcome.as_ref().ok());
            }
            observer.pair(problem, label, outcome)?;
        }
        observer.pairs_done(problem, batches.done, all)?;
    }
    inputs.water.iter().for_each(|water| water.warn_of_gaps(observer));
    Ok(keeper.finish())
}

/// Says of each diagnostic which journey it is about.
struct About<'a> {
    label: PairLabel<'a>,
    observer: &'a dyn Observer,
}

impl About<'_> {
    /// An end that is unusable, or a proof that fails, spoils only its own journey. That is the inner error.
    fn outcome(&self, problem: &Problem, answer: Result<Answer, Error>) -> RunResult<RunResult<Finding>> {
        if let Err(error @ (Error::Unusable { .. } | Error::Unproven(_))) = answer {
            return Ok(Err(RunError::of_pair(error, problem.raster())));
        }
        let answer = answer.map_err(|error| problem.refusal(error))?;
        if let Err(refusal) = check_snaps(&answer.snaps, problem.raster()) {
            return Ok(Err(refusal));
        }
        let snaps = answer.snaps.iter().filter(|snap| is_noted(snap, self.observer));
        let notes = snaps.map(|snap| format!("the {} {}", snap.role, snap_in_words(snap, problem.raster())));
        (self as &dyn Diagnostics).notes(notes);
        Finding::new(problem, answer, self).map(Ok)
    }
}

impl Diagnostics for About<'_> {
    fn emit(&self, diagnostic: Diagnostic) {
        self.observer.emit(Diagnostic { subject: Some(self.label.subject()), ..diagnostic });
    }
}
