//! A journey in words, for the terminal and for the title of a picture. The rule lends its own phrases.

use gridford::internal::soft;
use gridford::{Needs, Obstacle, Route};
use gridford_io::internal::number::{distance, plain, roughly, rounded_up};
use gridford_io::internal::{Heights, length_on, located};

use crate::problem::{Measure, Problem};
use crate::tide_table::TideReport;

const NAUTICAL_MILE: f64 = 1852.0;

impl Problem<'_> {
    /// The whole of a journey, in one line.
    pub(crate) fn summary(&self, route: &Route, tide: Option<&TideReport>) -> String {
        let (headline, rest) = self.summary_in_two(route, tide);
        let headline = headline + &self.rule.listing(route);
        if rest.is_empty() { format!("{headline}.") } else { format!("{headline}. {rest}") }
    }

    /// The first sentence without its full stop, and any others. It lists no cells, since a picture shows them.
    pub(crate) fn summary_in_two(&self, route: &Route, tide: Option<&TideReport>) -> (String, String) {
        let Some(value) = route.value() else {
            let reason = tide.and_then(TideReport::reason).or_else(|| self.reason(route.needs()?));
            return (self.no_route(route.needs(), tide), reason.unwrap_or_default());
        };
        let result = self.rule.result(value);
        let Some((first, last)) = route.cells().first().zip(route.cells().last()) else {
            return (result, String::new());
        };
        let (start, goal) = if self.semantics.is_reversed { (last, first) } else { (first, last) };
        let pass = route.pass().map(|cell| format!("The pass is at {}.", located(self.raster(), cell)));
        (
            format!("{result} from {start} to {goal}{}", self.rule.details(route)),
            pass.or_else(|| self.length_and_climb(route)).unwrap_or_default(),
        )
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
            true => format!("{} nmi", roughly(metres / NAUTICAL_MILE)),
            false => distance(metres),
        };
        let climb = self.heights(route).map(|Heights { values, unit }| {
            let total = |sign: f64| {
                let sum: f64 = values.windows(2).map(|step| (sign * (step[1] - step[0])).max(0.0)).sum();
                roughly(sum + 0.0)
            };
            let upwards = if self.semantics.is_reversed { -1.0 } else { 1.0 };
            format!(", with {} {unit} up and {} {unit} down", total(upwards), total(-upwards))
        });
        let steepest = route.steepest_slope().map(|degrees| format!(" Its steepest slope is {degrees:.0}°."));
        Some(format!("It is {length} long{}.{}", climb.unwrap_or_default(), steepest.unwrap_or_default()))
    }

    fn no_route(&self, needs: Option<Needs>, tide: Option<&TideReport>) -> String {
        // Neither the rule's terms nor the limit are to blame for a cut.
        if let Some(Needs::Crossing { .. }) = needs {
            return "No route".into();
        }
        let in_time = tide
            .and_then(|tide| Some(format!(" that arrives by {}", tide.clock().show(tide.water.arrive_by?))));
        let limit = in_time.or_else(|| Some(format!(" within --max {}", plain(self.inputs.max()?))));
        format!("No route{}{}", self.rule.terms(needs), limit.unwrap_or_default())
    }

    fn reason(&self, needs: Needs) -> Option<String> {
        match needs {
            Needs::Max { value, .. } => {
                let limit =
                    if self.semantics.measure == Measure::Height { plain(value) } else { rounded_up(value) };
                Some(format!("A limit of {limit} would do it."))
            }
            Needs::Crossing { from, to, over: obstacle, .. } => {
                let cause = match obstacle {
                    Obstacle::Avoided => "Cells to avoid cut",
                    Obstacle::Barrier => "Barriers cut",
                    _ => "NoData cuts",
                };
                Some(format!("{cause} the goal off; the two sides come closest at {from} and {to}."))
            }
            _ => self.rule.reason(needs),
        }
    }
}
