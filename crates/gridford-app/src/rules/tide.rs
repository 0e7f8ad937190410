//! The rule `tide`: the earliest arrival on water that rises, or that follows a [table](crate::tide_table).

use std::sync::Arc;

use gridford::internal::{along, latest_departure, with_a_backdrop};
use gridford::{Passage, Tide};
use gridford_io::internal::number::duration;
use gridford_io::internal::{Distance, Rate, Speed, located};

use super::prelude::*;
use crate::error::needs_cell_size;
use crate::tide_table::{PICTURED, TableReport, TableSettings, TideReport, Traveller, WaterLevels};

pub const ENTRY: RuleEntry = RuleEntry {
    name: "tide",
    about: "The earliest arrival by boat or on foot, on rising water or by a tide table",
    examples: &[
        "harbour.csv --draft 2",
        "harbour.csv --cell-size 200m --speed 4kn --rise 0.8m/h --draft 5ft",
        "harbour.tif --from 30,2 --to 22,95 --table tides.csv --depart 2026-06-02 --speed 5kn",
        "flat.tif --on-foot --speed 4km/h --closes floods.tif --to right --last-safe go.tif",
    ],
    common: &["table", "depart", "arrive_by", "speed", "draft", "margin", "on_foot", "datum_offset"],
    settings: || Box::new(TideSettings::default()),
};

options! {
    struct TideSettings in Rule {
        /// The water level at time 0 [default: 0]
        level: Option<Distance> as "HEIGHT",
        /// How far the water rises in the time of one side step [default: 1]; with --speed, a rate such as
        /// 0.3m/h. It may be 0
        rise: Option<Rate> as "RATE",
        /// As in 5kn or 4km/h; a bare number is lengths per second. Time is then in seconds, not in steps
        speed: Option<Speed> as "SPEED",
        traveller: Traveller,
        clearing: Clearing,
        /// The grid holds depths, which count downwards. Water levels still count upwards
        positive_down: bool,
        /// For a walker, a grid of the second at which each cell floods; NoData there never floods
        closes: Option<LayerSource>,
        /// The unit of the grid's heights, and of bare numbers, such as m, cm, ft or us-ft [default: the
        /// file's, or m]
        height_unit: Option<HeightUnit> as "UNIT",
        /// The neighbours of a cell, or any for a journey in straight legs, which needs --speed [default: 4; on
        /// a map 8, or any for a journey with a speed]
        moves: Option<MovesOfTide> as "N",
        /// How many of the two cells beside a diagonal step must be open [default: one; both on a map or
        /// a Moving AI map]
        corners: Option<Corners> as "RULE",
        /// Search without A*, to measure what it gains
        no_heuristic: bool,
        table: TableSettings,
        /// Write the latest moment at which a walker can leave each cell and still reach a goal, to a .tif,
        /// .csv or .npy file. It needs no start
        #[option(gives = Some(Output::LastSafe), excludes = &["pairs"])]
        last_safe: Option<Destination>,
    }
}

#[derive(Clone, Copy, PartialEq)]
struct MovesOfTide(Moves);

choices!(MovesOfTide: "4" => Self(Moves::Four), "8" => Self(Moves::Eight), "any" => Self(Moves::Any));

const CLOSES: &str = "closes";

const KNOT: f64 = 1852.0 / 3600.0;

/// An option, why it takes none of some others, and those.
const CONFLICTS: [(&str, &str, &[&str]); 6] = [
    ("table", "gives the water at every moment", &["level", "rise", CLOSES]),
    ("arrive_by", "is for one journey", &["pairs"]),
    ("arrive_by", "is a limit already", &["max"]),
    ("windows", "needs the route", &["no_route"]),
    (CLOSES, "alone says when each cell floods", &["level", "rise", "wade", "margin"]),
    (CLOSES, "alone says when each cell floods", &["positive_down", "height_unit"]),
];

/// Sets the options that [`Tide`] and [`Passage`] share, though no trait does.
macro_rules! with_traveller {
    ($rule:expr, $settings:ident, $inputs:ident) => {{
        let [draft, wade, margin] = $settings.traveller.depths().map(|it| it.in_units_of($settings.metres()));
        let corners = if $inputs.raster.is_map() { Corners::Both } else { $inputs.usual_corners() };
        $rule
            .draft(draft)
            .on_foot($settings.traveller.on_foot)
            .wade(wade)
            .margin(margin)
            .moves($settings.moves($inputs))
            .corners($settings.corners.unwrap_or(corners))
            .heuristic(!$settings.no_heuristic)
            .clearance($settings.clearing.distance())
            .avoid($inputs.avoid.clone())
    }};
}

