//! The rule `cost`: the cheapest route over friction, or the quickest walk over heights.

use gridford::internal::first_negative;
use gridford::{Charge, Cost, Obstacle, Rule, WalkUnit};
use gridford_io::internal::number::{duration, roughly};
use gridford_io::internal::{FrictionTable, Speed, read_friction};

use super::class_codes::{range_of_codes, refuse_codes};
use super::prelude::*;

pub const ENTRY: RuleEntry = RuleEntry {
    name: "cost",
    about: "The cheapest route over friction, or the quickest walk over heights",
    examples: &[
        "cover.txt --friction 11=inf,42=4,71=1",
        "dem.tif --walk --from huts.csv --levels 1h,2h --contours hours.gpkg",
        "dem.tif --walk --from huts.csv --network tree --route trails.gpkg",
        "dem.tif --walk --from lonlat:-84.3,36.6 --to lonlat:-84.2,36.5 --route walk.gpx",
    ],
    common: &["walk", "friction", "slowdown", "burn", "moves"],
    settings: || Box::new(CostSettings::default()),
};

options! {
    struct CostSettings in Rule {
        /// The neighbours of a cell; 16 adds a knight's moves, and any travels at any angle [default: 8; any on a map]
        moves: Option<MovesOfCost> as "N",
        /// How many of the two cells beside a diagonal step must not be barriers [default: one; both on Moving AI maps]
        corners: Option<Corners> as "RULE",
        /// Whose friction a step pays: the mean of its cells', or that of the cell that it enters [default: mean]
        charge: Option<Charge> as "CELL",
        climbing: Climbing,
        linking: Linking,
        wrap: Wrap,
        clearing: Clearing,
        /// The friction of each class, as in 11=inf,41=3,42=4, or a table's file. With --walk, it is for --slowdown
        friction: Option<FrictionSource> as "CLASSES",
        /// Give a place's cells this friction, or on a walk this slowdown: a number, missing for a barrier, or the name
        /// of a file's column. May be repeated, and later ones win
        burn: Vec<Burn> as "PLACE=VALUE",
        /// The grid holds heights, and a step costs its seconds of hiking, or what --model makes of its slope
        walk: bool,
        /// What a slope costs: tobler, naismith or campbell in seconds; minetti or herzog in J/kg; wheels in metres on
        /// the flat; or a table of slopes against speeds or costs [default: tobler]
        model: Option<Model> as "NAME|FILE",
        /// The speed on the flat, as in 4km/h, for a walk that is timed [default: the model's]
        speed: Option<Speed> as "SPEED",
        /// A walk's steepest step, and the steepest face that it can cross, as in 30deg or 60%; 90deg lifts the limit
        /// [default: 45deg]
        max_slope: Option<Slope> as "SLOPE",
        /// Multiply each step's cost by the mean of this grid
        slowdown: Option<LayerSource>,
        /// The unit of a walk's heights, such as m, cm, ft or us-ft [default: the file's, or m]
        height_unit: Option<HeightUnit> as "UNIT",
        /// Find the cost of travelling to the starts, not from them
        reverse: bool,
        /// Search without A* or jump points, to measure what they gain
        no_heuristic: bool,
        nearest: Nearest,
        /// Write what a detour through each cell would add, to a file like --field's
        #[option(gives = Some(Output::Corridor), excludes = &["pairs"])]
        corridor: Option<Destination>,
        /// Write the way from each cell towards its start, in degrees clockwise from up, to a file like --field's
        #[option(gives = Some(Output::Directions), excludes = &["pairs"])]
        directions: Option<Destination>,
    }
}

const SLOWDOWN: &str = "slowdown";

impl CostSettings {
    fn moves(&self, inputs: &Inputs) -> Moves {
        let at_any_angle = inputs.raster.is_map() && self.needs_cells(inputs).is_none();
        self.moves.map_or(if at_any_angle { Moves::Any } else { Moves::Eight }, |moves| moves.0)
    }

    /// What, if anything, has no meaning at any angle.
    fn needs_cells(&self, inputs: &Inputs) -> Option<Message> {
        let entered = (self.charge == Some(Charge::Entered)).then(|| option("charge").word("entered"));
        let links = (!inputs.fixtures.links.is_empty()).then(|| match inputs.manifest.first_of(&["links"]) {
            Some(links) => links.into(),
            None => "a portal".into(),
        });
        entered.or(inputs.ledges().map(|_| option("heights"))).map(Message::from).or(links)
    }

