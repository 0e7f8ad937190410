//! Nearest starts, one window at a time.
//!
//! Cells carry *claims*, as at any angle, and under any rule. Where there are no rays, a claim is its number alone.

use super::{Chunk, ChunkRule, Numbered, with_rule};
use crate::answer::{Field, FieldValues};
use crate::error::Error;
use crate::grid::Moves;
use crate::rules::NumberedStart;
use crate::rules::any_angle::Claim;
use crate::runtime::soft::{self, Grow};
use crate::solve::{Solver, WindowClaims, claims_in_window};

impl Chunk<'_> {
    /// The claims that follow in a final `field` from the starts, and from those that are `given` to reached cells.
    ///
    /// At any angle those stay as they are. Otherwise a lower number that comes by exact steps replaces one.
    pub fn claims(
        &self,
        field: &Field,
        starts: &[Numbered],
        given: &[(usize, u64)],
    ) -> Result<WindowClaims, Error> {
        self.run(&[], |task| {
            let (mut starts, field) = (self.numbered(starts), &field.values);
            // One that is not known yet is taken to be the last.
            let seeds = given.iter().map(|&(cell, claim)| NumberedStart {
                number: (claim >> u32::BITS).try_into().unwrap_or(i32::MAX),
                cell,
            });
            let numbers = match (&self.rule, field) {
                (ChunkRule::Cost(cost), FieldValues::F64(field)) if cost.moves == Moves::Any => {
                    return Ok(claims_in_window(cost, &starts, given, field));
                }
                (ChunkRule::Jump(jump), FieldValues::I32(counts)) => {
                    let seeds = soft::collect(seeds.map(|seed| (counts[seed.cell], seed)));
                    jump.nearest_from(&Default::default(), task, &starts, &seeds)
                }
                (rule, _) => {
                    starts.soft_extend(seeds);
                    starts.sort_unstable_by_key(|start| start.number);
                    with_rule!(rule, rule => rule.nearest(&Default::default(), task, &starts, field))
                        .expect("every rule in chunks has nearest starts")
                }
            };
            let claim = |number| if number < 0 { Claim::NONE } else { Claim::of_start(number) };
            Ok(WindowClaims {
                claims: soft::collect(numbers.into_iter().map(|number| claim(number).packed())),
                are_used: soft::filled(given.len(), true),
                plateaus: Vec::new(),
            })
        })
    }
}
