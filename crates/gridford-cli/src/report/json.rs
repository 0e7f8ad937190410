//! An answer for programs.

use std::io;

use gridford::internal::soft::{self, Grow};
use gridford::{Answer, Cell, Route};
use gridford_io::internal::report::{Need, Record, Share};
use gridford_io::internal::{Settings, count_of, lonlat_of};
use serde::{Serialize, Serializer};

use super::Manner;

/// A number that is written as `12`, not `12.0`, if it is whole. JSON has no infinity, so that is `null`.
#[derive(Clone, Copy)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
        match self.0 {
            whole if whole.fract() == 0.0 && whole.abs() <= EXACT => serializer.serialize_i64(whole as i64),
            other => serializer.serialize_f64(other),
        }
    }
}

#[derive(Serialize)]
struct Report {
    rule: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<usize>,
    #[serde(flatten)]
    journey: Option<Journey>,
    #[serde(flatten)]
    reached: Option<Reached>,
    #[serde(skip_serializing_if = "Option::is_none")]
    above_zero: Option<Reached>,
    #[serde(skip_serializing_if = "Option::is_none")]
    newly_flooded: Option<Reached>,
    #[serde(skip_serializing_if = "Option::is_none")]
    can_escape: Option<usize>,
    #[serde(flatten)]
    voyage: Option<Record<Number>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    verified: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct Reached {
    reached: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    square_metres: Option<Number>,
}

impl From<Share> for Reached {
    fn from(share: Share) -> Self {
        Self { reached: share.cells, square_metres: share.area.map(Number) }
    }
}

#[derive(Serialize)]
struct Journey {
    reachable: bool,
    value: Option<Number>,
    #[serde(flatten)]
    way: Option<Way>,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: Option<Need<Number>>,
}

#[derive(Serialize)]
struct Way {
    route: Vec<[usize; 2]>,
    values: Vec<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length_metres: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steepest_slope: Option<Number>,
    /// Absent under a rule without passes, and `null` without a route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pass: Option<Option<[usize; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pass_lonlat: Option<[Number; 2]>,
}

/// `index` is the journey's place among pairs.
pub fn answer(manner: &Manner, answer: &Answer, index: Option<usize>) -> String {
    let flooded = answer.depth.as_ref().and(answer.field.as_ref());
    line(&Report {
        rule: manner.story.rule(),
        index,
        moves: moves(manner),
        journey: answer.route.as_ref().map(|route| journey(manner, route)),
        reached: answer.field.as_ref().map(|field| manner.story.covered_by(field.into()).into()),
        above_zero: answer.depth.as_ref().map(|depths| manner.story.land_under(depths.into()).into()),
        newly_flooded: flooded.map(|levels| manner.story.newly_flooded(levels.into()).into()),
        can_escape: answer.last_safe.as_ref().map(|map| map.reached()),
        voyage: manner.story.voyage.map(|voyage| voyage.record(Number)),
        verified: answer.verified,
        error: None,
    })
}

pub fn failed_pair(manner: &Manner, index: usize, error: String) -> String {
    line(&Report {
        rule: manner.story.rule(),
        index: Some(index),
        moves: moves(manner),
        journey: Some(journey(manner, &Route::default())),
        reached: None,
        above_zero: None,
        newly_flooded: None,
        can_escape: None,
        voyage: None,
        verified: false,
        error: Some(error),
    })
}

fn moves(manner: &Manner) -> Option<usize> {
    manner.story.settings.moves(manner.story.raster).map(count_of)
}

fn journey(manner: &Manner, route: &Route) -> Journey {
    let pair = |cell: Cell| [cell.row, cell.col];
    let lonlat = |cell: Cell| {
        let point = lonlat_of(manner.story.raster, &[cell])?[0];
        point[0].is_finite().then(|| point.map(Number))
    };
    Journey {
        reachable: route.is_reachable(),
        value: route.value().map(Number),
        way: manner.with_route.then(|| Way {
            route: soft::collect(route.cells().iter().copied().map(pair)),
            values: soft::collect(route.values().iter().copied().map(Number)),
            length_metres: manner.story.length(route).map(Number),
            steepest_slope: route.steepest_slope().map(Number),
            pass: matches!(manner.story.settings, Settings::Flood(_)).then(|| route.pass().map(pair)),
            pass_lonlat: route.pass().and_then(lonlat),
        }),
        needs: route.needs().and_then(|needs| Need::of(needs, manner.story.voyage, Number)),
    }
}

pub fn line(object: &impl Serialize) -> String {
    let mut text = Text(Vec::new());
    serde_json::to_writer(&mut text, object).expect("every key is text");
    text.0.soft_push(b'\n');
    String::from_utf8(text.0).expect("JSON is UTF-8")
}

/// It grows softly, since a route through a maze outweighs its grid.
struct Text(Vec<u8>);

impl io::Write for Text {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.soft_reserve(bytes.len());
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
