//! Runs the command, and finds the data for it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("no JSON: {}{}", self.stdout, self.stderr))
    }
}

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridford"));
    command.args(shlex::split(arguments).unwrap()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

pub fn finish(command: &mut Command, stdin: &str) -> Run {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    // A command that fails early does not read its input.
    let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn gridford(arguments: &str, stdin: &str) -> Run {
    finish(&mut command(arguments), stdin)
}

pub fn gridford_in(folder: &Path, arguments: &str, stdin: &str) -> Run {
    finish(command(arguments).current_dir(folder), stdin)
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A folder of the public data that lies beside the repository. Without it, the test says that it is skipped.
pub fn shared(folder: &str) -> Option<PathBuf> {
    let path = repository().join("../shared/data").join(folder);
    if !path.is_dir() {
        // Unlike `eprintln!`, this is not captured by the test harness.
        let _ = writeln!(std::io::stderr(), "skipped: a test needs ../shared/data/{folder}");
    }
    path.is_dir().then_some(path)
}

/// The NumPy type and the values of a field that gridford wrote.
pub fn read_field(path: &Path) -> (&'static str, Vec<Option<f64>>) {
    let raster = gridford_io::read(path, &Default::default()).unwrap();
    let grid = &raster.grid;
    let cells = (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| grid.get((row, col))));
    (raster.number_type, cells.collect())
}
