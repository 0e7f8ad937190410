//! The commands, their flags, and the values that those take.

use clap::{Arg, ArgAction, Command};
use gridford_cli::internal::command;

use crate::snapshot::{self, Lines};

const UNITS: &str = "m cm ft us-ft";

/// The values of the flags that have parsers of their own. Those that are accepted get a line.
const SPELLINGS: [(&str, &str); 14] = [
    ("--cell-size", "30 30m 100ft 10,20 10x20ft"),
    ("--crs", "4326 EPSG:4326"),
    ("--date-order", "dmy mdy"),
    ("--decimal", "point comma"),
    ("--draft", "2 2m 30cm 5ft 5us-ft"),
    ("--format", "numbers digits drawing json npy asc geotiff hgt png pgm movingai ros"),
    ("--gap", "2 150m 2km 100ft 1mi 1nmi"),
    ("--ground", "41,42 >=1 >1 <=1 <1 !=1"),
    ("--height-unit", UNITS),
    ("--max", "12 30s 90min 25h 2d 1h30min"),
    ("--nodata", "-9999 none"),
    ("--rise", "1 0.3/h 0.3m/h"),
    ("--speed", "2 2m/s 5kn 4km/h 3mph 3ft/s"),
    ("--table-unit", UNITS),
];

#[test]
fn the_commands_have_the_recorded_flags() {
    let mut program = command();
    program.build();
    let mut lines = Lines::new();
    for command in program.get_subcommands().chain([&program]) {
        let name = command.get_name();
        lines.extend(command.get_all_aliases().chain([name]).map(str::to_owned));
        for argument in command.get_arguments() {
            let own = format!("{name} {}", spelt(argument));
            lines.extend(facts(command, argument).iter().map(|fact| format!("{own}: {fact}")));
        }
    }
    snapshot::compare("flags.txt", &lines);
}

fn spelt(argument: &Arg) -> String {
    match argument.get_long() {
        Some(long) => format!("--{long}"),
        None => format!("argument {}", argument.get_index().unwrap()),
    }
}

fn facts(command: &Command, argument: &Arg) -> Vec<String> {
    let mut facts = Vec::new();
    if argument.get_action().takes_values() {
        facts.push(format!("takes {}", argument.get_value_names().unwrap()[0]));
        let choices = argument.get_possible_values().into_iter().map(|choice| choice.get_name().to_owned());
        facts.extend(choices.chain(accepted(command, argument)).map(|value| format!("may be {value}")));
        facts.extend(default(argument).map(|value| format!("defaults to {value}")));
    } else {
        facts.push("is a switch".to_owned());
    }
    facts.extend(argument.get_short().map(|short| format!("is also -{short}")));
    facts.extend(argument.get_all_aliases().into_iter().flatten().map(|alias| format!("is also --{alias}")));
    facts.extend(argument.is_required_set().then(|| "is required".to_owned()));
    facts.extend(matches!(argument.get_action(), ArgAction::Append).then(|| "may be repeated".to_owned()));
    let rivals = command.get_arg_conflicts_with(argument);
    facts.extend(rivals.iter().map(|rival| format!("excludes {}", spelt(rival))));
    facts
}

/// A default that depends on the input is known to the help alone.
fn default(argument: &Arg) -> Option<String> {
    let in_help =
        || Some(argument.get_help()?.to_string().split_once("[default: ")?.1.split(']').next()?.into());
    argument.get_default_values().first().map(|value| value.to_string_lossy().into_owned()).or_else(in_help)
}

fn accepted(command: &Command, argument: &Arg) -> Vec<String> {
    let flag = spelt(argument);
    let spellings = SPELLINGS.iter().filter(|entry| entry.0 == flag).flat_map(|entry| entry.1.split(' '));
    let is_accepted = |value: &&str| {
        command.clone().try_get_matches_from([command.get_name(), "grid", &format!("{flag}={value}")]).is_ok()
    };
    spellings.filter(is_accepted).map(str::to_owned).collect()
}
