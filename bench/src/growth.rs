//! How time grows with the gap, and with the grid.

use anyhow::Result;
use gridford::Reach;

use crate::Bench;
use crate::jobs::Job;
use crate::race::Must;

impl Bench {
    /// No textbook method ends in good time here, so the checker judges the answers.
    pub(crate) fn wide_gaps(&mut self) -> Result<()> {
        self.race.between("gap 9", "gap 200");
        for grid in ["islands", "stones"] {
            for reach in [Reach::Diamond, Reach::Disc, Reach::Square, Reach::Line] {
                let (narrow, wide) = (Job::Jump(9, reach), Job::Jump(200, reach));
                let name = wide.name(grid);
                let Some(input) = self.input(&name, wide, grid, self.side.into())? else { continue };
                let must = Must::AtMost(4.0);
                self.race.run(&name, must, || narrow.solve(&input, false), || wide.solve(&input, false))?;
                narrow.solve(&input, true)?;
                wide.solve(&input, true)?;
            }
        }
        Ok(())
    }

    pub(crate) fn ten_times_the_cells(&mut self) -> Result<()> {
        let rows: [(Job, &[&str], f64); 7] = [
            (Job::Fill, &["snake"], 20.0),
            (Job::FloodFromCorner, &["snake", "maze"], 20.0),
            (Job::Tide(1.0), &["snake", "maze"], 20.0),
            (Job::Jump(0, Reach::Diamond), &["maze"], 20.0),
            (Job::Jump(2, Reach::Diamond), &["stones"], 20.0),
            (Job::Jump(9, Reach::Diamond), &["stones"], 20.0),
            (Job::Teleport, &["long_room"], 50.0),
        ];
        let [small_side, side] = self.sides_ten_times_apart();
        self.race.between(&format!("{small_side}²"), &format!("{side}²"));
        for (job, grids, bound) in rows {
            for grid in grids {
                let name = format!("{}, 10× the cells", job.name(grid));
                let inputs =
                    self.input(&name, job, grid, small_side)?.zip(self.input(&name, job, grid, side)?);
                let Some((small, large)) = inputs else { continue };
                let must = Must::AtMost(bound);
                self.race.run(&name, must, || job.solve(&small, false), || job.solve(&large, false))?;
                job.solve(&large, true)?;
            }
        }
        Ok(())
    }

    /// The second is the benchmark's, and gives ten times the cells of the first.
    pub(crate) fn sides_ten_times_apart(&self) -> [usize; 2] {
        [(f64::from(self.side) / 10_f64.sqrt()).round() as usize, self.side.into()]
    }
}
