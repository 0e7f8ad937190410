//! Processes that make one call when they are told to, in Python or in Rust.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use gridford::Reach;
use tempfile::NamedTempFile;

use crate::jobs::{Friction, Input, Job};

const SCRIPT: &str = include_str!("../calls.py");

/// Each job, its grid, its call in Python, and the turns that each process takes in a round on a large grid.
pub const CALLS: [(Job, &str, &str, usize); 5] = [
    (Job::Jump(9, Reach::Diamond), "stones", "jump_field(grid, gap=9, threads=1)", 16),
    (Job::Teleport, "long_room", "teleport_field(grid, threads=1)", 2),
    (Job::Tide(1.0), "terrain", "tide_field(grid, threads=1)", 6),
    (Job::Fill, "terrain", "flood_field(grid, start='edge', moves=8, threads=1)", 6),
    (Job::Cost(Friction::Usual), "terrain", "cost_field(grid, threads=1)", 6),
];

/// Does in Rust what `calls.py` does in Python, with the same arguments.
pub fn serve(path: &Path, dtype: &str, call: &str, times: usize) -> Result<()> {
    let job = CALLS.iter().find(|known| known.2 == call).context("no such call")?.0;
    let input = Input::of_bytes(dtype, &std::fs::read(path)?);
    for order in std::io::stdin().lines() {
        if order? == "call" {
            (0..times).try_for_each(|_| job.solve(&input, false).map(drop))?;
            println!();
        } else {
            let (field, side) = (job.solve(&input, false)?, input.size.0);
            println!(
                "{}",
                (0..side * side).filter_map(|cell| field.get((cell / side, cell % side))).sum::<f64>()
            );
        }
    }
    Ok(())
}

/// Processes that all make one call. Two that run the same code can differ by a fifth for as long as they live.
pub struct Callers(Vec<Caller>);

impl Callers {
    pub const PROCESSES: usize = 4;

    /// They are in Rust, unless a `python` is given. At each [`Callers::call`], the next makes it so many `times`.
    pub fn new(python: Option<&Path>, input: &Input, call: &str, times: usize) -> Result<Self> {
        (0..Self::PROCESSES).map(|_| Caller::new(python, input, call, times)).collect::<Result<_>>().map(Self)
    }

    pub fn call(&mut self) -> Result<()> {
        self.0.rotate_left(1);
        self.0[0].tell("call").map(drop)
    }

    /// Each process's sum of the call's values that are 0 or more. It waits until all have begun.
    pub fn sums(&mut self) -> Result<Vec<f64>> {
        self.0.iter_mut().map(|caller| Ok(caller.tell("sum")?.trim().parse()?)).collect()
    }
}

/// A process that holds a grid, and makes a call on it whenever it is told to.
struct Caller {
    process: Child,
    replies: BufReader<ChildStdout>,
    _grid: NamedTempFile,
}

impl Caller {
    fn new(python: Option<&Path>, input: &Input, call: &str, times: usize) -> Result<Self> {
        let (dtype, bytes) = input.bytes();
        let mut grid = NamedTempFile::new()?;
        grid.write_all(&bytes)?;
        let mut command = Command::new(python.unwrap_or(&std::env::current_exe()?));
        command.args(if python.is_some() { &["-c", SCRIPT][..] } else { &["calls"] });
        command.arg(grid.path()).args([dtype, call, &times.to_string()]);
        let mut process =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().context("starting a caller")?;
        let replies = BufReader::new(process.stdout.take().context("its output is piped")?);
        Ok(Self { process, replies, _grid: grid })
    }

    fn tell(&mut self, order: &str) -> Result<String> {
        writeln!(self.process.stdin.as_mut().context("its input is piped")?, "{order}")?;
        let mut reply = String::new();
        ensure!(self.replies.read_line(&mut reply)? > 0, "a caller ended early");
        Ok(reply)
    }
}

impl Drop for Caller {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.process.wait();
    }
}
