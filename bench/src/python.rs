//! The Python package beside the library, on the same arrays.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::jobs::Input;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/calls.py");

/// A Python process that holds a grid, and makes a call on it whenever it is told to.
pub struct Caller {
    process: Child,
    replies: BufReader<ChildStdout>,
    _grid: NamedTempFile,
}

impl Caller {
    /// `call` is a Python expression of `grid`. Each [`Caller::call`] makes it so many `times`.
    pub fn new(python: &Path, input: &Input, call: &str, times: usize) -> Result<Self> {
        let (dtype, bytes) = input.bytes();
        let mut grid = NamedTempFile::new()?;
        grid.write_all(&bytes)?;
        let mut command = Command::new(python);
        command.arg(SCRIPT).arg(grid.path()).args([dtype, call, &times.to_string()]);
        let mut process =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().context("running Python")?;
        let replies = BufReader::new(process.stdout.take().context("its output is piped")?);
        Ok(Self { process, replies, _grid: grid })
    }

    pub fn call(&mut self) -> Result<()> {
        self.tell("call").map(drop)
    }

    /// The sum of the call's values that are 0 or more.
    pub fn sum(&mut self) -> Result<f64> {
        Ok(self.tell("sum")?.trim().parse()?)
    }

    fn tell(&mut self, order: &str) -> Result<String> {
        writeln!(self.process.stdin.as_mut().context("its input is piped")?, "{order}")?;
        let mut reply = String::new();
        ensure!(self.replies.read_line(&mut reply)? > 0, "Python ended early");
        Ok(reply)
    }
}

impl Drop for Caller {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.process.wait();
    }
}
