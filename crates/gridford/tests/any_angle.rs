//! Travel at any angle, against answers that are known from geometry.

use gridford::{Answer, Corners, Cost, Field, Grid, Moves, Query, Route, Rule, Spacing};

const RIVER: f64 = 1000.0;

fn grid(side: usize, value: impl Fn(f64, f64) -> f64) -> Grid<'static> {
    Grid::new(
        side,
        side,
        Vec::from_iter((0..side * side).map(|at| value((at / side) as f64, (at % side) as f64))),
    )
    .unwrap()
}

fn any<'g>(grid: &'g Grid) -> Cost<'g> {
    Cost::new(grid).moves(Moves::Any)
}

fn proven(rule: &Cost, start: (usize, usize), goal: (usize, usize)) -> (Route, Field) {
    let Answer { route, field, .. } =
        rule.solve(&Query::new(start).to(goal).keep_field(true).verify(true)).unwrap();
    (route.unwrap(), field.unwrap())
}

/// A line one cell thick, through the middle of 41 by 41 cells, that falls by `slope` rows for each column.
fn thin_line(slope: f64, on: f64, off: impl Fn(f64, f64) -> f64) -> Grid<'static> {
    grid(41, |row, col| if row == (20.0 + slope * (col - 20.0)).round() { on } else { off(row, col) })
}

#[test]
fn a_catchment_on_even_ground_is_round_in_square_and_oblong_cells() {
    for (width, height, most) in [(10.0, 10.0, 0.013), (10.0, 20.0, 0.02)] {
        let even = grid(121, |_, _| 1.0).with_spacing(&Spacing::metres(width, height)).unwrap();
        let field = any(&even).field((60, 60)).unwrap();
        for (row, col) in (0..121 * 121).map(|at| (at / 121, at % 121)) {
            let exact = f64::hypot((row as f64 - 60.0) * height, (col as f64 - 60.0) * width);
            let error = field.get((row, col)).unwrap() / exact - 1.0;
            assert!(exact < 20.0 * height || (-1e-12..most).contains(&error), "{row},{col}: {error}");
        }
    }
}

#[test]
fn a_route_on_even_or_free_ground_is_one_straight_line() {
    for friction in [3.0, 0.0] {
        let even = grid(90, |_, _| friction).with_spacing(&Spacing::metres(2.0, 5.0)).unwrap();
        for goal in [(89, 0), (89, 89), (31, 88), (0, 57), (7, 5)] {
            let (route, _) = proven(&any(&even), (6, 3), goal);
            let (line, length) =
                (route.line().unwrap(), f64::hypot(5.0 * (goal.0 as f64 - 6.0), 2.0 * (goal.1 as f64 - 3.0)));
            assert_eq!(line.corners, [[6.0, 3.0], [goal.0 as f64, goal.1 as f64]]);
            assert!(
                (line.length - length).abs() < 1e-9
                    && (route.value().unwrap() - friction * length).abs() < 1e-9
            );
        }
    }
}

#[test]
fn a_line_is_taut_round_the_corners_of_a_block() {
    let block =
        grid(40, |row, col| if row < 25.0 && (15.0..22.0).contains(&col) { f64::INFINITY } else { 1.0 });
    for corners in [Corners::One, Corners::Both] {
        let (route, _) = proven(&any(&block).corners(corners), (2, 1), (9, 38));
        assert_eq!(
            route.line().unwrap().corners,
            [[2.0, 1.0], [24.501, 14.499], [24.501, 21.501], [9.0, 38.0]]
        );
    }
}

#[test]
fn a_line_bends_by_snell_s_law() {
    let halves = grid(81, |row, _| if row < 40.0 { 1.0 } else { 3.0 });
    let by_way_of = |col: f64| f64::hypot(39.5, col) + 3.0 * f64::hypot(40.5, 80.0 - col);
    let least = (0..8000).map(|step| by_way_of(f64::from(step) / 100.0)).fold(f64::INFINITY, f64::min);
    let (route, field) = proven(&any(&halves), (0, 0), (80, 80));
    assert!((0.0..1e-3).contains(&(route.value().unwrap() / least - 1.0 + 1e-9)));
    assert!((field.get((80, 80)).unwrap() / least - 1.0).abs() < 0.01);
}

