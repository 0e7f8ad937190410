//! What a level says of its cells, beside their values.

use serde::{Deserialize, Serialize};

use crate::legend::CellMark;
use crate::prelude::*;

/// Cells are `(row, col)`, row after row. Pickles hold this as it is, so its names are fixed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelMarks {
    pub walls: Vec<(u32, u32)>,
    pub gaps: Vec<(u32, u32)>,
    /// The cells of each portal's symbol, which may be none.
    pub portals: Vec<Vec<(u32, u32)>>,
    /// Whether a cell of 0 is one that has no tile.
    pub zero_is_empty: bool,
    /// Whether it is a drawing whose floor is 1 only by default.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_usual_floor: bool,
}

impl LevelMarks {
    pub fn is_a_wall(&self, cell: Cell) -> bool {
        is_among(&self.walls, cell)
    }

    pub fn is_a_gap(&self, cell: Cell) -> bool {
        is_among(&self.gaps, cell)
    }

    pub fn is_a_portal(&self, cell: Cell) -> bool {
        self.portals.iter().any(|cells| is_among(cells, cell))
    }

    pub fn portal_pairs(&self) -> usize {
        self.portals.iter().map(|cells| cells.len() * cells.len().saturating_sub(1) / 2).sum()
    }
}

fn is_among(cells: &[(u32, u32)], Cell { row, col }: Cell) -> bool {
    cells.binary_search(&(row as u32, col as u32)).is_ok()
}

/// Collects the marks as cells are read.
#[derive(Default)]
pub(crate) struct MarkedCells {
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    pub marks: LevelMarks,
}

impl MarkedCells {
    #[inline]
    pub fn add(&mut self, mark: Option<CellMark>, row: usize, col: usize) {
        let (LevelMarks { walls, gaps, portals, .. }, cell) = (&mut self.marks, (row as u32, col as u32));
        match mark {
            None => {}
            Some(CellMark::Start) => self.starts.soft_push(Cell { row, col }),
            Some(CellMark::Goal) => self.goals.soft_push(Cell { row, col }),
            Some(CellMark::Wall) => walls.soft_push(cell),
            Some(CellMark::Gap) => gaps.soft_push(cell),
            Some(CellMark::Portal(index)) => {
                portals.resize(portals.len().max(index + 1), Vec::new());
                portals[index].soft_push(cell);
            }
        }
    }
}
