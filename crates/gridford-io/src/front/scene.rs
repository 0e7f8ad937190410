//! A raster made ready for a rule.

use gridford::{Cell, Corners, Cost, Error, Flood, Jump, Place, Places, Reach, Rule, Teleport, Tide};

use super::snaps::advice_for;
use super::{CostSettings, Failure, Gap, Settings, TideSettings, budget, plain};
use crate::{Format, HeightUnit, Measured, Raster, read_friction};

/// What the user should be told.
pub enum Notice {
    Note(String),
    /// The answer may be wrong.
    Warning(String),
}

pub struct Scene<'g> {
    pub raster: Raster<'g>,
    pub settings: Settings,
    slowdown: Option<Raster<'g>>,
    /// The metres in one unit of the raster's heights.
    height_unit: f64,
}

impl<'g> Scene<'g> {
    /// Measures the cells and maps the classes, as far as the settings need it.
    pub fn new(
        raster: Raster<'g>,
        settings: Settings,
        slowdown: Option<Raster<'g>>,
        tell: &mut dyn FnMut(Notice),
    ) -> Result<Self, Failure> {
        settings.check(slowdown.is_some())?;
        budget::admit(&raster, &settings)?;
        let (mut raster, mut slowdown) = (raster, slowdown);
        let mut height_unit = 1.0;
        match &settings {
            Settings::Jump(jump) if matches!(jump.gap, Gap::Distance(_)) => measure_gaps(&mut raster, tell)?,
            Settings::Jump(_) | Settings::Teleport(_) => {}
            Settings::Tide(tide) => height_unit = measure_water(&mut raster, tide, tell)?,
            Settings::Flood(flood) => hint_at_wrap(&raster, flood.wrap, tell),
            Settings::Cost(cost) => {
                let measured = measure(&mut raster, tell)?;
                hint_at_wrap(&raster, cost.wrap, tell);
                if cost.walk {
                    warn_of_pits(&raster, tell);
                    height_unit = measure_heights(&raster, &measured, cost.height_unit, tell);
                }
                if let Some(friction) = &cost.friction {
                    reclass(slowdown.as_mut().unwrap_or(&mut raster), friction, tell)?;
                }
            }
        }
        Ok(Self { raster, settings, slowdown, height_unit })
    }

    pub fn rule(&self, avoid: Places) -> Box<dyn Rule + Sync + '_> {
        let grid = &self.raster.grid;
        match &self.settings {
            Settings::Jump(jump) => {
                let rule = jump
                    .ground
                    .iter()
                    .cloned()
                    .fold(Jump::new(grid).moves(jump.moves).avoid(avoid), Jump::ground);
                Box::new(match jump.gap {
                    Gap::Cells(gap) => rule.gap(gap).reach(jump.reach.unwrap_or(Reach::Diamond)),
                    Gap::Distance(gap) => rule.gap_metres(gap.in_units_of(1.0)),
                })
            }
            Settings::Teleport(leads) => Box::new(Teleport::new(grid).leads(*leads).avoid(avoid)),
            Settings::Tide(tide) => Box::new(self.tide(tide).avoid(avoid)),
            Settings::Flood(flood) => {
                Box::new(Flood::new(grid).moves(flood.moves).ridge(flood.ridge).wrap(flood.wrap).avoid(avoid))
            }
            Settings::Cost(cost) => Box::new(self.cost(cost).avoid(avoid)),
        }
    }

    fn tide(&self, tide: &TideSettings) -> Tide<'_> {
        let rule = Tide::new(&self.raster.grid)
            .level(tide.level.in_units_of(self.height_unit))
            .rise(tide.rise().in_units_of(self.height_unit))
            .draft(tide.draft().in_units_of(self.height_unit))
            .on_foot(tide.on_foot)
            .wade(tide.wade().in_units_of(self.height_unit))
            .moves(tide.moves)
            .corners(self.corners(tide.corners))
            .heuristic(!tide.no_heuristic);
        tide.speed.iter().fold(rule, |rule, speed| rule.speed(speed.per_second()))
    }

    fn cost(&self, cost: &CostSettings) -> Cost<'_> {
        let rule = Cost::new(&self.raster.grid)
            .moves(cost.moves)
            .corners(self.corners(cost.corners))
            .wrap(cost.wrap)
            .walk(cost.walk)
            .height_unit(self.height_unit)
            .reverse(cost.reverse)
            .heuristic(!cost.no_heuristic);
        self.slowdown.iter().fold(rule, |rule, slowdown| rule.slowdown(&slowdown.grid))
    }

    fn corners(&self, told: Option<Corners>) -> Corners {
        told.unwrap_or(if self.raster.format == Format::MovingAi { Corners::Both } else { Corners::One })
    }

    /// Where a journey starts unless the user says.
    pub fn usual_starts(&self) -> Places {
        marked_or(&self.raster.starts, Place::TopLeft)
    }

    pub fn usual_goals(&self) -> Places {
        marked_or(&self.raster.goals, Place::BottomRight)
    }

    /// An error of [`Scene::rule`], in users' words.
    pub fn failure(&self, error: Error) -> Failure {
        match (error, &self.slowdown) {
            (Error::BadValue { option: Some(_), cell, value, need, .. }, Some(slowdown)) => {
                Failure::new(format!("{}: cell {cell} holds {}, but {need}", slowdown.name, plain(value)))
            }
            (error, _) => {
                let advice = match &error {
                    Error::Unusable { place, .. } => advice_for(place, &self.raster.grid),
                    _ => None,
                };
                Failure::with_slip(error, &self.raster.name, advice)
            }
        }
    }
}

