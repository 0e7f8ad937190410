//! The rule `jump`: the fewest jumps over gaps.

use gridford::internal::{extremes, first_negative};
use gridford::{Ground, Jump, Reach};

use super::prelude::*;

pub const ENTRY: RuleEntry = RuleEntry {
    name: "jump",
    about: "The fewest jumps over gaps",
    examples: &[
        "level.txt --gap 2 --picture level.png",
        "forest.tif --ground 41,42,43 --gap 100m --from 72,45 --field reach.tif",
        "forest.tif --ground 41,42,43 --gap 100m --patches patches.gpkg",
    ],
    common: &["gap", "ground", "walls", "patches"],
    settings: || Box::new(JumpSettings::default()),
};

options! {
    struct JumpSettings in Rule {
        /// How many cells a straight jump clears, or a distance between two cells' nearest edges, such as 150m
        /// [default: 1]
        gap: Gap as "GAP" = Gap::Cells(1),
        /// The shape of a jump's range, for a gap in cells [default: diamond]
        reach: Option<Reach> as "SHAPE",
        /// The values that are ground, as in 41,42,43 or '>=0.5' [default: all but 0]
        ground: Option<Ground> as "VALUES",
        /// The neighbours that can be walked to [default: 4; 8 on a map]
        moves: Option<Moves> as "N",
        /// Cells that no jump passes over, and no diagonal step squeezes between. May be repeated
        walls: Vec<GivenPlace>,
        climbing: Climbing,
        linking: Linking,
        clearing: Clearing,
        nearest: Nearest,
        /// Write each connected patch of ground to a .gpkg, .geojson or .csv file, with its area, the group that jumps
        /// join it to, and whether its loss would split that. It needs no start
        #[option(gives = Some(Output::Patches), excludes = &["pairs"])]
        patches: Option<Destination>,
        /// Write the shortest jump between each two patches that are in reach of each other, likewise
        #[option(gives = Some(Output::Gaps), excludes = &["pairs"])]
        gaps: Option<Destination>,
    }
}

/// On finer cells, a gap in cells is not far from the same number of metres.
const COARSE_METRES: f64 = 2.0;

impl JumpSettings {
    fn moves(&self, inputs: &Inputs) -> Moves {
        self.moves.unwrap_or(inputs.usual_moves())
    }

    fn rule<'i>(&self, inputs: &'i Inputs) -> Jump<'i> {
        let rule =
            Jump::new(&inputs.raster.grid).moves(self.moves(inputs)).clearance(self.clearing.distance());
        let rule = self.ground.iter().cloned().fold(rule, Jump::ground);
        let rule = inputs.heights_and_limits().into_iter().fold(
            rule.walls(soft::copy(&inputs.fixtures.walls)).links(inputs.links()),
            |rule, (heights, [climb, drop])| rule.heights(heights).climb(climb).drop(drop),
        );
        match self.gap {
            Gap::Cells(gap) => rule.gap(gap).reach(self.reach.unwrap_or(Reach::Diamond)),
            Gap::Distance(gap) => rule.gap_metres(gap.in_units_of(1.0)),
        }
    }
}

impl RuleSettings for JumpSettings {
    fn check(&self, given: &Manifest) -> Result<(), Message> {
        self.climbing.check(given)?;
        if let Some((areas, rival)) =
            given.first_of(&["patches", "gaps"]).zip(given.first_of(&["heights", "links"]))
        {
            return Err(message!("{} is for jumps that go both ways, so it takes no {}", areas, rival));
        }
        let (Gap::Distance(gap), Some(_)) = (self.gap, self.reach) else { return Ok(()) };
        Err(message!("a gap of {gap} is a distance in any direction, so it takes no {}", option("reach")))
    }

    fn bytes(&self) -> Bytes {
        Bytes { search: 9, field: 4, kept: 0, proof: 5 }
    }

    fn settle(&mut self, inputs: &mut Inputs, diagnostics: &dyn Diagnostics) -> RunResult {
        refuse_greatest_float(&inputs.raster)?;
        if self.ground.is_none() {
            check_usual_ground(&inputs.raster)?;
        }
        match (self.gap, self.reach) {
            (Gap::Distance(_), _) => inputs.measure(diagnostics)?,
            (Gap::Cells(gap), None) => diagnostics.notes(doubt_of_unit(&inputs.raster, gap)),
            (Gap::Cells(_), Some(_)) => {}
        }
        let walls = inputs.find_closed(&self.walls, diagnostics)?;
        inputs.fixtures.walls.soft_extend(walls);
        if let Some(areas) = inputs.manifest.first_of(&["patches", "gaps"]) {
            inputs.refuse_portals(areas)?;
        }
        inputs.settle_ledges(&self.climbing)?;
        inputs.read_links(&self.linking, diagnostics)?;
        inputs.measure_for(&self.clearing, diagnostics)
    }

    fn semantics(&self, inputs: &Inputs) -> Semantics {
        Semantics {
            moves: Some(self.moves(inputs)),
            ..Semantics::new(Contents::Ground(self.ground.clone()), Measure::Leaps("jump"), "Jumps")
        }
    }

