//! The words above a map: a title, and any sentences that follow it.

use gridford_io::internal::number::area;

use super::theme::{Subject, Theme};
use crate::prelude::*;
use crate::problem::{Measure, Problem, in_a_sentence};
use crate::report::{Finding, escapes};

/// More levels than this are given by the first and the last.
const MOST_LEVELS: usize = 5;

pub(super) fn of(
    problem: &Problem,
    finding: Option<&Finding>,
    theme: &Theme,
    spell: impl Fn(&Message) -> String,
) -> [String; 2] {
    if let Some(summary) = problem.network_summary() {
        let [title, rest] = in_two(&summary);
        return [title, rest + &groups(problem)];
    }
    let Some(Finding { answer, tide, areas }) = finding else { return pairs(problem) };
    let stones = areas.stones.as_ref().filter(|_| theme.subject == Subject::Patches);
    let stones = stones.map(|stones| stones.in_words(&problem.rule.terms(None)));
    let field = answer.field.as_ref().map(FieldView::from);
    match (&answer.route, stones, field) {
        (Some(route), ..) => problem.summary_in_two(route, tide.as_ref()).map(|words| spell(&words)),
        (_, Some(stones), _) => in_two(&stones),
        _ if !theme.levels.is_empty() => {
            let areas = areas.contours.as_ref().and_then(|contours| contours.in_words(problem));
            [bands(problem, theme), areas.unwrap_or_default()]
        }
        (.., Some(field)) if theme.has_sea() => [land_flooded(problem, field), problem.flooded(field) + "."],
        (.., Some(field)) if answer.depth.is_some() => [problem.flooded(field), String::new()],
        (.., Some(field)) if theme.nearest.is_some() => {
            ["The nearest start to each cell".into(), problem.reached(field) + "."]
        }
        (.., Some(field)) => [problem.reached(field), String::new()],
        _ => [theme.values.map(escapes).unwrap_or_default(), String::new()],
    }
}

/// The first sentence without its full stop, and any others.
fn in_two(sentences: &str) -> [String; 2] {
    let sentences = sentences.trim_end_matches('.');
    let split = sentences.split_once(". ").map(|(first, rest)| [first.into(), format!("{rest}.")]);
    split.unwrap_or_else(|| [sentences.into(), String::new()])
}

/// The sea's own area is no finding.
fn land_flooded(problem: &Problem, levels: FieldView) -> String {
    let land = problem.newly_flooded(levels);
    let level = problem.inputs.max().map(|max| format!(" at level {}", problem.level_in_words(max)));
    let size = land.area.map_or(counted(land.cells, "cell"), area);
    format!("Water{} floods {size} of land", level.unwrap_or_default())
}

fn groups(problem: &Problem) -> String {
    match problem.connections.matrix.as_ref().map_or(0, |matrix| matrix.groups().len()) {
        ..2 => String::new(),
        count => format!(" The sites fall into {} groups that cannot be joined.", grouped(count)),
    }
}

fn pairs(problem: &Problem) -> [String; 2] {
    let links = &problem.connections.links;
    let missing = links.iter().filter(|link| link.value.is_none()).count();
    let missing = (missing > 0).then(|| format!("There is no route for {} of them.", grouped(missing)));
    [counted(links.len(), "journey"), missing.unwrap_or_default()]
}

/// As in "Within 1 h and 2 h of Visitor Center".
fn bands(problem: &Problem, theme: &Theme) -> String {
    let levels = Vec::from_iter(theme.levels.iter().map(|&level| problem.level_in_words(level)));
    let levels = match &levels[..] {
        [first, .., last] if levels.len() > MOST_LEVELS => format!("{first} to {last}"),
        _ => joined_by_and(&levels),
    };
    let end = if problem.semantics.is_reversed { "goal" } else { "start" };
    let site = match &problem.sites.starts[..] {
        [only] if theme.nearest.is_none() => only.name.as_deref().map_or(format!("the {end}"), in_a_sentence),
        [] => format!("the {end}"),
        _ => format!("the nearest {end}"),
    };
    match problem.semantics.measure {
        Measure::Height if theme.descends => format!("Joined to {site} without going below {levels}"),
        Measure::Height => format!("What floods as the water rises to {levels}"),
        Measure::Leaps(name) => {
            format!("Within {levels} {name}{} of {site}", if theme.levels == [1.0] { "" } else { "s" })
        }
        _ if theme.is_in_seconds && levels.ends_with(char::is_alphabetic) => {
            format!("Within {levels} of {site}")
        }
        _ if theme.is_in_seconds => format!("Within {levels} seconds of {site}"),
        _ => format!("Within a cost of {levels} from {site}"),
    }
}
