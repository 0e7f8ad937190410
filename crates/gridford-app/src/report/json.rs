//! An answer for programs.

use std::io;

use gridford_io::internal::lonlat_of;
use serde::{Serialize, Serializer};

use super::coverage::Coverage;
use super::{Finding, NeedsRecord, PairLabel};
use crate::areas::AreasRecord;
use crate::options::MovesRecord;
use crate::prelude::*;
use crate::problem::{Measure, Problem};
use crate::tide_table::{TideRecord, TideReport};

/// A number that is written as `12`, not `12.0`, if it is whole. JSON has no infinity, so that is `null`.
#[derive(Clone, Copy)]
pub struct JsonNumber(pub f64);

impl Serialize for JsonNumber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
        match self.0 {
            whole if whole.fract() == 0.0 && whole.abs() <= EXACT => serializer.serialize_i64(whole as i64),
            other => serializer.serialize_f64(other),
        }
    }
}

#[derive(Default, Serialize)]
struct AnswerRecord<'p> {
    rule: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<MovesRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<&'p str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<&'p str>,
    #[serde(flatten)]
    sites: Option<SitesRecord<'p>>,
    #[serde(flatten)]
    journey: Option<JourneyRecord>,
    #[serde(flatten)]
    reached: Option<CoverageRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    above_zero: Option<CoverageRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    newly_flooded: Option<CoverageRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    can_escape: Option<usize>,
    #[serde(flatten)]
    areas: Option<AreasRecord<JsonNumber>>,
    #[serde(flatten)]
    tide: Option<TideRecord<JsonNumber>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    verified: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct SitesRecord<'p> {
    starts: Vec<&'p str>,
    goals: Vec<&'p str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matrix: Option<Vec<MatrixRow<'p>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    links: Option<Vec<LinkRecord<'p>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<JsonNumber>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<Vec<&'p str>>,
}

struct MatrixRow<'p>(&'p [f64]);

impl Serialize for MatrixRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().copied().map(JsonNumber))
    }
}

#[derive(Serialize)]
struct LinkRecord<'p> {
    from: &'p str,
    to: &'p str,
    value: Option<JsonNumber>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length_metres: Option<JsonNumber>,
}

#[derive(Serialize)]
struct CoverageRecord {
    reached: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    square_metres: Option<JsonNumber>,
}

impl From<Coverage> for CoverageRecord {
    fn from(share: Coverage) -> Self {
        Self { reached: share.cells, square_metres: share.area.map(JsonNumber) }
    }
}

#[derive(Serialize)]
struct JourneyRecord {
    reachable: bool,
    value: Option<JsonNumber>,
    #[serde(flatten)]
    route: Option<RouteRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: Option<NeedsRecord<JsonNumber>>,
}

#[derive(Serialize)]
struct RouteRecord {
    route: Vec<[usize; 2]>,
    values: Vec<JsonNumber>,
    /// Absent unless the rule has links.
    #[serde(skip_serializing_if = "Option::is_none")]
    by_link: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<[JsonNumber; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length_metres: Option<JsonNumber>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ascent: Option<JsonNumber>,
    #[serde(skip_serializing_if = "Option::is_none")]
    descent: Option<JsonNumber>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steepest_slope: Option<JsonNumber>,
    /// Absent under a rule without passes, and `null` without a route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pass: Option<Option<[usize; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pass_lonlat: Option<[JsonNumber; 2]>,
}

/// Only one of many journeys has a `label`.
pub fn answer(
    problem: &Problem,
    Finding { answer, tide, areas }: &Finding,
    label: Option<PairLabel>,
) -> String {
    let flooded = answer.depth.as_ref().and(answer.field.as_ref());
    let [from, to] =
        answer.route.as_ref().map_or([None; 2], |it| problem.sites.names_of(it, problem.raster()));
    line(&AnswerRecord {
        from,
        to,
        sites: sites(problem),
        journey: answer.route.as_ref().map(|route| journey(problem, route, tide.as_ref())),
        reached: answer.field.as_ref().map(|field| problem.covered_by(field.into()).into()),
        above_zero: answer.depth.as_ref().map(|depths| problem.land_under(depths.into()).into()),
        newly_flooded: flooded.map(|levels| problem.newly_flooded(levels.into()).into()),
        can_escape: answer.last_safe.as_ref().map(|map| map.reached()),
        areas: Some(areas.record(JsonNumber)),
        tide: tide.as_ref().map(|tide| tide.record(JsonNumber)),
        verified: answer.verified,
        ..bare(problem, label)
    })
}

/// For a run with no single answer. It is empty after pairs, which have had their lines.
pub fn connections(problem: &Problem) -> String {
    let Some(matrix) = &problem.connections.matrix else { return String::new() };
    line(&AnswerRecord { sites: sites(problem), verified: matrix.verified, ..bare(problem, None) })
}

fn sites<'p>(problem: &'p Problem) -> Option<SitesRecord<'p>> {
    let (matrix, journey) = (problem.connections.matrix.as_ref()?, &problem.inputs.journey);
    let [starts, goals] = problem.sites.labels();
    let links = problem.connections.links.iter().map(|link| LinkRecord {
        from: &link.ends[0],
        to: &link.ends[1],
        value: link.value.map(JsonNumber),
        length_metres: link.metres.map(JsonNumber),
    });
    Some(SitesRecord {
        matrix: journey
            .matrix
            .is_some()
            .then(|| soft::collect(matrix.values().chunks(goals.len()).map(MatrixRow))),
        starts,
        goals,
        links: journey.network.map(|_| soft::collect(links)),
        total: problem.total().map(JsonNumber),
        groups: problem.sites.groups(matrix),
    })
}

