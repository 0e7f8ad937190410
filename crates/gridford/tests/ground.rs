//! Answers that must be true of the ground: walls and cliffs on a walk, gaps and snaps on the globe, and shores.

use geographiclib_rs::{Geodesic, InverseGeodesic};
use gridford::{
    Cell, Corners, Cost, Error, Flood, Grid, Jump, Mask, Moves, Needs, Obstacle, Place, Query, Rule, Spacing,
};

const ALL_MOVES: [Moves; 3] = [Moves::Four, Moves::Eight, Moves::Sixteen];
const ALL_CORNERS: [Corners; 3] = [Corners::Any, Corners::One, Corners::Both];

fn grid(rows: usize, cols: usize, value: impl Fn(f64, f64) -> f64) -> Grid<'static> {
    let values = (0..rows * cols).map(|cell| value((cell / cols) as f64, (cell % cols) as f64));
    Grid::new(rows, cols, Vec::from_iter(values)).unwrap()
}

/// On cells of 10 m.
fn terrain(rows: usize, cols: usize, height: impl Fn(f64, f64) -> f64) -> Grid<'static> {
    grid(rows, cols, height).with_spacing(&Spacing::metres(10.0, 10.0)).unwrap()
}

fn can_walk(rule: &Cost, start: (usize, usize), goal: (usize, usize)) -> bool {
    rule.solve(&Query::new(start).to(goal).verify(true)).unwrap().route.unwrap().is_reachable()
}

#[test]
fn a_wall_or_trench_one_cell_thick_holds_at_any_angle() {
    for tilt in [0.0, 0.2, 0.5, 0.75, 1.0] {
        // One of 12 m is too steep from the side, but not along a diagonal or a knight's step.
        for (height, hillside) in [(100.0, 0.0), (-100.0, 0.0), (12.0, 0.0), (-12.0, 0.0), (40.0, 4.0)] {
            let is_wall = |row: f64, col: f64| col == (20.0 - tilt * row).round();
            let height = |row, col| hillside * row + if is_wall(row, col) { height } else { 0.0 };
            for heights in [terrain(21, 22, height), terrain(22, 21, |row, col| height(col, row))] {
                let far = (heights.rows() - 1, heights.cols() - 1);
                for (moves, corners) in
                    ALL_MOVES.into_iter().flat_map(|it| ALL_CORNERS.map(|corners| (it, corners)))
                {
                    let rule = Cost::new(&heights).walk(true).moves(moves).corners(corners);
                    assert!(!can_walk(&rule, (0, 0), far), "{tilt} {moves:?} {corners:?}");
                    assert!(can_walk(&rule.max_slope(90.0), (0, 0), far));
                }
            }
        }
    }
}

#[test]
fn a_wall_holds_where_it_meets_a_river() {
    let heights = terrain(6, 6, |row, col| if row + col == 5.0 && row < 3.0 { 50.0 } else { 0.0 });
    let river = grid(6, 6, |row, col| if row + col == 5.0 && row >= 3.0 { f64::INFINITY } else { 1.0 });
    assert!(!can_walk(&Cost::new(&heights).walk(true).slowdown(&river), (0, 0), (5, 5)));
}

#[test]
fn a_diagonal_wall_holds_across_an_alley_of_any_width() {
    for (width, height) in (1..6).flat_map(|width| [(f64::from(width), 100.0), (f64::from(width), -100.0)]) {
        let is_open = |row: f64, col: f64| (2.0..2.0 + width).contains(&row) && col != row + 1.0;
        let alley = terrain(9, 11, |row, col| if is_open(row, col) { 0.0 } else { height });
        assert!(!can_walk(&Cost::new(&alley).walk(true), (2, 0), (2, 10)), "{width}");
    }
}

#[test]
fn a_slot_through_a_cliff_is_open_and_so_is_a_sloping_valley_to_its_very_end() {
    let slot = terrain(9, 9, |row, col| if (3.0..6.0).contains(&row) && row != col { 100.0 } else { 0.0 });
    assert!(can_walk(&Cost::new(&slot).walk(true), (0, 0), (8, 8)));
    let valley = terrain(9, 9, |row, col| 3.0 * (row + col) + 10.0 * (row - col).abs());
    assert!(can_walk(&Cost::new(&valley).walk(true), (0, 0), (8, 8)));
}

#[test]
fn the_steepest_slope_counts_the_wall_that_a_level_step_passes_over() {
    let wall = terrain(5, 5, |row, col| if row + col == 4.0 { 20.0 } else { 0.0 });
    let route = Cost::new(&wall).walk(true).max_slope(90.0).route((0, 1), (3, 4)).unwrap();
    assert_eq!(route.steepest_slope().map(f64::round), Some(63.0));
}

