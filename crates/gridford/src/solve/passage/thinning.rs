//! Finds the cells that a field need not follow through any more tides, since no first arrival depends on them.
//!
//! The water rises no faster than some rate. So a cell is surely entered by the time that the level is a step's rise above
//! that at which its neighbour surely is, and Dijkstra's method gives that level, from the cells that never close. Where
//! it is no more than the cell itself needs, the cell is *prompt*: on every tide, it is entered as soon as it opens.
//! Nearly all of a shore is, but not a pool behind a sill.
//!
//! What lies behind a prompt cell then has no bearing on what lies ahead. So the search keeps only the cells that are not
//! yet reached, those that join them and are not prompt, and a rim of prompt ones, which it enters as they open.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::records::{CellRecords, UNREACHED};
use crate::grid::Moves;
use crate::rules::{LevelSeries, Passage};
use crate::runtime::interrupt::{self, Meter};
use crate::runtime::soft::{self, Grow};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    /// No first arrival depends on its later stays.
    Idle,
    /// It is prompt, and lies beside a cell that is followed.
    Rim,
    Followed,
}

/// Each cell's use, once every arrival before `now` has been taken. `before` is from any earlier thinning.
pub(super) fn uses(
    rule: &Passage,
    water: &LevelSeries,
    records: &CellRecords,
    now: f64,
    before: Vec<Use>,
) -> Vec<Use> {
    let (shape, mut is_prompt) = (rule.grid.shape(), prompt_cells(rule, water, records, now));
    // A rim must hold, since what lies behind it has been left out.
    is_prompt.iter_mut().zip(before).for_each(|(is_prompt, before)| *is_prompt |= before == Use::Rim);
    let mut uses = soft::filled(shape.cells(), Use::Idle);
    let (mut stack, mut meter) = (Vec::new(), Meter::default());
    for new in (0..shape.cells()).filter(|&index| records.closes(shape.cell(index)) <= UNREACHED) {
        uses[new] = Use::Followed;
        stack.soft_push(shape.cell(new));
        while let Some(cell) = stack.pop() {
            meter.count(1);
            for beside in rule.moves.offsets().iter().filter_map(|&offset| shape.shifted(cell, offset)) {
                let index = shape.index(beside);
                if records.closes(beside) > UNREACHED && uses[index] == Use::Idle {
                    uses[index] = if is_prompt[index] { Use::Rim } else { Use::Followed };
                    // One who is in a cell that never closes stays there, whatever lies behind.
                    let is_a_way_in = !is_prompt[index] && !water.never_closes(rule.grid.value(index));
                    stack.soft_extend(is_a_way_in.then_some(beside));
                }
            }
        }
    }
    uses
}

/// Which of the cells that have been reached are prompt from `now` on. Levels count from the lowest.
fn prompt_cells(rule: &Passage, water: &LevelSeries, records: &CellRecords, now: f64) -> Vec<bool> {
    let (shape, rate, [lowest, highest]) = (rule.grid.shape(), water.fastest_rise(), water.extremes);
    let [mut is_prompt, mut is_seen] = [(); 2].map(|()| soft::filled(shape.cells(), false));
    // A cell that never closes has no level.
    let mut spread = |from: usize, level: Option<f64>, heap: &mut BinaryHeap<_>| {
        let from = shape.cell(from);
        for (by, &offset) in Moves::Four.offsets().iter().enumerate() {
            let Some(index) = shape.shifted(from, offset).map(|to| shape.index(to)) else { continue };
            let height = rule.grid.value(index);
            if is_seen[index] || water.never_closes(height) || !records.has_been_reached(index) {
                continue;
            }
            let takes = rule.grid.lengths().of_move(from, by) / rule.speed;
            // The way from a cell that never closes takes no longer than the water does to rise all its range.
            if level.is_some() || records.began(from) + takes + (highest - lowest) / rate <= now {
                let [may_open, is_open] = water.levels_that_open(height).map(|level| level - lowest);
                let is_entered = level.map_or(0.0, |level| level + rate * takes + (is_open - may_open));
                (is_seen[index], is_prompt[index]) = (true, is_entered <= may_open);
                heap.soft_push(Reverse((is_open.max(is_entered).to_bits(), index)));
            }
        }
    };
    let (mut heap, mut meter) = (BinaryHeap::new(), Meter::default());
    for index in 0..shape.cells() {
        interrupt::poll_at(index);
        if records.has_been_reached(index) && water.never_closes(rule.grid.value(index)) {
            spread(index, None, &mut heap);
        }
    }
    while let Some(Reverse((level, index))) = heap.pop() {
        meter.count(1);
        spread(index, Some(f64::from_bits(level)), &mut heap);
    }
    is_prompt
}
