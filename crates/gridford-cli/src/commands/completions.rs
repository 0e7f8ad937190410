//! `gridford completions`

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

pub fn command() -> Command {
    let shell = Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(Shell));
    Command::new("completions")
        .about("Print the script with which a shell completes commands and flags")
        .arg(shell.help("The shell that will read the script"))
}

pub fn script(matches: &ArgMatches, mut program: Command) -> String {
    let shell = *matches.get_one::<Shell>("shell").expect("it is required");
    // Written straight to stdout, it would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "gridford", &mut script);
    String::from_utf8_lossy(&script).into()
}
