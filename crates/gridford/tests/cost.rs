//! Cases that other tools get wrong, and what one solve can answer.

use std::f64::consts::SQRT_2;

use gridford::{
    Corners, Cost, Error, Field, Flood, Grid, Jump, Mask, Moves, Place, Query, Rule, Spacing, Tide,
};

/// Rows are split by `/`, and `X` is NoData.
fn drawn(text: &str) -> Grid<'static> {
    let values: Vec<f64> =
        text.replace('/', " ").split_whitespace().map(|word| word.parse().unwrap_or(f64::NAN)).collect();
    let rows = text.split('/').count();
    Grid::new(rows, values.len() / rows, values).unwrap()
}

fn across(rule: impl Rule) -> Option<f64> {
    let query = Query::new(Place::TopLeft).to(Place::BottomRight).verify(true);
    rule.solve(&query).unwrap().route.unwrap().value()
}

fn cells(field: &Field) -> Vec<Option<f64>> {
    (0..field.rows()).flat_map(|row| (0..field.cols()).map(move |col| field.get((row, col)))).collect()
}

#[track_caller]
fn assert_near(found: Option<f64>, expected: f64, within: f64) {
    assert!(found.is_some_and(|found| (found - expected).abs() <= within), "{found:?} is not {expected}");
}

#[test]
fn a_diagonal_wall_holds() {
    for wall in ["1 X / X 1", "1 inf / inf 1", "1 1 X / 1 X 1 / X 1 1", "1 2 X / 3 X 1 / X 1 1"] {
        let wall = drawn(wall);
        assert_eq!(across(Cost::new(&wall)), None);
        assert_eq!(across(Cost::new(&wall).moves(Moves::Sixteen)), None);
        assert!(across(Cost::new(&wall).corners(Corners::Any)).is_some());
    }
}

#[test]
fn a_knight_does_not_leap_a_wall() {
    for wall in ["1 X 1 / 1 X 1", "1 1 / X X / 1 1", "1 inf 1 / 1 inf 1"] {
        assert_eq!(across(Cost::new(&drawn(wall)).moves(Moves::Sixteen).corners(Corners::Any)), None);
    }
}

#[test]
fn a_knight_pays_for_the_four_cells_that_it_touches() {
    assert_near(
        across(Cost::new(&drawn("1 2 99 / 99 2 3")).moves(Moves::Sixteen)),
        2.0 * 5_f64.sqrt(),
        1e-15,
    );
}

#[test]
fn nan_is_walked_around() {
    let ring = drawn("1 1 1 / 1 NaN 1 / 1 1 1");
    assert_near(across(Cost::new(&ring)), 2.0 + SQRT_2, 1e-15);
    assert_eq!(across(Cost::new(&ring).corners(Corners::Both)), Some(4.0));
}

#[test]
fn the_heuristic_allows_for_friction_below_1() {
    let road = drawn("1 1 1 1 1 / .01 .01 .01 .01 .01");
    assert_near(Cost::new(&road).moves(Moves::Four).route((0, 0), (0, 4)).unwrap().value(), 1.05, 1e-15);
}

#[test]
fn sums_are_f64_on_an_f32_grid() {
    let friction = Grid::new(1, 4, vec![1.0_f32, 16_777_216.0, 1.0, 1.0]).unwrap();
    assert_eq!(across(Cost::new(&friction)), Some(16_777_218.0));
}

#[test]
fn a_negative_friction_is_an_error_in_any_type() {
    for grid in [drawn("1 -9999 1"), Grid::new(1, 3, vec![1_i16, -9999, 1]).unwrap()] {
        let error = Cost::new(&grid).field((0, 0)).unwrap_err();
        assert_eq!(error.to_string(), "cell 0,1 holds -9999, but a friction cannot be negative");
        assert_eq!(across(Cost::new(&grid.with_nodata(-9999.0))), None);
    }
}

#[test]
fn a_start_that_is_the_goal_costs_nothing() {
    let route = Cost::new(&drawn("5")).route((0, 0), (0, 0)).unwrap();
    assert_eq!((route.value(), route.cells()), (Some(0.0), &[(0, 0).into()][..]));
}

#[test]
fn the_limit_is_reached_but_not_passed() {
    let ones = drawn("1 1 1");
    let field = Cost::new(&ones).solve(&Query::new((0, 0)).max(1.0)).unwrap().field.unwrap();
    assert_eq!(cells(&field), [Some(0.0), Some(1.0), None]);
}

#[test]
fn a_degree_east_is_shorter_at_60_north() {
    let ones = drawn("1 1").with_spacing(&Spacing::globe(vec![60.0], 1.0)).unwrap();
    assert_near(across(Cost::new(&ones)), 55_799.47, 0.01);
    assert_near(across(Tide::new(&ones).level(9.0).speed(2.0)), 55_799.47 / 2.0, 0.01);
    assert_eq!(across(Tide::new(&ones).level(9.0)), Some(1.0));
}