    fn settle_moves(&self, inputs: &Inputs, diagnostics: &dyn Diagnostics) -> RunResult {
        let Some(asker) = self.needs_cells(inputs) else { return Ok(()) };
        let why = message!("{} needs steps from cell to cell", asker);
        match self.moves {
            Some(MovesOfCost(Moves::Any)) => {
                let any = option("moves").word("any");
                return Err(message!("{}, so it cannot be used with {}", why, any).into());
            }
            None if inputs.raster.is_map() => diagnostics.note(message!(
                "{}, so 8 moves are used, which can be 8% longer than a straight line; {} comes within 3%",
                why,
                option("moves").number(16.0)
            )),
            _ => {}
        }
        Ok(())
    }

    /// Refuses directions that could not be followed.
    fn check_directions(&self, inputs: &Inputs) -> Result<(), Message> {
        let (directions, reverse) = (option("directions").on(), option("reverse").on());
        match inputs.heights_and_limits() {
            _ if self.directions.is_none() => Ok(()),
            _ if !inputs.fixtures.links.is_empty() => Err(message!(
                "{} points to neighbours, so it cannot show the way along a link or through a portal",
                directions
            )),
            Some((_, [climb, drop])) if climb != drop && !self.reverse => Err(message!(
                "a ledge may let one out from a start but not back, so {} needs {}",
                directions,
                reverse
            )),
            _ => Ok(()),
        }
    }

    fn max_slope(&self) -> Slope {
        self.max_slope.unwrap_or(Slope::Degrees(45.0))
    }

    fn rule<'i>(&self, inputs: &'i Inputs) -> Cost<'i> {
        let rule = self.unslowed(inputs);
        inputs.layer(SLOWDOWN).into_iter().fold(rule, |rule, slowdown| rule.slowdown(&slowdown.grid))
    }

    fn unslowed<'i>(&self, inputs: &'i Inputs) -> Cost<'i> {
        let rule = Cost::new(&inputs.raster.grid)
            .moves(self.moves(inputs))
            .corners(self.corners.unwrap_or(inputs.usual_corners()))
            .wrap(self.wrap.on(&inputs.raster))
            .model(self.model.as_ref().map(|model| model.chosen.clone()).unwrap_or_default())
            .walk(self.walk)
            .height_unit_metres(self.height_unit.map_or(1.0, HeightUnit::metres))
            .max_slope(self.max_slope().degrees())
            .reverse(self.reverse)
            .clearance(self.clearing.distance())
            .charge(self.charge.unwrap_or(Charge::Mean))
            .links(inputs.links())
            .heuristic(!self.no_heuristic);
        let rule = (inputs.heights_and_limits().into_iter())
            .fold(rule, |rule, (heights, [climb, drop])| rule.heights(heights).climb(climb).drop(drop));
        self.speed.iter().fold(rule, |rule, speed| rule.speed(speed.per_second()))
    }

    /// `None` unless it is a walk.
    fn unit(&self) -> Option<WalkUnit> {
        self.walk.then(|| self.model.as_ref().map_or(WalkUnit::Seconds, |model| model.chosen.unit()))
    }

    /// Loads any table, and refuses what is only for a walk that is timed.
    fn settle_model(&mut self, inputs: &Inputs, diagnostics: &dyn Diagnostics) -> RunResult {
        let steepest = libm::tan(self.max_slope().degrees().to_radians());
        if let Some(model) = &mut self.model {
            model.load(steepest, inputs.raster.encoding, diagnostics)?;
            let (name, unit) = (model.name(), model.chosen.unit());
            let counts = format!("{name} counts {}", name_of(unit).unwrap_or("in a unit of its own"));
            if unit != WalkUnit::Seconds && self.speed.is_some() {
                return Err(message!("{} is for a walk that is timed, but {counts}", option("speed")).into());
            }
            if let Some(limit) = inputs.journey.first_duration().filter(|_| unit != WalkUnit::Seconds) {
                return Err(message!("{} is a duration, but {counts}; give a bare number", limit).into());
            }
        }
        if let Some(speed) = self.speed.filter(|speed| speed.unit.is_none() && speed.number > 0.0) {
            diagnostics.note(doubt_of_speed(speed, "km/h"));
        }
        Ok(())
    }

    /// False would be free.
    fn refuse_boolean_friction(&self, grid: &Raster) -> RunResult {
        let why = || {
            let example = option("friction").word("1=1,0=inf");
            message!("no friction; say what each costs, as in {} where True is open ground", example)
        };
        if self.friction.is_some() { Ok(()) } else { refuse_booleans(grid, why) }
    }

    /// Turns classes into frictions, and keeps the list of those.
    fn reclass(&mut self, grid: &mut Raster, diagnostics: &dyn Diagnostics) -> RunResult {
        let friction = match &self.friction {
            None => return Ok(()),
            Some(FrictionSource::Text(text)) => read_friction(text, grid.encoding)?,
            Some(FrictionSource::Classes(classes)) => FrictionTable::new(classes)?,
        };
        diagnostics.notes(friction.notes);
        let frictions = grid.grid.reclassed(&friction.classes);
        grid.grid = frictions.map_err(|error| RunError::of_engine(error, &grid.name))?;
        self.friction = Some(FrictionSource::Classes(friction.classes));
        Ok(())
    }
}

