//! Holds the solver of `custom` to the reference, with grids, closures and links, alone and together.

use std::collections::VecDeque;

use proptest::prelude::*;
use proptest::sample::select;

use super::cases::{self, config};
use super::solvers::assert_matches_reference;
use crate::rules::{Definition, Task};
use crate::{Cell, Combine, Custom, Grid, Link, Route};

type Move = ((isize, isize), Grid<'static>);

/// A grid to stand on, and moves: the four sides or not, and a few that are long, repeated or go nowhere.
fn cells_and_moves() -> impl Strategy<Value = (Grid<'static>, Vec<Move>)> {
    let offset =
        || prop_oneof![8 => -2..3_isize, 2 => -9..10_isize, 1 => select(vec![isize::MIN, isize::MAX])];
    let others = prop::collection::vec((offset(), offset()), 0..4);
    let small = cases::shapes().prop_map(|(rows, cols)| (rows.min(1100 / cols), cols));
    (small, prop::bool::weighted(0.7), others).prop_flat_map(|(shape, has_sides, others)| {
        let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter(|_| has_sides);
        let moves = Vec::from_iter(sides.chain(others).map(|it| (Just(it), cases::frictions_of(shape))));
        (cases::frictions_of(shape), moves)
    })
}

/// The fewest steps of any route that is as good at each cell, or under `Max` at its end.
fn fewest_steps(rule: &Custom, task: &Task, goals: &[usize], route: &Route) -> Option<usize> {
    let (best, field) = (route.value()?, super::reference::solve(rule, task));
    let mut queue = VecDeque::from_iter(task.starts.iter().map(|&start| ((start, 0.0), 0)));
    let mut is_seen = rule.shape().flags(&task.starts);
    while let Some((from, steps)) = queue.pop_front() {
        if goals.contains(&from.0) {
            return Some(steps);
        }
        rule.steps(from, |(cell, value)| {
            let is_best = value <= best && (rule.combine == Combine::Max || field[cell] == Some(value));
            if is_best && !std::mem::replace(&mut is_seen[cell], true) {
                queue.push_back(((cell, value), steps + 1));
            }
        });
    }
    None
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn custom_matches_the_reference(
        (cells, moves) in cells_and_moves(),
        in_a_closure in 0..7_usize,
        links in prop::collection::vec((0..9999_usize, 0..9999_usize, select(vec![0.0, 0.3, 4.0, 1e9]), any::<bool>()), 0..5),
        combine in select(vec![Combine::Sum, Combine::Sum, Combine::Max]),
        ends in cases::ends(),
        is_for_tiles in any::<bool>(),
    ) {
        let (mut moves, mut links, in_a_closure) = (moves, links, if is_for_tiles { 0 } else { in_a_closure });
        if is_for_tiles {
            links.clear();
            moves.iter_mut().for_each(|((down, right), _)| (*down, *right) = (down.signum(), right.signum()));
        }
        let shape = cells.shape();
        let cell = |number: usize| shape.cell(number % shape.cells());
        let links = links.iter().map(|&(from, to, cost, one_way)| Link::new(cell(from), cell(to)).cost(cost).one_way(one_way));
        let in_grids = Custom::new(&cells).combine(combine).links(links);
        let with_grids = |moves| add_grids(in_grids.clone(), moves);
        let (listed, stored) = moves.split_at(if in_a_closure < 3 { 0 } else { moves.len().min(in_a_closure - 2) });
        let mut rule = with_grids(stored);
        if !listed.is_empty() {
            rule = rule.steps_from(|from: Cell| listed.iter().map(move |((down, right), costs)| {
                let to = (from.row.wrapping_add_signed(*down), from.col.wrapping_add_signed(*right));
                (to, costs.get(from).unwrap_or(f64::NAN))
            }));
        }
        let Some((task, goals)) = ends.on(&rule) else { return Ok(()) };
        let route = assert_matches_reference(&rule, &task, &goals);
        prop_assert_eq!(route.cells().len().checked_sub(1), fewest_steps(&with_grids(&moves), &task, &goals, &route));
        for &at in route.by_link() {
            prop_assert!(rule.links.costs(route.cells()[at], route.cells()[at + 1], false).next().is_some());
        }
    }
}

fn add_grids<'g>(rule: Custom<'g>, moves: &'g [Move]) -> Custom<'g> {
    moves.iter().fold(rule, |rule, (offset, costs)| rule.step(*offset, costs))
}
