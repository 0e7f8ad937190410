//! Which patches of ground are one jump apart. That bounds the jumps of a journey without a look at its cells.

use std::collections::BTreeSet;

use super::footprint::Footprint;
use super::patches::IndexedRuns;
use crate::cell::Cell;
use crate::grid::Moves;
use crate::patches::GroundRun;
use crate::rules::Jump;
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::{self, Grow};

/// Two patches that lie side by side meet in row after row. So many recent pairs are remembered, and not listed again.
const RECENT: usize = 1 << 12;
/// 2³² over the golden ratio, which scatters numbers that lie close together.
const GOLDEN: u32 = 0x9e37_79b9;
/// A search that has seen so many patches gives up.
const MOST_SEEN: usize = 1 << 12;

/// It knows no walls, ledges or links.
pub(super) struct PatchAdjacency {
    ground: IndexedRuns,
    /// That of each run.
    patches: Vec<u32>,
    /// The patches that may be in reach of each other, both ways round. They are sorted.
    pairs: Vec<[u32; 2]>,
}

impl PatchAdjacency {
    /// `None` among so many small patches that their pairs would take more memory than a field.
    pub fn new(rule: &Jump, footprint: &Footprint) -> Option<Self> {
        let most_pairs = (rule.grid.shape().cells() / 4).max(RECENT);
        let ground = IndexedRuns::of(rule);
        let patches = ground.components(usize::from(rule.moves != Moves::Four), |_, _| true);
        let (mut pairs, mut recent, mut meter) = (Vec::new(), vec![[0; 2]; RECENT], Meter::default());
        for (&run, &one) in ground.runs.iter().zip(&patches) {
            for (row, &cols) in (run.row as usize..).zip(&footprint.half_widths) {
                let others = &patches[ground.near(run, row, cols)];
                meter.count(1 + others.len());
                for &other in others.iter().filter(|&&other| other != one) {
                    let pair = [one.min(other), one.max(other)];
                    let mixed = (pair[0].wrapping_mul(GOLDEN) ^ pair[1]).wrapping_mul(GOLDEN);
                    let slot = (mixed >> (u32::BITS - RECENT.ilog2())) as usize;
                    if std::mem::replace(&mut recent[slot], pair) != pair {
                        pairs.soft_extend([[one, other], [other, one]]);
                    }
                }
            }
            if pairs.len() > most_pairs {
                pairs.sort_unstable();
                pairs.dedup();
                (pairs.len() <= most_pairs / 2).then_some(())?;
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        Some(Self { ground, patches, pairs })
    }

    /// Whether it is sure that no route between two cells of ground has fewer than so many `jumps`.
    pub fn rules_out_fewer(&self, ends: [Cell; 2], jumps: i64) -> bool {
        let ends = ends.map(|cell| self.patch_of(cell));
        let mut least =
            if ends[0] == ends[1] { 0 } else { 2 - i64::from(self.pairs.binary_search(&ends).is_ok()) };
        if least >= jumps || least < 2 {
            return least >= jumps;
        }
        // Breadth-first search, from whichever end has less to do.
        let (mut seen, mut fronts) = (ends.map(|end| BTreeSet::from([end])), ends.map(|end| vec![end]));
        least = 1;
        while least < jumps {
            let work =
                fronts.each_ref().map(|front| front.iter().map(|&it| self.around(it).len()).sum::<usize>());
            let side = usize::from(work[1] < work[0]);
            if work[side] == 0 || work[side] + seen[side].len() > MOST_SEEN {
                return work[side] == 0;
            }
            let next = fronts[side].iter().flat_map(|&patch| self.around(patch)).map(|pair| pair[1]);
            fronts[side] = soft::collect(next.filter(|&patch| seen[side].insert(patch)));
            if fronts[side].iter().any(|patch| seen[1 - side].contains(patch)) {
                return false;
            }
            least += 1;
        }
        true
    }

    fn around(&self, patch: u32) -> &[[u32; 2]] {
        let from_it = &self.pairs[self.pairs.partition_point(|pair| pair[0] < patch)..];
        &from_it[..from_it.partition_point(|pair| pair[0] == patch)]
    }

    fn patch_of(&self, Cell { row, col }: Cell) -> u32 {
        let cell = GroundRun { patch: 0, part: 0, row: row as u32, start: col as u32, end: col as u32 + 1 };
        self.patches[self.ground.near(cell, row, 0).next().expect("a journey's ends are ground")]
    }
}
