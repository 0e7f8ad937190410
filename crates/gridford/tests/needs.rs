//! Why there is no route, and how deep a flood is.

use gridford::{Cell, Cost, Flood, Grid, Jump, Moves, Needs, Obstacle, Place, Query, Rule, Teleport, Tide};

/// Rows are split by `/`. `#` is NoData, and `x` is infinite.
fn grid(drawing: &str) -> Grid<'static> {
    let value = |symbol| match symbol {
        b'#' => f64::NAN,
        b'x' => f64::INFINITY,
        digit => f64::from(digit - b'0'),
    };
    let values = Vec::from_iter(drawing.bytes().filter(|&symbol| symbol != b'/').map(value));
    let rows = drawing.split('/').count();
    Grid::new(rows, values.len() / rows, values).unwrap()
}

fn needs(rule: &impl Rule, max: f64) -> Option<Needs> {
    let query = Query::new(Place::TopLeft).to(Place::BottomRight).max(max).explain(true);
    rule.solve(&query).unwrap().route.unwrap().needs()
}

#[track_caller]
fn assert_crossing(found: Option<Needs>, ends: [(usize, usize); 2], cause: Obstacle) {
    let Some(Needs::Crossing { from, to, over: obstacle, .. }) = found else { panic!("{found:?}") };
    assert_eq!(([from, to], obstacle), (ends.map(Cell::from), cause));
}

#[test]
fn a_cut_is_reported_where_it_is_narrowest() {
    let strait = grid("1###1/11#11/1###1");
    for found in
        [needs(&Flood::new(&strait), 0.0), needs(&Cost::new(&strait), 9.0), needs(&Tide::new(&strait), 9.0)]
    {
        assert_crossing(found, [(1, 1), (1, 3)], Obstacle::NoData);
    }
}

#[test]
fn a_cut_names_what_makes_it() {
    assert_crossing(needs(&Cost::new(&grid("1x/x1")), 9.0), [(0, 0), (1, 1)], Obstacle::Barrier);
    assert_crossing(needs(&Flood::new(&grid("111")).avoid((0, 1)), 9.0), [(0, 0), (0, 2)], Obstacle::Avoided);
    let seam = grid("1#####/######/###111");
    assert_crossing(needs(&Flood::new(&seam).wrap(true), 9.0), [(0, 0), (2, 5)], Obstacle::NoData);
}

#[test]
fn a_limit_that_stops_a_route_comes_with_the_value_that_would_do() {
    let least = |found| if let Some(Needs::Max { value, .. }) = found { value } else { f64::NAN };
    assert_eq!(least(needs(&Flood::new(&grid("172")), 5.0)), 7.0);
    assert_eq!(least(needs(&Cost::new(&grid("111")), 1.0)), 2.0);
    assert_eq!(least(needs(&Tide::new(&grid("050")), 1.0)), 7.0);
    assert_eq!(least(needs(&Jump::new(&grid("10101")), 1.0)), 2.0);
    assert_eq!(least(needs(&Teleport::new(&grid("230")), 1.0)), 2.0);
}

#[test]
fn a_walker_is_told_how_deep_the_start_lies() {
    let found = needs(&Tide::new(&grid("19")).on_foot(true).level(3.0).wade(1.0), 9.0);
    assert!(matches!(found, Some(Needs::DryStart { depth: 2.0, cell: Cell { row: 0, col: 0 }, .. })));
}

#[test]
fn water_that_is_too_shallow_is_no_cut() {
    let needed = needs(&Tide::new(&grid("09/#0")).level(2.0).rise(0.0).moves(Moves::Four), 9.0);
    assert!(matches!(needed, Some(Needs::Level { level: 10.0, .. })), "{needed:?}");
}

#[test]
fn on_still_water_a_draft_that_is_said_to_do_keeps_the_limit() {
    // The way round is deeper, but takes 4 steps.
    let bed = grid("00/40/02");
    let rule = Tide::new(&bed).level(5.0).rise(0.0).draft(6.0);
    let draft = |max| {
        let query = Query::new((2, 0)).to((0, 0)).max(max).explain(true);
        match rule.solve(&query).unwrap().route.unwrap().needs() {
            Some(Needs::Draft { draft, .. }) => Some(draft),
            other => other.map(|_| f64::NAN),
        }
    };
    assert_eq!([4.0, 2.0, 1.0].map(draft), [Some(3.0), Some(1.0), None]);
}

#[test]
fn low_ground_behind_a_dike_has_no_depth() {
    let polder = grid("1350");
    let query = Query::new((0, 0)).depth(true);
    let depth = Flood::new(&polder).solve(&query.clone().max(3.0)).unwrap().depth.unwrap();
    assert_eq!([0, 1, 2, 3].map(|col| depth.get((0, col))), [Some(2.0), Some(0.0), None, None]);
    assert!(Flood::new(&polder).solve(&query).is_err() && Cost::new(&polder).solve(&query.max(3.0)).is_err());
}
