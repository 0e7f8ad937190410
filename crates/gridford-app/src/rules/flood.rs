//! The rule `flood`: the lowest pass.

use gridford::{Field, Flood};
use gridford_io::internal::located;

use super::prelude::*;

pub const ENTRY: RuleEntry = RuleEntry {
    name: "flood",
    about: "The lowest pass: the least water level that joins two places",
    examples: &[
        "dem.tif --from 0,0 --to 300,400 --picture pass.png",
        "dem.tif --from edge --moves 8 --field filled.tif",
        "harbour.tif --from left --max 2 --depth flooded.tif",
        "dem.tif --ridge --moves 8 --from 297,219 --to 200,169",
    ],
    common: &["ridge", "max", "depth", "moves"],
    settings: || Box::new(FloodSettings::default()),
};

options! {
    struct FloodSettings in Rule {
        /// Keep the lowest cell as high as possible; between two summits, the pass is their key col
        ridge: bool,
        /// The neighbours of a cell [default: 4; on a map, 8 with --ridge, or from edge with no --max]
        moves: Option<Moves> as "N",
        wrap: Wrap,
        nearest: Nearest,
        /// Raise the water from the starts to the level --max, and write its depth to a file like --field's
        #[option(gives = Some(Output::Depth), requires = &["max"], excludes = &["pairs", "ridge"])]
        depth: Option<Destination>,
    }
}

impl FloodSettings {
    /// Water drains through diagonals, as hydrology has it. But a diagonal dike must hold a flood back.
    fn moves(&self, inputs: &Inputs) -> Moves {
        let is_edge = |start: &GivenPlace| matches!(start, GivenPlace::Place(Place::Edge));
        let has_a_level = inputs.max().is_some() || inputs.journey.levels.is_some();
        let fills_depressions = !has_a_level && inputs.journey.start.iter().any(is_edge);
        self.moves.unwrap_or(if self.ridge || fills_depressions { inputs.usual_moves() } else { Moves::Four })
    }

    fn rule<'i>(&self, inputs: &'i Inputs) -> Flood<'i> {
        let raster = &inputs.raster;
        Flood::new(&raster.grid).moves(self.moves(inputs)).ridge(self.ridge).wrap(self.wrap.on(raster))
    }
}

impl RuleSettings for FloodSettings {
    fn is_in_heights(&self) -> bool {
        true
    }

    fn bytes(&self) -> Bytes {
        Bytes { search: 12, field: 4, kept: 0, proof: 1 }
    }

    fn settle(&mut self, inputs: &mut Inputs, diagnostics: &dyn Diagnostics) -> RunResult {
        match inputs.raster.is_map() {
            true => inputs.take_as_heights(diagnostics)?,
            // On a plain grid, a flood compares numbers that may be of any kind.
            false => inputs.raster.count_upwards()?,
        }
        inputs.settle_heights()
    }

    fn semantics(&self, inputs: &Inputs) -> Semantics {
        let quantity = match self.ridge {
            true => "Lowest height on the best way there",
            false => "Lowest water level that joins a cell to the start",
        };
        Semantics {
            moves: Some(self.moves(inputs)),
            wraps: self.wrap.on(&inputs.raster),
            has_heights: true,
            ..Semantics::new(Contents::Heights, Measure::Height, quantity)
        }
    }

    fn engine<'i>(&'i self, inputs: &'i Inputs) -> EngineRule<'i> {
        Box::new(self.rule(inputs).avoid(inputs.avoid.clone()))
    }

    fn in_chunks<'i>(&'i self, inputs: &'i Inputs) -> Option<ChunkRule<'i>> {
        Some(ChunkRule::Flood(self.rule(inputs)))
    }

    fn hint(&self, inputs: &Inputs, answer: &Answer, diagnostics: &dyn Diagnostics) {
        if let Some(route) = &answer.route {
            diagnostics.notes(doubt_of_pass(&inputs.raster, self.ridge, route));
        } else if answer.field.as_ref().or(answer.depth.as_ref()).is_some_and(is_empty) {
            let warning = message!("every start lies above {}, so the water reaches no cell", option("max"));
            diagnostics.warn(warning);
        }
    }

    fn result(&self, value: f64) -> String {
        format!("{} {}", if self.ridge { "No lower than" } else { "Level" }, plain(value))
    }
}

fn is_empty(map: &Field) -> bool {
    cells_of(map.rows(), map.cols()).all(|cell| map.get(cell).is_none())
}

/// A pass that is only one of the route's own ends, on a map of the real world.
fn doubt_of_pass(raster: &Raster, ridge: bool, route: &Route) -> Option<Message> {
    let &[start, .., goal] = route.cells() else { return None };
    let grid = raster.has_system().then_some(&raster.grid)?;
    let mut ends =
        [("start", start), ("goal", goal)].into_iter().filter(|end| grid.get(end.1) == route.value());
    Some(if ridge {
        let (role, summit) = ends.find_map(|(role, end)| Some((role, summit_above(grid, end)?)))?;
        message!(
            "the {role} is the lowest cell of the route and no summit, so the pass is no key col; \
             uphill of it is a summit of {} at {}",
            plain(grid.get(summit)?),
            located(raster, summit)
        )
    } else {
        let (role, _) = ends.next().filter(|_| is_at_a_summit(grid, start) && is_at_a_summit(grid, goal))?;
        let ridge = option("ridge").on();
        message!("both ends are at summits, so the pass is only the {role}; {} finds their key col", ridge)
    })
}

/// The cells around one, with their heights.
fn around<'g>(grid: &'g Grid, Cell { row, col }: Cell) -> impl Iterator<Item = (Cell, f64)> + 'g {
    let near = |index: usize| index.saturating_sub(1)..=index + 1;
    let block = near(row).flat_map(move |row| near(col).map(move |col| Cell { row, col }));
    block.filter(move |&cell| cell != Cell { row, col }).filter_map(|cell| Some((cell, grid.get(cell)?)))
}

/// A summit's published place is often a cell away from the grid's.
fn is_at_a_summit(grid: &Grid, cell: Cell) -> bool {
    let is_summit =
        |cell| around(grid, cell).filter(|&(_, height)| Some(height) < grid.get(cell)).count() == 8;
    is_summit(cell) || around(grid, cell).any(|(beside, _)| is_summit(beside))
}

/// Where one ends by stepping to the highest neighbour for as long as that is higher. `None` if none is.
fn summit_above(grid: &Grid, cell: Cell) -> Option<Cell> {
    let higher = |&cell: &Cell| {
        let (next, height) = around(grid, cell).max_by(|a, b| a.1.total_cmp(&b.1))?;
        (Some(height) > grid.get(cell)).then_some(next)
    };
    std::iter::successors(higher(&cell), higher).last()
}
