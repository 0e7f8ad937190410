//! Reads the further grids that options name, and lays them over the first.

use gridford_io::internal::{Resampling, read_layer};

use super::inputs::{HEIGHTS, Inputs, LayerMeaning, admit_layer};
use super::rule::RuleSettings;
use super::sentinels::refuse_sentinel_heights;
use crate::options::FileOr;
use crate::prelude::*;

impl Inputs<'_> {
    pub(crate) fn read_layers(
        &mut self,
        rule: &dyn RuleSettings,
        diagnostics: &dyn Diagnostics,
    ) -> RunResult {
        for (name, source) in &self.manifest.layers {
            let mut layer = match source {
                FileOr::File(path) => read_layer(path, &self.raster)?,
                FileOr::Held(index) => self.arrays[*index].clone(),
            };
            admit_layer(&layer, diagnostics)?;
            if *name == HEIGHTS {
                refuse_sentinel_heights(&layer)?;
                layer.count_upwards()?;
                let meaning = LayerMeaning { resampling: Resampling::Bilinear, uncovered: "not stood on" };
                self.align(&mut layer, |_| Ok(meaning), diagnostics)?;
            } else {
                rule.check_layer(&layer, &self.raster)?;
                self.align(&mut layer, |layer| rule.meaning_of(layer), diagnostics)?;
            }
            self.layers.push((*name, layer));
        }
        Ok(())
    }
}
