//! Holds each model of slopes to its formula.

use std::f64::consts::PI;

use crate::rules::slope::Walker;
use crate::{Cost, Error, Grid, Moves, Needs, Query, Route, Rule, SlopeModel, SlopeTable, Spacing, WalkUnit};

const BARRIER: f64 = f64::INFINITY;

/// As the sources write it.
fn formula(name: &str, s: f64) -> f64 {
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

fn is_near(value: f64, expected: f64) -> bool {
    value == expected || (value / expected - 1.0).abs() < 1e-12
}

fn hill(heights: &[f64]) -> Grid<'static> {
    Grid::new(1, heights.len(), heights.to_vec())
        .unwrap()
        .with_spacing(&Spacing::metres(100.0, 100.0))
        .unwrap()
}

fn across(rule: &Cost) -> Route {
    let query = Query::new((0, 0)).to((0, rule.grid.cols() - 1)).explain(true).verify(true);
    rule.solve(&query).unwrap().route.unwrap()
}

/// It climbs 50%, and goes down only 10%.
fn climber() -> SlopeModel {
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
fn a_speed_holds_on_the_flat_and_scales_the_slopes() {
    let (flat, slope) = (hill(&[0.0, 0.0]), hill(&[0.0, 20.0]));
    for (name, model) in SlopeModel::NAMED {
        let seconds = |rule: Cost| rule.route((0, 0), (0, 1)).map(|route| route.value().unwrap());
        let on_the_flat = seconds(Cost::new(&flat).model(model.clone()).speed(2.0));
        if model.unit() != WalkUnit::Seconds {
            assert!(matches!(on_the_flat, Err(Error::BadOption { option: "speed", .. })));
            continue;
        }
        let uphill = seconds(Cost::new(&slope).speed(2.0).model(model.clone()).walk(true)).unwrap();
        assert!(is_near(on_the_flat.unwrap(), 50.0));
        assert!(is_near(uphill, 50.0 * formula(name, 0.2) / formula(name, 0.0)));
    }
    for speed in [0.0, -1.0, f64::NAN, 1e-300] {
        assert!(Cost::new(&flat).walk(true).speed(speed).field((0, 0)).is_err());
    }
    assert!(Cost::new(&flat).speed(1.0).field((0, 0)).is_err());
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
fn a_step_may_be_legal_one_way_only() {
    let heights = hill(&[0.0, 20.0, 15.0]);
    for moves in [Moves::Eight, Moves::Any] {
        let rule = Cost::new(&heights).model(climber()).moves(moves);
        assert!(is_near(across(&rule).value().unwrap(), 400.0 + 150.0));
        assert_eq!(across(&rule.clone().reverse(true)).needs(), Some(Needs::WiderModel));
        let answer = rule.solve(&Query::new((0, 0)).to((0, 2)).corridor(true).verify(true)).unwrap();
        assert!(answer.corridor.unwrap().get((0, 1)).unwrap() < 1e-9);
    }
}

#[test]
fn what_is_needed_names_the_true_cause() {
    let needs = |heights: &[f64]| across(&Cost::new(&hill(heights)).model(climber()).max_slope(20.0)).needs();
    assert_eq!(needs(&[0.0, 40.0]), Some(Needs::MaxSlope { degrees: 21.9 }));
    assert_eq!(needs(&[0.0, 60.0]), Some(Needs::WiderModel));
    let Some(Needs::Crossing { from, to, .. }) = needs(&[20.0, 0.0, f64::NAN, 0.0, 20.0]) else { panic!() };
    assert_eq!([from.col, to.col], [1, 3]);
}

#[test]
fn a_walk_climbs_in_metres_as_one_travels() {
    let heights = hill(&[0.0, 40.0, 30.0, 50.0]);
    for moves in [Moves::Four, Moves::Any] {
        let rule = Cost::new(&heights).walk(true).height_unit_metres(0.5).moves(moves);
        let climb = |route: Route| [route.ascent(), route.descent()].map(|metres| metres.unwrap().round());
        assert_eq!([across(&rule), across(&rule.reverse(true))].map(climb), [[30.0, 5.0], [5.0, 30.0]]);
        assert_eq!(across(&Cost::new(&heights).moves(moves)).ascent(), None);
    }
}
