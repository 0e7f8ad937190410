//! The walls and portals that a legend has marked in the grid itself.

use gridford::internal::site_mask;

use super::{Inputs, Problem};
use crate::prelude::*;

const NEIGHBOURS: [(isize, isize); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

impl Inputs<'_> {
    /// Adds them to any walls that it has.
    pub(crate) fn take_marked_walls(&mut self) -> RunResult {
        if !self.raster.marks.walls.is_empty() {
            self.fixtures.walls.push(self.raster.walls()?.into());
        }
        Ok(())
    }

    /// For a rule or an option, the `asker`, that would ignore them.
    pub(crate) fn refuse_portals(&self, asker: impl Into<Message>) -> RunResult {
        if self.raster.marks.portal_pairs() == 0 {
            return Ok(());
        }
        let advice = message!("give their symbols a number in {}", option("legend"));
        Err(RunError::about(
            &self.raster,
            message!("it has portals, but {} takes no links; {}", asker, advice),
        ))
    }
}

impl Problem<'_> {
    /// A legend's walls are NoData to the engine, but they make no edge, or a maze could be left anywhere.
    pub(crate) fn mend_edge(&self, place: &mut Place) {
        let (Raster { grid, marks, .. }, (rows, cols)) = (self.raster(), self.raster().size());
        if *place != Place::Edge || marks.walls.is_empty() {
            return;
        }
        let moves = &NEIGHBOURS[..if self.semantics.has_diagonals() { 8 } else { 4 }];
        let is_off = |cell: Cell, (down, right): (isize, isize)| {
            let col = cell.col as isize + right;
            let col = if self.semantics.wraps { col.rem_euclid(cols as isize) } else { col };
            let next = Cell { row: cell.row.wrapping_add_signed(down), col: col as usize };
            next.row >= rows || next.col >= cols || (grid.get(next).is_none() && !marks.is_a_wall(next))
        };
        let is_on_it = |&cell: &Cell| grid.get(cell).is_some() && moves.iter().any(|&by| is_off(cell, by));
        let cells = cells_of(rows, cols).filter(is_on_it).map(|cell| (cell.row * cols + cell.col) as u32);
        *place = site_mask("edge".into(), "edge".into(), (rows, cols), soft::collect(cells)).into();
    }
}