    fn engine<'i>(&'i self, inputs: &'i Inputs) -> EngineRule<'i> {
        Box::new(self.rule(inputs).avoid(inputs.avoid.clone()))
    }

    fn in_chunks<'i>(&'i self, inputs: &'i Inputs) -> Option<ChunkRule<'i>> {
        Some(ChunkRule::Jump(self.rule(inputs)))
    }

    fn hint(&self, inputs: &Inputs, _: &Answer, diagnostics: &dyn Diagnostics) {
        if let Some(Ground::Among(classes)) = &self.ground {
            diagnostics.notes(doubt_of_classes(&inputs.raster, classes));
        }
    }

    fn result(&self, value: f64) -> String {
        counted(value as usize, "jump")
    }

    fn details(&self, route: &Route) -> String {
        let (values, links) = (route.values(), route.by_link());
        let costs = || links.iter().map(|&at| (values[at + 1] - values[at]) as usize);
        let free = values.windows(2).filter(|step| step[0] == step[1]).count();
        let walking = counted(free - costs().filter(|&cost| cost == 0).count(), "step");
        let by_links = match (links.len(), costs().sum()) {
            (0, _) => String::new(),
            (count, 0) => format!(" and {}", counted(count, "free link")),
            (count, cost) => format!(" and {}, counted as {}", counted(count, "link"), counted(cost, "jump")),
        };
        format!(", with {walking} of walking{by_links}")
    }

    fn terms(&self, _: Option<Needs>) -> String {
        format!(" with a gap of {}", self.gap)
    }

    fn reason(&self, needs: Needs) -> Option<Message> {
        let (gap, jumps) = match needs {
            Needs::Gap { gap, jumps, .. } => (gap.to_string(), jumps),
            // Rounded up, so that the gap shown will do. What is left over from binary fractions is not.
            Needs::GapMetres { metres, jumps, .. } => {
                (format!("{} m", (metres * (1.0 - 1e-10) * 100.0).ceil() / 100.0), jumps)
            }
            _ => return None,
        };
        Some(message!("A gap of {gap} would do it, in {}.", counted(jumps, "jump")))
    }
}

/// Refuses to take every value but 0 for ground, where the grid hardly means that.
fn check_usual_ground(raster: &Raster) -> RunResult {
    if let Some((cell, value)) = first_negative(&raster.grid) {
        // A chunk's cells are not numbered as the user's are.
        let holder = if raster.is_a_chunk() { "a cell".into() } else { format!("cell {cell}") };
        let [above, from, except] = [">0", ">=0", "!=0"].map(|test| option("ground").word(test));
        let doubt = format!("{holder} holds {}, which may be ground or a gap", plain(value));
        let cause = message!("{doubt}; say which values are ground, as in {}, {} or {}", above, from, except);
        return Err(RunError::about(raster, cause));
    }
    // A chunk may well have no gap.
    let range = (!raster.is_a_chunk() && raster.has_system()).then(|| extremes(&raster.grid)).flatten();
    range.map_or(Ok(()), |range| check_classes(raster, range))
}

/// A map with several values and no 0 holds classes, of which few are ground. One value beside NoData is a mask.
pub fn check_classes(raster: &Raster, (least, greatest): (f64, f64)) -> RunResult {
    if least <= 0.0 || least >= greatest {
        return Ok(());
    }
    let (one, all) = (option("ground").number(greatest), option("ground").word(">0"));
    let range = format!("its values run from {} to {}", plain(least), plain(greatest));
    let cause = message!("{range}, so no cell is a gap of 0; say which are ground, as in {} or {}", one, all);
    Err(RunError::about(raster, cause))
}

/// A gap in cells on a map of the real world, where a unit may have been forgotten.
fn doubt_of_unit(raster: &Raster, gap: usize) -> Option<Message> {
    let width = raster.has_system().then(|| raster.cell_width())??;
    let metres = (width * gap as f64).round();
    // As metres, a number below the width of a cell would clear nothing, so that one is meant as cells.
    (COARSE_METRES..=gap as f64).contains(&width).then(|| {
        let in_metres = option("gap").word(format!("{gap}m"));
        message!("a gap of {gap} counts cells, so it is about {metres} m; for metres, write {}", in_metres)
    })
}

/// Classes that were mistyped, on a map of the real world.
fn doubt_of_classes(raster: &Raster, classes: &[f64]) -> Option<Message> {
    let grid = raster.has_system().then_some(&raster.grid)?;
    // A class on a grid of `f32` is matched as that type holds it, so the rule is asked.
    let occurs = |&class: &f64| {
        let rule = Jump::new(grid).ground(Ground::Among(vec![class]));
        cells_of(grid.rows(), grid.cols()).any(|cell| rule.is_ground(cell))
    };
    let absent = classes.iter().find(|class| !occurs(class))?;
    Some(message!("{} lists {}, which no cell holds", option("ground"), plain(*absent)))
}
