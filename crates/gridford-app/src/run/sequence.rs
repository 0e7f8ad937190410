//! From a request to its report.

use gridford::internal::spacing;
use gridford_io::internal::admit_search;

use super::find_areas::find_areas;
use super::outputs::OutputFiles;
use super::pairs::{self, Journeys};
use super::{Observer, Request, Stage, network};
use crate::areas;
use crate::options::Output;
use crate::picture;
use crate::prelude::*;
use crate::problem::{Connections, Inputs, Prepare, Problem, Site, Sites, check_snaps, note_snaps};
use crate::report::{Finding, Report};

pub fn run<'g>(request: Request<'g>, observer: &dyn Observer) -> RunResult<Report<'g>> {
    let only_pair = request.only_pair;
    observer.begin(Stage::Reading);
    let (mut problem, files) = pose(request, observer)?;
    let mut avoided = problem.inputs.find_closed(&problem.inputs.journey.avoid, observer)?;
    avoided.iter_mut().for_each(|place| problem.mend_edge(place));
    problem.inputs.avoid = avoided.into();

    let pairs = problem.inputs.journey.pairs.as_ref();
    let journeys = pairs.map(|source| Journeys::read(source, problem.raster(), observer)).transpose()?;
    problem.sites = find_sites(&problem, observer)?;
    // A matrix splits the sites, but a map of nearest starts numbers them as they are now.
    let names = soft::collect(problem.sites.starts.iter().map(|site| site.name.clone()));
    let query = match (journeys, only_pair) {
        (None, _) if areas::needs_no_search(&problem.inputs.manifest) => None,
        (None, _) if problem.inputs.journey.is_between_sites() => {
            let from_all = network::connect(&mut problem, observer)?;
            needs_a_field(&problem.inputs).then_some(from_all)
        }
        (None, _) => Some(problem.single_query(observer)?),
        (Some(journeys), Some(index)) => Some(journeys.query(index, &problem)?),
        (Some(journeys), None) => {
            problem.connections = pairs::answer(&journeys, &problem, observer)?;
            None
        }
    };
    let query = query.map(|query| with_outputs(query, &problem.inputs));
    let mut finding = query.map(|query| solve(&mut problem, query, observer)).transpose()?;
    find_areas(&problem, &mut finding, &names, observer)?;

    let mut written = Vec::new();
    if !files.is_empty() {
        observer.begin(Stage::Writing);
        written = files.write(&problem, finding.as_ref(), observer)?;
    }
    let manifest = &problem.inputs.manifest;
    let draw = || picture::of_run(&problem, finding.as_ref(), |words| observer.spell(words));
    let picture = manifest.outputs.contains(&(Output::Picture, None)).then(draw).transpose()?;
    if let Some(Finding { answer, .. }) = &mut finding
        && answer.route.is_some()
        && answer.depth.is_none()
        && !manifest.wants(Output::Field)
    {
        // It was kept only for the picture, which must not change the report.
        answer.field = None;
    }
    Ok(Report { problem, finding, written, picture })
}

/// Whether a matrix or a network needs the field from all its sites too. Its picture has bare ground.
fn needs_a_field(Inputs { manifest, .. }: &Inputs) -> bool {
    manifest.outputs.iter().any(|wanted| match wanted.0 {
        Output::Picture => manifest.has("levels"),
        output => !matches!(output, Output::Matrix | Output::Density | Output::Route),
    })
}

/// The steps of [`run`] that come before any place is found. A grid in chunks takes them for each chunk.
pub fn load<'g>(request: Request<'g>, diagnostics: &dyn Diagnostics) -> RunResult<Problem<'g>> {
    Ok(pose(request, diagnostics)?.0)
}

