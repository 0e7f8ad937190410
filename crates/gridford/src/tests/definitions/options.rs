//! What a rule tells a query of itself.

use super::water::table;
use super::{drawn, oblong};
use crate::rules::{RuleSpec, Symmetry};
use crate::{Charge, Cost, Curve, Flood, Jump, Link, Moves, Obstacle, Passage, Role, Teleport, Tide};

#[test]
fn the_way_back_is_alike_unless_slopes_charges_ledges_or_links_lead_one_way() {
    use Symmetry::{Directed, Exact, Rough};

    let (grid, link) = (oblong("1 1"), Link::new((0, 0), (0, 1)));
    let (cost, jump) = (|| Cost::new(&grid).heights(&grid), || Jump::new(&grid).heights(&grid));
    assert_eq!(cost().climb(1.0).drop(1.0).links([link]).symmetry(), Exact);
    assert_eq!(cost().moves(Moves::Any).symmetry(), Rough);
    for rule in [
        cost().walk(true),
        cost().charge(Charge::Entered),
        cost().climb(1.0),
        cost().links([link.one_way(true)]),
    ] {
        assert_eq!(rule.symmetry(), Directed);
    }
    let jumps = [jump().links([link]), jump().drop(1.0), jump().links([link, link.one_way(true)])];
    assert_eq!(jumps.map(|rule| rule.symmetry()), [Exact, Directed, Directed]);
    assert_eq!([Flood::new(&grid).symmetry(), Tide::new(&grid).symmetry()], [Exact, Directed]);
}

#[test]
fn each_rule_that_walks_keeps_its_clearance() {
    let (grid, table) = (drawn("1"), table(&[0.0, 1.0], Curve::Linear));
    let kept = [
        Cost::new(&grid).clearance(2.0).kept_distance(),
        Jump::new(&grid).clearance(2.0).kept_distance(),
        Tide::new(&grid).clearance(2.0).kept_distance(),
        Passage::new(&grid, &table, 100.0, 1.0).clearance(2.0).kept_distance(),
        Flood::new(&grid).kept_distance(),
    ];
    assert_eq!(kept, [2.0, 2.0, 2.0, 2.0, 0.0]);
}

#[test]
fn an_obstacle_lasts_and_bars_both_ends_where_there_is_no_tide() {
    let grid = drawn("1 X");
    let rule = Flood::new(&grid);
    assert_eq!([0, 1].map(|cell| rule.lasting_obstacle(cell)), [None, Some(Obstacle::NoData)]);
    assert_eq!([0, 1].map(|cell| rule.obstacle_as(cell, Role::Goal)), [None, Some(Obstacle::NoData)]);
}

#[test]
fn nodata_is_a_sea_only_to_a_flood_that_is_no_ridge() {
    let grid = drawn("1");
    let shores = [
        Flood::new(&grid).has_shores(),
        Flood::new(&grid).ridge(true).has_shores(),
        Teleport::new(&grid).has_shores(),
    ];
    assert_eq!(shores, [true, false, false]);
}

#[test]
fn directions_are_refused_where_one_could_not_follow_them() {
    let grid = drawn("1 1");
    let rule = || Cost::new(&grid).heights(&grid);
    let rules = [
        rule(),
        rule().climb(1.0).reverse(true),
        rule().climb(1.0),
        rule().links([Link::new((0, 0), (0, 1))]),
    ];
    assert_eq!(rules.map(|rule| rule.validate_directions().is_ok()), [true, true, false, false]);
}

#[test]
fn a_journey_is_steered_unless_that_is_turned_off() {
    let (grid, table) = (drawn("1"), table(&[0.0, 1.0], Curve::Linear));
    let (cost, tide, passage) = (Cost::new(&grid), Tide::new(&grid), Passage::new(&grid, &table, 100.0, 1.0));
    assert_eq!([cost.heuristic, tide.heuristic, passage.heuristic], [true; 3]);
    let turned_off = [
        cost.heuristic(false).heuristic,
        tide.heuristic(false).heuristic,
        passage.heuristic(false).heuristic,
    ];
    assert_eq!(turned_off, [false; 3]);
}
