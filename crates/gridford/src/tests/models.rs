//! Walks under each model of slopes.

use super::definitions::models::{climber, formula, is_near};
use crate::{Cost, Error, Grid, Moves, Needs, Query, Route, Rule, SlopeModel, Spacing, WalkUnit};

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