pub fn failed_pair(problem: &Problem, label: PairLabel, error: String) -> String {
    let journey = Some(journey(problem, &Route::default(), None));
    line(&AnswerRecord { journey, error: Some(error), ..bare(problem, Some(label)) })
}

fn bare(problem: &Problem, label: Option<PairLabel>) -> AnswerRecord<'static> {
    let moves = problem.semantics.moves.map(MovesRecord::from);
    AnswerRecord {
        rule: problem.entry.name,
        index: label.map(|label| label.index),
        name: label.and_then(|label| label.name).map(str::to_owned),
        moves,
        unit: problem.semantics.unit,
        ..AnswerRecord::default()
    }
}

fn journey(problem: &Problem, route: &Route, tide: Option<&TideReport>) -> JourneyRecord {
    let pair = |cell: Cell| [cell.row, cell.col];
    let lonlat = |cell: Cell| {
        let point = lonlat_of(problem.raster(), &[cell])?[0];
        point[0].is_finite().then(|| point.map(JsonNumber))
    };
    JourneyRecord {
        reachable: route.is_reachable(),
        value: route.value().map(JsonNumber),
        route: (!problem.inputs.journey.no_route).then(|| RouteRecord {
            route: soft::collect(route.cells().iter().copied().map(pair)),
            values: soft::collect(route.values().iter().copied().map(JsonNumber)),
            by_link: (!problem.inputs.fixtures.links.is_empty()).then(|| soft::copy(route.by_link())),
            line: (problem.semantics.moves == Some(Moves::Any)).then(|| {
                let corners = route.line().into_iter().flat_map(|line| &line.corners);
                soft::collect(corners.map(|corner| corner.map(JsonNumber)))
            }),
            length_metres: problem.length(route).map(JsonNumber),
            ascent: route.ascent().map(JsonNumber),
            descent: route.descent().map(JsonNumber),
            steepest_slope: route.steepest_slope().map(JsonNumber),
            pass: (problem.semantics.measure == Measure::Height || route.pass().is_some())
                .then(|| route.pass().map(pair)),
            pass_lonlat: route.pass().and_then(lonlat),
        }),
        needs: route
            .needs()
            .and_then(|needs| NeedsRecord::of(needs, tide, JsonNumber))
            .map(|it| it.on(problem.raster())),
    }
}

pub fn line(object: &impl Serialize) -> String {
    let mut text = SoftBuffer(Vec::new());
    serde_json::to_writer(&mut text, object).expect("every key is text");
    text.0.soft_push(b'\n');
    String::from_utf8(text.0).expect("JSON is UTF-8")
}

/// It grows softly, since a route through a maze outweighs its grid.
struct SoftBuffer(Vec<u8>);

impl io::Write for SoftBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.soft_reserve(bytes.len());
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