fn marked_or(marks: &[Cell], corner: Place) -> Places {
    if marks.is_empty() { corner.into() } else { marks.into() }
}

fn measure(raster: &mut Raster, tell: &mut dyn FnMut(Notice)) -> Result<Measured, Failure> {
    let mut measured = raster.measure()?;
    measured
        .notes
        .drain(..)
        .map(Notice::Note)
        .chain(measured.warnings.drain(..).map(Notice::Warning))
        .for_each(tell);
    Ok(measured)
}

fn measure_gaps(raster: &mut Raster, tell: &mut dyn FnMut(Notice)) -> Result<(), Failure> {
    if measure(raster, tell)?.on_globe
        && let Some((width, height)) = raster.grid.cell_size()
    {
        let size = format!("{width:.2} by {height:.2} m");
        tell(Notice::Note(format!(
            "{}: gaps are measured with the cells of its middle row, {size}",
            raster.name
        )));
    }
    Ok(())
}

/// Returns the metres in one unit of height.
fn measure_water(
    raster: &mut Raster,
    tide: &TideSettings,
    tell: &mut dyn FnMut(Notice),
) -> Result<f64, Failure> {
    let measured = match tide.speed {
        Some(_) => measure(raster, tell)?,
        // Lengths do not matter here, but coordinates in feet cast doubt on the heights.
        None if tide.has_units() => raster.measure().unwrap_or_default(),
        None => Measured::default(),
    };
    if let Some(speed) = tide.speed.filter(|speed| speed.unit.is_some() && raster.grid.cell_size().is_none())
    {
        return Err(Failure::no_cell_size(&format!("a speed of {speed}"), &raster.name));
    }
    if tide.speed.is_some_and(|speed| speed.unit.is_some())
        && tide.rise().seconds.is_none()
        && tide.rise().number != 0.0
    {
        let doubt = format!(
            "a rise of {} is taken per second; for another unit, write it as in --rise 0.3m/h",
            tide.rise()
        );
        tell(Notice::Warning(doubt));
    }
    Ok(if tide.has_units() { measure_heights(raster, &measured, tide.height_unit, tell) } else { 1.0 })
}

/// Returns the metres in one unit of height.
fn measure_heights(
    raster: &Raster,
    measured: &Measured,
    told: Option<HeightUnit>,
    tell: &mut dyn FnMut(Notice),
) -> f64 {
    let unit = told.or(raster.height_unit);
    if unit.is_none() && measured.in_feet {
        let doubt = "its coordinates are in feet, but its heights are taken as metres";
        tell(Notice::Warning(format!("{}: {doubt}; --height-unit says which they are", raster.name)));
    }
    unit.map_or(1.0, HeightUnit::metres)
}

/// On a walk, NoData that is not declared would be a pit that takes for ever to climb out of.
fn warn_of_pits(raster: &Raster, tell: &mut dyn FnMut(Notice)) {
    let is_a_mark = |height: &f64| [-9999.0, -32767.0, -32768.0].contains(height) || *height <= -99999.0;
    if let Some(mark) = raster.grid.summary().min.filter(is_a_mark).map(plain) {
        let doubt = format!("it has heights of {mark}; if those mark missing cells, give --nodata {mark}");
        tell(Notice::Warning(format!("{}: {doubt}", raster.name)));
    }
}

fn hint_at_wrap(raster: &Raster, wraps: bool, tell: &mut dyn FnMut(Notice)) {
    if !wraps && raster.spans_the_globe() {
        tell(Notice::Note(format!("{}: it spans 360°; --wrap joins its left and right sides", raster.name)));
    }
}

fn reclass(classes: &mut Raster, friction: &str, tell: &mut dyn FnMut(Notice)) -> Result<(), Failure> {
    let friction = read_friction(friction)?;
    friction.notes.into_iter().map(Notice::Note).for_each(tell);
    let frictions = classes.grid.reclassed(&friction.classes);
    classes.grid = frictions.map_err(|error| Failure::of_engine(error, &classes.name))?;
    Ok(())
}
