//! Walls, ledges and links: how they are read and found on the grid.

use gridford::Link;
use gridford::internal::Ledges;
use gridford_io::internal::{Distance, Locator, links_of_table, read_links};

use super::Inputs;
use super::inputs::HEIGHTS;
use crate::options::{Climbing, FileOr, HeldLinks, Linking, Value};
use crate::prelude::*;

/// What messages call links that come from no file.
const HELD: &str = "links";

impl Inputs<'_> {
    /// Puts the limits in the unit of the heights.
    pub(crate) fn settle_ledges(&mut self, given: &Climbing) -> RunResult {
        let Some(heights) = self.layer(HEIGHTS) else { return Ok(()) };
        let in_its_unit = |limit: Option<Distance>| match limit {
            None => Ok(f64::INFINITY),
            Some(Distance { number, unit: None }) => Ok(number),
            Some(limit) => {
                heights.unit_of_heights().map(|unit| limit.in_units_of(unit.metres())).map_err(|doubt| {
                    RunError::about(
                        heights,
                        message!("{}; give {limit} as a bare number, in their own unit", doubt),
                    )
                })
            }
        };
        self.fixtures.limits = Some([in_its_unit(given.climb)?, in_its_unit(given.drop)?]);
        Ok(())
    }

    /// Adds the grid's own portals, and the links that are given, to any that it has.
    pub(crate) fn read_links(&mut self, given: &Linking, diagnostics: &dyn Diagnostics) -> RunResult {
        self.fixtures.links.soft_extend(self.raster.portals()?);
        let (links, notes) = match &given.links {
            None => return Ok(()),
            Some(FileOr::File(path)) => read_links(path, &self.raster)?,
            Some(FileOr::Held(HeldLinks::Table(csv))) => links_of_table(HELD, csv, &self.raster)?,
            Some(FileOr::Held(HeldLinks::Listed(listed))) => (self.listed_links(listed)?, Vec::new()),
        };
        diagnostics.notes(notes);
        self.fixtures.links.soft_extend(links);
        Ok(())
    }

    fn listed_links(&self, listed: &[([Value; 2], f64, bool)]) -> RunResult<Vec<Link>> {
        let (locator, mut links) = (Locator::new(&self.raster), soft::with_capacity(listed.len()));
        for (index, ([from, to], cost, one_way)) in listed.iter().enumerate() {
            let cell = |end: &Value| {
                let place = end.point(&locator)?;
                self.raster.cell_of(&place).ok_or_else(|| message!("{place} is outside the grid"))
            };
            let refusal = |cause: Message| RunError::new(message!("{HELD}, link {index}: {}", cause));
            let link = Link::new(cell(from).map_err(refusal)?, cell(to).map_err(refusal)?);
            links.push(link.cost(*cost).one_way(*one_way));
        }
        Ok(links)
    }

    /// The heights, and the limits on climbing and on dropping.
    pub(crate) fn heights_and_limits(&self) -> Option<(&Grid<'_>, [f64; 2])> {
        Some((&self.layer(HEIGHTS)?.grid, self.fixtures.limits?))
    }

    pub(crate) fn ledges(&self) -> Option<Ledges<'_>> {
        self.heights_and_limits().map(|(heights, [climb, drop])| Ledges::new(heights, climb, drop))
    }

    /// A copy for the engine.
    pub(crate) fn links(&self) -> Vec<Link> {
        soft::copy(&self.fixtures.links)
    }
}
