//! `gridford completions`

use clap_complete::Shell;

use crate::status::{Outcome, Status};
use crate::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(arguments: Arguments, mut command: clap::Command) -> Outcome {
    // Written straight to stdout, it would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "gridford", &mut script);
    terminal::print_plain(&String::from_utf8_lossy(&script))?;
    Ok(Status::Answer)
}