impl TideSettings {
    /// Whether the unit of the grid's heights matters.
    fn has_units(&self) -> bool {
        let Traveller { draft, wade, margin, .. } = self.traveller;
        let has_unit = [self.level, draft, wade, margin].iter().flatten().any(|height| height.unit.is_some());
        has_unit || self.table.table.is_some() || self.rise.is_some_and(|rise| rise.height.is_some())
    }

    fn moves(&self, inputs: &Inputs) -> Moves {
        let has_legs = inputs.raster.is_map() && self.speed.is_some();
        match self.moves.map_or(if has_legs { Moves::Any } else { inputs.usual_moves() }, |moves| moves.0) {
            Moves::Any if !self.has_a_journey(&inputs.manifest) => Moves::Eight,
            moves => moves,
        }
    }

    fn needs_goal(&self) -> bool {
        self.table.windows || self.table.arrive_by.is_some()
    }

    /// Whether more than a map is asked for.
    fn has_a_journey(&self, given: &Manifest) -> bool {
        if given.has("network") || given.has("matrix") {
            return given.has("network") && !given.has("no_route");
        }
        match [Output::Route, Output::LastSafe, Output::Field].map(|output| given.wants(output)) {
            [false, true, has_field] => has_field || given.has("start"),
            [false, false, true] => given.has("goal") || self.needs_goal(),
            _ => true,
        }
    }

    fn is_nautical(&self) -> bool {
        self.speed.is_some_and(|speed| speed.unit == Some(KNOT))
    }

    /// In the unit of the grid's heights.
    fn metres(&self) -> f64 {
        self.height_unit.map_or(1.0, HeightUnit::metres)
    }

    /// One in the grid's unit, which is named if the user has given any height with a unit.
    fn height(&self, height: f64) -> String {
        let unit = self.height_unit.filter(|_| self.has_units());
        unit.map_or(plain(height), |unit| format!("{} {unit}", plain(height)))
    }

    fn rising<'i>(&self, inputs: &'i Inputs) -> Tide<'i> {
        let rule = Tide::new(&inputs.raster.grid)
            .level(self.level.map_or(0.0, |level| level.in_units_of(self.metres())))
            .rise(self.rise.map_or(1.0, |rise| rise.in_units_of(self.metres())));
        let rule = self.speed.iter().fold(rule, |rule, speed| rule.speed(speed.per_second()));
        let rule = inputs.layer(CLOSES).into_iter().fold(rule, |rule, closes| rule.closes(&closes.grid));
        with_traveller!(rule, self, inputs)
    }

    /// Its values count from `depart`.
    fn passage<'i>(&self, inputs: &'i Inputs, water: &'i WaterLevels, depart: f64) -> Passage<'i> {
        let speed = self.speed.expect("a table needs a speed").per_second();
        let rule =
            water.legs.iter().fold(Passage::new(&inputs.raster.grid, &water.table, depart, speed), along);
        // A walker is free to choose any departure, so the reason why none will do must hold for all.
        with_traveller!(rule.may_come_later(water.is_too_late), self, inputs)
    }

    fn check_table(&self) -> Result<(), Message> {
        let (table, depart, by) = (option("table"), option("depart"), option("arrive_by"));
        Err(if self.last_safe.is_some() {
            let cause = message!("{} is for water that only rises", option("last_safe").on());
            message!("{}, so it takes no {}; for one journey, use {}", cause, table, by)
        } else if self.speed.is_none() {
            message!("{} needs a speed, as in {}", table, option("speed").word("5kn"))
        } else if self.table.depart.is_none() && self.table.arrive_by.is_none() {
            let times = message!("{} for the earliest arrival, or {} for the latest departure", depart, by);
            message!("{} needs a time: {}", table, times)
        } else {
            return Ok(());
        })
    }

    fn check_rise(&self) -> Result<(), Message> {
        let (of_rise, of_speed, closes) = (option("rise"), option("speed"), option(CLOSES));
        let is_bare = |rise: Rate| rise.seconds.is_none() && rise.number != 0.0;
        Err(match (self.rise, self.speed) {
            (_, Some(_)) if self.closes.is_some() => return Ok(()),
            (_, None) if self.closes.is_some() => {
                message!("{} is in seconds, so it needs a speed, as in {}", closes, of_speed.word("4km/h"))
            }
            (None, Some(_)) => {
                let example = option("rise").word("0.3m/h");
                message!("{} makes time seconds, so {} must be given, as in {}", of_speed, of_rise, example)
            }
            (Some(rise), None) if rise.seconds.is_some() => {
                message!("a rise of {rise} needs a {}; without one, time is counted in steps", of_speed)
            }
            (Some(rise), Some(speed)) if speed.unit.is_some() && is_bare(rise) => {
                let example = of_rise.word(format!("{rise}m/h"));
                message!("a rise of {rise} could be per second or per hour; give its unit, as in {}", example)
            }
            _ => return Ok(()),
        })
    }
}

