//! What a map comes to, in words: how many cells it covers, and how much ground that is.

use gridford::Jump;
use gridford_io::internal::number::area;

use crate::prelude::*;
use crate::problem::Problem;

/// Some cells of a map, and their square metres if those are known.
pub(crate) struct Coverage {
    pub cells: usize,
    pub area: Option<f64>,
}

impl Coverage {
    /// The cells that have a value, and pass the test. Their area is that on the `raster`, if there is one.
    fn of(map: FieldView, raster: Option<&Raster>, counts: impl Fn(Cell, f64) -> bool) -> Self {
        let areas = raster.and_then(Raster::cell_areas);
        let (mut cells, mut sum) = (0, 0.0);
        for row in 0..map.rows {
            let (first, mut col) = (row * map.cols, 0);
            let is_covered = |index: usize, value| counts(Cell { row, col: index - first }, value);
            while col < map.cols {
                let (area, alike) = areas.as_ref().map_or((0.0, map.cols), |areas| areas(Cell { row, col }));
                let end = col + alike.min(map.cols - col);
                let covered = map.cells.count(first + col..first + end, is_covered);
                (cells, sum, col) = (cells + covered, sum + covered as f64 * area, end);
            }
        }
        Self { cells, area: areas.map(|_| sum) }
    }

    /// As in " (2.5 km²)", or nothing.
    fn in_brackets(&self) -> String {
        self.area.filter(|_| self.cells > 0).map(|size| format!(" ({})", area(size))).unwrap_or_default()
    }
}

/// For a field that comes without its rule.
pub(crate) fn cells_reached(field: FieldView) -> String {
    let reached = Coverage::of(field, None, |_, _| true).cells;
    format!("Reached {} of {}", grouped(reached), counted(field.cells.len(), "cell"))
}

impl Problem<'_> {
    pub(crate) fn covered_by(&self, map: FieldView) -> Coverage {
        Coverage::of(map, Some(self.raster()), |_, _| true)
    }

    pub(crate) fn land_under(&self, depths: FieldView) -> Coverage {
        let is_land = |cell, _| self.raster().grid.get(cell) > Some(0.0);
        Coverage::of(depths, Some(self.raster()), is_land)
    }

    /// The cells of a flood's field that water at level 0 does not reach. Polders below 0 are among them.
    pub(crate) fn newly_flooded(&self, levels: FieldView) -> Coverage {
        Coverage::of(levels, Some(self.raster()), |_, level| level > 0.0)
    }

    pub(crate) fn reached(&self, field: FieldView) -> String {
        let (grid, reached) = (&self.raster().grid, self.covered_by(field));
        let ground = |rule: Jump| cells_of(grid.rows(), grid.cols()).filter(|&it| rule.is_ground(it)).count();
        let all = match self.ground() {
            Some(rule) => counted(ground(rule), "cell") + " of ground",
            None => counted(field.cells.len(), "cell"),
        };
        // The area of the whole grid is no finding.
        let size = reached.area.filter(|_| (1..field.cells.len()).contains(&reached.cells));
        let size = size.map(|size| format!(", or {}", area(size))).unwrap_or_default();
        format!("Reached {} of {all}{size}", grouped(reached.cells))
    }

    /// The field of a flood that is cut off at its level. What is dry at level 0 is what a rise of the sea would take.
    pub(crate) fn flooded(&self, levels: FieldView) -> String {
        let (all, land) = (self.covered_by(levels), self.newly_flooded(levels));
        let level = self.inputs.max().map(|max| format!(" at level {}", plain(max))).unwrap_or_default();
        let covered = format!("Water{level} covers {}{}", counted(all.cells, "cell"), all.in_brackets());
        if !(1..all.cells).contains(&land.cells) {
            return covered;
        }
        format!("{covered}, with {}{} dry at level 0", grouped(land.cells), land.in_brackets())
    }
}

/// What a map of last safe moments comes to.
pub(crate) fn escapes(map: FieldView) -> String {
    let all = || 0..map.cells.len();
    let (safe, endless) =
        (map.cells.count(all(), |_, _| true), map.cells.count(all(), |_, time| time.is_infinite()));
    let cells = counted(map.cells.len(), "cell");
    let never = (endless > 0).then(|| format!(", and from {} it never closes", grouped(endless)));
    format!("There is a way out from {} of {cells}{}", grouped(safe), never.unwrap_or_default())
}
