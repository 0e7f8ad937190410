//! The rule `tide`: the earliest arrival on water that rises, or that follows a [table](crate::tide_table).

use std::sync::Arc;

use gridford::{Answer, Corners, Error, Moves, Needs, Passage, Query, Tide};
use gridford_io::HeightUnit;
use gridford_io::internal::number::{duration, rounded};
use gridford_io::internal::{Distance, Message, Rate, Speed, message, option, plain};

use crate::diagnostics::Diagnostics;
use crate::error::{RunError, needs_cell_size};
use crate::options::{Destination, Form, LayerSource, Manifest, Options, Output, Section, options};
use crate::problem::sentinels::{hide_voids, refuse_sentinel_times};
use crate::problem::{
    Bytes, Contents, EngineRule, Inputs, Measure, Prepare, RuleEntry, RuleSettings, Semantics,
    refuse_booleans,
};
use crate::tide_table::{TableSettings, TideReport, Traveller, WaterLevels};

pub const ENTRY: RuleEntry = RuleEntry {
    name: "tide",
    about: "The earliest arrival by boat or on foot, on rising water or by a tide table",
    examples: &[
        "harbour.csv --draft 2",
        "harbour.csv --cell-size 200m --speed 4kn --rise 0.8m/h --draft 5ft",
        "harbour.tif --to 22,95 --table tides.csv --depart 2026-06-01T06:00 --speed 5kn",
        "flat.tif --on-foot --speed 4km/h --closes floods.tif --to right --last-safe go.tif",
    ],
    settings: || {
        Box::new(TideRule { settings: TideSettings::default(), unit: HeightUnit::Metre, water: None })
    },
};

options! {
    struct TideSettings in Rule {
        /// The water level at time 0 [default: 0]
        #[option(takes = "HEIGHT", signed = true)]
        level: Option<Distance>,
        /// How far the water rises in the time of one side step [default: 1]; with --speed, a rate such as
        /// 0.3m/h. It may be 0
        #[option(takes = "RATE", signed = true)]
        rise: Option<Rate>,
        /// As in 5kn or 4km/h; a bare number is lengths per second. Time is then in seconds, not in steps
        #[option(takes = "SPEED", signed = true)]
        speed: Option<Speed>,
        traveller: Traveller,
        /// The grid holds depths, which count downwards. Water levels still count upwards
        positive_down: bool,
        /// For a walker, a grid of the second at which each cell floods; NoData there never floods
        closes: Option<LayerSource>,
        /// The unit of the grid's heights, and of bare numbers, such as m, cm, ft or us-ft [default: the
        /// file's, or m]
        #[option(takes = "UNIT")]
        height_unit: Option<HeightUnit>,
        /// The neighbours of a cell; a diagonal step takes longer [default: 4; 8 on a map]
        #[option(takes = "N")]
        moves: Option<Moves>,
        /// How many of the two cells beside a diagonal step must be open [default: one; both on Moving AI
        /// maps]
        #[option(takes = "RULE")]
        corners: Option<Corners>,
        /// Search without A*, to measure what it gains
        no_heuristic: bool,
        table: TableSettings,
        /// Write the latest moment at which a walker can leave each cell and still reach a goal, to a .tif,
        /// .csv or .npy file. It needs no start
        #[option(gives = Some(Output::LastSafe), excludes = &["pairs"])]
        last_safe: Option<Destination>,
    }
}

const CLOSES: &str = "closes";

const KNOT: f64 = 1852.0 / 3600.0;

/// An option, why it takes none of some others, and those.
const CONFLICTS: [(&str, &str, &[&str]); 5] = [
    ("table", "gives the water at every moment", &["level", "rise", CLOSES]),
    ("arrive_by", "is for one journey", &["pairs"]),
    ("arrive_by", "is a limit already", &["max"]),
    ("windows", "needs the route", &["no_route"]),
    (
        CLOSES,
        "alone says when each cell floods",
        &["level", "rise", "wade", "margin", "positive_down", "height_unit"],
    ),
];

