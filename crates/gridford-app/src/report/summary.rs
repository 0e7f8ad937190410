//! A journey in words, for the terminal and for the title of a picture. The rule lends its own phrases.

use gridford::Obstacle;
use gridford_io::internal::number::{distance, nautical_miles, roughly, rounded_up};
use gridford_io::internal::{Heights, length_on, located};

use super::needs::marks_between;
use crate::options::with_flags;
use crate::prelude::*;
use crate::problem::{Measure, Problem, in_a_sentence};
use crate::tide_table::{TableReport, TideReport};

impl Problem<'_> {
    /// The whole of a journey, in one line.
    pub(crate) fn summary(&self, route: &Route, tide: Option<&TideReport>) -> String {
        let [headline, rest] = self.summary_in_two(route, tide).map(|words| with_flags(&words));
        let headline = headline + &self.rule.listing(route);
        if rest.is_empty() { format!("{headline}.") } else { format!("{headline}. {rest}") }
    }

    /// The first sentence without its full stop, and any others. It lists no cells, since a picture shows them.
    pub(crate) fn summary_in_two(&self, route: &Route, tide: Option<&TideReport>) -> [Message; 2] {
        let Some(value) = route.value() else {
            let table = tide.and_then(|tide| tide.table.as_ref());
            let reason = table.and_then(TableReport::reason).map(Message::from);
            let reason = reason.or_else(|| self.reason(route.needs()?));
            let pass = route.pass().and_then(|cell| self.rule.pass(&self.inputs, cell));
            return [self.no_route(route, table), message!("{}{}", reason, pass.map(|it| format!(" {it}")))];
        };
        let result = self.rule.result(value);
        let ends = self.ends_in_words(route);
        if route.cells().is_empty() {
            return [message!("{result}{ends}"), Message::default()];
        }
        let pass = route.pass().map(|cell| format!("The pass is at {}.", located(self.raster(), cell)));
        let headline = message!("{result}{ends}{}", self.rule.details(route));
        [headline, pass.or_else(|| self.length_and_climb(route)).into()]
    }

    /// As in " from Visitor Center to 12,40". Without cells, it is empty unless both ends have names.
    fn ends_in_words(&self, route: &Route) -> String {
        let [first, last] = self.sites.names_of(route, self.raster());
        let ends = [(first, route.cells().first()), (last, route.cells().last())];
        match ends.map(|(name, cell)| name.map(in_a_sentence).or(cell.map(Cell::to_string))) {
            [Some(goal), Some(start)] if self.semantics.is_reversed => format!(" from {start} to {goal}"),
            [Some(start), Some(goal)] => format!(" from {start} to {goal}"),
            _ => String::new(),
        }
    }

    /// The metres along a route, under the rules that measure their steps.
    pub(crate) fn length(&self, route: &Route) -> Option<f64> {
        let grid = self.semantics.has_length.then_some(&self.raster().grid)?;
        if let Some(line) = route.line() {
            return grid.cell_size().map(|_| line.length);
        }
        length_on(grid, route.cells(), self.semantics.wraps.then_some(grid.cols()))
    }

    /// Those of a route's cells, or of its line's corners, where one travels on the ground: on a walk, or over a pass.
    pub(crate) fn heights(&self, route: &Route) -> Option<Heights> {
        let raster = self.semantics.has_heights.then_some(self.raster())?;
        soft::expect(2 * size_of_val(route.values()));
        if let Some(line) = route.line() {
            return Some(Heights::upwards(line.heights.clone(), self.semantics.height_unit, raster));
        }
        let values = route.cells().iter().map(|&cell| raster.grid.get(cell)).collect::<Option<_>>()?;
        Some(Heights::new(values, self.semantics.height_unit, raster))
    }

    /// As in "It is 9.12 km long, with 130 m up and 40 m down."
    fn length_and_climb(&self, route: &Route) -> Option<String> {
        let metres = self.length(route).filter(|&metres| metres > 0.0)?;
        let length = match self.semantics.is_nautical {
            true => nautical_miles(metres),
            false => distance(metres),
        };
        let climb =
            route.ascent().zip(route.descent()).zip(self.semantics.height_unit).map(|((up, down), unit)| {
                let [up, down] = [up, down].map(|metres| roughly(metres / unit.metres()));
                format!(", with {up} {unit} up and {down} {unit} down")
            });
        let steepest = route.steepest_slope().map(|degrees| format!(" Its steepest slope is {degrees:.0}°."));
        Some(format!("It is {length} long{}.{}", climb.unwrap_or_default(), steepest.unwrap_or_default()))
    }

    fn no_route(&self, route: &Route, table: Option<&TableReport>) -> Message {
        let (needs, ends) = (route.needs(), self.ends_in_words(route));
        // Neither the rule's terms nor the limit are to blame for a cut.
        if let Some(Needs::Crossing { .. }) = needs {
            return message!("No route{ends}");
        }
        let limit = match table.and_then(|table| Some(table.clock().show(table.water.arrive_by?))) {
            Some(time) => Some(message!(" that arrives by {time}")),
            None => self.inputs.max().map(|max| message!(" within {}", option("max").number(max))),
        };
        message!("No route{ends}{}{}", self.rule.terms(needs), limit)
    }

    fn reason(&self, needs: Needs) -> Option<Message> {
        match needs {
            Needs::Max { value, .. } => {
                let in_words = if self.semantics.measure == Measure::Height { plain } else { rounded_up };
                Some(message!("A limit of {} would do it.", in_words(value)))
            }
            Needs::Crossing { from, to, over, .. } => {
                let marked = (over == Obstacle::NoData).then(|| marks_between(from, to, self.raster()));
                let cause = match marked.flatten().unwrap_or(over) {
                    Obstacle::Avoided => "Cells to avoid cut",
                    Obstacle::Barrier => "Barriers cut",
                    Obstacle::NoData => "NoData cuts",
                    Obstacle::NotGround => "Gaps cut",
                    Obstacle::NoHeight => "Cells that have no height cut",
                    Obstacle::Wall => "Walls seal",
                    _ => "Closed cells and the clearance around them cut",
                };
                let [from, to] = [from, to].map(|cell| located(self.raster(), cell));
                Some(message!("{cause} the goal off; the two sides come closest at {from} and {to}."))
            }
            Needs::Ledges { climb, drop, .. } => {
                let limit = |name, limit: Option<f64>| limit.map(|limit| option(name).number(limit));
                let and = climb.and(drop).map(|_| " and ");
                Some(message!("With {}{}{} there is one.", limit("climb", climb), and, limit("drop", drop)))
            }
            Needs::WayBack { from, to, .. } => {
                Some(message!("If links led both ways, one would go back along that from {from} to {to}."))
            }
            _ => self.rule.reason(needs),
        }
    }
}
