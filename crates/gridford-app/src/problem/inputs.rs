//! The grid, its layers and the journey, and what rules do to make them ready.

use std::sync::Arc;

use gridford::{Corners, Moves, Places};
use gridford_io::internal::number::roughly;
use gridford_io::internal::{NamedSite, Resampled, Resampling};
use gridford_io::{Format, HeightUnit};

use super::sentinels::{hide_voids, refuse_sentinels};
use crate::error::needs_cell_size;
use crate::options::{Clearing, Journey, Manifest};
use crate::prelude::*;
use crate::tide_table::WaterLevels;

/// The layer that makes ledges.
pub(super) const HEIGHTS: &str = "heights";

/// What a rule has found of its walls, ledges and links.
#[derive(Default)]
pub(crate) struct Fixtures {
    pub(crate) walls: Vec<Place>,
    /// On climbing and on dropping, in the unit of the heights.
    pub(crate) limits: Option<[f64; 2]>,
    pub(crate) links: Vec<gridford::Link>,
}

/// What is to be burnt into a grid in chunks. Each chunk is given its share, by [`Inputs::burn_chunk`].
#[derive(Default)]
pub struct DueBurns {
    pub sites: Vec<(NamedSite, f64)>,
    pub(super) layer: Option<&'static str>,
}

pub struct Inputs<'g> {
    pub raster: Raster<'g>,
    pub journey: Journey,
    pub(crate) manifest: Manifest,
    /// By the names of their options.
    pub(crate) layers: Vec<(&'static str, Raster<'g>)>,
    /// None, until they have been found on the grid.
    pub(crate) avoid: Places,
    pub(crate) fixtures: Fixtures,
    pub due_burns: DueBurns,
    pub(crate) arrays: Vec<Raster<'g>>,
    /// Any tide table, once its rule has read it.
    pub(crate) water: Option<Arc<WaterLevels>>,
}

/// What a layer's values are, as far as resampling depends on it.
#[derive(Clone, Copy)]
pub struct LayerMeaning {
    pub resampling: Resampling,
    /// Completes "the cells that it does not cover are".
    pub uncovered: &'static str,
}

impl<'g> Inputs<'g> {
    /// Resamples a layer, unless it lies upon the grid already.
    pub(super) fn align(
        &self,
        layer: &mut Raster,
        meaning_of: impl Fn(&Raster) -> RunResult<LayerMeaning>,
        diagnostics: &dyn Diagnostics,
    ) -> RunResult {
        if self.raster.check_aligned(layer).is_ok() {
            return Ok(());
        }
        let meaning = meaning_of(layer)?;
        let Resampled { note, uncovered } = self.raster.resample(layer, meaning.resampling)?;
        let gap = || {
            format!(
                "; it does not cover {}% of them, which are {}",
                roughly(100.0 * uncovered),
                meaning.uncovered
            )
        };
        diagnostics.note(message!("{note}{}", (uncovered > 0.0).then(gap)));
        Ok(())
    }

    pub(crate) fn layer(&self, name: &str) -> Option<&Raster<'g>> {
        self.layers.iter().find(|layer| layer.0 == name).map(|layer| &layer.1)
    }

    pub(crate) fn layer_or_grid(&mut self, name: &str) -> &mut Raster<'g> {
        self.layers.iter_mut().find(|layer| layer.0 == name).map_or(&mut self.raster, |layer| &mut layer.1)
    }

    /// In the unit of the rule's values.
    pub fn max(&self) -> Option<f64> {
        self.journey.max.map(|max| max.value)
    }

    /// Sets the options that all the queries of a run share.
    pub(crate) fn with_options(&self, query: Query) -> Query {
        let Journey { snap, no_route, verify, .. } = self.journey;
        let query = query.snap(snap).no_route(no_route).explain(!no_route).verify(verify);
        self.max().into_iter().fold(query, Query::max)
    }

    /// Gives the cells their size on the ground.
    pub(crate) fn measure(&mut self, diagnostics: &dyn Diagnostics) -> RunResult {
        diagnostics.notes(self.raster.measure()?.messages);
        Ok(())
    }

    /// Gives the grid the lengths that a clearance needs.
    pub(crate) fn measure_for(&mut self, clearing: &Clearing, diagnostics: &dyn Diagnostics) -> RunResult {
        let Some(distance) = clearing.clearance else { return Ok(()) };
        if self.raster.grid.cell_size().is_none() {
            self.measure(diagnostics)?;
        }
        match (distance.unit, self.raster.grid.cell_size()) {
            (Some(_), None) => {
                return Err(RunError::about(
                    &self.raster,
                    needs_cell_size(format!("a clearance of {distance}")),
                ));
            }
            (None, Some(_)) if distance.number > 0.0 => {
                let example = option("clearance").word(format!("{distance}m"));
                diagnostics.note(message!("a clearance of {distance} is in metres, as in {}", example));
            }
            _ => {}
        }
        Ok(())
    }

    /// Makes the grid one of heights that have no voids, and that count upwards.
    pub(crate) fn take_as_heights(&mut self, diagnostics: &dyn Diagnostics) -> RunResult {
        hide_voids(&mut self.raster, diagnostics);
        refuse_sentinels(&self.raster)?;
        Ok(self.raster.count_upwards()?)
    }

    pub(crate) fn unit_of_heights(&self, told: Option<HeightUnit>) -> RunResult<HeightUnit> {
        told.map_or_else(|| self.raster.unit_of_heights(), Ok).map_err(|doubt| {
            let advice = message!("{}; give the unit of its heights with {}", doubt, option("height_unit"));
            RunError::about(&self.raster, advice)
        })
    }

    /// On a plain grid the moves are the rules of a game. On a map they only stand in for the ground.
    pub(crate) fn usual_moves(&self) -> Moves {
        if self.raster.is_map() { Moves::Eight } else { Moves::Four }
    }

    pub(crate) fn usual_corners(&self) -> Corners {
        if self.raster.format == Format::MovingAi { Corners::Both } else { Corners::One }
    }

    /// True could be a wall as well as open ground.
    pub(crate) fn refuse_boolean_heights(&self) -> RunResult {
        let why = || message!("no heights; give them to {}, or save numbers", option("avoid"));
        refuse_booleans(&self.raster, why)
    }
}

/// `why` completes "which are".
pub(crate) fn refuse_booleans(grid: &Raster, why: impl FnOnce() -> Message) -> RunResult {
    match grid.number_type {
        "bool" => Err(RunError::about(grid, message!("it holds booleans, which are {}", why()))),
        _ => Ok(()),
    }
}

/// The options that would settle a doubt about its bands are for the first grid.
pub(super) fn admit_layer(layer: &Raster, diagnostics: &dyn Diagnostics) -> RunResult {
    diagnostics.notes(&layer.messages);
    let Some(ambiguity) = &layer.band.ambiguity else { return Ok(()) };
    let advice = "but no option applies to a second grid, so save it as a single band";
    Err(RunError::about(layer, message!("{}; {advice}", ambiguity.clone())))
}