#[test]
fn a_line_costs_the_friction_along_it() {
    let friction = |row: f64, col: f64| 2.0 + (row / 7.0).sin() + (col / 5.0).cos().abs();
    let hills = grid(60, friction);
    let (route, _) = proven(&any(&hills), (3, 2), (57, 50));
    let along = |ends: &[[f64; 2]]| {
        let at = |step: i32| {
            [0, 1].map(|axis| ends[0][axis] + (f64::from(step) + 0.5) / 2e4 * (ends[1][axis] - ends[0][axis]))
        };
        let sum: f64 = (0..20_000).map(at).map(|[row, col]| friction(row.round(), col.round())).sum();
        sum / 2e4 * f64::hypot(ends[1][0] - ends[0][0], ends[1][1] - ends[0][1])
    };
    let sampled: f64 = route.line().unwrap().corners.windows(2).map(along).sum();
    assert!((route.value().unwrap() / sampled - 1.0).abs() < 1e-4);
}

#[test]
fn a_river_one_cell_wide_costs_about_the_same_at_any_angle() {
    for slope in [0.0, 0.1, 1.0 / 3.0, 0.5, 0.8, 1.0, -1.0, -0.6] {
        let river = thin_line(slope, RIVER, |row, col| 1.0 + (row * 7.0 + col * 13.0) % 3.0 / 4.0);
        let (route, field) = proven(&any(&river), (0, 20), (40, 20));
        for cost in [route.value().unwrap(), field.get((40, 20)).unwrap()] {
            assert!((0.9 * RIVER..1.2 * RIVER).contains(&cost), "{slope}: {cost}");
        }
    }
}

#[test]
fn a_river_holds_where_it_leaves_a_lake() {
    let river = grid(20, |row, col| if row + col == 19.0 || row - col >= 1.0 { RIVER } else { 1.0 });
    let (route, field) = proven(&any(&river), (0, 0), (19, 19));
    assert!(route.value().unwrap() > 0.9 * RIVER && field.get((19, 19)).unwrap() > 0.9 * RIVER);
}

#[test]
fn a_river_holds_where_a_wood_stands_on_its_banks() {
    let wood = [(2.0, 3.0), (2.0, 4.0), (2.0, 5.0), (3.0, 5.0), (4.0, 5.0), (5.0, 4.0), (5.0, 2.0)];
    let river = grid(8, |row, col| {
        if row == col {
            RIVER
        } else if wood.contains(&(row, col)) {
            50.0
        } else {
            1.0
        }
    });
    let (route, field) = proven(&any(&river), (0, 7), (7, 0));
    assert!(route.value().unwrap() > 0.9 * RIVER && field.get((7, 0)).unwrap() > 0.9 * RIVER);
}

#[test]
fn near_a_pole_a_line_is_as_long_as_the_geodesic() {
    use geographiclib_rs::{Geodesic, InverseGeodesic};

    let latitudes = Vec::from_iter((0..70).map(|row| 89.5 - f64::from(row)));
    let even = grid(70, |_, _| 1.0).with_spacing(&Spacing::globe(latitudes.clone(), 1.0)).unwrap();
    for row in [4, 10, 50] {
        let exact: f64 = Geodesic::wgs84().inverse(latitudes[row], 0.0, latitudes[row], 60.0);
        let found = proven(&any(&even), (row, 0), (row, 60)).0.value().unwrap();
        assert!((-1e-3..0.01).contains(&(found / exact - 1.0)), "{row}: {found}, {exact}");
    }
}

#[test]
fn a_river_holds_at_the_tip_of_a_hairpin_and_a_road_is_free_there() {
    let is_on_it = |row: f64, col: f64| {
        if row < 10.0 { col == 7.0 || col == 9.0 } else { row < 14.0 && (col == 8.0 || col == 9.0) }
    };
    let river = grid(20, |row, col| if is_on_it(row, col) { RIVER } else { 1.0 });
    let (route, field) = proven(&any(&river), (0, 8), (19, 2));
    assert!(route.value().unwrap() > 0.9 * RIVER && field.get((19, 2)).unwrap() > 0.9 * RIVER);
    let road = grid(20, |row, col| if is_on_it(row, col) { 1.0 } else { RIVER });
    assert!(proven(&any(&road), (0, 7), (0, 9)).1.get((0, 9)).unwrap() < 22.0);
}

