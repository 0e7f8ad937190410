//! `gridford judge`

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command};
use gridford_app::RunResult;
use gridford_app::judge::Contest;
use gridford_app::options::{FromValue, Value};

pub fn command() -> Command {
    let named = |name: &str| Contest::from_value(Value::Text(name.into())).expect("it is one of their names");
    let choices = Contest::CHOICES.iter().map(|name| PossibleValue::new(name).help(named(name).about()));
    let parser = PossibleValuesParser::new(choices).map(move |name| named(&name));
    Command::new("judge")
        .about("Answer a contest problem: its input on stdin, the bare answer on stdout")
        .arg(Arg::new("problem").value_name("PROBLEM").required(true).value_parser(parser))
}

pub fn answer(matches: &ArgMatches) -> RunResult<String> {
    let contest = matches.get_one::<Contest>("problem").expect("it is required");
    Ok(contest.answer(std::io::stdin().lock(), "stdin")? + "\n")
}
