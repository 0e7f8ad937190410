//! Many journeys on one grid. They are solved in batches, and the observer takes each as it comes.

use std::time::{Duration, Instant};

use gridford::Error;

use super::{Observer, Stage};
use crate::diagnostics::Diagnostic;
use crate::options::{FileOr, PairsSource};
use crate::prelude::*;
use crate::problem::{Inputs, Problem, check_snaps, is_noted, snap_in_words};
use crate::report::Finding;

/// Journeys are solved at most this many at a time, so that their routes never fill the memory.
const LARGEST_BATCH: usize = 512;

/// The first batch has this many for each core, which keeps all busy for most of it.
const FIRST_PER_CORE: usize = 8;

/// Batches grow while they take less than this, so that answers appear early and the count moves.
const BRISK: Duration = Duration::from_millis(500);

pub(super) struct Journeys {
    /// Safe to print.
    name: String,
    ends: Vec<(Place, Place)>,
}

impl Journeys {
    pub fn read(source: &PairsSource, raster: &Raster, diagnostics: &dyn Diagnostics) -> RunResult<Self> {
        Ok(match source {
            FileOr::Held(cells) => {
                let ends = cells.iter().map(|&[a, b, c, d]| (Place::At(a, b), Place::At(c, d)));
                Self { name: "pairs".into(), ends: soft::collect(ends) }
            }
            FileOr::File(path) => {
                let pairs = gridford_io::read_pairs(path, raster)?;
                diagnostics.notes(pairs.messages);
                let ends = soft::collect(pairs.journeys.into_iter().map(|pair| (pair.start, pair.goal)));
                Self { name: printable(&path.to_string_lossy()), ends }
            }
        })
    }

    pub fn query(&self, index: usize, inputs: &Inputs) -> RunResult<Query> {
        let lost = || RunError::new(format!("{}: it has no journey {index}", self.name));
        self.ends.get(index).map(|ends| query(ends, inputs)).ok_or_else(lost)
    }
}

fn query((start, goal): &(Place, Place), inputs: &Inputs) -> Query {
    inputs.with_options(Query::new(start.clone()).to(goal.clone()))
}

pub(super) fn answer(journeys: &Journeys, problem: &Problem, observer: &dyn Observer) -> RunResult {
    let (inputs, all) = (&problem.inputs, journeys.ends.len());
    let typical = query(&(Place::TopLeft, Place::BottomRight), inputs);
    let threads = problem.threads_for(&typical, all.min(LARGEST_BATCH))?;
    observer.begin(Stage::Solving);
    let rule = problem.rule.engine(inputs);
    let rule = observer.watch(rule.prepare_on(threads).map_err(|error| problem.refusal(error))?);

    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (mut done, mut size, mut largest) = (0, LARGEST_BATCH.min(FIRST_PER_CORE * cores), LARGEST_BATCH);
    observer.pairs_done(problem, done, all)?;
    while done < all && !observer.is_stopped() {
        let (batch, began) = (&journeys.ends[done..all.min(done + size)], Instant::now());
        let answers = rule.solve_all(&Vec::from_iter(batch.iter().map(|ends| query(ends, inputs))));
        if batch.len() > 1 && answers.iter().any(|answer| matches!(answer, Err(Error::OutOfMemory { .. }))) {
            // Fewer routes are then held at a time.
            (size, largest) = (batch.len() / 2, batch.len() / 2);
            continue;
        }
        for (index, answer) in (done..).zip(answers) {
            let subject = &format!("{}, journey {index}", journeys.name);
            observer.pair(problem, index, subject, About { subject, observer }.outcome(problem, answer)?)?;
        }
        done += batch.len();
        observer.pairs_done(problem, done, all)?;
        if began.elapsed() < BRISK {
            size = largest.min(2 * size);
        }
    }
    inputs.water.iter().for_each(|water| water.warn_of_gaps(observer));
    Ok(())
}

/// Says of each diagnostic which journey it is about.
struct About<'a> {
    subject: &'a str,
    observer: &'a dyn Observer,
}

impl About<'_> {
    /// An end that is unusable, or a proof that fails, spoils only its own journey. That is the inner error.
    fn outcome(&self, problem: &Problem, answer: Result<Answer, Error>) -> RunResult<RunResult<Finding>> {
        if let Err(error @ (Error::Unusable { .. } | Error::Unproven(_))) = answer {
            return Ok(Err(RunError::of_pair(error)));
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
        self.observer.emit(Diagnostic { subject: Some(self.subject.into()), ..diagnostic });
    }
}
