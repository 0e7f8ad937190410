//! Holds each model of slopes to its formula.

use std::f64::consts::PI;

use super::{assert_near, assert_refused, assert_valid, oblong};
use crate::rules::slope::Walker;
use crate::{Cost, SlopeModel, SlopeTable, WalkUnit};

const BARRIER: f64 = f64::INFINITY;

/// As the sources write it.
pub fn formula(name: &str, s: f64) -> f64 {
    let degrees = s.atan().to_degrees();
    match name {
        "tobler" => 3.6 / (6.0 * (-3.5 * (s + 0.05).abs()).exp()),
        "naismith" if s >= 0.0 => 0.72 + 6.0 * s,
        "naismith" if s >= -0.2125 => 0.72 + 1.9998 * s,
        "naismith" => 0.72 - 1.9998 * s,
        "campbell" if degrees.abs() <= 30.0 => {
            let lorentz = 1.0 / (14.041 * PI * (1.0 + ((degrees + 1.527) / 14.041).powi(2)));
            1.0 / (36.813 * lorentz + 0.32 - 0.00273 * degrees)
        }
        "minetti" if s.abs() <= 0.45 => {
            280.5 * s.powi(5) - 58.7 * s.powi(4) - 76.8 * s.powi(3) + 51.9 * s.powi(2) + 19.6 * s + 2.5
        }
        "herzog" => {
            let higher = 1337.8 * s.powi(6) + 278.19 * s.powi(5) - 517.39 * s.powi(4) - 78.199 * s.powi(3);
            higher + 93.419 * s.powi(2) + 19.825 * s + 1.64
        }
        "wheels" => 1.0 + (s / 0.12).powi(2),
        _ => BARRIER,
    }
}

fn slopes() -> impl Iterator<Item = f64> {
    (-30_000..=30_000).map(|step| f64::from(step) / 1e4)
}

pub fn is_near(value: f64, expected: f64) -> bool {
    value == expected || (value / expected - 1.0).abs() < 1e-12
}

/// It climbs 50%, and goes down only 10%.
pub fn climber() -> SlopeModel {
    SlopeModel::Table(SlopeTable::of_costs(&[(-0.1, 1.0), (0.5, 7.0)], WalkUnit::Unnamed).unwrap())
}

#[test]
fn each_model_follows_its_formula() {
    for (name, model) in SlopeModel::NAMED {
        for slope in slopes() {
            assert!(is_near(model.per_metre(slope), formula(name, slope)), "{name} at {slope}");
        }
        let beyond_all = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
        assert_eq!(beyond_all.map(|slope| model.per_metre(slope)), [BARRIER; 3], "{name}");
    }
}

#[test]
fn no_metre_costs_less_than_the_least_of_its_model_and_one_comes_near() {
    for model in SlopeModel::NAMED.iter().map(|named| named.1.clone()).chain([climber()]) {
        let least = slopes().map(|slope| model.per_metre(slope)).fold(BARRIER, f64::min);
        let bound = Walker::new(model.clone(), None).least_per_metre();
        assert!((bound..bound * 1.001).contains(&least), "{model:?}: {least}, {bound}");
    }
}

#[test]
fn a_table_is_linear_between_its_rows_and_closed_beyond() {
    let speeds = SlopeTable::of_speeds(&[(-0.5, -0.0), (0.0, 2.0), (0.3, 1.0)]).unwrap();
    let costs = SlopeTable::of_costs(&[(-0.5, BARRIER), (0.0, 2.0), (0.3, 1.0)], WalkUnit::Unnamed).unwrap();
    let at = [-0.6, -0.5, -0.25, -1e-12, 0.15, 0.1 + 0.2, 0.31, f64::NAN];
    let [speeds, costs] =
        [speeds, costs].map(|table| at.map(|at| SlopeModel::Table(table.clone()).per_metre(at)));
    assert_eq!(speeds, [BARRIER, BARRIER, 1.0, 0.5, 1.0 / 1.5, 1.0, BARRIER, BARRIER]);
    assert_eq!(costs, [BARRIER, BARRIER, BARRIER, 2.0, 1.5, 1.0, BARRIER, BARRIER]);
    for last in [(0.0, 1.0), (f64::INFINITY, 1.0), (1.0, -1.0), (1.0, f64::NAN), (1.0, f64::INFINITY)] {
        assert!(SlopeTable::of_speeds(&[(0.0, 1.0), last]).is_err(), "{last:?}");
    }
}

