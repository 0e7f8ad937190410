//! Walls, ledges, links and charges.

use super::{assert_refused, assert_valid, drawn, oblong, steps};
use crate::cell::Shape;
use crate::rules::{Definition, Ledges, Links, RuleSpec, Walls};
use crate::{Cell, Charge, Cost, Grid, Jump, Link, Moves, Reach};

#[test]
fn a_wall_stops_a_line_just_if_the_line_cuts_its_square() {
    let shape = Shape::new(7, 9);
    let cells = || (0..shape.cells()).map(|cell| shape.cell(cell));
    let twice = |cell: Cell| [2 * cell.row as i64, 2 * cell.col as i64];
    for (wall, from, to) in cells().flat_map(|a| cells().flat_map(move |b| cells().map(move |c| (a, b, c)))) {
        let [w, a, b] = [wall, from, to].map(twice);
        let sides = [[-1, -1], [-1, 1], [1, -1], [1, 1]].map(|[down, right]| {
            (b[0] - a[0]) * (w[1] + right - a[1]) - (b[1] - a[1]) * (w[0] + down - a[0])
        });
        let is_between =
            [0, 1].iter().all(|&axis| (a[axis].min(b[axis])..=a[axis].max(b[axis])).contains(&w[axis]));
        let cuts =
            is_between && (a == b || (sides.iter().any(|&it| it < 0) && sides.iter().any(|&it| it > 0)));
        assert_eq!(
            Walls::new(shape, &[shape.index(wall)]).leave_clear(from, to),
            !cuts,
            "{from} {to} {wall}"
        );
    }
}

#[test]
fn neither_a_jump_nor_a_step_squeezes_between_two_walls() {
    let grid = drawn("1 1 1 / 1 1 1 / 1 1 1");
    let rule = Jump::new(&grid).reach(Reach::Square).moves(Moves::Eight);
    let from_the_corner = |walls: &[(usize, usize)]| {
        steps(&rule.clone().walls(walls).keeping_off().unwrap().definition(), (0, 0.0))
    };
    assert_eq!(from_the_corner(&[(0, 1)]), ". . . / 0,1 0,1 . / 1 1 1");
    assert_eq!(from_the_corner(&[(0, 1), (1, 0)]), ". . . / . . . / . . .");
    assert_eq!(from_the_corner(&[(1, 2), (2, 1)]), ". 0,1 1 / 0,1 0,1 . / 1 . .");
}

#[test]
fn a_step_or_a_jump_ends_within_the_limits_whatever_lies_between() {
    let (grid, heights) = (drawn("1 1 1 1 1 1 1"), drawn("2 3 9 5 6 7 X"));
    let jump = Jump::new(&grid).gap(2).heights(&heights).climb(1.0).drop(2.0).keeping_off().unwrap();
    assert_eq!(steps(&jump.definition(), (3, 0.0)), ". 1 . . 0,1 . .");
    let cost = Cost::new(&grid).heights(&heights).climb(1.0);
    assert_eq!(steps(&cost, (3, 0.0)), ". . . . 1 . .");
    assert_eq!(steps(&cost.reverse(true), (1, 0.0)), "1 . 1 . . . .");
}

#[test]
fn a_rise_that_is_exactly_enough_in_decimals_is_enough() {
    let grid = drawn("1 1");
    let singles = Grid::new(1, 2, vec![100.1_f32, 100.4]).unwrap();
    for heights in [drawn("0.1 0.4"), singles] {
        let rule = Cost::new(&grid).heights(&heights);
        assert_eq!([0.3, 0.2999].map(|climb| steps(&rule.clone().climb(climb), (0, 0.0))), [". 1", ". ."]);
    }
}

#[test]
fn a_link_adds_its_cost_in_each_of_its_directions() {
    let grid = drawn("1 0 0 1 0 0 1");
    let links = [Link::new((0, 0), (0, 3)).cost(4.0), Link::new((0, 6), (0, 3)).one_way(true)];
    let jump = Jump::new(&grid).links(links);
    assert_eq!([3, 6].map(|cell| steps(&jump.definition(), (cell, 2.0))), ["6 . . . . . .", ". . . 3 . . ."]);
    let cost = Cost::new(&grid).links(links);
    assert_eq!(steps(&cost, (3, 2.0)), "6 . 2.5 . 2.5 . .");
    assert_eq!(steps(&cost.reverse(true), (3, 2.0)), "6 . 2.5 . 2.5 . 3");
}

#[test]
fn a_step_can_pay_its_length_times_the_friction_that_it_enters() {
    let grid = oblong("7 1 / 2 3");
    let rule = Cost::new(&grid).charge(Charge::Entered);
    assert_eq!(steps(&rule, (0, 0.0)), ". 3 / 8 15");
    assert_eq!(steps(&rule.reverse(true), (0, 0.0)), ". 21 / 28 35");
}

