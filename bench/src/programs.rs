//! The other programs that the benchmark runs. It builds none of them.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

#[derive(clap::Args)]
pub struct Programs {
    /// The command [default: the one beside this program]
    #[arg(long, value_name = "PATH")]
    gridford: Option<PathBuf>,
    /// A Python that has a release build of the package. Without one, the package is not timed
    #[arg(long, value_name = "PATH")]
    pub python: Option<PathBuf>,
}

impl Programs {
    pub fn gridford(&self) -> Result<PathBuf> {
        Ok(match &self.gridford {
            Some(path) => std::path::absolute(path)?,
            None => std::env::current_exe()?.with_file_name(format!("gridford{EXE_SUFFIX}")),
        })
    }

    /// The interpreter itself, so that no launcher script is timed with it.
    pub fn interpreter(&self) -> Result<String> {
        let python = self.python.clone().unwrap_or_else(|| "python3".into());
        output(Command::new(python).args(["-c", "import sys; print(sys.executable)"]))
    }
}

pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}
