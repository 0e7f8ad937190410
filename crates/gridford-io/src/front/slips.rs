//! Requests that are valid, but that were probably meant otherwise.

use gridford::{Answer, Cell, Field, Grid, Ground, Jump, Route};

use super::{FloodSettings, Gap, JumpSettings, Notice, Scene, Settings, has_system, plain};
use crate::Raster;
use crate::vector::located;

/// On finer cells, a gap in cells is not far from the same number of metres.
const COARSE_METRES: f64 = 2.0;

impl Scene<'_> {
    /// For an answer that is right, but hardly what was wanted.
    pub fn tell_of_slips(&self, answer: &Answer, tell: &mut dyn FnMut(Notice)) {
        if let Settings::Jump(jump) = &self.settings {
            doubt_of_ground(&self.raster, jump).map(Notice::Note).into_iter().for_each(&mut *tell);
        }
        let Settings::Flood(FloodSettings { ridge, .. }) = self.settings else { return };
        match (&answer.route, answer.field.as_ref().or(answer.depth.as_ref())) {
            (Some(route), _) => {
                doubt_of_pass(&self.raster, ridge, route).map(Notice::Note).into_iter().for_each(tell)
            }
            (None, Some(map)) if is_empty(map) => {
                tell(Notice::Warning("every start lies above --max, so the water reaches no cell".into()));
            }
            _ => {}
        }
    }
}

fn is_empty(map: &Field) -> bool {
    (0..map.rows()).all(|row| (0..map.cols()).all(|col| map.get((row, col)).is_none()))
}

/// A bare number on a map of the real world, where a unit may have been forgotten.
pub(super) fn note_bare_numbers(raster: &Raster, settings: &Settings, tell: &mut dyn FnMut(Notice)) {
    if !has_system(raster) {
        return;
    }
    match settings {
        // As metres, a number below the width of a cell would clear nothing, so that one is meant as cells.
        &Settings::Jump(JumpSettings { gap: Gap::Cells(gap), reach: None, .. }) => {
            if let Some(width) =
                raster.cell_width().filter(|width| (COARSE_METRES..=gap as f64).contains(width))
            {
                let metres = (width * gap as f64).round();
                tell(Notice::Note(format!(
                    "a gap of {gap} counts cells, so it is about {metres} m; for metres, write --gap {gap}m"
                )));
            }
        }
        Settings::Tide(tide) => {
            if let Some(speed) = tide.speed.filter(|speed| speed.unit.is_none()) {
                tell(Notice::Note(format!(
                    "a speed of {speed} is in metres per second; for another unit, write it as in --speed {speed}kn"
                )));
            }
        }
        _ => {}
    }
}

/// Classes that were mistyped, on a map of the real world.
fn doubt_of_ground(raster: &Raster, jump: &JumpSettings) -> Option<String> {
    let grid = has_system(raster).then_some(&raster.grid)?;
    let Some(Ground::Among(classes)) = &jump.ground else { return None };
    // A class on a grid of `f32` is matched as that type holds it, so the rule is asked.
    let occurs = |&class: &f64| {
        let rule = Jump::new(grid).ground(Ground::Among(vec![class]));
        (0..grid.rows()).any(|row| (0..grid.cols()).any(|col| rule.is_ground((row, col))))
    };
    let absent = classes.iter().find(|class| !occurs(class))?;
    Some(format!("--ground lists {}, which no cell holds", plain(*absent)))
}

/// A pass that is only one of the route's own ends, on a map of the real world.
fn doubt_of_pass(raster: &Raster, ridge: bool, route: &Route) -> Option<String> {
    let &[start, .., goal] = route.cells() else { return None };
    let grid = has_system(raster).then_some(&raster.grid)?;
    let mut ends =
        [("start", start), ("goal", goal)].into_iter().filter(|end| grid.get(end.1) == route.value());
    Some(if ridge {
        let (role, summit) = ends.find_map(|(role, end)| Some((role, summit_above(grid, end)?)))?;
        format!(
            "the {role} is the lowest cell of the route and no summit, so the pass is no key col; \
             uphill of it is a summit of {} at {}",
            plain(grid.get(summit)?),
            located(raster, summit)
        )
    } else {
        let (role, _) = ends.next().filter(|_| is_at_a_summit(grid, start) && is_at_a_summit(grid, goal))?;
        format!("both ends are at summits, so the pass is only the {role}; --ridge finds their key col")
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
