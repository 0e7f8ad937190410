//! An answer for people: the result first, then what was proven and written, then a drawing.

use gridford::{Answer, Grid, Needs, Route};

use super::number::{counted, grouped, plain};
use super::{Manner, drawing};

/// `written` has a sentence for each file.
pub fn answer(manner: &Manner, grid: &Grid, answer: &Answer, written: &[String]) -> String {
    let mut lines = Vec::from_iter(answer.route.as_ref().map(|route| journey(manner, route)));
    let reached = answer.field.as_ref().map(|field| {
        format!("Reached {} of {}.", grouped(field.reached()), counted(field.rows() * field.cols(), "cell"))
    });
    if !written.is_empty() {
        lines.push(Vec::from_iter(reached.into_iter().chain(written.iter().cloned())).join(" "));
    }
    if answer.verified {
        lines.push(format!("Verified: {}.", proven(answer)));
    }
    let drawing = match (&answer.route, &answer.field) {
        (Some(route), _) if !route.cells().is_empty() => manner.story.draw(grid, route),
        (None, Some(field)) => drawing::field(grid, field),
        _ => None,
    };
    lines.extend(drawing.map(|drawing| format!("\n{drawing}")));
    lines.join("\n") + "\n"
}

/// One line for one of many journeys.
pub fn pair(manner: &Manner, answer: &Answer, index: usize) -> String {
    let told = answer.route.as_ref().map(|route| journey(manner, route)).unwrap_or_default();
    format!("{index}: {told}{}\n", if answer.verified { " Verified." } else { "" })
}

fn journey(&Manner { story, max, .. }: &Manner, route: &Route) -> String {
    let Some(value) = route.value() else {
        let limit = max.map(|max| format!(" within --max {}", plain(max)));
        return format!("{}{}.{}", story.no_route(), limit.unwrap_or_default(), remedy(route));
    };
    match route.cells().first().zip(route.cells().last()) {
        Some((first, last)) => {
            let (start, goal) = if story.is_reversed() { (last, first) } else { (first, last) };
            format!("{} from {start} to {goal}{}.", story.result(value), story.details(route))
        }
        None => format!("{}.", story.result(value)),
    }
}

fn remedy(route: &Route) -> String {
    let (gap, jumps) = match route.needs() {
        Some(Needs::Gap { gap, jumps, .. }) => (gap.to_string(), jumps),
        // Rounded up, so that the gap shown will do. What is left over from binary fractions is not.
        Some(Needs::GapMetres { metres, jumps, .. }) => {
            (format!("{} m", (metres * (1.0 - 1e-10) * 100.0).ceil() / 100.0), jumps)
        }
        _ => return String::new(),
    };
    format!(" A gap of {gap} would do it, in {}.", counted(jumps, "jump"))
}

fn proven(answer: &Answer) -> &'static str {
    match &answer.route {
        None => "every cell has its best value",
        Some(route) if !route.is_reachable() => "there is none",
        Some(route) if route.cells().is_empty() => "a route has this value, and none is better",
        Some(_) => "every step is legal, and no route is better",
    }
}