#[test]
fn the_equator_closes_when_it_wraps() {
    let ones =
        Grid::new(1, 360, vec![1; 360]).unwrap().with_spacing(&Spacing::globe(vec![0.0], 1.0)).unwrap();
    assert_near(across(Cost::new(&ones).wrap(true)), 111_319.49, 0.01);
    assert_near(across(Cost::new(&ones)), 359.0 * 111_319.49, 1.0);
}

#[test]
fn sides_that_wrap_are_no_edge() {
    let trough = drawn("5 5 5 / 1 1 1 / 5 5 5");
    let level = |wrap| Flood::new(&trough).wrap(wrap).field(Place::Edge).unwrap().get((1, 1));
    assert_eq!((level(false), level(true)), (Some(1.0), Some(5.0)));
}

#[test]
fn oblong_cells_have_their_own_lengths() {
    let ones = drawn("1 1 / 1 1").with_spacing(&Spacing::metres(3.0, 4.0)).unwrap();
    assert_eq!(cells(&Cost::new(&ones).field((0, 0)).unwrap()), [0.0, 3.0, 4.0, 5.0].map(Some));
}

#[test]
fn a_gap_in_metres_is_between_the_nearest_edges() {
    let stones = drawn("1 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 1").with_spacing(&Spacing::metres(0.1, 0.4)).unwrap();
    assert_eq!(across(Jump::new(&stones).gap_metres(0.5)), Some(1.0));
    assert_eq!(across(Jump::new(&stones).gap_metres(0.499)), None);
    assert!(matches!(Jump::new(&drawn("1")).gap_metres(1.0).field((0, 0)), Err(Error::NoCellSize { .. })));
}

fn hill() -> Grid<'static> {
    drawn("0 10 30 20 / 5 40 35 25 / 0 15 60 50").with_spacing(&Spacing::metres(100.0, 100.0)).unwrap()
}

#[test]
fn a_walk_takes_toblers_time_each_way() {
    let slope = drawn("0 10").with_spacing(&Spacing::metres(100.0, 100.0)).unwrap();
    let seconds = |slope: f64| 100.0 / (6.0 * (-3.5 * (slope + 0.05).abs()).exp() / 3.6);
    assert_near(across(Cost::new(&slope).walk(true)), seconds(0.1), 1e-12);
    assert_near(across(Cost::new(&slope).walk(true).reverse(true)), seconds(-0.1), 1e-12);
    assert_near(across(Cost::new(&slope).walk(true).height_unit_metres(0.3048)), seconds(0.03048), 1e-12);
    assert_near(across(Cost::new(&slope).walk(true).slowdown(&drawn("1 4"))), 2.5 * seconds(0.1), 1e-12);
}

#[test]
fn a_reversed_field_is_the_cost_of_travelling_to_the_start() {
    let hill = hill();
    let walk = Cost::new(&hill).walk(true);
    let field = walk.clone().reverse(true).field((2, 3)).unwrap();
    for cell in (0..3).flat_map(|row| (0..4).map(move |col| (row, col))) {
        assert_near(field.get(cell), walk.route(cell, (2, 3)).unwrap().value().unwrap(), 1e-9);
    }
}

#[test]
fn a_corridor_is_the_detour_through_each_cell() {
    let hill = hill();
    let walk = Cost::new(&hill).walk(true);
    let seconds = |from, to| walk.route(from, to).unwrap().value().unwrap();
    let (start, goal) = ((0, 0), (2, 3));
    let query = Query::new(start).to(goal).corridor(true).verify(true);
    let corridor = walk.solve(&query).unwrap().corridor.unwrap();
    let narrow = walk.solve(&query.max(seconds(start, goal) + 50.0)).unwrap().corridor.unwrap();
    for cell in (0..3).flat_map(|row| (0..4).map(move |col| (row, col))) {
        let detour = seconds(start, cell) + seconds(cell, goal) - seconds(start, goal);
        assert_near(corridor.get(cell), detour, 1e-9);
        assert_eq!(narrow.get(cell), corridor.get(cell).filter(|_| detour <= 50.0));
    }
    assert!((1..12).contains(&narrow.reached()));
}

#[test]
fn a_corridor_with_nothing_to_spare_holds_the_best_route() {
    for seed in 0..40_u32 {
        let friction =
            Vec::from_iter((0..63).map(|cell| 1.0 + (f64::from(cell * 7 + seed * cell * cell)).sin().abs()));
        let friction = Grid::new(7, 9, friction).unwrap();
        let route = Cost::new(&friction).route((0, 0), (6, 8)).unwrap();
        let query = Query::new((0, 0)).to((6, 8)).max(route.value().unwrap()).corridor(true);
        let corridor = Cost::new(&friction).solve(&query).unwrap().corridor.unwrap();
        route.cells().iter().for_each(|&cell| assert_near(corridor.get(cell), 0.0, 1e-12));
    }
}

