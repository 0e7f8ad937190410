//! An answer for people: the result first, then what was proven and written, then a drawing.

use gridford::{Answer, Grid, Jump, Route};
use gridford_io::internal::Settings;
use gridford_io::internal::report::{Story, Voyage};

use super::{Manner, drawing};

/// `written` has a sentence for each file.
pub fn answer(manner: &Manner, grid: &Grid, answer: &Answer, written: &[String]) -> String {
    let mut lines = Vec::from_iter(answer.route.as_ref().map(|route| manner.story.journey(route)));
    if let Some(voyage) = manner.story.voyage {
        lines.extend(voyage.lines());
    }
    lines.extend(answer.last_safe.as_ref().map(|map| Story::escapes(map.into()) + "."));
    let reached = match (&answer.depth, &answer.field) {
        (Some(_), Some(levels)) => Some(manner.story.flooded(levels.into()) + "."),
        (_, field) => field.as_ref().map(|field| manner.story.reached(field.into()) + "."),
    };
    if !written.is_empty() {
        lines.push(Vec::from_iter(reached.into_iter().chain(written.iter().cloned())).join(" "));
    }
    lines.extend(manner.story.voyage.map(Voyage::assumptions));
    if answer.verified {
        lines.push(format!("Verified: {}.", proven(answer)));
    }
    let drawing = match (&answer.route, &answer.field) {
        (Some(route), _) if !route.cells().is_empty() => draw(manner.story, grid, route),
        (None, Some(field)) => drawing::field(grid, field),
        _ => None,
    };
    lines.extend(drawing.map(|drawing| format!("\n{drawing}")));
    lines.join("\n") + "\n"
}

/// One line for one of many journeys.
pub fn pair(manner: &Manner, answer: &Answer, index: usize) -> String {
    let told = answer.route.as_ref().map(|route| manner.story.journey(route)).unwrap_or_default();
    let ends = manner.story.voyage.and_then(Voyage::ends).map(|ends| format!(" {ends}")).unwrap_or_default();
    let windows = manner.story.voyage.into_iter().flat_map(Voyage::window_lines);
    let windows = String::from_iter(windows.map(|line| line + "\n"));
    format!("{index}: {told}{ends}{}\n{windows}", if answer.verified { " Verified." } else { "" })
}

fn draw(story: Story, grid: &Grid, route: &Route) -> Option<String> {
    let Settings::Jump(jump) = story.settings else { return drawing::numbers(grid, route) };
    let rule = jump.ground.iter().cloned().fold(Jump::new(grid), Jump::ground);
    drawing::jumps(grid, |cell| rule.is_ground(cell), route)
}

fn proven(answer: &Answer) -> &'static str {
    match &answer.route {
        None => "every cell has its best value",
        Some(route) if !route.is_reachable() => "there is none",
        Some(route) if route.cells().is_empty() => "a route has this value, and none is better",
        Some(_) => "every step is legal, and no route is better",
    }
}
