//! From the words that were typed to the command that they name.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue};
use clap::{ArgMatches, Command};
use gridford::internal::soft;
use gridford_app::options::with_flags;
use gridford_app::rules::{self, RULES};
use gridford_app::{RunError, RunResult};
use gridford_io::internal::printable;

use crate::commands::{completions, info, judge, rule};
use crate::status::Status;
use crate::terminal;

const AFTER_HELP: &str = "\
Examples:
  gridford jump level.txt --gap 2
  gridford flood dem.tif --from edge --moves 8 --field filled.tif --verify
  gridford cost dem.tif --walk --from 10,20 --to 300,400 --route walk.gpx --picture walk.png

Exit status: 0 for an answer, 1 for no route, 2 for bad input, too little memory or a failed write,
3 for a failed proof.";

/// The bytes that any job may take in allocations that are too small to be checked.
const SMALLEST_JOB: usize = 1 << 20;

/// All the commands, with their flags.
pub fn command() -> Command {
    command_with_flags_of(&|_| true)
}

/// To declare the flags of every rule takes as long as a small job.
fn command_with_flags_of(is_wanted: &dyn Fn(&str) -> bool) -> Command {
    let rules = RULES.iter().map(|entry| match is_wanted(entry.name) {
        true => with_examples(rule::command(entry), entry.examples),
        false => Command::new(entry.name).about(entry.about),
    });
    Command::new("gridford")
        .about("The provably best way across a grid")
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(110)
        .after_help(AFTER_HELP)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(rules)
        .subcommand(with_examples(judge::command(), &["lava 1.in", "lava < 1.in"]))
        .subcommand(with_examples(info::command(), &["dem.tif"]))
        .subcommand(with_examples(completions::command(), &["bash > gridford.bash"]))
}

fn with_examples(command: Command, examples: &[&str]) -> Command {
    let heading = if examples.len() == 1 { "Example:" } else { "Examples:" };
    let lines = examples.iter().map(|arguments| format!("\n  gridford {} {arguments}", command.get_name()));
    let text = heading.to_owned() + &String::from_iter(lines);
    command.after_help(text)
}

/// Runs the command with these words, of which the first is its own name, and returns the exit status.
///
/// For `--help` and for words that make no sense, it ends the process itself.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = arguments(words);
    let outcome = RunError::of_memory_during(|| carry_out(&matches)).flatten();
    let status = outcome.unwrap_or_else(|error| {
        terminal::error(&with_flags(&error.message));
        Status::of_error(&error)
    });
    status as u8
}

fn carry_out(matches: &ArgMatches) -> RunResult<Status> {
    soft::expect(SMALLEST_JOB);
    let text = match matches.subcommand().expect("a command is required") {
        ("judge", matches) => judge::answer(matches)?,
        ("info", matches) => info::describe(matches)?,
        ("completions", matches) => completions::script(matches, command()),
        (name, matches) => return rule::run(rules::named(name).expect("all others are rules"), matches),
    };
    terminal::print_plain(&text).map(|()| Status::Answer)
}

/// Parses the arguments, or exits. An error quotes them, so control codes are first made harmless.
fn arguments(words: impl IntoIterator<Item = OsString>) -> ArgMatches {
    let words = Vec::from_iter(words);
    let command = command_with_flags_of(&|rule| words.iter().any(|word| word == rule));
    command.try_get_matches_from(words).unwrap_or_else(|mut error| {
        let escaped = |(kind, value): (ContextKind, &ContextValue)| match value {
            ContextValue::String(text) => Some((kind, printable(text))).filter(|escaped| escaped.1 != *text),
            _ => None,
        };
        for (kind, text) in error.context().filter_map(escaped).collect::<Vec<_>>() {
            error.insert(kind, ContextValue::String(text));
            error.remove(ContextKind::Suggested);
        }
        error.exit()
    })
}
