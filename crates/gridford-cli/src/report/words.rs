//! An answer for people: the result first, then what was proven and written, then a drawing.

use gridford::{Answer, Route};
use gridford_io::Raster;

use super::number::{counted, grouped, plain};
use super::{Story, drawing};

pub fn answer(
    story: &dyn Story,
    raster: &Raster,
    answer: &Answer,
    max: Option<f64>,
    field_file: Option<String>,
) -> String {
    let mut lines = Vec::from_iter(answer.route.as_ref().map(|route| journey(story, route, max)));
    if let (Some(field), Some(file)) = (&answer.field, field_file) {
        let cells = counted(field.rows() * field.cols(), "cell");
        lines.push(format!("Reached {} of {cells}. The field is in {file}.", grouped(field.reached())));
    }
    if answer.verified {
        lines.push(format!("Verified: {}.", proven(answer)));
    }
    let drawing = match (&answer.route, &answer.field) {
        (Some(route), _) if !route.cells().is_empty() => story.draw(&raster.grid, route),
        (None, Some(field)) => drawing::field(&raster.grid, field),
        _ => None,
    };
    lines.extend(drawing.map(|drawing| format!("\n{drawing}")));
    lines.join("\n") + "\n"
}

fn journey(story: &dyn Story, route: &Route, max: Option<f64>) -> String {
    let Some(value) = route.value() else {
        let limit = max.map(|max| format!(" within --max {}", plain(max)));
        return format!("{}{}.", story.no_route(), limit.unwrap_or_default());
    };
    match route.cells().first().zip(route.cells().last()) {
        Some((start, goal)) => {
            format!("{} from {start} to {goal}{}.", story.result(value), story.details(route))
        }
        None => format!("{}.", story.result(value)),
    }
}

fn proven(answer: &Answer) -> &'static str {
    match &answer.route {
        None => "every cell has its best value",
        Some(route) if !route.is_reachable() => "there is none",
        Some(route) if route.cells().is_empty() => "a route has this value, and none is better",
        Some(_) => "every step is legal, and no route is better",
    }
}