#[test]
fn a_road_one_cell_wide_costs_no_more_than_with_eight_moves() {
    for slope in [0.1, 0.5, 0.8, 1.0, -1.0] {
        let road = thin_line(slope, 1.0, |row, col| 5.0 + (row * row * 7.0 + col * col * col * 13.0) % 11.0);
        let [start, goal] = [0, 40].map(|col| ((20.0 + slope * (col as f64 - 20.0)).round() as usize, col));
        let by_eight = Cost::new(&road).route(start, goal).unwrap().value().unwrap();
        let (route, field) = proven(&any(&road), start, goal);
        assert!(route.value().unwrap().max(field.get(goal).unwrap()) <= by_eight * (1.0 + 1e-12), "{slope}");
    }
}

#[test]
fn the_border_between_two_starts_is_their_bisector() {
    let (even, starts) = (grid(121, |_, _| 1.0), [(58, 54), (62, 67)]);
    let query = Query::new(Vec::from(starts.map(gridford::Cell::from))).nearest(true).verify(true);
    let nearest = any(&even).solve(&query).unwrap().nearest.unwrap();
    for (row, col) in (0..121 * 121).map(|at| (at / 121, at % 121)) {
        let beyond = ((row as f64 - 60.0) * 4.0 + (col as f64 - 60.5) * 13.0) / f64::hypot(4.0, 13.0);
        assert!(
            beyond.abs() < 2.5 || nearest.get((row, col)) == Some(f64::from(beyond > 0.0)),
            "{row},{col}"
        );
    }
}

#[test]
fn a_walk_up_a_plane_takes_tobler_s_time_for_its_own_slope() {
    let plane = grid(60, |row, _| 2.0 * row).with_spacing(&Spacing::metres(10.0, 10.0)).unwrap();
    let (route, field) = proven(&any(&plane).walk(true), (0, 0), (21, 59));
    let length = f64::hypot(210.0, 590.0);
    let seconds = 0.6 * length * (3.5 * (42.0 / length + 0.05)).exp();
    let line = route.line().unwrap();
    assert!((route.value().unwrap() / seconds - 1.0).abs() < 1e-9);
    assert!((field.get((21, 59)).unwrap() / seconds - 1.0).abs() < 0.015);
    assert!((line.ascent - 42.0).abs() < 1e-9 && line.descent == 0.0 && line.heights == [0.0, 42.0]);
}

#[test]
fn a_line_counts_on_past_a_seam() {
    let even = grid(30, |_, _| 1.0);
    let (route, _) = proven(&any(&even).wrap(true), (3, 2), (10, 26));
    assert_eq!(route.line().unwrap().corners, [[3.0, 2.0], [10.0, -4.0]]);
    assert_eq!(route.cells().last(), Some(&(10, 26).into()));
}

#[test]
fn a_limit_is_on_the_field_and_the_one_that_is_offered_works() {
    let even = grid(30, |_, _| 1.0);
    let within = |max| {
        any(&even).solve(&Query::new((0, 0)).to((11, 27)).max(max).explain(true)).unwrap().route.unwrap()
    };
    let Some(gridford::Needs::Max { value, .. }) = within(20.0).needs() else {
        panic!("no limit is offered")
    };
    assert!(within(value).is_reachable() && !within(value.next_down()).is_reachable());
}

#[test]
fn a_value_alone_is_that_of_the_line() {
    let even = grid(30, |_, _| 1.0);
    let route = any(&even)
        .solve(&Query::new((0, 0)).to((20, 21)).no_route(true).verify(true))
        .unwrap()
        .route
        .unwrap();
    assert!(
        (route.value().unwrap() - 29.0).abs() < 1e-9 && route.cells().is_empty() && route.line().is_none()
    );
}

#[test]
fn an_avoided_cell_of_minus_infinity_is_a_barrier_beside_a_thin_line() {
    let across = |hidden: f64| {
        #[rustfmt::skip]
        let frictions = Grid::new(4, 4, vec![
            5.0,  5.0,  5.0, 16.0,
            5.0,  1.0, 16.0, 16.0,
            5.0, 16.0,  1.0,  5.0,
            16.0, 5.0,  5.0, hidden,
        ]).unwrap();
        any(&frictions).avoid((3, 3)).field((1, 1)).unwrap().get((2, 2))
    };
    assert_eq!(across(f64::NEG_INFINITY), across(f64::NAN));
}