impl RuleSettings for CostSettings {
    fn check(&self, given: &Manifest) -> Result<(), Message> {
        self.climbing.check(given)?;
        given.only_for(
            "a walk",
            option("walk").on(),
            &[SLOWDOWN, "height_unit", "max_slope", "model", "speed"],
        )?;
        if self.walk && self.friction.is_some() && self.slowdown.is_none() {
            let need = message!("{} needs a grid of classes in {}", option("friction"), option(SLOWDOWN));
            return Err(message!("with {} the grid holds heights, so {}", option("walk").on(), need));
        }
        Ok(())
    }

    fn is_in_seconds(&self) -> bool {
        self.unit() == Some(WalkUnit::Seconds)
    }

    fn bytes(&self) -> Bytes {
        Bytes { search: 14, field: 8, kept: 8, proof: 1 }
    }

    fn check_layer(&self, slowdown: &Raster, grid: &Raster) -> RunResult {
        self.refuse_boolean_friction(slowdown)?;
        refuse_greatest_float_in_layer(slowdown)?;
        // One chunk of a true slowdown may be all swamp, so chunks are judged together.
        if self.friction.is_some() || grid.is_a_chunk() || !(grid.is_map() || slowdown.is_map()) {
            return Ok(());
        }
        range_of_codes(&slowdown.grid).map_or(Ok(()), |range| refuse_codes(&slowdown.name, range))
    }

    fn meaning_of(&self, slowdown: &Raster) -> RunResult<LayerMeaning> {
        if let (None, Some((cell, value))) = (&self.friction, first_negative(&slowdown.grid)) {
            let cause = format!("cell {cell} holds {}, but a slowdown must not be negative", plain(value));
            return Err(RunError::about(slowdown, cause));
        }
        let resampling = if self.friction.is_some() { Resampling::Nearest } else { Resampling::Bilinear };
        Ok(LayerMeaning { resampling, uncovered: "NoData, and so barriers" })
    }

    fn settle(&mut self, inputs: &mut Inputs, diagnostics: &dyn Diagnostics) -> RunResult {
        if self.walk {
            self.settle_model(inputs, diagnostics)?;
            inputs.refuse_boolean_heights()?;
            inputs.take_as_heights(diagnostics)?;
            inputs.measure(diagnostics)?;
            self.height_unit = Some(inputs.unit_of_heights(self.height_unit)?);
        } else {
            self.refuse_boolean_friction(&inputs.raster)?;
            refuse_greatest_float(&inputs.raster)?;
            if self.friction.is_none() {
                inputs.raster.hide_empty_tiles();
            }
            inputs.measure(diagnostics)?;
        }
        inputs.settle_ledges(&self.climbing)?;
        inputs.read_links(&self.linking, diagnostics)?;
        self.settle_moves(inputs, diagnostics)?;
        self.check_directions(inputs)?;
        inputs.measure_for(&self.clearing, diagnostics)?;
        self.reclass(inputs.layer_or_grid(SLOWDOWN), diagnostics)?;
        inputs.burn(&self.burn, self.walk.then_some(SLOWDOWN), diagnostics)
    }

