//! The command of each rule.

use std::convert::Infallible;

use clap::{ArgMatches, Command};
use gridford_app::options::Section;
use gridford_app::problem::RuleEntry;
use gridford_app::report::{json, words};
use gridford_app::{Report, Request};

use crate::observer::Console;
use crate::status::{Outcome, Status};
use crate::{flags, terminal};

pub fn command(rule: &'static RuleEntry) -> Command {
    let mut options = Vec::new();
    let Ok(_) = Request::new(rule, |option, _| {
        options.push(option);
        Ok::<_, Infallible>(())
    });
    options.sort_by_key(|option| option.section);
    let (before, after) =
        options.split_at(options.partition_point(|option| option.section < Section::Output));
    let json = flags::json("Print one JSON object, and nothing else; with --pairs, one on each line");
    Command::new(rule.name)
        .about(rule.about)
        .arg(flags::grid())
        .args(before.iter().copied().flat_map(flags::of))
        .arg(json.help_heading(Section::Output.heading()))
        .args(after.iter().copied().flat_map(flags::of))
}

pub fn run(rule: &'static RuleEntry, matches: &ArgMatches) -> Outcome {
    let mut request = Request::new(rule, |option, give| flags::give(matches, option, give))?;
    request.grid = flags::grid_in(matches);
    let as_json = matches.get_flag("json");
    let console = Console::new(&request.grid, as_json);
    let report = gridford_app::run(request, &console);
    let status_of_pairs = console.close();
    let Report { problem, finding: Some(finding), written, .. } = report? else { return Ok(status_of_pairs) };
    if as_json {
        terminal::print_plain(&json::answer(&problem, &finding, None))?;
    } else {
        terminal::print(&words::answer(&problem, &finding, &written))?;
    }
    Ok(Status::of(&finding.answer))
}
