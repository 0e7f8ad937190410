//! Nearest starts, by the same search with one frontier for each start.
//!
//! Within a count, frontiers jump in the order of their numbers, so the lowest number gets each cell first.

use std::collections::VecDeque;

use fearless_simd::Simd;

use super::blocks::{Bits, Layout, Plane};
use super::front::Front;
use super::landings::Landings;
use crate::rules::{Jump, Numbered};
use crate::runtime::memory;
use crate::runtime::soft::{self, Grow};
use crate::solve::UNREACHED;

enum Turn<'s> {
    Begin(&'s [Numbered]),
    JumpFrom(Vec<(usize, Bits)>),
}

#[inline(always)]
pub(super) fn map<S: Simd>(simd: S, rule: &Jump, ground: Plane, starts: &[Numbered], max: i32) -> Vec<i32> {
    let layout = Layout::new(rule.grid.shape());
    let (mut front, mut landings) = (Front::new(layout, rule, ground), Landings::new(layout, rule));
    let mut numbers = memory::filled(layout.shape.cells(), UNREACHED);
    let groups = starts.chunk_by(|a, b| a.number == b.number);
    let mut turns =
        VecDeque::from(soft::collect(groups.map(|group| (0, group[0].number, Turn::Begin(group)))));
    while let Some((count, number, turn)) = turns.pop_front().filter(|turn| turn.0 <= max) {
        match turn {
            Turn::Begin(starts) => landings.found = layout.blocks_of(starts.iter().map(|start| start.cell)),
            Turn::JumpFrom(takeoffs) => {
                front.resume(simd, &takeoffs);
                landings.find(simd, &front);
            }
        }
        front.advance(simd, &landings.found);
        let fresh = soft::collect(front.blocks().iter().map(|&block| (block, *front.fresh().block(block))));
        for (block, bits) in &fresh {
            layout.write(simd, *block, bits, number, &mut numbers);
        }
        if !fresh.is_empty() {
            turns.soft_push((count + 1, number, Turn::JumpFrom(fresh)));
        }
    }
    numbers
}
