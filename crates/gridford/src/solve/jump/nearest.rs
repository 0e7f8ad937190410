//! Nearest starts, by the same search with one frontier for each start.
//!
//! Within a count, frontiers jump in the order of their numbers, so the lowest number gets each cell first.

use std::collections::VecDeque;

use fearless_simd::Simd;

use super::blocks::{BlockBits, BlockLayout};
use super::cache::JumpCache;
use super::exits::LinkArrivals;
use super::frontier::Frontier;
use super::landings::Landings;
use crate::rules::{Jump, NumberedStart};
use crate::runtime::memory;
use crate::runtime::soft::{self, Grow};
use crate::solve::UNREACHED;

enum FrontierTask<'s> {
    Begin(&'s [NumberedStart]),
    JumpFrom(Vec<(usize, BlockBits)>),
}

/// `by_links` may hold cells that are reached from outside the grid.
#[inline(always)]
pub(super) fn map<S: Simd>(
    simd: S,
    rule: &Jump,
    cache: &JumpCache,
    starts: &[NumberedStart],
    mut by_links: LinkArrivals,
    max: i32,
) -> Vec<i32> {
    let layout = BlockLayout::new(rule.grid.shape());
    let (mut frontier, mut landings) = (Frontier::new(rule, cache), Landings::new(rule, cache, false));
    let mut numbers = memory::filled(layout.shape.cells(), UNREACHED);
    let groups = starts.chunk_by(|a, b| a.number == b.number);
    let mut turns =
        VecDeque::from(soft::collect(groups.map(|group| (0, group[0].number, FrontierTask::Begin(group)))));
    loop {
        let in_turn = turns.front().map(|turn| (turn.0, turn.1));
        let first = in_turn.into_iter().chain(by_links.first()).min();
        let Some((count, number)) = first.filter(|first| first.0 <= max) else { return numbers };
        match (in_turn == first).then(|| turns.pop_front()).flatten().map(|turn| turn.2) {
            None => landings.found = layout.blocks_of(by_links.take((count, number))),
            Some(FrontierTask::Begin(starts)) => {
                landings.found = layout.blocks_of(starts.iter().map(|start| start.cell))
            }
            Some(FrontierTask::JumpFrom(takeoffs)) => {
                frontier.resume(simd, &takeoffs);
                landings.find(simd, &frontier);
            }
        }
        frontier.advance(simd, &landings.found);
        frontier.send_links((count, number), &mut by_links);
        let fresh =
            soft::collect(frontier.blocks().iter().map(|&block| (block, *frontier.fresh().block(block))));
        for (block, bits) in &fresh {
            layout.write(simd, *block, bits, number, &mut numbers);
        }
        if !fresh.is_empty() {
            turns.soft_push((count + 1, number, FrontierTask::JumpFrom(fresh)));
        }
    }
}
