//! A further grid, which lies over the first.

use std::path::Path;

use super::read::read;
use crate::options::AsLayer;
use crate::prelude::*;

/// The options with which `raster` was read do not apply to it, but for its threads and its encoding.
pub fn read_layer(path: &Path, raster: &Raster) -> Result<Raster<'static>, Error> {
    read(path, &options_beside(raster))
}

pub(super) fn options_beside(raster: &Raster) -> ReadOptions {
    let layer = AsLayer {
        shape: Some(raster.size()),
        nodata_advice: "only the file itself can set this grid's NoData",
        text_advice: "but no option applies to a second grid, so save it as bare rows of numbers, with commas \
                      between them and decimal points",
    };
    let Raster { threads, encoding, .. } = *raster;
    ReadOptions { threads, encoding, as_layer: Some(layer), ..ReadOptions::default() }
}
