//! The checker's kernels. A `field` has a value for each cell of the chunk, with NaN where it is unreached.

use super::{Chunk, ChunkRule, Numbered, Seed, with_rule};
use crate::error::Error;
use crate::proof::{chunk, jumps};
use crate::rules::any_angle::Claim;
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

    /// The same for the claims of nearest starts, in a field that is proven.
    pub fn doubted_claims(
        &self,
        starts: &[Numbered],
        field: &[f64],
        claims: &[u64],
    ) -> Result<Vec<bool>, Error> {
        let proven = |cell: usize| Some(field[cell]).filter(|value| !value.is_nan());
        let claim = |cell: usize| Claim::unpacked(claims[cell]);
        self.run(&[], |_| {
            let starts = self.numbered(starts).into_iter().filter_map(|start| {
                let arrival = with_rule!(&self.rule, rule => rule.definition().start(start.cell))?;
                Some((Claim::of_start(start.number), arrival))
            });
            let doubts = match &self.rule {
                ChunkRule::Cost(cost) => {
                    let rays = (0..field.len()).filter_map(|cell| {
                        let mut first = Claim::NONE;
                        cost.rays_into(cell, proven, |ray| {
                            let mean = Claim::mean(ray.from.map(claim), ray.shares);
                            if ray.value == field[cell] && mean.rank() < first.rank() {
                                first = mean;
                            }
                        });
                        Some((first, (cell, proven(cell)?)))
                    });
                    chunk::doubted_claims(cost, starts.chain(rays), field, claims)
                }
                ChunkRule::Jump(jump) => {
                    let landings = jumps::landings(jump, proven, |cell| claim(cell).number);
                    let landings = landings.map(|(number, arrival)| (Claim::of_start(number), arrival));
                    chunk::doubted_claims(&jump.walks(), starts.chain(landings), field, claims)
                }
                ChunkRule::Flood(flood) => chunk::doubted_claims(&flood.definition(), starts, field, claims),
            };
            Ok(doubts.map_err(|flaw| flaw.renamed(|cell| self.in_whole(cell)))?)
        })
    }

    /// Clears the doubts of all that exact steps lead to, from those of `origins` that have none.
    ///
    /// If the field comes with claims, a step counts only between equal ones.
    pub fn dispel(&self, field: (&[f64], Option<&[u64]>), origins: Vec<usize>, doubts: &mut [bool]) {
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
