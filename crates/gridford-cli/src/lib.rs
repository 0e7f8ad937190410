//! The command line: arguments in, reports out.

mod commands;
mod input;
mod journey;
mod outputs;
mod pairs;
mod places;
mod report;
mod status;
mod terminal;
mod values;

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue};
use clap::{Parser, Subcommand};

use commands::{cost, flood, info, judge, jump, teleport, tide};
use status::Status;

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
  gridford flood dem.tif --from edge --moves 8 --field filled.npy --verify
  gridford cost dem.tif --walk --from 10,20 --to 300,400

Exit status: 0 for an answer, 1 for no route, 2 for bad input or a failed write, 3 for a failed proof.";

#[derive(Subcommand)]
enum Command {
    /// The fewest jumps over gaps
    Jump(jump::Arguments),
    /// The fewest teleports, where each cell's number says where it leads
    Teleport(teleport::Arguments),
    /// The earliest arrival on rising water
    Tide(tide::Arguments),
    /// The lowest pass: the least water level that joins two places
    Flood(flood::Arguments),
    /// The cheapest route over friction, or the quickest walk over heights
    Cost(cost::Arguments),
    /// Answer a contest problem: its input on stdin, the bare answer on stdout
    Judge(judge::Arguments),
    /// Show what is read from a file: size, type, range, NoData and georeference
    Info(info::Arguments),
}

/// Runs the command with these words, of which the first is its own name, and returns the exit status.
///
/// For `--help` and for words that make no sense, it ends the process itself.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let outcome = match arguments(words).command {
        Command::Jump(arguments) => jump::run(arguments),
        Command::Teleport(arguments) => teleport::run(arguments),
        Command::Tide(arguments) => tide::run(arguments),
        Command::Flood(arguments) => flood::run(arguments),
        Command::Cost(arguments) => cost::run(arguments),
        Command::Judge(arguments) => judge::run(arguments),
        Command::Info(arguments) => info::run(arguments),
    };
    let status: Status = outcome.unwrap_or_else(|failure| {
        terminal::error(&failure.message);
        Status::of_failure(&failure)
    });
    status as u8
}

/// Parses the arguments, or exits. An error quotes them, so control codes are first made harmless.
fn arguments(words: impl IntoIterator<Item = OsString>) -> Arguments {
    Arguments::try_parse_from(words).unwrap_or_else(|mut error| {
        let escaped = |(kind, value): (ContextKind, &ContextValue)| match value {
            ContextValue::String(text) => Some((kind, gridford_io::printable(text))).filter(|e| e.1 != *text),
            _ => None,
        };
        for (kind, text) in error.context().filter_map(escaped).collect::<Vec<_>>() {
            error.insert(kind, ContextValue::String(text));
            error.remove(ContextKind::Suggested);
        }
        error.exit()
    })
}