#[test]
fn a_face_cannot_be_traversed_but_its_foot_and_its_top_can() {
    let cliff = terrain(14, 20, |row, _| 30.0 * (10.0 - row).clamp(0.0, 7.0));
    let rule = Cost::new(&cliff).walk(true);
    assert!(can_walk(&rule, (10, 0), (10, 19)) && can_walk(&rule, (3, 0), (3, 19)));
    let Err(Error::Unusable { obstacle, nearest, .. }) = rule.route((8, 4), (8, 19)) else { panic!() };
    assert_eq!((obstacle, nearest), (Obstacle::TooSteep, Some(Cell::from((10, 4)))));
}

#[test]
fn a_face_goes_on_to_the_edge_of_the_data_and_under_cells_to_avoid() {
    let face = terrain(5, 5, |row, _| 30.0 * row);
    let rule = Cost::new(&face).walk(true);
    for (rule, row) in [(rule.clone(), 0), (rule.clone(), 4), (rule.avoid([(1, 2), (3, 2)]), 2)] {
        let refusal = rule.field((row, 2));
        assert!(matches!(refusal, Err(Error::Unusable { obstacle: Obstacle::TooSteep, .. })), "{row}");
    }
}

#[test]
fn diagonal_valleys_crests_and_cliff_feet_stay_open() {
    let shapes: [fn(f64) -> f64; 5] = [
        |aside| 40.0 * aside.abs(),
        |aside| -40.0 * aside.abs(),
        |aside| 100.0 * aside.abs().min(1.0),
        |aside| 100.0 * aside.max(0.0),
        |aside| if aside > 0.0 { 15.0 } else { -70.0 * aside },
    ];
    for (shape, moves) in
        shapes.into_iter().flat_map(|shape| [(shape, Moves::Eight), (shape, Moves::Sixteen)])
    {
        let heights = terrain(20, 20, |row, col| shape(col - row) + row + col);
        let route = Cost::new(&heights).walk(true).moves(moves).route((0, 0), (19, 19)).unwrap();
        assert!(route.is_reachable(), "{}", shape(1.0));
    }
}

#[test]
fn ground_that_is_exactly_as_steep_as_the_limit_is_walked() {
    let ramp = terrain(4, 4, |_, col| 10.0 * col);
    let route = Cost::new(&ramp).walk(true).moves(Moves::Four).route((0, 0), (3, 3)).unwrap();
    assert_eq!(route.steepest_slope(), Some(45.0));
}

#[test]
fn no_route_names_the_slope_that_opens_one() {
    // The wall is lowest in the last row, where its slope is 63.43°.
    let wall = terrain(5, 3, |row, col| if col == 1.0 { 60.0 - 10.0 * row } else { 0.0 });
    let query = Query::new((0, 0)).to((0, 2)).explain(true);
    let needs = Cost::new(&wall).walk(true).solve(&query).unwrap().route.unwrap().needs();
    assert!(matches!(needs, Some(Needs::MaxSlope { degrees: 63.5, .. })), "{needs:?}");
}