    fn semantics(&self, inputs: &Inputs) -> Semantics {
        let contents = if self.walk { Contents::Heights } else { Contents::Friction };
        let quantity = match self.unit() {
            Some(WalkUnit::Seconds) => "Walking time",
            Some(WalkUnit::JoulesPerKilogram) => "Energy, in J/kg",
            Some(WalkUnit::FlatMetres) => "Cost, in metres on the flat",
            _ => "Cost",
        };
        Semantics {
            moves: Some(self.moves(inputs)),
            wraps: self.wrap.on(&inputs.raster),
            is_reversed: self.reverse,
            has_length: true,
            has_heights: self.walk,
            height_unit: self.height_unit,
            unit: self.unit().and_then(name_of),
            slopes: self.model.as_ref().and_then(Model::rows_of_its_file),
            classes: match &self.friction {
                Some(FrictionSource::Classes(all)) => Some(all.clone()),
                _ => None,
            },
            ..Semantics::new(contents, Measure::Total, quantity)
        }
    }

    fn engine<'i>(&'i self, inputs: &'i Inputs) -> EngineRule<'i> {
        Box::new(self.rule(inputs).avoid(inputs.avoid.clone()))
    }

    fn in_chunks<'i>(&'i self, inputs: &'i Inputs) -> Option<ChunkRule<'i>> {
        Some(ChunkRule::Cost(self.rule(inputs)))
    }

    fn hint(&self, inputs: &Inputs, answer: &Answer, diagnostics: &dyn Diagnostics) {
        let value = answer.route.as_ref().and_then(Route::value);
        if value.zip(inputs.max()).is_some_and(|(value, max)| value > max) {
            let note =
                message!("{} limits the field, which reaches the goal; the line costs more", option("max"));
            diagnostics.note(note);
        }
    }

    fn advice_on(&self, inputs: &Inputs, error: &Error) -> Option<Message> {
        let Error::Unusable { obstacle: Obstacle::NoUsableCell, place, .. } = error else { return None };
        if !self.walk || inputs.raster.is_a_chunk() {
            return None;
        }
        // An option is blamed only if the place would do without it. A walk to where it starts needs no search.
        let is_usable = |rule: Cost| {
            let stay = Query::new(place.clone()).to(place.clone()).no_route(true);
            let rule = rule.moves(Moves::Eight).max_slope(90.0).avoid(inputs.avoid.clone());
            rule.prepare_on(inputs.journey.threads).and_then(|rule| rule.solve(&stay)).is_ok()
        };
        if is_usable(self.rule(inputs)) {
            return Some(message!("; no walk stands on a face that is steeper than {}", option("max_slope")));
        }
        (inputs.layer(SLOWDOWN).is_some() && is_usable(self.unslowed(inputs)))
            .then(|| message!("; the barriers of {} or {} close it", option(SLOWDOWN), option("burn")))
    }

    fn result(&self, value: f64) -> String {
        match self.unit() {
            Some(WalkUnit::Seconds) => format!("A walk of {}", duration(value)),
            Some(WalkUnit::JoulesPerKilogram) => format!("A walk of {} J/kg", roughly(value)),
            Some(WalkUnit::FlatMetres) => format!("Cost {} (metres on the flat)", roughly(value)),
            _ => format!("Cost {}", rounded(value)),
        }
    }

    fn terms(&self, needs: Option<Needs>) -> String {
        match needs {
            Some(Needs::MaxSlope { .. }) => format!(" on slopes of at most {}", self.max_slope()),
            _ => String::new(),
        }
    }

    fn reason(&self, needs: Needs) -> Option<Message> {
        match needs {
            Needs::MaxSlope { degrees, .. } => {
                Some(message!("With {} there is one.", option("max_slope").word(format!("{degrees}deg"))))
            }
            Needs::WiderModel { .. } => Some(self.model.as_ref()?.why_no_route().into()),
            _ => None,
        }
    }
}

fn name_of(unit: WalkUnit) -> Option<&'static str> {
    match unit {
        WalkUnit::Seconds => Some("seconds"),
        WalkUnit::JoulesPerKilogram => Some("J/kg"),
        WalkUnit::FlatMetres => Some("metres on the flat"),
        _ => None,
    }
}

enum FrictionSource {
    /// A list, or the path of a table.
    Text(String),
    Classes(Vec<(f64, f64)>),
}

impl FromValue for FrictionSource {
    const KIND: Kind = Kind::Classes;

    fn from_value(value: Value) -> Result<Self, Message> {
        let Value::Classes(classes) = value else { return value.into_text().map(Self::Text) };
        Ok(Self::Classes(classes))
    }
}
