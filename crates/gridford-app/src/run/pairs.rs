//! Many journeys on one grid. They are solved in batches, and the observer takes each as it comes.

use std::time::{Duration, Instant};

use gridford::internal::soft;
use gridford::{Answer, Error, Place, Query};
use gridford_io::internal::printable;
use gridford_io::read_pairs;

use super::observer::{Observer, Stage};
use super::solve::{affordable_threads, finding, prepared, with_options};
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::error::RunError;
use crate::options::PairsSource;
use crate::problem::{Inputs, Problem, check_snaps, noted_snaps, snap_in_words};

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
    /// `None` if the request is for one journey.
    pub fn read(inputs: &Inputs, diagnostics: &dyn Diagnostics) -> Result<Option<Self>, RunError> {
        Ok(match &inputs.journey.pairs {
            None => None,
            Some(PairsSource::Cells(cells)) => {
                let ends = cells.iter().map(|&[a, b, c, d]| (Place::At(a, b), Place::At(c, d)));
                Some(Self { name: "pairs".into(), ends: soft::collect(ends) })
            }
            Some(PairsSource::File(path)) => {
                let pairs = read_pairs(path, &inputs.raster)?;
                diagnostics.notes(pairs.messages);
                let ends = soft::collect(pairs.journeys.into_iter().map(|pair| (pair.start, pair.goal)));
                Some(Self { name: printable(&path.to_string_lossy()), ends })
            }
        })
    }

    pub fn query(&self, index: usize, inputs: &Inputs) -> Result<Query, RunError> {
        let lost = || RunError::new(format!("{}: it has no journey {index}", self.name));
        self.ends.get(index).map(|ends| query(ends, inputs)).ok_or_else(lost)
    }
}

fn query((start, goal): &(Place, Place), inputs: &Inputs) -> Query {
    with_options(Query::new(start.clone()).to(goal.clone()), inputs)
}

pub(super) fn answer(
    journeys: &Journeys,
    problem: &Problem,
    observer: &dyn Observer,
) -> Result<(), RunError> {
    let (inputs, all) = (&problem.inputs, journeys.ends.len());
    let typical = query(&(Place::TopLeft, Place::BottomRight), inputs);
    let threads = affordable_threads(problem, &typical, all.min(LARGEST_BATCH))?;
    observer.begin(Stage::Solving);
    let rule = problem.rule.engine(inputs);
    let rule = prepared(&*rule, threads, observer).map_err(|error| problem.refusal(error))?;

    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (mut done, mut size, mut largest) = (0, LARGEST_BATCH.min(FIRST_PER_CORE * cores), LARGEST_BATCH);
    let mut flow = observer.pairs_done(problem, done, all)?;
    while done < all && flow.is_continue() {
        let (batch, began) = (&journeys.ends[done..all.min(done + size)], Instant::now());
        let answers = rule.solve_all(&Vec::from_iter(batch.iter().map(|ends| query(ends, inputs))));
        if batch.len() > 1 && answers.iter().any(|answer| matches!(answer, Err(Error::OutOfMemory { .. }))) {
            // Fewer routes are then held at a time.
            (size, largest) = (batch.len() / 2, batch.len() / 2);
            continue;
        }
        for (index, answer) in (done..).zip(answers) {
            hand_over(answer, index, &format!("{}, journey {index}", journeys.name), problem, observer)?;
        }
        done += batch.len();
        flow = observer.pairs_done(problem, done, all)?;
        if began.elapsed() < BRISK {
            size = largest.min(2 * size);
        }
    }
    problem.rule.conclude(observer);
    Ok(())
}

/// An end that is unusable, or a proof that fails, spoils only its own journey.
fn hand_over(
    answer: Result<Answer, Error>,
    index: usize,
    subject: &str,
    problem: &Problem,
    observer: &dyn Observer,
) -> Result<(), RunError> {
    let answer = match answer {
        Ok(answer) => check_snaps(&answer.snaps, problem.raster()).map(|()| answer),
        Err(error @ (Error::Unusable { .. } | Error::Unproven(_))) => Err(RunError::of_pair(error)),
        Err(error) => return Err(problem.refusal(error)),
    };
    let about: &dyn Diagnostics = &About { subject, observer };
    let outcome = match answer {
        Ok(answer) => {
            for snap in noted_snaps(&answer.snaps, observer) {
                about.note(format!("the {} {}", snap.role, snap_in_words(snap, problem.raster())));
            }
            Ok(finding(problem, answer, about)?)
        }
        Err(refusal) => Err(refusal),
    };
    observer.pair(problem, index, subject, outcome)
}

/// Says of each diagnostic which journey it is about.
struct About<'a> {
    subject: &'a str,
    observer: &'a dyn Observer,
}

impl Diagnostics for About<'_> {
    fn emit(&self, diagnostic: Diagnostic) {
        self.observer.emit(Diagnostic { subject: Some(self.subject.into()), ..diagnostic });
    }
}