impl TideSettings {
    /// Whether the unit of the grid's heights matters.
    fn has_units(&self) -> bool {
        let Traveller { draft, wade, margin, .. } = self.traveller;
        let has_unit = [self.level, draft, wade, margin].iter().flatten().any(|height| height.unit.is_some());
        has_unit || self.table.table.is_some() || self.rise.is_some_and(|rise| rise.height.is_some())
    }

    fn moves(&self, inputs: &Inputs) -> Moves {
        self.moves.unwrap_or(inputs.usual_moves())
    }

    fn corners(&self, inputs: &Inputs) -> Corners {
        self.corners.unwrap_or(if inputs.raster.is_map() { Corners::Both } else { inputs.usual_corners() })
    }

    /// An option that is for another traveller or another kind of water.
    fn stray(&self, given: &Manifest) -> Option<Message> {
        let on_foot = option("on_foot").on();
        if self.traveller.on_foot && given.has("draft") {
            let (draft, wade) = (option("draft"), option("wade"));
            return Some(message!("{} is for a boat; with {}, give the depth as {}", draft, on_foot, wade));
        }
        if let Some(stray) =
            given.first_of(&["wade", CLOSES, "last_safe"]).filter(|_| !self.traveller.on_foot)
        {
            return Some(message!("{} is for a walker, so it needs {}", stray, on_foot));
        }
        let stray =
            given.given.iter().find(|option| option.section == Section::TideTable && !given.has("table"))?;
        Some(message!("{} is for a tide table, so it needs {}", stray.mention(), option("table")))
    }

    fn table_problem(&self, given: &Manifest) -> Option<Message> {
        let (table, depart, arrive_by) = (option("table"), option("depart"), option("arrive_by"));
        if self.last_safe.is_some() {
            let cause = message!("{} is for water that only rises", option("last_safe").on());
            Some(message!("{}, so it takes no {}; for one journey, use {}", cause, table, arrive_by))
        } else if self.speed.is_none() {
            Some(message!("{} needs a speed, as in {}", table, option("speed").word("5kn")))
        } else {
            let times =
                message!("{} for the earliest arrival, or {} for the latest departure", depart, arrive_by);
            given
                .first_of(&["depart", "arrive_by"])
                .is_none()
                .then(|| message!("{} needs a time: {}", table, times))
        }
    }

    fn rise_problem(&self) -> Option<Message> {
        let (of_rise, of_speed) = (option("rise"), option("speed"));
        Some(match (self.rise, self.speed) {
            (_, Some(_)) if self.closes.is_some() => return None,
            (_, None) if self.closes.is_some() => {
                message!(
                    "{} is in seconds, so it needs a speed, as in {}",
                    option(CLOSES),
                    of_speed.word("4km/h")
                )
            }
            (None, Some(_)) => {
                let example = option("rise").word("0.3m/h");
                message!("{} makes time seconds, so {} must be given, as in {}", of_speed, of_rise, example)
            }
            (Some(rise), None) if rise.seconds.is_some() => {
                message!("a rise of {rise} needs a {}; without one, time is counted in steps", of_speed)
            }
            (Some(rise), Some(speed))
                if speed.unit.is_some() && rise.seconds.is_none() && rise.number != 0.0 =>
            {
                let example = of_rise.word(format!("{rise}m/h"));
                message!("a rise of {rise} could be per second or per hour; give its unit, as in {}", example)
            }
            _ => return None,
        })
    }
}

struct TideRule {
    settings: TideSettings,
    /// That of the grid's heights.
    unit: HeightUnit,
    water: Option<Arc<WaterLevels>>,
}

/// Sets the options that [`Tide`] and [`Passage`] share, though no trait does.
macro_rules! with_traveller {
    ($rule:expr, $tide:expr, $inputs:expr) => {{
        let (TideRule { settings, unit, .. }, inputs) = ($tide, $inputs);
        let [draft, wade, margin] = settings.traveller.depths().map(|depth| depth.in_units_of(unit.metres()));
        $rule
            .draft(draft)
            .on_foot(settings.traveller.on_foot)
            .wade(wade)
            .margin(margin)
            .moves(settings.moves(inputs))
            .corners(settings.corners(inputs))
            .heuristic(!settings.no_heuristic)
            .avoid(inputs.avoid.clone())
    }};
}

