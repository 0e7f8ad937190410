//! An answer in words, for the terminal and for the title of a picture.

use gridford::internal::soft;
use gridford::{Needs, Obstacle, Route};

use super::Voyage;
use crate::HeightUnit;
use crate::front::{CostSettings, FloodSettings, Settings, Slope};
use crate::raster::{Raster, length_on};
use crate::vector::{Heights, located};
use crate::words::number::{counted, distance, duration, plain, roughly, rounded, rounded_up};

/// More cells than this would not fit on a line.
const MOST_LISTED: usize = 8;

const NAUTICAL_MILE: f64 = 1852.0;

/// How the answers of one run or call are told.
#[derive(Clone, Copy)]
pub struct Story<'s> {
    pub settings: &'s Settings,
    pub raster: &'s Raster<'s>,
    pub max: Option<f64>,
    /// Under a tide table, that of the answer in hand.
    pub voyage: Option<&'s Voyage<'s>>,
}

impl Story<'_> {
    pub fn rule(self) -> &'static str {
        match self.settings {
            Settings::Jump(_) => "jump",
            Settings::Teleport(_) => "teleport",
            Settings::Tide(_) => "tide",
            Settings::Flood(_) => "flood",
            Settings::Cost(_) => "cost",
        }
    }

    /// The whole of a journey, in one line.
    pub fn journey(self, route: &Route) -> String {
        let (headline, rest) = self.in_two(route);
        let listed = if let Settings::Teleport(_) = self.settings { by_way_of(route) } else { String::new() };
        let headline = headline + &listed;
        if rest.is_empty() { format!("{headline}.") } else { format!("{headline}. {rest}") }
    }

    /// The metres along a route, under the rules that measure their steps.
    pub fn length(self, route: &Route) -> Option<f64> {
        let grid = &self.raster.grid;
        match self.settings {
            Settings::Cost(_) => {
                length_on(grid, route.cells(), self.settings.wraps(self.raster).then_some(grid.cols()))
            }
            Settings::Tide(tide) if tide.speed.is_some() => length_on(grid, route.cells(), None),
            _ => None,
        }
    }

    /// Those of a route's cells, where one travels on the ground: on a walk, or over a pass.
    pub(crate) fn heights(self, route: &Route) -> Option<Heights> {
        let unit = match self.settings {
            Settings::Cost(CostSettings { walk: true, height_unit, .. }) => *height_unit,
            Settings::Flood(_) => None,
            _ => return None,
        };
        soft::expect(2 * size_of_val(route.values()));
        let values = route.cells().iter().map(|&cell| self.raster.grid.get(cell)).collect::<Option<_>>()?;
        Some(Heights::new(values, unit, self.raster))
    }

    /// As in "It is 9.12 km long, with 130 m up and 40 m down."
    fn length_and_climb(self, route: &Route) -> Option<String> {
        let metres = self.length(route).filter(|&metres| metres > 0.0)?;
        let length = match self.settings {
            Settings::Tide(tide) if tide.speed?.unit == Some(NAUTICAL_MILE / 3600.0) => {
                format!("{} nmi", roughly(metres / NAUTICAL_MILE))
            }
            _ => distance(metres),
        };
        let climb = self.heights(route).map(|Heights { values, unit }| {
            let total = |sign: f64| {
                let sum: f64 = values.windows(2).map(|step| (sign * (step[1] - step[0])).max(0.0)).sum();
                roughly(sum + 0.0)
            };
            let upwards = if self.is_reversed() { -1.0 } else { 1.0 };
            format!(", with {} {unit} up and {} {unit} down", total(upwards), total(-upwards))
        });
        let steepest = route.steepest_slope().map(|degrees| format!(" Its steepest slope is {degrees:.0}°."));
        Some(format!("It is {length} long{}.{}", climb.unwrap_or_default(), steepest.unwrap_or_default()))
    }

    /// The first sentence without its full stop, and any others. It lists no cells, since a picture shows them.
    pub(crate) fn in_two(self, route: &Route) -> (String, String) {
        let Some(value) = route.value() else { return (self.no_route(route), self.reason(route)) };
        let Some((first, last)) = route.cells().first().zip(route.cells().last()) else {
            return (self.result(value), String::new());
        };
        let (start, goal) = if self.is_reversed() { (last, first) } else { (first, last) };
        let pass = route.pass().map(|cell| format!("The pass is at {}.", located(self.raster, cell)));
        (
            format!("{} from {start} to {goal}{}", self.result(value), self.details(route)),
            pass.or_else(|| self.length_and_climb(route)).unwrap_or_default(),
        )
    }

    /// Whether one travels from the goal to the start.
    pub(crate) fn is_reversed(self) -> bool {
        matches!(self.settings, Settings::Cost(CostSettings { reverse: true, .. }))
    }

    pub(crate) fn is_in_seconds(self) -> bool {
        self.settings.is_in_seconds()
    }

    /// What the field holds.
    pub(crate) fn quantity(self) -> &'static str {
        match self.settings {
            Settings::Jump(_) => "Jumps",
            Settings::Teleport(_) => "Teleports",
            Settings::Tide(_) if self.is_in_seconds() => "Time of arrival",
            Settings::Tide(_) => "Time of arrival, in steps",
            Settings::Flood(FloodSettings { ridge: true, .. }) => "Lowest height on the best way there",
            Settings::Flood(_) => "Lowest water level that joins a cell to the start",
            Settings::Cost(_) if self.is_in_seconds() => "Walking time",
            Settings::Cost(_) => "Cost",
        }
    }

    fn result(self, value: f64) -> String {
        match self.settings {
            Settings::Jump(_) => counted(value as usize, "jump"),
            Settings::Teleport(_) => counted(value as usize, "teleport"),
            Settings::Tide(_) if self.is_in_seconds() => format!("A passage of {}", duration(value)),
            Settings::Tide(_) => format!("Arrival at time {}", rounded(value)),
            Settings::Flood(FloodSettings { ridge: true, .. }) => format!("No lower than {}", plain(value)),
            Settings::Flood(_) => format!("Level {}", plain(value)),
            Settings::Cost(_) if self.is_in_seconds() => format!("A walk of {}", duration(value)),
            Settings::Cost(_) => format!("Cost {}", rounded(value)),
        }
    }

    /// What follows "from A to B".
    fn details(self, route: &Route) -> String {
        match self.settings {
            Settings::Jump(_) => {
                let walked = route.values().windows(2).filter(|step| step[0] == step[1]).count();
                format!(", with {} of walking", counted(walked, "step"))
            }
            Settings::Teleport(_) => String::new(),
            _ => format!(", in {}", counted(route.cells().len() - 1, "step")),
        }
    }

    fn no_route(self, route: &Route) -> String {
        // Neither the water nor the limit is to blame for a cut.
        if let Some(Needs::Crossing { .. }) = route.needs() {
            return "No route".into();
        }
        let terms = match self.settings {
            Settings::Cost(cost) if matches!(route.needs(), Some(Needs::MaxSlope { .. })) => {
                format!(" on slopes of at most {}", cost.max_slope.unwrap_or(Slope::USUAL))
            }
            Settings::Jump(jump) => format!(" with a gap of {}", jump.gap),
            Settings::Tide(tide) if tide.closes => " ahead of the flood".into(),
            Settings::Tide(tide) if tide.on_foot => format!(" on foot, wading at most {}", tide.wade()),
            Settings::Tide(tide) => format!(" with a draft of {}", tide.draft()),
            _ => String::new(),
        };
        let margin = match self.settings {
            Settings::Tide(tide) => tide.margin.map(|margin| format!(" (margin {margin})")),
            _ => None,
        };
        let in_time = self.voyage.and_then(|voyage| {
            let arrive_by = voyage.clock().show(voyage.water.arrive_by?);
            Some(format!(" that arrives by {arrive_by}"))
        });
        let limit = in_time.or_else(|| self.max.map(|max| format!(" within --max {}", plain(max))));
        format!("No route{terms}{}{}", margin.unwrap_or_default(), limit.unwrap_or_default())
    }

    /// One in the grid's unit, which is named if the user has given any height with a unit.
    fn height(self, height: f64) -> String {
        match self.settings {
            Settings::Tide(tide) if tide.has_units() => {
                let unit = tide
                    .height_unit
                    .or_else(|| self.raster.unit_of_heights().ok())
                    .unwrap_or(HeightUnit::Metre);
                format!("{} {unit}", plain(height))
            }
            _ => plain(height),
        }
    }

    fn reason(self, route: &Route) -> String {
        let wider =
            |gap: String, jumps| format!("A gap of {gap} would do it, in {}.", counted(jumps, "jump"));
        if let Some(reason) = self.voyage.and_then(Voyage::reason) {
            return reason;
        }
        match route.needs() {
            Some(Needs::Gap { gap, jumps, .. }) => wider(gap.to_string(), jumps),
            // Rounded up, so that the gap shown will do. What is left over from binary fractions is not.
            Some(Needs::GapMetres { metres, jumps, .. }) => {
                wider(format!("{} m", (metres * (1.0 - 1e-10) * 100.0).ceil() / 100.0), jumps)
            }
            Some(Needs::Max { value, .. }) => {
                let is_height = matches!(self.settings, Settings::Flood(_));
                format!(
                    "A limit of {} would do it.",
                    if is_height { plain(value) } else { rounded_up(value) }
                )
            }
            Some(Needs::MaxSlope { degrees, .. }) => format!("With --max-slope {degrees}deg there is one."),
            Some(Needs::Crossing { from, to, over: obstacle, .. }) => {
                let cause = match obstacle {
                    Obstacle::Avoided => "Cells to avoid cut",
                    Obstacle::Barrier => "Barriers cut",
                    _ => "NoData cuts",
                };
                format!("{cause} the goal off; the two sides come closest at {from} and {to}.")
            }
            Some(Needs::DryStart { cell, depth, .. }) => {
                format!("The start {cell} is under water, at a depth of {}.", rounded(depth))
            }
            Some(Needs::Draft { draft, .. }) => format!("A draft of {} would do it.", self.height(draft)),
            Some(Needs::Wade { wade, .. }) => format!("Wading {} would do it.", self.height(wade)),
            Some(Needs::Level { level, .. }) => format!("A level of {} would do it.", self.height(level)),
            _ => String::new(),
        }
    }
}

/// A drawing cannot show the order of cells that do not touch.
fn by_way_of(route: &Route) -> String {
    let [_, between @ .., _] = route.cells() else { return String::new() };
    let listed: Vec<_> = between.iter().take(MOST_LISTED).map(ToString::to_string).collect();
    match between.len() - listed.len() {
        _ if listed.is_empty() => String::new(),
        0 => format!(", by way of {}", listed.join(" then ")),
        more => format!(", by way of {} then {}", listed.join(" then "), counted(more, "more cell")),
    }
}
