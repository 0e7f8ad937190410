//! Whole processes that give areas: the patches of a real landscape, and contours as the grid grows.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use gridford::{Field, FieldValues};
use gridford_io::FieldFile;

use crate::Bench;
use crate::programs::output;
use crate::race::Must;

const LANDSCAPE: &str = "zion_nlcd2011.tif";
const ANIMAL: &str = "--ground 41,42,43 --gap 150m";

impl Bench {
    pub(crate) fn areas(&mut self) -> Result<()> {
        self.patches()?;
        self.contours()
    }

    fn patches(&mut self) -> Result<()> {
        self.race.between("one field", "patches");
        for files in ["--patches p.csv", "--patches p.gpkg", "--patches p.gpkg --gaps g.gpkg"] {
            let name = format!("jump {files}, {LANDSCAPE}");
            if !self.race.wants(&name) {
                continue;
            }
            let Some(grid) = self.grids.public(&format!("real/{LANDSCAPE}")) else {
                self.race.skip(&name);
                continue;
            };
            let (gridford, folder, grid) =
                (self.programs.gridford()?, tempfile::tempdir()?, grid.canonicalize()?);
            let jump =
                |flags: &str| run(&gridford, folder.path(), "jump", &grid, &format!("{ANIMAL} {flags}"));
            let must = Must::AtMost(10.0);
            self.race.run(&name, must, || jump("--from 680,536 --snap --field f.tif"), || jump(files))?;
        }
        Ok(())
    }

    fn contours(&mut self) -> Result<()> {
        let sides = self.sides_ten_times_apart();
        self.race.between(&format!("{}²", sides[0]), &format!("{}²", sides[1]));
        // On noise, near half of the cells are on an outline, and holes are as many as they can be.
        for kind in ["terrain", "noise"] {
            let name = format!("contours of a flood at 5 levels, {kind}, 10× the cells");
            if !self.race.wants(&name) {
                continue;
            }
            let (gridford, folder) = (self.programs.gridford()?, tempfile::tempdir()?);
            let [small, large] = sides.map(|side| -> Result<_> {
                let mut heights = self.grids.get(kind, side)?.expect("it is generated");
                let grid = folder.path().join(format!("{side}.npy"));
                FieldFile::prepare(&grid, [])?.write(&Field::new(
                    side,
                    side,
                    FieldValues::F64(heights.clone()),
                )?)?;
                heights.sort_unstable_by(f64::total_cmp);
                let levels = [3, 5, 6, 7, 9].map(|tenths| heights[heights.len() * tenths / 10].to_string());
                Ok((grid, format!("--from edge --levels {} --contours c.gpkg", levels.join(","))))
            });
            let (small, large) = (small?, large?);
            let flood =
                |(grid, flags): &(PathBuf, String)| run(&gridford, folder.path(), "flood", grid, flags);
            self.race.run(&name, Must::AtMost(12.0), || flood(&small), || flood(&large))?;
        }
        Ok(())
    }
}

fn run(gridford: &Path, folder: &Path, rule: &str, grid: &Path, flags: &str) -> Result<String> {
    output(
        Command::new(gridford)
            .arg(rule)
            .arg(grid)
            .args(flags.split(' '))
            .args(["--threads", "1"])
            .current_dir(folder),
    )
}