fn pose<'g>(request: Request<'g>, diagnostics: &dyn Diagnostics) -> RunResult<(Problem<'g>, OutputFiles)> {
    request.check()?;
    let mut files = OutputFiles::prepare(&request)?;
    request.journey.compress.map_or(Ok(()), |compression| files.compress(compression))?;
    let options = request.read_options();
    let Request { grid, arrays, entry, mut rule, journey, manifest, .. } = request;
    let raster = grid.read(&options, diagnostics)?;
    files.place_over(&raster)?;
    let (avoid, fixtures) = (Vec::<Place>::new().into(), Default::default());
    let mut inputs = Inputs {
        raster,
        journey,
        manifest,
        arrays,
        layers: Vec::new(),
        avoid,
        fixtures,
        due_burns: Default::default(),
        water: None,
    };
    inputs.read_layers(&*rule, diagnostics)?;
    if let Some(ambiguity) = &inputs.raster.band.ambiguity {
        return Err(RunError::about(&inputs.raster, ambiguity));
    }
    admit_search(&inputs.raster, rule.bytes().search)?;
    inputs.take_marked_walls()?;
    rule.settle(&mut inputs, diagnostics)?;
    if inputs.fixtures.links.is_empty() {
        inputs.refuse_portals(entry.name)?;
    }
    areas::check_levels(&inputs)?;
    // A snap needs lengths under any rule. If they are in doubt, `check_snaps` says so once one is made.
    if inputs.raster.is_map() && spacing(&inputs.raster.grid).is_none() {
        inputs.raster.measure().ok();
    }
    let (semantics, sites, connections) = (rule.semantics(&inputs), Sites::default(), Connections::default());
    Ok((Problem { entry, semantics, inputs, sites, connections, rule }, files))
}

/// Between many sites, a drawing's marks stand in for starts that are not given.
fn find_sites(problem: &Problem, diagnostics: &dyn Diagnostics) -> RunResult<Sites> {
    let inputs = &problem.inputs;
    let (mut starts, journey) = (inputs.sites(&inputs.journey.start, diagnostics)?, &inputs.journey);
    let mut goals = inputs.sites(&journey.goal, diagnostics)?;
    if journey.is_between_sites() && journey.start.is_empty() {
        let marked = |cell: &Cell| Site::new(Place::from(*cell).into(), None);
        starts = soft::collect(inputs.raster.starts.iter().map(marked));
        let others = inputs.raster.goals.iter().map(marked).filter(|_| journey.goal.is_empty());
        if journey.network.is_some() { &mut starts } else { &mut goals }.soft_extend(others);
    }
    if journey.is_between_sites() && goals.is_empty() && !journey.goal.is_empty() {
        return Err(RunError::on(&inputs.raster, gridford::Error::NoPlace(gridford::Role::Goal)));
    }
    starts.iter_mut().chain(&mut goals).for_each(|site| problem.mend_edge(&mut site.place));
    Ok(Sites { starts, goals })
}

/// Makes the query ask for all that the outputs need.
fn with_outputs(query: Query, inputs: &Inputs) -> Query {
    let wants = |output| inputs.manifest.wants(output);
    let shows_the_field =
        inputs.manifest.wants_any(&[Output::Field, Output::Contours, Output::Depth, Output::Picture]);
    query
        .keep_field(shows_the_field && !inputs.has_no_start())
        .keep_ends(wants(Output::Picture))
        .nearest(wants(Output::Nearest))
        .corridor(wants(Output::Corridor))
        .directions(wants(Output::Directions))
        .depth(wants(Output::Depth))
        .last_safe(wants(Output::LastSafe))
}

fn solve(problem: &mut Problem, query: Query, observer: &dyn Observer) -> RunResult<Finding> {
    let threads = problem.threads_for(&query, 1)?;
    observer.begin(Stage::Solving);
    let prepare: Prepare = &|rule| Ok(observer.watch(rule.prepare_on(threads)?));
    let query = problem.rule.before_solving(query, &mut problem.inputs, prepare);
    let rule = problem.rule.engine(&problem.inputs);
    let answer = query.and_then(|query| observer.watch_proof(prepare(&*rule)?).solve(&query));
    let answer = answer.map_err(|error| problem.refusal(error))?;
    check_snaps(&answer.snaps, problem.raster())?;
    note_snaps(&answer.snaps, problem.raster(), observer);
    drop(rule);
    problem.sites.follow(&answer.snaps);
    problem.rule.hint(&problem.inputs, &answer, observer);
    let finding = Finding::new(problem, answer, observer)?;
    problem.inputs.water.iter().for_each(|water| water.warn_of_gaps(observer));
    Ok(finding)
}