#[test]
fn of_equally_near_starts_the_lowest_number_wins() {
    let row = drawn("1 1 1 1 1 X 1");
    let nearest = |starts: Vec<Place>| {
        let answer = Cost::new(&row).solve(&Query::new(starts).nearest(true).verify(true)).unwrap();
        Vec::from_iter(
            cells(&answer.nearest.unwrap()).into_iter().map(|number| number.unwrap_or(-1.0) as i32),
        )
    };
    assert_eq!(nearest(vec![Place::At(0, 4), Place::Left]), [1, 1, 0, 0, 0, -1, -1]);
    assert_eq!(nearest(vec![Mask::new(&drawn("7 0 X 0 9 3 0"), "towns").into()]), [7, 7, 7, 9, 9, -1, -1]);
}

#[test]
fn a_mask_keeps_its_ones_among_other_numbers() {
    let query = Query::new(Mask::new(&drawn("1 3 0 1 2 1"), "towns")).nearest(true);
    let nearest = Cost::new(&drawn("1 1 X 1 1 1")).solve(&query).unwrap().nearest.unwrap();
    assert_eq!(cells(&nearest), [Some(1.0), Some(3.0), None, Some(1.0), Some(2.0), Some(1.0)]);
}

#[test]
fn a_mask_of_fractions_cannot_number_starts() {
    let query = Query::new(Mask::new(&drawn("0 0.5"), "towns")).nearest(true);
    let error = Cost::new(&drawn("1 1")).solve(&query).unwrap_err().to_string();
    assert!(error.ends_with("but cell 0,1 of towns holds 0.5"), "{error}");
}

#[test]
fn avoided_cells_are_no_edge_and_no_way() {
    let bowl = drawn("5 5 5 5 / 5 1 1 5 / 5 5 5 5");
    let filled =
        Flood::new(&bowl).avoid((1, 2)).solve(&Query::new(Place::Edge).verify(true)).unwrap().field.unwrap();
    assert_eq!((filled.get((1, 1)), filled.get((1, 2))), (Some(5.0), None));
    assert_eq!(across(Cost::new(&bowl).avoid([(0, 1), (1, 1), (2, 1)])), None);
    let error = Cost::new(&bowl).avoid(Place::Top).field((0, 0)).unwrap_err();
    assert_eq!(error.to_string(), "the start 0,0 is avoided; the nearest usable cell is 1,0");
}

#[test]
fn every_class_left_out_is_named() {
    let error = drawn("41 90 X 11 90 21").reclassed(&[(41.0, 1.0), (7.0, 2.0)]).unwrap_err();
    assert!(
        matches!(error, Error::ClassesLeftOut { classes, and_more: false, .. } if classes == [11.0, 21.0, 90.0])
    );
}

#[test]
fn any_number_of_classes_keeps_its_exact_frictions() {
    for count in [255, 256, 1000] {
        let cover =
            Grid::new(1, count + 1, Vec::from_iter(0..=count as i32)).unwrap().with_nodata(count as f64);
        let classes = Vec::from_iter((0..count).map(|class| (class as f64, 0.1 * class as f64)));
        let friction = cover.reclassed(&classes).unwrap();
        assert!(classes.iter().enumerate().all(|(col, class)| friction.get((0, col)) == Some(class.1)));
        assert_eq!(friction.get((0, count)), None);
    }
}

#[test]
fn only_cost_has_knights_and_corridors() {
    let ones = drawn("1 1");
    assert!(Flood::new(&ones).moves(Moves::Sixteen).field((0, 0)).is_err());
    assert!(Jump::new(&ones).moves(Moves::Sixteen).field((0, 0)).is_err());
    assert!(Tide::new(&ones).moves(Moves::Sixteen).field((0, 0)).is_err());
    assert!(Flood::new(&ones).solve(&Query::new((0, 0)).to((0, 1)).corridor(true)).is_err());
    assert!(Tide::new(&ones).solve(&Query::new((0, 0)).nearest(true)).is_err());
}

/// The list is long enough to be prepared for.
#[test]
fn a_long_list_has_the_values_of_single_journeys_and_leaves_those_as_they_were() {
    let rough = Vec::from_iter((0..1600).map(|cell| f64::from(1 + cell * 7 % 11)));
    let even = Vec::from_iter((0..1600).map(|cell| if cell % 97 == 50 { f64::NAN } else { 1.0 }));
    let journey = |at: usize| Query::new((at % 40, 0)).to((at * 7 % 40, 39)).snap(true);
    let queries = Vec::from_iter((0..80).map(journey));
    for friction in [rough, even] {
        let friction = Grid::new(40, 40, friction).unwrap();
        let rule = Cost::new(&friction);
        let prepared = rule.prepare().unwrap();
        for (query, listed) in queries.iter().zip(prepared.solve_all(&queries)) {
            let alone = rule.solve(query).unwrap().route.unwrap();
            let listed = listed.unwrap().route.unwrap();
            assert!((listed.value().unwrap() - alone.value().unwrap()).abs() < 1e-9);
            assert_eq!(prepared.solve(query).unwrap().route.unwrap(), alone);
        }
    }
}
