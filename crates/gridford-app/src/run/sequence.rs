//! From a request to its report.

use gridford::{Places, Query};
use gridford_io::Raster;
use gridford_io::internal::{Workers, message, option};

use super::observer::{Observer, Stage};
use super::outputs::OutputFiles;
use super::pairs::{self, Journeys};
use super::request::Request;
use super::solve::{affordable_threads, finding, prepared, with_options};
use crate::diagnostics::Diagnostics;
use crate::error::RunError;
use crate::options::{GivenPlace, Output};
use crate::picture;
use crate::problem::{Inputs, Problem, check_snaps, note_snaps};
use crate::report::{Finding, Report};

pub fn run<'g>(request: Request<'g>, observer: &dyn Observer) -> Result<Report<'g>, RunError> {
    request.check()?;
    let mut files = OutputFiles::prepare(&request.manifest.outputs, &request.input_files())?;
    let only_pair = request.only_pair;
    observer.begin(Stage::Reading);
    let mut problem = pose(request, observer, |raster| files.place_over(raster))?;
    problem.inputs.avoid = problem.inputs.find(&problem.inputs.journey.avoid, observer)?.into();

    let query = match (Journeys::read(&problem.inputs, observer)?, only_pair) {
        (None, _) => single_query(&problem, observer)?,
        (Some(journeys), Some(index)) => journeys.query(index, &problem.inputs)?,
        (Some(journeys), None) => {
            pairs::answer(&journeys, &problem, observer)?;
            return Ok(Report { problem, finding: None, written: Vec::new(), picture: None });
        }
    };
    let query = with_outputs(query, &problem.inputs);
    let mut finding = solve(&mut problem, query, observer)?;

    let mut written = Vec::new();
    if !files.is_empty() {
        observer.begin(Stage::Writing);
        let workers =
            Workers { threads: problem.inputs.journey.threads, is_stopped: &|| observer.is_stopped() };
        written = files.write(&problem, &finding, workers, observer)?;
    }
    let picture = only_pair.map(|_| picture::of_answer(&problem, &finding)).transpose()?;
    if finding.answer.route.is_some()
        && finding.answer.depth.is_none()
        && !problem.inputs.manifest.wants(Output::Field)
    {
        // It was kept only for the picture, which must not change the report.
        finding.answer.field = None;
    }
    Ok(Report { problem, finding: Some(finding), written, picture })
}

/// The steps of [`run`] that come before any place is found. A grid in chunks takes them for each chunk.
pub fn load<'g>(request: Request<'g>, diagnostics: &dyn Diagnostics) -> Result<Problem<'g>, RunError> {
    request.check()?;
    pose(request, diagnostics, |_| Ok(()))
}

/// `inspect` sees the grid as it was read.
fn pose<'g>(
    request: Request<'g>,
    diagnostics: &dyn Diagnostics,
    inspect: impl FnOnce(&Raster) -> Result<(), RunError>,
) -> Result<Problem<'g>, RunError> {
    let options = request.read_options();
    let Request { grid, arrays, entry, rule, journey, manifest, .. } = request;
    let raster = grid.read(&options, diagnostics)?;
    inspect(&raster)?;
    Problem::new(entry, rule, Inputs::new(raster, arrays, journey, manifest, diagnostics)?, diagnostics)
}

/// Whether last safe moments are wanted, and nothing that has a start.
fn has_no_start(Inputs { manifest, .. }: &Inputs) -> bool {
    manifest.wants(Output::LastSafe)
        && !(manifest.has("start") || manifest.wants(Output::Field) || manifest.wants(Output::Route))
}

fn single_query(problem: &Problem, diagnostics: &dyn Diagnostics) -> Result<Query, RunError> {
    let inputs @ Inputs { journey, manifest, .. } = &problem.inputs;
    let find = |given: &[GivenPlace]| {
        (!given.is_empty()).then(|| inputs.find(given, diagnostics).map(Places::from)).transpose()
    };
    let (starts, mut goals) = (find(&journey.start)?, find(&journey.goal)?);
    if manifest.wants(Output::LastSafe) && goals.is_none() {
        goals = Some(inputs.usual_way_out(diagnostics)?);
    }
    let wants_any = |outputs: &[Output]| outputs.iter().any(|&output| manifest.wants(output));
    let has_goal = goals.is_some()
        || problem.semantics.needs_goal
        || wants_any(&[Output::Corridor, Output::Route])
        || !wants_any(&[Output::Field, Output::Nearest, Output::Depth]);
    // On a map of the real world, one who draws from a start seldom means to go to a corner.
    let draws_from_a_start = manifest.wants(Output::Picture) && starts.is_some() && goals.is_none();
    if has_goal && draws_from_a_start && inputs.raster.has_system() {
        let (goal, field) = (option("goal"), option("field"));
        diagnostics.note(message!(
            "no {} was given, so the goal is bottom-right; {} maps all that is reached",
            goal,
            field
        ));
    }
    let query = match starts {
        Some(starts) => Query::new(starts),
        None if !has_no_start(inputs) => Query::new(inputs.usual_starts(has_goal)?),
        None if journey.max.is_none() => Query::without_start(),
        None => {
            let last_safe = option("last_safe").on();
            return Err(
                message!("{} limits a journey, and has no bearing on {}", option("max"), last_safe).into()
            );
        }
    };
    let goals = goals.map(Ok).or_else(|| has_goal.then(|| inputs.usual_goals())).transpose()?;
    Ok(goals.into_iter().fold(with_options(query, inputs), Query::to))
}

/// Makes the query ask for all that the outputs need.
fn with_outputs(query: Query, inputs: &Inputs) -> Query {
    let wants = |output| inputs.manifest.wants(output);
    query
        .keep_field(
            !has_no_start(inputs) && [Output::Field, Output::Depth, Output::Picture].into_iter().any(wants),
        )
        .keep_ends(wants(Output::Picture))
        .nearest(wants(Output::Nearest))
        .corridor(wants(Output::Corridor))
        .depth(wants(Output::Depth))
        .last_safe(wants(Output::LastSafe))
}

fn solve(problem: &mut Problem, query: Query, observer: &dyn Observer) -> Result<Finding, RunError> {
    let threads = affordable_threads(problem, &query, 1)?;
    observer.begin(Stage::Solving);
    let query =
        problem.rule.before_solving(query, &problem.inputs, &|rule| prepared(rule, threads, observer));
    let answer = query.and_then(|query| {
        observer
            .watch_proof(prepared(&*problem.rule.engine(&problem.inputs), threads, observer)?)
            .solve(&query)
    });
    let answer = answer.map_err(|error| problem.refusal(error))?;
    check_snaps(&answer.snaps, problem.raster())?;
    note_snaps(&answer.snaps, problem.raster(), observer);
    problem.rule.hint(&problem.inputs, &answer, observer);
    let finding = finding(problem, answer, observer)?;
    problem.rule.conclude(observer);
    Ok(finding)
}
