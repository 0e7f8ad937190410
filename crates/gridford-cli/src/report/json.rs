//! An answer for programs.

use gridford::{Answer, Cell, Route};
use serde::{Serialize, Serializer};

use super::Story;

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
    #[serde(flatten)]
    journey: Option<Journey>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reached: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    verified: bool,
}

#[derive(Serialize)]
struct Journey {
    reachable: bool,
    value: Option<Number>,
    #[serde(flatten)]
    way: Option<Way>,
}

#[derive(Serialize)]
struct Way {
    route: Vec<[usize; 2]>,
    values: Vec<Number>,
    /// Absent under a rule without passes, and `null` without a route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pass: Option<Option<[usize; 2]>>,
}

pub fn answer(story: &dyn Story, answer: &Answer, with_route: bool) -> String {
    let pair = |cell: Cell| [cell.row, cell.col];
    let journey = |route: &Route| Journey {
        reachable: route.is_reachable(),
        value: route.value().map(Number),
        way: with_route.then(|| Way {
            route: route.cells().iter().copied().map(pair).collect(),
            values: route.values().iter().copied().map(Number).collect(),
            pass: story.has_pass().then(|| route.pass().map(pair)),
        }),
    };
    line(&Report {
        rule: story.rule(),
        journey: answer.route.as_ref().map(journey),
        reached: answer.field.as_ref().map(|field| field.reached()),
        verified: answer.verified,
    })
}

pub fn line(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("every key is text") + "\n"
}