impl RuleSettings for TideSettings {
    fn check(&self, given: &Manifest) -> Result<(), Message> {
        let (on_foot, draft, wade) = (option("on_foot").on(), option("draft"), option("wade"));
        if self.traveller.on_foot && given.has("draft") {
            return Err(message!("{} is for a boat; with {}, give the depth as {}", draft, on_foot, wade));
        }
        given.only_for("a walker", on_foot, &["wade", CLOSES, "last_safe"])?;
        for stray in given.given.iter().filter(|option| option.section == Section::TideTable) {
            given.only_for("a tide table", option("table"), &[stray.name])?;
        }
        for (name, why, others) in CONFLICTS {
            if let Some((first, other)) = given.first_of(&[name]).zip(given.first_of(others)) {
                return Err(message!("{} {why}, so it takes no {}", first, other));
            }
        }
        if self.moves == Some(MovesOfTide(Moves::Any)) && self.speed.is_none() {
            let (any, speed) = (option("moves").word("any"), option("speed").word("5kn"));
            return Err(message!("{} needs a speed, as in {}", any, speed));
        }
        if given.has("table") { self.check_table() } else { self.check_rise() }
    }

    fn is_in_seconds(&self) -> bool {
        self.speed.is_some()
    }

    fn bytes(&self) -> Bytes {
        match self.table.table.is_some() {
            // A cell has a record of its latest stay, and may have an arrival that waits. A proof lists every
            // stay.
            true => Bytes { search: 40, field: 8, kept: 0, proof: 64 },
            false => Bytes { search: 14, field: 8, kept: 8, proof: 1 },
        }
    }

    fn check_layer(&self, closes: &Raster, _: &Raster) -> RunResult {
        refuse_booleans(closes, || "no times; save seconds".into())?;
        refuse_sentinel_times(closes)
    }

    fn meaning_of(&self, _: &Raster) -> RunResult<LayerMeaning> {
        Ok(LayerMeaning { resampling: Resampling::Bilinear, uncovered: "NoData, and so never flood" })
    }

    fn settle(&mut self, inputs: &mut Inputs, diagnostics: &dyn Diagnostics) -> RunResult {
        inputs.refuse_boolean_heights()?;
        if self.closes.is_some() {
            hide_voids(&mut inputs.raster, diagnostics);
            inputs.raster.count_upwards()?;
        } else {
            inputs.raster.band.points_down |= self.positive_down;
            inputs.take_as_heights(diagnostics)?;
        }
        if let Some(speed) = self.speed {
            inputs.measure(diagnostics)?;
            if speed.unit.is_some() && inputs.raster.grid.cell_size().is_none() {
                return Err(RunError::about(&inputs.raster, needs_cell_size(format!("a speed of {speed}"))));
            }
        }
        inputs.measure_for(&self.clearing, diagnostics)?;
        if self.has_units() {
            self.height_unit = Some(inputs.unit_of_heights(self.height_unit)?);
        }
        if let (Some(source), Some(unit)) = (&self.table.table, self.height_unit) {
            let tides = self.table.read(source, &inputs.raster)?;
            diagnostics.notes(&tides.messages);
            let water = WaterLevels::new(tides, &self.table, self.traveller, unit)?;
            self.table.check_datums(&water.tides, &inputs.raster)?;
            inputs.water = Some(Arc::new(water));
        }
        if let Some(speed) = self.speed.filter(|speed| speed.unit.is_none() && inputs.raster.has_system()) {
            diagnostics.note(doubt_of_speed(speed, "kn"));
        }
        Ok(())
    }

    fn semantics(&self, inputs: &Inputs) -> Semantics {
        let speed = self.speed;
        let quantity = if speed.is_some() { "Time of arrival" } else { "Time of arrival, in steps" };
        Semantics {
            moves: Some(self.moves(inputs)),
            needs_goal: self.needs_goal(),
            has_length: speed.is_some(),
            is_nautical: self.is_nautical(),
            ..Semantics::new(Contents::Heights, Measure::Total, quantity)
        }
    }