#[test]
fn fixtures_that_have_no_meaning_are_refused() {
    let (grid, link) = (drawn("1 1"), Link::new((0, 0), (0, 1)));
    assert_refused(Jump::new(&grid).climb(1.0), "climb needs heights");
    assert_refused(Cost::new(&grid).heights(&grid).drop(-1.0), "drop must be 0 or more, not -1");
    assert_refused(
        Cost::new(&grid).heights(&drawn("1")),
        "the grid of heights is 1 by 1, but the grid is 1 by 2",
    );
    assert_refused(
        Jump::new(&grid).heights(&drawn("1 inf")),
        "cell 0,1 holds inf, but a height must be finite",
    );
    let fraction = "links has one from 0,0 to 0,1 that costs 0.5, but jumps are whole";
    assert_refused(Jump::new(&grid).links([link.cost(0.5)]), fraction);
    assert_refused(Jump::new(&grid).links([link.cost(3e9)]), "links may cost at most 100000000 jumps in all");
    let at_any_angle = Cost::new(&grid).moves(Moves::Any).charge(Charge::Entered);
    assert_refused(at_any_angle, "charge needs steps from cell to cell, so 4, 8 or 16 moves");
}

#[test]
fn walls_are_kept_by_rows_of_words_and_a_wall_may_be_given_twice() {
    let walls = Walls::new(Shape::new(3, 40), &[1, 1, 40 + 33, 80 + 2, 80 + 39]);
    assert_eq!(Vec::from_iter(walls.rows()), [[2, 0], [0, 2], [4, 128]]);
    let held = (0..120).filter(|cell| walls.holds(Cell { row: cell / 40, col: cell % 40 }));
    assert_eq!(Vec::from_iter(held), [1, 73, 82, 119]);
}

#[test]
fn no_allowance_for_rounding_is_more_than_the_heights_need_or_a_ten_thousandth_of_the_limit() {
    let heights = drawn("0");
    let ledges = Ledges::new(&heights, 2.0, 4.0);
    let allow = |[from, to]: [f64; 2]| [1e-8, 1.0].map(|rounding| ledges.allow_between(from, to, rounding));
    assert_eq!([2.000_019, 2.000_021].map(|rise| allow([1000.0, 1000.0 + rise])), [[true; 2], [false, true]]);
    assert_eq!([4.000_39, 4.000_41].map(|drop| allow([drop, 0.0])), [[false, true], [false; 2]]);
    let may_end_at = [5.9995, 5.9997, 22.000_19, 22.000_21].map(|to| ledges.may_allow([10.0, 20.0], to));
    assert_eq!(may_end_at, [false, true, true, false]);
}

#[test]
fn ledges_can_be_turned_round_or_lifted_and_heights_alone_limit_nothing() {
    let heights = drawn("0 X");
    let ledges = Ledges::new(&heights, 0.0, 4.0);
    let limits = [ledges.turned(false), ledges.turned(true), ledges.lifted()].map(|it| [it.climb, it.drop]);
    assert_eq!(limits, [[0.0, 4.0], [4.0, 0.0], [f64::INFINITY; 2]]);
    assert!(ledges.lifted().heights.is_some() && ledges.lifted().limited().is_none());
    assert_eq!(ledges.validate(heights.shape()), Ok(()));
}

#[test]
fn links_have_their_costs_between_their_own_ends_and_can_be_opened_both_ways() {
    let (grid, [a, b, c]) = (drawn("1 0 0 1 0 0 1"), [0, 3, 6].map(|col| Cell { row: 0, col }));
    let rule = Jump::new(&grid).links([Link::new(a, b).cost(4.0).one_way(true), Link::new(a, c).cost(7.0)]);
    let costs = |links: &Links, from, to| Vec::from_iter(links.costs(from, to, false));
    assert_eq!([costs(&rule.links, a, b), costs(&rule.links, b, a)], [&[4.0][..], &[]]);
    assert_eq!(costs(&rule.links.both_ways(), b, a), [4.0]);
    assert_eq!([6.0, 8.0].map(|jumps| rule.definition().step_to((0, 2.0), 3, jumps)), [Some(3), None]);
    assert_valid(Jump::new(&grid).links([Link::new(a, b).cost(1e8)]));
    assert!(Cost::new(&grid).links([Link::new(a, (1, 0))]).validate().is_err());
}

#[test]
fn booleans_are_no_friction_and_no_slowdown() {
    let (level, flags) = (oblong("0"), Grid::new(1, 1, vec![true]).unwrap());
    let message = "friction cannot be booleans, since false would be free; Grid::reclassed gives each a cost";
    assert_refused(Cost::new(&flags), message);
    assert_refused(Cost::new(&level).walk(true).slowdown(&flags), message);
}