impl TideRule {
    fn rising<'i>(&self, inputs: &'i Inputs) -> Tide<'i> {
        let TideSettings { level, rise, speed, .. } = self.settings;
        let rule = Tide::new(&inputs.raster.grid)
            .level(level.map_or(0.0, |level| level.in_units_of(self.unit.metres())))
            .rise(rise.map_or(1.0, |rise| rise.in_units_of(self.unit.metres())));
        let rule = speed.iter().fold(rule, |rule, speed| rule.speed(speed.per_second()));
        let rule = inputs.layer(CLOSES).into_iter().fold(rule, |rule, closes| rule.closes(&closes.grid));
        with_traveller!(rule, self, inputs)
    }

    /// Its values count from `depart`.
    fn passage<'i>(&self, inputs: &'i Inputs, water: &'i WaterLevels, depart: f64) -> Passage<'i> {
        let speed = self.settings.speed.expect("a table needs a speed").per_second();
        // A walker is free to choose any departure, so the reason why none will do must hold for all.
        let rule =
            Passage::new(&inputs.raster.grid, &water.table, depart, speed).may_come_later(water.is_too_late);
        with_traveller!(rule, self, inputs)
    }

    /// One in the grid's unit, which is named if the user has given any height with a unit.
    fn height(&self, height: f64) -> String {
        if self.settings.has_units() { format!("{} {}", plain(height), self.unit) } else { plain(height) }
    }
}

impl Options for TideRule {
    fn offer(&mut self, form: &mut Form) {
        self.settings.offer(form);
    }
}

impl RuleSettings for TideRule {
    fn check(&self, given: &Manifest) -> Result<(), Message> {
        let settings = &self.settings;
        let conflict = |(name, why, others): (&str, &str, &[&str])| {
            Some(message!("{} {why}, so it takes no {}", given.first_of(&[name])?, given.first_of(others)?))
        };
        let problem =
            settings.stray(given).or_else(|| CONFLICTS.into_iter().find_map(conflict)).or_else(|| {
                if given.has("table") { settings.table_problem(given) } else { settings.rise_problem() }
            });
        problem.map_or(Ok(()), Err)
    }

    fn is_in_seconds(&self) -> bool {
        self.settings.speed.is_some()
    }

    fn bytes(&self) -> Bytes {
        match self.settings.table.table.is_some() {
            // A cell has a record of its latest stay, and may have an arrival that waits. A proof lists every
            // stay.
            true => Bytes { search: 40, field: 8, kept: 0, proof: 64 },
            false => Bytes { search: 14, field: 8, kept: 8, proof: 1 },
        }
    }

    fn settle(&mut self, inputs: &mut Inputs, diagnostics: &dyn Diagnostics) -> Result<(), RunError> {
        let settings = &self.settings;
        inputs.refuse_boolean_heights()?;
        if let Some(closes) = inputs.layer(CLOSES) {
            refuse_booleans(closes, || "no times; save seconds".into())?;
            refuse_sentinel_times(closes)?;
            hide_voids(&mut inputs.raster, diagnostics);
            inputs.raster.count_upwards()?;
        } else {
            inputs.raster.band.points_down |= settings.positive_down;
            inputs.take_as_heights(diagnostics)?;
        }
        if let Some(speed) = settings.speed {
            inputs.measure(diagnostics)?;
            if speed.unit.is_some() && inputs.raster.grid.cell_size().is_none() {
                return Err(RunError::about(&inputs.raster, needs_cell_size(format!("a speed of {speed}"))));
            }
        }
        if settings.has_units() {
            self.unit = inputs.unit_of_heights(settings.height_unit)?;
        }
        let water =
            WaterLevels::new(&settings.table, settings.traveller, &inputs.raster, self.unit, diagnostics)?;
        self.water = water.map(Arc::new);
        if let Some(speed) = settings.speed.filter(|speed| speed.unit.is_none() && inputs.raster.has_system())
        {
            let advice =
                message!("for another unit, write it as in {}", option("speed").word(format!("{speed}kn")));
            diagnostics.note(message!("a speed of {speed} is in metres per second; {}", advice));
        }
        Ok(())
    }

