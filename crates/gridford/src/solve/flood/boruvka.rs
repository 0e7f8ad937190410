//! The level of each basin, by rounds of merging (Borůvka 1926).
//!
//! Water reaches a basin over its lowest pass or not at all, and whatever reaches one side of that pass at its
//! height reaches the other. So the two sides can be merged, and the basin's level is the greater of the pass
//! and the merged basin's level. Each round at least halves the basins.

use crate::grid::Float;
use crate::runtime::interrupt;
use crate::runtime::soft::{self, Grow};

/// The basin of NoData. It has no pass, and whatever has none left is merged into it at an infinite height.
pub(super) const NOWHERE: u32 = 0;
/// What all starts have a pass to.
pub(super) const SOURCE: u32 = 1;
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
    /// Merges `count` basins, which are at least two. No height may be +∞.
    pub fn new(mut count: usize, mut passes: Vec<Pass<F>>) -> Self {
        let mut rounds = Vec::new();
        while count > 1 {
            let mut exits = lowest_exits(count, &passes);
            count = merge(&mut exits);
            Pass::renumber(&mut passes, |basin| exits[basin as usize].to);
            rounds.push(exits);
        }
        Self(rounds)
    }

    /// The basins that there are after so many rounds.
    fn count(&self, rounds: usize) -> usize {
        self.0.get(rounds).map_or(1, Vec::len)
    }

    /// The lowest level at which water reaches each basin, or +∞, if it stands in some at the `given` levels.
    pub fn levels(&self, given: impl Iterator<Item = (u32, F)>) -> Vec<F> {
        let mut levels =
            soft::collect((0..=self.0.len()).map(|round| soft::filled(self.count(round), F::INFINITY)));
        let mut wet = soft::collect(given);
        for (exits, levels) in self.0.iter().zip(&mut levels) {
            wet.retain_mut(|(basin, level)| {
                let (known, exit) = (&mut levels[*basin as usize], exits[*basin as usize]);
                let is_lower = *level < *known;
                *known = known.lower(*level);
                (*basin, *level) = (exit.to, level.higher(exit.height));
                is_lower
            });
        }
        let mut merged = levels.pop().expect("the last round leaves one basin");
        for (exits, mut levels) in self.0.iter().zip(levels).rev() {
            for (level, exit) in levels.iter_mut().zip(exits) {
                *level = level.lower(merged[exit.to as usize].higher(exit.height));
            }
            merged = levels;
        }
        merged
    }

    /// Fewer passes than there are `ports`, which join them at the same levels as all do. Ends count the ports.
    pub fn passes_between(&self, ports: &[u32]) -> Vec<Pass<F>> {
        /// The port of a merged basin from which its border is lowest, and that height.
        struct Representative<F> {
            basin: u32,
            port: u32,
            height: F,
        }
        let representative = |(port, &basin)| Representative { basin, port, height: F::NEG_INFINITY };
        let (mut representatives, mut passes) =
            (soft::collect((0..).zip(ports).map(representative)), Vec::new());
        for (round, exits) in self.0.iter().enumerate() {
            let mut slots = soft::filled(self.count(round + 1), u32::MAX);
            for Representative { basin, port, height } in std::mem::take(&mut representatives) {
                let exit = exits[basin as usize];
                let new = Representative { basin: exit.to, port, height: height.higher(exit.height) };
                let slot = &mut slots[exit.to as usize];
                match representatives.get_mut(*slot as usize) {
                    _ if new.height == F::INFINITY => {}
                    Some(known) => {
                        passes.soft_push(Pass {
                            ends: [known.port, port],
                            height: known.height.higher(new.height),
                        });
                        if new.height < known.height {
                            *known = new;
                        }
                    }
                    None => {
                        *slot = representatives.len() as u32;
                        representatives.soft_push(new);
                    }
                }
            }
        }
        passes
    }

    /// The lowest level that joins two basins, or +∞.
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
    let mut exits = soft::filled(count, Exit { height: F::INFINITY, to: NOWHERE });
    for &Pass { ends: [a, b], height } in passes {
        for (from, to) in [(a, b), (b, a)] {
            let exit = &mut exits[from as usize];
            exit.to = std::hint::select_unpredictable(height < exit.height, to, exit.to);
            exit.height = if height < exit.height { height } else { exit.height };
        }
    }
    exits
}

/// Points each exit at the merged basin that it leads to, and returns how many of those there are.
fn merge<F: Float>(exits: &mut [Exit<F>]) -> usize {
    // Every chain of exits ends at two basins that lead to each other. The first of them becomes its root.
    let mut numbers = soft::zeros(exits.len());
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