    /// With a time to arrive by, moves the departure to the latest that will do.
    fn before_solving(&self, query: Query, inputs: &mut Inputs, prepare: Prepare) -> Result<Query, Error> {
        let Some(water) = &inputs.water else { return Ok(query) };
        let needs_it_all = inputs.manifest.wants(Output::Field)
            || inputs.manifest.first_of(&["contours", "levels"]).is_some();
        let query = if needs_it_all { query } else { with_a_backdrop(query, PICTURED) };
        let Some(deadline) = water.deadline() else { return Ok(query) };
        let passage = self.passage(inputs, water, water.earliest);
        let latest = latest_departure(&passage, &query, deadline, |trial| prepare(trial))?;
        drop(passage);
        let water = inputs.water.as_mut().and_then(Arc::get_mut).expect("no report shares it yet");
        water.is_too_late = latest.is_none();
        (water.depart, water.legs) = latest.unwrap_or((water.earliest, None));
        // If even the earliest departure is too late, the answer says when that one arrives.
        Ok(if water.is_too_late { query.max(deadline - water.earliest) } else { query })
    }

    fn engine<'i>(&'i self, inputs: &'i Inputs) -> EngineRule<'i> {
        match &inputs.water {
            Some(water) => Box::new(self.passage(inputs, water, water.depart)),
            None => Box::new(self.rising(inputs)),
        }
    }

    fn tide_report(&self, inputs: &Inputs, route: Option<&Route>) -> Option<TideReport> {
        let (plan, table) = match &inputs.water {
            Some(water) => {
                let table =
                    TableReport::new(water.clone(), route, &self.passage(inputs, water, water.earliest));
                (route.and_then(|route| self.passage(inputs, water, water.depart).plan(route)), Some(table))
            }
            None => (Some(self.rising(inputs).plan(route?)?), None),
        };
        Some(TideReport::new(plan, table, &inputs.raster, self.is_nautical()))
    }

    fn details(&self, route: &Route) -> String {
        match route.line() {
            Some(line) => format!(", in {}", counted(line.departures.len(), "leg")),
            None => format!(", in {}", counted(route.cells().len() - 1, "step")),
        }
    }

    fn proven(&self, answer: &Answer, inputs: &Inputs) -> Option<&'static str> {
        let route = answer.route.as_ref().filter(|_| self.moves(inputs) == Moves::Any)?;
        Some(match (route.is_reachable(), &answer.field) {
            (true, None) => "every leg is safe, and takes the time that is said",
            (true, Some(_)) => "every leg is safe, and every cell has its best value by eight moves",
            (false, _) => "there is none by eight moves",
        })
    }

    fn hint(&self, inputs: &Inputs, answer: &Answer, diagnostics: &dyn Diagnostics) {
        if inputs.journey.verify && !answer.verified {
            let steps = option("moves").number(8.0);
            diagnostics
                .note(message!("no safe legs were found, which proves nothing: {} has a route", steps));
        }
    }

    fn pass(&self, inputs: &Inputs, cell: Cell) -> Option<String> {
        let (place, height) = (
            located(&inputs.raster, cell),
            self.height((inputs.raster.grid.get(cell)? * 1e3).round() / 1e3 + 0.0),
        );
        let worst = if self.traveller.on_foot { "low" } else { "shallow" };
        Some(format!("Every way crosses ground as {worst} as at {place}, whose height is {height}."))
    }

    fn result(&self, value: f64) -> String {
        match self.is_in_seconds() {
            true => format!("A passage of {}", duration(value)),
            false => format!("Arrival at time {}", rounded(value)),
        }
    }

    fn terms(&self, _: Option<Needs>) -> String {
        let traveller = self.traveller;
        let [draft, wade, margin] = traveller.depths().map(|depth| match depth.unit {
            Some(_) => depth.to_string(),
            None => self.height(depth.number),
        });
        let terms = match traveller.on_foot {
            _ if self.closes.is_some() => " ahead of the flood".into(),
            true => format!(" on foot, wading at most {wade}"),
            false => format!(" with a draft of {draft}"),
        };
        terms + &traveller.margin.map(|_| format!(" (margin {margin})")).unwrap_or_default()
    }

    fn reason(&self, needs: Needs) -> Option<Message> {
        Some(match needs {
            Needs::DryStart { cell, depth, .. } => {
                message!("The start {cell} is under water, at a depth of {}.", rounded(depth))
            }
            Needs::Draft { draft, .. } => message!("A draft of {} would do it.", self.height(draft)),
            Needs::Wade { wade, .. } => message!("Wading {} would do it.", self.height(wade)),
            Needs::Level { level, .. } => message!("A level of {} would do it.", self.height(level)),
            _ => return None,
        })
    }
}