#[test]
fn a_table_has_two_rows_or_more_and_a_row_holds_but_for_rounding() {
    assert!(SlopeTable::of_speeds(&[(0.0, 1.0)]).is_err());
    let near_a_row = [-2e-9, -1e-9, 1e-9, 2e-9].map(|slope| {
        let rows = [(-1.0, BARRIER), (0.0, 2.0), (1.0, BARRIER)];
        SlopeModel::Table(SlopeTable::of_costs(&rows, WalkUnit::Unnamed).unwrap()).per_metre(slope)
    });
    assert_eq!(near_a_row, [BARRIER, 2.0, 2.0, BARRIER]);
    let slow = SlopeModel::Table(SlopeTable::of_speeds(&[(0.0, 0.25), (1.0, 0.5)]).unwrap());
    assert_eq!(Walker::new(slow, None).least_per_metre(), 2.0);
    assert_near(Walker::new(climber(), None).of_step(3.0, 0.05), 3.0 * 2.5);
}

#[test]
fn a_model_covers_its_range_and_no_more() {
    let ranges = SlopeModel::NAMED.iter().map(|named| named.1.range().map(|it| (*it.start(), *it.end())));
    let campbell = 3_f64.sqrt().recip();
    assert_eq!(
        Vec::from_iter(ranges),
        [None, None, Some((-campbell, campbell)), Some((-0.45, 0.45)), None, None]
    );
    assert_eq!(climber().range(), Some(-0.1..=0.5));
    assert!(SlopeModel::Minetti.per_metre(0.45_f64.next_up()).is_finite());
}

#[test]
fn a_step_and_its_opposite_cost_the_same_together_as_apart_and_a_speed_scales_both() {
    for (name, model) in SlopeModel::NAMED {
        let (walker, factor) = (Walker::new(model.clone(), Some(4.0)), 0.25 / formula(name, 0.0));
        for slope in [-0.3, -0.03, 0.0, 0.03, 0.3] {
            assert_eq!(walker.both_ways(7.0, slope), [slope, -slope].map(|slope| walker.of_step(7.0, slope)));
            assert_near(walker.of_step(7.0, slope), 7.0 * factor * formula(name, slope));
        }
        assert_near(walker.least_per_metre(), factor * Walker::new(model.clone(), None).least_per_metre());
    }
}

#[test]
fn a_speed_is_for_a_walk_that_is_timed_and_can_cross_the_flat() {
    let level = oblong("0 0");
    let walk = |model| Cost::new(&level).model(model);
    for rule in [walk(SlopeModel::Naismith).speed(2.0), Cost::new(&level).speed(2.0).walk(true)] {
        assert_near(rule.step((0, 0).into(), (0, 1)).unwrap().1, 1.5);
        assert_valid(rule);
    }
    assert_refused(
        walk(SlopeModel::Minetti).speed(2.0),
        "speed applies only to a walk that is timed in seconds",
    );
    assert_refused(walk(SlopeModel::Tobler).speed(1e-300), "speed cannot be 1e-300 metres a second");
    let uphill = SlopeModel::Table(SlopeTable::of_speeds(&[(0.1, 1.0), (0.2, 1.0)]).unwrap());
    assert_refused(walk(uphill).speed(2.0), "speed is that on the flat, where the model has none to scale");
}
