//! A raster made ready for a rule.

use gridford::internal::chunk::ChunkRule;
use gridford::internal::spacing;
use gridford::{Cost, Error, Flood, Jump, Moves, Obstacle, Places, Reach, Rule, Teleport};

use super::bed::ready_bed;
use super::ground::check_usual_ground;
use super::measuring::{measure, unit_of_heights};
use super::slips::note_bare_numbers;
use super::values::ready_values;
use super::{
    CostSettings, Failure, FloodSettings, Gap, JumpSettings, Notice, Settings, Slope, Water, budget, plain,
};
use crate::tables::friction::read_friction;
use crate::{HeightUnit, Raster};

pub struct Scene<'g> {
    pub raster: Raster<'g>,
    pub settings: Settings,
    pub(crate) water: Option<Water>,
    /// A walk's slowdown, or the times at which cells flood.
    pub(super) second: Option<Raster<'g>>,
    pub(super) height_unit: HeightUnit,
}

impl<'g> Scene<'g> {
    /// Measures the cells and maps the classes, as far as the settings need it.
    pub fn new(
        raster: Raster<'g>,
        settings: Settings,
        second: Option<Raster<'g>>,
        tell: &mut dyn FnMut(Notice),
    ) -> Result<Self, Failure> {
        settings.check(second.is_some())?;
        budget::admit(&raster, &settings)?;
        let (mut raster, mut second) = (raster, second);
        ready_values(&mut raster, second.as_ref(), &settings, tell)?;
        let (mut height_unit, mut water) = (HeightUnit::Metre, None);
        match &settings {
            Settings::Jump(jump) => {
                if jump.ground.is_none() {
                    check_usual_ground(&raster)?;
                }
                if let Gap::Distance(_) = jump.gap {
                    measure(&mut raster, tell)?;
                }
            }
            Settings::Teleport(_) | Settings::Flood(_) => {}
            Settings::Tide(tide) => {
                height_unit = ready_bed(&mut raster, tide, tell)?;
                water = Water::new(&tide.table, height_unit, tell)?;
            }
            Settings::Cost(cost) => {
                measure(&mut raster, tell)?;
                if cost.walk {
                    height_unit = unit_of_heights(&raster, cost.height_unit)?;
                }
                if let Some(friction) = &cost.friction {
                    reclass(second.as_mut().unwrap_or(&mut raster), friction, tell)?;
                }
            }
        }
        // A snap needs lengths under any rule. If they are in doubt, `check_snaps` says so once one is made.
        if raster.is_map() && spacing(&raster.grid).is_none() {
            raster.measure().ok();
        }
        note_bare_numbers(&raster, &settings, tell);
        let scene = Self { raster, settings, water, second, height_unit };
        scene.check_datums()?;
        Ok(scene)
    }

    pub fn rule(&self, avoid: Places) -> Result<Box<dyn Rule + Sync + '_>, Error> {
        let grid = &self.raster.grid;
        Ok(match &self.settings {
            Settings::Jump(jump) => Box::new(self.jump(jump).avoid(avoid)),
            Settings::Teleport(leads) => Box::new(Teleport::new(grid).leads(*leads).avoid(avoid)),
            Settings::Tide(tide) => match self.passage(&avoid, |water| water.depart) {
                Some((passage, _)) => Box::new(passage),
                None => Box::new(self.tide(tide).avoid(avoid)),
            },
            Settings::Flood(flood) => Box::new(self.flood(flood).avoid(avoid)),
            Settings::Cost(cost) => Box::new(self.cost(cost).avoid(avoid)),
        })
    }

    /// `None` if the rule cannot run in chunks.
    pub fn chunk_rule(&self) -> Option<ChunkRule<'_>> {
        match &self.settings {
            Settings::Jump(jump) => Some(ChunkRule::Jump(self.jump(jump))),
            Settings::Flood(flood) => Some(ChunkRule::Flood(self.flood(flood))),
            Settings::Cost(cost) => Some(ChunkRule::Cost(self.cost(cost))),
            Settings::Teleport(_) | Settings::Tide(_) => None,
        }
    }

    fn jump(&self, jump: &JumpSettings) -> Jump<'_> {
        let rule =
            jump.ground.iter().cloned().fold(Jump::new(&self.raster.grid).moves(self.moves()), Jump::ground);
        match jump.gap {
            Gap::Cells(gap) => rule.gap(gap).reach(jump.reach.unwrap_or(Reach::Diamond)),
            Gap::Distance(gap) => rule.gap_metres(gap.in_units_of(1.0)),
        }
    }

    fn flood(&self, flood: &FloodSettings) -> Flood<'_> {
        Flood::new(&self.raster.grid)
            .moves(self.moves())
            .ridge(flood.ridge)
            .wrap(self.settings.wraps(&self.raster))
    }

    fn cost(&self, cost: &CostSettings) -> Cost<'_> {
        let rule = Cost::new(&self.raster.grid)
            .moves(cost.moves)
            .corners(self.settings.corners(&self.raster))
            .wrap(self.settings.wraps(&self.raster))
            .walk(cost.walk)
            .height_unit_metres(self.height_unit.metres())
            .max_slope(cost.max_slope.unwrap_or(Slope::USUAL).degrees())
            .reverse(cost.reverse)
            .heuristic(!cost.no_heuristic);
        self.second.iter().fold(rule, |rule, slowdown| rule.slowdown(&slowdown.grid))
    }

    pub(super) fn moves(&self) -> Moves {
        self.settings.moves(&self.raster).unwrap_or(Moves::Four)
    }

    /// An error of [`Scene::rule`], in users' words.
    pub fn failure(&self, error: Error) -> Failure {
        match (error, &self.second) {
            (Error::BadValue { option: Some(_), cell, value, need, .. }, Some(second)) => {
                Failure::new(format!("{}: cell {cell} holds {}, but {need}", second.name, plain(value)))
            }
            (error @ Error::Unusable { obstacle: Obstacle::NoUsableCell, .. }, _)
                if matches!(self.settings, Settings::Cost(CostSettings { walk: true, .. })) =>
            {
                let Failure { cause, message } = Failure::on(&self.raster, error);
                Failure {
                    cause,
                    message: message + "; no walk stands on a face that is steeper than --max-slope",
                }
            }
            (error, _) => Failure::on(&self.raster, error),
        }
    }
}

fn reclass(classes: &mut Raster, friction: &str, tell: &mut dyn FnMut(Notice)) -> Result<(), Failure> {
    let friction = read_friction(friction, classes.encoding)?;
    friction.notes.into_iter().map(Notice::Note).for_each(tell);
    let frictions = classes.grid.reclassed(&friction.classes);
    classes.grid = frictions.map_err(|error| Failure::of_engine(error, &classes.name))?;
    Ok(())
}