    fn semantics(&self, inputs: &Inputs) -> Semantics {
        let TideSettings { speed, table, .. } = &self.settings;
        let quantity = if speed.is_some() { "Time of arrival" } else { "Time of arrival, in steps" };
        Semantics {
            moves: Some(self.settings.moves(inputs)),
            needs_goal: table.windows || table.arrive_by.is_some(),
            has_length: speed.is_some(),
            is_nautical: speed.is_some_and(|speed| speed.unit == Some(KNOT)),
            ..Semantics::new(Contents::Heights, Measure::Total, quantity)
        }
    }

    /// With a time to arrive by, moves the departure to the latest that will do.
    fn before_solving(&mut self, query: Query, inputs: &Inputs, prepare: Prepare) -> Result<Query, Error> {
        let Some((water, deadline)) = self.water.as_ref().and_then(|water| Some((water, water.deadline()?)))
        else {
            return Ok(query);
        };
        let passage = self.passage(inputs, water, water.earliest);
        let latest =
            gridford::internal::latest_departure(&passage, &query, deadline, |trial| prepare(trial))?;
        drop(passage);
        let water = self.water.as_mut().and_then(Arc::get_mut).expect("no report shares it before the solve");
        (water.depart, water.is_too_late) = (latest.unwrap_or(water.earliest), latest.is_none());
        // If even the earliest departure is too late, the answer says when that one arrives.
        Ok(if water.is_too_late { query.max(deadline - water.earliest) } else { query })
    }

    fn engine<'i>(&'i self, inputs: &'i Inputs) -> EngineRule<'i> {
        match &self.water {
            Some(water) => Box::new(self.passage(inputs, water, water.depart)),
            None => Box::new(self.rising(inputs)),
        }
    }

    fn tide_report(
        &self,
        inputs: &Inputs,
        answer: &Answer,
        diagnostics: &dyn Diagnostics,
    ) -> Result<Option<TideReport>, RunError> {
        let Some(water) = &self.water else { return Ok(None) };
        let passage = |depart| self.passage(inputs, water, depart);
        TideReport::new(water, answer, inputs.max(), passage, diagnostics).map(Some)
    }

    fn conclude(&self, diagnostics: &dyn Diagnostics) {
        self.water.iter().for_each(|water| water.warn_of_gaps(diagnostics));
    }

    fn assumptions(&self) -> Option<String> {
        self.water.as_deref().map(WaterLevels::assumptions)
    }

    fn result(&self, value: f64) -> String {
        match self.is_in_seconds() {
            true => format!("A passage of {}", duration(value)),
            false => format!("Arrival at time {}", rounded(value)),
        }
    }

    fn terms(&self, _: Option<Needs>) -> String {
        let traveller = self.settings.traveller;
        let [draft, wade, _] = traveller.depths();
        let terms = match traveller.on_foot {
            _ if self.settings.closes.is_some() => " ahead of the flood".into(),
            true => format!(" on foot, wading at most {wade}"),
            false => format!(" with a draft of {draft}"),
        };
        terms + &traveller.margin.map(|margin| format!(" (margin {margin})")).unwrap_or_default()
    }

    fn reason(&self, needs: Needs) -> Option<String> {
        Some(match needs {
            Needs::DryStart { cell, depth, .. } => {
                format!("The start {cell} is under water, at a depth of {}.", rounded(depth))
            }
            Needs::Draft { draft, .. } => format!("A draft of {} would do it.", self.height(draft)),
            Needs::Wade { wade, .. } => format!("Wading {} would do it.", self.height(wade)),
            Needs::Level { level, .. } => format!("A level of {} would do it.", self.height(level)),
            _ => return None,
        })
    }
}
