//! The walls and portals of a level, as the rules take them.

use gridford::internal::site_mask;
use gridford::{Link, Mask};

use crate::prelude::*;
use crate::words::number::grouped;

/// Each pair is a link, so the portals of one symbol take memory by the square of their number.
const MOST_PORTAL_PAIRS: usize = 2_000_000;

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

    /// Whether its only NoData is a legend's walls and gaps, which go by those names.
    #[doc(hidden)]
    pub fn has_only_marked_nodata(&self) -> bool {
        let (marked, (rows, cols)) = (self.marks.walls.len() + self.marks.gaps.len(), self.size());
        marked > 0 && self.grid.summary().valid + marked == rows * cols
    }

    /// Makes the empty tiles of a level NoData, for a rule that would take their 0 for a value.
    #[doc(hidden)]
    pub fn hide_empty_tiles(&mut self) {
        if self.marks.zero_is_empty {
            self.grid = self.take_grid().with_nodata(0.0);
        }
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
