//! From the words that were typed to the command that they name.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};
use gridford::internal::soft;
use gridford_io::internal::Failure;

use crate::commands::{completions, cost, flood, info, judge, jump, teleport, tide};
use crate::status::{Outcome, Status};
use crate::terminal;

/// The provably best way across a grid
#[derive(Parser)]
#[command(name = "gridford", version, max_term_width = 110, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  gridford jump level.txt --gap 2
  gridford flood dem.tif --from edge --moves 8 --field filled.tif --verify
  gridford cost dem.tif --walk --from 10,20 --to 300,400 --route walk.gpx --picture walk.png

Exit status: 0 for an answer, 1 for no route, 2 for bad input, too little memory or a failed write,
3 for a failed proof.";

/// The bytes that any job may take in allocations that are too small to be checked.
const SMALLEST_JOB: usize = 1 << 20;

#[derive(Subcommand)]
enum Command {
    /// The fewest jumps over gaps
    #[command(after_help = examples(&["jump level.txt --gap 2 --picture level.png", "jump forest.tif --ground 41,42,43 --gap 100m --from 72,45 --field reach.tif"]))]
    Jump(jump::Arguments),
    /// The fewest teleports, where each cell's number says where it leads
    #[command(after_help = examples(&["teleport room.txt --json"]))]
    Teleport(teleport::Arguments),
    /// The earliest arrival by boat or on foot, on rising water or by a tide table
    #[command(after_help = examples(&["tide harbour.csv --draft 2", "tide harbour.csv --cell-size 200m --speed 4kn --rise 0.8m/h --draft 5ft", "tide harbour.tif --to 22,95 --table tides.csv --depart 2026-06-01T06:00 --speed 5kn", "tide flat.tif --on-foot --speed 4km/h --closes floods.tif --to right --last-safe go.tif"]))]
    Tide(Box<tide::Arguments>),
    /// The lowest pass: the least water level that joins two places
    #[command(after_help = examples(&["flood dem.tif --from 0,0 --to 300,400 --picture pass.png", "flood dem.tif --from edge --moves 8 --field filled.tif", "flood harbour.tif --from left --max 2 --depth flooded.tif", "flood dem.tif --ridge --moves 8 --from 297,219 --to 200,169"]))]
    Flood(flood::Arguments),
    /// The cheapest route over friction, or the quickest walk over heights
    #[command(after_help = examples(&["cost cover.txt --friction 11=inf,42=4,71=1", "cost dem.tif --walk --from lonlat:-84.3,36.6 --to lonlat:-84.2,36.5 --route walk.gpx"]))]
    Cost(cost::Arguments),
    /// Answer a contest problem: its input on stdin, the bare answer on stdout
    #[command(after_help = examples(&["judge lava < 1.in"]))]
    Judge(judge::Arguments),
    /// Show what is read from a file: size, type, range, NoData and georeference
    #[command(after_help = examples(&["info dem.tif"]))]
    Info(info::Arguments),
    /// Print the script with which a shell completes commands and flags
    #[command(after_help = examples(&["completions bash > gridford.bash"]))]
    Completions(completions::Arguments),
}

fn examples(commands: &[&str]) -> String {
    let heading = if commands.len() == 1 { "Example:" } else { "Examples:" };
    commands.iter().fold(heading.into(), |text, command| format!("{text}\n  gridford {command}"))
}

/// All the commands, with their flags.
pub fn command() -> clap::Command {
    Arguments::command()
}

/// Runs the command with these words, of which the first is its own name, and returns the exit status.
///
/// For `--help` and for words that make no sense, it ends the process itself.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let command = arguments(words).command;
    let outcome = Failure::of_memory_during(|| carry_out(command)).flatten();
    let status = outcome.unwrap_or_else(|failure| {
        terminal::error(&failure.message);
        Status::of_failure(&failure)
    });
    status as u8
}

fn carry_out(given: Command) -> Outcome {
    soft::expect(SMALLEST_JOB);
    match given {
        Command::Jump(arguments) => jump::run(arguments),
        Command::Teleport(arguments) => teleport::run(arguments),
        Command::Tide(arguments) => tide::run(*arguments),
        Command::Flood(arguments) => flood::run(arguments),
        Command::Cost(arguments) => cost::run(arguments),
        Command::Judge(arguments) => judge::run(arguments),
        Command::Info(arguments) => info::run(arguments),
        Command::Completions(arguments) => completions::run(arguments, command()),
    }
}

/// Parses the arguments, or exits. An error quotes them, so control codes are first made harmless.
fn arguments(words: impl IntoIterator<Item = OsString>) -> Arguments {
    Arguments::try_parse_from(words).unwrap_or_else(|mut error| {
        let escaped = |(kind, value): (ContextKind, &ContextValue)| match value {
            ContextValue::String(text) => {
                Some((kind, gridford_io::internal::printable(text))).filter(|e| e.1 != *text)
            }
            _ => None,
        };
        for (kind, text) in error.context().filter_map(escaped).collect::<Vec<_>>() {
            error.insert(kind, ContextValue::String(text));
            error.remove(ContextKind::Suggested);
        }
        error.exit()
    })
}
