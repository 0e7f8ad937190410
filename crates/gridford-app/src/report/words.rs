//! An answer for people: the result first, then what was proven and written, then a drawing.

use super::{Finding, PairLabel, drawing, escapes};
use crate::options::with_flags;
use crate::prelude::*;
use crate::problem::Problem;
use crate::tide_table::TideReport;

/// `written` are the sentences on its files.
pub fn answer(problem: &Problem, Finding { answer, tide, areas }: &Finding, written: &[String]) -> String {
    let mut lines = problem.network_lines();
    lines.extend(answer.route.as_ref().map(|route| problem.summary(route, tide.as_ref())));
    lines.extend(answer.route.as_ref().and(problem.inputs.doubt_of_an_end()).as_ref().map(with_flags));
    lines.extend(tide.iter().flat_map(TideReport::lines));
    lines.extend(answer.last_safe.as_ref().map(|map| escapes(map.into()) + "."));
    lines.extend(areas.lines(problem));
    if !written.is_empty() {
        let reached = answer.field.as_ref().map(|field| match answer.depth {
            Some(_) => problem.flooded(field.into()) + ".",
            None => problem.reached(field.into()) + ".",
        });
        lines.push(Vec::from_iter(reached.into_iter().chain(written.iter().cloned())).join(" "));
    }
    lines.extend(answer.nearest.as_ref().and_then(|_| problem.sites.numbering_of_nearest()));
    lines.extend(problem.assumptions());
    lines.extend(problem.network_proven());
    if answer.verified {
        let proven = problem.rule.proven(answer, &problem.inputs).unwrap_or_else(|| proven(answer, problem));
        lines.push(format!("Verified: {proven}."));
    }
    let drawing = match (&answer.route, &answer.field) {
        (Some(route), _) if !route.cells().is_empty() => draw(problem, route),
        (None, Some(field)) => drawing::field(problem, field),
        _ => None,
    };
    lines.extend(drawing.map(|drawing| format!("\n{drawing}")));
    lines.join("\n") + "\n"
}

/// For a run with no single answer: its matrix or network, or the files of its pairs. It may be empty.
pub fn connections(problem: &Problem, written: &[String]) -> String {
    let mut lines = problem.network_lines();
    lines.extend((!written.is_empty()).then(|| written.join(" ")));
    lines.extend(problem.assumptions().filter(|_| problem.connections.matrix.is_some()));
    lines.extend(problem.network_proven());
    lines.into_iter().map(|line| line + "\n").collect()
}

/// One line for one of many journeys.
pub fn pair(problem: &Problem, Finding { answer, tide, .. }: &Finding, label: PairLabel) -> String {
    let told = answer.route.as_ref().map(|route| problem.summary(route, tide.as_ref())).unwrap_or_default();
    let ends = tide.as_ref().and_then(TideReport::ends).map(|ends| format!(" {ends}")).unwrap_or_default();
    let windows = String::from_iter(tide.iter().flat_map(TideReport::window_lines).map(|line| line + "\n"));
    format!("{label}: {told}{ends}{}\n{windows}", if answer.verified { " Verified." } else { "" })
}

fn draw(problem: &Problem, route: &Route) -> Option<String> {
    match problem.ground() {
        Some(rule) => drawing::jumps(problem, |cell| rule.is_ground(cell), route),
        None => drawing::numbers(problem, route),
    }
}

fn proven(answer: &Answer, problem: &Problem) -> &'static str {
    let is_a_line = problem.semantics.moves == Some(Moves::Any);
    match &answer.route {
        None => "every cell has its best value",
        Some(route) if !route.is_reachable() && is_a_line => "the field reaches no goal",
        Some(route) if !route.is_reachable() => "there is none",
        Some(_) if is_a_line => "every cell has its best value, and the line is legal and costs what is said",
        Some(route) if route.cells().is_empty() => "a route has this value, and none is better",
        Some(_) => "every step is legal, and no route is better",
    }
}
