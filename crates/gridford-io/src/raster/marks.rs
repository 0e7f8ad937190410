//! What a level says of its cells, beside their values.

use gridford::internal::site_mask;
use gridford::{Link, Mask};
use serde::{Deserialize, Serialize};

use crate::legend::CellMark;
use crate::prelude::*;
use crate::words::number::grouped;

/// Each pair is a link, so the portals of one symbol take memory by the square of their number.
const MOST_PORTAL_PAIRS: usize = 2_000_000;

/// Cells are `(row, col)`, row after row. Pickles hold this as it is, so its names are fixed.
#[doc(hidden)]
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

#[doc(hidden)]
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

impl Raster<'_> {
    /// The cells that its [`Legend`](crate::Legend) calls `wall`, for [`Jump::walls`](gridford::Jump::walls). In the
    /// grid they are only NoData, which a jump clears.
    ///
    /// ```
    /// use gridford::{Jump, Rule};
    /// use gridford_io::{ReadOptions, read_bytes};
    ///
    /// let mut options = ReadOptions::default();
    /// options.legend = Some("#=wall,~=gap,a=portal".parse()?);
    /// let level = read_bytes(b"S~a#a.G".to_vec(), "level", &options)?;
    /// let jump = Jump::new(&level.grid).walls(level.walls()?).links(level.portals()?);
    /// assert_eq!(jump.route(level.starts[0], level.goals[0])?.value(), Some(2.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `grid` has been replaced by one that does not hold them.
    pub fn walls(&self) -> Result<Mask, Error> {
        let (size, mut cells) = (self.size(), soft::with_capacity(self.marks.walls.len()));
        for &wall in &self.marks.walls {
            let Cell { row, col } = self.marked_cell(wall)?;
            cells.push((row * size.1 + col) as u32);
        }
        Ok(site_mask("the legend's walls".into(), (*self.name).into(), size, cells))
    }

    /// A link for each two cells of one symbol that its legend calls `portal`, for a rule's `links`.
    ///
    /// # Errors
    ///
    /// As for [`walls`](Self::walls), and if there are more than 2,000,000.
    pub fn portals(&self) -> Result<Vec<Link>, Error> {
        let pairs = self.marks.portal_pairs();
        if pairs > MOST_PORTAL_PAIRS {
            let [pairs, limit] = [pairs, MOST_PORTAL_PAIRS].map(grouped);
            let cause = format!("its portals make {pairs} pairs, but the limit is {limit}");
            return Err(ParseError::new(cause).in_file(&self.name));
        }
        let mut links = soft::with_capacity(pairs);
        for cells in &self.marks.portals {
            for (index, &to) in cells.iter().enumerate() {
                for &from in &cells[..index] {
                    links.push(Link::new(self.marked_cell(from)?, self.marked_cell(to)?));
                }
            }
        }
        Ok(links)
    }

    fn marked_cell(&self, (row, col): (u32, u32)) -> Result<Cell, Error> {
        let (cell, (rows, cols)) = (Cell::from((row as usize, col as usize)), self.size());
        if cell.row < rows && cell.col < cols {
            return Ok(cell);
        }
        Err(ParseError::new(format!("its legend has marked {cell}, which is outside the grid"))
            .in_file(&self.name))
    }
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
