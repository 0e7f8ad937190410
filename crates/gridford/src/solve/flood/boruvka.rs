//! The level of each basin, by rounds of merging (Borůvka 1926).
//!
//! Water reaches a basin over its lowest pass or not at all, and whatever reaches one side of that pass at its
//! height reaches the other. So the two sides can be merged, and the basin's level is the greater of the pass
//! and the merged basin's level. Each round at least halves the basins.

use crate::grid::Float;
use crate::interrupt;

/// The basin that all starts have a pass to.
pub(super) const SOURCE: u32 = 0;
/// The basin of NoData, and of whatever is cut off from the source.
pub(super) const NOWHERE: u32 = 1;
pub(super) const FIRST_BASIN: u32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Pass<F> {
    pub ends: [u32; 2],
    pub height: F,
}

impl<F: Copy> Pass<F> {
    /// Gives the passes' ends new numbers, and drops those that then join a basin to itself.
    pub fn renumber(passes: &mut Vec<Self>, number: impl Fn(u32) -> u32) {
        let mut kept = 0;
        for index in 0..passes.len() {
            interrupt::poll_at(index);
            let Pass { ends: [a, b], height } = passes[index];
            let (a, b) = (number(a), number(b));
            passes[kept] = Pass { ends: [a, b], height };
            kept += usize::from(a != b);
        }
        passes.truncate(kept);
    }
}

/// A basin's lowest pass, and what lies beyond it.
#[derive(Clone, Copy)]
struct Exit<F> {
    height: F,
    to: u32,
}

/// For each round, each basin's lowest pass and the merged basin that it became part of.
///
/// It is a tree of few levels, in which the highest pass between two basins is the level that joins them
/// (King 1997).
pub(super) struct MergeTree<F>(Vec<Vec<Exit<F>>>);

impl<F: Float> MergeTree<F> {
    /// Merges `count` basins. Heights must be finite.
    pub fn new(mut count: usize, mut passes: Vec<Pass<F>>) -> Self {
        let mut rounds = Vec::new();
        while count > FIRST_BASIN as usize {
            let mut exits = lowest_exits(count, &passes);
            count = merge(&mut exits);
            Pass::renumber(&mut passes, |basin| exits[basin as usize].to);
            rounds.push(exits);
        }
        Self(rounds)
    }

    /// The lowest level that joins each basin to the source, or NaN.
    pub fn levels(self) -> Vec<F> {
        let mut levels = vec![F::ZERO - F::INFINITY, F::NAN];
        for exits in self.0.into_iter().rev() {
            let level = |exit: &Exit<F>| match levels[exit.to as usize] {
                merged if exit.height > merged => exit.height,
                merged => merged,
            };
            levels = exits.iter().map(level).collect();
        }
        levels
    }

    /// The lowest level that joins two basins, or +∞. No pass may lead to the source.
    pub fn level_between(&self, mut ends: [u32; 2]) -> f64 {
        let mut level = f64::NEG_INFINITY;
        for exits in &self.0 {
            if ends[0] == ends[1] {
                break;
            }
            let exits = ends.map(|basin| exits[basin as usize]);
            level = exits.iter().fold(level, |level, exit| level.max(exit.height.to_f64()));
            ends = exits.map(|exit| exit.to);
        }
        level
    }
}

/// Of equal passes the first is taken, from both of its ends alike. So exits form no circle of more than two.
fn lowest_exits<F: Float>(count: usize, passes: &[Pass<F>]) -> Vec<Exit<F>> {
    let mut exits = vec![Exit { height: F::INFINITY, to: NOWHERE }; count];
    for &Pass { ends: [a, b], height } in passes {
        for (from, to) in [(a, b), (b, a)] {
            let exit = &mut exits[from as usize];
            exit.to = std::hint::select_unpredictable(height < exit.height, to, exit.to);
            exit.height = if height < exit.height { height } else { exit.height };
        }
    }
    exits[SOURCE as usize] = Exit { height: F::ZERO - F::INFINITY, to: SOURCE };
    exits
}

/// Points each exit at the merged basin that it leads to, and returns how many of those there are.
fn merge<F: Float>(exits: &mut [Exit<F>]) -> usize {
    // Every chain of exits ends at two basins that lead to each other. The first of them becomes its root.
    let mut numbers = vec![0; exits.len()];
    let mut count = 0;
    for basin in 0..exits.len() as u32 {
        let to = exits[basin as usize].to;
        let is_root = (exits[to as usize].to == basin) & (basin <= to);
        exits[basin as usize].to = std::hint::select_unpredictable(is_root, basin, to);
        numbers[basin as usize] = count;
        count += u32::from(is_root);
    }
    // Each sweep halves the chains.
    let mut shortened = true;
    while std::mem::take(&mut shortened) {
        interrupt::poll();
        for basin in 0..exits.len() {
            let to = exits[basin].to;
            exits[basin].to = exits[to as usize].to;
            shortened |= exits[basin].to != to;
        }
    }
    exits.iter_mut().for_each(|exit| exit.to = numbers[exit.to as usize]);
    count as usize
}
