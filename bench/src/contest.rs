//! Whole processes: `gridford judge escape` beside a solution in Python.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::programs::output;
use crate::race::Must;
use crate::{Bench, SIDE};

const SOLUTION: &str = include_str!("../escape.py");

impl Bench {
    pub(crate) fn contest(&mut self) -> Result<()> {
        let side = usize::from(self.side) * 1000 / usize::from(SIDE);
        let name = format!("judge escape, long_room of {side}²");
        if !self.race.wants(&name) {
            return Ok(());
        }
        let input = tempfile::NamedTempFile::new()?;
        let mut text = BufWriter::new(&input);
        writeln!(text, "{side}\n{side}")?;
        for row in self.grids.get("long_room", side)?.context("long_room is generated")?.chunks(side) {
            writeln!(text, "{}", row.iter().map(f64::to_string).collect::<Vec<_>>().join(" "))?;
        }
        text.flush()?;

        let (gridford, python) = (self.programs.gridford()?, self.programs.interpreter()?);
        self.race.between("gridford", "Python");
        let (ours, theirs) = self.race.run(
            &name,
            Must::AtLeast(10.0),
            || output(Command::new(&gridford).args(["judge", "escape"]).stdin(File::open(&input)?)),
            || output(Command::new(&python).args(["-c", SOLUTION]).stdin(File::open(&input)?)),
        )?;
        ensure!(ours == theirs, "{name}: the answers differ");
        Ok(())
    }
}
