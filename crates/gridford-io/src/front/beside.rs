//! A second grid, which lies over the first. The flags for reading do not apply to it.

use std::path::Path;

use super::{Failure, Notice};
use crate::{Raster, ReadOptions, read};

pub fn read_beside(
    raster: &Raster,
    path: &Path,
    tell: &mut dyn FnMut(Notice),
) -> Result<Raster<'static>, Failure> {
    aligned(read(path, &options_beside(raster))?, raster, tell)
}

/// Makes a reader give one advice wherever it would name `--nodata`, and add the other to any flag for text.
pub fn advise_instead_of_flags(nodata: &'static str, text: &'static str, options: &mut ReadOptions) {
    options.layer = Some(crate::options::AsLayer { shape: None, nodata_advice: nodata, text_advice: text });
}

pub(super) fn options_beside(raster: &Raster) -> ReadOptions {
    let mut options =
        ReadOptions { threads: raster.threads, encoding: raster.encoding, ..ReadOptions::default() };
    advise_instead_of_flags(
        "only the file itself can set this grid's NoData",
        "but no flag applies to a second grid, so save it as bare rows of numbers, with commas between \
         them and decimal points",
        &mut options,
    );
    options.layer.iter_mut().for_each(|layer| layer.shape = Some(raster.size()));
    options
}

pub(super) fn aligned(
    second: Raster<'static>,
    raster: &Raster,
    tell: &mut dyn FnMut(Notice),
) -> Result<Raster<'static>, Failure> {
    second.messages.iter().map(super::with_flags).map(Notice::Note).for_each(tell);
    raster.check_aligned(&second)?;
    Ok(second)
}

/// The flags that would settle it are for the first grid.
pub(super) fn refuse_ambiguous(second: &Raster) -> Result<(), Failure> {
    let Some(ambiguity) = &second.meaning.ambiguity else { return Ok(()) };
    Err(Failure::new(format!(
        "{}: {ambiguity}; but no flag applies to a second grid, so save it as a single band",
        second.name
    )))
}
