//! The command of each rule.

use clap::{ArgMatches, Command};
use gridford_app::options::{Journey, Options, Reading};
use gridford_app::problem::RuleEntry;
use gridford_app::report::{json, words};
use gridford_app::{Report, Request, RunResult};

use crate::observer::Console;
use crate::status::Status;
use crate::{flags, terminal};

/// In the help, a rule's own common options stand between these.
const ENDS: [&str; 2] = ["start", "goal"];
const COMMON_OUTPUTS: [&str; 4] = ["route", "field", "picture", "verify"];

pub fn command(rule: &'static RuleEntry) -> Command {
    let own = (rule.settings)().declarations();
    let mut options = [Journey::default().declarations(), own, Reading::default().declarations()].concat();
    options.sort_by_key(|option| option.section);
    let first = [&ENDS, rule.common, &COMMON_OUTPUTS].concat();
    let common = first.iter().filter_map(|&name| options.iter().find(|option| option.name == name));
    let others = options.iter().filter(|option| !first.contains(&option.name));
    Command::new(rule.name)
        .about(rule.about)
        .arg(flags::grid())
        .args(common.copied().flat_map(flags::of).map(|flag| flag.help_heading(None)))
        .arg(flags::json("Print one JSON object, and nothing else; with --pairs, one on each line"))
        .args(others.copied().flat_map(flags::of))
}

pub fn run(rule: &'static RuleEntry, matches: &ArgMatches) -> RunResult<Status> {
    let mut request = Request::new(rule, |option, give| flags::give(matches, option, give))?;
    request.grid = flags::grid_in(matches);
    let as_json = matches.get_flag("json");
    let console = Console::new(&request.grid, as_json);
    let report = gridford_app::run(request, &console);
    let status_of_pairs = console.close();
    let Report { problem, finding, written, .. } = report?;
    match (&finding, as_json) {
        (Some(finding), true) => terminal::print_plain(&json::answer(&problem, finding, None)),
        (Some(finding), false) => terminal::print(&words::answer(&problem, finding, &written)),
        (None, true) => terminal::print_plain(&json::connections(&problem)),
        (None, false) => terminal::print_plain(&words::connections(&problem, &written)),
    }?;
    let status = finding.map_or(status_of_pairs, |finding| Status::of(&finding.answer));
    Ok(if problem.is_split() { Status::NoRoute } else { status })
}
