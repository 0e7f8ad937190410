//! Whole fields, beside the textbook's methods.

use anyhow::{Result, ensure};
use gridford::{FieldValues, Reach};

use crate::Bench;
use crate::jobs::{Friction, Job};
use crate::race::Must;

impl Bench {
    pub(crate) fn beside_the_textbook(&mut self) -> Result<()> {
        let either = |below, above| Job::Cost(Friction::Either(below, above));
        const THIN: &[&str] = &["row", "column", "strip", "pillar"];

        let usual = Job::Cost(Friction::Usual);
        let no_slower = Must::AtLeast(0.8);
        let rows: &[(Job, &[&str], Must)] = &[
            (Job::Fill, &["terrain", "noise", "nrw_dom1.tif"], Must::AtLeast(3.0)),
            (Job::Fill, &["snake", "maze", "spiral", "chequers", "lace", "plateau", "terraces"], no_slower),
            (Job::Fill, THIN, no_slower),
            (Job::FloodFromLowest, &["terrain", "spiral", "labyrinth", "plateau"], no_slower),
            (Job::FloodFromLowest, THIN, no_slower),
            (usual, &["terrain", "nrw_dom1.tif", "cairns.tif", "zion_srtm.tif"], Must::AtLeast(4.0)),
            (usual, &["noise"], Must::AtLeast(2.5)),
            (usual, &["snake", "maze", "spiral", "labyrinth", "halls", "lace", "plateau"], no_slower),
            (usual, THIN, no_slower),
            (either(0.0, 0.0), &["noise", "maze"], no_slower),
            (either(0.0, 1.0), &["noise", "snake"], no_slower),
            (either(1e-6, 1e9), &["terrain", "noise", "snake", "spiral"], no_slower),
            (Job::Knights, &["terrain", "nrw_dom1.tif", "zion_srtm.tif", "noise"], Must::AtLeast(2.5)),
            (Job::Knights, &["maze"], no_slower),
            (Job::Walk, &["terrain", "zion_srtm.tif", "maze"], no_slower),
            (Job::Tide(1.0), &["terrain", "noise"], Must::AtLeast(3.0)),
            (Job::Tide(1.0), &["maze", "labyrinth", "lace"], no_slower),
            (Job::Tide(1.0), THIN, no_slower),
            (Job::Tide(2e6), &["noise", "snake", "spiral"], no_slower),
            (Job::Jump(9, Reach::Diamond), &["islands", "stones"], Must::AtLeast(25.0)),
            (Job::Jump(2, Reach::Diamond), &["stones"], Must::AtLeast(4.0)),
            (Job::Jump(0, Reach::Diamond), &["maze", "labyrinth", "spiral"], no_slower),
            (Job::Jump(1, Reach::Diamond), &["maze", "chequers", "plateau"], no_slower),
            (Job::Jump(19, Reach::Diamond), THIN, no_slower),
            (Job::Teleport, &["long_room"], no_slower),
        ];
        self.race.between("gridford", "textbook");
        for &(job, grids, must) in rows {
            for grid in grids {
                let name = job.name(grid);
                let Some(input) = self.input(&name, job, grid, self.side.into())? else { continue };
                let (ours, theirs) =
                    self.race.run(&name, must, || job.solve(&input, false), || job.textbook(&input))?;
                ensure!(agree(ours.values(), &theirs, job.tolerance()), "{name}: the answers differ");
            }
        }
        Ok(())
    }
}

pub fn agree(ours: &FieldValues, theirs: &FieldValues, tolerance: f64) -> bool {
    let agree = |ours: f64, theirs: f64| {
        (ours.is_nan() && theirs.is_nan()) || (ours - theirs).abs() <= tolerance * theirs.abs()
    };
    match (ours, theirs) {
        (FieldValues::I32(ours), FieldValues::I32(theirs)) => ours == theirs,
        (FieldValues::F32(ours), FieldValues::F32(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(&a, &b)| agree(a.into(), b.into()))
        }
        (FieldValues::F64(ours), FieldValues::F64(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(&a, &b)| agree(a, b))
        }
        _ => false,
    }
}
