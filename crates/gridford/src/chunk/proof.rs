//! The checker's kernels. A `field` has a value for each cell of the chunk, with NaN where it is unreached.

use super::{Chunk, ChunkRule, Seed, with_rule};
use crate::error::Error;
use crate::proof::{chunk, jumps};
use crate::rules::{Definition, RuleSpec};

impl Chunk<'_> {
    /// Checks that no start or step improves a cell, and flags those whose support must come from another chunk.
    pub fn doubts(&self, starts: &[usize], field: &[f64]) -> Result<Vec<bool>, Error> {
        let recorded = |cell: usize| Some(field[cell]).filter(|value| !value.is_nan());
        self.run(starts, |task| {
            let doubts = match &self.rule {
                ChunkRule::Cost(cost) => {
                    chunk::doubts(cost, task, field, |cell| Some(cost.best_ray(cell, recorded)?.value))
                }
                ChunkRule::Jump(jump) => {
                    chunk::doubts(&jump.walks(), task, field, jumps::best_into_each_cell(jump, recorded))
                }
                ChunkRule::Flood(flood) => chunk::doubts(&flood.definition(), task, field, |_| None),
            };
            Ok(doubts.map_err(|flaw| flaw.renamed(|cell| self.in_whole(cell)))?)
        })
    }

    /// Clears the doubts of all that exact steps lead to, from those of `origins` that have none.
    pub fn dispel(&self, field: &[f64], origins: Vec<usize>, doubts: &mut [bool]) {
        match &self.rule {
            ChunkRule::Jump(jump) => chunk::dispel(&jump.walks(), field, origins, doubts),
            rule => with_rule!(rule, rule => chunk::dispel(&rule.definition(), field, origins, doubts)),
        }
    }

    /// Whether the rule has this step, or with no `from`, lets a journey begin so.
    pub fn allows(&self, from: Option<Seed>, to: Seed) -> bool {
        with_rule!(&self.rule, rule => match from {
            Some(from) => rule.definition().step_to(from, to.0, to.1).is_some(),
            None => rule.definition().start(to.0) == Some(to),
        })
    }
}
