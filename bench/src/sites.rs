//! A matrix between many sites, beside a field from each.

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use gridford::{Cost, Query, Rule};

use crate::Bench;
use crate::jobs::{Friction, Job};
use crate::race::Must;

const SITES: usize = 100;

impl Bench {
    pub(crate) fn matrices(&mut self) -> Result<()> {
        let side = usize::from(self.side) / 2;
        let name = format!("matrix of {SITES} sites, terrain of {side}²");
        let Some(input) = self.input(&name, Job::Cost(Friction::Usual), "terrain", side)? else {
            return Ok(());
        };
        let (grid, sites) = (input.grid()?, scattered(side));
        let rule = Cost::new(&grid);
        let matrix =
            |threads| Ok(rule.prepare_on(NonZeroUsize::new(threads))?.matrix(&Query::new(sites.clone()))?);
        let by_fields = || {
            let (rule, mut values) = (rule.prepare_on(NonZeroUsize::new(1))?, Vec::new());
            for &start in &sites {
                let field = rule.solve(&Query::new(start))?.field.expect("there is no goal");
                values.extend(sites.iter().map(|&goal| field.get(goal).unwrap_or(f64::NAN)));
            }
            Ok(values)
        };

        self.race.between("a field from each", "the matrix");
        let (expected, found) = self.race.run(&name, Must::AtMost(1.0), by_fields, || matrix(1))?;
        let agree = |(ours, theirs): (&f64, &f64)| (ours - theirs).abs() <= 1e-9 * theirs;
        ensure!(found.values().iter().zip(&expected).all(agree), "{name}: the answers differ");
        self.race.between("two threads", "one");
        let (on_two, on_one) =
            self.race.run_often(&name, Must::AtLeast(1.7), 3, || matrix(2), || matrix(1))?;
        ensure!(on_two.values() == on_one.values(), "{name}: the answer depends on the threads");
        Ok(())
    }
}

/// Evenly over the grid, by the fractions of multiples of two irrational numbers.
fn scattered(side: usize) -> Vec<(usize, usize)> {
    let at = |site: usize, step: f64| ((site as f64 * step.sqrt()).fract() * side as f64) as usize;
    (1..=SITES).map(|site| (at(site, 2.0), at(site, 3.0))).collect()
}