/// From 80° N to 60° N, in cells of a tenth of a degree.
fn arctic(grid: Grid<'static>) -> Grid<'static> {
    let latitudes = (0..grid.rows()).map(|row| 80.0 - 0.1 * row as f64);
    grid.with_spacing(&Spacing::globe(latitudes.collect(), 0.1)).unwrap()
}

#[test]
fn a_gap_in_metres_is_that_on_the_ellipsoid_at_its_own_latitude() {
    for (start, goal) in [((0, 0), (0, 21)), ((200, 0), (200, 21)), ((3, 30), (12, 1)), ((170, 2), (199, 9))]
    {
        let ends = [start, goal].map(|(row, col)| (row as f64, col as f64));
        let stones = arctic(grid(201, 40, |row, col| f64::from(ends.contains(&(row, col)))));
        // The nearest corners, or on one row the nearest sides.
        let half_a_row = if start.0 == goal.0 { 0.0 } else { 0.5 };
        let (north, south) = (80.0 - 0.1 * (ends[0].0 + half_a_row), 80.0 - 0.1 * (ends[1].0 - half_a_row));
        let metres: f64 =
            Geodesic::wgs84().inverse(north, 0.0, south, 0.1 * ((ends[0].1 - ends[1].1).abs() - 1.0));
        for (from, to) in [(start, goal), (goal, start)] {
            let clears = |gap| {
                let answer = Jump::new(&stones).gap_metres(gap).solve(&Query::new(from).to(to).verify(true));
                answer.unwrap().route.unwrap().is_reachable()
            };
            assert_eq!([0.999, 1.001].map(|share| clears(share * metres)), [false, true], "{from:?}");
        }
    }
}

fn snapped(heights: &Grid, row: i64, col: i64) -> (usize, usize) {
    let cell = Flood::new(heights).solve(&Query::new(Place::At(row, col)).snap(true)).unwrap().snaps[0].cell;
    (cell.row, cell.col)
}

#[test]
fn a_snap_goes_to_the_cell_that_is_nearest_on_the_ground() {
    let is_land = |row: f64, col: f64| (row * 7.0 + col * col * 3.0) % 23.0 == 1.0;
    let islands = grid(18, 36, |row, col| if is_land(row, col) { 1.0 } else { f64::NAN });
    let land = (0..18).flat_map(|row| (0..36).map(move |col| (row as f64, col as f64)));
    let land = Vec::from_iter(land.filter(|&(row, col)| is_land(row, col)));

    type Metres = fn([f64; 2], [f64; 2]) -> f64;
    let on_the_globe: Metres =
        |a, b| Geodesic::wgs84().inverse(60.0 - 5.0 * a[0], 10.0 * a[1], 60.0 - 5.0 * b[0], 10.0 * b[1]);
    let surfaces: [(Spacing, Metres); 3] = [
        (Spacing::metres(1.0, 7.0), |a, b| (a[1] - b[1]).hypot(7.0 * (a[0] - b[0]))),
        (Spacing::skewed([1.0, 0.0], [2.5, 0.5]), |a, b| {
            (a[1] - b[1] + 2.5 * (a[0] - b[0])).hypot(0.5 * (a[0] - b[0]))
        }),
        (Spacing::globe((0..18).map(|row| 60.0 - 5.0 * f64::from(row)).collect(), 10.0), on_the_globe),
    ];
    for (spacing, metres) in surfaces {
        let islands = islands.clone().with_spacing(&spacing).unwrap();
        for (row, col) in (-5..24).flat_map(|row| (-9..45).step_by(2).map(move |col| (row, col))) {
            let point = [row as f64, col as f64];
            if !land.contains(&point.into()) {
                let least = land.iter().map(|&cell| metres(point, cell.into())).fold(f64::INFINITY, f64::min);
                let (down, right) = snapped(&islands, row, col);
                assert!(
                    metres(point, [down as f64, right as f64]) <= least * (1.0 + 1e-4),
                    "{row},{col} {spacing:?}"
                );
            }
        }
    }
}

#[test]
fn a_point_at_any_distance_snaps_to_its_own_row_or_column() {
    let heights = grid(5, 5, |_, _| 1.0);
    assert_eq!([snapped(&heights, 3, i64::MAX), snapped(&heights, i64::MIN, 2)], [(3, 4), (0, 2)]);
}

#[test]
fn a_snap_can_be_interrupted() {
    use std::sync::atomic::{AtomicUsize, Ordering};

    // With no usable cell, the search for one is all the work that there is.
    let (sea, polls) = (grid(400, 400, |_, _| f64::NAN), AtomicUsize::new(0));
    let rule = Flood::new(&sea);
    let rule = rule.prepare().unwrap().interrupt_when(move || polls.fetch_add(1, Ordering::Relaxed) > 1);
    assert!(matches!(rule.solve(&Query::new((0, 0)).snap(true)), Err(Error::Interrupted)));
}

#[test]
fn a_mask_over_a_sea_of_nodata_floods_from_its_shore_under_its_own_number() {
    let heights = Grid::new(1, 7, vec![f64::NAN, 1.0, 5.0, 1.0, f64::NAN, 1.0, 1.0]).unwrap();
    let sea = Mask::new(&Grid::new(1, 7, vec![4, 0, 0, 0, 0, 0, 9]).unwrap(), "sea");
    let answer = Flood::new(&heights).solve(&Query::new(sea).max(2.0).nearest(true).verify(true)).unwrap();
    let nearest = answer.nearest.unwrap();
    let numbers = Vec::from_iter((0..7).map(|col| nearest.get((0, col))));
    assert_eq!(numbers, [None, Some(4.0), None, None, None, Some(9.0), Some(9.0)]);
}

#[test]
fn where_cells_vary_a_step_is_as_long_one_way_as_the_other_and_close_to_the_truth() {
    let sides = |[row, col]: [f64; 2]| [[10.0 + 1e-4 * row * row, 0.0], [0.05 * col, 20.0 - 0.03 * col]];
    let spacing = Spacing::varying(200, 300, move |position| Some(sides(position)));
    let ones = grid(200, 300, |_, _| 1.0).with_spacing(&spacing).unwrap();
    for (row, col) in (0..199).flat_map(|row| (1..298).map(move |col| (row, col))) {
        for (down, right) in [(0, 1), (1, -1), (1, 0), (1, 2)] {
            let (from, to) =
                (Cell { row, col }, Cell { row: row + down, col: col.wrapping_add_signed(right) });
            let length = gridford::internal::step_length(&ones, from, (down as isize, right)).unwrap();
            assert_eq!(gridford::internal::step_length(&ones, to, (-(down as isize), -right)), Some(length));
            let (down, right) = (down as f64, right as f64);
            let [[width, _], [x, y]] = sides([row as f64 + 0.5 * down, col as f64 + 0.5 * right]);
            assert!((length / (right * width + down * x).hypot(down * y) - 1.0).abs() < 0.004, "{from} {to}");
        }
    }
}
