//! The Python package beside the library, on the same arrays.
//!
//! Each side runs in new processes of its own. An allocator that has seen large arrays keeps its memory, and that
//! alone would favour the library in this one by up to a third.

use anyhow::{Result, ensure};

use crate::Bench;
use crate::callers::{CALLS, Callers};
use crate::race::Must;

impl Bench {
    pub(crate) fn through_python(&mut self) -> Result<()> {
        const SMALL_SIDE: usize = 10;

        let Some(python) = self.programs.python.clone() else { return Ok(()) };
        self.race.between("Rust", "Python");
        for (side, times) in [(usize::from(self.side), 1), (SMALL_SIDE, 1000 / Callers::PROCESSES)] {
            for (job, grid, call, turns) in CALLS {
                let name = format!("{}, from Python, on {side}²", job.name(grid));
                let Some(input) = self.input(&name, job, grid, side)? else { continue };
                let mut in_rust = Callers::new(None, &input, call, times)?;
                let mut in_python = Callers::new(Some(&python), &input, call, times)?;
                let sums = [in_rust.sums()?, in_python.sums()?].concat();
                ensure!(
                    sums.iter().all(|sum| (sum - sums[0]).abs() <= 1e-9 * sum),
                    "{name}: the answers differ"
                );

                if side == SMALL_SIDE {
                    let all = || (0..Callers::PROCESSES).try_for_each(|_| in_python.call());
                    self.race.run_thousand(&name, Must::AtMost(30.0), all)?;
                } else {
                    let turns = turns * Callers::PROCESSES;
                    self.race.run_often(
                        &name,
                        Must::AtMost(1.05),
                        turns,
                        || in_rust.call(),
                        || in_python.call(),
                    )?;
                }
            }
        }
        Ok(())
    }
}
